//! A running search, seen as a stream of solutions.

use super::budget::{Budget, GaveUp};
use super::outcome::{End, Outcome};
use crate::grid::Grid;

/// An exact search that can be paused at each solution.
pub(crate) trait Search: Send {
    /// Moves to the next solution, and says whether there was one.
    fn advance(&mut self, budget: &mut Budget) -> Result<bool, GaveUp>;

    /// The solution that `advance` stopped at.
    fn solution(&self) -> Grid;
}

/// The solutions of a puzzle, each once, from [`Solver::solutions`](super::Solver::solutions).
///
/// If the search gives up, the last item says why.
pub struct Solutions<'p> {
    search: Box<dyn Search + 'p>,
    budget: Budget,
    ended: bool,
}

impl<'p> Solutions<'p> {
    pub(crate) fn new(search: Box<dyn Search + 'p>, budget: Budget) -> Self {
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

    /// Counts up to `limit` solutions, and builds only the first.
    pub(crate) fn tally(mut self, limit: u64) -> Outcome {
        let (mut solution, mut count) = (None, 0);
        let end = loop {
            if count == limit {
                break End::ReachedLimit;
            }
            match self.search.advance(&mut self.budget) {
                Ok(true) => count += 1,
                Ok(false) => break End::Exhausted,
                Err(reason) => break End::GaveUp(reason),
            }
            solution.get_or_insert_with(|| self.search.solution());
        };
        Outcome {
            solution,
            count,
            steps: self.steps(),
            end,
        }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Grid, GaveUp>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let found = self.search.advance(&mut self.budget);
        self.ended = found != Ok(true);
        (found.map(|found| found.then(|| self.search.solution()))).transpose()
    }
}

impl std::fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Solutions").field("steps", &self.steps())).finish_non_exhaustive()
    }
}
