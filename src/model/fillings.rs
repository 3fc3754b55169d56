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
        let divisors = dividing(target, anywhere);
        if divisors == 0 {
            return;
        }
        let mut product = Product {
            divisors,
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
            Operator::Multiply if (1..=top * top).contains(&target) => {
                dividing(target as u64, left | right)
                    .digits()
                    .map(|digit| digit as i64 + 1)
                    .take_while(|small| small * small <= target)
                    .for_each(|small| offer(small, (target as u32 / small as u32).into()))
            }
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

    fn extend<G: Goal>(
        &self,
        position: usize,
        filling: &mut Filling,
        rest: G::Rest,
        goal: &G,
        emit: &mut impl FnMut(&Filling),
    ) {
        let open = self.open[position] & !taken(self.rivals[position], filling);
        let (options, next) = (goal.options(position, rest, open), position + 1);
        if next + 1 == self.len {
            // The last cell has the most visits, so it does without a call.
            let open = self.open[next] & !taken(self.rivals[next] & !(1 << position), filling);
            let is_rival = u64::from(self.rivals[next] >> position);
            for digit in options.digits() {
                filling[position] = digit as u8;
                let closing = goal.closing(goal.after(position, rest, digit));
                for last in (closing & open & !(is_rival << digit)).digits() {
                    filling[next] = last as u8;
                    emit(filling);
                }
            }
            return;
        }
        for digit in options.digits() {
            filling[position] = digit as u8;
            match next == self.len {
                true => emit(filling),
                false => self.extend(next, filling, goal.after(position, rest, digit), goal, emit),
            }
        }
    }
}

/// The digits that `filling` gives the cells in `rivals`.
#[inline(always)]
fn taken(rivals: u8, filling: &Filling) -> u64 {
    let rivals = u64::from(rivals).digits();
    rivals.fold(0, |taken, rival| taken | 1 << filling[rival % SCOPE_CELLS])
}

/// What a filling must make, followed cell by cell.
trait Goal {
    /// What the cells from here on must still make.
    type Rest: Copy;

    /// The digits of `open` that may lead to the goal. It is exact at the last cell.
    fn options(&self, position: usize, rest: Self::Rest, open: u64) -> u64;

    fn after(&self, position: usize, rest: Self::Rest, digit: usize) -> Self::Rest;

    /// The digits with which the last cell makes a `rest` that an option has left.
    fn closing(&self, rest: Self::Rest) -> u64;
}

struct Anything;

impl Goal for Anything {
    type Rest = ();

    fn options(&self, _position: usize, (): (), open: u64) -> u64 {
        open
    }

    fn after(&self, _position: usize, (): (), _digit: usize) {}

    fn closing(&self, (): ()) -> u64 {
        u64::MAX
    }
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

    fn closing(&self, rest: i64) -> u64 {
        // The options keep it between the last cell's least digit and its greatest, with its sign.
        1_u64.unbounded_shl(rest.unsigned_abs() as u32)
    }
}

struct Product {
    divisors: u64,
    most_later: [u64; SCOPE_CELLS],
}

impl Goal for Product {
    type Rest = u64;

    fn options(&self, position: usize, rest: u64, open: u64) -> u64 {
        // The values that are too small for the later cells to make up the rest come first.
        let mut options = dividing(rest, open & self.divisors);
        while options != 0 && (options.lowest() as u64 + 1) * self.most_later[position] < rest {
            options = options.without_lowest();
        }
        options
    }

    fn after(&self, _position: usize, rest: u64, digit: usize) -> u64 {
        rest / (digit as u64 + 1)
    }

    fn closing(&self, rest: u64) -> u64 {
        u64::only(rest as usize - 1)
    }
}

/// The `digits` whose values divide `number`, which is not zero. A division is slow, and most
/// numbers are small enough to look up.
#[inline]
fn dividing(number: u64, digits: u64) -> u64 {
    static DIVISORS: [u64; 512] = {
        let (mut table, mut digit) = ([0; 512], 0);
        while digit < 64 {
            let mut multiple = digit + 1;
            while multiple < table.len() {
                table[multiple] |= 1 << digit;
                multiple += digit + 1;
            }
            digit += 1;
        }
        table
    };
    match number < DIVISORS.len() as u64 {
        true => digits & DIVISORS[number as usize],
        false => digits.filter(|digit| number.is_multiple_of(digit as u64 + 1)),
    }
}
