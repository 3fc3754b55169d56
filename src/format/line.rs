//! A Sudoku on one line.

use super::error::ParseError;
use super::lines::TextLine;
use crate::solve::classic::Line;

pub(super) fn is_puzzle(line: &TextLine) -> bool {
    line.text.len() >= 81 && !line.is_comment() && classic(line).is_ok()
}

/// The 81 cells of a line, which may have other fields around them.
pub(super) fn classic(line: &TextLine) -> Result<Line, ParseError> {
    let is_cells = |field: &&str| field.len() == 81 && field.bytes().all(|b| b.is_ascii_digit() || b == b'.');
    match line.text.split([' ', '\t', ':', ',', ';']).find(is_cells) {
        Some(field) => Ok(std::array::from_fn(|cell| field.as_bytes()[cell])),
        None => Err(line.error_at_end("expected a Sudoku of 81 cells")),
    }
}
