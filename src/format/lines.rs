//! Numbered lines of input, with as much look-ahead as a format asks for and no more.

use std::collections::VecDeque;
use std::io::Read;

use super::decode::{Bytes, clean_line};
use super::error::ParseError;
use crate::grid::SudokuLine;

/// The longest line, in bytes.
const MAX_LINE_BYTES: usize = 4 << 20;

/// The most lines, and the most bytes, in one puzzle.
const MAX_PUZZLE_LINES: usize = 50_000;
const MAX_PUZZLE_BYTES: usize = 16 << 20;

#[derive(Clone, Debug)]
pub(crate) struct TextLine {
    pub(crate) number: u64,
    pub(crate) text: String,
}

impl TextLine {
    pub(super) fn trimmed(&self) -> &str {
        self.text.trim_ascii()
    }

    pub(super) fn first_word(&self) -> &str {
        self.text
            .split([' ', '\t', ',', ';', '"'])
            .find(|word| !word.is_empty())
            .unwrap_or("")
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
        // The last is a fence around text that was copied from Markdown.
        ["#", "\"#", "```"]
            .iter()
            .any(|start| text.starts_with(start))
    }

    /// An error about the whole line.
    pub(super) fn error(&self, message: impl ToString) -> ParseError {
        self.error_at(self.trimmed(), message)
    }

    /// An error at `part`, which is a slice of this line.
    pub(super) fn error_at(&self, part: &str, message: impl ToString) -> ParseError {
        let offset = (part.as_ptr().addr()).wrapping_sub(self.text.as_ptr().addr());
        let column = self
            .text
            .get(..offset)
            .map_or(0, |before| before.chars().count());
        ParseError::new(
            self.number,
            column + 1,
            message.to_string(),
            self.text.clone(),
        )
    }

    /// An error just past the last character.
    pub(super) fn error_at_end(&self, message: impl ToString) -> ParseError {
        self.error_at(&self.text[self.text.trim_ascii_end().len()..], message)
    }
}

pub(super) struct Lines<'a> {
    bytes: Bytes<'a>,
    ahead: VecDeque<TextLine>,
    /// The number of the last line taken from `bytes`.
    number: u64,
    /// Whether that line ended in CR, so that an LF now is part of the same line end.
    after_cr: bool,
    has_ended: bool,
    /// Why the input ended early.
    failure: Option<ParseError>,
    /// The lines and bytes read since the current puzzle began.
    spent: (usize, usize),
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        Self {
            bytes: Bytes::new(source),
            ahead: VecDeque::new(),
            number: 0,
            after_cr: false,
            has_ended: false,
            failure: None,
            spent: (0, 0),
        }
    }

    /// The line `offset` places after the next.
    pub(super) fn peek(&mut self, offset: usize) -> Option<&TextLine> {
        while self.ahead.len() <= offset {
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(offset)
    }

    /// The offset of the first line from `offset` on that is neither blank nor a comment.
    pub(super) fn find_content(&mut self, mut offset: usize) -> Option<usize> {
        while self
            .peek(offset)
            .map(|line| line.is_void() || line.is_comment())?
        {
            offset += 1;
        }
        Some(offset)
    }

    pub(super) fn next(&mut self) -> Option<TextLine> {
        self.ahead.pop_front().or_else(|| self.read())
    }

    pub(super) fn next_if(&mut self, wanted: impl FnOnce(&TextLine) -> bool) -> Option<TextLine> {
        wanted(self.peek(0)?).then(|| self.next())?
    }

    /// Restarts the limits on the length of a puzzle.
    pub(super) fn begin_puzzle(&mut self) {
        self.spent = (0, 0);
    }

    /// Why the input ended early. Nothing is read after that.
    pub(super) fn take_failure(&mut self) -> Option<ParseError> {
        let failure = self.failure.take()?;
        self.ahead.clear();
        Some(failure)
    }

    /// Whether more content can be read without waiting for the source.
    pub(super) fn has_content_ready(&self) -> bool {
        let bytes = self.bytes.buffered();
        let whole_lines = &bytes[..memchr::memrchr2(b'\n', b'\r', bytes).unwrap_or(0)];
        let is_content = |line: &[u8]| !matches!(line.trim_ascii_start(), [] | [b'#', ..]);
        (self.ahead.iter()).any(|line| is_content(line.text.as_bytes()))
            || whole_lines
                .split(|&byte| byte == b'\n' || byte == b'\r')
                .any(is_content)
    }

    /// Takes buffered lines of 81 digits and dots until `batch` has `limit`, without decoding them.
    pub(super) fn take_plain(&mut self, batch: &mut Vec<SudokuLine>, limit: usize) {
        if !self.ahead.is_empty() || self.has_ended {
            return;
        }
        self.skip_pending_lf();
        let mut rest = self.bytes.buffered();
        let (buffered, taken) = (rest.len(), batch.len());
        batch.reserve(limit.saturating_sub(taken).min(buffered / 82));
        while batch.len() < limit
            && let Some((line, after)) = rest.split_first_chunk::<81>()
            && let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = after
            && is_plain(line)
        {
            batch.push(SudokuLine::new(*line));
            rest = after;
        }
        self.bytes.consume(buffered - rest.len());
        self.number += (batch.len() - taken) as u64;
    }

    fn skip_pending_lf(&mut self) {
        if let Some(&first) = self.bytes.buffered().first() {
            let is_pending = std::mem::take(&mut self.after_cr) && first == b'\n';
            self.bytes.consume(is_pending.into());
        }
    }

    fn read(&mut self) -> Option<TextLine> {
        if self.has_ended {
            return None;
        }
        let text = self.read_text().unwrap_or_else(|message| {
            self.failure = Some(ParseError::new(self.number + 1, 1, message, String::new()));
            self.has_ended = true;
            None
        })?;
        self.number += 1;
        Some(TextLine {
            number: self.number,
            text,
        })
    }

    fn read_text(&mut self) -> Result<Option<String>, String> {
        let mut searched = 0;
        let length = loop {
            self.skip_pending_lf();
            let bytes = self.bytes.buffered();
            let end = memchr::memchr2(b'\n', b'\r', &bytes[searched..]).map(|end| searched + end);
            searched = end.unwrap_or(bytes.len());
            if searched > MAX_LINE_BYTES {
                return Err(format!("a line may have at most {MAX_LINE_BYTES} bytes"));
            }
            self.has_ended =
                end.is_none() && !self.bytes.fill().map_err(|error| error.to_string())?;
            if end.is_some() || self.has_ended {
                break searched;
            }
        };
        self.spent = (self.spent.0 + 1, self.spent.1 + length);
        if self.spent.0 > MAX_PUZZLE_LINES || self.spent.1 > MAX_PUZZLE_BYTES {
            return Err(format!(
                "a puzzle may have at most {MAX_PUZZLE_LINES} lines and {MAX_PUZZLE_BYTES} bytes"
            ));
        }
        let (line, after) = self.bytes.buffered().split_at(length);
        let text = (!self.has_ended || length > 0).then(|| clean_line(line));
        self.after_cr = after.first() == Some(&b'\r');
        self.bytes.consume(length + usize::from(!self.has_ended));
        Ok(text)
    }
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

fn is_plain(line: &[u8; 81]) -> bool {
    let is_odd = |byte: &u8| u8::from(!byte.is_ascii_digit() & (*byte != b'.'));
    line.iter().fold(0, |any, byte| any | is_odd(byte)) == 0
}
