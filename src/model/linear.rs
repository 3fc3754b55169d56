//! Sums with weights.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::candidates::{Candidates, Contradiction};
use crate::grid::{Cell, Value};

/// The values of some cells, each times its weight, add up to a total.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    /// Each cell once, and those with a positive weight first.
    cells: Vec<Cell>,
    weights: Vec<i64>,
    total: i64,
}

/// The digits of the first `added` cells, less those of the others, make `total`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DigitSum {
    pub(crate) cells: Vec<Cell>,
    pub(crate) added: usize,
    pub(crate) total: i64,
}

impl Linear {
    /// A cell that comes in several terms has the sum of their weights.
    pub(super) fn new(terms: impl IntoIterator<Item = (Cell, i32)>, total: i64) -> Self {
        let widened = |(cell, weight)| (cell, i64::from(weight));
        let mut terms = SmallVec::<[(Cell, i64); 12]>::from_iter(terms.into_iter().map(widened));
        terms.sort_unstable();
        terms.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        terms.sort_by_key(|&(_, weight)| weight < 0);
        let (cells, weights) = terms.into_iter().unzip();
        Self {
            cells,
            weights,
            total,
        }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn weights(&self) -> &[i64] {
        &self.weights
    }

    pub(crate) fn total(&self) -> i64 {
        self.total
    }

    /// The total in digits, if the values are 1 to N. One that is out of all reach is cut short.
    pub(crate) fn digit_total(&self) -> i64 {
        self.total.clamp(-1 << 61, 1 << 61) - self.weights.iter().sum::<i64>()
    }

    pub(crate) fn cells_by_weight(&self) -> BTreeMap<i64, Vec<Cell>> {
        let mut terms = BTreeMap::<i64, Vec<Cell>>::new();
        for (&weight, &cell) in self.weights.iter().zip(&self.cells) {
            terms.entry(weight).or_default().push(cell);
        }
        terms
    }

    pub(super) fn holds(&self, values: &[Value]) -> bool {
        let terms = values.iter().enumerate();
        terms.map(|(i, &value)| self.term(i, value)).sum::<i128>() == self.total.into()
    }

    /// Keeps each term within what the least and the most of the other terms leave for it.
    pub(super) fn propagate(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        let range = |i: usize, cells: &Candidates<'_>| {
            let (a, b) = (self.term(i, cells.min(i)), self.term(i, cells.max(i)));
            (a.min(b), a.max(b))
        };
        let (mut may_gain, mut may_lose) = (i128::from(self.total), -i128::from(self.total));
        for i in cells.positions() {
            let (least, most) = range(i, cells);
            may_gain -= least;
            may_lose += most;
        }
        if may_gain < 0 || may_lose < 0 {
            return Err(Contradiction);
        }
        for i in cells.positions() {
            let (least, most) = range(i, cells);
            if most - least > may_gain.min(may_lose) {
                let allowed = most - may_lose..=least + may_gain;
                cells.retain(i, |value| allowed.contains(&self.term(i, value)))?;
            }
        }
        Ok(())
    }

    fn term(&self, position: usize, value: Value) -> i128 {
        i128::from(self.weights[position]) * i128::from(value)
    }
}
