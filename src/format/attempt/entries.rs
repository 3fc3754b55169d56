//! An attempt's entries: rows, or one line.

use crate::format::dat::labels::characters;
use crate::format::error::{ParseError, quoted};
use crate::format::sudoku::row::{is_frame, row};
use crate::format::sudoku::{grid, is_blank};
use crate::format::text_line::TextLine;
use crate::grid::{Attempt, Cell};
use crate::puzzle::Puzzle;

/// A row with a word for each cell.
fn words(line: &TextLine, size: usize) -> Option<Vec<&str>> {
    Some(Vec::from_iter(line.text.split_ascii_whitespace())).filter(|words| words.len() == size)
}

/// The cells of a row. A Sudoku's row has no long numbers, and takes the symbol `!` for a bar.
fn cells_of<'t>(line: &'t TextLine, puzzle: &Puzzle) -> Option<Vec<&'t str>> {
    let is_cell = |word: &&str| *word == "." || puzzle.value_of(word).is_some();
    (words(line, puzzle.size()).filter(|words| words.iter().all(is_cell)))
        .or_else(|| row(line, puzzle.size()))
}

pub(super) fn parse(mut rows: Vec<TextLine>, puzzle: &Puzzle) -> Result<Attempt, ParseError> {
    let size = puzzle.size();
    let is_row = |line: &TextLine| cells_of(line, puzzle).is_some();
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
        _ => grid::cells(&rows, size, |line| {
            cells_of(line, puzzle).or_else(|| words(line, size))
        })?,
    };
    of_cells(cells, puzzle)
}

/// The attempt with this text in each cell, in reading order.
pub(in crate::format) fn of_cells<'t>(
    cells: impl IntoIterator<Item = (&'t TextLine, &'t str)>,
    puzzle: &Puzzle,
) -> Result<Attempt, ParseError> {
    let size = puzzle.size();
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
