//! The public way to read puzzles.

use std::io::Read;
use std::str::FromStr;

use super::error::ParseError;
use super::split::{Record, Splitter};
use super::{Format, ReadOptions};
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
        Self {
            splitter: Splitter::new(Box::new(source), ReadOptions::default()),
        }
    }

    pub(crate) fn with_options(mut self, options: ReadOptions) -> Self {
        self.splitter.options = options;
        self
    }

    /// Reads this format, in place of detecting one.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.splitter.options.format = Some(format);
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
}

impl Iterator for Reader<'_> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.splitter.next(1)? {
            Record::Classic { first_line, lines } => {
                Ok(Puzzle::from_sudoku_line(first_line, &lines[0]))
            }
            Record::Text(text) => text.parse(&self.splitter.options),
            Record::Error(error) => Err(error),
        })
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl Reader<'_> {
    /// The one puzzle in the input.
    pub(crate) fn only(mut self) -> Result<Puzzle, ParseError> {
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
        Reader::new(text.as_bytes()).only()
    }
}
