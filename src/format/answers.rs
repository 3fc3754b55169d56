//! A file of answers, cut up with no knowledge of their puzzles.

use std::collections::BTreeSet;
use std::io::Read;

use super::detect::PLACEHOLDERS;
use super::lines::Lines;
use super::notes::Answer;
use super::source::{BUFFER_BYTES, LineSource};
use super::sudoku::row::is_frame;
use super::text_line::TextLine;
use super::wrapping::object;
use crate::grid::MAX_SIZE;

/// The answers in a file or stream, as `kenken solve` prints them: lines, grids or JSON objects.
/// A damaged one keeps its place, and fails when it is [read](Answer::read).
///
/// ```
/// use kenken::{Answers, Cell, Puzzle};
///
/// let (puzzle, text) = (Puzzle::new(2)?, "1 2\n2 1\n\nno solution\n\n2 1\n1 .\n");
/// let read = Vec::from_iter(Answers::new(text.as_bytes()).map(|answer| answer.read(&puzzle)));
/// assert_eq!(read[1].as_ref().unwrap_err().line(), 4);
/// assert_eq!(read[2].as_ref().unwrap().get(Cell::new(0, 0)), Some(2));
/// # Ok::<(), kenken::PuzzleError>(())
/// ```
pub struct Answers<'a> {
    lines: Lines<'a>,
}

impl<'a> Answers<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let lines = Lines::new(LineSource::new(Box::new(source), BUFFER_BYTES));
        Self { lines }
    }

    fn cut(&mut self) -> Option<Answer> {
        let first = loop {
            self.lines.begin_puzzle();
            let line = self.lines.next()?;
            if !line.is_void() && !line.is_comment() {
                break line;
            }
        };
        if first.trimmed().starts_with('{') {
            return Some(object::answer(first));
        }
        let mut rows = vec![first];
        while !is_whole_answer(&rows[0])
            && !is_square(&rows)
            && let Some(row) = (self.lines).next_if(|row| !row.is_void() && !is_whole_answer(row))
        {
            rows.push(row);
        }
        Some(Answer::on(rows))
    }
}

impl Iterator for Answers<'_> {
    type Item = Answer;

    fn next(&mut self) -> Option<Answer> {
        (self.cut()).or_else(|| self.lines.take_failure().map(Answer::unreadable))
    }
}

impl std::fmt::Debug for Answers<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Answers").finish_non_exhaustive()
    }
}

fn words(line: &TextLine) -> impl Iterator<Item = &str> {
    (line.text.split([' ', '\t', ',', ';'])).filter(|word| !word.is_empty())
}

/// The number of cells that a line would have as a row.
fn width(line: &TextLine) -> usize {
    match words(line).count() {
        1 => line.trimmed().chars().count(),
        count => count,
    }
}

/// Whether a line is no row, since it is too long for one or most of its values repeat.
fn is_whole_answer(line: &TextLine) -> bool {
    let (text, width) = (line.trimmed(), width(line));
    let values = || match words(line).count() {
        1 => BTreeSet::from_iter(text.chars()).len(),
        _ => BTreeSet::from_iter(words(line)).len(),
    };
    PLACEHOLDERS.contains(&text)
        || text.starts_with('{')
        || (width > MAX_SIZE || width >= 16 && 2 * values() < width && !text.contains(['.', '|']))
            && !is_frame(line)
}

/// Whether the rows make a whole grid, after which another may start with no blank line.
fn is_square(rows: &[TextLine]) -> bool {
    rows.iter().all(|row| width(row) == rows.len())
}
