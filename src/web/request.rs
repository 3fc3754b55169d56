//! A request, and its fields as the library takes them.

use serde::Deserialize;

use crate::{Attempt, Cell, Kind, Puzzle};

/// The error is for the user to read.
pub(super) type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// A request's fields. Each action reads those that it needs. Cells are indices in reading
/// order, and entries and marks are places among the puzzle's symbols.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    pub(super) action: String,
    pub(super) text: String,
    entries: Vec<Option<usize>>,
    marks: Vec<Vec<usize>>,
    cells: Vec<usize>,
    kind: String,
    pub(super) level: String,
    pub(super) size: usize,
    /// A seed, or the number of a step.
    pub(super) number: u64,
    pub(super) clue: String,
    pub(super) format: String,
    pub(super) symbols: String,
}

impl Request {
    pub(super) fn kind(&self) -> Fallible<Kind> {
        let kind = Kind::ALL.iter().find(|kind| kind.name() == self.kind);
        Ok(*kind.ok_or("unknown kind")?)
    }

    pub(super) fn attempt(&self, puzzle: &Puzzle) -> Attempt {
        let mut attempt = Attempt::new(puzzle.size());
        let value = |&digit: &usize| puzzle.values().get(digit).copied();
        for (cell, entry) in puzzle.cells().zip(&self.entries) {
            attempt.set(cell, entry.as_ref().and_then(value));
        }
        for (cell, marks) in puzzle.cells().zip(&self.marks) {
            attempt.set_marks(cell, marks.iter().filter_map(value));
        }
        attempt
    }

    pub(super) fn cells(&self, puzzle: &Puzzle) -> Vec<Cell> {
        let is_picked = |&cell: &Cell| self.cells.contains(&index_of(cell, puzzle));
        puzzle.cells().filter(is_picked).collect()
    }
}

pub(super) fn index_of(cell: Cell, puzzle: &Puzzle) -> usize {
    cell.row() * puzzle.size() + cell.column()
}
