//! The limits on the many small searches that a diagnosis makes.

use std::cell::Cell;

use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// The steps for each search.
const PROBE_STEPS: u64 = 50_000;

/// The steps that are always allowed, since they settle most questions.
pub(super) const FEW_STEPS: u64 = 100;

/// Even a search of no steps takes time for each cell. All of them together get this many cells.
const CELLS_TO_SET_UP: usize = 2_000_000;

/// Runs many searches of about the same puzzle. Each is limited, and so are all of them together.
pub(super) struct Probe {
    solver: Solver,
    steps: u64,
    steps_left: Cell<u64>,
    searches_left: Cell<usize>,
}

impl Probe {
    /// `spent` is what the search of the whole puzzle took.
    pub(super) fn new(solver: &Solver, puzzle: &Puzzle, spent: u64) -> Self {
        let steps = PROBE_STEPS.max(2 * spent);
        Self {
            solver: solver.started(),
            steps,
            steps_left: (10 * steps).into(),
            searches_left: (CELLS_TO_SET_UP / puzzle.size().pow(2)).into(),
        }
    }

    /// Allows this many times the steps.
    pub(super) fn times(self, factor: u64) -> Self {
        Self {
            steps: self.steps.saturating_mul(factor),
            steps_left: self.steps_left.get().saturating_mul(factor).into(),
            ..self
        }
    }

    /// The solver for one more search, unless the time or the searches have run out.
    pub(super) fn solver(&self) -> Option<Solver> {
        self.solver_within(u64::MAX)
    }

    fn solver_within(&self, most_steps: u64) -> Option<Solver> {
        self.solver.budget().check_clock().ok()?;
        self.searches_left
            .set(self.searches_left.get().checked_sub(1)?);
        let steps = self
            .steps
            .min(self.steps_left.get())
            .clamp(FEW_STEPS, most_steps);
        Some(self.solver.clone().step_limit(steps))
    }

    pub(super) fn spend(&self, steps: u64) {
        self.steps_left
            .set(self.steps_left.get().saturating_sub(steps));
    }

    /// The number of solutions up to `limit`, unless that takes too long to find. The puzzle is
    /// built only if it will be searched.
    pub(super) fn count(&self, limit: u64, puzzle: impl FnOnce() -> Puzzle) -> Option<u64> {
        self.count_within(u64::MAX, limit, puzzle)
    }

    /// The same, with at most this many steps, which are no fewer than [`FEW_STEPS`].
    pub(super) fn count_within(
        &self,
        most_steps: u64,
        limit: u64,
        puzzle: impl FnOnce() -> Puzzle,
    ) -> Option<u64> {
        let outcome = self.solver_within(most_steps)?.count(&puzzle(), limit);
        self.spend(outcome.steps());
        outcome.gave_up().is_none().then_some(outcome.count())
    }
}
