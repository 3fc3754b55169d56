//! One search on several threads. A thread with nothing to do gets half of another's work.
//!
//! Where two searches take turns, each can have threads of its own. The first side whose parts
//! have all ended ends the count.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::budget::{Budget, GaveUp};
use super::outcome::{End, Outcome};
use super::plan::{Plan, Side};

struct State<'p> {
    waiting: Vec<Plan<'p>>,
    /// For each side, the parts that have not come to their end.
    unfinished: [usize; 2],
    idle: usize,
    is_over: bool,
    outcome: Outcome,
}

struct Pool<'p> {
    state: Mutex<State<'p>>,
    changed: Condvar,
    limit: u64,
    budget: Budget,
    /// The steps that a thread takes between looks at the others.
    slice: u64,
}

/// Goes on with a search that has reached `so_far`, until it has `limit` solutions.
pub(super) fn count(
    search: Plan<'_>,
    so_far: Outcome,
    limit: u64,
    budget: &Budget,
    threads: usize,
    slice: u64,
) -> Outcome {
    let mut state = State {
        waiting: Vec::new(),
        unfinished: [0; 2],
        idle: 0,
        is_over: false,
        outcome: Outcome {
            end: End::Exhausted,
            ..so_far
        },
    };
    state.add(search);
    let pool = Pool {
        state: Mutex::new(state),
        changed: Condvar::new(),
        limit,
        budget: budget.clone(),
        slice,
    };
    crate::threads::run(threads, || {
        let _ending = Ending(&pool);
        while let Some(search) = pool.take() {
            pool.run(search);
        }
    });
    pool.state
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .outcome
}

/// Ends the count when a thread leaves, even if a user's constraint panics, so that none waits.
struct Ending<'a, 'p>(&'a Pool<'p>);

impl Drop for Ending<'_, '_> {
    fn drop(&mut self) {
        self.0.lock().is_over = true;
        self.0.changed.notify_all();
    }
}

impl<'p> State<'p> {
    fn add(&mut self, mut part: Plan<'p>) {
        if let Some(other) = part.take_waiting() {
            self.add(other);
        }
        self.unfinished[part.side() as usize] += 1;
        self.waiting.push(part);
    }

    /// Notes that a part has come to its end. Other threads may still be reporting what they found.
    fn finish(&mut self, side: Side) {
        self.unfinished[side as usize] -= 1;
        if self.unfinished[side as usize] == 0 {
            self.end(End::Exhausted);
        }
    }

    /// The limit counts whenever it is reached. Otherwise the first reason to end stands.
    fn end(&mut self, end: End) {
        if !std::mem::replace(&mut self.is_over, true) || end == End::ReachedLimit {
            self.outcome.end = end;
        }
    }

    /// The waiting parts that an idle thread may take. The main search has more use for a thread
    /// than a rival that is ahead.
    fn ready(&mut self) -> impl Iterator<Item = usize> {
        let parts = self.waiting.iter_mut().enumerate();
        parts.filter_map(|(index, part)| {
            (part.side() == Side::Main || !part.gives_way()).then_some(index)
        })
    }

    /// Swaps a part of the main search that is ahead for a rival that waits.
    fn let_rival_in(&mut self, part: &mut Plan<'p>) {
        if let Some(rival) = (self.waiting.iter_mut()).find(|other| other.side() == Side::Rival)
            && part.side() == Side::Main
            && part.gives_way()
        {
            std::mem::swap(part, rival);
        }
    }
}

impl<'p> Pool<'p> {
    fn lock(&self) -> MutexGuard<'_, State<'p>> {
        crate::threads::lock(&self.state)
    }

    fn take(&self) -> Option<Plan<'p>> {
        let mut state = self.lock();
        state.idle += 1;
        while !state.is_over {
            if let Some(index) = state.ready().last() {
                state.idle -= 1;
                return Some(state.waiting.remove(index));
            }
            state = (self.changed.wait(state)).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn run(&self, mut part: Plan<'p>) {
        let mut state = self.lock();
        while !state.is_over {
            let wanted = self.limit - state.outcome.count;
            let mut slice = self.budget.slice(
                self.slice
                    .min(self.budget.steps_left_after(state.outcome.steps)),
            );
            drop(state);
            let side = part.side();
            let (count, end) = part.count(&mut slice, wanted);

            state = self.lock();
            // A rival that has just started is a new part, whichever of the two has the turn.
            if let Some(other) = part.take_waiting() {
                state.unfinished[side.other() as usize] += 1;
                state.waiting.push(other);
                self.changed.notify_one();
            }
            let total = &mut state.outcome;
            total.count = (total.count + count).min(self.limit);
            total.steps += slice.steps();
            if total.solution.is_none() {
                total.solution = part.first_solution().cloned();
            }
            let has_steps = self.budget.steps_left_after(total.steps) > 0;
            match end {
                _ if total.count == self.limit => return state.end(End::ReachedLimit),
                End::Exhausted if part.has_lost() => return,
                End::Exhausted => return state.finish(part.side()),
                End::GaveUp(GaveUp::StepLimit) if has_steps => {}
                end => return state.end(end),
            }
            if part.side() == Side::Rival && part.gives_way() {
                return state.waiting.push(part);
            }
            state.let_rival_in(&mut part);
            let ready = state.ready().count();
            if state.idle > 0 && ready > 0 {
                self.changed.notify_one();
            }
            if state.idle > ready
                && let Some(half) = part.split()
            {
                state.add(half);
                self.changed.notify_one();
            }
        }
    }
}
