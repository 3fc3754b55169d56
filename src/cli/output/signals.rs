//! Holds off Ctrl-C for the moment in which a file is neither old nor new, or work is saved.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

const POLL_TIME: Duration = Duration::from_millis(20);

/// Whether a signal to stop takes effect at once, and the last one that came.
struct Gate {
    is_open: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

static GATE: LazyLock<Gate> = LazyLock::new(|| {
    let (is_open, signal) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for &stop in TERM_SIGNALS {
        (flag::register_conditional_default(stop, Arc::clone(&is_open)))
            .and_then(|_| flag::register_usize(stop, Arc::clone(&signal), stop as usize))
            .expect("a program may handle these signals");
    }
    Gate { is_open, signal }
});

/// Runs `work` to its end. A signal to stop that comes meanwhile takes effect after it.
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let was_open = GATE.is_open.swap(false, SeqCst);
    let result = work();
    if was_open {
        GATE.is_open.store(true, SeqCst);
        obey_signal();
    }
    result
}

/// Runs `work`. A signal to stop takes effect once another thread has run `save`.
pub(in crate::cli) fn on_interrupt<T>(save: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    let (working, done) = mpsc::channel::<()>();
    let watch = move || {
        while done.recv_timeout(POLL_TIME) == Err(RecvTimeoutError::Timeout) {
            if GATE.signal.load(SeqCst) != 0 {
                save();
                return obey_signal();
            }
        }
    };
    uninterrupted(|| {
        crate::threads::beside(watch, || {
            let _working = working;
            work()
        })
    })
}

fn obey_signal() {
    if let signal @ 1.. = GATE.signal.load(SeqCst) {
        low_level::emulate_default_handler(signal as i32).expect("it is a signal to stop");
    }
}
