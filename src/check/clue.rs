//! A rule of a puzzle, as a message cites it.

use std::fmt;

use serde::Serialize;

use crate::constraint::Role;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

/// One of a puzzle's rules, and where to find it. It prints as `the 12× cage at r1c2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Clue {
    #[serde(skip)]
    index: usize,
    line: u64,
    #[serde(rename = "clue")]
    name: String,
    cells: Vec<Cell>,
}

impl Clue {
    pub(super) fn new(puzzle: &Puzzle, index: usize) -> Self {
        Self {
            index,
            line: puzzle.origin.rule_lines[index],
            name: puzzle.name_rule(index),
            cells: match puzzle.rule(index).role() {
                Role::Global => Vec::new(),
                _ => puzzle.rule(index).cells().to_vec(),
            },
        }
    }

    /// Its place in [`Puzzle::constraints`].
    pub fn index(&self) -> usize {
        self.index
    }

    /// The line of the input that states it, from 1, if it was read. No line serialises as 0.
    pub fn line_number(&self) -> Option<u64> {
        Some(self.line).filter(|&line| line > 0)
    }

    /// The cells that it is about. A rule of the whole grid, such as anti-knight, has none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
