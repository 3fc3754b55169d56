//! Counts the ways of all digits at once, for one Sudoku or for one in each lane.

use std::ops::{BitAnd, BitOr};

/// The digits that are in at least two, three and four of the `ways`.
#[inline(always)]
pub(super) fn tally<T: Copy + BitAnd<Output = T> + BitOr<Output = T>>(
    ways: &[T],
    none: T,
) -> [T; 3] {
    let [mut one, mut two, mut three, mut four] = [none; 4];
    for &way in ways {
        (one, two, three, four) = (
            one | way,
            two | one & way,
            three | two & way,
            four | three & way,
        );
    }
    [two, three, four]
}
