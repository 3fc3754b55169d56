//! The few operations that the kernel needs from a vector of 16-bit lanes.

use std::ops::{Add, BitAnd, BitOr, Sub};

use bytemuck::{Pod, cast};
use wide::u16x8;

pub(super) trait Vector:
    Pod + Add<Output = Self> + Sub<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self>
{
    /// A multiple of 8, up to 32.
    const LANES: usize = size_of::<Self>() / 2;

    fn splat(value: u16) -> Self;

    /// `self & !other`
    fn without(self, other: Self) -> Self;

    /// `self` in the lanes where `test` is zero, and zero in the rest.
    fn if_zero(self, test: Self) -> Self;

    /// `self` in the lanes where `test` is not zero, and zero in the rest.
    fn unless_zero(self, test: Self) -> Self;

    /// Lanes must be below 2¹⁵.
    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    fn times_128(self) -> Self;

    /// The number of bits in each lane. Lanes must be below 2⁹.
    fn count_ones(self) -> Self;

    /// One bit for each lane that is zero.
    fn zero_lanes(self) -> u32;

    /// Within each group of eight lanes, alternates the first halves of the two vectors, and
    /// then the second halves.
    fn interleave(self, other: Self) -> [Self; 2];

    /// Each lane without its lowest bit.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    /// `self` in the lanes that have at most three bits, and zero in the rest.
    #[inline(always)]
    fn if_at_most_three(self) -> Self {
        self.if_zero(self.without_lowest().without_lowest().without_lowest())
    }
}

/// The portable path: SSE2, NEON or WebAssembly SIMD where the target has them.
impl Vector for u16x8 {
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self::new([value; 8])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn if_zero(self, test: Self) -> Self {
        self & test.simd_eq(Self::ZERO)
    }

    #[inline(always)]
    fn unless_zero(self, test: Self) -> Self {
        self & !test.simd_eq(Self::ZERO)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        cast(wide::i16x8::min(cast(self), cast(other)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        u16x8::max(self, other)
    }

    #[inline(always)]
    fn times_128(self) -> Self {
        self << 7
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // Count within each octal digit, then add the three counts.
        let fields =
            self - (self >> 1_u32 & Self::splat(0o333)) - (self >> 2_u32 & Self::splat(0o111));
        let low_two = (fields + (fields >> 3_u32)) & Self::splat(7);
        low_two + (fields >> 6_u32)
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        cast::<_, wide::i16x8>(self.simd_eq(Self::ZERO)).to_bitmask()
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.to_array(), other.to_array());
        [
            Self::new([a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]]),
            Self::new([a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]]),
        ]
    }
}
