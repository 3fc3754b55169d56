//! Finds the puzzles on one line. A code, such as a game ID, comes before a Sudoku, since a code
//! can be 81 characters with digits among them.

use super::code::{self, Code};
use super::piece::{Claim, Piece, Reading};
use super::source::is_plain;
use super::sudoku::{fields, hodoku, line};
use super::text_line::{TextLine, unquoted};
use super::wrapping::link;
use super::{Format, setters};

const MAX_LINKS: usize = 64;

/// Whether a line surely holds a puzzle.
pub(super) fn is_puzzle(line: &TextLine) -> bool {
    !line.is_comment() && read(line, None).claim == Claim::Mine
}

/// The puzzles on a line, in the `stated` format if there is one.
pub(super) fn read(line: &TextLine, stated: Option<Format>) -> Reading {
    if matches!(stated, None | Some(Format::Line))
        && line.text.as_bytes().try_into().is_ok_and(is_plain)
    {
        return Reading::of(Claim::Mine, Piece::of(Format::Line, vec![line.clone()]));
    }
    match link::find(&line.text) {
        Some(_) => read_linked(line, stated),
        None => read_unlinked(line, stated),
    }
}

/// Reads each link on a line, and the text between them.
fn read_linked(line: &TextLine, stated: Option<Format>) -> Reading {
    let inner = stated.filter(|&format| format != Format::Link);
    let (mut parts, mut rest) = (Vec::new(), line.clone());
    while let Some(link) = link::find(&rest.text) {
        let (before, after) = rest.around(link);
        parts.extend([(rest.part(before), false), (rest.part(link), true)]);
        rest = rest.part(after);
        if parts.len() > 2 * MAX_LINKS {
            return Reading::refused(
                line.error(format!("a line may have at most {MAX_LINKS} links")),
            );
        }
    }
    parts.push((rest, false));
    let read = |(part, is_link): &(TextLine, bool)| match is_link {
        true => link::read(part, &|text| read_unlinked(text, None).claim),
        false => read_unlinked(
            &part.part(part.text.trim_matches(['"', '<', '>', ' '])),
            inner,
        ),
    };
    let mut readings: Vec<Reading> = parts.iter().map(read).collect();

    // Beside a link with data, a solution or the same puzzle again is a note. So is the link, if
    // the user has named the other's format.
    let has_data = readings
        .iter()
        .skip(1)
        .step_by(2)
        .any(|link| link.claim == Claim::Mine);
    let has_stated = inner.is_some()
        && readings
            .iter()
            .step_by(2)
            .any(|text| text.claim == Claim::Mine);
    let dotted = |text: &str| text.replace('0', ".");
    let is_in_link = |field: &str| {
        parts
            .iter()
            .any(|(part, is_link)| *is_link && dotted(&part.text).contains(&dotted(field)))
    };
    let is_note = |(part, is_link): &(TextLine, bool)| match is_link {
        true => has_stated,
        false => {
            let mut grids = line::fields(&part.text)
                .filter(|field| line::is_cells(field))
                .peekable();
            has_data
                && !has_stated
                && grids.peek().is_some()
                && grids.all(|field| fields::is_solution(field) || is_in_link(field))
        }
    };
    let is_kept: Vec<bool> = (parts.iter().zip(&readings))
        .map(|(part, reading)| reading.claim > Claim::NotMine && !is_note(part))
        .collect();
    if !is_kept.contains(&true) {
        return readings.swap_remove(1);
    }
    let kept = readings
        .into_iter()
        .zip(is_kept)
        .filter_map(|(reading, is_kept)| is_kept.then_some(reading));
    kept.reduce(Reading::and).expect("one is kept")
}

fn read_unlinked(line: &TextLine, stated: Option<Format>) -> Reading {
    let line = &without_quotes(line);
    if let Some(reading) = setters::read(line, stated) {
        return reading;
    }
    if let Some(text) =
        hodoku::find(&line.text).filter(|_| matches!(stated, None | Some(Format::HoDoKu)))
    {
        return Reading::of(
            Claim::Mine,
            Piece::of(Format::HoDoKu, vec![line.part(text)]),
        );
    }
    let whole = match code::find(line, stated) {
        Some(code) if code.claim == Claim::Mine => {
            return code::with_notes(line, vec![code], stated);
        }
        broken => broken,
    };
    let words = (line.text.split([' ', '\t', '"', '“', '”']))
        .filter(|word| word.len() > 4 && word.len() < line.text.len());
    let codes: Vec<Code> = words
        .filter_map(|word| code::find(&line.part(unquoted(word)), stated))
        .filter(|code| code.claim == Claim::Mine || code.text.text.len() >= 30)
        .collect();
    if codes.iter().any(|code| code.claim == Claim::Mine) {
        return code::with_notes(line, codes, stated);
    }

    let sudoku = fields::read(line, stated);
    match (codes.into_iter().next(), whole) {
        (Some(code), _) if sudoku.claim == Claim::Mine && code::is_beside_sudoku(line, &code) => {
            Reading::in_doubt(line, &code.text.text, [code.format, Format::Line])
        }
        (Some(code), _) | (_, Some(code)) if sudoku.claim != Claim::Mine => {
            Reading::of(Claim::Broken, code.piece())
        }
        _ => sudoku,
    }
}

/// The line without the quotes around all of it. In a line of 81 characters they may be blanks.
fn without_quotes(line: &TextLine) -> TextLine {
    let text = line.trimmed();
    let posted = text
        .strip_prefix("[code]")
        .and_then(|rest| rest.strip_suffix("[/code]"));
    let inner = posted.unwrap_or_else(|| unquoted(text));
    let is_one_quote =
        !inner.contains(['"', '”']) && !inner.contains("', '") && !inner.contains("','");
    match inner.len() < text.len() && is_one_quote && line.text.len() != 81 {
        true => line.part(inner),
        false => line.clone(),
    }
}
