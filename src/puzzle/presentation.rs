//! How a puzzle is written and where it came from. None of it affects the solutions.

use std::fmt::Write;

use super::Puzzle;
use crate::grid::{Cell, Grid, Value};

/// The place in a file that a puzzle was read from. Lines count from 1, and 0 is no line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub(crate) line: u64,
    /// Whether the puzzle was a Sudoku line, whose answer is a line too.
    pub(crate) is_one_line: bool,
    /// The line that stated each constraint.
    pub(crate) rule_lines: Vec<u64>,
}

impl Puzzle {
    /// A value as the puzzle writes it.
    pub fn symbol(&self, value: Value) -> String {
        value.to_string()
    }

    /// A grid as a line for each row, with single spaces between the puzzle's own symbols.
    pub fn format_grid(&self, grid: &Grid) -> String {
        grid.to_string()
    }

    /// A grid in the shape that suits the way in which the puzzle was written.
    pub(crate) fn format_answer(&self, grid: &Grid) -> String {
        if !self.origin.is_one_line {
            return self.format_grid(grid);
        }
        let mut text = String::with_capacity(grid.values().len() + 1);
        for &value in grid.values() {
            let _ = write!(text, "{}", self.symbol(value));
        }
        text + "\n"
    }
}

/// Cells as a sentence lists them: `r1c1, r1c2 and r2c1`.
pub(crate) fn list_cells(cells: &[Cell]) -> String {
    list(cells, "and")
}

/// Items with commas between them, and `conjunction` before the last.
pub(crate) fn list(items: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
