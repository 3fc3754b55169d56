//! Finding and counting solutions.

mod algorithm;
mod alternative;
mod batch;
mod budget;
mod classic;
mod derive;
mod dfs;
mod engine;
mod estimate;
mod learn;
mod leftovers;
mod lockstep;
mod outcome;
mod parallel;
mod plan;
mod search;
mod simd;
mod solutions;
mod survey;
#[cfg(test)]
mod tests;
mod tiling;
mod trace;

use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use algorithm::Algorithm;
pub use alternative::ParameterError;
use alternative::{ExactCover, Refusal, Setting};
pub(crate) use budget::Budget;
pub use budget::GaveUp;
use budget::Stop;
pub use estimate::Estimate;
pub(crate) use outcome::End;
pub use outcome::{LineOutcome, Outcome, Verdict};
use plan::{Plan, Thresholds, Visit};
pub use solutions::Solutions;
pub use survey::Survey;

use crate::puzzle::Puzzle;

/// Solves and counts. By default it picks the algorithm, uses one thread and has no time limit.
///
/// ```
/// use kenken::{Puzzle, Solver, Verdict};
///
/// let mut puzzle = Puzzle::new(4)?;
/// puzzle.add_boxes(2, 2)?;
///
/// let solver = Solver::new();
/// assert_eq!(solver.count(&puzzle, 2).verdict(), Verdict::Several);
/// assert_eq!(solver.count(&puzzle, u64::MAX).count(), 288);
/// for solution in solver.solutions(&puzzle).take(3) {
///     puzzle.verify(&solution?)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    algorithm: Algorithm,
    pub(crate) threads: usize,
    timeout: Option<Duration>,
    /// When the timeout ends, once it is running.
    deadline: Option<Instant>,
    stop: Option<Stop>,
    step_limit: u64,
    pub(crate) seed: u64,
    propagates_first: bool,
    settings: Vec<Setting>,
    thresholds: &'static Thresholds,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            threads: 1,
            timeout: None,
            deadline: None,
            stop: None,
            step_limit: u64::MAX,
            seed: 0,
            propagates_first: false,
            settings: Vec::new(),
            thresholds: &plan::TUNED,
        }
    }
}

impl Solver {
    /// A solver with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the algorithm.
    #[must_use]
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Allows this many threads, which speed up a count, a survey or a batch. Counts and first
    /// solutions are the same for any number.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Gives up on a puzzle after this long.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Gives up as at a time limit once `must_stop` returns true, which it must then go on doing.
    /// Each searching thread asks it every few dozen steps. Use it for Ctrl-C or a Cancel button,
    /// or for a clock of your own where there is none, as in WebAssembly.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use kenken::{GaveUp, Puzzle, Solver};
    ///
    /// static IS_CANCELLED: AtomicBool = AtomicBool::new(true);
    /// let solver = Solver::new().stop_when(|| IS_CANCELLED.load(Ordering::Relaxed));
    /// assert_eq!(solver.count(&Puzzle::new(9)?, u64::MAX).gave_up(), Some(&GaveUp::Timeout));
    /// # Ok::<(), kenken::PuzzleError>(())
    /// ```
    #[must_use]
    pub fn stop_when(
        mut self,
        must_stop: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.stop = Some(Stop(Arc::new(must_stop)));
        self
    }

    /// Gives up on a puzzle after this many search nodes. Unlike a timeout, it needs no clock.
    #[must_use]
    pub fn step_limit(mut self, steps: u64) -> Self {
        self.step_limit = steps;
        self
    }

    /// Sets the seed of a local search or an estimate, which is otherwise 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Lets a local search narrow the candidates by propagation before it starts.
    #[must_use]
    pub fn propagate_first(mut self) -> Self {
        self.propagates_first = true;
        self
    }

    /// Sets a parameter of the local search that [`algorithm`](Self::algorithm) chose.
    ///
    /// ```
    /// use kenken::{Algorithm, Puzzle, Solver};
    ///
    /// let solver = Solver::new().algorithm(Algorithm::Tabu).parameter("tenure", 5)?;
    /// assert_eq!(solver.solve(&Puzzle::new(6)?).best_cost(), Some(0));
    /// assert!(solver.parameter("temperature", 1).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parameter(mut self, name: &str, value: impl ToString) -> Result<Self, ParameterError> {
        self.settings
            .push(Setting::new(self.algorithm, name, &value.to_string())?);
        Ok(self)
    }

    /// When a search that starts now must end.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        // Without a timeout it must not read the clock, since WebAssembly has none.
        let timeout = self.timeout?;
        self.deadline
            .or_else(|| Instant::now().checked_add(timeout))
    }

    /// A solver whose searches all share one time limit, which starts now unless it is running.
    pub(crate) fn started(&self) -> Self {
        Self {
            deadline: self.deadline(),
            ..self.clone()
        }
    }

    /// A solver whose searches end when only this `share` of the time that is left remains.
    pub(crate) fn sparing(&self, share: f64) -> Self {
        let sooner =
            |end: Instant| end - end.saturating_duration_since(Instant::now()).mul_f64(share);
        Self {
            deadline: self.deadline().map(sooner),
            ..self.clone()
        }
    }

    /// A solver whose searches each take no more than `steps`, or its own limit if that is lower.
    pub(crate) fn within(&self, steps: u64) -> Self {
        self.clone().step_limit(steps.min(self.step_limit))
    }

    /// Finds the first solution.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        self.count(puzzle, 1)
    }

    /// Counts solutions up to `limit`, and keeps one. A limit of 2 tests uniqueness.
    ///
    /// On one thread the solution is the first. On more it is whichever a thread finds first.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Outcome {
        if limit == 1 && !self.algorithm.is_exact() {
            return self.search_locally(puzzle);
        }
        self.count_visiting(puzzle, limit, None)
    }

    /// No solution is visited twice. On several threads, a few past the limit may be visited.
    #[inline]
    fn count_visiting(&self, puzzle: &Puzzle, limit: u64, visit: Option<Visit<'_>>) -> Outcome {
        // Threads find solutions in no fixed order, so only one can name the first.
        let can_split = matches!(self.algorithm, Algorithm::Auto | Algorithm::Propagate);
        let (mut plan, mut budget) = (self.plan(puzzle).visiting(visit), self.budget());
        if self.threads == 1 || limit < 2 || !can_split {
            let counted = plan.count(&mut budget, limit);
            return Outcome::new(plan.into_first_solution(), counted, budget.steps());
        }
        let mut alone = budget.slice(self.thresholds.steps_alone);
        let counted = plan.count(&mut alone, limit);
        let start = Outcome::new(plan.first_solution().cloned(), counted, alone.steps());
        if start.gave_up() != Some(&GaveUp::StepLimit) {
            return start;
        }
        let slice = self.thresholds.steps_between_splits;
        parallel::count(plan, start, limit, &budget, self.threads, slice)
    }

    /// Iterates over every solution on this thread, searching only as far as the next.
    pub fn solutions<'p>(&self, puzzle: &'p Puzzle) -> Solutions<'p> {
        Solutions::new(self.plan(puzzle), self.budget())
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.deadline(), self.step_limit).with_stop(self.stop.clone())
    }

    fn plan<'p>(&self, puzzle: &'p Puzzle) -> Plan<'p> {
        match self.algorithm {
            Algorithm::Auto => Plan::new(puzzle, self.thresholds, false),
            Algorithm::Propagate => Plan::new(puzzle, self.thresholds, true),
            Algorithm::Dfs => Plan::only(puzzle, Box::new(dfs::Dfs::new(puzzle))),
            Algorithm::ExactCover => Plan::only(puzzle, Box::new(ExactCover::new(puzzle))),
            local => Plan::only(puzzle, Box::new(Refusal(local))),
        }
    }
}
