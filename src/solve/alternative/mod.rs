//! The algorithms that only run when they are asked for by name, to be compared with the plan's.

mod exact_cover;
mod local;

pub(super) use exact_cover::ExactCover;
pub use local::ParameterError;
pub(super) use local::{Refusal, Setting};
