//! The lane kernel: one classic Sudoku in each 16-bit lane of 81 vectors.

mod batch;
mod sweep;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

pub(super) use batch::Batch;

/// One build of the kernel.
pub(super) struct Path {
    name: &'static str,
    is_available: fn() -> bool,
    pub(super) run: fn(Batch<'_>),
}

/// The widest first.
const PATHS: &[Path] = &[
    #[cfg(target_arch = "x86_64")]
    Path {
        name: "avx512",
        is_available: x86::has_avx512,
        run: x86::run_avx512,
    },
    #[cfg(target_arch = "x86_64")]
    Path {
        name: "avx2",
        is_available: x86::has_avx2,
        run: x86::run_avx2,
    },
    Path {
        name: "portable",
        is_available: || true,
        run: |batch| batch.run::<wide::u16x8>(),
    },
];

/// The paths that this processor can run, widest first.
pub(super) fn available() -> impl Iterator<Item = &'static Path> {
    PATHS.iter().filter(|path| (path.is_available)())
}

/// The widest available path, or the one that `KENKEN_SIMD` names.
pub(super) static CHOSEN: LazyLock<&Path> = LazyLock::new(|| {
    let wanted = std::env::var("KENKEN_SIMD").ok();
    let path = (available().find(|path| wanted.as_deref() == Some(path.name)))
        .or_else(|| available().next())
        .expect("the portable path is always available");
    log::debug!("the lane kernel uses the {} path", path.name);
    path
});
