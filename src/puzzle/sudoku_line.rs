//! The puzzle that a [`SudokuLine`] stands for.

use super::Puzzle;
use crate::constraint::Given;
use crate::grid::{Cell, SudokuLine};

impl Puzzle {
    /// The Sudoku on line `number` of a file.
    pub(crate) fn from_sudoku_line(number: u64, line: &SudokuLine) -> Self {
        let mut puzzle = Self::new(9).expect("9 is a valid size");
        (puzzle.origin.line, puzzle.origin.is_one_line) = (number, true);
        puzzle.add_boxes(3, 3).expect("3×3 boxes tile a 9×9 grid");
        for (index, &byte) in line.as_bytes().iter().enumerate() {
            if let b'1'..=b'9' = byte {
                let given = Given::new(Cell::from_index(index, 9), (byte - b'0').into());
                puzzle
                    .stating(number, |puzzle| puzzle.add(given))
                    .expect("the given is in range");
            }
        }
        puzzle
    }
}

impl From<&SudokuLine> for Puzzle {
    fn from(line: &SudokuLine) -> Self {
        Self::from_sudoku_line(0, line)
    }
}
