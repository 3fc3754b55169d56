//! Kernels are written once over [`Vector`], and run on the widest vectors that the processor has.

#[cfg(test)]
pub(super) mod plain;
mod portable;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

pub(super) use vector::{Sixteen, Square, Vector};

/// Work to compile for each instruction set.
pub(super) trait Kernel {
    type Output;

    /// It must be `#[inline(always)]`, and so must all that it calls with a vector. Outside the
    /// entry function the vector instructions would become calls.
    fn run<V: Vector>(self) -> Self::Output;
}

/// The same for work that needs sixteen lanes exactly.
pub(super) trait KernelOfSixteen {
    type Output;

    /// As [`Kernel::run`].
    fn run<V: Sixteen>(self) -> Self::Output;
}

/// An instruction set.
#[derive(Clone, Copy, Debug)]
pub(super) enum Path {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

impl Path {
    /// The paths that this processor can run, widest first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let paths = [
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Self::Avx2),
            Some(Self::Portable),
        ];
        paths.into_iter().flatten()
    }

    /// The widest available path, or the one that `KENKEN_SIMD` names.
    pub(super) fn chosen() -> Self {
        static CHOSEN: LazyLock<Path> = LazyLock::new(|| {
            let wanted = std::env::var("KENKEN_SIMD").unwrap_or_default();
            let is_wanted = |path: &Path| wanted.eq_ignore_ascii_case(&format!("{path:?}"));
            let path = (Path::available().find(is_wanted))
                .or_else(|| Path::available().next())
                .unwrap_or(Path::Portable);
            log::debug!("the kernels use the {path:?} path");
            path
        });
        *CHOSEN
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::run_avx512(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::run_avx2(kernel),
            Self::Portable => kernel.run::<wide::u16x8>(),
        }
    }

    pub(super) fn run_sixteen<K: KernelOfSixteen>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::run_sixteen_avx512(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::run_sixteen_avx2(kernel),
            Self::Portable => kernel.run::<wide::u16x16>(),
        }
    }
}
