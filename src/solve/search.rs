//! What every exact search can do.

use super::budget::{Budget, GaveUp};
use crate::grid::{Grid, Mask};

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

/// What lets one search start again in place of another, and report no solution twice.
#[derive(Clone, Debug, Default)]
pub(super) struct Reported {
    /// The digits of the first solution.
    first: Option<Vec<usize>>,
    has_second: bool,
}

impl Reported {
    /// Notes a solution, given as a mask for each cell, and says whether it is new.
    pub(super) fn accept<M: Mask>(&mut self, cells: impl Iterator<Item = M>) -> bool {
        let digits = cells.map(M::lowest);
        let Some(first) = &self.first else {
            self.first = Some(digits.collect());
            return true;
        };
        let is_new = digits.ne(first.iter().copied());
        self.has_second |= is_new;
        is_new
    }

    pub(super) fn first(&self) -> Option<&[usize]> {
        self.first.as_deref()
    }

    /// Only the first solution is remembered.
    pub(super) fn allows_new_start(&self) -> bool {
        !self.has_second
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

/// Every solution, with each search split after every few steps if `splits`.
#[cfg(test)]
pub(super) fn drain(first: Boxed<'_>, splits: bool, hand_overs: &mut usize) -> Vec<Grid> {
    let (mut searches, mut found) = (vec![first], Vec::new());
    while let Some(mut search) = searches.pop() {
        match search.advance(&mut Budget::new(None, 7)) {
            Ok(Progress::Exhausted) => continue,
            Ok(Progress::Solution) => found.push(search.solution()),
            Ok(Progress::HandOver(next)) => (search, *hand_overs) = (next, *hand_overs + 1),
            Err(_) => searches.extend(splits.then(|| search.split()).flatten()),
        }
        searches.push(search);
    }
    found.sort();
    found
}
