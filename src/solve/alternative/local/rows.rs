//! A puzzle as a [`Problem`]: each row is a permutation that keeps its givens, and a move swaps
//! two of a row's free cells.

use rand::seq::SliceRandom;
use rand::{Rng as _, RngExt};
use smallvec::SmallVec;

use super::problem::{Problem, Rng};
use crate::grid::{Cell, Grid, Mask, Value};
use crate::model::{Digits, Model};

/// A clash with a given can never be mended by moving the given, so it counts this much more.
const GIVEN_CLASH: i32 = 3;

pub(super) struct Rows<'a, 'p> {
    model: &'a Model<'p>,
    /// For each row, its free cells, and the digits that its givens leave for them.
    free: Vec<(Vec<usize>, Vec<u8>)>,
    swaps: Vec<(u16, u16)>,
    /// For each cell, where the counts of its column and regions start, and its relations.
    houses: Vec<SmallVec<[u32; 4]>>,
    relations: Vec<SmallVec<[u32; 4]>>,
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
    pub(super) fn new(model: &'a Model<'p>) -> Self {
        let (size, area) = (model.size, model.open.len());
        let mut rows = Self {
            model,
            free: Vec::new(),
            swaps: Vec::new(),
            houses: vec![SmallVec::new(); area],
            relations: vec![SmallVec::new(); area],
            barred: model.open.iter().map(|open| !open).collect(),
        };
        let given = |cell: usize| model.open[cell].only_if(!model.open[cell].has_choice());
        for row in 0..size {
            // A given that repeats in its row is left free, and shows as a cost.
            let mut left = u64::all(size);
            let is_free = |&cell: &usize| {
                let kept = left & given(cell);
                left ^= kept;
                kept == 0
            };
            let cells: Vec<usize> = model.house(row).filter(is_free).collect();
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
        for house in size..model.house_count() {
            let givens = model
                .house(house)
                .fold(0, |givens, cell| givens | given(cell));
            for cell in model.house(house) {
                rows.houses[cell].push((house * size) as u32);
                rows.barred[cell] |= givens & !given(cell);
            }
        }
        for (index, relation) in (0..).zip(&model.relations) {
            relation
                .cells()
                .iter()
                .for_each(|cell| rows.relations[cell.index(size)].push(index));
        }
        rows
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.swaps.is_empty()
    }

    pub(super) fn grid(&self, state: &State) -> Grid {
        Grid::from_digits(
            self.model.values,
            state.digits.iter().map(|&digit| digit.into()),
        )
    }

    /// Works out the cost from nothing.
    pub(super) fn state_of(&self, digits: Vec<u8>) -> State {
        let mut counts = vec![0_u8; self.model.house_count() * self.model.size];
        let mut cost = 0;
        for (cell, &digit) in digits.iter().enumerate() {
            cost += self.penalty(cell, digit);
            self.houses[cell]
                .iter()
                .for_each(|&house| counts[house as usize + usize::from(digit)] += 1);
        }
        let is_broken: Vec<bool> = (0..self.model.relations.len())
            .map(|relation| self.breaks(&digits, relation))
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

    fn breaks(&self, digits: &[u8], index: usize) -> bool {
        let (model, relation) = (self.model, &self.model.relations[index]);
        let digit = |cell: &Cell| digits[cell.index(model.size)];
        if let Some(cage) = relation.cage {
            // Most of the time goes here, and the values of a plain cage need no look-up.
            let value = |cell| Value::from(digit(cell)) + 1;
            let values: SmallVec<[Value; 8]> = cage.cells().iter().map(value).collect();
            return !cage.holds(&values);
        }
        let digits: Digits = relation.cells().iter().map(digit).collect();
        !relation.primitive.holds(&digits, model.values)
    }

    /// The relations of either cell, each once.
    fn relations_of(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        let only_second = self.relations[b]
            .iter()
            .filter(move |relation| !self.relations[a].contains(relation));
        self.relations[a]
            .iter()
            .chain(only_second)
            .map(|&relation| relation as usize)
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
            .model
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
                || self.relations[cell]
                    .iter()
                    .any(|&relation| state.is_broken[relation as usize])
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
            for relation in self.relations_of(a, b) {
                delta += i32::from(self.breaks(&state.digits, relation))
                    - i32::from(state.is_broken[relation]);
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
        for relation in self.relations_of(a, b) {
            let is_broken = self.breaks(&state.digits, relation);
            state.cost += i32::from(is_broken)
                - i32::from(std::mem::replace(&mut state.is_broken[relation], is_broken));
        }
    }

    fn features(&self, state: &State, (a, b): (usize, usize)) -> [usize; 2] {
        [(a, b), (b, a)]
            .map(|(cell, source)| cell * self.model.size + usize::from(state.digits[source]))
    }

    fn feature_count(&self) -> usize {
        self.model.size.pow(3)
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
            include_str!("../../../../puzzles/puzzle.dat"),
            include_str!("../../../../puzzles/sudoku.dat"),
            mixed,
        ] {
            let puzzle: Puzzle = text.parse().unwrap();
            let model = puzzle.model();
            let (rows, mut rng) = (Rows::new(&model), Rng::seed_from_u64(1));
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
