//! A running search, seen as a stream of solutions.

use super::budget::{Budget, GaveUp};
use super::outcome::{End, Outcome};
use super::search::{Boxed, next_solution};
use crate::grid::Grid;

/// The solutions of a puzzle, each once, from [`Solver::solutions`](super::Solver::solutions).
///
/// If the search gives up, the last item says why.
pub struct Solutions<'p> {
    search: Boxed<'p>,
    budget: Budget,
    ended: bool,
}

impl<'p> Solutions<'p> {
    pub(crate) fn new(search: Boxed<'p>, budget: Budget) -> Self {
        Self {
            search,
            budget,
            ended: false,
        }
    }

    /// The search nodes visited so far, the root included.
    pub fn steps(&self) -> u64 {
        self.budget.steps()
    }
}

/// Counts up to `limit` more solutions, and builds only the first.
pub(super) fn tally(search: &mut Boxed<'_>, budget: &mut Budget, limit: u64) -> Outcome {
    let (mut solution, mut count) = (None, 0);
    let end = loop {
        if count == limit {
            break End::ReachedLimit;
        }
        match next_solution(search, budget) {
            Ok(true) => count += 1,
            Ok(false) => break End::Exhausted,
            Err(reason) => break End::GaveUp(reason),
        }
        solution.get_or_insert_with(|| search.solution());
    };
    Outcome {
        solution,
        count,
        steps: budget.steps(),
        end,
        local: None,
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Grid, GaveUp>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let found = next_solution(&mut self.search, &mut self.budget);
        self.ended = found != Ok(true);
        (found.map(|found| found.then(|| self.search.solution()))).transpose()
    }
}

impl std::fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Solutions").field("steps", &self.steps())).finish_non_exhaustive()
    }
}
