//! A cage or other primitive on the board, with the ways that are left to fill it.

use smallvec::SmallVec;

use super::seen::Seen;
use crate::grid::{Mask, ValueSet};
use crate::model::{Contradiction, Filling, Model, Relation, SCOPE_CELLS, Scope};
use crate::technique::Technique;

/// The most choices to try when listing the fillings of a cage, and of any other rule.
const MAX_CAGE_TRIES: u64 = 7000;
const MAX_OTHER_TRIES: u64 = 2000;

pub(super) type Masks = SmallVec<[u64; SCOPE_CELLS]>;

#[derive(Clone, Debug)]
pub(super) struct Clue<'p> {
    pub(super) relation: Relation<'p>,
    pub(super) cells: SmallVec<[usize; SCOPE_CELLS]>,
    /// The technique that reads this clue by itself.
    pub(super) technique: Technique,
    pub(super) is_distinct: bool,
    /// `None` while there are too many to list.
    pub(super) fillings: Option<Vec<Filling>>,
    /// The houses that hold two or more of its cells, with one bit for each of those.
    pub(super) segments: SmallVec<[(usize, u8); 8]>,
    pub(super) seen: Seen,
    scope: Option<Scope>,
    is_stale: bool,
}

impl<'p> Clue<'p> {
    pub(super) fn new(relation: Relation<'p>, technique: Technique, model: &Model<'p>) -> Self {
        let (cells, is_distinct) = (relation.cells(), relation.primitive.is_distinct());
        // Nobody lists the fillings of more cells with pencil and paper.
        let is_small = cells.len() <= SCOPE_CELLS;
        Self {
            cells: cells.iter().map(|cell| cell.index(model.size)).collect(),
            technique,
            is_distinct,
            fillings: None,
            segments: if is_small && technique == Technique::CageFillings {
                model.segments(cells)
            } else {
                SmallVec::new()
            },
            seen: Seen::default(),
            scope: is_small.then(|| model.scope(cells, is_distinct)),
            relation,
            is_stale: true,
        }
    }

    pub(super) fn is_cage(&self) -> bool {
        self.technique == Technique::CageFillings
    }

    /// Notes that one of its cells has lost a candidate.
    pub(super) fn touch(&mut self) {
        (self.seen, self.is_stale) = (Seen::default(), true);
    }

    pub(super) fn masks(&self, open: &[u64]) -> Masks {
        self.cells.iter().map(|&cell| open[cell]).collect()
    }

    pub(super) fn refresh(&mut self, open: &[u64], values: &ValueSet) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let masks = self.masks(open);
        if let Some(fillings) = &mut self.fillings {
            return fillings.retain(|filling| fits(filling, &masks));
        }
        let Some(scope) = &mut self.scope else { return };
        scope.open[..masks.len()].copy_from_slice(&masks);
        let is_few = match self.relation.cage {
            Some(_) => scope.tries(true) <= MAX_CAGE_TRIES,
            None => scope.tries(false) <= MAX_OTHER_TRIES || masks.len() == 2,
        };
        if is_few && !masks.contains(&0) {
            self.fillings = Some(self.relation.distinct_fillings(scope, values));
        }
    }

    /// For each cell, its digits in the listed fillings that pass `keep`.
    pub(super) fn supported(&self, mut keep: impl FnMut(&Filling) -> bool) -> Option<Masks> {
        let mut union = [0; SCOPE_CELLS];
        for filling in self
            .fillings
            .as_ref()?
            .iter()
            .filter(|filling| keep(filling))
        {
            (union.iter_mut().zip(filling)).for_each(|(union, digit)| *union |= 1 << digit);
        }
        Some(union[..self.cells.len()].into())
    }

    /// What the primitive's propagator leaves of `masks`.
    pub(super) fn pruned(
        &self,
        mut masks: Masks,
        values: &ValueSet,
    ) -> Result<Masks, Contradiction> {
        if masks.contains(&0) {
            return Err(Contradiction);
        }
        self.relation.primitive.propagate(&mut masks, values)?;
        Ok(masks)
    }
}

pub(super) fn fits(filling: &Filling, masks: &[u64]) -> bool {
    masks
        .iter()
        .zip(filling)
        .all(|(mask, &digit)| mask.contains(digit.into()))
}

/// The digits that a filling has in the cells whose bits are set in `members`.
pub(super) fn digits_in(filling: &Filling, members: u8) -> u64 {
    u64::from(members)
        .digits()
        .fold(0, |digits, position| digits | 1 << filling[position])
}
