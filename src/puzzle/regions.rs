//! The usual ways to divide a grid into regions.

use super::{Puzzle, PuzzleError};
use crate::constraint::Region;

impl Puzzle {
    /// Tiles the grid with boxes of `rows` by `columns` cells that all differ.
    /// Boxes of N cells make the puzzle a Sudoku.
    pub fn add_boxes(&mut self, rows: usize, columns: usize) -> Result<(), PuzzleError> {
        self.add_regions(Region::boxes(self.size(), rows, columns)?)
    }

    /// Requires each of the two long diagonals to hold every value.
    pub fn add_diagonals(&mut self) {
        (self.add_regions(Region::diagonals(self.size()))).expect("they are in the grid");
    }

    /// Adds Windoku's windows, which each hold every value. They have the shape of the usual box,
    /// and lie one cell from the edges and from each other.
    pub fn add_windows(&mut self) -> Result<(), PuzzleError> {
        self.add_regions(Region::windows(self.size())?)
    }

    /// Divides the grid into jigsaw pieces that each hold every value. `pieces` names the piece
    /// of each cell, in reading order.
    pub fn add_jigsaw<T: PartialEq>(&mut self, pieces: &[T]) -> Result<(), PuzzleError> {
        self.add_regions(Region::jigsaw(self.size(), pieces)?)
    }

    fn add_regions(&mut self, regions: Vec<Region>) -> Result<(), PuzzleError> {
        regions.into_iter().try_for_each(|region| self.add(region))
    }
}
