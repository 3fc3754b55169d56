//! Which values each cell has in some solution.
//!
//! A first search lists solutions, and settles everything if it comes to their end. Otherwise each
//! cell is probed with only its unsettled values left. Whatever solutions a probe finds count for
//! every cell, and a probe that runs out of them settles its own cell.

mod ledger;
mod probe;

use std::sync::Mutex;

pub use ledger::Survey;
use probe::Probes;

use super::budget::GaveUp;
use super::{Solver, engine};
use crate::puzzle::Puzzle;

/// The first search lists this many solutions for each one that a candidate needs. Listing them is
/// cheaper than a probe of every cell, and a nearly finished puzzle has no more.
const LISTED_PER_UNIT: u64 = 64;
const LEAST_LISTED: u64 = 2000;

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
        let listed = limit.saturating_mul(LISTED_PER_UNIT).max(LEAST_LISTED);
        self.survey(puzzle, limit.max(1), listed)
    }

    /// The same, where the first search stops at `listed` solutions, which are at least 2.
    pub(super) fn survey(&self, puzzle: &Puzzle, limit: u64, listed: u64) -> Survey {
        let (solver, mut survey) = (self.started(), Survey::new(puzzle.value_set(), limit));
        let (tally, outcome) = probe::tally(&solver.sparing(TIME_FOR_PROBES), puzzle, listed);
        survey.take(&tally, &outcome, puzzle.cells());
        if let Some(refusal @ GaveUp::Refused(_)) = outcome.gave_up() {
            survey.gave_up = Some(refusal.clone());
        }
        if survey.gave_up.is_some() || survey.unsettled().next().is_none() {
            return survey;
        }

        let listing = self.thresholds.lean_listing;
        if let Some(open) = engine::narrowed(&puzzle.model(), listing, &solver.budget()) {
            survey.keep_only(&open);
        }
        let survey = Mutex::new(survey);
        Probes::new(&solver, puzzle, &survey).run();
        survey
            .into_inner()
            .unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}
