//! Why a player can get no help with a puzzle.

use crate::solve::GaveUp;

/// Why a puzzle gets no review, explanation, hint or grade.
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
