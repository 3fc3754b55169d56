//! A board as others may see it.

use super::board::Board;
use crate::check::ExplainError;
use crate::grid::{Attempt, Cell, Mask, Value, ValueSet};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// A partly solved grid, from [`Deductions::position`](crate::Deductions::position) or
/// [`Solver::position`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    values: ValueSet,
    filled: Attempt,
    candidates: Vec<u64>,
}

impl Position {
    pub(super) fn of(board: &Board<'_>) -> Self {
        let values = board.puzzle.value_set().clone();
        let mut filled = Attempt::new(board.size);
        for (cell, open) in board.open.iter().enumerate() {
            if board.is_filled[cell] {
                filled.set(board.cell(cell), Some(values.value(open.lowest())));
            }
        }
        let candidates = (0..board.open.len()).map(|cell| board.candidates(cell));
        Self {
            values,
            filled,
            candidates: candidates.collect(),
        }
    }

    /// The cells that are filled, the givens included.
    pub fn filled(&self) -> &Attempt {
        &self.filled
    }

    /// The values still open in `cell`, smallest first. A filled cell has none.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = Value> {
        let size = self.values.len();
        let open = match cell.is_inside(size) {
            true => self.candidates[cell.index(size)],
            false => 0,
        };
        open.digits().map(|digit| self.values.value(digit))
    }
}

impl Solver {
    /// The candidates that a player would pencil in: each entry, right or wrong, leaves its houses
    /// and its clues without repeats, and nothing else is deduced. The puzzle needs a solution.
    ///
    /// ```
    /// use kenken::{Cell, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// let attempt = puzzle.read_attempt("....\n....\n....\n2...".as_bytes())?;
    /// let position = Solver::new().position(&puzzle, &attempt)?;
    /// assert!(position.candidates(Cell::new(0, 1)).eq([2, 4]));
    /// assert!(position.candidates(Cell::new(2, 0)).eq([4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(&self, puzzle: &Puzzle, attempt: &Attempt) -> Result<Position, ExplainError> {
        (self.solutions(puzzle).next().transpose()?).ok_or(ExplainError::NoSolution)?;
        let mut board = Board::new(puzzle);
        for cell in puzzle.cells() {
            if let Some(digit) =
                (attempt.get(cell)).and_then(|value| puzzle.value_set().digit(value))
            {
                board.fill(cell.index(board.size), digit);
            }
        }
        Ok(Position::of(&board))
    }
}
