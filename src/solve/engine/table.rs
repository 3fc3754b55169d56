//! A relation with few fillings left, kept as a list of them: simple tabular reduction (STR).
//!
//! A filling is a row of eight masks: one digit for each cell, then the digits absent from each
//! [segment](super::house). It is live while every mask lies within its variable, and each
//! variable keeps the union of the live rows. Dead rows move behind the live ones, so undoing
//! restores only their count.

use bytemuck::{Zeroable, cast};

use super::store::{Store, Var};
use crate::grid::Mask;
use crate::model::{Filling, SCOPE_CELLS, Scope};

#[derive(Clone, Debug)]
pub(super) struct Table {
    scope: Scope,
    /// The cells, the segments, and then padding whose masks are empty in every row.
    columns: [Var; SCOPE_CELLS],
    width: usize,
    /// For each cell, the columns that its digit shows in, one bit each.
    shows_in: [u8; SCOPE_CELLS],
    /// Holds the number of live rows, which is zero until they are listed.
    live: Var,
    /// Where the rows start in the engine's shared list.
    first_row: usize,
}

impl Table {
    pub(super) fn new<M: Mask>(
        scope: Scope,
        cells: impl Iterator<Item = Var>,
        store: &mut Store<M>,
    ) -> Self {
        let mut columns = [0; SCOPE_CELLS];
        (columns.iter_mut().zip(cells)).for_each(|(column, cell)| *column = cell);
        Self {
            scope,
            columns,
            width: scope.len,
            shows_in: std::array::from_fn(|position| 1 << position),
            live: store.add(M::EMPTY),
            first_row: 0,
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.width < SCOPE_CELLS
    }

    /// The cells whose bits are set in `members`.
    pub(super) fn cells(&self, members: u8) -> impl Iterator<Item = Var> + Clone {
        (u64::from(members).digits()).map(|position| self.columns[position])
    }

    pub(super) fn add_segment(&mut self, segment: Var, members: u8) {
        for position in u64::from(members).digits() {
            self.shows_in[position] |= 1 << self.width;
        }
        self.columns[self.width] = segment;
        self.width += 1;
    }

    pub(super) fn is_listed<M: Mask>(&self, store: &Store<M>) -> bool {
        !store.get(self.live).is_empty()
    }

    /// The cells with the digits that are open now.
    pub(super) fn scope<M: Mask>(&self, store: &Store<M>) -> Scope {
        let mut scope = self.scope;
        for position in 0..scope.len {
            scope.open[position] = store.get(self.columns[position]).bits();
        }
        scope
    }

    /// A function that appends a filling to `rows`. Call [`start`](Self::start) when it is done.
    pub(super) fn writer<M: Mask>(
        &mut self,
        size: usize,
        rows: &mut Vec<M::Eight>,
    ) -> impl FnMut(&Filling) {
        self.first_row = rows.len();
        let spread = |columns: u8, mask: M| -> M::Eight {
            let row: [M; SCOPE_CELLS] =
                std::array::from_fn(|i| mask.only_if(columns >> i & 1 == 1));
            cast(row)
        };
        let len = self.scope.len;
        let mut ones = [M::Eight::zeroed(); SCOPE_CELLS];
        let mut segments = 0;
        for (position, ones) in ones.iter_mut().enumerate().take(len) {
            *ones = spread(self.shows_in[position], M::only(0));
            segments |= self.shows_in[position] & !(1 << position);
        }
        let blank = spread(segments, M::all(size));
        move |filling| {
            let mut row = blank;
            for (ones, &digit) in ones.iter().zip(filling).take(len) {
                let words = row.as_mut().iter_mut().zip(ones.as_ref());
                words.for_each(|(word, ones)| *word ^= ones << digit);
            }
            rows.push(row);
        }
    }

    /// Takes the rows that were just written, and propagates them.
    pub(super) fn start<M: Mask>(&self, rows: &mut [M::Eight], store: &mut Store<M>) -> bool {
        store.set_quietly(
            self.live,
            M::from_bits((rows.len() - self.first_row) as u64),
        );
        self.propagate(rows, store)
    }

    /// Returns whether a filling is left.
    #[inline]
    pub(super) fn propagate<M: Mask>(&self, rows: &mut [M::Eight], store: &mut Store<M>) -> bool {
        let open: [M; SCOPE_CELLS] = std::array::from_fn(|i| store.get(self.columns[i]));
        let allowed: M::Eight = cast(open);
        let rows = &mut rows[self.first_row..][..store.get(self.live).bits() as usize];

        let (mut live, mut union) = (0, M::Eight::zeroed());
        for index in 0..rows.len() {
            let row = rows[index];
            let words = row.as_ref().iter().zip(allowed.as_ref());
            let is_live = words.fold(0, |stray, (row, allowed)| stray | row & !allowed) == 0;
            let words = union.as_mut().iter_mut().zip(row.as_ref());
            words.for_each(|(union, row)| *union |= row.only_if(is_live));
            rows.swap(live, index);
            live += usize::from(is_live);
        }
        if live == 0 {
            return false;
        }
        if live < rows.len() {
            store.set_quietly(self.live, M::from_bits(live as u64));
        }

        let union: [M; SCOPE_CELLS] = cast(union);
        let changed =
            (0..SCOPE_CELLS).fold(0, |bits, i| bits | u64::from(union[i] != open[i]) << i);
        for column in (changed & u64::all(self.width)).digits() {
            store.set(self.columns[column], union[column]);
        }
        true
    }
}
