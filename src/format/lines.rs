//! Numbered lines of input, with as much look-ahead as a format asks for and no more.

use std::collections::VecDeque;

use super::error::ParseError;
use super::source::LineSource;
use super::text_line::TextLine;
use super::transcript::Transcript;
use crate::grid::SudokuLine;

/// The most lines, and the most bytes, in one puzzle.
const MAX_PUZZLE_LINES: usize = 50_000;
const MAX_PUZZLE_BYTES: usize = 16 << 20;

/// Text has no zero among its first bytes.
const TELLING_BYTES: usize = 256;

/// Whether a puzzle in any format starts at the next line, which only detection can tell. One of
/// several lines counts only if the flag says that the line is set apart from the rows above.
pub(super) type Boundary = fn(&mut Lines<'_>, bool) -> bool;

#[derive(Default)]
pub(super) struct Lines<'a> {
    /// Gone once it has ended.
    source: Option<LineSource<'a>>,
    ahead: VecDeque<TextLine>,
    /// The number of the last line taken from `source`, and the bytes up to its end.
    number: u64,
    offset: usize,
    /// Why the input ended early.
    failure: Option<ParseError>,
    /// The lines and bytes read since the current puzzle began.
    spent: (usize, usize),
    transcript: Option<Transcript>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: LineSource<'a>) -> Self {
        Self {
            source: Some(source),
            ..Self::default()
        }
    }

    /// Lines that have been read already.
    pub(super) fn of(lines: Vec<TextLine>) -> Self {
        Self {
            ahead: lines.into(),
            ..Self::default()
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

    /// The first such line after the next one.
    pub(super) fn content_below(&mut self) -> Option<&TextLine> {
        let offset = self.find_content(1)?;
        self.peek(offset)
    }

    pub(super) fn next(&mut self) -> Option<TextLine> {
        self.ahead.pop_front().or_else(|| self.read())
    }

    pub(super) fn next_if(&mut self, wanted: impl FnOnce(&TextLine) -> bool) -> Option<TextLine> {
        wanted(self.peek(0)?).then(|| self.next())?
    }

    /// Makes the `rest` of a line that was taken the next one, unless it is blank.
    pub(super) fn put_back_rest(&mut self, rest: TextLine) {
        if !rest.is_blank() {
            self.ahead.push_front(rest.skipping(0));
        }
    }

    /// Whether the rest of a line is next.
    pub(super) fn has_rest(&self) -> bool {
        self.ahead.front().is_some_and(|line| !line.is_first())
    }

    /// What `look` sees once the next `count` lines are out of the way. They stay.
    pub(super) fn beyond<T>(&mut self, count: usize, look: impl FnOnce(&mut Self) -> T) -> T {
        let skipped: Vec<TextLine> = std::iter::from_fn(|| self.next()).take(count).collect();
        let seen = look(self);
        skipped
            .into_iter()
            .rev()
            .for_each(|line| self.ahead.push_front(line));
        seen
    }

    /// From now on, keeps each line as it was written until it is [copied](Self::copy_taken).
    pub(super) fn transcribe(&mut self) {
        self.transcript.get_or_insert_default();
    }

    /// Takes the next line, and leaves it out of the transcript.
    pub(super) fn discard(&mut self) {
        if let (Some(line), Some(transcript)) = (self.next(), &mut self.transcript) {
            transcript.forget(line.number);
        }
    }

    /// Whether some of a line has been taken, and what is left of it has content.
    pub(super) fn is_inside_line(&self) -> bool {
        self.has_rest() && !self.ahead[0].is_void()
    }

    /// The whole lines that have been taken since the last call, as they were written. If it
    /// `leaves_comments`, those right above the next line wait for the next call.
    pub(super) fn copy_taken(&mut self, leaves_comments: bool) -> String {
        let is_spent = self.has_rest() && !self.is_inside_line();
        let Some(transcript) = &mut self.transcript else {
            return String::new();
        };
        transcript.take_above(match self.ahead.front() {
            Some(next) if leaves_comments => transcript.comments_above(next.number),
            Some(next) => next.number + u64::from(is_spent),
            None => u64::MAX,
        })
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
        let is_content = |line: &[u8]| !matches!(line.trim_ascii_start(), [] | [b'#', ..]);
        (self.ahead.iter()).any(|line| is_content(line.text.as_bytes()))
            || (self.source.iter().flat_map(LineSource::ready)).any(is_content)
    }

    /// Takes the lines of 81 digits and dots that have arrived, until `batch` has `limit`.
    pub(super) fn take_plain(&mut self, batch: &mut Vec<SudokuLine>, limit: usize) {
        if let Some(source) = self.source.as_mut().filter(|_| self.ahead.is_empty()) {
            let taken = batch.len();
            source.take_plain(batch, limit);
            self.number += (batch.len() - taken) as u64;
        }
    }

    fn read(&mut self) -> Option<TextLine> {
        let line = self.read_checked().unwrap_or_else(|message| {
            self.failure = Some(ParseError::new(self.number + 1, 1, message, String::new()));
            None
        });
        if line.is_none() {
            self.source = None;
        }
        line
    }

    fn read_checked(&mut self) -> Result<Option<TextLine>, String> {
        let next = self.source.as_mut().map_or(Ok(None), LineSource::next);
        let Some(bytes) = next.map_err(|error| error.to_string())? else {
            return Ok(None);
        };
        let telling = TELLING_BYTES.saturating_sub(self.offset);
        if bytes.iter().take(telling).any(|&byte| byte == 0) {
            return Err("this is a binary file, not text".to_owned());
        }
        self.spent = (self.spent.0 + 1, self.spent.1 + bytes.len());
        if self.spent.0 > MAX_PUZZLE_LINES || self.spent.1 > MAX_PUZZLE_BYTES {
            return Err(format!(
                "a puzzle may have at most {MAX_PUZZLE_LINES} lines and {MAX_PUZZLE_BYTES} bytes"
            ));
        }
        self.number += 1;
        self.offset = self.offset.saturating_add(bytes.len() + 1);
        if let Some(transcript) = &mut self.transcript {
            transcript.add(self.number, bytes);
        }
        Ok(Some(TextLine::new(self.number, bytes)))
    }
}
