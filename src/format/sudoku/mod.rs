//! The forms of plain Sudoku: givens, and boxes that follow from the size.

mod alphabet;
pub(super) mod beside;
pub(super) mod candidate_grid;
pub(super) mod cell_list;
pub(super) mod fields;
pub(super) mod grid;
pub(super) mod hodoku;
pub(super) mod jigsaw;
pub(super) mod labelled;
pub(super) mod line;
pub(super) mod puzzlink;
pub(super) mod row;
pub(super) mod spaces;
pub(super) mod write;

use super::ReadOptions;
use super::error::{ParseError, quoted};
use super::text_line::TextLine;
use crate::constraint::{Given, Marks};
use crate::grid::{Cell, Value, squarest_box};
use crate::puzzle::Puzzle;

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
    let first = cells[0].0;
    let puzzle = alphabet::empty_puzzle(cells, is_spaced, options.symbols.as_deref())
        .map_err(|message| first.error(message))?;
    let mut puzzle = with_boxes(puzzle, first, options)?;
    add_givens(&mut puzzle, cells)?;
    Ok(puzzle)
}

fn with_boxes(
    mut puzzle: Puzzle,
    first: &TextLine,
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    let size = puzzle.size();
    let Some((rows, columns)) = options.boxes.or(squarest_box(size)) else {
        return Err(first.error(format!(
            "no Sudoku boxes fit a grid of size {size}; for a Latin square, put the line `{size}` above its rows"
        )));
    };
    puzzle
        .add_boxes(rows, columns)
        .map_err(|error| first.error(error))?;
    Ok(puzzle)
}

fn add_givens(puzzle: &mut Puzzle, cells: &[Token<'_>]) -> Result<(), ParseError> {
    let size = puzzle.size();
    // Beside another blank, a cross is a slip.
    let has_plain_blank = cells.iter().any(|&(_, text)| is_blank(text) || text == "0");
    for (index, &(line, text)) in cells.iter().enumerate() {
        match puzzle.value_of(text) {
            Some(value) => {
                let given = Given::new(Cell::from_index(index, size), value);
                (puzzle.stating(line.number, |puzzle| puzzle.add(given)))
                    .map_err(|error| line.error(error))?;
            }
            None if is_blank(text) || matches!(text, "0" | "00") => {}
            None if matches!(text, "X" | "x") && !has_plain_blank => {}
            None => return Err(no_value(line, text, size)),
        }
    }
    Ok(())
}

fn no_value(line: &TextLine, text: &str, size: usize) -> ParseError {
    let message = format!(
        "{} is not a value in this {size}×{size} Sudoku",
        quoted(text)
    );
    line.error_at(text, message)
}

/// The 9×9 Sudoku whose cells have these candidates, each stated on its line.
fn with_candidates<'t>(
    cells: impl IntoIterator<Item = (&'t TextLine, Vec<Value>)>,
) -> Result<Puzzle, ParseError> {
    let mut puzzle = Puzzle::new(9).expect("9 is a valid size");
    puzzle.add_boxes(3, 3).expect("3×3 boxes tile a 9×9 grid");
    for (index, (line, values)) in cells.into_iter().enumerate() {
        let cell = Cell::from_index(index, 9);
        let added = puzzle.stating(line.number, |puzzle| match values[..] {
            [value] => puzzle.add(Given::new(cell, value)),
            _ if values.len() < 9 => puzzle.add(Marks::new(cell, values)),
            _ => Ok(()),
        });
        added.map_err(|error| line.error(error))?;
    }
    Ok(puzzle)
}
