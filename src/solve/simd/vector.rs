//! The few operations that the kernels need from a vector of 16-bit lanes.

use std::ops::{Add, BitAnd, BitOr, Mul, Sub};

use bytemuck::{Pod, cast};
use wide::u16x8;

pub(in crate::solve) trait Vector:
    Pod
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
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

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    fn shift_left(self, bits: u32) -> Self;

    fn shift_right(self, bits: u32) -> Self;

    /// The high half of each 32-bit product.
    fn high_product(self, other: Self) -> Self;

    /// The number of bits in each byte.
    fn count_bytes(self) -> Self;

    /// 2ⁿ for each lane n below 16.
    fn power_of_two(self) -> Self;

    /// One bit for each lane that is not zero.
    fn lanes(self) -> u32;

    /// Within each group of eight lanes, alternates the first halves of the two vectors, and
    /// then the second halves.
    fn interleave(self, other: Self) -> [Self; 2];

    /// The digits `0..count` in every lane.
    #[inline(always)]
    fn all(count: usize) -> Self {
        Self::splat(u16::MAX >> (16 - count))
    }

    /// The number of bits in each lane.
    #[inline(always)]
    fn count_ones(self) -> Self {
        (self.count_bytes() * Self::splat(0x101)).shift_right(8)
    }

    /// `self` in the lanes that have one bit, and zero in the rest.
    #[inline(always)]
    fn if_single(self) -> Self {
        self.if_zero(self.without_lowest())
    }

    /// `self` in the lanes that have any bit, and every bit in the rest.
    #[inline(always)]
    fn or_all(self) -> Self {
        self | Self::splat(u16::MAX).if_zero(self)
    }

    /// Every bit below the highest. Lanes must be below 2⁹.
    #[inline(always)]
    fn below_highest(self) -> Self {
        let mut bits = self.shift_right(1);
        for distance in [1, 2, 4] {
            bits = bits | bits.shift_right(distance);
        }
        bits
    }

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
        u16x8::min(self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        u16x8::max(self, other)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn high_product(self, other: Self) -> Self {
        self.mul_keep_high(other)
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        let pairs = self - (self >> 1_u32 & Self::splat(0x5555));
        let fours = (pairs & Self::splat(0x3333)) + (pairs >> 2_u32 & Self::splat(0x3333));
        (fours + (fours >> 4_u32)) & Self::splat(0x0f0f)
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        let mut power = Self::splat(1);
        for bit in [1_u16, 2, 4, 8] {
            let is_set = self & Self::splat(bit);
            power = power.if_zero(is_set) | (power << u32::from(bit)).unless_zero(is_set);
        }
        power
    }

    #[inline(always)]
    fn lanes(self) -> u32 {
        cast::<_, wide::i16x8>(!self.simd_eq(Self::ZERO)).to_bitmask()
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
