//! Nine rows with spaces for blanks. Editors trim the ends, so a row may be short or empty.

use super::{Token, build};
use crate::format::ReadOptions;
use crate::format::dat::labels::characters;
use crate::format::error::ParseError;
use crate::format::lines::Lines;
use crate::format::rows::{self, Kind};
use crate::format::text_line::TextLine;
use crate::puzzle::Puzzle;

const MAX_LINES: usize = 40;

fn is_row(line: &TextLine) -> bool {
    let text = line.text.trim_ascii_end();
    text.len() <= 9 && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '))
}

/// Whether a line could only be a row of such a grid.
pub(in crate::format) fn is_row_with_gap(line: &TextLine) -> bool {
    is_row(line) && line.text.trim_ascii_end().contains(' ')
}

/// The number of rows and empty lines that come next. One among whole rows may be mistyped.
fn run_length(lines: &mut Lines<'_>) -> usize {
    let run = |lines: &mut Lines<'_>, start: usize| {
        (start..MAX_LINES)
            .take_while(|&offset| lines.peek(offset).is_some_and(is_row))
            .count()
    };
    let length = run(lines, 0);
    let is_mistyped = |line: &TextLine| {
        let others = line
            .text
            .chars()
            .filter(|cell| !matches!(cell, '1'..='9' | ' '));
        (9..=10).contains(&line.text.len()) && line.text.contains(' ') && others.count() <= 1
    };
    if length == MAX_LINES || !lines.peek(length).is_some_and(is_mistyped) {
        return length;
    }
    // A small grid with a space between its cells never has two.
    let longer = length + 1 + run(lines, length + 1);
    let has_two_blanks = |offset| {
        lines
            .peek(offset)
            .is_some_and(|line| line.text.trim().contains("  "))
    };
    if longer >= 8 && (0..longer).any(has_two_blanks) {
        longer
    } else {
        length
    }
}

/// Whether the next lines, blank ones included, are such a grid.
pub(in crate::format) fn is_next(lines: &mut Lines<'_>) -> bool {
    let length = run_length(lines);
    let is_last = length == MAX_LINES
        || lines.peek(length).is_none_or(|line| {
            line.is_comment()
                || line.text.contains(char::is_lowercase) && line.first_word().len() > 3
        });
    let rows: Vec<String> = (0..length)
        .filter_map(|offset| Some(lines.peek(offset)?.text.trim_ascii_end().to_owned()))
        .collect();
    let mut filled: Vec<&String> = rows.iter().filter(|row| !row.is_empty()).collect();
    if !is_last || filled.len() < 3 {
        return false;
    }
    // A full grid of a smaller size may look alike, with or without a size line.
    let has_gaps = filled.iter().any(|row| row.contains(' '));
    filled.retain(|row| row.trim().len() > 1);
    let width = |row: &str| row.bytes().filter(u8::is_ascii_digit).count();
    let size = filled.first().map_or(0, |row| width(row));
    let is_full =
        |row: &&String| width(row) == size && row.bytes().all(|byte| byte <= b'0' + size as u8);
    has_gaps && !(filled.iter().all(is_full) && filled.len() >= size && size > 0)
}

pub(in crate::format) fn split(
    lines: &mut Lines<'_>,
    follows_another: bool,
    is_whole_puzzle: fn(&TextLine) -> bool,
) -> Vec<TextLine> {
    let length = run_length(lines).max(1);
    let widths: Vec<usize> = (0..length)
        .filter_map(|offset| Some(lines.peek(offset)?.text.len()))
        .filter(|&width| width > 0)
        .collect();
    let trimmed = widths.iter().filter(|&&width| width < 9).count();
    // Where no row is trimmed, an empty line is no row, and more puzzles may follow.
    if trimmed == 0 && widths.len() == 9 || trimmed <= 1 && (follows_another || widths.len() > 12) {
        return rows::take(lines, 9, &|line| match line {
            _ if !line.text.is_empty() && is_row(line) => Kind::Row,
            _ => Kind::of_other(line, is_whole_puzzle),
        });
    }
    std::iter::from_fn(|| lines.next()).take(length).collect()
}

pub(in crate::format) fn parse(
    lines: &[TextLine],
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    if let Some(line) = lines.iter().find(|line| !is_row(line)) {
        return Err(line.error("expected a row of up to nine digits and spaces"));
    }
    let first = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
    let end = lines
        .iter()
        .rposition(|line| !line.is_blank())
        .map_or(0, |last| last + 1);
    let rows = match end {
        ..=9 if lines.len() >= 9 => &lines[..9],
        _ if end - first == 9 => &lines[first..end],
        _ => {
            let count = if end > 9 { end } else { lines.len() };
            return Err(lines[first].error(format!(
                "with spaces for blanks every line is a row, even an empty one, and there are {count}, not 9; `.` for a blank avoids the doubt"
            )));
        }
    };
    let cells = rows.iter().flat_map(|line| {
        characters(&line.text)
            .chain(std::iter::repeat(""))
            .take(9)
            .map(move |cell| (line, cell))
    });
    build(&cells.collect::<Vec<Token<'_>>>(), false, options)
}
