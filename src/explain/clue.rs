//! A cage or other primitive on the board, with the ways that are left to fill it.

use smallvec::SmallVec;

use super::technique_set::TechniqueSet;
use crate::grid::{Mask, ValueSet};
use crate::model::{Cage, Contradiction, Filling, Model, Operator, Relation, SCOPE_CELLS, Scope};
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
    /// The techniques that have found nothing here since it last changed.
    pub(super) seen: TechniqueSet,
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
            seen: TechniqueSet::default(),
            scope: is_small.then(|| model.scope(cells, is_distinct)),
            relation,
            is_stale: true,
        }
    }

    pub(super) fn is_cage(&self) -> bool {
        self.technique == Technique::CageFillings
    }

    /// The cage, if it is one that adds up.
    pub(super) fn sum_cage(&self) -> Option<&'p Cage> {
        (self.relation.cage).filter(|cage| cage.operator() == Operator::Add)
    }

    /// The place of one of its cells among them.
    pub(super) fn position(&self, cell: usize) -> Option<usize> {
        self.cells.iter().position(|&other| other == cell)
    }

    /// The number of its fillings, or 0 if they are not listed.
    pub(super) fn filling_count(&self) -> usize {
        self.fillings.as_ref().map_or(0, Vec::len)
    }

    /// A step is harder the more fillings there are to keep in mind.
    pub(super) fn load(&self) -> u32 {
        (self.fillings.as_ref()).map_or(6, |fillings| fillings.len().max(1).ilog2().min(9))
    }

    /// Which of its cells are in one of the houses of its `segments`.
    pub(super) fn members_in(&self, house: usize) -> u8 {
        let segment = self.segments.iter().find(|segment| segment.0 == house);
        segment.map_or(0, |&(_, members)| members)
    }

    /// For each of its cells, those of `rival` that share a house with it. Both are listed.
    pub(super) fn sights(&self, rival: &Self, model: &Model<'_>) -> [u8; SCOPE_CELLS] {
        let mut sights = [0; SCOPE_CELLS];
        for (seen, &cell) in sights.iter_mut().zip(self.relation.cells()) {
            *seen = (rival.relation.cells().iter().rev()).fold(0, |bits, &other| {
                bits << 1 | u8::from(cell != other && model.are_peers(cell, other))
            });
        }
        sights
    }

    /// Notes that one of its cells has lost a candidate.
    pub(super) fn touch(&mut self) {
        (self.seen, self.is_stale) = (TechniqueSet::default(), true);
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
