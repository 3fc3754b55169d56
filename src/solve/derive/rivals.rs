//! Which cells must differ, by any rule: the *must-differ graph*.

use smallvec::{SmallVec, smallvec};

use crate::grid::Mask;
use crate::model::{Model, Primitive};

/// Cells are indices in reading order.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Rivals {
    /// For each cell, `words` words with a bit for each of its rivals.
    bits: Vec<u64>,
    words: usize,
}

impl Rivals {
    pub(in crate::solve) fn of(model: &Model<'_>) -> Self {
        let (area, size) = (model.open.len(), model.size);
        let words = area.div_ceil(64);
        let mut rivals = Self {
            bits: vec![0; area * words],
            words,
        };
        (0..model.house_count()).for_each(|house| rivals.join(model.house(house)));
        for relation in &model.relations {
            let is_distinct = match &relation.primitive {
                Primitive::Pair(pair) => pair.is_distinct(),
                other => other.is_distinct(),
            };
            if is_distinct {
                rivals.join(relation.cells().iter().map(|cell| cell.index(size)));
            }
        }
        rivals
    }

    fn join(&mut self, cells: impl Iterator<Item = usize> + Clone) {
        let mut all: SmallVec<[u64; 4]> = smallvec![0; self.words];
        (cells.clone()).for_each(|cell| all[cell / 64] |= 1 << (cell % 64));
        for cell in cells {
            let own = &mut self.bits[cell * self.words..][..self.words];
            own.iter_mut().zip(&all).for_each(|(own, all)| *own |= all);
            own[cell / 64] &= !(1 << (cell % 64));
        }
    }

    pub(in crate::solve) fn has(&self, a: usize, b: usize) -> bool {
        self.bits[a * self.words + b / 64].contains(b % 64)
    }

    pub(in crate::solve) fn are_all(&self, cells: &[usize]) -> bool {
        (1..cells.len()).all(|i| cells[..i].iter().all(|&other| self.has(other, cells[i])))
    }

    /// Splits cells into groups that all differ, with large groups where it can. A cell that comes
    /// twice is in two groups.
    pub(in crate::solve) fn groups(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        if self.are_all(cells) {
            return vec![cells.to_vec()];
        }
        let (mut left, mut groups, mut trial) = (cells.to_vec(), Vec::new(), Vec::new());
        while !left.is_empty() {
            let mut best = Vec::new();
            // A start from every cell would take too long on the largest grids.
            for start in (0..left.len()).step_by(left.len().div_ceil(32)) {
                let round = left[start..].iter().chain(&left[..start]).copied();
                self.grow(round.clone(), &mut trial, &mut best);
                self.grow(round.rev(), &mut trial, &mut best);
            }
            let mut taken = best.clone();
            left.retain(|cell| taken.extract_if(.., |other| other == cell).count() == 0);
            best.sort_unstable();
            groups.push(best);
        }
        groups
    }

    /// Takes each cell that differs from all that it has taken, and keeps them if they are the best.
    fn grow(
        &self,
        cells: impl Iterator<Item = usize>,
        group: &mut Vec<usize>,
        best: &mut Vec<usize>,
    ) {
        group.clear();
        for cell in cells {
            if group.iter().all(|&member| self.has(member, cell)) {
                group.push(cell);
            }
        }
        if group.len() > best.len() {
            best.clone_from(group);
        }
    }
}
