//! A puzzle as a [`Problem`]: each row is a permutation that keeps its givens, and a move swaps
//! two of a row's free cells.

use rand::seq::SliceRandom;
use rand::{Rng as _, RngExt};
use smallvec::SmallVec;

use super::problem::{Problem, Rng};
use crate::grid::{Grid, Mask, Value};
use crate::puzzle::Layout;

/// A clash with a given can never be mended by moving the given, so it counts this much more.
const GIVEN_CLASH: i32 = 3;

pub(super) struct Rows<'a, 'p> {
    layout: &'a Layout<'p>,
    /// For each row, its free cells, and the digits that its givens leave for them.
    free: Vec<(Vec<usize>, Vec<u8>)>,
    swaps: Vec<(u16, u16)>,
    /// For each cell, where the counts of its column and regions start, and its other rules.
    houses: Vec<SmallVec<[u32; 4]>>,
    rules: Vec<SmallVec<[u32; 4]>>,
    /// For each cell, the digits that clash with a given or are not among its candidates.
    barred: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    digits: Vec<u8>,
    /// For each house and digit, the cells that hold it.
    counts: Vec<u8>,
    is_broken: Vec<bool>,
    cost: i32,
}

impl<'a, 'p> Rows<'a, 'p> {
    pub(super) fn new(layout: &'a Layout<'p>) -> Self {
        let (size, area) = (layout.size, layout.open.len());
        let mut rows = Self {
            layout,
            free: Vec::new(),
            swaps: Vec::new(),
            houses: vec![SmallVec::new(); area],
            rules: vec![SmallVec::new(); area],
            barred: layout.open.iter().map(|open| !open).collect(),
        };
        let given = |cell: usize| layout.open[cell].only_if(!layout.open[cell].has_choice());
        for row in 0..size {
            // A given that repeats in its row is left free, and shows as a cost.
            let mut left = u64::all(size);
            let is_free = |&cell: &usize| {
                let kept = left & given(cell);
                left ^= kept;
                kept == 0
            };
            let cells: Vec<usize> = layout.house(row).filter(is_free).collect();
            for (place, &second) in cells.iter().enumerate() {
                rows.swaps.extend(
                    cells[..place]
                        .iter()
                        .map(|&first| (first as u16, second as u16)),
                );
            }
            rows.free
                .push((cells, left.digits().map(|digit| digit as u8).collect()));
        }
        for house in size..layout.house_count() {
            let givens = layout
                .house(house)
                .fold(0, |givens, cell| givens | given(cell));
            for cell in layout.house(house) {
                rows.houses[cell].push((house * size) as u32);
                rows.barred[cell] |= givens & !given(cell);
            }
        }
        for (index, relation) in (0..).zip(&layout.relations) {
            relation
                .cells
                .iter()
                .for_each(|cell| rows.rules[cell.index(size)].push(index));
        }
        rows
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.swaps.is_empty()
    }

    pub(super) fn grid(&self, state: &State) -> Grid {
        Grid::from_digits(
            self.layout.values,
            state.digits.iter().map(|&digit| digit.into()),
        )
    }

    /// Works out the cost from nothing.
    pub(super) fn state_of(&self, digits: Vec<u8>) -> State {
        let mut counts = vec![0_u8; self.layout.house_count() * self.layout.size];
        let mut cost = 0;
        for (cell, &digit) in digits.iter().enumerate() {
            cost += self.penalty(cell, digit);
            self.houses[cell]
                .iter()
                .for_each(|&house| counts[house as usize + usize::from(digit)] += 1);
        }
        let is_broken: Vec<bool> = (0..self.layout.relations.len())
            .map(|rule| self.breaks(&digits, rule))
            .collect();
        cost += counts
            .iter()
            .map(|&count| i32::from(count.saturating_sub(1)))
            .sum::<i32>();
        cost += is_broken.iter().filter(|&&is_broken| is_broken).count() as i32;
        State {
            digits,
            counts,
            is_broken,
            cost,
        }
    }

    fn penalty(&self, cell: usize, digit: u8) -> i32 {
        GIVEN_CLASH * i32::from(self.barred[cell].contains(digit.into()))
    }

    fn breaks(&self, digits: &[u8], rule: usize) -> bool {
        let (layout, relation) = (self.layout, &self.layout.relations[rule]);
        let value =
            |cell: &crate::Cell| layout.values.value(digits[cell.index(layout.size)].into());
        !relation.rule.is_satisfied(
            &relation
                .cells
                .iter()
                .map(value)
                .collect::<SmallVec<[Value; 8]>>(),
        )
    }

    /// The rules of either cell, each once.
    fn rules_of(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        let only_second = self.rules[b]
            .iter()
            .filter(move |rule| !self.rules[a].contains(rule));
        self.rules[a]
            .iter()
            .chain(only_second)
            .map(|&rule| rule as usize)
    }

    /// Moves the counts of `cell` from one digit to another, and returns the change in cost.
    #[inline(always)]
    fn recount(&self, counts: &mut [u8], cell: usize, old: u8, new: u8) -> i32 {
        let mut delta = self.penalty(cell, new) - self.penalty(cell, old);
        for &house in &self.houses[cell] {
            let (old, new) = (
                house as usize + usize::from(old),
                house as usize + usize::from(new),
            );
            counts[old] -= 1;
            delta += i32::from(counts[new] > 0) - i32::from(counts[old] > 0);
            counts[new] += 1;
        }
        delta
    }
}

impl Problem for Rows<'_, '_> {
    type State = State;
    type Move = (usize, usize);

    fn random_state(&self, rng: &mut Rng) -> State {
        let mut digits: Vec<u8> = self
            .layout
            .open
            .iter()
            .map(|open| open.lowest() as u8)
            .collect();
        for (cells, left) in &self.free {
            let mut left = left.clone();
            left.shuffle(rng);
            cells
                .iter()
                .zip(left)
                .for_each(|(&cell, digit)| digits[cell] = digit);
        }
        self.state_of(digits)
    }

    fn cost(&self, state: &State) -> i32 {
        state.cost
    }

    #[inline]
    fn random_move(&self, rng: &mut Rng) -> (usize, usize) {
        let (a, b) =
            self.swaps[((u64::from(rng.next_u32()) * self.swaps.len() as u64) >> 32) as usize];
        (a.into(), b.into())
    }

    fn is_promising(&self, state: &State, (a, b): (usize, usize)) -> bool {
        [a, b].into_iter().any(|cell| {
            let digit = state.digits[cell];
            self.houses[cell]
                .iter()
                .any(|&house| state.counts[house as usize + usize::from(digit)] > 1)
                || self.rules[cell]
                    .iter()
                    .any(|&rule| state.is_broken[rule as usize])
                || self.penalty(cell, digit) > 0
        })
    }

    #[inline]
    fn delta(&self, state: &mut State, (a, b): (usize, usize)) -> i32 {
        let (first, second) = (state.digits[a], state.digits[b]);
        let mut delta = 0;
        for (cell, other, old, new) in [(a, b, first, second), (b, a, second, first)] {
            delta += self.penalty(cell, new) - self.penalty(cell, old);
            for house in &self.houses[cell] {
                let count = |digit: u8| state.counts[*house as usize + usize::from(digit)];
                let is_shared = self.houses[other]
                    .iter()
                    .fold(false, |is_shared, other| is_shared | (other == house));
                delta +=
                    (i32::from(count(new) > 0) - i32::from(count(old) > 1)) * i32::from(!is_shared);
            }
        }
        if !state.is_broken.is_empty() {
            state.digits.swap(a, b);
            for rule in self.rules_of(a, b) {
                delta +=
                    i32::from(self.breaks(&state.digits, rule)) - i32::from(state.is_broken[rule]);
            }
            state.digits.swap(a, b);
        }
        delta
    }

    fn apply(&self, state: &mut State, (a, b): (usize, usize)) {
        let (first, second) = (state.digits[a], state.digits[b]);
        state.digits.swap(a, b);
        state.cost += self.recount(&mut state.counts, a, first, second)
            + self.recount(&mut state.counts, b, second, first);
        for rule in self.rules_of(a, b) {
            let is_broken = self.breaks(&state.digits, rule);
            state.cost += i32::from(is_broken)
                - i32::from(std::mem::replace(&mut state.is_broken[rule], is_broken));
        }
    }

    fn features(&self, state: &State, (a, b): (usize, usize)) -> [usize; 2] {
        [(a, b), (b, a)]
            .map(|(cell, source)| cell * self.layout.size + usize::from(state.digits[source]))
    }

    fn feature_count(&self) -> usize {
        self.layout.size.pow(3)
    }

    /// Each row comes from either parent with even odds.
    fn cross(&self, child: &mut State, other: &State, rng: &mut Rng) -> u64 {
        let mut moves = 0;
        for (cells, _) in self.free.iter().filter(|_| rng.random()) {
            for &cell in cells {
                if child.digits[cell] != other.digits[cell]
                    && let Some(&source) = cells
                        .iter()
                        .find(|&&source| child.digits[source] == other.digits[cell])
                {
                    self.apply(child, (cell, source));
                    moves += 1;
                }
            }
        }
        moves
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::puzzle::Puzzle;

    #[test]
    fn incremental_costs_equal_recomputed_ones() {
        let mixed = "4\nAAB.\nC1B.\nCC..\n....\nA + 5\nB * 6\nC ? 7\n. B 2\ndiagonals\ngreater r1c1 r1c2\nmarks r4c4 1 2\n";
        for text in [
            include_str!("../../../puzzles/puzzle.dat"),
            include_str!("../../../puzzles/sudoku.dat"),
            mixed,
        ] {
            let puzzle: Puzzle = text.parse().unwrap();
            let layout = Layout::new(&puzzle);
            let (rows, mut rng) = (Rows::new(&layout), Rng::seed_from_u64(1));
            let mut state = rows.random_state(&mut rng);
            for round in 0..1000 {
                let change = rows.random_move(&mut rng);
                let expected = state.cost + rows.delta(&mut state, change);
                rows.apply(&mut state, change);
                assert_eq!(state.cost, expected);
                if round % 10 == 0 {
                    rows.cross(&mut state, &rows.random_state(&mut rng), &mut rng);
                }
                assert_eq!(state, rows.state_of(state.digits.clone()));
            }
        }
    }
}
