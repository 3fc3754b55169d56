use std::ops::Range;

use smallvec::SmallVec;

use crate::grid::{Mask, Value, ValueSet};

/// The digits that are open in each cell of a primitive.
pub(crate) type Masks = SmallVec<[u64; 16]>;

/// No choice of the remaining candidates satisfies the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the candidates cannot satisfy the rule")]
pub struct Contradiction;

/// The values still open in each cell of one rule. Every cell has at least one.
///
/// A `position` is an index into [`Constraint::cells`](crate::Constraint::cells), and one that is
/// out of range panics, as it does in a slice.
#[derive(Debug)]
pub struct Candidates<'a> {
    values: &'a ValueSet,
    masks: &'a mut [u64],
}

/// The cells that hold a digit, and those that hold it or still may.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) placed: usize,
    pub(crate) possible: usize,
}

impl<'a> Candidates<'a> {
    pub(crate) fn new(values: &'a ValueSet, masks: &'a mut [u64]) -> Self {
        Self { values, masks }
    }

    /// The values open at `position`, smallest first.
    pub fn values(&self, position: usize) -> impl Iterator<Item = Value> + use<'a> {
        let (values, mask) = (self.values, self.masks[position]);
        mask.digits().map(|digit| values.value(digit))
    }

    /// Whether `value` is open at `position`.
    pub fn contains(&self, position: usize, value: Value) -> bool {
        self.masks[position] & self.values.mask(value) != 0
    }

    /// The value at `position`, if only one is open.
    pub fn fixed(&self, position: usize) -> Option<Value> {
        (!self.masks[position].has_choice()).then(|| self.min(position))
    }

    /// The smallest value open at `position`.
    pub fn min(&self, position: usize) -> Value {
        self.values.value(self.masks[position].lowest())
    }

    /// The largest value open at `position`.
    pub fn max(&self, position: usize) -> Value {
        self.values.value(self.masks[position].highest())
    }

    /// Keeps the values at `position` that pass `keep`, and fails if none does.
    pub fn retain(
        &mut self,
        position: usize,
        mut keep: impl FnMut(Value) -> bool,
    ) -> Result<(), Contradiction> {
        let kept = self.masks[position].filter(|digit| keep(self.values.value(digit)));
        self.narrow(position, kept)
    }

    /// Removes `value` from `position`, and fails if it was the last.
    pub fn remove(&mut self, position: usize, value: Value) -> Result<(), Contradiction> {
        self.narrow(position, !self.values.mask(value))
    }

    pub(super) fn value_set(&self) -> &'a ValueSet {
        self.values
    }

    pub(crate) fn positions(&self) -> Range<usize> {
        0..self.masks.len()
    }

    pub(crate) fn all_fixed(&self) -> Option<SmallVec<[Value; 16]>> {
        self.positions().map(|i| self.fixed(i)).collect()
    }

    /// Removes each fixed value from the other cells, and fails if too few values are left.
    pub(crate) fn keep_different(&mut self) -> Result<(), Contradiction> {
        let (mut taken, mut open) = (0, 0);
        for &mask in self.masks.iter() {
            open |= mask;
            if !mask.has_choice() {
                if taken & mask != 0 {
                    return Err(Contradiction);
                }
                taken |= mask;
            }
        }
        if open.len() < self.masks.len() {
            return Err(Contradiction);
        }
        for position in self.positions() {
            if self.masks[position].has_choice() {
                self.narrow(position, !taken)?;
            }
        }
        Ok(())
    }

    /// Where there are as many cells as values, and all differ, each value must be in one of them.
    /// This places those that have only one place.
    pub(super) fn place_hidden_singles(&mut self) -> Result<(), Contradiction> {
        if self.masks.len() != self.values.len() {
            return Ok(());
        }
        let (mut once, mut twice) = (0, 0);
        for &mask in self.masks.iter() {
            twice |= once & mask;
            once |= mask;
        }
        for position in self.positions() {
            let hidden = self.masks[position] & !twice;
            if hidden != 0 {
                self.narrow(position, hidden.only_if(!hidden.has_choice()))?;
            }
        }
        Ok(())
    }

    /// A tally of each digit among the cells at `positions`.
    pub(crate) fn tally(&self, positions: Range<usize>) -> SmallVec<[Tally; 16]> {
        let mut tallies: SmallVec<[Tally; 16]> =
            SmallVec::from_elem(Tally::default(), self.values.len());
        for &open in &self.masks[positions] {
            open.digits().for_each(|digit| tallies[digit].possible += 1);
            tallies[open.lowest()].placed += usize::from(!open.has_choice());
        }
        tallies
    }

    /// The open cells at `positions` lose the digits that are `full`, and take one that is `needed`
    /// wherever it can go.
    pub(crate) fn settle_counts(
        &mut self,
        positions: Range<usize>,
        full: u64,
        needed: u64,
    ) -> Result<(), Contradiction> {
        for position in positions {
            let open = self.masks[position];
            if open.has_choice() {
                let keep = match open & needed {
                    0 => !full,
                    forced => forced.only_if(!forced.has_choice()),
                };
                self.narrow(position, keep)?;
            }
        }
        Ok(())
    }

    /// Lets `prune` work on the cells at `positions`. One that comes twice keeps what both keep.
    pub(super) fn through(
        &mut self,
        positions: &[usize],
        prune: impl FnOnce(&mut Candidates<'_>) -> Result<(), Contradiction>,
    ) -> Result<(), Contradiction> {
        let mut masks: SmallVec<[u64; 16]> = positions.iter().map(|&i| self.masks[i]).collect();
        prune(&mut Candidates::new(self.values, &mut masks))?;
        (positions.iter().zip(masks)).try_for_each(|(&i, mask)| self.narrow(i, mask))
    }

    /// The digits open at `position`.
    pub(crate) fn digits(&self, position: usize) -> u64 {
        self.masks[position]
    }

    /// Keeps the values of two cells that have a partner which `allows` them, in either order.
    pub(crate) fn keep_pairs(
        &mut self,
        allows: impl Fn(Value, Value) -> bool,
    ) -> Result<(), Contradiction> {
        (0..2).try_for_each(|position| {
            let (set, partners) = (self.values, self.masks[1 - position]);
            self.retain(position, |value| {
                partners
                    .digits()
                    .any(|partner| allows(value, set.value(partner)))
            })
        })
    }

    /// Requires some cell to hold a value that passes `wanted`.
    pub(crate) fn require_one(
        &mut self,
        wanted: impl Fn(Value) -> bool,
    ) -> Result<(), Contradiction> {
        let mut able = self.positions().filter(|&i| self.values(i).any(&wanted));
        match (able.next(), able.next()) {
            (None, _) => Err(Contradiction),
            (Some(only), None) => self.retain(only, wanted),
            _ => Ok(()),
        }
    }

    /// Keeps what `prune` keeps in at least one of the `cases`.
    pub(crate) fn keep_any<T>(
        &mut self,
        cases: impl IntoIterator<Item = T>,
        prune: impl Fn(T, &mut Candidates<'_>) -> Result<(), Contradiction>,
    ) -> Result<(), Contradiction> {
        let mut kept: SmallVec<[u64; 16]> = smallvec::smallvec![0; self.masks.len()];
        for case in cases {
            let mut trial: SmallVec<[u64; 16]> = SmallVec::from_slice(self.masks);
            if prune(case, &mut Candidates::new(self.values, &mut trial)).is_ok() {
                (kept.iter_mut().zip(trial)).for_each(|(kept, mask)| *kept |= mask);
            }
        }
        self.positions().try_for_each(|i| self.narrow(i, kept[i]))
    }

    // A failure leaves the cell as it was, so a rule that ignores it still sees no empty cell.
    pub(crate) fn narrow(&mut self, position: usize, keep: u64) -> Result<(), Contradiction> {
        let kept = self.masks[position] & keep;
        if kept == 0 {
            return Err(Contradiction);
        }
        self.masks[position] = kept;
        Ok(())
    }
}
