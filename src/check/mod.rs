//! What is wrong with a puzzle, with an attempt at one, or with an algorithm's answers.

mod attempt;
mod balance;
mod candidates;
mod clash;
mod clue;
mod diagnosis;
mod error;
mod measurement;
mod probe;
mod redundancy;
mod repair;
mod review;
#[cfg(test)]
mod tests;

pub use attempt::Mistake;
pub(crate) use attempt::mistakes;
pub use clash::Clash;
pub use clue::Clue;
pub use diagnosis::Diagnosis;
pub use error::ExplainError;
pub use measurement::Measurement;
pub use redundancy::{Minimised, Redundancy};
pub use repair::Repair;
pub use review::Review;
