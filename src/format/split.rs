//! Cuts a stream into puzzles. It does little more, so that other threads can parse them.

use std::io::Read;

use super::error::ParseError;
use super::lines::{Lines, TextLine};
use super::{dat, line};
use crate::puzzle::Puzzle;
use crate::solve::classic::Line;

/// A piece of the input.
pub(crate) enum Record {
    /// Classic Sudokus from consecutive lines.
    Classic { first_line: u64, lines: Vec<Line> },
    Text(Text),
    Error(ParseError),
}

impl Record {
    pub(crate) fn puzzle_count(&self) -> usize {
        match self {
            Self::Classic { lines, .. } => lines.len(),
            Self::Text(_) | Self::Error(_) => 1,
        }
    }
}

/// The lines of one puzzle.
pub(crate) struct Text {
    lines: Vec<TextLine>,
}

impl Text {
    pub(crate) fn is_one_line(&self) -> bool {
        self.lines.len() == 1
    }

    pub(crate) fn parse(&self) -> Result<Puzzle, ParseError> {
        let mut puzzle = dat::parse(&self.lines)?;
        puzzle.origin.line = self.lines[0].number;
        Ok(puzzle)
    }
}

pub(crate) struct Splitter<'a> {
    lines: Lines<'a>,
    has_started: bool,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        Self {
            lines: Lines::new(source),
            has_started: false,
        }
    }

    /// Whether the next record has begun to arrive.
    pub(crate) fn has_more_ready(&self) -> bool {
        self.lines.has_content_ready()
    }

    /// The next record, which holds at most `limit` puzzles.
    pub(crate) fn next(&mut self, limit: usize) -> Option<Record> {
        let record = self.read(limit);
        let is_first = !std::mem::replace(&mut self.has_started, true);
        let empty = || ParseError::new(1, 1, "there is no puzzle in the input".into(), String::new());
        match self.lines.take_failure() {
            Some(failure) => Some(Record::Error(failure)),
            None => record.or_else(|| is_first.then(|| Record::Error(empty()))),
        }
    }

    fn read(&mut self, limit: usize) -> Option<Record> {
        while (self.lines.next_if(|line| line.is_void() || line.is_comment())).is_some() {
            self.lines.begin_puzzle();
        }
        self.lines.begin_puzzle();
        if dat::syntax::size(self.lines.peek(0)?).is_some_and(|digits| digits.len() < 64) {
            let lines = dat::split(&mut self.lines);
            return Some(Record::Text(Text { lines }));
        }
        let first = self.lines.next()?;
        Some(line::classic(&first).map_or_else(Record::Error, |line| {
            let mut lines = vec![line];
            self.lines.take_plain(&mut lines, limit);
            Record::Classic {
                first_line: first.number,
                lines,
            }
        }))
    }
}
