//! What a search found.

use super::budget::GaveUp;
use crate::grid::{Grid, SudokuLine, ValueSet};

/// The result of [`Solver::solve`](super::Solver::solve) or [`Solver::count`](super::Solver::count).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) solution: Option<Grid>,
    pub(crate) count: u64,
    pub(crate) steps: u64,
    pub(crate) end: End,
    pub(crate) local: Option<LocalStats>,
}

/// What only a local search has to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LocalStats {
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
    #[inline]
    fn gave_up(&self) -> Option<&GaveUp> {
        match self {
            Self::GaveUp(reason) => Some(reason),
            Self::Exhausted | Self::ReachedLimit => None,
        }
    }

    #[inline]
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
    /// The outcome of an exact search.
    pub(super) fn new(solution: Option<Grid>, (count, end): (u64, End), steps: u64) -> Self {
        Self {
            solution,
            count,
            steps,
            end,
            local: None,
        }
    }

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
        self.local.map(|stats| stats.restarts)
    }

    /// The lowest cost that a local search reached, which is 0 at a solution.
    pub fn best_cost(&self) -> Option<u32> {
        self.local.map(|stats| stats.best_cost)
    }

    /// Why the search stopped early, if it did.
    pub fn gave_up(&self) -> Option<&GaveUp> {
        self.end.gave_up()
    }
}

/// The [`Outcome`] for a [`SudokuLine`]. It owns no heap memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineOutcome {
    pub(super) solution: Option<SudokuLine>,
    pub(super) count: u64,
    pub(super) steps: u64,
    pub(super) end: End,
}

impl LineOutcome {
    /// What the search established.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        self.end.verdict(self.count)
    }

    /// The first solution found, unless the lines were only counted.
    #[inline]
    pub fn solution(&self) -> Option<&SudokuLine> {
        self.solution.as_ref()
    }

    /// The solutions found, up to the limit. It is a lower bound if the search gave up.
    #[inline]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The search nodes visited, the root included.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Why the search stopped early, if it did.
    #[inline]
    pub fn gave_up(&self) -> Option<&GaveUp> {
        self.end.gave_up()
    }

    /// The outcome for a puzzle whose nine values are `values`.
    pub(super) fn into_outcome(self, values: &ValueSet) -> Outcome {
        let solution = self.solution.map(|line| {
            let digits = line.as_bytes().iter().map(|byte| usize::from(byte - b'1'));
            Grid::from_digits(values, digits)
        });
        Outcome::new(solution, (self.count, self.end), self.steps)
    }
}

impl From<LineOutcome> for Outcome {
    fn from(outcome: LineOutcome) -> Self {
        outcome.into_outcome(&ValueSet::one_to(9))
    }
}
