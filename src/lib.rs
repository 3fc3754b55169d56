//! A fast engine for KenKen, Sudoku of any size and other Latin-square puzzles.
//!
//! A [`Puzzle`] is a Latin square with a list of [`Constraint`] objects on it, and a [`Solver`]
//! searches it depth first. Sudoku is KenKen with boxes.

mod constraint;
mod grid;
mod puzzle;
mod solve;
mod threads;

pub use constraint::{
    Cage, Candidates, Constraint, Contradiction, Given, Operator, Region, Target,
};
pub use grid::{Cell, Grid, MAX_SIZE, Value};
pub use puzzle::{Puzzle, PuzzleError, Violation};
pub use solve::{Algorithm, GaveUp, Outcome, Solutions, Solver, Verdict};
