//! What holds of the digits in some cells taken together, with no quota for any one of them.

use smallvec::SmallVec;

use super::candidates::{Candidates, Contradiction};
use crate::grid::{Cell, Mask, Value, ValueSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// The list is in parts of this length, and each holds a digit as often as the others do.
    SameCounts(usize),
    /// The first cell holds the number of different values in the rest of the list.
    NumberOfValues,
}

#[derive(Clone, Debug)]
pub(crate) struct Census {
    claim: Claim,
    cells: Vec<Cell>,
    /// For each cell of the list, which may have one twice, its place in `cells`.
    places: Vec<usize>,
}

impl Census {
    pub(super) fn new(claim: Claim, list: &[Cell]) -> Self {
        let (cells, places) = Cell::deduplicated(list);
        Self {
            claim,
            cells,
            places,
        }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn claim(&self) -> Claim {
        self.claim
    }

    /// The list, as indices in reading order.
    pub(crate) fn list(&self, size: usize) -> Vec<usize> {
        (self
            .places
            .iter()
            .map(|&place| self.cells[place].index(size)))
        .collect()
    }

    pub(super) fn holds(&self, digits: &[u8], values: &ValueSet) -> bool {
        let mut list: SmallVec<[u8; 16]> = self.places.iter().map(|&place| digits[place]).collect();
        match self.claim {
            Claim::SameCounts(length) => {
                list.chunks_mut(length).for_each(<[u8]>::sort_unstable);
                list.chunks(length).all(|part| *part == list[..length])
            }
            Claim::NumberOfValues => {
                let used = list[1..]
                    .iter()
                    .fold(0_u64, |used, digit| used | 1 << digit);
                values.value(list[0].into()) == used.len() as Value
            }
        }
    }

    pub(super) fn propagate(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        cells.through(&self.places, |list| match self.claim {
            Claim::SameCounts(length) => keep_same_counts(length, list),
            Claim::NumberOfValues => keep_number_of_values(list),
        })
    }
}

fn keep_same_counts(length: usize, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
    let range = |part: usize| part * length..(part + 1) * length;
    let tallies: Vec<_> = (0..candidates.positions().len() / length)
        .map(|part| candidates.tally(range(part)))
        .collect();
    // Every part needs a digit as often as any has placed it, and may have it as often as all can.
    for (part, own) in tallies.iter().enumerate() {
        let (mut full, mut needed) = (0, 0);
        for (digit, own) in own.iter().enumerate() {
            let fewest = tallies.iter().map(|other| other[digit].placed).max();
            let most = tallies.iter().map(|other| other[digit].possible).min();
            if fewest > most {
                return Err(Contradiction);
            }
            full |= u64::from(most == Some(own.placed)) << digit;
            needed |= u64::from(fewest == Some(own.possible)) << digit;
        }
        candidates.settle_counts(range(part), full, needed)?;
    }
    Ok(())
}

fn keep_number_of_values(candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
    let length = candidates.positions().len();
    let (mut placed, mut possible, mut open_cells) = (0_u64, 0_u64, 0);
    for open in (1..length).map(|position| candidates.digits(position)) {
        placed |= open.only_if(!open.has_choice());
        possible |= open;
        open_cells += usize::from(open.has_choice());
    }
    let (fewest, most) = (placed.len() as Value, (placed.len() + open_cells) as Value);
    let counts = fewest.max(1)..=most.min(possible.len() as Value);
    candidates.retain(0, |count| counts.contains(&count))?;
    // At either bound, no open cell may bring a new value, or each must.
    let banned =
        (!placed).only_if(candidates.max(0) == fewest) | placed.only_if(candidates.min(0) == most);
    candidates.settle_counts(1..length, banned, 0)
}
