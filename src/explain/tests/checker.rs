//! Checks a step from its premises alone, by trying values. It knows no technique, and uses only
//! the step's public data and whether a filled clue holds.

use crate::explain::{Position, Premise, Step};
use crate::grid::{Cell, Mask, Value};
use crate::model::Primitive;
use crate::puzzle::Puzzle;

type Verdict = Result<(), String>;

/// What some cells must do together.
#[derive(Clone, Copy)]
enum Demand<'a> {
    Holds(&'a [Cell], &'a dyn Fn(&[u8]) -> bool),
    OneIs(&'a [Cell], usize),
}

impl<'a> Demand<'a> {
    fn cells(self) -> &'a [Cell] {
        let (Self::Holds(cells, _) | Self::OneIs(cells, _)) = self;
        cells
    }
}

pub(super) struct Checker<'p> {
    puzzle: &'p Puzzle,
    size: usize,
    parts: Vec<(usize, Primitive<'p>)>,
    houses: Vec<Vec<Cell>>,
    /// For each two cells, whether they must differ.
    differ: Vec<Vec<bool>>,
}

impl<'p> Checker<'p> {
    pub(super) fn new(puzzle: &'p Puzzle) -> Self {
        let (size, mut parts) = (puzzle.size(), Vec::new());
        for index in 0..puzzle.constraints().len() {
            puzzle.lower_rule(index, &mut |part| parts.push((index, part.clone())));
        }
        let line = |of: fn(Cell) -> usize| {
            (0..size).map(move |n| Vec::from_iter(puzzle.cells().filter(|&cell| of(cell) == n)))
        };
        let distinct = parts.iter().filter(|(_, part)| part.is_distinct());
        let mut houses = Vec::from_iter(line(Cell::row).chain(line(Cell::column)));
        houses.extend(distinct.map(|(_, part)| part.cells().to_vec()));
        let mut differ = vec![vec![false; size * size]; size * size];
        for group in &houses {
            for (a, b) in group.iter().flat_map(|a| group.iter().map(move |b| (a, b))) {
                differ[a.index(size)][b.index(size)] |= a != b;
            }
        }
        houses.retain(|group| group.len() == size);
        Self {
            puzzle,
            size,
            parts,
            houses,
            differ,
        }
    }

    pub(super) fn check(&self, before: &Position, step: &Step) -> Verdict {
        let mut open = vec![u64::all(self.size); self.size * self.size];
        let (mut demands, mut tests) = (Vec::new(), Vec::new());
        for premise in step.premises() {
            ensure(self.is_true(premise, before), || {
                format!("{premise:?} is false")
            })?;
            match premise {
                Premise::Values { cell, values } => {
                    open[cell.index(self.size)] &=
                        values.iter().map(|&value| self.mask(value)).sum::<u64>();
                }
                Premise::Places { value, cells, .. } => {
                    demands.push(Demand::OneIs(cells, self.mask(*value).lowest()))
                }
                Premise::Rule { index, cells } => {
                    tests.extend(self.parts_of(*index, cells).map(|part| {
                        (cells, move |digits: &[u8]| {
                            part.holds(digits, self.puzzle.value_set())
                        })
                    }))
                }
                _ => {}
            }
        }
        demands.extend(tests.iter().map(|(cells, test)| Demand::Holds(cells, test)));
        match step
            .premises()
            .iter()
            .any(|premise| matches!(premise, Premise::House { .. }))
        {
            true => self.check_totals(step, &open, &demands),
            false => self.check_conclusion(step, &open, &demands),
        }
    }

    fn mask(&self, value: Value) -> u64 {
        self.puzzle.value_set().mask(value)
    }

    fn parts_of(&self, rule: usize, cells: &[Cell]) -> impl Iterator<Item = &Primitive<'p>> {
        let is_it =
            move |(index, part): &&(usize, Primitive<'_>)| *index == rule && part.cells() == cells;
        self.parts.iter().filter(is_it).map(|(_, part)| part)
    }

    /// Totals are checked later, since they follow from the others.
    fn is_true(&self, premise: &Premise, before: &Position) -> bool {
        let left = |cell| Vec::from_iter(before.candidates(cell).chain(before.filled().get(cell)));
        match premise {
            Premise::Values { cell, values } => {
                left(*cell).iter().all(|value| values.contains(value))
            }
            Premise::Places { value, cells, .. } => self.houses.iter().any(|house| {
                (house.iter()).all(|cell| cells.contains(cell) || !left(*cell).contains(value))
            }),
            Premise::Rule { index, cells } => self.parts_of(*index, cells).next().is_some(),
            Premise::House { cells, .. } => self.houses.contains(cells),
            _ => true,
        }
    }

    /// The cells of the houses that are in no total must make up what the totals leave.
    fn check_totals(&self, step: &Step, open: &[u64], demands: &[Demand<'_>]) -> Verdict {
        let measure = |values: &mut dyn Iterator<Item = i128>| match step.technique().name() {
            "line-product" => values.product(),
            "parity" => values.sum::<i128>() & 1,
            _ => values.sum(),
        };
        let value = |&digit: &u8| i128::from(self.puzzle.values()[usize::from(digit)]);
        let near = |cells: &[Cell]| {
            let touches =
                |demand: &Demand<'_>| demand.cells().iter().any(|cell| cells.contains(cell));
            Vec::from_iter(demands.iter().copied().filter(touches))
        };
        let (mut rest, mut whole) = (Vec::new(), Vec::new());
        for premise in step.premises() {
            if let Premise::House { cells, .. } = premise {
                ensure(!cells.iter().any(|cell| rest.contains(cell)), || {
                    "houses overlap".into()
                })?;
                rest.extend(cells);
                whole.extend(self.puzzle.values().iter().map(|&value| i128::from(value)));
            }
        }
        let mut reached = vec![measure(&mut std::iter::empty())];
        for premise in step.premises() {
            let (cells, totals) = match premise {
                Premise::Sum { cells, totals } | Premise::Product { cells, totals } => {
                    (cells, totals.clone())
                }
                Premise::Parity { cells, odd } => (cells, vec![i128::from(*odd)]),
                _ => continue,
            };
            let is_another =
                |digits: &[u8]| !totals.contains(&measure(&mut digits.iter().map(value)));
            let mut against = near(cells);
            against.push(Demand::Holds(cells, &is_another));
            let is_inside = cells.iter().all(|cell| rest.contains(cell));
            ensure(is_inside && !self.can_meet(open.to_vec(), &against), || {
                format!("{premise:?} does not follow")
            })?;
            rest.retain(|cell| !cells.contains(cell));
            let joined = |&so_far: &i128| {
                Vec::from_iter(
                    totals
                        .iter()
                        .map(|&total| measure(&mut [so_far, total].into_iter())),
                )
            };
            reached = reached.iter().flat_map(joined).collect();
        }
        let goal = measure(&mut whole.into_iter());
        let makes_up = |digits: &[u8]| {
            (reached.iter())
                .any(|&known| measure(&mut digits.iter().map(value).chain([known])) == goal)
        };
        let mut demands = near(&rest);
        demands.push(Demand::Holds(&rest, &makes_up));
        self.check_conclusion(step, open, &demands)
    }

    fn check_conclusion(&self, step: &Step, open: &[u64], demands: &[Demand<'_>]) -> Verdict {
        let removed = step
            .removed()
            .iter()
            .map(|&(cell, value)| (cell, self.mask(value)));
        let placed = step.placed().map(|(cell, value)| (cell, !self.mask(value)));
        // A cell with a premise takes part, though no demand is about it.
        let stated = Vec::from_iter(step.premises().iter().filter_map(|premise| match premise {
            Premise::Values { cell, .. } => Some(*cell),
            _ => None,
        }));
        removed.chain(placed).try_for_each(|(cell, denied)| {
            let mut open = open.to_vec();
            open[cell.index(self.size)] &= denied;
            let cells = Vec::from_iter(stated.iter().chain([&cell]).map(std::slice::from_ref));
            let mut demands = demands.to_vec();
            demands.extend(cells.into_iter().map(|cell| Demand::Holds(cell, &|_| true)));
            ensure(!self.can_meet(open, &demands), || {
                format!("the claim about {cell} does not follow")
            })
        })
    }

    /// Whether the cells of the `demands` can be filled from `open`.
    fn can_meet(&self, mut open: Vec<u64>, demands: &[Demand<'_>]) -> bool {
        let cells = Vec::from_iter(
            demands
                .iter()
                .flat_map(|demand| demand.cells())
                .map(|cell| cell.index(self.size)),
        );
        loop {
            let before = open.clone();
            for (&a, &b) in cells.iter().flat_map(|a| cells.iter().map(move |b| (a, b))) {
                open[b] &= !open[a].only_if(self.differ[a][b] && open[a].len() == 1);
            }
            if !demands.iter().all(|&demand| self.narrow(demand, &mut open)) {
                return false;
            }
            if open == before {
                break;
            }
        }
        let undecided = cells.into_iter().filter(|&cell| open[cell].len() != 1);
        let Some(cell) = undecided.min_by_key(|&cell| open[cell].len()) else {
            return true;
        };
        open[cell].digits().any(|digit| {
            let mut open = open.clone();
            open[cell] = u64::only(digit);
            self.can_meet(open, demands)
        })
    }

    /// Keeps the digits that are part of a way to meet one demand, and says whether there is one.
    fn narrow(&self, demand: Demand<'_>, open: &mut [u64]) -> bool {
        let cells = Vec::from_iter(demand.cells().iter().map(|cell| cell.index(self.size)));
        match demand {
            Demand::OneIs(_, digit) => {
                let places =
                    Vec::from_iter(cells.into_iter().filter(|&cell| open[cell].contains(digit)));
                if let [only] = places[..] {
                    open[only] = u64::only(digit);
                }
                !places.is_empty()
            }
            Demand::Holds(_, test) => {
                let mut kept = vec![0; cells.len()];
                self.each_filling(&cells, open, &mut Vec::new(), &mut |digits| {
                    let is_new = kept
                        .iter()
                        .zip(digits)
                        .any(|(kept, digit)| kept >> digit & 1 == 0);
                    if is_new && test(digits) {
                        kept.iter_mut()
                            .zip(digits)
                            .for_each(|(kept, digit)| *kept |= 1_u64 << digit);
                    }
                });
                cells
                    .iter()
                    .zip(&kept)
                    .for_each(|(&cell, &kept)| open[cell] = kept);
                !kept.contains(&0)
            }
        }
    }

    fn each_filling(
        &self,
        cells: &[usize],
        open: &[u64],
        digits: &mut Vec<u8>,
        take: &mut dyn FnMut(&[u8]),
    ) {
        let Some(&cell) = cells.get(digits.len()) else {
            return take(digits);
        };
        let rivals = cells
            .iter()
            .zip(&*digits)
            .filter(|&(&other, _)| self.differ[cell][other]);
        for digit in rivals
            .fold(open[cell], |left, (_, digit)| left & !(1 << digit))
            .digits()
        {
            digits.push(digit as u8);
            self.each_filling(cells, open, digits, take);
            digits.pop();
        }
    }
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}
