//! How a tree search and clause learning share the time, where neither is sure to win.
//!
//! The tree search can tell about how much of its tree it has covered, and so how long it will
//! take. Clause learning cannot. It gets as long as the tree search has had, until that is a fair
//! part of the whole estimate. So a tree that is nearly done is not held up, and a hopeless one
//! costs a known factor.

use crate::solve::search::Work;

/// The two searches that may each cover the whole puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) enum Side {
    /// The search that the puzzle started with, and each that takes over from it.
    Main,
    /// The clause learning that takes turns with it.
    Rival,
}

impl Side {
    pub(in crate::solve) fn other(self) -> Self {
        match self {
            Self::Main => Self::Rival,
            Self::Rival => Self::Main,
        }
    }
}

/// The most time that the rival may have.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Allowance {
    /// For each unit that the main search has had.
    pub(in crate::solve) of_spent: f64,
    /// For each unit that the main search is expected to need.
    pub(in crate::solve) of_expected: f64,
    /// It starts only once it may have this much effort.
    pub(in crate::solve) to_start: f64,
}

/// A turn of the rival goes this far past its allowance, so turns grow as the race goes on.
const OVERRUN: f64 = 1.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Race {
    /// The effort of each side, over all threads.
    efforts: [f64; 2],
    /// The effort of the main search since it last restarted, and the share that it has covered.
    run: f64,
    covered: f64,
    pub(super) has_rival: bool,
}

impl Race {
    pub(super) fn note(&mut self, side: Side, work: Work) {
        self.efforts[side as usize] += work.effort as f64;
        if side == Side::Main {
            self.run += work.effort as f64;
            self.covered += work.share;
        }
    }

    pub(super) fn note_restart(&mut self) {
        (self.run, self.covered) = (0.0, 0.0);
    }

    /// Whether `side` should give way to the other.
    pub(super) fn is_ahead(&self, side: Side, allowance: Allowance) -> bool {
        let [main, rival] = self.efforts;
        let expected = self.run / self.covered.max(f64::MIN_POSITIVE);
        let allowed = (allowance.of_spent * main).min(allowance.of_expected * expected);
        match side {
            Side::Main => allowed > rival.max(allowance.to_start),
            Side::Rival => rival > OVERRUN * allowed,
        }
    }
}
