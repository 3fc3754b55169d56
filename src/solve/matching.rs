//! Finds a house in which some cells share too few digits. Guessing takes exponential time to
//! see that, and so does clause learning.

use crate::grid::{MAX_SIZE, Mask};
use crate::puzzle::Layout;

/// Whether each house by itself can give every cell a different open digit.
pub(super) fn fills_every_house(layout: &Layout<'_>) -> bool {
    (0..layout.house_count()).all(|house| {
        let mut holders = [None; MAX_SIZE];
        (layout.house(house)).all(|cell| seat(cell, &layout.open, &mut holders, &mut 0))
    })
}

/// Gives `cell` a digit outside `tried`, moving that digit's holder on to another if need be.
fn seat(cell: usize, open: &[u64], holders: &mut [Option<usize>], tried: &mut u64) -> bool {
    let untried = open[cell] & !*tried;
    *tried |= untried;
    let free = untried.digits().find(|&digit| holders[digit].is_none());
    let found = free.or_else(|| {
        untried
            .digits()
            .find(|&digit| holders[digit].is_some_and(|holder| seat(holder, open, holders, tried)))
    });
    found.map(|digit| holders[digit] = Some(cell)).is_some()
}
