//! Finding and counting solutions.

mod batch;
mod budget;
pub(crate) mod classic;
mod dfs;
mod engine;
mod learn;
mod outcome;
mod parallel;
mod search;
mod solutions;
mod trace;

use std::time::{Duration, Instant};

use budget::Budget;
pub use budget::GaveUp;
pub(crate) use outcome::End;
pub use outcome::{Outcome, Verdict};
use search::Boxed;
use solutions::tally;
pub use solutions::Solutions;

use crate::puzzle::{Layout, Puzzle};

/// The steps that a search takes alone before other threads join it. Most searches end sooner.
const STEPS_ALONE: u64 = 500;

/// A search for the first solution goes alone for longer, since with help it may have to repeat.
const STEPS_ALONE_FOR_FIRST: u64 = 20_000;

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact method for the puzzle.
    #[default]
    Auto,
    /// The general engine alone.
    Propagate,
    /// The plain search: a fixed cell order, and constraints that reject partial grids.
    Dfs,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Self] = &[Self::Auto, Self::Propagate, Self::Dfs];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Propagate => "propagate",
            Self::Dfs => "dfs",
        }
    }
}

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
    threads: usize,
    timeout: Option<Duration>,
    step_limit: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            threads: 1,
            timeout: None,
            step_limit: u64::MAX,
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

    /// Allows this many threads. Counts and first solutions are the same for any number.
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

    /// Gives up on a puzzle after this many search nodes. Unlike a timeout, it needs no clock.
    #[must_use]
    pub fn step_limit(mut self, steps: u64) -> Self {
        self.step_limit = steps;
        self
    }

    /// When a search that starts now must end.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.timeout.and_then(|timeout| Instant::now().checked_add(timeout))
    }

    /// Shares one time limit among several searches.
    pub(crate) fn until(mut self, deadline: Option<Instant>) -> Self {
        self.timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        self
    }

    /// Finds the first solution.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        self.count(puzzle, 1)
    }

    /// Counts solutions up to `limit`, and keeps one. A limit of 2 tests uniqueness.
    ///
    /// On one thread the solution is the first. On more it is whichever a thread finds first.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Outcome {
        let (mut search, mut budget) = (self.search(puzzle), self.budget());
        if self.threads == 1 || !matches!(self.algorithm, Algorithm::Auto | Algorithm::Propagate) {
            return tally(&mut search, &mut budget, limit);
        }
        let alone = if limit == 1 { STEPS_ALONE_FOR_FIRST } else { STEPS_ALONE };
        let start = tally(&mut search, &mut budget.slice(alone), limit);
        if start.gave_up() != Some(&GaveUp::StepLimit) {
            return start;
        }
        // Threads find solutions in no fixed order, so they can name the first only by showing
        // that it is the only one.
        let outcome = parallel::count(search, start, limit.max(2), &budget, self.threads);
        match outcome.verdict() {
            Verdict::Unique if limit == 1 => Outcome { end: End::ReachedLimit, ..outcome },
            _ if limit == 1 && outcome.count > 0 => tally(&mut self.search(puzzle), &mut budget, 1),
            _ => outcome,
        }
    }

    /// Iterates over every solution on this thread, searching only as far as the next.
    pub fn solutions<'p>(&self, puzzle: &'p Puzzle) -> Solutions<'p> {
        Solutions::new(self.search(puzzle), self.budget())
    }

    fn budget(&self) -> Budget {
        Budget::new(self.deadline(), self.step_limit)
    }

    fn search<'p>(&self, puzzle: &'p Puzzle) -> Boxed<'p> {
        match self.algorithm {
            Algorithm::Auto => match classic::candidates(puzzle) {
                Some(open) => Box::new(classic::Single::new(puzzle, &open)),
                None => engine::search(Layout::new(puzzle), true),
            },
            Algorithm::Propagate => engine::search(Layout::new(puzzle), false),
            Algorithm::Dfs => Box::new(dfs::Dfs::new(puzzle)),
        }
    }
}
