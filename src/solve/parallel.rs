//! One search on several threads. A thread with nothing to do gets half of another's work.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::budget::{Budget, GaveUp};
use super::outcome::{End, Outcome};
use super::plan::Plan;

struct State<'p> {
    waiting: Vec<Plan<'p>>,
    /// The searches that are waiting or running.
    unfinished: usize,
    idle: usize,
    /// Its end is `Exhausted` for as long as nothing stops the search.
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
    let state = State {
        waiting: vec![search],
        unfinished: 1,
        idle: 0,
        outcome: Outcome {
            end: End::Exhausted,
            ..so_far
        },
    };
    let pool = Pool {
        state: Mutex::new(state),
        changed: Condvar::new(),
        limit,
        budget: budget.clone(),
        slice,
    };
    crate::threads::run(threads, || {
        while let Some(search) = pool.take() {
            pool.finish(search);
        }
    });
    pool.state
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .outcome
}

/// Marks a search as finished even if a user's constraint panics, so that no thread waits for it.
struct Running<'a, 'p>(&'a Pool<'p>);

impl Drop for Running<'_, '_> {
    fn drop(&mut self) {
        self.0.lock().unfinished -= 1;
        self.0.changed.notify_all();
    }
}

impl<'p> Pool<'p> {
    fn lock(&self) -> MutexGuard<'_, State<'p>> {
        crate::threads::lock(&self.state)
    }

    fn take(&self) -> Option<Plan<'p>> {
        let mut state = self.lock();
        state.idle += 1;
        let must_wait = |state: &mut State<'p>| state.waiting.is_empty() && state.unfinished > 0;
        let mut state = self
            .changed
            .wait_while(state, must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        state.idle -= 1;
        state.waiting.pop()
    }

    fn finish(&self, mut search: Plan<'p>) {
        let _running = Running(self);
        let mut state = self.lock();
        while state.outcome.end == End::Exhausted {
            let wanted = self.limit - state.outcome.count;
            let mut slice = self.budget.slice(
                self.slice
                    .min(self.budget.steps_left_after(state.outcome.steps)),
            );
            drop(state);
            let (count, end) = search.count(&mut slice, wanted);

            state = self.lock();
            let total = &mut state.outcome;
            total.count = (total.count + count).min(self.limit);
            total.steps += slice.steps();
            if total.solution.is_none() {
                total.solution = search.first_solution().cloned();
            }
            match end {
                _ if total.count == self.limit => total.end = End::ReachedLimit,
                End::Exhausted => return,
                End::GaveUp(GaveUp::StepLimit) if self.budget.steps_left_after(total.steps) > 0 => {
                }
                end => total.end = end,
            }
            if state.idle > state.waiting.len()
                && let Some(half) = search.split()
            {
                state.waiting.push(half);
                state.unfinished += 1;
                self.changed.notify_one();
            }
        }
    }
}
