//! The portable path: SSE2, NEON or WebAssembly SIMD where the target has them.

use bytemuck::cast;
use wide::{u16x8, u16x16};

use super::vector::{Sixteen, Vector};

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
    fn look_up(self, table: &[u16; 8]) -> Self {
        Self::new(self.to_array().map(|index| table[usize::from(index % 8)]))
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

/// Defines methods that work on each half of the vector by itself.
macro_rules! by_halves {
    ($(fn $name:ident(self $(, $other:ident)? $(; $extra:ident: $kind:ty)?);)*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)? $(, $extra: $kind)?) -> Self {
            let [low, high] = halves(self);
            cast([low.$name($(halves($other)[0])? $($extra)?), high.$name($(halves($other)[1])? $($extra)?)])
        }
    )*};
}

#[inline(always)]
fn halves(vector: u16x16) -> [u16x8; 2] {
    cast(vector)
}

impl Vector for u16x16 {
    by_halves! {
        fn without(self, other);
        fn if_zero(self, test);
        fn unless_zero(self, test);
        fn min(self, other);
        fn max(self, other);
        fn shift_left(self; bits: u32);
        fn shift_right(self; bits: u32);
        fn high_product(self, other);
        fn count_bytes(self);
        fn power_of_two(self);
        fn look_up(self; table: &[u16; 8]);
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self::new([value; 16])
    }

    #[inline(always)]
    fn lanes(self) -> u32 {
        let [low, high] = halves(self);
        low.lanes() | high.lanes() << 8
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (own, other) = (halves(self), halves(other));
        let ([a, b], [c, d]) = (own[0].interleave(other[0]), own[1].interleave(other[1]));
        [cast([a, c]), cast([b, d])]
    }
}

impl Sixteen for u16x16 {
    #[inline(always)]
    fn turn_columns<const BY: usize>(self) -> Self {
        let rows: [[u16; 4]; 4] = cast(self);
        cast(rows.map(|row| [0, 1, 2, 0].map(|column| row[(column + BY) % 3])))
    }

    #[inline(always)]
    fn turn_rows<const BY: usize>(self) -> Self {
        let rows: [u64; 4] = cast(self);
        cast([0, 1, 2, 0].map(|row| rows[(row + BY) % 3]))
    }
}
