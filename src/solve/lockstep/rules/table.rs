//! A function of a set of digits that is the sum, or the union, of something for each digit.

use crate::grid::Mask;
use crate::solve::simd::Vector;

/// For each three digits, the result for each set of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve::lockstep) struct Table([[u16; 8]; 6]);

/// The sum of the digits.
pub(super) static DIGIT_SUM: Table = {
    let (mut table, mut index) = ([[0; 8]; 6], 0);
    while index < 6 * 8 {
        let (first, set) = (index / 8 * 3, index % 8);
        let sum = (set & 1) * first + (set >> 1 & 1) * (first + 1) + (set >> 2) * (first + 2);
        table[index / 8][set] = sum as u16;
        index += 1;
    }
    Table(table)
};

impl Table {
    /// The union of the masks that `of_digits` has for the digits.
    pub(in crate::solve::lockstep) fn of_unions(of_digits: &[u16; 16]) -> Self {
        let mut table = [[0; 8]; 6];
        for (results, masks) in table.iter_mut().zip(of_digits.chunks(3)) {
            for set in 1..1_u16 << masks.len() {
                results[usize::from(set)] =
                    results[usize::from(set.without_lowest())] | masks[set.lowest()];
            }
        }
        Self(table)
    }

    /// For sets of the first `N` digits.
    #[inline(always)]
    pub(super) fn union<V: Vector, const N: usize>(&self, sets: V) -> V {
        let mut union = V::splat(0);
        for three in 0..N.div_ceil(3) {
            union = union | self.part(sets, three);
        }
        union
    }

    #[inline(always)]
    pub(super) fn sum<V: Vector, const N: usize>(&self, sets: V) -> V {
        let mut sum = V::splat(0);
        for three in 0..N.div_ceil(3) {
            sum = sum + self.part(sets, three);
        }
        sum
    }

    #[inline(always)]
    fn part<V: Vector>(&self, sets: V, three: usize) -> V {
        (sets.shift_right(3 * three as u32) & V::splat(7)).look_up(&self.0[three])
    }
}
