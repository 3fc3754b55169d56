//! The one place that starts threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// More threads than this only cost memory.
const MAX_THREADS: usize = 1024;

/// Runs `work` on up to `count` threads, this one included, and waits for them all.
/// Where the system refuses a thread, as WebAssembly does, the others do its share.
pub(crate) fn run(count: usize, work: impl Fn() + Sync) {
    if count <= 1 {
        return work();
    }
    std::thread::scope(|scope| {
        for _ in 1..count.min(MAX_THREADS) {
            if std::thread::Builder::new()
                .spawn_scoped(scope, &work)
                .is_err()
            {
                break;
            }
        }
        work();
    });
}

/// `work` for each index below `count`, in order, shared among up to `threads`.
pub(crate) fn map<T: Send + Sync>(
    threads: usize,
    count: usize,
    work: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let (results, next) = (
        Vec::from_iter((0..count).map(|_| OnceLock::new())),
        AtomicUsize::new(0),
    );
    run(threads.min(count), || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < count) {
            results[index].get_or_init(|| work(index));
        }
    });
    results
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

/// Locks even after a panic on another thread, which its scope reports.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on this thread and `helper` on another, unless the system refuses one.
#[cfg(feature = "cli")]
pub(crate) fn beside<T>(helper: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        drop(std::thread::Builder::new().spawn_scoped(scope, helper));
        work()
    })
}
