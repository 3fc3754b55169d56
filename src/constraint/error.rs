//! Why a rule or a puzzle cannot be built.

use crate::grid::{Cell, MAX_SIZE, Value};

/// Why a puzzle cannot be built. A well-formed puzzle with no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The grid is empty or too large.
    #[error("the size must be from 1 to {MAX_SIZE}, not {0}")]
    Size(usize),
    /// The puzzle's values include this one twice.
    #[error("the value {0} is listed twice")]
    RepeatedValue(Value),
    /// A rule is about no cell.
    #[error("a rule needs at least one cell")]
    NoCells,
    /// A rule names a cell that the grid lacks.
    #[error("{0} is outside the grid")]
    OutsideGrid(Cell),
    /// A sign, a pair or a region names this cell twice.
    #[error("{0} is listed twice in one rule")]
    RepeatedCell(Cell),
    /// The boxes leave part of the grid uncovered.
    #[error("boxes of {rows}×{columns} do not tile a {size}×{size} grid")]
    #[non_exhaustive]
    BoxesDoNotTile {
        /// The height of a box.
        rows: usize,
        /// The width of a box.
        columns: usize,
        /// The side of the grid.
        size: usize,
    },
    /// A rule is malformed, for this reason.
    #[error("{0}")]
    Malformed(String),
}
