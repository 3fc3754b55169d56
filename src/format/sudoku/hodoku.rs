//! A line of HoDoKu's library: `:TECHNIQUE:DIGITS:CELLS:REMOVED:…`. The later fields hold what
//! the technique finds, and are no clues.

use super::{Token, build};
use crate::constraint::Marks;
use crate::format::ReadOptions;
use crate::format::dat::labels::characters;
use crate::format::error::{ParseError, quoted};
use crate::format::text_line::TextLine;
use crate::grid::{Cell, Value};
use crate::puzzle::Puzzle;

/// The rest of `text` from where such a line starts, if one does.
pub(in crate::format) fn find(text: &str) -> Option<&str> {
    let start = text.find(':')?;
    let mut parts = text[start + 1..].split(':');
    let (technique, digits, cells) = (parts.next()?, parts.next()?, parts.next()?);
    let is_cell = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b'+');
    let is_line = start < 65
        && !text[..start].ends_with(char::is_alphanumeric)
        && technique.len().max(digits.len()) < 16
        && cells.bytes().filter(is_cell).count() >= 40;
    is_line.then(|| text[start..].split('"').next())?
}

pub(in crate::format) fn parse(line: &TextLine) -> Result<Puzzle, ParseError> {
    let text = find(&line.text)
        .ok_or_else(|| line.error("expected `:TECHNIQUE:DIGITS:CELLS:REMOVED:`"))?;
    let mut parts = text.split(':').skip(3);
    let (cells, removed) = (parts.next().unwrap_or(text), parts.next().unwrap_or(""));
    // A `+` marks a value that the player placed. It binds as a given does.
    let tokens: Vec<Token<'_>> = characters(cells.trim_end())
        .filter(|&cell| cell != "+")
        .map(|cell| (line, cell))
        .collect();
    if tokens.len() != 81 {
        let message = format!("expected 81 cells, but found {}", tokens.len());
        return Err(line.error_at(cells, message));
    }
    let mut puzzle = build(&tokens, false, &ReadOptions::default())?;

    let mut left = vec![Vec::from_iter(1..=9); 81];
    for word in removed.split_ascii_whitespace() {
        let &[value @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes()
        else {
            let message = format!("expected a value, a row and a column, not {}", quoted(word));
            return Err(line.error_at(word, message));
        };
        let cell = Cell::new((row - b'1').into(), (column - b'1').into());
        left[cell.index(9)].retain(|&other| other != Value::from(value - b'0'));
    }
    for (index, values) in left
        .into_iter()
        .enumerate()
        .filter(|(_, values)| values.len() < 9)
    {
        let marks = Marks::new(Cell::from_index(index, 9), values);
        puzzle
            .add(marks)
            .map_err(|error| line.error_at(removed, error))?;
    }
    Ok(puzzle)
}
