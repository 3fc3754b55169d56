//! The public way to read puzzles.

use std::io::Read;
use std::str::FromStr;

use super::batch::Batch;
use super::error::ParseError;
use super::lines::Lines;
use super::source::{BUFFER_BYTES, LineSource};
use super::split::Splitter;
use super::{Format, ReadOptions, attempt, saved};
use crate::grid::Attempt;
use crate::puzzle::Puzzle;

/// The puzzles in a file or stream, read one at a time. After an error it goes on with the next.
///
/// ```
/// use kenken::Reader;
///
/// let text = "2\nAA\n..\nA + 3\n\n2\nAA\n..\nA & 3\n";
/// let mut puzzles = Reader::new(text.as_bytes());
///
/// assert_eq!(puzzles.next().unwrap()?.size(), 2);
/// assert_eq!(puzzles.next().unwrap().unwrap_err().line(), 9);
/// assert!(puzzles.next().is_none());
/// # Ok::<(), kenken::ParseError>(())
/// ```
pub struct Reader<'a> {
    splitter: Splitter<'a>,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self::with_buffer(source, BUFFER_BYTES)
    }

    fn with_buffer(source: impl Read + Send + 'a, bytes: usize) -> Self {
        Self::of(Lines::new(LineSource::new(Box::new(source), bytes)))
    }

    fn of(lines: Lines<'a>) -> Self {
        Self {
            splitter: Splitter::new(lines, ReadOptions::default()),
        }
    }

    /// Reads this format, in place of detecting one.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.splitter.options.format = Some(match format {
            Format::Records => Format::Json,
            other => other,
        });
        self
    }

    /// Reads each Sudoku in this alphabet, such as `"1-9A-G"` or `"0-15"`.
    #[must_use]
    pub fn symbols(mut self, symbols: &str) -> Self {
        self.splitter.options.symbols = Some(symbols.to_owned());
        self
    }

    /// Gives each Sudoku boxes of this shape, in place of the squarest.
    #[must_use]
    pub fn boxes(mut self, rows: usize, columns: usize) -> Self {
        self.splitter.options.boxes = Some((rows, columns));
        self
    }

    /// Keeps the [answer](Batch::answer) that stands beside a puzzle: in a column or field named
    /// `solution` or `answer`, or on a Sudoku's line. There, a grid that partly fills the puzzle in is
    /// its answer, and not a second puzzle.
    ///
    /// ```
    /// use kenken::{Cell, Reader};
    ///
    /// let table = "puzzle,solution\n1.....2..3.....4,1243342143122134\n";
    /// let batch = Reader::new(table.as_bytes()).with_answers().next_batch(1).unwrap();
    /// let puzzle = batch.puzzles().next().unwrap()?;
    /// let answer = batch.answer(0).unwrap().read(&puzzle)?;
    /// assert_eq!(answer.get(Cell::new(0, 2)), Some(4));
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    #[must_use]
    pub fn with_answers(mut self) -> Self {
        self.splitter.wanted.answers = true;
        self
    }

    /// Keeps each puzzle's [passage](Batch::passage), so that a filter can pass it on unchanged. Call
    /// it before anything is read.
    ///
    /// ```
    /// use kenken::Reader;
    ///
    /// let table = "puzzle,rating\n1.....2..3.....4,easy\n";
    /// let batch = Reader::new(table.as_bytes()).with_passages().next_batch(1).unwrap();
    /// let passage = batch.passage(0).unwrap();
    /// assert_eq!(passage.header(), Some("puzzle,rating"));
    /// assert_eq!(passage.text(), "1.....2..3.....4,easy");
    /// ```
    #[must_use]
    pub fn with_passages(mut self) -> Self {
        self.splitter.keep_passages();
        self
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_batch(1)?.puzzles().next()
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl Reader<'_> {
    /// Waits for the next puzzle. If that is a classic Sudoku line, the batch also has those that
    /// have arrived after it, up to `limit` in all.
    ///
    /// ```
    /// use kenken::{Reader, Solver};
    ///
    /// let line = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n";
    /// let text = line.repeat(100);
    /// let (mut reader, solver) = (Reader::new(text.as_bytes()), Solver::new());
    ///
    /// let mut solved = 0;
    /// while let Some(batch) = reader.next_batch(4096) {
    ///     if let Some(lines) = batch.sudoku_lines() {
    ///         solved += solver.solve_lines(lines, 1).map(|line| line.count()).sum::<u64>();
    ///     } else {
    ///         for puzzle in batch.puzzles() {
    ///             solved += solver.solve(&puzzle?).count();
    ///         }
    ///     }
    /// }
    /// assert_eq!(solved, 100);
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    pub fn next_batch(&mut self, limit: usize) -> Option<Batch> {
        let mut notes = Vec::new();
        Some(Batch {
            record: self.splitter.next(limit, &mut notes)?,
            notes,
            options: self.splitter.options.clone(),
        })
    }

    /// Whether another puzzle has begun to arrive. If not, the next read may wait for the source.
    pub fn has_more_ready(&self) -> bool {
        self.splitter.has_more_ready()
    }

    /// The one puzzle in the input. A second is an error.
    pub fn only(mut self) -> Result<Puzzle, ParseError> {
        let puzzle = self.next().expect("even empty input yields an error")?;
        match self.next().transpose()? {
            None => Ok(puzzle),
            Some(second) => {
                let message = "expected one puzzle, but a second starts here".to_owned();
                Err(ParseError::new(
                    second.origin.line,
                    1,
                    message,
                    String::new(),
                ))
            }
        }
    }
}

/// Reads text that holds exactly one puzzle.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::with_buffer(text.as_bytes(), text.len().clamp(16, BUFFER_BYTES)).only()
    }
}

impl Puzzle {
    /// Reads a player's grid, as rows or as one line, in the puzzle's own symbols. `.` is an
    /// empty cell. Pencil marks are lines such as `marks r1c1 2 3` after the rows. A candidate
    /// grid, or a line of N³ pencil marks, is read too: there a cell with one candidate is an
    /// entry. A saved game of this puzzle gives its position.
    ///
    /// ```
    /// use kenken::{Cell, Puzzle};
    ///
    /// let attempt = Puzzle::new(3)?.read_attempt("1..\n.3.\n...".as_bytes())?;
    /// assert_eq!(attempt.get(Cell::new(1, 1)), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_attempt(&self, source: impl Read + Send) -> Result<Attempt, ParseError> {
        let mut lines = Lines::new(LineSource::new(Box::new(source), BUFFER_BYTES));
        let rows: Vec<_> = std::iter::from_fn(|| lines.next()).collect();
        lines.take_failure().map_or(Ok(()), Err)?;
        let start = rows
            .iter()
            .find(|line| saved::format(line).is_some())
            .cloned();
        let Some(start) = start else {
            return attempt::parse(rows, self);
        };
        let game = Reader::of(Lines::of(rows)).only()?;
        if game.values() != self.values() {
            return Err(start.error("this saved game has other values than the puzzle"));
        }
        let mut attempt = game
            .saved_attempt()
            .cloned()
            .unwrap_or_else(|| Attempt::new(game.size()));
        game.givens()
            .for_each(|(cell, value)| attempt.set(cell, Some(value)));
        Ok(attempt)
    }
}
