//! The forms of plain Sudoku: givens, and boxes that follow from the size.

mod alphabet;
pub(super) mod csv;
pub(super) mod grid;
pub(super) mod line;
pub(super) mod spaces;
pub(super) mod write;

use super::ReadOptions;
use super::error::{ParseError, quoted};
use super::text_line::TextLine;
use crate::constraint::Given;
use crate::grid::Cell;
use crate::puzzle::{Puzzle, squarest_box};

/// One cell's text, and the line that it is a part of.
type Token<'t> = (&'t TextLine, &'t str);

/// Whether a cell is empty in any alphabet. `0` is too, unless it is a symbol.
pub(super) fn is_blank(text: &str) -> bool {
    matches!(text, "" | " " | "." | "_" | "-" | "*" | "·" | "–" | "−")
}

/// The Sudoku with these cells, whose number is a square.
fn build(
    cells: &[Token<'_>],
    is_spaced: bool,
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    let (size, first) = (cells.len().isqrt(), cells[0].0);
    let mut puzzle = alphabet::empty_puzzle(cells, is_spaced, options.symbols.as_deref())
        .map_err(|message| first.error(message))?;
    let Some((rows, columns)) = options.boxes.or(squarest_box(size)) else {
        return Err(first.error(format!(
            "no Sudoku boxes fit a grid of size {size}; for a Latin square, put the line `{size}` above its rows"
        )));
    };
    puzzle
        .add_boxes(rows, columns)
        .map_err(|error| first.error(error))?;
    for (index, &(line, text)) in cells.iter().enumerate() {
        match puzzle.value_of(text) {
            Some(value) => {
                let given = Given::new(Cell::from_index(index, size), value);
                (puzzle.stating(line.number, |puzzle| puzzle.add(given)))
                    .map_err(|error| line.error(error))?;
            }
            None if is_blank(text) || matches!(text, "0" | "00") => {}
            None => {
                let message = format!(
                    "{} is not a value in this {size}×{size} Sudoku",
                    quoted(text)
                );
                return Err(line.error_at(text, message));
            }
        }
    }
    Ok(puzzle)
}
