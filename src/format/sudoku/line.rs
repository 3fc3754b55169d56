//! A Sudoku on one line, and the line of 729 pencil marks.

use std::collections::BTreeSet;

use super::{Token, build, is_blank, with_candidates};
use crate::format::ReadOptions;
use crate::format::dat::labels::characters;
use crate::format::error::ParseError;
use crate::format::source::is_plain;
use crate::format::text_line::{TextLine, unquoted};
use crate::grid::{MAX_SIZE, SudokuLine, Value};
use crate::puzzle::Puzzle;

const DIGITS: [char; 9] = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];

/// The parts of a line between separators, without their quotes.
pub(in crate::format) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    (text.split([' ', '\t', ':', ',', ';', '=', '"', '“', '”']))
        .filter(|field| !field.is_empty())
        .map(|field| {
            if field.len() == 81 {
                field
            } else {
                unquoted(field)
            }
        })
}

/// The side of the Sudoku that `text` could be.
pub(super) fn side(text: &str) -> Option<usize> {
    let length = text.chars().count();
    let size = length.isqrt();
    (size * size == length && (4..=MAX_SIZE).contains(&size)).then_some(size)
}

/// Whether `text` could be a Sudoku's cells, and is no part of a code.
pub(in crate::format) fn is_cells(text: &str) -> bool {
    side(text).is_some() && !text.contains([':', '<', '^'])
}

pub(super) fn symbols(text: &str) -> BTreeSet<&str> {
    characters(text)
        .filter(|text| !is_blank(text) && *text != "0")
        .collect()
}

/// Whether a field is a file's path, such as `grep` puts before a line.
pub(super) fn is_path(field: &str) -> bool {
    memchr::memchr2(b'/', b'\\', field.as_bytes()).is_some()
        && field.split(['/', '\\']).all(|name| name.len() < 40)
        && field
            .rsplit_once('.')
            .is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic))
}

/// The first part of `text` that holds a Sudoku's cells.
pub(super) fn cells_field(text: &str) -> Option<&str> {
    let is_cell =
        |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b'.' | b'_' | b'-' | b'*');
    if text.len() == 81 && text.bytes().fold(true, |all, byte| all & is_cell(byte)) {
        return Some(text);
    }
    let is_unfinished = |field: &&str| characters(field).any(|cell| is_blank(cell) || cell == "0");
    let mut classic = fields(text).filter(|field| side(field) == Some(9) && !is_path(field));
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

/// 81 cells with a comma or a space between them.
pub(super) fn separated(text: &str) -> Option<SudokuLine> {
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
    if let Ok(cells) = field.as_bytes().try_into()
        && is_plain(cells)
    {
        return Some(SudokuLine::new(*cells));
    }
    if side(field) != Some(9) || field.contains(char::REPLACEMENT_CHARACTER) {
        return None;
    }
    let mut cells = (field.chars()).map(|cell| {
        if cell.is_ascii_digit() {
            cell as u8
        } else {
            b'.'
        }
    });
    let cells = std::array::from_fn(|_| cells.next().unwrap_or(b'.'));
    let has_digits = cells.iter().any(|&cell| cell > b'0') || symbols(field).is_empty();
    // Any text of this length would do, if nothing else were asked of it.
    let letters = BTreeSet::from_iter(field.chars().filter(|symbol| symbol.is_alphabetic()));
    (has_digits && (letters.len() <= 3 || has_sound_givens(&cells))).then(|| SudokuLine::new(cells))
}

/// Whether there are as many givens as a proper Sudoku needs, and none repeats in a house.
fn has_sound_givens(cells: &[u8; 81]) -> bool {
    let givens = || (0..81).zip(cells).filter(|(_, cell)| **cell > b'0');
    let mut seen = BTreeSet::new();
    givens().count() >= 17
        && givens().all(|(index, cell)| {
            let houses = [
                index / 9,
                9 + index % 9,
                18 + index / 27 * 3 + index % 9 / 3,
            ];
            houses
                .into_iter()
                .all(|house: usize| seen.insert((house, cell)))
        })
}

pub(in crate::format) fn parse(
    line: &TextLine,
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    let Some(field) = cells_field(&line.text) else {
        let longest = fields(&line.text).max_by_key(|field| field.len());
        let longest = longest.unwrap_or(&line.text);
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
    build(&cells, false, options)
}

/// The first character of a line of pencil marks that is neither a blank nor the one of the
/// `symbols` that is due in its place, and that place.
pub(in crate::format) fn stray_mark<'t>(
    field: &'t str,
    symbols: &[char],
) -> Option<(usize, &'t str)> {
    let is_due = |index: usize, mark: &str| mark.starts_with(symbols[index % symbols.len()]);
    (characters(field).enumerate())
        .find(|&(index, mark)| !is_due(index, mark) && !matches!(mark, "." | "0"))
}

/// Each cell's candidates in a line of pencil marks, where `symbols` write the `values`.
pub(in crate::format) fn pencil_marks(
    field: &str,
    symbols: &[char],
    values: &[Value],
) -> Vec<Vec<Value>> {
    let cell = |marks: &[char]| {
        let marked = (0..marks.len()).filter(|&digit| marks[digit] == symbols[digit]);
        marked.map(|digit| values[digit]).collect()
    };
    let marks = Vec::from_iter(field.chars());
    marks.chunks(symbols.len()).map(cell).collect()
}

/// Whether a field has 729 characters, of which each is its own digit or a blank.
pub(super) fn is_pencil_marks(field: &str) -> bool {
    field.len() == 729 && stray_mark(field, &DIGITS).is_none() && field.contains(DIGITS)
}

pub(in crate::format) fn parse_pencil_marks(line: &TextLine) -> Result<Puzzle, ParseError> {
    let field = fields(&line.text)
        .find(|field| is_pencil_marks(field))
        .ok_or_else(|| {
            line.error("expected 729 pencil marks, with each digit in its own place or a `.`")
        })?;
    let cells = pencil_marks(field, &DIGITS, &[1, 2, 3, 4, 5, 6, 7, 8, 9]);
    with_candidates(cells.into_iter().map(|values| (line, values)))
}
