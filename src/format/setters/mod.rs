//! The forms in which setters share variant Sudoku: ISS strings, and the data of f-puzzles and
//! SudokuPad. This file finds them on a line or in a link.

pub(super) mod fpuzzles;
pub(super) mod iss;
mod layout;
mod lz;
mod table;

use super::Format;
use super::error::WriteError;
use super::piece::{Claim, Piece, Reading};
use super::text_line::TextLine;
use crate::constraint::{Argument, CAGE, DISTINCT, Statement};
use crate::grid::Cell;
use crate::model::Operator;
use crate::puzzle::Puzzle;

/// The largest grid of either tool.
const MAX_SIZE: usize = 16;

/// The sites whose links may only name a puzzle that their servers hold.
const SHORTENERS: [&str; 5] = [
    "sudokupad.",
    "crackingthecryptic.",
    "f-puzzles.",
    "tinyurl.",
    "bit.ly",
];

/// The format whose reader also reads `format`, if that is one of these.
pub(super) fn reader_of(format: Format) -> Option<Format> {
    match format {
        Format::Iss | Format::IssLink => Some(Format::Iss),
        Format::Fpuzzles | Format::SudokuPad => Some(Format::Fpuzzles),
        _ => None,
    }
}

/// The strings and the packed data among the fields of a line, unless it is for another reader.
pub(super) fn read(line: &TextLine, stated: Option<Format>) -> Option<Reading> {
    let wanted = match stated {
        Some(format) => Some(reader_of(format)?),
        // Every line of a table is asked, and few have a small letter or a tilde.
        None if line.text.bytes().fold(0, u8::max) <= b'Z' => return None,
        None => None,
    };
    let found = |field: &str| {
        let packed = || Some((Format::Fpuzzles, fpuzzles::find(field)?));
        let (format, text) = (iss::find(field).map(|text| (Format::Iss, text))).or_else(packed)?;
        (wanted.is_none_or(|wanted| wanted == format))
            .then(|| Piece::of(format, vec![line.part(text)]))
    };
    let fields = line.text.split(['\t', ',', ';', '"', '\'', '`', '“', '”']);
    match Vec::from_iter(fields.filter_map(found)) {
        pieces if pieces.is_empty() => Some(Reading::of(
            Claim::NotMine,
            Piece::of(wanted?, vec![line.clone()]),
        )),
        pieces => Some(Reading::sure(pieces)),
    }
}

/// The puzzle in a link with this `path` and these decoded `parameters`, if it is one of theirs.
pub(super) fn read_link(
    link: &TextLine,
    path: &str,
    parameters: &[(String, String)],
) -> Option<Reading> {
    let sure = |format, text: &str| {
        Some(Reading::sure(vec![Piece::of(
            format,
            vec![link.unwrapped(text)],
        )]))
    };
    for (name, value) in parameters {
        match name.as_str() {
            "q" if value.trim_start().starts_with('.') && iss::find(value).is_some() => {
                return sure(Format::Iss, &value.replace('+', " "));
            }
            "load" | "puzzleid" if fpuzzles::is_packed(value) => {
                return sure(Format::Fpuzzles, value);
            }
            "puzzle" if path.contains("sudokumaker") => {
                return Some(Reading::refused(link.error(
                    "Sudoku Maker's links cannot be read; export the puzzle from there as a SudokuPad link",
                )));
            }
            _ => {}
        }
    }
    let path = percent_decoded(path);
    let mut tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
    sure(
        Format::Fpuzzles,
        tails.find(|tail| fpuzzles::is_packed(tail))?,
    )
}

/// Whether a link with no data surely stands for a puzzle.
pub(super) fn is_short_link(link: &str) -> bool {
    let address = link.split_once("//").map_or(link, |(_, address)| address);
    let (host, id) = address.split_once('/').unwrap_or_default();
    !id.is_empty() && SHORTENERS.iter().any(|site| host.contains(site))
}

/// Unlike a form's decoding, it keeps `+`, `&` and `=`.
fn percent_decoded(text: &str) -> String {
    percent_encoding::percent_decode_str(text)
        .decode_utf8_lossy()
        .into_owned()
}

/// A total of 0 is none.
fn killer_cage(total: i64, cells: Vec<Cell>) -> Statement {
    if total == 0 {
        return Statement::on(&DISTINCT, &Cell::deduplicated(&cells).0);
    }
    let (add, total) = (
        Argument::Operator(Operator::Add),
        Argument::Target(total.into()),
    );
    Statement::new(
        &CAGE,
        [add, total, Argument::Cells(cells), Argument::Flag(true)],
    )
}

/// Fails unless both tools have the puzzle's size and values.
fn expect_digits(puzzle: &Puzzle) -> Result<(), WriteError> {
    match puzzle.size() {
        size if size > MAX_SIZE => Err(WriteError::new(format!(
            "a grid above {MAX_SIZE}×{MAX_SIZE}"
        ))),
        size if !puzzle.value_set().is_one_to_n() => {
            Err(WriteError::new(format!("other values than 1 to {size}")))
        }
        _ => Ok(()),
    }
}
