//! Explanations, hints and grades, all from one ladder of human techniques.
//!
//! The ladder shares the puzzle's model with the solvers and none of their search, so tuning a
//! solver never changes a grade.

mod board;
mod clue;
mod deductions;
mod finding;
mod grade;
mod hint;
mod ladder;
mod position;
mod seen;
mod step;
mod techniques;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub use deductions::Deductions;
pub use grade::Grade;
pub use hint::{Hint, ShownHint};
pub use position::Position;
pub use step::Step;
