//! The one place that starts threads.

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

/// Runs `work` on this thread and `helper` on another, unless the system refuses one.
#[cfg(feature = "cli")]
pub(crate) fn beside<T>(helper: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        drop(std::thread::Builder::new().spawn_scoped(scope, helper));
        work()
    })
}
