//! Games that other programs have saved: a puzzle, and the player's position in it.

pub(super) mod opensudoku;
pub(super) mod sdk;
pub(super) mod tatham;

use super::Format;
use super::text_line::TextLine;
use crate::grid::Attempt;
use crate::puzzle::Puzzle;

/// The format of the saved game that a line starts.
pub(super) fn format(line: &TextLine) -> Option<Format> {
    if sdk::is_start(line) {
        Some(Format::Sdk)
    } else if opensudoku::is_start(line) {
        Some(Format::OpenSudoku)
    } else {
        tatham::is_start(line).then_some(Format::TathamSave)
    }
}

/// Keeps the player's `entries` and marks with the puzzle, unless they are only its givens.
fn with_position(mut puzzle: Puzzle, mut entries: Attempt) -> Puzzle {
    let mut start = Attempt::new(puzzle.size());
    for (cell, value) in puzzle.givens() {
        start.set(cell, Some(value));
        entries.set(cell, entries.get(cell).or(Some(value)));
    }
    puzzle.origin.attempt = (entries != start).then(|| Box::new(entries));
    puzzle
}
