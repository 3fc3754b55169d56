//! The fast way to list the fillings of a few cells. The solvers and the explainer share it.

use super::cage::{Cage, Operator};
use crate::grid::Mask;

/// The most cells of a [`Scope`]. A [`Listing`](super::Listing) takes any number.
pub(crate) const SCOPE_CELLS: usize = 8;

/// A digit for each cell of a [`Scope`].
pub(crate) type Filling = [u8; SCOPE_CELLS];

/// A few cells, with the digits open in each and the pairs that must differ.
///
/// Its methods pass each filling to `emit`, and may pass one twice if it fits in two ways.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub(crate) len: usize,
    pub(crate) open: [u64; SCOPE_CELLS],
    /// For each cell, the earlier cells that it differs from, one bit each.
    pub(crate) rivals: [u8; SCOPE_CELLS],
}

impl Scope {
    /// `len` cells with nothing open yet, of which those that pass `differ` are rivals.
    #[inline]
    pub(crate) fn new(len: usize, differ: impl Fn(usize, usize) -> bool) -> Self {
        let mut rivals = [0; SCOPE_CELLS];
        for (later, rivals) in rivals.iter_mut().enumerate().take(len) {
            for earlier in 0..later {
                *rivals |= u8::from(differ(earlier, later)) << earlier;
            }
        }
        Self {
            len,
            open: [0; SCOPE_CELLS],
            rivals,
        }
    }

    /// The most choices that a listing tries. With `arithmetic`, the other cells settle the last.
    #[inline]
    pub(crate) fn tries(&self, arithmetic: bool) -> u64 {
        let sizes = self.open[..self.len].iter().map(|open| open.len() as u64);
        let (others, largest) = sizes.fold((1, 1), |(others, largest), size| {
            (others * size.min(largest), size.max(largest))
        });
        if arithmetic { others } else { others * largest }
    }

    /// Every filling.
    pub(crate) fn each(&self, mut emit: &mut dyn FnMut(&Filling)) {
        self.walk((), &Anything, &mut emit);
    }

    /// The fillings of a cage for which [`Cage::has_plain_arithmetic`] holds.
    #[inline]
    pub(crate) fn of_cage(&self, cage: &Cage, emit: &mut impl FnMut(&Filling)) {
        // Eight values up to 64 make nothing near the clamp.
        let target = cage.target().clamped();
        for &reading in cage.operator().readings(self.len) {
            match reading {
                _ if self.len == 2 => self.pairs(reading, target, emit),
                Operator::Multiply => self.products(target.max(0) as u64, emit),
                Operator::Divide => self.quotients(target.max(0) as u64, emit),
                Operator::Subtract => (0..self.len).for_each(|first| {
                    self.sums(target + self.len as i64 - 2, !(1 << first), emit);
                }),
                _ => self.sums(target - self.len as i64, 0, emit),
            }
        }
    }

    /// The fillings whose digits add up to `total`, where the cells in `negated` count against it.
    pub(crate) fn sums(&self, total: i64, negated: u8, emit: &mut impl FnMut(&Filling)) {
        let mut sum = Sum {
            negated,
            later: [(0, 0); SCOPE_CELLS],
        };
        for position in (1..self.len).rev() {
            let open = self.open[position];
            let (low, high) = (open.lowest() as i64, open.highest() as i64);
            let (least, most) = sum.later[position];
            sum.later[position - 1] = match sum.is_negated(position) {
                true => (least - high, most - low),
                false => (least + low, most + high),
            };
        }
        self.walk(total, &sum, emit);
    }

    fn products(&self, target: u64, emit: &mut impl FnMut(&Filling)) {
        if target == 0 {
            return;
        }
        let anywhere = self.open.iter().fold(0, |all, open| all | open);
        let divisors = anywhere.filter(|digit| target.is_multiple_of(digit as u64 + 1));
        if divisors == 0 {
            return;
        }
        let mut product = Product {
            divisors,
            last: self.len - 1,
            most_later: [1; SCOPE_CELLS],
        };
        for position in (1..self.len).rev() {
            product.most_later[position - 1] =
                product.most_later[position] * (divisors.highest() as u64 + 1);
        }
        self.walk(target, &product, emit);
    }

    /// `first ÷ rest = target`, so the whole cage multiplies to `first² ÷ target`.
    fn quotients(&self, target: u64, emit: &mut impl FnMut(&Filling)) {
        for position in 0..self.len {
            for digit in self.open[position].digits() {
                let first = digit as u64 + 1;
                if first.is_multiple_of(target) {
                    let mut scope = *self;
                    scope.open[position] = 1 << digit;
                    scope.products(first * (first / target), emit);
                }
            }
        }
    }

    /// Most cages have two cells, and need no search.
    #[inline]
    fn pairs(&self, operator: Operator, target: i64, emit: &mut impl FnMut(&Filling)) {
        let [left, right, ..] = self.open;
        let top = (left | right).highest() as i64 + 1;
        let mut offer = |small: i64, large: i64| {
            if !(small..=top).contains(&large) || (small == large && self.rivals[1] != 0) {
                return;
            }
            let (small, large) = (small as u8 - 1, large as u8 - 1);
            if (left >> small) & (right >> large) & 1 == 1 {
                emit(&[small, large, 0, 0, 0, 0, 0, 0]);
            }
            if (left >> large) & (right >> small) & 1 == 1 && small != large {
                emit(&[large, small, 0, 0, 0, 0, 0, 0]);
            }
        };
        match operator {
            Operator::Subtract => {
                let gap = target.abs();
                (1..top + 1 - gap).for_each(|small| offer(small, small + gap));
            }
            Operator::Multiply if target <= top * top => (1..top + 1)
                .take_while(|small| small * small <= target)
                .filter(|&small| (target as u32).is_multiple_of(small as u32))
                .for_each(|small| offer(small, (target as u32 / small as u32).into())),
            Operator::Divide if target > 0 => (1..top + 1)
                .take_while(|small| small * target <= top)
                .for_each(|small| offer(small, small * target)),
            Operator::Add => ((target - top).max(1)..(target / 2).min(top) + 1)
                .for_each(|small| offer(small, target - small)),
            _ => {}
        }
    }

    #[inline]
    fn walk<G: Goal>(&self, rest: G::Rest, goal: &G, emit: &mut impl FnMut(&Filling)) {
        self.extend(0, &mut [0; SCOPE_CELLS], rest, goal, emit);
    }

    #[inline(always)]
    fn options<G: Goal>(&self, position: usize, filling: &Filling, rest: G::Rest, goal: &G) -> u64 {
        let rivals = u64::from(self.rivals[position]).digits();
        let taken = rivals.fold(0, |taken, rival| taken | 1 << filling[rival % SCOPE_CELLS]);
        goal.options(position, rest, self.open[position] & !taken)
    }

    fn extend<G: Goal>(
        &self,
        position: usize,
        filling: &mut Filling,
        rest: G::Rest,
        goal: &G,
        emit: &mut impl FnMut(&Filling),
    ) {
        for digit in self.options(position, filling, rest, goal).digits() {
            filling[position] = digit as u8;
            let (next, rest) = (position + 1, goal.after(position, rest, digit));
            match self.len - next {
                0 => emit(filling),
                // The last cell has the most visits, so it does without a call.
                1 => {
                    for last in self.options(next, filling, rest, goal).digits() {
                        filling[next] = last as u8;
                        emit(filling);
                    }
                }
                _ => self.extend(next, filling, rest, goal, emit),
            }
        }
    }
}

/// What a filling must make, followed cell by cell.
trait Goal {
    /// What the cells from here on must still make.
    type Rest: Copy;

    /// The digits of `open` that may lead to the goal. It is exact at the last cell.
    fn options(&self, position: usize, rest: Self::Rest, open: u64) -> u64;

    fn after(&self, position: usize, rest: Self::Rest, digit: usize) -> Self::Rest;
}

struct Anything;

impl Goal for Anything {
    type Rest = ();

    fn options(&self, _position: usize, (): (), open: u64) -> u64 {
        open
    }

    fn after(&self, _position: usize, (): (), _digit: usize) {}
}

struct Sum {
    negated: u8,
    /// The least and the most that the cells after each can add.
    later: [(i64, i64); SCOPE_CELLS],
}

impl Sum {
    fn is_negated(&self, position: usize) -> bool {
        self.negated >> position & 1 == 1
    }
}

impl Goal for Sum {
    type Rest = i64;

    fn options(&self, position: usize, rest: i64, open: u64) -> u64 {
        let (least, most) = self.later[position];
        open & match self.is_negated(position) {
            true => u64::between(least - rest, most - rest),
            false => u64::between(rest - most, rest - least),
        }
    }

    fn after(&self, position: usize, rest: i64, digit: usize) -> i64 {
        match self.is_negated(position) {
            true => rest + digit as i64,
            false => rest - digit as i64,
        }
    }
}

struct Product {
    divisors: u64,
    last: usize,
    most_later: [u64; SCOPE_CELLS],
}

impl Goal for Product {
    type Rest = u64;

    fn options(&self, position: usize, rest: u64, open: u64) -> u64 {
        if position == self.last {
            return open & u64::between(rest as i64 - 1, rest as i64 - 1);
        }
        (open & self.divisors).filter(|digit| {
            let value = digit as u64 + 1;
            value * self.most_later[position] >= rest && rest.is_multiple_of(value)
        })
    }

    fn after(&self, _position: usize, rest: u64, digit: usize) -> u64 {
        rest / (digit as u64 + 1)
    }
}
