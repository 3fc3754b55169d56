//! The cage-grid format: a size, rows of cage labels, and a line for each clue or further rule.
//! Its grammar is `grammar/cage_grid.pest`.

mod draft;
mod keywords;
pub(super) mod labels;
pub(super) mod syntax;

pub(super) use draft::Draft;
use labels::Labels;

use super::error::ParseError;
use super::lines::{Lines, TextLine};
use super::{line, number};
use crate::puzzle::Puzzle;

/// Takes the lines of one puzzle: its size, its rows, and all that comes before the next puzzle.
pub(super) fn split(lines: &mut Lines<'_>) -> Vec<TextLine> {
    let mut taken = Vec::with_capacity(64);
    taken.extend(lines.next());
    let size = taken.first().and_then(|line| read_size(line).ok()).unwrap_or(0);
    take_rows(lines, size, &mut taken);
    while let Some(line) = lines.next_if(|line| !starts_next(line, size)) {
        if !line.is_void() {
            taken.push(line);
        }
    }
    taken
}

fn take_rows(lines: &mut Lines<'_>, size: usize, taken: &mut Vec<TextLine>) {
    let end = taken.len() + size;
    while taken.len() < end
        && let Some(line) = lines.next()
    {
        let is_filler = line.is_comment() || line.is_void();
        if !line.is_blank() && (!is_filler || labels::row(&line, size).is_ok()) {
            taken.push(line);
        }
    }
}

fn starts_next(line: &TextLine, size: usize) -> bool {
    match syntax::size(line) {
        // A long number is more likely to be one row too many.
        Some(digits) => digits.len() < size.max(3) || size < 3,
        None => line::is_puzzle(line),
    }
}

fn read_size(line: &TextLine) -> Result<usize, ParseError> {
    match syntax::size(line) {
        Some(digits) => number::size(line, digits),
        None => Err(line.error("expected the size of the grid, such as `6`")),
    }
}

pub(super) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let size = read_size(&lines[0])?;
    let (rows, statements) = lines[1..].split_at(size.min(lines.len() - 1));
    let labels = Labels::read(rows, size)?;
    if rows.len() < size {
        let message = format!("the grid ends after {} of its {size} rows", rows.len());
        return Err(lines[rows.len()].error_at_end(message));
    }
    let mut draft = Draft::new(labels);
    for line in statements {
        draft.read_line(line)?;
    }
    draft.finish()
}
