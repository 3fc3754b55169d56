//! The AVX2 and AVX-512 vectors, and the only `unsafe` code in the crate.
//!
//! The vector types are private to this file. Each is named only by entry functions that are
//! called once the processor is known to have its instructions, so its methods run only there.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, Mul, Sub};

use bytemuck::{Pod, Zeroable, cast};

use super::{Kernel, KernelOfSixteen, Sixteen, Vector};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bitalg")
}

/// Defines a function that runs a kernel on a vector, with the instructions that `$has` checks.
macro_rules! entry {
    ($name:ident, $kernel:ident, $vector:ty, $has:ident, $features:literal) => {
        pub(super) fn $name<K: $kernel>(kernel: K) -> K::Output {
            #[target_feature(enable = $features)]
            fn run<K: $kernel>(kernel: K) -> K::Output {
                kernel.run::<$vector>()
            }
            assert!($has());
            // SAFETY: the line above checked every feature that `run` enables.
            unsafe { run(kernel) }
        }
    };
}

entry!(run_avx2, Kernel, Avx2, has_avx2, "avx2,bmi1,popcnt");
entry!(
    run_sixteen_avx2,
    KernelOfSixteen,
    Avx2,
    has_avx2,
    "avx2,bmi1,popcnt"
);
entry!(
    run_avx512,
    Kernel,
    Avx512,
    has_avx512,
    "avx512bw,avx512vl,avx512bitalg,bmi1,popcnt"
);
// A kernel with fewer lanes still gains the extra registers and three-way logic.
entry!(
    run_sixteen_avx512,
    KernelOfSixteen,
    Avx2,
    has_avx512,
    "avx512bw,avx512vl,avx512bitalg,bmi1,popcnt"
);

/// Defines methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident$(<const $by:ident: usize>)?($($parameters:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name$(<const $by: usize>)?($($parameters)*) -> $result {
            // SAFETY: the processor has these instructions (see the top of the file), and none
            // of them touches memory.
            unsafe { $body }
        }
    )*};
}

/// A distance as the shift instructions take it.
#[inline(always)]
fn count(bits: u32) -> __m128i {
    cast([bits, 0, 0, 0])
}

macro_rules! operators {
    ($vector:ty: $($operator:ident $name:ident $intrinsic:ident),*) => {$(
        impl $operator for $vector {
            type Output = Self;

            intrinsics! {
                fn $name(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) }
            }
        }
    )*};
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

operators!(Avx2: Add add _mm256_add_epi16, Sub sub _mm256_sub_epi16, Mul mul _mm256_mullo_epi16);
operators!(Avx2: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256);

impl Vector for Avx2 {
    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm256_set1_epi16(value as i16)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epu16(self.0, other.0)) }
        fn shift_left(self, bits: u32) -> Self { Self(_mm256_sll_epi16(self.0, count(bits))) }
        fn shift_right(self, bits: u32) -> Self { Self(_mm256_srl_epi16(self.0, count(bits))) }
        fn high_product(self, other: Self) -> Self { Self(_mm256_mulhi_epu16(self.0, other.0)) }

        fn if_zero(self, test: Self) -> Self {
            self & Self(_mm256_cmpeq_epi16(test.0, _mm256_setzero_si256()))
        }

        fn unless_zero(self, test: Self) -> Self {
            self.without(Self(_mm256_cmpeq_epi16(test.0, _mm256_setzero_si256())))
        }

        fn count_bytes(self) -> Self {
            let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let counts = _mm256_broadcastsi128_si256(counts);
            let (low, high) = (self & Self::splat(0x0f0f), self.shift_right(4) & Self::splat(0x0f0f));
            Self(_mm256_shuffle_epi8(counts, low.0)) + Self(_mm256_shuffle_epi8(counts, high.0))
        }

        fn power_of_two(self) -> Self {
            let powers = _mm256_broadcastsi128_si256(_mm_set_epi64x(0, 0x8040_2010_0804_0201_u64 as i64));
            // The high byte looks eight places further on.
            let places = self * Self::splat(0x101) + Self::splat(0x800);
            Self(_mm256_shuffle_epi8(powers, places.0))
        }

        fn look_up(self, table: &[u16; 8]) -> Self {
            let bytes = self * Self::splat(0x202) + Self::splat(0x100);
            Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(*table)), bytes.0))
        }

        fn lanes(self) -> u32 {
            let zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let (low, high) = (_mm256_castsi256_si128(zero), _mm256_extracti128_si256::<1>(zero));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32 ^ 0xffff
        }

        fn interleave(self, other: Self) -> [Self; 2] {
            let (a, b) = (self.0, other.0);
            [Self(_mm256_unpacklo_epi16(a, b)), Self(_mm256_unpackhi_epi16(a, b))]
        }
    }
}

impl Sixteen for Avx2 {
    intrinsics! {
        fn turn_columns<const BY: usize>(self) -> Self {
            let bytes = const {
                let (mut bytes, mut byte) = ([0_u8; 32], 0);
                while byte < 32 {
                    bytes[byte] = ((byte & 9) + (byte / 2 % 4 + BY) % 3 * 2) as u8;
                    byte += 1;
                }
                bytes
            };
            Self(_mm256_shuffle_epi8(self.0, cast(bytes)))
        }

        fn turn_rows<const BY: usize>(self) -> Self {
            Self(match BY {
                1 => _mm256_permute4x64_epi64::<0b01_00_10_01>(self.0),
                _ => _mm256_permute4x64_epi64::<0b10_01_00_10>(self.0),
            })
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

operators!(Avx512: Add add _mm512_add_epi16, Sub sub _mm512_sub_epi16, Mul mul _mm512_mullo_epi16);
operators!(Avx512: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512);

impl Vector for Avx512 {
    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm512_set1_epi16(value as i16)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu16(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epu16(self.0, other.0)) }
        fn shift_left(self, bits: u32) -> Self { Self(_mm512_sll_epi16(self.0, count(bits))) }
        fn shift_right(self, bits: u32) -> Self { Self(_mm512_srl_epi16(self.0, count(bits))) }
        fn high_product(self, other: Self) -> Self { Self(_mm512_mulhi_epu16(self.0, other.0)) }
        fn power_of_two(self) -> Self { Self(_mm512_sllv_epi16(Self::splat(1).0, self.0)) }
        fn count_bytes(self) -> Self { Self(_mm512_popcnt_epi8(self.0)) }
        fn count_ones(self) -> Self { Self(_mm512_popcnt_epi16(self.0)) }
        fn lanes(self) -> u32 { _mm512_test_epi16_mask(self.0, self.0) }

        fn if_zero(self, test: Self) -> Self {
            Self(_mm512_maskz_mov_epi16(_mm512_testn_epi16_mask(test.0, test.0), self.0))
        }

        fn unless_zero(self, test: Self) -> Self {
            Self(_mm512_maskz_mov_epi16(_mm512_test_epi16_mask(test.0, test.0), self.0))
        }

        fn look_up(self, table: &[u16; 8]) -> Self {
            Self(_mm512_permutexvar_epi16(self.0, _mm512_broadcast_i32x4(cast(*table))))
        }

        fn if_at_most_three(self) -> Self {
            let few = _mm512_cmplt_epu16_mask(self.count_ones().0, Self::splat(4).0);
            Self(_mm512_maskz_mov_epi16(few, self.0))
        }

        fn interleave(self, other: Self) -> [Self; 2] {
            let (a, b) = (self.0, other.0);
            [Self(_mm512_unpacklo_epi16(a, b)), Self(_mm512_unpackhi_epi16(a, b))]
        }
    }
}
