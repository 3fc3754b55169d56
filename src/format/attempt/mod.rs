//! A player's attempt, in the puzzle's own symbols: a grid of entries or of candidates, and lines
//! of pencil marks.

mod candidates;
mod entries;
mod marks;
mod write;

pub(super) use entries::of_cells;

use super::error::ParseError;
use super::text_line::TextLine;
use crate::grid::Attempt;
use crate::puzzle::Puzzle;

pub(super) fn parse(lines: Vec<TextLine>, puzzle: &Puzzle) -> Result<Attempt, ParseError> {
    let (marks, mut rows): (Vec<_>, Vec<_>) = lines.into_iter().partition(marks::is_line);
    if marks.is_empty() {
        return grid(&rows, puzzle);
    }
    let is_gap = |line: &TextLine| line.is_void() || line.is_comment();
    // Where spaces are blanks an empty line is a row, so only those past the grid may go.
    while rows.len() > puzzle.size() && rows.last().is_some_and(is_gap) {
        rows.pop();
    }
    let mut attempt = match rows.iter().all(is_gap) {
        true => Attempt::new(puzzle.size()),
        false => grid(&rows, puzzle)?,
    };
    for line in &marks {
        marks::add(line, puzzle, &mut attempt)?;
    }
    Ok(attempt)
}

/// Entries come first, because a group such as `01` may be either.
fn grid(rows: &[TextLine], puzzle: &Puzzle) -> Result<Attempt, ParseError> {
    entries::parse(rows.to_vec(), puzzle).or_else(|error| {
        let attempt = candidates::parse(rows, puzzle).unwrap_or(Err(error));
        attempt.map_err(|error| marks::blame(error, rows))
    })
}
