//! The eight turns and reflections of a square.

use crate::grid::Cell;

#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    size: usize,
    flips_rows: bool,
    flips_columns: bool,
    /// It comes after the flips.
    transposes: bool,
}

impl Turn {
    pub(super) fn all(size: usize) -> impl Iterator<Item = Self> {
        (0..8).map(move |bits| Self {
            size,
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// Where `cell` lands.
    pub(super) fn of(self, cell: Cell) -> Cell {
        let flip = |line: usize, flips: bool| if flips { self.size - 1 - line } else { line };
        let row = flip(cell.row(), self.flips_rows);
        let column = flip(cell.column(), self.flips_columns);
        match self.transposes {
            true => Cell::new(column, row),
            false => Cell::new(row, column),
        }
    }
}
