//! The query of a puzz.link address: `sudoku/9/9/BODY`.

use super::{no_value, with_boxes};
use crate::constraint::Given;
use crate::format::error::{ParseError, quoted};
use crate::format::text_line::TextLine;
use crate::format::{ReadOptions, number};
use crate::grid::{Cell, Value};
use crate::puzzle::Puzzle;

/// The game, the columns, the rows and the body.
fn parts(query: &str) -> Option<[&str; 4]> {
    let mut parts = query.trim_end_matches('/').splitn(4, '/');
    let [game, columns, rows] = [parts.next()?, parts.next()?, parts.next()?];
    let is_query = game.starts_with(char::is_alphabetic) && number::is_natural(columns);
    is_query.then(|| {
        [
            game,
            columns,
            rows,
            parts.next().unwrap_or(&rows[rows.len()..]),
        ]
    })
}

/// Whether a query is of this shape, for any game.
pub(in crate::format) fn is_query(query: &str) -> bool {
    parts(query).is_some()
}

pub(in crate::format) fn parse(
    query: &TextLine,
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    let [game, columns, rows, mut rest] =
        parts(&query.text).ok_or_else(|| query.error("expected a link with a puzzle in it"))?;
    if !matches!(game, "sudoku" | "sudoku_edit") {
        return Err(query.error(format!(
            "the link is to {}, and not to a Sudoku",
            quoted(game)
        )));
    }
    let size = number::size(query, columns)?;
    if rows != columns {
        return Err(query.error_at(rows, format!("expected {size} rows, for as many columns")));
    }
    let puzzle = Puzzle::new(size).map_err(|error| query.error(error))?;
    let mut puzzle = with_boxes(puzzle, query, options)?;
    let mut index = 0;
    while let Some(first) = rest.chars().next() {
        let (length, skipped) = match first {
            'g'..='z' => (1, first as usize - 'f' as usize),
            '-' => (3, 0),
            _ => (first.len_utf8(), 0),
        };
        let code = rest.get(..length).unwrap_or(rest);
        if skipped == 0 {
            let value = (Value::from_str_radix(code.trim_start_matches('-'), 16).ok())
                .filter(|value| code.len() == length && puzzle.values().contains(value))
                .ok_or_else(|| no_value(query, code, size))?;
            if index < size * size {
                let given = Given::new(Cell::from_index(index, size), value);
                puzzle
                    .add(given)
                    .map_err(|error| query.error_at(code, error))?;
            }
        }
        (index, rest) = (index + skipped.max(1), &rest[code.len()..]);
    }
    match index == size * size {
        true => Ok(puzzle),
        false => {
            Err(query.error_at_end(format!("expected {} cells, but found {index}", size * size)))
        }
    }
}
