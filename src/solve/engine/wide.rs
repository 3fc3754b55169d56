//! A [table](super::table) for a relation of any number of cells.
//!
//! A filling takes as many rows of eight masks as its cells need, and there are no segments.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::store::{Store, Var};
use crate::grid::Mask;
use crate::model::{Digits, Masks, SCOPE_CELLS};

#[derive(Clone, Debug)]
pub(super) struct WideTable {
    cells: Vec<Var>,
    /// Holds the number of live fillings, which is zero until they are listed.
    live: Var,
    /// Where the fillings start in the engine's shared list.
    first_row: usize,
}

impl WideTable {
    pub(super) fn new<M: Mask>(cells: impl Iterator<Item = Var>, store: &mut Store<M>) -> Self {
        Self {
            cells: cells.collect(),
            live: store.add(M::EMPTY),
            first_row: 0,
        }
    }

    fn rows_per_filling(&self) -> usize {
        self.cells.len().div_ceil(SCOPE_CELLS)
    }

    pub(super) fn is_listed<M: Mask>(&self, store: &Store<M>) -> bool {
        !store.get(self.live).is_empty()
    }

    pub(super) fn open<M: Mask>(&self, store: &Store<M>) -> Masks {
        (self.cells.iter().map(|&cell| store.get(cell).bits())).collect()
    }

    /// Appends the `fillings` to `rows`. Their number must fit a mask.
    pub(super) fn list<M: Mask>(
        &mut self,
        fillings: impl Iterator<Item = Digits>,
        rows: &mut Vec<M::Eight>,
        store: &mut Store<M>,
    ) {
        self.first_row = rows.len();
        let mut count = 0;
        for filling in fillings {
            let start = rows.len();
            rows.resize(start + self.rows_per_filling(), M::Eight::zeroed());
            for (mask, digit) in cast_slice_mut(&mut rows[start..]).iter_mut().zip(filling) {
                *mask = M::only(digit.into());
            }
            count += 1;
        }
        debug_assert_eq!(M::from_bits(count).bits(), count);
        store.set_quietly(self.live, M::from_bits(count));
    }

    /// Returns whether a filling is left.
    pub(super) fn propagate<M: Mask>(&self, rows: &mut [M::Eight], store: &mut Store<M>) -> bool {
        let (width, count) = (
            self.rows_per_filling(),
            store.get(self.live).bits() as usize,
        );
        let (open, rows) = (self.open(store), &mut rows[self.first_row..]);
        let (mut live, mut union) = (0, Masks::from_elem(0, open.len()));
        for index in 0..count {
            let filling: &[M] = cast_slice(&rows[index * width..][..width]);
            if (filling.iter().zip(&open)).all(|(digit, open)| digit.bits() & open != 0) {
                (union.iter_mut().zip(filling)).for_each(|(union, digit)| *union |= digit.bits());
                (0..width).for_each(|row| rows.swap(live * width + row, index * width + row));
                live += 1;
            }
        }
        if live < count {
            store.set_quietly(self.live, M::from_bits(live as u64));
        }
        (self.cells.iter().zip(union)).all(|(&cell, union)| store.narrow(cell, M::from_bits(union)))
    }
}
