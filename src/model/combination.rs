//! Cells that all differ, and hold one of a few sets of digits in any order.

use super::candidates::{Candidates, Contradiction, Masks};
use super::sets::keep_sets;
use crate::grid::{Cell, Mask};

#[derive(Clone, Debug)]
pub(crate) struct Combination {
    cells: Vec<Cell>,
    /// Each has a digit for every cell, and none comes twice.
    sets: Vec<u64>,
}

impl Combination {
    pub(super) fn new(cells: Vec<Cell>, sets: Vec<u64>) -> Self {
        debug_assert!(sets.iter().all(|set| set.len() == cells.len()));
        Self { cells, sets }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn sets(&self) -> &[u64] {
        &self.sets
    }

    pub(super) fn holds(&self, digits: &[u8]) -> bool {
        (self.sets).contains(&digits.iter().fold(0, |set, digit| set | 1 << digit))
    }

    pub(super) fn propagate(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        let mut open: Masks = cells.positions().map(|i| cells.digits(i)).collect();
        if !keep_sets(&self.sets, &mut open) {
            return Err(Contradiction);
        }
        cells.positions().try_for_each(|i| cells.narrow(i, open[i]))
    }
}
