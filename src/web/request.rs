//! A request, and its fields as the library takes them. On the page a cell is its index in reading
//! order, and a value is a digit: its place among the puzzle's symbols.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Attempt, Cell, Kind, ParseError, Puzzle, Value};

/// The error is for the user to read.
pub(super) type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Each action reads the fields that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    pub(super) action: String,
    pub(super) text: String,

    entries: Vec<Option<usize>>,
    marks: Vec<Vec<usize>>,

    kind: String,
    pub(super) level: String,
    pub(super) variant: String,
    pub(super) size: usize,
    /// A seed, or the number of a step.
    pub(super) number: u64,
    pub(super) format: String,
    pub(super) symbols: String,
    /// Where the page is, for a link.
    pub(super) address: String,

    pub(super) tool: String,
    pub(super) lists: Vec<Vec<usize>>,
    pub(super) inputs: BTreeMap<String, String>,
    /// The clues to gather or to remove, and the one to change.
    pub(super) clues: Vec<usize>,
    pub(super) changed: Option<usize>,
    pub(super) title: String,
}

impl Request {
    pub(super) fn puzzle(&self) -> Result<Puzzle, ParseError> {
        self.text.parse()
    }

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
}

pub(super) fn index_of(cell: Cell, puzzle: &Puzzle) -> usize {
    cell.row() * puzzle.size() + cell.column()
}

pub(super) fn indices(cells: &[Cell], puzzle: &Puzzle) -> Vec<usize> {
    cells.iter().map(|&cell| index_of(cell, puzzle)).collect()
}

pub(super) fn digit_of(value: Value, puzzle: &Puzzle) -> Option<usize> {
    puzzle.values().binary_search(&value).ok()
}

/// The digits of some values for each cell.
pub(super) fn digits(puzzle: &Puzzle, values: &dyn Fn(Cell) -> Vec<Value>) -> Vec<Vec<usize>> {
    let digit = |value| digit_of(value, puzzle);
    let of_cell = |cell| values(cell).into_iter().filter_map(digit).collect();
    puzzle.cells().map(of_cell).collect()
}

/// An attempt in the form of a request's.
#[derive(Serialize)]
pub(super) struct Written {
    entries: Vec<Option<usize>>,
    marks: Vec<Vec<usize>>,
}

impl Written {
    pub(super) fn of(attempt: &Attempt, puzzle: &Puzzle) -> Self {
        let entry = |cell| digit_of(attempt.get(cell)?, puzzle);
        Self {
            entries: puzzle.cells().map(entry).collect(),
            marks: digits(puzzle, &|cell| attempt.marks(cell).to_vec()),
        }
    }
}
