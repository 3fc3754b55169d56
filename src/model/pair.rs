//! Any relation between two cells.

use smallvec::SmallVec;

use super::candidates::{Candidates, Contradiction};
use crate::grid::{Cell, Mask, Value, ValueSet};

#[derive(Clone, Debug)]
pub(crate) struct Pair {
    cells: [Cell; 2],
    /// For each digit of the first cell, the digits of the second that go with it.
    supports: SmallVec<[u64; 9]>,
}

impl Pair {
    pub(super) fn new(
        cells: [Cell; 2],
        values: &ValueSet,
        allows: impl Fn(Value, Value) -> bool,
    ) -> Self {
        let values = values.as_slice();
        let support = |&first: &Value| {
            let seconds = values.iter().rev();
            seconds.fold(0, |digits, &second| {
                digits << 1 | u64::from(allows(first, second))
            })
        };
        Self {
            cells,
            supports: values.iter().map(support).collect(),
        }
    }

    pub(super) fn differing(cells: [Cell; 2], size: usize) -> Self {
        let others = |digit| u64::all(size) ^ u64::only(digit);
        let supports = (0..size).map(others).collect();
        Self { cells, supports }
    }

    pub(crate) fn cells(&self) -> &[Cell; 2] {
        &self.cells
    }

    /// The digits of the other cell that go with `digit` at `position`.
    pub(crate) fn supports_of(&self, position: usize, digit: usize) -> u64 {
        let column = |digits, row: &u64| digits << 1 | row >> digit & 1;
        match position {
            0 => self.supports[digit],
            _ => self.supports.iter().rev().fold(0, column),
        }
    }

    pub(super) fn without_equal_digits(&self) -> Self {
        let mut pair = self.clone();
        for (digit, support) in pair.supports.iter_mut().enumerate() {
            *support &= !u64::only(digit);
        }
        pair
    }

    /// Whether it keeps its cells from having the same digit.
    pub(crate) fn is_distinct(&self) -> bool {
        (0..self.supports.len()).all(|digit| !self.allows(digit, digit))
    }

    pub(crate) fn allows(&self, first: usize, second: usize) -> bool {
        self.supports[first].contains(second)
    }

    /// The digits of each cell that have a support in the other. Both are empty if none has.
    ///
    /// This is arc consistency in one pass: a digit that supports another is supported by it.
    #[inline]
    pub(crate) fn supported(&self, [first, second]: [u64; 2]) -> [u64; 2] {
        let mut kept = [0; 2];
        for digit in first.digits() {
            let support = self.supports[digit] & second;
            kept[0] |= u64::from(support != 0) << digit;
            kept[1] |= support;
        }
        kept
    }

    pub(super) fn propagate(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        let [first, second] = self.supported([cells.digits(0), cells.digits(1)]);
        cells.narrow(0, first)?;
        cells.narrow(1, second)
    }
}
