//! Why a player can get no help with a puzzle.

use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::{GaveUp, Solver, Verdict};

/// Why a puzzle gets no review, explanation, hint or grade, or no clue taken out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExplainError {
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has several, so no chain of deductions leads to one.
    #[error("the puzzle is not unique: it has more than one solution")]
    NotUnique,
    /// A limit of the solver was reached.
    #[error("gave up: {0}")]
    GaveUp(#[from] GaveUp),
}

impl Solver {
    pub(crate) fn only_solution(&self, puzzle: &Puzzle) -> Result<Grid, ExplainError> {
        let outcome = self.count(puzzle, 2);
        match (outcome.verdict(), outcome.gave_up()) {
            (Verdict::Several, _) => Err(ExplainError::NotUnique),
            (_, Some(reason)) => Err(reason.clone().into()),
            _ => outcome.into_solution().ok_or(ExplainError::NoSolution),
        }
    }
}
