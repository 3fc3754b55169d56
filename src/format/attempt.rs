//! A player's attempt: rows or one line, in the puzzle's own symbols.

use super::dat::labels::characters;
use super::error::{ParseError, quoted};
use super::sudoku::row::{is_frame, row};
use super::sudoku::{grid, is_blank};
use super::text_line::TextLine;
use crate::grid::{Attempt, Cell};
use crate::puzzle::Puzzle;

pub(super) fn parse(mut rows: Vec<TextLine>, puzzle: &Puzzle) -> Result<Attempt, ParseError> {
    let size = puzzle.size();
    let is_row = |line: &TextLine| row(line, size).is_some();
    let has_gaps = size == 9
        && rows.len() == 9
        && !rows.iter().all(is_row)
        && rows.iter().all(|row| {
            row.text.len() <= 9
                && row
                    .text
                    .bytes()
                    .all(|byte| matches!(byte, b'1'..=b'9' | b' '))
        });
    if has_gaps {
        for row in &mut rows {
            let filled = format!("{:9}", &*row.text).replace(' ', ".");
            *row = TextLine::new(row.number, filled.as_bytes());
        }
    }
    rows.retain(|line| !line.is_comment() && (is_row(line) || !(line.is_void() || is_frame(line))));
    if rows.len() > size {
        rows.retain(|line| !is_frame(line));
    }
    // A size or a title may stand above the rows.
    if rows.len() == size + 1 && !is_row(&rows[0]) {
        rows.remove(0);
    }

    let cells = match &rows[..] {
        [] => {
            return Err(ParseError::new(
                1,
                1,
                "there is no grid in the attempt".into(),
                String::new(),
            ));
        }
        [line] if line.trimmed().chars().count() == size * size => characters(line.trimmed())
            .map(|cell| (line, cell))
            .collect(),
        _ if rows.len() > size => {
            return Err(rows[size].error(format!("the puzzle has only {size} rows")));
        }
        _ => grid::cells(&rows, size)?,
    };
    let mut attempt = Attempt::new(size);
    for (index, (line, text)) in cells.into_iter().enumerate() {
        let entry = puzzle.value_of(text);
        if entry.is_none() && !is_blank(text) && text != "0" {
            return Err(line.error_at(
                text,
                format!("{} is not one of the puzzle's values", quoted(text)),
            ));
        }
        attempt.set(Cell::from_index(index, size), entry);
    }
    Ok(attempt)
}
