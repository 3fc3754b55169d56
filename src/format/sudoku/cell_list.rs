//! A Sudoku whose cells came one by one out of an array.

use super::row::plain_cell;
use super::{Token, build};
use crate::format::ReadOptions;
use crate::format::error::ParseError;
use crate::format::text_line::TextLine;
use crate::puzzle::Puzzle;

/// The number of `cells` is a square.
pub(in crate::format) fn parse(
    cells: &[TextLine],
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    let tokens: Vec<Token<'_>> = cells
        .iter()
        .map(|cell| (cell, symbol(cell.trimmed())))
        .collect();
    build(&tokens, true, options)
}

fn symbol(text: &str) -> &str {
    match text.strip_suffix('.') {
        // NumPy writes 9 as `9.`
        Some(whole) if !whole.is_empty() => whole,
        _ => plain_cell(text),
    }
}
