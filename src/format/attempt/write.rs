//! Writes an attempt as rows, and then lines of pencil marks.

use crate::constraint::MARKS;
use crate::grid::{Attempt, Cell};
use crate::puzzle::Puzzle;

impl Puzzle {
    /// An attempt at this puzzle, as text that [`read_attempt`](Self::read_attempt) reads back:
    /// rows with `.` for an empty cell, and then a line for each cell that has pencil marks.
    ///
    /// ```
    /// use kenken::{Attempt, Cell, Puzzle};
    ///
    /// let mut attempt = Attempt::new(2);
    /// attempt.set(Cell::new(0, 0), Some(1));
    /// attempt.set_marks(Cell::new(1, 1), [1, 2]);
    /// assert_eq!(Puzzle::new(2)?.format_attempt(&attempt), "1 .\n. .\nmarks r2c2 1 2\n");
    /// # Ok::<(), kenken::PuzzleError>(())
    /// ```
    pub fn format_attempt(&self, attempt: &Attempt) -> String {
        let lengths = (self.values().iter()).map(|&value| self.symbol(value).chars().count());
        let width = lengths.max().unwrap_or(1);
        let entry = |cell: Cell| {
            let symbol = attempt.get(cell).map(|value| self.symbol(value));
            format!("{:>width$}", symbol.as_deref().unwrap_or("."))
        };
        let entries = Vec::from_iter(self.cells().map(entry));
        let rows = entries.chunks(self.size()).map(|row| row.join(" ") + "\n");
        let marks = |cell: Cell| {
            let symbols = attempt.marks(cell).iter().map(|&value| self.symbol(value));
            let symbols = Vec::from_iter(symbols).join(" ");
            (!symbols.is_empty()).then(|| format!("{} {cell} {symbols}\n", MARKS.keyword))
        };
        rows.chain(self.cells().filter_map(marks)).collect()
    }
}
