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
//!
//! | To | Start at |
//! |---|---|
//! | Read files, or stream Sudoku lines | [`Reader`], [`Solver::solve_lines`] |
//! | Find what is wrong in a puzzle or an attempt | [`Solver::diagnose`], [`Solver::review`] |
//! | Learn what a draft allows, and which clues can go | [`Solver::candidates`], [`Solver::estimate`], [`Solver::minimise`] |
//! | Hint, explain or grade | [`Solver::hint`], [`Solver::deductions`], [`Solver::grade`] |
//! | Make, enter or draw a puzzle | [`Generator`], [`Editor`], [`Tool`] |
//! | Draw or print | [`Drawing`], and `Book` with the `pdf` feature |
//! | Compare algorithms | [`Measurement`] |

mod canonical;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod constraint;
mod edit;
mod explain;
mod format;
mod generate;
mod grid;
mod model;
mod puzzle;
mod render;
mod solve;
mod technique;
mod threads;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;
mod words;

pub use canonical::PuzzleId;
pub use check::{
    Clash, Clue, Diagnosis, ExplainError, Measurement, Minimised, Mistake, Redundancy, Repair,
    Review,
};
pub use constraint::Constraint;
pub use constraint::rules::*;
pub use edit::{DrawnClue, Editor, Gesture, Input, InputKind, Sketch, Tool};
pub use explain::{Deductions, Grade, Hint, Link, Position, Premise, ShownHint, Step};
pub use format::{
    Answer, Answers, Batch, CageClue, Format, ParseError, Passage, Reader, WriteError,
};
pub use generate::{GenerateError, Generator, Kind, Puzzles, Record, Records, Symmetry, Variant};
pub use grid::{Attempt, Cell, Grid, MAX_SIZE, Side, SudokuLine, Value};
pub use model::{Cage, Candidates, Contradiction, Operator, Target};
pub use puzzle::{Puzzle, PuzzleError, Violation};
pub use render::Drawing;
#[cfg(feature = "pdf")]
pub use render::{
    Book, BookWarning, Font, FontError, Form, Paper, PdfFile, ReplaceError, TrimSize, TrimSizeError,
};
pub use solve::{
    Algorithm, Estimate, GaveUp, LineOutcome, Outcome, ParameterError, Solutions, Solver, Survey,
    Verdict,
};
pub use technique::{Level, Technique};
