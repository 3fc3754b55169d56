//! A running search, seen as a stream of solutions.

use super::budget::{Budget, GaveUp};
use super::plan::Plan;
use crate::grid::Grid;

/// The solutions of a puzzle, each once, from [`Solver::solutions`](super::Solver::solutions).
///
/// If the search gives up, the last item says why.
pub struct Solutions<'p> {
    plan: Plan<'p>,
    budget: Budget,
    ended: bool,
}

impl<'p> Solutions<'p> {
    pub(super) fn new(plan: Plan<'p>, budget: Budget) -> Self {
        Self {
            plan,
            budget,
            ended: false,
        }
    }

    /// The search nodes visited so far, the root included.
    pub fn steps(&self) -> u64 {
        self.budget.steps()
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Grid, GaveUp>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let found = self.plan.advance(&mut self.budget);
        self.ended = found != Ok(true);
        (found.map(|found| found.then(|| self.plan.solution()))).transpose()
    }
}

impl std::fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Solutions").field("steps", &self.steps())).finish_non_exhaustive()
    }
}
