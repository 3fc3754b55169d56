//! Which guess to make next, by dom/wdeg.
//!
//! A cell gains weight whenever one of its propagators fails. Failures cluster in the hard part of
//! a puzzle, and guessing there first refutes a branch before the easy parts multiply it.

use crate::grid::{Cell, Mask};
use crate::model::Model;
use crate::solve::search::{Placement, Weights};

/// How much more each failure counts than the one before, so that old ones fade.
const GROWTH: f32 = 1.003;

impl Weights {
    /// The cell and the digit to try in it, or `None` if every cell is filled. The cell has the most
    /// weight for each digit that it has left, so before any failure it has the fewest candidates.
    pub(super) fn choose<M: Mask>(&mut self, cells: &[M], model: &Model<'_>) -> Option<Placement> {
        let first = cells.iter().position(|open| open.has_choice())?;
        self.of_cells.resize(cells.len(), 1.0);
        let (mut best, mut best_score) = (first, 0.0);
        for (cell, (open, weight)) in cells.iter().zip(&self.of_cells).enumerate().skip(first) {
            let score = weight / open.len() as f32;
            if open.has_choice() & (score > best_score) {
                (best, best_score) = (cell, score);
            }
        }
        // Following a pattern fills an empty grid of any size without a failure.
        let pattern = model.pattern_digit(Cell::from_index(best, model.size));
        Some((
            best,
            if cells[best].contains(pattern) {
                pattern
            } else {
                cells[best].lowest()
            },
        ))
    }

    pub(super) fn bump(&mut self, cell: usize) {
        if let Some(weight) = self.of_cells.get_mut(cell) {
            *weight += self.increment;
        }
    }

    /// Ends the bumps for one failure.
    pub(super) fn decay(&mut self) {
        self.increment *= GROWTH;
        if self.increment > 1e20 {
            self.increment *= 1e-20;
            (self.of_cells.iter_mut()).for_each(|weight| *weight = (*weight * 1e-20).max(1e-10));
        }
    }
}
