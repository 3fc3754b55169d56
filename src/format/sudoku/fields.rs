//! Accounts for each field of a line with a Sudoku on it. An id, a rating or a solution may be
//! skipped, and what could be a clue or a puzzle may not.

use super::is_blank;
use super::jigsaw::{halves, is_labels};
use super::line::{
    cells_field, classic, fields, is_path, is_pencil_marks, separated, side, symbols,
};
use super::row::{is_bar, is_frame};
use crate::format::Format;
use crate::format::dat::labels::characters;
use crate::format::error::{ParseError, quoted};
use crate::format::piece::{Claim, Piece, Reading};
use crate::format::text_line::TextLine;
use crate::grid::Cell;

/// The longest usual id is a SHA-256 in hexadecimal.
const MAX_ID: usize = 64;

/// The Sudokus on a line, in the `stated` format if there is one.
pub(in crate::format) fn read(line: &TextLine, stated: Option<Format>) -> Reading {
    let text = &*line.text;
    let whole = |claim, format| Reading::of(claim, Piece::of(format, vec![line.clone()]));
    let allows = |format| stated.is_none_or(|stated| stated == format);
    let special = fields(text).find_map(|field| match field.len() {
        729 if is_pencil_marks(field) => Some(Format::PencilMarks),
        _ => is_joined_jigsaw(field).then_some(Format::JigsawLine),
    });
    if let Some(format) = special.filter(|&format| allows(format)) {
        return read_special(line, format, stated.is_some());
    }
    if let Some(format) = stated.filter(|&format| format != Format::Line) {
        return whole(Claim::NotMine, format);
    }
    match cells_field(text) {
        Some(cells) if cells.len() == text.len() || !fields(text).any(|field| field == cells) => {
            whole(claim_cells(cells), Format::Line)
        }
        Some(cells) if claim_cells(cells) == Claim::Mine => {
            read_grids(line, cells.chars().count(), stated.is_some())
                .map_or_else(Reading::refused, Reading::sure)
        }
        None if separated(text).is_some() => whole(Claim::Mine, Format::Line),
        _ if has_long_run(text) || is_surely_broken(line) => whole(Claim::Broken, Format::Line),
        cells => whole(cells.map_or(Claim::NotMine, claim_cells), Format::Line),
    }
}

fn is_joined_jigsaw(field: &str) -> bool {
    halves(field).is_some_and(|(_, labels)| is_labels(labels))
}

/// Whether a field of a square length is a Sudoku, and not a word or a large grid's row.
pub(super) fn claim_cells(cells: &str) -> Claim {
    let size = side(cells).unwrap_or(0);
    let is_rule = cells.contains(['+', '=', '─']) && !cells.contains(char::is_alphanumeric);
    let has_gaps = cells.contains([' ', '\t', ',', ';']);
    if is_rule {
        Claim::NotMine
    } else if has_gaps && cells.contains(|cell| cell == '.' || cell == '0' || is_bar(cell)) {
        Claim::Broken
    } else if size == 9 && classic(cells).is_some() || size > 9 || symbols(cells).len() <= size {
        Claim::Mine
    } else if size == 9 || cells.matches(char::is_alphabetic).count() <= 1 {
        Claim::Broken
    } else {
        Claim::NotMine
    }
}

fn long_runs(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|cell: char| !cell.is_ascii_digit() && cell != '.'))
        .filter(|run| run.len() >= 20 && run.contains(|cell| cell != '.'))
}

fn has_long_run(text: &str) -> bool {
    long_runs(text).next().is_some()
}

/// Whether a line that is no Sudoku can be neither a title nor a grid's row, whatever follows.
pub(in crate::format) fn is_surely_broken(line: &TextLine) -> bool {
    let is_no_row = |run: &str| {
        ('1'..='9').any(|digit| run.matches(digit).count() > 2)
            || run == line.trimmed() && ![20, 24, 25, 30, 36, 49, 64].contains(&run.len())
    };
    let is_long = |field: &str| field.chars().count() > MAX_ID && !field.contains(is_bar);
    (fields(&line.text).any(is_long) || long_runs(&line.text).any(is_no_row)) && !is_frame(line)
}

pub(super) fn blank_count(field: &str) -> usize {
    match field.is_ascii() {
        true => field
            .bytes()
            .filter(|cell| matches!(cell, b'.' | b'0' | b'_' | b'-' | b'*'))
            .count(),
        false => characters(field)
            .filter(|&cell| is_blank(cell) || cell == "0")
            .count(),
    }
}

/// Whether a field is an unfinished Sudoku. A solution may have a slip or two.
pub(in crate::format) fn is_unfinished(field: &str) -> bool {
    side(field).is_some_and(|size| size >= 9 || symbols(field).len() <= size)
        && blank_count(field) > 2
        && !is_labels(field)
}

/// Whether a field is a Latin square, but for a few slips.
pub(in crate::format) fn is_solution(field: &str) -> bool {
    let Some(size) = side(field).filter(|_| field.is_ascii()) else {
        return side(field).is_some() && blank_count(field) == 0;
    };
    let (mut seen, mut repeats) = ([0_u128; 128], 0);
    for (index, symbol) in field.bytes().enumerate() {
        for house in [index / size, size + index % size] {
            repeats += usize::from(seen[house] >> symbol & 1 == 1);
            seen[house] |= 1 << symbol;
        }
    }
    repeats <= size / 2
}

pub(in crate::format) fn names_cell(text: &str) -> bool {
    memchr::memchr2(b'r', b'R', text.as_bytes()).is_some()
        && (text.split(|c: char| !c.is_alphanumeric())).any(|word| Cell::parse(word).is_some())
}

/// Fails if a field beside a puzzle could be a clue.
pub(in crate::format) fn expect_note(line: &TextLine, field: &str) -> Result<(), ParseError> {
    let is_clue = field.len() > MAX_ID
        && field.contains(char::is_alphanumeric)
        && !is_path(field)
        && !is_solution(field)
        || names_cell(field)
        || is_labels(field);
    if is_clue {
        Err(unread(line, field))
    } else {
        Ok(())
    }
}

fn unread(line: &TextLine, field: &str) -> ParseError {
    let message = format!(
        "{} may be a clue or a damaged puzzle, and is not understood; `--from` with the puzzle's format skips it",
        quoted(field)
    );
    line.error_at(field, message)
}

/// The fields before any comment at the end of the line.
pub(super) fn uncommented(line: &TextLine) -> impl Iterator<Item = &str> {
    let is_comment = |field: &str| field.starts_with('#') && field.len() != 81;
    let end = fields(&line.text)
        .skip_while(|field| field.len() < 16)
        .find(|field| is_comment(field));
    fields(end.map_or(&line.text, |end| line.around(end).0))
}

/// Reads a line with pencil marks, or with a jigsaw in one field.
fn read_special(line: &TextLine, format: Format, is_stated: bool) -> Reading {
    let mut pieces = Vec::new();
    for field in fields(&line.text) {
        let is_wanted = match format {
            Format::PencilMarks => is_pencil_marks(field),
            _ => is_joined_jigsaw(field),
        };
        if is_wanted {
            pieces.push(Piece::of(format, vec![line.part(field)]));
        } else if !is_stated && is_unfinished(field) {
            return Reading::in_doubt(line, field, [format, Format::Line]);
        } else if !is_stated && let Err(error) = expect_note(line, field) {
            return Reading::refused(error);
        }
    }
    Reading::sure(pieces)
}

/// Reads a line whose Sudokus have this `length`.
fn read_grids(line: &TextLine, length: usize, is_stated: bool) -> Result<Vec<Piece>, ParseError> {
    let is_grid = |field: &&str| {
        field.chars().count() == length
            && !is_path(field)
            && (length >= 81 || claim_cells(field) == Claim::Mine)
    };
    let (mut grids, others): (Vec<&str>, Vec<&str>) = uncommented(line).partition(is_grid);
    let labels = (grids
        .iter()
        .rposition(|field| grids.len() > 1 && is_labels(field)))
    .map(|index| grids.remove(index));
    // The emptiest fields are the puzzles, and the rest should be their solutions.
    let most_blanks = grids
        .iter()
        .map(|field| blank_count(field))
        .max()
        .unwrap_or(0);
    let (mut puzzles, solutions): (Vec<&str>, Vec<&str>) =
        (grids.into_iter()).partition(|field| blank_count(field) >= most_blanks.min(3));
    if most_blanks == 0 {
        puzzles.dedup();
    }

    let is_cut_puzzle = |field: &str| {
        // A shorter number may be an id.
        let is_surely_cells = most_blanks == 0 || field.matches('.').count() > 3;
        let shortest = length.min(if is_surely_cells { 22 } else { 42 }) - 2;
        field.len() >= shortest
            && field
                .bytes()
                .all(|cell| cell.is_ascii_digit() || cell == b'.')
    };
    if !is_stated {
        if let Some(field) = solutions.into_iter().find(|field| !is_solution(field)) {
            return Err(unread(line, field));
        }
        for field in others {
            if is_cut_puzzle(field) {
                return Err(unread(line, field));
            }
            expect_note(line, field)?;
        }
    }
    let piece = |cells: &str| match labels.filter(|_| !is_stated) {
        Some(labels) => Piece::of(
            Format::JigsawLine,
            vec![line.part(cells), line.part(labels)],
        ),
        None => Piece::of(Format::Line, vec![line.part(cells)]),
    };
    match puzzles.is_empty() {
        true => Ok(vec![Piece::of(Format::Line, vec![line.clone()])]),
        false => Ok(puzzles.into_iter().map(piece).collect()),
    }
}
