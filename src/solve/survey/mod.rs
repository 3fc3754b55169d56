//! Which values each cell has in some solution.
//!
//! A first search lists solutions, and settles everything if it comes to their end. Otherwise each
//! cell is probed with only its unsettled values left. Whatever solutions a probe finds count for
//! every cell, and a probe that runs out of them settles its own cell.

mod ledger;
mod probe;

use std::sync::{Mutex, PoisonError};

pub use ledger::Survey;
use probe::Probes;

use super::budget::GaveUp;
use super::outcome::End;
use super::{Solver, engine};
use crate::puzzle::Puzzle;

/// Listing this many solutions is cheaper than a probe of every cell, and a nearly finished puzzle
/// has no more.
const FIRST_LISTED: u64 = 2048;

/// For counts, the listing is that long for each so many solutions that a candidate needs.
const NEEDED_PER_LISTING: u64 = 32;

/// The share of a time limit that is kept for probes, since a few quick ones prove much.
const TIME_FOR_PROBES: f64 = 0.25;

impl Solver {
    /// Finds the values that each cell has in some solution, and in how many, up to `limit`.
    ///
    /// ```
    /// use kenken::{Cell, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "3\n...\n...\n...\nthermo r1c1 r1c2".parse()?;
    /// let survey = Solver::new().candidates(&puzzle, 100);
    /// assert!(survey.values(Cell::new(0, 0)).eq([1, 2]));
    /// assert_eq!(survey.count(Cell::new(0, 0), 1), 4);
    /// assert_eq!(survey.gave_up(), None);
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    pub fn candidates(&self, puzzle: &Puzzle, limit: u64) -> Survey {
        self.survey(puzzle, limit, FIRST_LISTED)
    }

    /// The same, where the first search stops at `listed` solutions, which are at least 2.
    pub(super) fn survey(&self, puzzle: &Puzzle, limit: u64, listed: u64) -> Survey {
        let (solver, limit) = (self.started(), limit.max(1));
        // Whether a value is possible comes before how often, in case a limit cuts the work short.
        let mut survey = solver.settle(Survey::new(puzzle.value_set()), puzzle, listed);
        survey.raise_limit(limit);
        if survey.gave_up.is_some() || survey.unsettled().next().is_none() {
            return survey;
        }
        let listed = (listed / NEEDED_PER_LISTING).saturating_mul(limit);
        solver.settle(survey, puzzle, listed.max(2))
    }

    /// Settles every candidate up to the survey's limit, unless the solver reaches one of its own.
    fn settle(&self, mut survey: Survey, puzzle: &Puzzle, listed: u64) -> Survey {
        let steps_left = self.budget().steps_left_after(survey.steps);
        let lister = self.sparing(TIME_FOR_PROBES).step_limit(steps_left);
        let (tally, outcome) = probe::tally(&lister, puzzle, listed);
        survey.take(&tally, &outcome, puzzle.cells());
        survey.has_seen_all = outcome.end == End::Exhausted;
        if let Some(refusal @ GaveUp::Refused(_)) = outcome.gave_up() {
            survey.gave_up = Some(refusal.clone());
        }
        if survey.gave_up.is_some() || survey.unsettled().next().is_none() {
            return survey;
        }

        let listing = self.thresholds.lean_listing;
        if let Some(open) = engine::narrowed(&puzzle.model(), listing, &self.budget()) {
            survey.keep_only(&open);
        }
        let survey = Mutex::new(survey);
        Probes::new(self, puzzle, &survey).run();
        survey.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
