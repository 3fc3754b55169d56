//! The usual ways to divide a grid into regions.

use super::{Puzzle, PuzzleError};
use crate::constraint::{Region, RegionKind};
use crate::grid::Cell;

impl Puzzle {
    /// Tiles the grid with boxes of `rows` by `columns` cells that all differ.
    /// Boxes of N cells make the puzzle a Sudoku.
    pub fn add_boxes(&mut self, rows: usize, columns: usize) -> Result<(), PuzzleError> {
        let size = self.size();
        if !size.is_multiple_of(rows) || !size.is_multiple_of(columns) {
            return Err(PuzzleError::BoxesDoNotTile {
                rows,
                columns,
                size,
            });
        }
        for top in (0..size).step_by(rows) {
            for left in (0..size).step_by(columns) {
                let cells =
                    (0..rows * columns).map(|i| Cell::new(top + i / columns, left + i % columns));
                self.add(Region::of_kind(RegionKind::Box { rows, columns }, cells))?;
            }
        }
        Ok(())
    }

    /// Requires each of the two long diagonals to hold every value.
    pub fn add_diagonals(&mut self) {
        let size = self.size();
        for is_rising in [false, true] {
            let cells = (0..size).map(|i| Cell::new(i, if is_rising { size - 1 - i } else { i }));
            (self.add(Region::of_kind(RegionKind::Diagonal, cells))).expect("it is in the grid");
        }
    }

    /// Divides the grid into jigsaw pieces that each hold every value. `pieces` names the piece
    /// of each cell, in reading order.
    pub fn add_jigsaw<T: PartialEq>(&mut self, pieces: &[T]) -> Result<(), PuzzleError> {
        let size = self.size();
        if pieces.len() != size * size {
            let message = format!("a jigsaw needs {} cells, not {}", size * size, pieces.len());
            return Err(PuzzleError::Malformed(message));
        }
        let mut regions = Vec::new();
        for (first, piece) in pieces.iter().enumerate() {
            if pieces[..first].contains(piece) {
                continue;
            }
            let cells: Vec<Cell> = self
                .cells()
                .filter(|cell| pieces[cell.index(size)] == *piece)
                .collect();
            if cells.len() != size {
                let (corner, count) = (cells[0], cells.len());
                let message =
                    format!("the jigsaw piece at {corner} needs {size} cells, not {count}");
                return Err(PuzzleError::Malformed(message));
            }
            regions.push(Region::of_kind(RegionKind::Jigsaw, cells));
        }
        regions.into_iter().try_for_each(|region| self.add(region))
    }
}

/// The usual Sudoku box for a size: the squarest, and wider than tall. A prime size has none.
pub(crate) fn squarest_box(size: usize) -> Option<(usize, usize)> {
    let rows = (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
    Some((rows, size / rows))
}
