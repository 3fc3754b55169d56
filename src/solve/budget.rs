//! Limits on a search.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

/// A caller's question may cost more than a step does, so it is asked once in this many.
const STEPS_BETWEEN_QUESTIONS: u64 = 64;

/// Why a search ended without an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// The time limit passed, or the caller [ended the search](crate::Solver::stop_when).
    #[error("the time limit passed")]
    Timeout,
    /// The search took all the steps that it was allowed.
    #[error("the step limit was reached")]
    StepLimit,
    /// A local search used up its moves or its time.
    #[error("the local search found no solution; its best cost was {best_cost}")]
    #[non_exhaustive]
    NotFound {
        /// The lowest cost that it reached, where a solution has 0.
        best_cost: u32,
    },
    /// The algorithm cannot do this, for the reason given.
    #[error("{0}")]
    Refused(Box<str>),
}

/// A caller's answer to whether its searches must stop.
#[derive(Clone)]
pub(crate) struct Stop(pub(super) Arc<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>);

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Stop")
    }
}

/// Counts the steps of one search, and stops it at its limits.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    steps: u64,
    step_limit: u64,
    deadline: Option<Instant>,
    stop: Option<Stop>,
}

impl Budget {
    /// It reads the clock only if there is a `deadline`, since WebAssembly has none.
    pub(crate) fn new(deadline: Option<Instant>, step_limit: u64) -> Self {
        Self {
            steps: 0,
            step_limit,
            deadline,
            stop: None,
        }
    }

    pub(super) fn with_stop(self, stop: Option<Stop>) -> Self {
        Self { stop, ..self }
    }

    #[cfg(test)]
    pub(crate) fn unlimited() -> Self {
        Self::new(None, u64::MAX)
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// The steps that the limit leaves once `spent` are taken.
    pub(crate) fn steps_left_after(&self, spent: u64) -> u64 {
        self.step_limit.saturating_sub(spent)
    }

    /// A fresh budget of at most `steps`, with the same deadline.
    pub(crate) fn slice(&self, steps: u64) -> Self {
        Self::new(self.deadline, steps.min(self.step_limit)).with_stop(self.stop.clone())
    }

    /// Pays for one search node.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), GaveUp> {
        if self.steps >= self.step_limit {
            return Err(GaveUp::StepLimit);
        }
        match self.steps.is_multiple_of(STEPS_BETWEEN_QUESTIONS) {
            true => self.check_clock()?,
            false => self.check_deadline()?,
        }
        self.steps += 1;
        Ok(())
    }

    /// Fails once the time is up, by the deadline or by the caller's word.
    #[inline]
    pub(crate) fn check_clock(&self) -> Result<(), GaveUp> {
        match &self.stop {
            Some(Stop(must_stop)) if must_stop() => Err(GaveUp::Timeout),
            _ => self.check_deadline(),
        }
    }

    #[inline]
    fn check_deadline(&self) -> Result<(), GaveUp> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(GaveUp::Timeout),
            _ => Ok(()),
        }
    }
}
