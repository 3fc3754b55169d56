//! How a player's attempt stands.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::attempt::{Mistake, mistakes, over_givens};
use super::error::ExplainError;
use crate::grid::{Attempt, Cell};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// What [`Solver::review`] found. It serialises as `kenken check --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    empty_cells: Vec<Cell>,
    mistakes: Vec<Mistake>,
}

impl Review {
    /// The broken rules, and then the entries that no solution has.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The cells that have neither a given nor an entry.
    pub fn empty_cells(&self) -> &[Cell] {
        &self.empty_cells
    }

    /// Whether the attempt is a solution.
    pub fn is_solved(&self) -> bool {
        self.mistakes.is_empty() && self.empty_cells.is_empty()
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let status = if self.is_solved() {
            "solved"
        } else if self.mistakes.is_empty() {
            "correct"
        } else {
            "wrong"
        };
        let mut fields = serializer.serialize_struct("Review", 3)?;
        fields.serialize_field("status", status)?;
        fields.serialize_field("empty", &self.empty_cells.len())?;
        fields.serialize_field("mistakes", &self.mistakes)?;
        fields.end()
    }
}

impl Solver {
    /// Finds the mistakes in a full or partial attempt. The puzzle needs a solution, and may have
    /// several.
    ///
    /// ```
    /// use kenken::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// let attempt = puzzle.read_attempt("..1.\n....\n....\n....".as_bytes())?;
    /// let review = Solver::new().review(&puzzle, &attempt)?;
    /// assert_eq!(review.mistakes()[0].to_string(), "Row 1 repeats 1 at r1c1 and r1c3.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, puzzle: &Puzzle, attempt: &Attempt) -> Result<Review, ExplainError> {
        let solver = self.started();
        let first = solver.solutions(puzzle).next().transpose()?;
        if first.is_none() {
            return Err(ExplainError::NoSolution);
        }
        let grid = over_givens(puzzle, attempt);
        Ok(Review {
            empty_cells: puzzle
                .cells()
                .filter(|&cell| grid.get(cell).is_none())
                .collect(),
            mistakes: mistakes(puzzle, attempt, &solver)?,
        })
    }
}
