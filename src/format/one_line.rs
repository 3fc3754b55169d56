//! Finds the puzzles on one line. A code, such as a game ID, comes before a Sudoku, since a code
//! can be 81 characters with digits among them.

use super::error::{ParseError, quoted};
use super::piece::{Claim, Piece, Reading};
use super::source::is_plain;
use super::sudoku::{fields, hodoku, line};
use super::text_line::{TextLine, unquoted};
use super::wrapping::link;
use super::{Format, killer, tatham};

type Recogniser = fn(&TextLine) -> Claim;

const CODES: [(Format, Recogniser); 3] = [
    (Format::SumoCue, killer::claim_sumocue),
    (Format::Tatham, tatham::claim),
    (Format::Arrows, killer::claim_arrows),
];

/// A part of a line that a reader of codes has claimed.
struct Code {
    claim: Claim,
    format: Format,
    text: TextLine,
}

impl Code {
    fn piece(self) -> Piece {
        Piece::of(self.format, vec![self.text])
    }
}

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
        Some(link) => read_linked(line, link, stated),
        None => read_unlinked(line, stated),
    }
}

fn read_linked(line: &TextLine, link: &str, stated: Option<Format>) -> Reading {
    let inner = stated.filter(|&format| format != Format::Link);
    let (before, after) = line.around(link);
    let [before, after] =
        [before, after].map(|text| line.part(text.trim_matches(['"', '<', '>', ' '])));
    let beside = [&before, &after].map(|text| read_unlinked(text, inner));
    let reading = link::read(&line.part(link), &|text| read_unlinked(text, None).claim);
    let is_solution = |text: &TextLine| {
        line::fields(&text.text).any(fields::is_solution)
            && !line::fields(&text.text).any(fields::is_unfinished)
    };
    // Beside a puzzle a link says where it came from, unless it has data that cannot be read.
    let is_note = match reading.pieces[..] {
        _ if reading.claim == Claim::NotMine
            || stated.is_some_and(|format| format != Format::Link) =>
        {
            true
        }
        [Piece::Error(_)] => false,
        _ => !is_solution(&before) && !is_solution(&after),
    };
    if is_note && beside.iter().any(|reading| reading.claim == Claim::Mine) {
        let sure = beside
            .into_iter()
            .filter(|reading| reading.claim == Claim::Mine);
        return Reading::sure(sure.flat_map(|reading| reading.pieces).collect());
    }
    let strongest = beside
        .iter()
        .map(|reading| reading.claim)
        .fold(reading.claim, Claim::max);
    if beside.iter().any(|beside| beside.claim == Claim::Broken)
        || link::find(&after.text).is_some()
    {
        let error = line.error("the link has another link or a damaged puzzle beside it");
        return Reading::of(strongest, Piece::Error(error));
    }
    reading
}

fn read_unlinked(line: &TextLine, stated: Option<Format>) -> Reading {
    let line = &without_quotes(line);
    if let Some(text) =
        hodoku::find(&line.text).filter(|_| matches!(stated, None | Some(Format::HoDoKu)))
    {
        return Reading::of(
            Claim::Mine,
            Piece::of(Format::HoDoKu, vec![line.part(text)]),
        );
    }
    let whole = match code_in(line, stated) {
        Some(code) if code.claim == Claim::Mine => return with_notes(line, vec![code], stated),
        broken => broken,
    };
    let words = (line.text.split([' ', '\t', '"', '“', '”']))
        .filter(|word| word.len() > 4 && word.len() < line.text.len());
    let codes: Vec<Code> = words
        .filter_map(|word| code_in(&line.part(unquoted(word)), stated))
        .filter(|code| code.claim == Claim::Mine || code.text.text.len() >= 30)
        .collect();
    if codes.iter().any(|code| code.claim == Claim::Mine) {
        return with_notes(line, codes, stated);
    }

    let sudoku = fields::read(line, stated);
    match (codes.into_iter().next(), whole) {
        (Some(code), _) if sudoku.claim == Claim::Mine && is_beside_sudoku(line, &code) => {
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
    let (text, inner) = (line.trimmed(), unquoted(line.trimmed()));
    let is_one_quote =
        !inner.contains(['"', '”']) && !inner.contains("', '") && !inner.contains("','");
    match inner.len() < text.len() && is_one_quote && line.text.len() != 81 {
        true => line.part(inner),
        false => line.clone(),
    }
}

/// The code that `word` is, with or without a spreadsheet's cell before it and after it.
fn code_in(word: &TextLine, stated: Option<Format>) -> Option<Code> {
    let text = word.trimmed();
    let after_id = text
        .split_once([',', ';'])
        .filter(|(id, _)| !id.contains(':'));
    let mut broken = None;
    for start in [Some(text), after_id.map(|(_, rest)| rest)]
        .into_iter()
        .flatten()
    {
        let before_note =
            (start.rsplit_once([',', ';'])).filter(|(_, last)| last.is_empty() || is_note(last));
        for span in [Some(start), before_note.map(|(code, _)| code)]
            .into_iter()
            .flatten()
        {
            for (format, claim) in CODES {
                let text = word.part(span);
                let claim = if stated.is_none_or(|stated| stated == format) {
                    claim(&text)
                } else {
                    Claim::NotMine
                };
                let code = Code {
                    claim,
                    format,
                    text,
                };
                match claim {
                    Claim::Mine => return Some(code),
                    Claim::Broken => broken = broken.or(Some(code)),
                    Claim::NotMine => {}
                }
            }
        }
    }
    broken
}

/// Whether a word is surely a name or a rating, and not the end of a code that a slip cut off.
fn is_note(word: &str) -> bool {
    let is_word = word
        .chars()
        .take_while(|letter| letter.is_alphabetic())
        .count()
        >= 2
        && word.contains(char::is_lowercase)
        && (word.starts_with(char::is_uppercase)
            || !word.contains(|c: char| c == '_' || c.is_ascii_digit()));
    is_word || word.starts_with(['#', '(', '[']) || word.contains(['.', '=', '-'])
}

fn is_beside_sudoku(line: &TextLine, code: &Code) -> bool {
    let (before, after) = line.around(&code.text.text);
    line::fields(before)
        .chain(line::fields(after))
        .any(fields::is_unfinished)
}

/// The `codes` of a line, if all else on it may be skipped.
fn with_notes(line: &TextLine, codes: Vec<Code>, stated: Option<Format>) -> Reading {
    for (index, code) in codes.iter().enumerate() {
        let (before, after) = line.around(&code.text.text);
        let next = codes
            .get(index + 1)
            .map(|next| line.around(&next.text.text).0);
        let gap = next.map_or(after, |next| &next[line.text.len() - after.len()..]);
        let notes = line::fields(if index == 0 { before } else { "" }).chain(line::fields(gap));
        for field in notes.filter(|_| stated.is_none()) {
            if fields::is_unfinished(field) {
                return Reading::in_doubt(line, field, [code.format, Format::Line]);
            }
            if let Err(error) = fields::expect_note(line, field) {
                return Reading::refused(error);
            }
        }
        if let Err(error) = expect_end(line, code, gap) {
            return Reading::refused(error);
        }
    }
    Reading::sure(codes.into_iter().map(Code::piece).collect())
}

/// Fails if the `gap` after a code may start with the rest of it. Arrows have a fixed length.
fn expect_end(line: &TextLine, code: &Code, gap: &str) -> Result<(), ParseError> {
    let is_quoted = line
        .around(&code.text.text)
        .0
        .ends_with(['"', '\'', '`', '“', '‘', '<']);
    match gap
        .split([' ', '\t', ',', ';', '"'])
        .find(|word| !word.is_empty())
    {
        Some(word)
            if !(is_quoted
                || is_note(word)
                || code.format == Format::Arrows
                || word.len() >= 81) =>
        {
            let message = format!(
                "{} may be a note, or the rest of the puzzle before it; put that puzzle in quotes, or close the gap",
                quoted(word)
            );
            Err(line.error_at(word, message))
        }
        _ => Ok(()),
    }
}
