//! A board as others may see it.

use super::board::Board;
use crate::grid::{Attempt, Cell, Mask, Value, ValueSet};

/// A partly solved grid, from [`Deductions::position`](crate::Deductions::position).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    values: ValueSet,
    filled: Attempt,
    candidates: Vec<u64>,
}

impl Position {
    pub(super) fn of(board: &Board<'_>) -> Self {
        let values = board.puzzle.value_set().clone();
        let mut filled = Attempt::new(board.size);
        for (cell, open) in board.open.iter().enumerate() {
            if board.is_filled[cell] {
                filled.set(board.cell(cell), Some(values.value(open.lowest())));
            }
        }
        let candidates = (0..board.open.len()).map(|cell| board.candidates(cell));
        Self {
            values,
            filled,
            candidates: candidates.collect(),
        }
    }

    /// The cells that are filled, the givens included.
    pub fn filled(&self) -> &Attempt {
        &self.filled
    }

    /// The values still open in `cell`, smallest first. A filled cell has none.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = Value> {
        let size = self.values.len();
        let open = match cell.is_inside(size) {
            true => self.candidates[cell.index(size)],
            false => 0,
        };
        open.digits().map(|digit| self.values.value(digit))
    }
}
