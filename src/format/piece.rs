//! What a reader finds in the input, before anything is parsed.

use super::Format;
use super::error::ParseError;
use super::notes::{Answer, Notes};
use super::text_line::TextLine;

/// What a reader says of some text, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    NotMine,
    /// It is too like the format to be a title. Parsing says where it is broken.
    Broken,
    Mine,
}

/// The lines of one puzzle. There is at least one.
pub(crate) struct Text {
    pub(super) format: Format,
    pub(super) lines: Vec<TextLine>,
    pub(super) title: Option<String>,
    /// The size of a grid.
    pub(super) size: usize,
}

/// What takes one place among the answers, unless it is a list.
pub(super) enum Piece {
    Text(Text),
    /// One puzzle in any format, out of its wrapping.
    Unwrapped(Vec<TextLine>),
    /// Any number of them.
    List(Vec<TextLine>),
    Error(ParseError),
    Noted(Box<(Self, Notes)>),
}

impl Piece {
    pub(super) fn of(format: Format, lines: Vec<TextLine>) -> Self {
        Self::sized(format, lines, 0)
    }

    pub(super) fn answered(self, answer: Option<Answer>) -> Self {
        match answer {
            Some(_) => Self::Noted(Box::new((
                self,
                Notes {
                    answer,
                    passage: None,
                },
            ))),
            None => self,
        }
    }

    pub(super) fn sized(format: Format, lines: Vec<TextLine>, size: usize) -> Self {
        Self::Text(Text {
            format,
            lines,
            title: None,
            size,
        })
    }
}

/// The puzzles on one line. Where nothing claims the line, its one piece says why it is none.
pub(super) struct Reading {
    pub(super) claim: Claim,
    pub(super) pieces: Vec<Piece>,
}

impl Reading {
    pub(super) fn of(claim: Claim, piece: Piece) -> Self {
        let pieces = vec![piece];
        Self { claim, pieces }
    }

    pub(super) fn sure(pieces: Vec<Piece>) -> Self {
        let claim = Claim::Mine;
        Self { claim, pieces }
    }

    /// The puzzles of two parts of a line. If either part is broken, that is the line's one error.
    pub(super) fn and(mut self, mut other: Self) -> Self {
        let claim = self.claim.max(other.claim);
        let is_broken =
            |part: &Self| part.claim < Claim::Mine || matches!(part.pieces[..], [Piece::Error(_)]);
        if is_broken(&other) {
            self.pieces = other.pieces;
        } else if !is_broken(&self) {
            self.pieces.append(&mut other.pieces);
        }
        Self { claim, ..self }
    }

    /// The line surely has a puzzle, but something on it is in the way.
    pub(super) fn refused(error: ParseError) -> Self {
        Self::of(Claim::Mine, Piece::Error(error))
    }

    /// The line has puzzles in two formats, which may be two halves of one.
    pub(super) fn in_doubt(line: &TextLine, at: &str, formats: [Format; 2]) -> Self {
        let [first, second] = formats.map(Format::name);
        Self::refused(line.error_at(
            at,
            format!(
                "the line has two puzzles, or one in two parts that cannot be joined: `--from {first}` reads one, and `--from {second}` the other"
            ),
        ))
    }
}
