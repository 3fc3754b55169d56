//! What every exact search can do.

use super::budget::{Budget, GaveUp};
use crate::grid::Grid;

pub(crate) type Boxed<'p> = Box<dyn Search<'p> + 'p>;

pub(crate) enum Progress<'p> {
    Solution,
    Exhausted,
    /// The search has stalled, and this one takes over the solutions that are left.
    HandOver(Boxed<'p>),
}

/// An exact search that pauses at each solution.
pub(crate) trait Search<'p>: Send {
    /// Searches on. One that can be split can also go on after [`GaveUp::StepLimit`].
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress<'p>, GaveUp>;

    /// The solution that `advance` stopped at.
    fn solution(&self) -> Grid;

    /// Gives away a large part of what is left to search.
    fn split(&mut self) -> Option<Boxed<'p>> {
        None
    }
}

/// Moves to the next solution, and says whether there was one.
pub(super) fn next_solution(search: &mut Boxed<'_>, budget: &mut Budget) -> Result<bool, GaveUp> {
    loop {
        match search.advance(budget)? {
            Progress::Solution => return Ok(true),
            Progress::Exhausted => return Ok(false),
            Progress::HandOver(next) => *search = next,
        }
    }
}
