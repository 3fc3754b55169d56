//! What is wrong with a puzzle, or with an attempt at one.

mod attempt;
mod clash;
mod repair;

pub(crate) use attempt::{Mistake, mistakes};
pub(crate) use clash::Clash;
pub(crate) use repair::Repair;

use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::{GaveUp, Solver};

/// The steps for each of the many small searches that a diagnosis makes.
const PROBE_STEPS: u64 = 50_000;

pub(crate) enum Diagnosis {
    Unique(Grid),
    Several([Grid; 2]),
    /// The repairs come likeliest first.
    None(Clash, Vec<Repair>),
}

pub(crate) fn diagnose(puzzle: &Puzzle, solver: &Solver) -> Result<Diagnosis, GaveUp> {
    let mut solutions = solver.solutions(puzzle);
    let Some(first) = solutions.next().transpose()? else {
        let probe = Probe::new(solver, solutions.steps());
        let clash = Clash::find(puzzle, &probe);
        let repairs = repair::find(puzzle, &clash, &probe);
        return Ok(Diagnosis::None(clash, repairs));
    };
    Ok(match solutions.next().transpose()? {
        Some(second) => Diagnosis::Several([first, second]),
        None => Diagnosis::Unique(first),
    })
}

/// Runs the searches of one diagnosis. Each is limited, and so are all of them together.
struct Probe {
    solver: Solver,
    steps: u64,
    steps_left: std::cell::Cell<u64>,
    deadline: Option<std::time::Instant>,
}

impl Probe {
    /// `spent` is what the search of the whole puzzle took.
    fn new(solver: &Solver, spent: u64) -> Self {
        let steps = PROBE_STEPS.max(2 * spent);
        Self {
            solver: solver.clone(),
            steps,
            steps_left: (10 * steps).into(),
            deadline: solver.deadline(),
        }
    }

    fn solver(&self) -> Solver {
        // A few steps are always allowed, since they settle most questions.
        let steps = self.steps.min(self.steps_left.get()).max(100);
        self.solver.clone().step_limit(steps).until(self.deadline)
    }

    fn spend(&self, steps: u64) {
        self.steps_left
            .set(self.steps_left.get().saturating_sub(steps));
    }

    /// The number of solutions up to `limit`, unless that takes too long to find.
    fn count(&self, puzzle: &Puzzle, limit: u64) -> Option<u64> {
        let outcome = self.solver().count(puzzle, limit);
        self.spend(outcome.steps());
        outcome.gave_up().is_none().then_some(outcome.count())
    }
}
