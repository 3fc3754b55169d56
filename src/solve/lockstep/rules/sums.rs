//! Sums, pruned by their bounds.
//!
//! The cells fall into groups that all differ. A group's least sum gives its cells different small
//! digits, which is more than the sum of each cell's least, and so leaves the others less room.

use super::table::DIGIT_SUM;
use crate::solve::lockstep::cells::{Grid, Indices};
use crate::solve::simd::Vector;

/// No side may be able to pass this, so that a difference keeps its sign.
pub(in crate::solve::lockstep) const MAX_TOTAL: i64 = i16::MAX as i64;

/// A constant and some groups. The sides of a sum all have the same total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::solve::lockstep) struct Side {
    pub(in crate::solve::lockstep) constant: u16,
    pub(in crate::solve::lockstep) groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::solve::lockstep) struct Group {
    pub(in crate::solve::lockstep) weight: u16,
    pub(in crate::solve::lockstep) cells: Indices,
}

/// The vectors that [`propagate`] needs for its notes.
pub(super) fn scratch_for(sides: &[Side]) -> usize {
    sides.iter().map(|side| 2 + REACH * side.groups.len()).sum()
}

/// What a group can make.
#[derive(Clone, Copy)]
struct Reach<V> {
    /// What differing adds to the least sum, and takes from the most.
    raised: V,
    lowered: V,
    /// The digits of the open cells in the least sum, and in the most.
    low_digits: V,
    high_digits: V,
    placed: V,
}

const REACH: usize = 5;

#[inline(always)]
pub(super) fn propagate<V: Vector, const N: usize>(
    sides: &[Side],
    grid: &mut Grid<V>,
    scratch: &mut [V],
) -> V {
    let (mut floor, mut ceiling, mut next) = (V::splat(0), V::splat(u16::MAX), 0);
    for side in sides {
        let [mut least, mut most] = [V::splat(side.constant); 2];
        let start = next;
        next += 2;
        for group in &side.groups {
            let (mut low, mut high);
            if let [cell] = group.cells[..] {
                let open = grid[usize::from(cell)];
                (low, high) = (
                    count::<V, N>(open.below_lowest()),
                    count::<V, N>(open.below_highest::<N>()),
                );
            } else {
                let reach;
                (low, high, reach) = Reach::of::<N>(&group.cells, grid);
                let Reach {
                    raised,
                    lowered,
                    low_digits,
                    high_digits,
                    placed,
                } = reach;
                scratch[next..][..REACH].copy_from_slice(&[
                    raised,
                    lowered,
                    low_digits,
                    high_digits,
                    placed,
                ]);
                next += REACH;
            }
            if group.weight != 1 {
                (low, high) = (low * V::splat(group.weight), high * V::splat(group.weight));
            }
            (least, most) = (least + low, most + high);
        }
        scratch[start..][..2].copy_from_slice(&[least, most]);
        (floor, ceiling) = (floor.max(least), ceiling.min(most));
    }

    next = 0;
    for side in sides {
        let (gain, loss) = (ceiling - scratch[next], scratch[next + 1] - floor);
        next += 2;
        let of_light = Room::new(gain, loss);
        for group in &side.groups {
            let (mut gain, mut loss, mut room) = (gain, loss, of_light);
            if group.weight != 1 {
                // Rounding the reciprocal up can only leave more room.
                let reciprocal = V::splat(u16::MAX / group.weight + 1);
                (gain, loss) = (gain.high_product(reciprocal), loss.high_product(reciprocal));
                room = Room::new(gain, loss);
            }
            if let [cell] = group.cells[..] {
                let open = &mut grid[usize::from(cell)];
                *open = *open & room.around::<N>(*open);
                continue;
            }
            let &[raised, lowered, low_digits, high_digits, placed] = &scratch[next..][..REACH]
            else {
                unreachable!()
            };
            next += REACH;
            let top = low_digits.below_highest::<N>() + V::splat(1);
            let shared = room.between(top, high_digits.below_lowest()) | placed;
            let room = Room::new(gain + raised, loss + lowered);
            for &cell in &group.cells {
                let open = &mut grid[usize::from(cell)];
                *open = *open & shared & room.around::<N>(*open);
            }
        }
    }
    (ceiling - floor) & V::splat(1 << 15)
}

/// The bits of a mask that lacks digit `N - 1`.
#[inline(always)]
fn count<V: Vector, const N: usize>(mask: V) -> V {
    if N <= 9 {
        mask.count_bytes()
    } else {
        mask.count_ones()
    }
}

impl<V: Vector> Reach<V> {
    /// With the least sum and the most. Each cell in turn takes the first digit from its own
    /// lowest that no other has taken, which gives the same digits in any order.
    #[inline(always)]
    fn of<const N: usize>(cells: &[u8], grid: &Grid<V>) -> (V, V, Self) {
        let (zero, one) = (V::splat(0), V::splat(1));
        let [mut anywhere, mut placed] = [zero; 2];
        for &cell in cells {
            let open = grid[usize::from(cell)];
            (anywhere, placed) = (anywhere | open, placed | open.if_single());
        }
        let (mut taken, mut free) = (V::splat(u16::MAX).without(anywhere), anywhere);
        let [mut lows, mut highs] = [zero; 2];
        for &cell in cells {
            let open = grid[usize::from(cell)];
            let (below_lowest, below_highest) = (open.below_lowest(), open.below_highest::<N>());
            (lows, highs) = (
                lows + count::<V, N>(below_lowest),
                highs + count::<V, N>(below_highest),
            );
            // The carry stops at the first digit that is free.
            taken = taken | (taken + below_lowest + one);
            let in_reach = free & (below_highest | open);
            free = free.without(in_reach.below_highest::<N>() + one);
        }
        let (low, high) = (taken & anywhere, anywhere.without(free));
        let (least, most) = (DIGIT_SUM.sum::<V, N>(low), DIGIT_SUM.sum::<V, N>(high));
        let reach = Self {
            raised: least - lows,
            lowered: highs - most,
            low_digits: low.without(placed),
            high_digits: high.without(placed),
            placed,
        };
        (least, most, reach)
    }
}

/// How far digits may stray up and down. Lanes cannot shift by different amounts, but they can
/// multiply.
#[derive(Clone, Copy)]
struct Room<V> {
    up: V,
    down: V,
}

impl<V: Vector> Room<V> {
    #[inline(always)]
    fn new(gain: V, loss: V) -> Self {
        let most = V::splat(15);
        Self {
            up: gain.min(most).power_of_two(),
            down: (most - loss.min(most)).power_of_two(),
        }
    }

    /// The digits that are not too far above the digit `low`, nor too far into `below_high`.
    #[inline(always)]
    fn between(self, low: V, below_high: V) -> V {
        let top = low * self.up;
        (top + top - V::splat(1)).without((below_high + below_high).high_product(self.down))
    }

    #[inline(always)]
    fn around<const N: usize>(self, open: V) -> V {
        self.between(open & (V::splat(0) - open), open.below_highest::<N>())
    }
}
