//! How often each digit occurs among some cells: the *global cardinality* constraint.

use smallvec::SmallVec;

use super::candidates::{Candidates, Contradiction};
use crate::grid::{Cell, Mask};

/// How often one digit may occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quota {
    AtLeast(usize),
    Exactly(usize),
    NoneOr(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Count {
    cells: Vec<Cell>,
    /// One for each digit.
    quotas: Vec<Quota>,
}

impl Quota {
    /// The fewest and the most occurrences that it allows, of those from `placed` to `possible`.
    fn within(self, placed: usize, possible: usize) -> Option<(usize, usize)> {
        let is_in_reach = |count| (placed..=possible).contains(&count);
        match self {
            Self::AtLeast(count) => (count <= possible).then_some((count.max(placed), possible)),
            Self::NoneOr(count) if placed == 0 => {
                Some((0, if count <= possible { count } else { 0 }))
            }
            Self::Exactly(count) | Self::NoneOr(count) => {
                is_in_reach(count).then_some((count, count))
            }
        }
    }
}

impl Count {
    pub(super) fn new(cells: Vec<Cell>, quotas: Vec<Quota>) -> Self {
        Self { cells, quotas }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn quotas(&self) -> &[Quota] {
        &self.quotas
    }

    pub(super) fn holds(&self, digits: &[u8]) -> bool {
        self.quotas.iter().enumerate().all(|(digit, quota)| {
            let count = digits
                .iter()
                .filter(|&&other| usize::from(other) == digit)
                .count();
            quota.within(count, count).is_some()
        })
    }

    /// The counts of all digits add up to the number of cells, so each bounds the others.
    pub(super) fn propagate(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        let tallies = cells.tally(cells.positions());
        let ranges = (self.quotas.iter().zip(&tallies))
            .map(|(quota, tally)| quota.within(tally.placed, tally.possible));
        let ranges: SmallVec<[_; 16]> = ranges.collect::<Option<_>>().ok_or(Contradiction)?;
        let spare = self
            .cells
            .len()
            .checked_sub(ranges.iter().map(|range| range.0).sum());
        let excess =
            (ranges.iter().map(|range| range.1).sum::<usize>()).checked_sub(self.cells.len());
        let (spare, excess) = spare.zip(excess).ok_or(Contradiction)?;

        let (mut full, mut needed) = (0, 0);
        for (digit, &(fewest, most)) in ranges.iter().enumerate() {
            let (fewest, most) = (
                fewest.max(most.saturating_sub(excess)),
                most.min(fewest + spare),
            );
            let (fewest, most) = match self.quotas[digit] {
                quota @ Quota::NoneOr(_) => quota.within(fewest, most).ok_or(Contradiction)?,
                _ => (fewest, most),
            };
            full |= u64::only(digit).only_if(most == tallies[digit].placed);
            needed |= u64::only(digit).only_if(fewest == tallies[digit].possible);
        }
        cells.settle_counts(cells.positions(), full, needed)
    }
}
