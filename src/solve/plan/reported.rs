//! What lets searches cover the same ground, and report no solution twice.
//!
//! The first solutions are remembered, for all threads and both [sides](Side). The side that finds
//! one too many has *won*: it goes on alone, and can no longer start again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use super::race::{Race, Side};
use super::run::Run;
use crate::grid::Grid;
use crate::threads::lock;

/// What all parts of one plan share.
#[derive(Debug, Default)]
pub(super) struct Common {
    /// Each with whether either side may still come to it.
    remembered: BTreeMap<Grid, [bool; 2]>,
    pub(super) winner: Option<Side>,
    pub(super) race: Race,
    pub(super) runs: Vec<Run>,
}

impl Common {
    /// Whether a part must end, since others will report all that it could.
    pub(super) fn has_dropped(&self, side: Side, run: Option<usize>) -> bool {
        self.winner.is_some_and(|winner| winner != side)
            || side == Side::Main && run.is_some_and(|run| self.runs[run].is_taken_back)
    }

    fn add_run(&mut self, run: Run) -> usize {
        self.runs.push(run);
        self.runs.len() - 1
    }
}

#[derive(Clone, Debug)]
pub(super) struct Reported {
    first: Option<Grid>,
    /// Most puzzles end before they need it.
    common: Option<Arc<Mutex<Common>>>,
    capacity: usize,
    /// The place of the main search among the common runs.
    run: Option<usize>,
    /// Once this part has reported more than is remembered, those of the remembered solutions that
    /// it may still come to, in order.
    ahead: Option<Vec<Grid>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Find {
    New,
    Repeat,
    /// Another part will report it, since the other side has won or this one has restarted.
    Lost,
}

impl Reported {
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            first: None,
            common: None,
            capacity,
            run: None,
            ahead: None,
        }
    }

    pub(super) fn common(&mut self) -> MutexGuard<'_, Common> {
        lock(self.common.get_or_insert_with(|| {
            let remembered = self
                .first
                .iter()
                .map(|first| (first.clone(), [false, true]))
                .collect();
            Arc::new(Mutex::new(Common {
                remembered,
                ..Common::default()
            }))
        }))
    }

    pub(super) fn run(&mut self) -> usize {
        let run = self.run;
        let run = run.unwrap_or_else(|| self.common().add_run(Run::default()));
        *self.run.insert(run)
    }

    /// The record for another part of the same plan.
    pub(super) fn share(&mut self) -> Self {
        self.run();
        self.clone()
    }

    /// Notes a solution. A long count need not build its solutions.
    pub(super) fn accept(&mut self, side: Side, solution: impl FnOnce() -> Grid) -> Find {
        match &mut self.ahead {
            Some(ahead) if ahead.is_empty() => Find::New,
            Some(ahead) => ahead.binary_search(&solution()).map_or(Find::New, |place| {
                ahead.remove(place);
                Find::Repeat
            }),
            None if self.first.is_none() && self.common.is_none() => {
                self.first = Some(solution());
                Find::New
            }
            None => self.remember(side, solution()),
        }
    }

    fn remember(&mut self, side: Side, solution: Grid) -> Find {
        let (capacity, run) = (self.capacity, self.run);
        let first = self.first.is_none().then(|| solution.clone());
        let mut common = self.common();
        let mut ahead = None;
        if common.has_dropped(side, run) {
            return Find::Lost;
        } else if let Some(is_ahead) = common.remembered.get_mut(&solution) {
            is_ahead[side as usize] = false;
            return Find::Repeat;
        } else if common.remembered.len() < capacity {
            common
                .remembered
                .insert(solution, [side != Side::Main, side != Side::Rival]);
        } else {
            common.winner = Some(side);
            let grids = common
                .remembered
                .iter()
                .filter(|(_, is_ahead)| is_ahead[side as usize]);
            ahead = Some(grids.map(|(grid, _)| grid.clone()).collect());
        }
        drop(common);
        self.ahead = ahead;
        self.first = self.first.take().or(first);
        Find::New
    }

    pub(super) fn first(&self) -> Option<&Grid> {
        self.first.as_ref()
    }

    pub(super) fn into_first(self) -> Option<Grid> {
        self.first
    }

    pub(super) fn allows_restart(&self) -> bool {
        self.ahead.is_none()
    }

    /// Expects the main search to find every solution so far again: in the `next` run of the same
    /// search, or else in a new search.
    pub(super) fn restart(&mut self, next: Option<Run>) {
        debug_assert!(self.allows_restart());
        self.run = None;
        if self.first.is_some() || self.common.is_some() {
            let mut common = self.common();
            common.race.note_restart();
            (common.remembered.values_mut())
                .for_each(|is_ahead| is_ahead[Side::Main as usize] = true);
            let run = next.map(|next| common.add_run(next));
            drop(common);
            self.run = run;
        }
    }
}
