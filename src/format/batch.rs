//! Input that has been cut into puzzles, and is yet to be parsed.

use super::ReadOptions;
use super::error::ParseError;
use super::notes::{Answer, Notes, Passage};
use super::record::Record;
use crate::grid::SudokuLine;
use crate::puzzle::Puzzle;

/// Classic Sudokus from consecutive lines, or else one puzzle of any other kind.
///
/// It comes from [`Reader::next_batch`](crate::Reader::next_batch). Nothing is parsed until
/// [`puzzles`](Self::puzzles) is called, so one thread can read while others parse.
pub struct Batch {
    pub(super) record: Record,
    pub(super) options: ReadOptions,
    /// One for each puzzle, if any were asked for.
    pub(super) notes: Vec<Notes>,
}

impl Batch {
    /// The number of puzzles, good or bad. There is at least one.
    pub fn puzzle_count(&self) -> usize {
        self.record.puzzle_count()
    }

    /// The line of the input that it starts on, from 1.
    pub fn line_number(&self) -> u64 {
        self.record.line_number()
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
        self.record.is_one_line()
    }

    /// The answer beside puzzle number `index` of the batch, from 0, if it has one and the reader was
    /// made [`with_answers`](crate::Reader::with_answers).
    pub fn answer(&self, index: usize) -> Option<&Answer> {
        self.notes.get(index)?.answer.as_ref()
    }

    /// Puzzle number `index` as it was written, if the reader was made
    /// [`with_passages`](crate::Reader::with_passages) and that text can stand by itself.
    pub fn passage(&self, index: usize) -> Option<&Passage> {
        self.notes.get(index)?.passage.as_ref()
    }

    /// Parses each puzzle.
    pub fn puzzles(&self) -> impl Iterator<Item = Result<Puzzle, ParseError>> {
        (0..self.puzzle_count()).map(|index| self.record.puzzle(index, &self.options))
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
