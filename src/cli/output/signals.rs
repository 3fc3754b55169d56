//! Holds off Ctrl-C for the moment in which a file is neither old nor new.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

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
pub(super) fn uninterrupted(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    GATE.is_open.store(false, SeqCst);
    let result = work();
    GATE.is_open.store(true, SeqCst);
    match GATE.signal.load(SeqCst) {
        0 => result,
        signal => low_level::emulate_default_handler(signal as i32).and(result),
    }
}
