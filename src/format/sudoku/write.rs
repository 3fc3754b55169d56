//! Writes a plain Sudoku.

use super::alphabet::SYMBOLS;
use crate::constraint::{Argument, BOXES, Statement};
use crate::format::dat::write::rows;
use crate::format::error::WriteError;
use crate::format::statements::givens_and_others;
use crate::grid::{Value, squarest_box};
use crate::puzzle::Puzzle;

pub(in crate::format) fn line(puzzle: &Puzzle) -> Result<String, WriteError> {
    let symbols = puzzle.symbols().unwrap_or_else(|| SYMBOLS[1..].to_owned());
    let cell = |given: Option<Value>| {
        given
            .and_then(|value| symbols.chars().nth(value as usize - 1))
            .unwrap_or('.')
    };
    Ok(givens(puzzle)?
        .into_iter()
        .map(cell)
        .chain(['\n'])
        .collect())
}

pub(in crate::format) fn grid(puzzle: &Puzzle) -> Result<String, WriteError> {
    let size = puzzle.size();
    // Padding keeps the numbers of a large grid apart, even if they all have one digit.
    let width = if size > 9 && puzzle.symbols().is_none() {
        2
    } else {
        1
    };
    let cell = |given: Option<Value>| {
        format!(
            "{:>width$}",
            given.map_or(".".to_owned(), |value| puzzle.symbol(value))
        )
    };
    let cells: Vec<String> = givens(puzzle)?.into_iter().map(cell).collect();
    Ok(rows(&cells, size).join("\n") + "\n")
}

/// The givens, if the puzzle has only those and the usual boxes.
fn givens(puzzle: &Puzzle) -> Result<Vec<Option<Value>>, WriteError> {
    let (givens, others) = givens_and_others(puzzle)?;
    let usual = squarest_box(puzzle.size())
        .map(|(rows, columns)| Statement::new(&BOXES, [rows, columns].map(Argument::Number)));
    if let Some(other) = (others.iter()).find(|&other| usual.as_ref() != Some(other)) {
        return Err(other.refusal());
    }
    if others.is_empty() {
        return Err(WriteError::new("a Latin square without boxes"));
    }
    if !puzzle.value_set().is_one_to_n() {
        return Err(WriteError::new("values other than 1 to N"));
    }
    Ok(givens)
}
