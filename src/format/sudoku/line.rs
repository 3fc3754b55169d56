//! A Sudoku on one line, and the line of 729 pencil marks.

use std::collections::BTreeSet;

use super::{Token, build, is_blank, with_candidates};
use crate::format::ReadOptions;
use crate::format::dat::labels::characters;
use crate::format::error::ParseError;
use crate::format::text_line::TextLine;
use crate::grid::{MAX_SIZE, SudokuLine};
use crate::puzzle::Puzzle;

fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', '\t', ':', ',', ';', '"'])
        .filter(|field| !field.is_empty())
}

/// The side of the Sudoku that `text` could be.
fn side(text: &str) -> Option<usize> {
    let length = text.chars().count();
    let size = length.isqrt();
    (size * size == length && (4..=MAX_SIZE).contains(&size)).then_some(size)
}

fn symbols(text: &str) -> BTreeSet<&str> {
    characters(text)
        .filter(|text| !is_blank(text) && *text != "0")
        .collect()
}

/// The part of `text` that holds the cells. Other fields are ids, ratings or solutions.
fn cells_field(text: &str) -> Option<&str> {
    let is_unfinished = |field: &&str| characters(field).any(|cell| is_blank(cell) || cell == "0");
    let mut classic = fields(text).filter(|field| side(field) == Some(9));
    (classic
        .clone()
        .find(is_unfinished)
        .or_else(|| classic.next()))
    .or_else(|| with_odd_blanks(text))
    .or_else(|| {
        let longest = fields(text).map(str::len).max()?;
        fields(text)
            .find(|field| field.len() == longest)
            .filter(|field| side(field).is_some())
    })
}

/// A line of 81 characters whose blanks include spaces or other separators.
fn with_odd_blanks(text: &str) -> Option<&str> {
    let (end, _) = text.char_indices().chain([(text.len(), ' ')]).nth(81)?;
    let (cells, rest) = text.split_at(end);
    // Beside dots or zeros, a space at either end only pads a line that is too short.
    let is_padded =
        cells.trim() != cells && cells.contains(['.', '0']) && !cells.trim().contains(' ');
    let is_prose = symbols(cells)
        .iter()
        .filter(|symbol| symbol.contains(char::is_alphabetic))
        .count()
        > 7;
    // A long run before a separator is a short puzzle with another field after it.
    let has_fields = fields(cells).any(|field| field.len() > 60)
        && fields(cells).count() == 2
        && cells.contains(['.', '0']);
    let has_digit = cells.contains(|cell| matches!(cell, '1'..='9'));
    (rest.trim().is_empty() && has_digit && !(is_padded || is_prose || has_fields)).then_some(cells)
}

/// Whether the line is a Sudoku, and not a title of the same length.
pub(in crate::format) fn is_puzzle(line: &TextLine) -> bool {
    let is_plausible = |field: &str| {
        let (size, count) = (side(field).unwrap_or(0), symbols(field).len());
        size >= 9 || count <= size || !field.contains(char::is_alphabetic)
    };
    line.text.len() >= 16
        && (cells_field(&line.text).is_some_and(is_plausible) || separated(&line.text).is_some())
}

/// 81 cells with a comma or a space between them.
fn separated(text: &str) -> Option<SudokuLine> {
    let cell =
        |field: &str| matches!(field.as_bytes(), [b'0'..=b'9' | b'.']).then(|| field.as_bytes()[0]);
    fields(text)
        .take(82)
        .map(cell)
        .collect::<Option<Vec<u8>>>()?
        .try_into()
        .ok()
        .map(SudokuLine::new)
}

/// The cells of a 9×9 in digits, where anything but 1 to 9 is a blank.
pub(in crate::format) fn classic(text: &str) -> Option<SudokuLine> {
    let Some(field) = cells_field(text) else {
        return separated(text);
    };
    let is_in_digits = field.contains(|c| matches!(c, '1'..='9')) || symbols(field).is_empty();
    let mut cells = field.chars().map(|cell| {
        if cell.is_ascii_digit() {
            cell as u8
        } else {
            b'.'
        }
    });
    (side(field) == Some(9) && is_in_digits && !field.contains(char::REPLACEMENT_CHARACTER))
        .then(|| SudokuLine::new(std::array::from_fn(|_| cells.next().unwrap_or(b'.'))))
}

/// Reads `text`, which is `line` or one column of it.
pub(in crate::format) fn parse(
    line: &TextLine,
    text: &str,
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    if let Some(cells) =
        classic(text).filter(|_| options.symbols.is_none() && options.boxes.is_none())
    {
        return Ok(Puzzle::from_sudoku_line(line.number, &cells));
    }
    let Some(field) = cells_field(text) else {
        let longest = fields(text).max_by_key(|field| field.len()).unwrap_or(text);
        let count = longest.chars().count();
        let end = longest
            .char_indices()
            .nth(81)
            .map_or(longest.len(), |(end, _)| end);
        let message = format!(
            "expected a Sudoku of 81 cells, or of another square number, but found {count}"
        );
        return Err(line.error_at(&longest[end..], message));
    };
    let cells: Vec<Token<'_>> = characters(field).map(|cell| (line, cell)).collect();
    let mut puzzle = build(&cells, false, options)?;
    puzzle.origin.is_one_line = true;
    Ok(puzzle)
}

/// The field of 729 characters in which each holds its own digit or a blank.
pub(in crate::format) fn pencil_marks(line: &TextLine) -> Option<&str> {
    let is_mark = |(index, byte): (usize, u8)| {
        byte == b'1' + (index % 9) as u8 || byte == b'.' || byte == b'0'
    };
    let has_marks = |field: &str| field.bytes().any(|byte| byte > b'0');
    fields(&line.text).find(|field| {
        field.len() == 729 && field.bytes().enumerate().all(is_mark) && has_marks(field)
    })
}

pub(in crate::format) fn parse_pencil_marks(line: &TextLine) -> Result<Puzzle, ParseError> {
    let field = pencil_marks(line).ok_or_else(|| {
        line.error("expected 729 pencil marks, with each digit in its own place or a `.`")
    })?;
    with_candidates(field.as_bytes().chunks(9).map(|marks| {
        let marked = (1..).zip(marks).filter(|(_, mark)| **mark > b'0');
        (line, marked.map(|(value, _)| value).collect())
    }))
}
