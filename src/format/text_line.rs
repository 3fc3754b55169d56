//! A line of input, or a part of one, that knows its place.

use std::ops::{Deref, Range};
use std::sync::Arc;

use super::decode::clean_line;
use super::error::ParseError;

/// A line that holds many puzzles is too long to copy into each of their errors.
const MAX_QUOTED_BYTES: usize = 4 << 10;

/// Some or all of a line's text.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    whole: Arc<str>,
    range: Range<usize>,
}

impl Deref for Excerpt {
    type Target = str;

    fn deref(&self) -> &str {
        &self.whole[self.range.clone()]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TextLine {
    pub(crate) number: u64,
    pub(crate) text: Excerpt,
}

impl TextLine {
    pub(super) fn new(number: u64, bytes: &[u8]) -> Self {
        let whole: Arc<str> = clean_line(bytes).into();
        let range = 0..whole.len();
        let text = Excerpt { whole, range };
        Self { number, text }
    }

    /// `part`, which is a slice of this line, as a line of its own. Its errors keep their place.
    pub(super) fn part(&self, part: &str) -> Self {
        let start = self.offset_of(part).expect("a part is a slice of its line");
        let (whole, range) = (self.text.whole.clone(), start..start + part.len());
        let text = Excerpt { whole, range };
        Self { text, ..*self }
    }

    /// One line of `text` that came out of a wrapping on this line. Where it stands here as it
    /// is, errors point to it. Where it was decoded, they show the decoded text.
    pub(super) fn unwrapped(&self, text: &str) -> Self {
        match self.text.find(text) {
            Some(start) => self.part(&self.text[start..start + text.len()]),
            None => Self::new(self.number, text.as_bytes()),
        }
    }

    /// The same, for `text` that may have several lines.
    pub(super) fn unwrapped_lines(&self, text: &str) -> Vec<Self> {
        let lines = text.split('\n');
        (lines.map(|line| self.unwrapped(line.trim_end_matches('\r')))).collect()
    }

    /// What stands before and after `part`, which is a slice of this line.
    pub(super) fn around(&self, part: &str) -> (&str, &str) {
        let start = self.offset_of(part).expect("a part is a slice of its line");
        let Excerpt { whole, range } = &self.text;
        (
            &whole[range.start..start],
            &whole[start + part.len()..range.end],
        )
    }

    /// The number of spaces and tabs that the whole line starts with.
    pub(super) fn indent(&self) -> usize {
        self.text.whole.len() - self.text.whole.trim_ascii_start().len()
    }

    /// Whether nothing stands before it on its line.
    pub(super) fn is_first(&self) -> bool {
        self.text.range.start <= self.indent()
    }

    /// Its text from the first character that is no space, and after `count` more bytes.
    pub(super) fn skipping(&self, count: usize) -> Self {
        self.part(self.text.trim_ascii_start()[count..].trim_ascii_start())
    }

    fn offset_of(&self, part: &str) -> Option<usize> {
        let offset = (part.as_ptr().addr()).checked_sub(self.text.whole.as_ptr().addr())?;
        (offset <= self.text.whole.len()).then_some(offset)
    }

    pub(super) fn trimmed(&self) -> &str {
        self.text.trim_ascii()
    }

    pub(super) fn first_word(&self) -> &str {
        let is_gap = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"');
        let rest = &self.text[self.text.bytes().take_while(is_gap).count()..];
        &rest[..rest.bytes().take_while(|byte| !is_gap(byte)).count()]
    }

    pub(super) fn is_blank(&self) -> bool {
        self.trimmed().is_empty()
    }

    /// Whether it is blank, or an empty row that a spreadsheet saved.
    pub(super) fn is_void(&self) -> bool {
        (self.text.bytes()).all(|byte| matches!(byte, b' ' | b'\t' | b',' | b';'))
    }

    pub(super) fn is_comment(&self) -> bool {
        let text = self.trimmed();
        // The fences are around text that was copied from Markdown or a forum.
        let has_mark = ["#", "\"#", "```"]
            .iter()
            .any(|start| text.starts_with(start));
        has_mark && !is_sudoku_after_hash(text) || matches!(text, "[code]" | "[/code]")
    }

    /// An error about the whole line.
    pub(super) fn error(&self, message: impl ToString) -> ParseError {
        self.error_at(self.trimmed(), message)
    }

    /// An error at `part`, which is a slice of this line.
    pub(super) fn error_at(&self, part: &str, message: impl ToString) -> ParseError {
        let whole = &*self.text.whole;
        let before = &whole[..self.offset_of(part).unwrap_or(self.text.range.start)];
        let is_quoted = whole.len() <= MAX_QUOTED_BYTES.max(self.text.len());
        ParseError::new(
            self.number,
            before.chars().count() + 1,
            message.to_string(),
            if is_quoted { whole } else { "" }.to_owned(),
        )
    }

    /// An error just past the last character.
    pub(super) fn error_at_end(&self, message: impl ToString) -> ParseError {
        self.error_at(&self.text[self.text.trim_ascii_end().len()..], message)
    }
}

/// Whether a `#` is a Sudoku's first blank, or starts the number that stands before one.
fn is_sudoku_after_hash(text: &str) -> bool {
    let mut fields =
        (text.split([' ', '\t', ',', ';', ':', '"'])).filter(|field| !field.is_empty());
    let (first, second) = (fields.next().unwrap_or(""), fields.next().unwrap_or(""));
    let is_cells = |field: &str, blanks: &[char]| {
        let blank_count = field.matches(blanks).count();
        (70..=90).contains(&field.len())
            && (2..field.len() - 8).contains(&blank_count)
            && (field.chars()).all(|cell| matches!(cell, '1'..='9') || blanks.contains(&cell))
    };
    let is_number = first
        .strip_prefix('#')
        .is_some_and(|id| id.parse::<u64>().is_ok());
    is_cells(first, &['#']) || is_number && is_cells(second, &['.', '0'])
}

/// `text` without the quotes or angle brackets around it, or a comma after those.
pub(super) fn unquoted(text: &str) -> &str {
    let closer = match text.chars().next() {
        Some(quote @ ('"' | '\'' | '`')) => quote,
        Some('“') => '”',
        Some('‘') => '’',
        Some('<') => '>',
        _ => return text,
    };
    let mut inner = text.trim_end_matches([',', ';']).chars();
    inner.next();
    inner.as_str().strip_suffix(closer).unwrap_or(text)
}

/// Whether two titles have the same first word, as `Grid 01` and `Grid 02` do.
pub(super) fn begin_alike(title: &str, other: &str) -> bool {
    let word = |text: &str| {
        text.trim()
            .chars()
            .take_while(|letter| letter.is_alphabetic())
            .collect::<String>()
    };
    !word(title).is_empty() && word(title) == word(other)
}
