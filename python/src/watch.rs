//! Runs the engine without the GIL, and stops it on Ctrl-C.
//!
//! Python handles a signal only when it is asked to, on its main thread. So a search on the calling
//! thread asks now and then, which costs a short call next to nothing.

use std::cell::{Cell, RefCell};
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use kenken::Solver;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::contained;

/// Taking the GIL may mean a wait for another thread, so it is not done more often.
const POLL_TIME: Duration = Duration::from_millis(50);

thread_local! {
    /// When to ask next, on a thread that Python has called. The engine's own threads never ask.
    static NEXT_POLL: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal's handler raised.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Whether a signal has stopped a call, for all its threads to see.
#[derive(Clone, Default)]
pub struct Watch(Arc<AtomicBool>);

impl Watch {
    pub fn must_stop(&self) -> bool {
        if NEXT_POLL.get().is_some_and(|time| time <= Instant::now()) {
            let handled = Python::try_attach(|py| py.check_signals());
            NEXT_POLL.set(Some(Instant::now() + POLL_TIME));
            if let Some(Err(error)) = handled {
                RAISED.set(Some(error));
                self.0.store(true, Relaxed);
            }
        }
        self.0.load(Relaxed)
    }

    /// A solver that obeys it, and a time limit in seconds.
    pub fn solver(&self, timeout: Option<f64>) -> PyResult<Solver> {
        let watch = self.clone();
        let solver = Solver::new().stop_when(move || watch.must_stop());
        Ok(match time_limit(timeout)? {
            Some(limit) => solver.timeout(limit),
            None => solver,
        })
    }

    /// As [`detached`], for work on several `threads`. This thread then only watches, since it
    /// would hear nothing while it waited for the others to finish.
    pub fn detached_on<T: Send>(
        &self,
        py: Python<'_>,
        threads: usize,
        work: impl FnOnce() -> PyResult<T> + Send,
    ) -> PyResult<T> {
        if threads == 1 {
            return detached(py, work);
        }
        detached(py, || {
            thread::scope(|scope| {
                let (working, done) = mpsc::channel::<()>();
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    let _working = working;
                    work()
                })?;
                while done.recv_timeout(POLL_TIME) == Err(RecvTimeoutError::Timeout) {
                    self.must_stop();
                }
                worker
                    .join()
                    .unwrap_or_else(|panic| panic::resume_unwind(panic))
            })
        })
    }
}

/// Runs `work` without the GIL. If a signal stopped it, that is the error.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    NEXT_POLL.set(Some(Instant::now() + POLL_TIME));
    let result = py.detach(|| contained(work));
    NEXT_POLL.set(None);
    RAISED.take().map_or(result, Err)
}

/// Runs `work` without the GIL, with a solver that Ctrl-C stops.
pub fn searching<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(Solver) -> PyResult<T> + Send,
) -> PyResult<T> {
    let solver = Watch::default().solver(timeout)?;
    detached(py, || work(solver))
}

/// A limit that is too long to count is none.
pub fn time_limit(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        Some(seconds) if seconds.is_nan() || seconds < 0.0 => Err(PyValueError::new_err(
            "a timeout is a number of seconds from 0",
        )),
        _ => Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())),
    }
}

/// None means every core.
pub fn thread_count(wanted: Option<NonZero<usize>>) -> usize {
    (wanted.or_else(|| thread::available_parallelism().ok())).map_or(1, NonZero::get)
}
