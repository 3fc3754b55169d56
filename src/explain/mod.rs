//! Explanations, hints and grades, all from one ladder of human techniques.
//!
//! The ladder shares the puzzle's model with the solvers and none of their search, so tuning a
//! solver never changes a grade.
//!
//! A grade takes whatever the `ladder` finds. An explanation lets it run ahead on a copy of the
//! board, picks the `route` to the cheapest value, keeps the `slice` of findings which that value
//! needs, and leaves it to `telling` to put each into words.

mod account;
mod board;
mod clue;
mod deductions;
mod equation;
mod finding;
mod grade;
mod hint;
mod hint_words;
mod ladder;
mod ledger;
mod phrases;
mod position;
mod premise;
mod route;
mod slice;
mod step;
mod technique_set;
mod techniques;
mod telling;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use board::Board;
pub use deductions::Deductions;
pub use grade::Grade;
pub use hint::{Hint, ShownHint};
pub(crate) use ladder::{level_needing, top_rung};
pub use position::Position;
pub use premise::{Link, Premise};
pub use step::Step;
