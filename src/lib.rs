//! A fast engine for KenKen, Sudoku of any size and other Latin-square puzzles.
//!
//! A [`Puzzle`] is a Latin square with a list of [`Constraint`] objects on it, and a [`Solver`]
//! searches it depth first. Sudoku is KenKen with boxes.
//!
//! ```
//! use kenken::{Puzzle, Solver, Verdict};
//!
//! let puzzle: Puzzle = "
//!     4
//!     AAAB
//!     CCDB
//!     EFDG
//!     EFGG
//!     A * 24
//!     B / 2
//!     C * 4
//!     D - 1
//!     E / 2
//!     F - 2
//!     G + 8
//! "
//! .parse()?;
//!
//! let outcome = Solver::new().count(&puzzle, 2);
//! assert_eq!(outcome.verdict(), Verdict::Unique);
//! puzzle.verify(outcome.solution().unwrap())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some helpers serve only the command line. The default build still reports what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod constraint;
mod explain;
mod format;
mod generate;
mod grid;
mod puzzle;
mod render;
mod solve;
mod threads;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;
mod words;

pub use constraint::{
    Adjacency, Cage, Candidates, Constraint, Contradiction, Given, Inequality, Marks, Operator,
    Region, Side, Target, Towers,
};
pub use explain::{ExplainError, Grade, Hint, Level, Step, Technique};
pub use format::{Batch, CageClue, Format, ParseError, Reader, WriteError};
pub use generate::{GenerateError, Generator, Kind, Puzzles, Symmetry};
pub use grid::{Attempt, Cell, Grid, MAX_SIZE, SudokuLine, Value};
pub use puzzle::{Puzzle, PuzzleError, Violation};
pub use solve::{
    Algorithm, GaveUp, LineOutcome, Outcome, ParameterError, Solutions, Solver, Verdict,
};
