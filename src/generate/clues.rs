//! Puzzles that are a choice among all the clues that a solution allows: Sudoku, jigsaw,
//! Futoshiki and Towers.

use std::ops::Range;

use rand::seq::{IndexedRandom, SliceRandom};

use super::design::{Design, SEARCH_STEPS};
use super::{Generator, Kind, Rng, Symmetry, square};
use crate::constraint::{Constraint, Given, Inequality, Towers};
use crate::grid::{Cell, Grid, Side, Value};
use crate::puzzle::Puzzle;
use crate::solve::Verdict;
use crate::technique::Level;

/// Clues that come and go together, as symmetric givens do.
struct Group {
    /// Places among the constraints of the full puzzle.
    rules: Range<usize>,
    cells: Vec<usize>,
    is_given: bool,
}

pub(super) struct Clues {
    solution: Grid,
    /// The regions, and then every possible clue.
    full: Puzzle,
    is_shown: Vec<bool>,
    groups: Vec<Group>,
    /// The group that was added last, which is taken back if it made the puzzle too easy.
    added: Option<usize>,
    retries_left: usize,
}

impl Clues {
    pub(super) fn new(generator: &Generator, rng: &mut Rng) -> Option<Self> {
        let (full, solution) = square::random(generator, rng)?;
        let mut design = Self {
            solution,
            is_shown: Vec::new(),
            full,
            groups: Vec::new(),
            added: None,
            retries_left: 2 * generator.size,
        };
        design.add_givens(generator.symmetry)?;
        match generator.kind {
            Kind::Futoshiki => design.add_signs()?,
            Kind::Towers => design.add_towers()?,
            _ => {}
        }
        design.is_shown = vec![true; design.full.constraints().len()];
        design.thin_out(generator, rng);
        Some(design)
    }

    fn add_group<T: Constraint>(
        &mut self,
        rules: impl IntoIterator<Item = T>,
        is_given: bool,
    ) -> Option<()> {
        let (first, mut cells) = (self.full.constraints().len(), Vec::new());
        for rule in rules {
            cells.extend(
                rule.cells()
                    .iter()
                    .map(|cell| cell.index(self.solution.size())),
            );
            self.full.add(rule).ok()?;
        }
        self.groups.push(Group {
            rules: first..self.full.constraints().len(),
            cells,
            is_given,
        });
        Some(())
    }

    fn add_givens(&mut self, symmetry: Symmetry) -> Option<()> {
        let last = self.solution.size() - 1;
        let image = |cell: Cell| match symmetry {
            Symmetry::None => cell,
            Symmetry::Rotational => Cell::new(last - cell.row(), last - cell.column()),
            Symmetry::Quarter => Cell::new(cell.column(), last - cell.row()),
            Symmetry::Mirror => Cell::new(cell.row(), last - cell.column()),
            Symmetry::Diagonal => Cell::new(cell.column(), cell.row()),
        };
        for first in self.full.cells() {
            let orbit = std::iter::successors(Some(first), |&cell| {
                Some(image(cell)).filter(|&next| next != first)
            });
            if orbit.clone().all(|cell| cell >= first) {
                let givens: Vec<Given> = orbit
                    .map(|cell| Given::new(cell, self.solution[cell]))
                    .collect();
                self.add_group(givens, true)?;
            }
        }
        Some(())
    }

    fn add_signs(&mut self) -> Option<()> {
        for cell in self.full.cells() {
            for other in cell.neighbours(self.solution.size()) {
                if self.solution[cell] > self.solution[other] {
                    self.add_group([Inequality::new(cell, other)], false)?;
                }
            }
        }
        Some(())
    }

    fn add_towers(&mut self) -> Option<()> {
        let size = self.solution.size();
        for (side, line) in Side::ALL
            .into_iter()
            .flat_map(|side| (0..size).map(move |line| (side, line)))
        {
            let heights: Vec<Value> = Towers::new(size, side, line, 1)
                .cells()
                .iter()
                .map(|&cell| self.solution[cell])
                .collect();
            self.add_group(
                [Towers::new(
                    size,
                    side,
                    line,
                    Towers::count_visible(&heights),
                )],
                false,
            )?;
        }
        Some(())
    }

    fn show(&mut self, groups: &[usize], is_shown: bool) {
        groups
            .iter()
            .for_each(|&group| self.is_shown[self.groups[group].rules.clone()].fill(is_shown));
    }

    fn shown(&self) -> Puzzle {
        self.full.keeping(|index| self.is_shown[index])
    }

    /// Hides every clue that the puzzle stays unique without, givens first.
    fn thin_out(&mut self, generator: &Generator, rng: &mut Rng) {
        let mut order: Vec<usize> = (0..self.groups.len()).collect();
        order.shuffle(rng);
        order.sort_by_cached_key(|&group| usize::from(!self.groups[group].is_given));
        if generator.kind == Kind::Towers && generator.level == Level::Easy {
            order.retain(|&group| self.groups[group].is_given);
        }
        // A large grid that needs more search than this would need most of its clues back.
        let steps = match (generator.kind, generator.size, generator.level) {
            (Kind::Sudoku, ..=9, _) => SEARCH_STEPS,
            (_, _, Level::Easy) => 1,
            (_, 17.., _) | (_, _, Level::Medium | Level::Hard) => 5,
            _ => 12,
        };
        // The first clues nearly all go, so they go many at a time.
        let (mut rest, mut stride) = (&order[..], order.len() / 3 + 1);
        while !rest.is_empty() && !generator.is_out_of_time() {
            let (batch, after) = rest.split_at(stride.min(rest.len()));
            self.show(batch, false);
            let is_unique =
                generator.solver(steps).count(&self.shown(), 2).verdict() == Verdict::Unique;
            self.show(batch, !is_unique);
            if is_unique || stride == 1 {
                rest = after;
            }
            stride = stride.div_ceil(2);
        }
    }
}

impl Design for Clues {
    fn solution(&self) -> &Grid {
        &self.solution
    }

    fn puzzle(&self) -> Result<Puzzle, Vec<usize>> {
        Ok(self.shown())
    }

    fn tighten(&mut self, cells: &[usize], _rival: Option<&Grid>, rng: &mut Rng) {
        let helps = |&index: &usize| {
            let group = &self.groups[index];
            !self.is_shown[group.rules.start]
                && group
                    .cells
                    .iter()
                    .any(|cell| cells.binary_search(cell).is_ok())
        };
        let hidden: Vec<usize> = (0..self.groups.len()).filter(helps).collect();
        // Signs and outside clues are what such a puzzle is about.
        self.added = hidden
            .choose_weighted(rng, |&group| {
                if self.groups[group].is_given {
                    1_u32
                } else {
                    8
                }
            })
            .ok()
            .copied();
        self.show(&Vec::from_iter(self.added), true);
    }

    fn loosen(&mut self, _filled: &[usize], _rng: &mut Rng) -> bool {
        let Some(group) = self.added.take().filter(|_| self.retries_left > 0) else {
            return false;
        };
        self.retries_left -= 1;
        self.show(&[group], false);
        true
    }
}
