//! What the clues give away where cages of one operator cover the grid.
//!
//! Every row holds each value once, so the sum and the product of the whole grid are known. If all
//! the other cages are right, they leave one target for a cage, and no search is needed to find it.

use crate::constraint::NearMiss;
use crate::model::{Cage, Operator, Primitive, Target};
use crate::puzzle::Puzzle;

/// Enough to factor any value of a plain cage.
const PRIMES: [u128; 18] = [
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61,
];

/// What adds up over the grid: a sum, or the exponent of each prime in a product. The last entry
/// counts the products with some other factor.
type Amount = [i64; PRIMES.len() + 1];

pub(super) struct Balance<'p> {
    operator: Operator,
    /// The cages that cover the grid together with its givens, each with the index of its rule.
    cages: Vec<(usize, &'p Cage)>,
    /// What their targets fall short of the whole grid by.
    shortfall: Amount,
}

impl<'p> Balance<'p> {
    pub(super) fn of(puzzle: &'p Puzzle) -> Option<Self> {
        Self::with(puzzle, Operator::Add).or_else(|| Self::with(puzzle, Operator::Multiply))
    }

    fn with(puzzle: &'p Puzzle, operator: Operator) -> Option<Self> {
        let size = puzzle.size();
        let (mut cages, mut is_covered) = (Vec::new(), vec![false; size * size]);
        puzzle.lower(|index, primitive| {
            if let Primitive::Cage(cage) = *primitive
                && cage.operator() == operator
                && cage.has_plain_arithmetic(puzzle.value_set())
                && cage
                    .cells()
                    .iter()
                    .all(|cell| !is_covered[cell.index(size)])
            {
                cage.cells()
                    .iter()
                    .for_each(|cell| is_covered[cell.index(size)] = true);
                cages.push((index, cage));
            }
            true
        });
        let mut targets: Vec<Target> = cages.iter().map(|(_, cage)| cage.target()).collect();
        for (cell, value) in
            (0..puzzle.constraints().len()).filter_map(|rule| puzzle.fixed_by(rule))
        {
            if !std::mem::replace(&mut is_covered[cell.index(size)], true) {
                targets.push(value.into());
            }
        }
        if cages.is_empty() || is_covered.contains(&false) {
            return None;
        }
        let mut balance = Self {
            operator,
            cages,
            shortfall: [0; _],
        };
        for &value in puzzle.values() {
            balance.shortfall = balance.plus(size as i64, value.into());
        }
        for target in targets {
            balance.shortfall = balance.plus(-1, target);
        }
        Some(balance)
    }

    /// Every near miss of rule number `index` that could mend the puzzle, if it is one of the cages.
    pub(super) fn near_misses(&self, index: usize) -> Option<Vec<NearMiss>> {
        let &(_, cage) = self.cages.iter().find(|&&(rule, _)| rule == index)?;
        let number = (self.target_of(self.plus(1, cage.target())))
            .map(|target| cage.with_clue(self.operator, target));
        // In a Killer no sign is typed, so none can be wrong.
        let signs = (Operator::Hidden.readings(cage.cells().len()).iter())
            .filter(|_| !cage.is_distinct() || self.operator != Operator::Add)
            .map(|&operator| cage.with_clue(operator, cage.target()));
        let meant = number.into_iter().chain(signs);
        Some(meant.map(|meant| cage.typed_for(meant)).collect())
    }

    /// The shortfall, with the amount of `target` added this many times.
    fn plus(&self, times: i64, target: Target) -> Amount {
        let mut total = self.shortfall;
        if self.operator == Operator::Add {
            // No sum of a grid's values comes near the clamp, and no total of clamped ones overflows.
            total[0] += times * target.clamped().clamp(-1 << 32, 1 << 32);
            return total;
        }
        let mut rest = if target.is_negative() {
            0
        } else {
            target.magnitude()
        };
        for (exponent, prime) in total.iter_mut().zip(PRIMES) {
            while rest > 0 && rest.is_multiple_of(prime) {
                (rest, *exponent) = (rest / prime, *exponent + times);
            }
        }
        total[PRIMES.len()] += times * i64::from(rest != 1);
        total
    }

    fn target_of(&self, amount: Amount) -> Option<Target> {
        if self.operator == Operator::Add {
            return (amount[0] > 0).then(|| amount[0].into());
        }
        let mut product: u128 = 1;
        for (exponent, prime) in amount.into_iter().zip(PRIMES) {
            product = product.checked_mul(prime.checked_pow(exponent.try_into().ok()?)?)?;
        }
        (amount[PRIMES.len()] == 0).then(|| product.into())
    }
}
