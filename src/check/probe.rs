//! The limits on the many small searches that a diagnosis makes.

use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// The steps for each search.
const PROBE_STEPS: u64 = 50_000;

/// Runs the searches of one diagnosis. Each is limited, and so are all of them together.
pub(super) struct Probe {
    solver: Solver,
    steps: u64,
    steps_left: std::cell::Cell<u64>,
    deadline: Option<std::time::Instant>,
}

impl Probe {
    /// `spent` is what the search of the whole puzzle took.
    pub(super) fn new(solver: &Solver, spent: u64) -> Self {
        let steps = PROBE_STEPS.max(2 * spent);
        Self {
            solver: solver.clone(),
            steps,
            steps_left: (10 * steps).into(),
            deadline: solver.deadline(),
        }
    }

    pub(super) fn solver(&self) -> Solver {
        // A few steps are always allowed, since they settle most questions.
        let steps = self.steps.min(self.steps_left.get()).max(100);
        self.solver.clone().step_limit(steps).until(self.deadline)
    }

    pub(super) fn spend(&self, steps: u64) {
        self.steps_left
            .set(self.steps_left.get().saturating_sub(steps));
    }

    /// The number of solutions up to `limit`, unless that takes too long to find.
    pub(super) fn count(&self, puzzle: &Puzzle, limit: u64) -> Option<u64> {
        let outcome = self.solver().count(puzzle, limit);
        self.spend(outcome.steps());
        outcome.gave_up().is_none().then_some(outcome.count())
    }
}
