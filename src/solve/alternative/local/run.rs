//! One search from a random start: its counters, and what stops it.

use super::problem::{Problem, Rng};

/// The moves between looks at the clock and the other threads.
const CHECK_EVERY: u64 = 512;

/// Why a method returned. A method has no other way to end, so it can use `?` throughout.
pub(super) enum Stop<S> {
    Solved(S),
    Interrupted,
}

pub(super) type Never<P> = Result<std::convert::Infallible, Stop<<P as Problem>::State>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub(super) moves: u64,
    pub(super) restarts: u64,
    pub(super) best_cost: i32,
}

impl Tally {
    pub(super) const NONE: Self = Self {
        moves: 0,
        restarts: 0,
        best_cost: i32::MAX,
    };
}

pub(super) struct Run<'a, P> {
    pub(super) problem: &'a P,
    pub(super) rng: Rng,
    pub(super) tally: Tally,
    move_limit: u64,
    next_check: u64,
    must_stop: &'a dyn Fn() -> bool,
}

impl<'a, P: Problem> Run<'a, P> {
    pub(super) fn new(
        problem: &'a P,
        rng: Rng,
        move_limit: u64,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            problem,
            rng,
            tally: Tally::NONE,
            move_limit,
            next_check: 0,
            must_stop,
        }
    }

    /// Pays for moves that are about to be tried.
    #[inline]
    pub(super) fn spend(&mut self, moves: u64) -> Result<(), Stop<P::State>> {
        if self.tally.moves >= self.next_check {
            self.next_check = self.move_limit.min(self.tally.moves + CHECK_EVERY);
            if self.tally.moves >= self.move_limit || (self.must_stop)() {
                return Err(Stop::Interrupted);
            }
        }
        self.tally.moves += moves;
        Ok(())
    }

    /// Notes a state that has been reached, and returns its cost.
    #[inline]
    pub(super) fn visit(&mut self, state: &P::State) -> Result<i32, Stop<P::State>> {
        let cost = self.problem.cost(state);
        if cost < self.tally.best_cost {
            self.tally.best_cost = cost;
            log::debug!("best cost {cost} after {} moves", self.tally.moves);
            if cost == 0 {
                return Err(Stop::Solved(state.clone()));
            }
        }
        Ok(cost)
    }

    pub(super) fn start(&mut self) -> Result<P::State, Stop<P::State>> {
        let state = self.problem.random_state(&mut self.rng);
        self.visit(&state)?;
        self.next_check = 0;
        self.spend(1)?;
        Ok(state)
    }

    /// Makes a move, and returns the new cost.
    #[inline]
    pub(super) fn make(
        &mut self,
        state: &mut P::State,
        change: P::Move,
    ) -> Result<i32, Stop<P::State>> {
        self.problem.apply(state, change);
        self.visit(state)
    }

    pub(super) fn restart(&mut self) {
        self.tally.restarts += 1;
        log::trace!("restart after {} moves", self.tally.moves);
    }
}

/// Tells when a search has gone too long without a new best cost.
pub(super) struct Stagnation {
    best: i32,
    idle: u64,
    patience: u64,
}

impl Stagnation {
    pub(super) fn new(patience: f64) -> Self {
        Self {
            best: i32::MAX,
            idle: 0,
            patience: patience as u64,
        }
    }

    pub(super) fn goes_on(&mut self, cost: i32) -> bool {
        self.idle = if cost < self.best { 0 } else { self.idle + 1 };
        self.best = self.best.min(cost);
        self.idle < self.patience
    }
}
