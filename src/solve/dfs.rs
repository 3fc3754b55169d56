//! The plain depth-first search: the oracle for tests and the baseline for benchmarks.
//!
//! It fills the cells in a fixed order, proposes only values that are still open in the row and
//! column, and backs up as soon as a constraint rejects the partial grid.

use smallvec::SmallVec;

use super::budget::{Budget, GaveUp};
use super::search::{Progress, Search};
use super::trace;
use crate::constraint::Constraint;
use crate::grid::{Cell, Grid, Mask};
use crate::model::Candidates;
use crate::puzzle::Puzzle;

pub(crate) struct Dfs<'p> {
    puzzle: &'p Puzzle,
    /// The constraints on each cell, in reading order.
    constraints: Vec<Vec<&'p dyn Constraint>>,
    /// Cells with a rule to themselves, such as givens, then the rest in reading order.
    order: Vec<Cell>,
    /// One digit in a filled cell, and every digit in an empty one.
    grid: Vec<u64>,
    open_in_row: Vec<u64>,
    open_in_column: Vec<u64>,
    /// For each filled cell in `order`, the digits that it has yet to try.
    untried: Vec<u64>,
}

impl<'p> Dfs<'p> {
    pub(crate) fn new(puzzle: &'p Puzzle) -> Self {
        let size = puzzle.size();
        let mut constraints = vec![Vec::new(); size * size];
        for constraint in puzzle.constraints() {
            for cell in constraint.cells() {
                constraints[cell.index(size)].push(constraint);
            }
        }
        let mut order: Vec<Cell> = puzzle.cells().collect();
        order.sort_by_cached_key(|cell| {
            let mut rules = constraints[cell.index(size)].iter();
            usize::from(rules.all(|rule| rule.cells().len() > 1))
        });
        Self {
            puzzle,
            constraints,
            order,
            grid: vec![u64::all(size); size * size],
            open_in_row: vec![u64::all(size); size],
            open_in_column: vec![u64::all(size); size],
            untried: Vec::new(),
        }
    }

    fn open_digits(&self, cell: Cell) -> u64 {
        self.open_in_row[cell.row()] & self.open_in_column[cell.column()]
    }

    fn fill(&mut self, cell: Cell, digit: u64) {
        self.grid[cell.index(self.puzzle.size())] = digit;
        self.open_in_row[cell.row()] &= !digit;
        self.open_in_column[cell.column()] &= !digit;
    }

    /// Empties the cell that was filled last, and returns the digits that it has yet to try.
    fn back_up(&mut self) -> Option<u64> {
        let untried = self.untried.pop()?;
        let (cell, size) = (self.order[self.untried.len()], self.puzzle.size());
        let digit = std::mem::replace(&mut self.grid[cell.index(size)], u64::all(size));
        self.open_in_row[cell.row()] |= digit;
        self.open_in_column[cell.column()] |= digit;
        Some(untried)
    }

    /// Whether every constraint on `cell` could still hold with `digit` there.
    fn accepts(&self, cell: Cell, digit: u64) -> bool {
        let size = self.puzzle.size();
        self.constraints[cell.index(size)].iter().all(|constraint| {
            let mut masks: SmallVec<[u64; 16]> = (constraint.cells().iter())
                .map(|&other| match other == cell {
                    true => digit,
                    false => self.grid[other.index(size)],
                })
                .collect();
            let mut candidates = Candidates::new(self.puzzle.value_set(), &mut masks);
            constraint.enforce(&mut candidates).is_ok()
        })
    }
}

impl<'p> Search<'p> for Dfs<'p> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp> {
        let mut next = match self.back_up() {
            Some(untried) => Some(untried),
            None => budget
                .step()
                .map(|()| Some(self.open_digits(self.order[0])))?,
        };
        while let Some(untried) = next {
            let cell = self.order[self.untried.len()];
            let Some(digit) = untried
                .digits()
                .find(|&digit| self.accepts(cell, 1 << digit))
            else {
                next = self.back_up();
                continue;
            };
            budget.step()?;
            self.fill(cell, 1 << digit);
            self.untried.push(untried & !u64::all(digit + 1));
            trace::grid(self.puzzle.value_set(), || self.grid.iter().copied());
            match self.order.get(self.untried.len()) {
                Some(&following) => next = Some(self.open_digits(following)),
                None => return Ok(Progress::Solution),
            }
        }
        Ok(Progress::Exhausted)
    }

    fn solution(&self) -> Grid {
        let digits = self.grid.iter().map(|mask| mask.lowest());
        Grid::from_digits(self.puzzle.value_set(), digits)
    }
}
