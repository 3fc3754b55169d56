use std::fmt::{self, Write};

/// A classic 9×9 Sudoku, or its solution, as 81 bytes of text in reading order.
///
/// `1` to `9` are values, and any other byte is a blank. Unlike a [`Puzzle`](crate::Puzzle) it
/// owns no heap memory, which is what makes [`Solver::solve_lines`](crate::Solver::solve_lines)
/// fast.
///
/// ```
/// use kenken::{Puzzle, SudokuLine};
///
/// let mut cells = [b'0'; 81];
/// cells[1] = b'7';
/// let line = SudokuLine::new(cells);
/// assert!(line.to_string().starts_with(".7..."));
/// assert_eq!(Puzzle::from(&line).size(), 9);
/// ```
#[derive(Clone, Copy)]
pub struct SudokuLine([u8; 81]);

impl SudokuLine {
    /// The Sudoku that `cells` spell.
    #[inline]
    pub const fn new(cells: [u8; 81]) -> Self {
        Self(cells)
    }

    /// The Sudoku in a text of exactly 81 digits and dots, with any white space after them.
    /// [`Reader`](crate::Reader) takes every other way to write one.
    ///
    /// ```
    /// use kenken::SudokuLine;
    ///
    /// assert!(SudokuLine::parse(&format!("17{}\n", ".".repeat(79))).is_some());
    /// assert!(SudokuLine::parse(&format!("1A{}", ".".repeat(79))).is_none());
    /// ```
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        let cells: [u8; 81] = text.as_bytes().trim_ascii_end().try_into().ok()?;
        let is_cell = |all: bool, cell: &u8| all & (cell.is_ascii_digit() | (*cell == b'.'));
        cells.iter().fold(true, is_cell).then_some(Self(cells))
    }

    /// The bytes, with each blank as it was written.
    #[inline]
    pub const fn as_bytes(&self) -> &[u8; 81] {
        &self.0
    }

    fn with_dots(&self) -> [u8; 81] {
        self.0.map(|byte| match byte {
            b'1'..=b'9' => byte,
            _ => b'.',
        })
    }
}

/// Lines are equal however they write a blank.
impl PartialEq for SudokuLine {
    fn eq(&self, other: &Self) -> bool {
        self.with_dots() == other.with_dots()
    }
}

impl Eq for SudokuLine {}

/// The 81 cells, with `.` for a blank.
impl fmt::Display for SudokuLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.with_dots().into_iter()).try_for_each(|byte| f.write_char(byte.into()))
    }
}

impl fmt::Debug for SudokuLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
