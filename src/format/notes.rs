//! What a reader can keep beside each puzzle, where a caller asks for it.

use std::sync::Arc;

use super::Format;
use super::error::ParseError;
use super::text_line::TextLine;

/// What is claimed to be a puzzle's solution. Only the puzzle can [`read`](Self::read) it, since
/// it is in the puzzle's own symbols.
#[derive(Clone, Debug)]
pub struct Answer {
    /// There is at least one.
    pub(super) lines: Result<Vec<TextLine>, ParseError>,
}

impl Answer {
    pub(super) fn on(lines: Vec<TextLine>) -> Self {
        Self { lines: Ok(lines) }
    }

    pub(super) fn unreadable(error: ParseError) -> Self {
        Self { lines: Err(error) }
    }
}

/// A puzzle as it stands in the input, with its title, its comments and its other fields.
#[derive(Clone, Debug)]
pub struct Passage {
    pub(super) text: String,
    pub(super) format: Format,
    pub(super) header: Option<Arc<str>>,
}

impl Passage {
    /// Its lines, with `\n` between them and no empty one at either end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The format of the text. For a puzzle in a table or an object, that is CSV or JSON.
    pub fn format(&self) -> Format {
        self.format
    }

    /// For a row of a table, the header, after any title or comments that stand above it.
    pub fn header(&self) -> Option<&str> {
        self.header.as_deref()
    }
}

#[derive(Default)]
pub(super) struct Notes {
    pub(super) answer: Option<Answer>,
    pub(super) passage: Option<Passage>,
}

/// The notes that a caller has asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct Wanted {
    pub(super) answers: bool,
    pub(super) passages: bool,
}

impl Wanted {
    pub(super) fn is_any(self) -> bool {
        self.answers || self.passages
    }
}
