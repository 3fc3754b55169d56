//! Input that has been cut into puzzles, and is yet to be parsed.

use super::ReadOptions;
use super::error::ParseError;
use super::split::Record;
use crate::grid::SudokuLine;
use crate::puzzle::Puzzle;

/// Classic Sudokus from consecutive lines, or else one puzzle of any other kind.
///
/// It comes from [`Reader::next_batch`](crate::Reader::next_batch). Nothing is parsed until
/// [`puzzles`](Self::puzzles) is called, so one thread can read while others parse.
pub struct Batch {
    pub(super) record: Record,
    pub(super) options: ReadOptions,
}

impl Batch {
    /// The number of puzzles, good or bad. There is at least one.
    pub fn puzzle_count(&self) -> usize {
        self.record.puzzle_count()
    }

    /// The line of the input that it starts on, from 1.
    pub fn line_number(&self) -> u64 {
        match &self.record {
            Record::Classic { first_line, .. } => *first_line,
            Record::Text(text) => text.line_number(),
            Record::Error(error) => error.line(),
        }
    }

    /// The puzzles as they suit [`Solver::solve_lines`](crate::Solver::solve_lines), if they are
    /// classic Sudokus.
    pub fn sudoku_lines(&self) -> Option<&[SudokuLine]> {
        match &self.record {
            Record::Classic { lines, .. } => Some(lines),
            _ => None,
        }
    }

    /// Whether each answer takes one line, which is known even of a puzzle that fails to parse.
    /// See [`Puzzle::is_one_line`].
    pub fn is_one_line(&self) -> bool {
        match &self.record {
            Record::Text(text) => text.is_one_line(),
            Record::Classic { .. } | Record::Error(_) => true,
        }
    }

    /// Parses each puzzle.
    pub fn puzzles(&self) -> impl Iterator<Item = Result<Puzzle, ParseError>> {
        (0..self.puzzle_count()).map(|index| match &self.record {
            Record::Classic { first_line, lines } => Ok(Puzzle::from_sudoku_line(
                first_line + index as u64,
                &lines[index],
            )),
            Record::Text(text) => text.parse(&self.options),
            Record::Error(error) => Err(error.clone()),
        })
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batch")
            .field("line_number", &self.line_number())
            .field("puzzle_count", &self.puzzle_count())
            .finish_non_exhaustive()
    }
}
