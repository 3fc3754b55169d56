//! What lets one search start again in place of another, and report no solution twice.

use smallvec::SmallVec;

use crate::grid::{Grid, ValueSet};
use crate::solve::search::Nogood;

#[derive(Clone, Debug)]
pub(super) struct Reported {
    /// The first solutions, up to `capacity`.
    remembered: SmallVec<[Grid; 1]>,
    capacity: usize,
    /// Whether no other solution has been reported.
    is_complete: bool,
    /// Those that an earlier search reported, and that the present one has yet to come to.
    ahead: Vec<Grid>,
}

impl Reported {
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            remembered: SmallVec::new(),
            capacity: capacity.max(1),
            is_complete: true,
            ahead: Vec::new(),
        }
    }

    /// Notes a solution, and says whether it is new. A long count need not build its solutions.
    pub(super) fn accept(&mut self, solution: impl FnOnce() -> Grid) -> bool {
        let has_room = self.remembered.len() < self.capacity;
        if has_room || !self.ahead.is_empty() {
            let solution = solution();
            if let Some(place) = self.ahead.iter().position(|known| *known == solution) {
                self.ahead.swap_remove(place);
                return false;
            }
            debug_assert!(!self.remembered.contains(&solution));
            if has_room {
                self.remembered.push(solution);
            }
        }
        self.is_complete &= has_room;
        true
    }

    pub(super) fn first(&self) -> Option<&Grid> {
        self.remembered.first()
    }

    pub(super) fn take_first(&mut self) -> Option<Grid> {
        std::mem::take(&mut self.remembered).into_iter().next()
    }

    pub(super) fn allows_restart(&self) -> bool {
        self.is_complete
    }

    /// Expects every solution so far to be found again.
    pub(super) fn restart(&mut self) {
        debug_assert!(self.is_complete);
        self.ahead = self.remembered.to_vec();
    }

    /// The solutions ahead, for a search that can itself avoid them.
    pub(super) fn take_as_nogoods(&mut self, values: &ValueSet) -> impl Iterator<Item = Nogood> {
        self.ahead.drain(..).map(|grid| {
            let digits = (grid.values().iter()).filter_map(|&value| values.digit(value));
            digits.enumerate().collect()
        })
    }
}
