//! A code among the words of a line: a game ID, or a Killer in arrows or from SumoCue.

use super::error::{ParseError, quoted};
use super::piece::{Claim, Piece, Reading};
use super::sudoku::{fields, line};
use super::text_line::TextLine;
use super::{Format, killer, tatham};

type Recogniser = fn(&TextLine) -> Claim;

const CODES: [(Format, Recogniser); 3] = [
    (Format::SumoCue, killer::claim_sumocue),
    (Format::Tatham, tatham::claim),
    (Format::Arrows, killer::claim_arrows),
];

/// A part of a line that a reader of codes has claimed.
pub(super) struct Code {
    pub(super) claim: Claim,
    pub(super) format: Format,
    pub(super) text: TextLine,
}

impl Code {
    pub(super) fn piece(self) -> Piece {
        Piece::of(self.format, vec![self.text])
    }
}

/// The code that `word` is, with or without a spreadsheet's cell before it and after it.
pub(super) fn find(word: &TextLine, stated: Option<Format>) -> Option<Code> {
    let text = word.trimmed();
    let after_id = (text.split_once([',', ';'])).filter(|(id, _)| !id.contains(':'));
    let starts = [text].into_iter().chain(after_id.map(|(_, rest)| rest));
    let spans = starts.flat_map(|start| {
        let before_note =
            (start.rsplit_once([',', ';'])).filter(|(_, last)| last.is_empty() || is_note(last));
        [start].into_iter().chain(before_note.map(|(code, _)| code))
    });
    let mut broken = None;
    for text in spans.map(|span| word.part(span)) {
        for (format, recognise) in CODES {
            let code = |claim| {
                Some(Code {
                    claim,
                    format,
                    text: text.clone(),
                })
            };
            match stated
                .is_none_or(|stated| stated == format)
                .then(|| recognise(&text))
            {
                Some(Claim::Mine) => return code(Claim::Mine),
                Some(Claim::Broken) if broken.is_none() => broken = code(Claim::Broken),
                _ => {}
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

pub(super) fn is_beside_sudoku(line: &TextLine, code: &Code) -> bool {
    let (before, after) = line.around(&code.text.text);
    line::fields(before)
        .chain(line::fields(after))
        .any(fields::is_unfinished)
}

/// The `codes` of a line, if all else on it may be skipped.
pub(super) fn with_notes(line: &TextLine, codes: Vec<Code>, stated: Option<Format>) -> Reading {
    for (index, code) in codes.iter().enumerate() {
        let (before, after) = line.around(&code.text.text);
        let next = codes
            .get(index + 1)
            .map(|next| line.around(&next.text.text).0);
        let gap = next.map_or(after, |next| &next[line.text.len() - after.len()..]);
        let gap = gap
            .split_once(" #")
            .map_or(gap, |(before_comment, _)| before_comment);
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
    let mut words = gap
        .split([' ', '\t', ',', ';', '"'])
        .filter(|word| !word.is_empty());
    let has_end = is_quoted || code.format == Format::Arrows;
    match words.next() {
        // A longer word is a solution.
        Some(word) if !has_end && !is_note(word) && word.len() < 81 => {
            let message = format!(
                "{} may be a note, or the rest of the puzzle before it; put that puzzle in quotes, or close the gap",
                quoted(word)
            );
            Err(line.error_at(word, message))
        }
        _ => Ok(()),
    }
}
