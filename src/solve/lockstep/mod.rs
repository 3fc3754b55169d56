//! One puzzle in sixteen lanes, which propagate in lockstep, on any grid up to 16×16.
//!
//! The lanes hold the nodes of one search [tree], or each runs a [probe] of another candidate.
//! There are as many lanes on every processor, so that all find solutions in the same order.

mod boxes;
mod branch;
mod cells;
mod compile;
mod lanes;
mod probe;
mod round;
mod rules;
mod stack;
mod target;
mod tree;

pub(super) use lanes::Lanes;
pub(super) use probe::Prober;
pub(super) use tree::Lockstep;

const LANES: usize = 16;
