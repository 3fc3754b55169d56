//! The few operations that the kernels need from a vector of 16-bit lanes.

use std::ops::{Add, BitAnd, BitOr, Mul, Sub};

use bytemuck::{Pod, Zeroable, cast};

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

    /// The entry of `table` for each lane, which must be below 8.
    fn look_up(self, table: &[u16; 8]) -> Self;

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

    /// Every bit below the highest, in lanes that have no more than `BITS` bits.
    #[inline(always)]
    fn below_highest<const BITS: usize>(self) -> Self {
        let mut bits = self.shift_right(1);
        for distance in [1, 2, 4, 8] {
            if (distance as usize) < BITS - 1 {
                bits = bits | bits.shift_right(distance);
            }
        }
        bits
    }

    /// Every bit below the lowest.
    #[inline(always)]
    fn below_lowest(self) -> Self {
        (self - Self::splat(1)).without(self)
    }

    /// Each lane without its lowest bit.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    /// The digits that a segment of three cells may hold, which are just those that it `must` once
    /// there are three of them.
    #[inline(always)]
    fn unless_full(self, must: Self) -> Self {
        must | self.if_zero(must.without_lowest().without_lowest())
    }

    /// `self` in the lanes that have at most three bits, and zero in the rest.
    #[inline(always)]
    fn if_at_most_three(self) -> Self {
        self.if_zero(self.without_lowest().without_lowest().without_lowest())
    }
}

/// Sixteen lanes in memory, whichever vector holds them.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub(in crate::solve) struct Square(pub(in crate::solve) [u16; 16]);

/// A vector of sixteen lanes. They can stand for a square of three by three, in four rows of four
/// whose last row and column repeat the first.
pub(in crate::solve) trait Sixteen: Vector {
    /// Each lane gets what is `BY` columns further on in its row, going round. `BY` is 1 or 2.
    fn turn_columns<const BY: usize>(self) -> Self;

    /// The same for rows.
    fn turn_rows<const BY: usize>(self) -> Self;

    #[inline(always)]
    fn to_lanes(self) -> [u16; 16] {
        cast(self)
    }
}
