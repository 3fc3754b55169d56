//! Where each lane guesses: whether a digit is in a segment. For the words, see [`sweep`](super::sweep).
//!
//! A digit has six *ways* to cross a band. The guess is in the band or stack with the fewest ways
//! left, and about the digit with the fewest there. That finishes one band before another is begun,
//! and a finished band decides much of the rest.

use super::tally::tally;
use super::three::{last, next, thrice};
use crate::solve::simd::Vector;

/// The segments are numbered along the rows, and then down the columns.
pub(super) const SEGMENT_COUNT: usize = 54;

/// The digits that can take each way, by the box of its first line, and then straight or crossed.
type Ways<V> = [[V; 2]; 3];

/// The segment to guess about, and the digit as a mask.
#[inline(always)]
pub(super) fn choose<V: Vector>(cells: &[V; 81]) -> (V, V) {
    let (mut best, mut chosen) = (V::splat(u16::MAX), [[V::splat(0); 2]; 3]);
    for index in 0..3 {
        let band = ways::<V, 9, 1>(&cells[27 * index..][..27]);
        keep_best(&mut best, &mut chosen, &band, 9 * index);
        let stack = ways::<V, 1, 9>(&cells[3 * index..][..75]);
        keep_best(&mut best, &mut chosen, &stack, 27 + 9 * index);
    }
    let digit = tightest_digit(&chosen);
    // The boxes that the first line can give it. With only one, the second line has the other two.
    let [a, b, c] =
        thrice!(|boxed| ((chosen[boxed][0] | chosen[boxed][1]) & digit).min(V::splat(1)));
    let within = (a + b + b + c.shift_left(2)).look_up(&[0, 4, 5, 0, 3, 0, 1, 0]);
    ((best & V::splat(0xff)) + within, digit)
}

/// The `best` key has the count of ways above the number of the `first` segment.
#[inline(always)]
fn keep_best<V: Vector>(best: &mut V, chosen: &mut Ways<V>, ways: &Ways<V>, first: usize) {
    let key = count_in_high_byte(ways) | V::splat(first as u16);
    *best = key.min(*best);
    let is_best = V::splat(u16::MAX).if_zero(*best - key);
    for (chosen, &way) in (chosen.as_flattened_mut().iter_mut()).zip(ways.as_flattened()) {
        *chosen = chosen.without(is_best) | way & is_best;
    }
}

/// For a band or a stack, whose lines are `ACROSS` cells apart and go `ALONG` cells at a time.
#[inline(always)]
fn ways<V: Vector, const ACROSS: usize, const ALONG: usize>(cells: &[V]) -> Ways<V> {
    let may = thrice!(|line| thrice!(|boxed| {
        let [a, b, c] = thrice!(|i| cells[line * ACROSS + (3 * boxed + i) * ALONG]);
        a | b | c
    }));
    thrice!(|boxed| [
        may[0][boxed] & may[1][next(boxed)] & may[2][last(boxed)],
        may[0][boxed] & may[1][last(boxed)] & may[2][next(boxed)],
    ])
}

/// The ways beyond the tenth. With one way for each digit, that wraps round to the most.
#[inline(always)]
fn count_in_high_byte<V: Vector>(ways: &Ways<V>) -> V {
    let [a, b, c] = thrice!(|boxed| ways[boxed][0].count_bytes() + ways[boxed][1].count_bytes());
    ((a + b + c) * V::splat(0x101) - V::splat(10 << 8)) & V::splat(0xff00)
}

/// The lowest digit with two ways, or else with three, or else with more.
#[inline(always)]
fn tightest_digit<V: Vector>(ways: &Ways<V>) -> V {
    let [two, three, four] = tally(ways.as_flattened(), V::splat(0));
    let fewest =
        two.without(three) | three.without(four).if_zero(two - three) | four.if_zero(two - four);
    fewest & (V::splat(0) - fewest)
}
