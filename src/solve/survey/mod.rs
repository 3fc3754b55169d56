//! Which values each cell has in some solution.
//!
//! A first search lists solutions, and settles everything if it comes to their end. Otherwise the
//! lockstep lanes probe each candidate. What they cannot do, such as larger grids, counts and the
//! hardest proofs, is left to [probes](probe) that each have a plan of their own.

mod ledger;
mod probe;

use std::sync::{Mutex, PoisonError};

pub use ledger::Survey;
use probe::Probes;

use super::budget::GaveUp;
use super::derive::Derived;
use super::lockstep::{Lanes, Prober};
use super::outcome::End;
use super::simd::Path;
use super::{Algorithm, Solver, engine};
use crate::puzzle::Puzzle;

/// A puzzle with no more solutions is listed sooner than the lanes could probe it.
const FIRST_LISTED: u64 = 64;

/// Probes with a plan each are slow to set up, so the listing before them is this much longer.
const LONGER_LISTING: u64 = 32;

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
        let mut survey = Survey::new(puzzle.value_set());
        // Whether a value is possible comes before how often, in case a limit cuts the work short.
        if self.algorithm == Algorithm::Auto && puzzle.size() <= Lanes::MAX_SIZE {
            solver.list(&mut survey, puzzle, listed);
            solver.probe_in_lanes(&mut survey, puzzle);
        } else {
            solver.list(&mut survey, puzzle, listed * LONGER_LISTING);
        }
        let mut survey = solver.probe(survey, puzzle);
        survey.raise_limit(limit);
        solver.list(&mut survey, puzzle, listed.saturating_mul(limit));
        solver.probe(survey, puzzle)
    }

    fn list(&self, survey: &mut Survey, puzzle: &Puzzle, listed: u64) {
        if survey.is_over() {
            return;
        }
        let steps_left = self.budget().steps_left_after(survey.steps);
        let lister = self.sparing(TIME_FOR_PROBES).step_limit(steps_left);
        let (tally, outcome) = probe::tally(&lister, puzzle, listed);
        survey.take(&tally, &outcome, puzzle.cells());
        survey.has_seen_all = outcome.end == End::Exhausted;
        if let Some(refusal @ GaveUp::Refused(_)) = outcome.gave_up() {
            survey.gave_up = Some(refusal.clone());
        }
    }

    fn probe_in_lanes(&self, survey: &mut Survey, puzzle: &Puzzle) {
        if survey.is_over() {
            return;
        }
        let (model, most) = (puzzle.model(), self.thresholds.derived_in_lockstep);
        let lanes = |derived| Lanes::new(&model, &derived, most, Path::chosen());
        let Some(lanes) = Derived::of(&model).and_then(lanes) else {
            return;
        };
        let budget = self.budget();
        let mut budget = budget.slice(budget.steps_left_after(survey.steps));
        let mut prober = Prober::new(lanes, survey.unsettled_digits());
        let result = prober.run(self.thresholds.probe_patience, &mut budget);
        survey.take_findings(prober.findings());
        survey.steps += budget.steps();
        survey.gave_up = result.err().filter(|_| !survey.is_over());
    }

    /// Settles every candidate up to the survey's limit, unless the solver reaches one of its own.
    fn probe(&self, mut survey: Survey, puzzle: &Puzzle) -> Survey {
        if survey.is_over() {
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
