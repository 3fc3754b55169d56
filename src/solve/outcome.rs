//! What a search found.

use super::GaveUp;
use crate::grid::Grid;

/// The result of [`Solver::solve`](super::Solver::solve) or [`Solver::count`](super::Solver::count).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) solution: Option<Grid>,
    pub(crate) count: u64,
    pub(crate) steps: u64,
    pub(crate) end: End,
    pub(crate) walked: Option<Walked>,
}

/// What only a local search has to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Walked {
    pub(crate) restarts: u64,
    pub(crate) best_cost: u32,
}

/// Why a search stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exhausted,
    ReachedLimit,
    GaveUp(GaveUp),
}

impl End {
    pub(crate) fn verdict(&self, count: u64) -> Verdict {
        match (count, self) {
            (2.., _) => Verdict::Several,
            (1, Self::Exhausted) => Verdict::Unique,
            (1, Self::ReachedLimit) => Verdict::Solvable,
            (0, Self::Exhausted) => Verdict::NoSolution,
            _ => Verdict::GaveUp,
        }
    }
}

/// What is known about the number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// There is none.
    NoSolution,
    /// There is exactly one.
    Unique,
    /// There are two or more.
    Several,
    /// There is one, and the search was not asked to look for a second.
    Solvable,
    /// The search stopped before it could tell.
    GaveUp,
}

impl Outcome {
    /// What the search established.
    pub fn verdict(&self) -> Verdict {
        self.end.verdict(self.count)
    }

    /// The first solution found.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// The first solution found, by value.
    pub fn into_solution(self) -> Option<Grid> {
        self.solution
    }

    /// The solutions found, up to the limit. It is a lower bound if the search gave up.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The search nodes visited, the root included, or the moves that a local search tried.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How often a local search started again or reheated.
    pub fn restarts(&self) -> Option<u64> {
        self.walked.map(|walked| walked.restarts)
    }

    /// The lowest cost that a local search reached, which is 0 at a solution.
    pub fn best_cost(&self) -> Option<u32> {
        self.walked.map(|walked| walked.best_cost)
    }

    /// Why the search stopped early, if it did.
    pub fn gave_up(&self) -> Option<&GaveUp> {
        match &self.end {
            End::GaveUp(reason) => Some(reason),
            End::Exhausted | End::ReachedLimit => None,
        }
    }
}
