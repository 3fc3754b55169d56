//! What solvers know of a puzzle.

mod cage;
mod candidates;
mod fillings;
mod sets;

pub use cage::{Cage, Operator, Target};
pub use candidates::{Candidates, Contradiction};
pub(crate) use fillings::{Filling, MAX_LISTED, Scope};
pub(crate) use sets::{all_different, for_each_set};
