//! A cage or other rule on the board, with the ways that are left to fill it.

use smallvec::SmallVec;

use super::board::Unseen;
use crate::constraint::{Adjacency, Constraint, Inequality, Region, Towers};
use crate::grid::{Mask, ValueSet};
use crate::model::{Cage, Candidates, Contradiction, Filling, MAX_LISTED, Scope};
use crate::puzzle::{Layout, Relation};
use crate::technique::Technique;

/// The most choices to try when listing the fillings of a cage, and of any other rule.
const MAX_CAGE_TRIES: u64 = 7000;
const MAX_OTHER_TRIES: u64 = 2000;

pub(super) type Masks = SmallVec<[u64; MAX_LISTED]>;

#[derive(Clone, Debug)]
pub(super) struct Clue<'p> {
    /// Its place among the puzzle's constraints.
    pub(super) index: usize,
    pub(super) relation: Relation<'p>,
    pub(super) cells: SmallVec<[usize; MAX_LISTED]>,
    /// The technique that reads this clue by itself.
    pub(super) technique: Technique,
    pub(super) is_distinct: bool,
    /// `None` while there are too many to list.
    pub(super) fillings: Option<Vec<Filling>>,
    /// The houses that hold two or more of its cells, with one bit for each of those.
    pub(super) segments: SmallVec<[(usize, u8); 8]>,
    pub(super) unseen: Unseen,
    scope: Option<Scope>,
    is_stale: bool,
}

impl<'p> Clue<'p> {
    pub(super) fn new(index: usize, rule: &'p dyn Constraint, layout: &Layout<'p>) -> Self {
        let (cells, cage) = (rule.cells(), rule.downcast_ref::<Cage>());
        let technique = match cage {
            Some(_) => Technique::CageFillings,
            None if rule.is::<Inequality>() => Technique::Inequality,
            None if rule.is::<Adjacency>() => Technique::Adjacency,
            None if rule.is::<Towers>() => Technique::Towers,
            None => Technique::OtherRule,
        };
        let is_distinct = cage.is_some_and(Cage::is_distinct) || rule.is::<Region>();
        let is_small = cells.len() <= MAX_LISTED;
        Self {
            index,
            relation: Relation {
                rule,
                cells,
                cage: cage.filter(|cage| cage.has_plain_arithmetic(layout.values)),
            },
            cells: cells.iter().map(|cell| cell.index(layout.size)).collect(),
            technique,
            is_distinct,
            fillings: None,
            segments: if is_small && cage.is_some() {
                layout.segments(cells)
            } else {
                SmallVec::new()
            },
            unseen: Unseen::MAX,
            scope: is_small.then(|| layout.scope(cells, is_distinct)),
            is_stale: true,
        }
    }

    pub(super) fn is_cage(&self) -> bool {
        self.technique == Technique::CageFillings
    }

    /// Notes that one of its cells has lost a candidate.
    pub(super) fn touch(&mut self) {
        (self.unseen, self.is_stale) = (Unseen::MAX, true);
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
        let mut union = [0; MAX_LISTED];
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

    /// What the rule's own pruning leaves of `masks`.
    pub(super) fn pruned(
        &self,
        mut masks: Masks,
        values: &ValueSet,
    ) -> Result<Masks, Contradiction> {
        if masks.contains(&0) {
            return Err(Contradiction);
        }
        self.relation
            .rule
            .enforce(&mut Candidates::new(values, &mut masks))?;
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
