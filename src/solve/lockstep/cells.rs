//! The cells of every lane, laid out for the processor's vectors.

use bytemuck::{cast_mut, cast_slice_mut};
use smallvec::SmallVec;

use super::LANES;
use crate::grid::Cell;
use crate::solve::leftovers::Domains;
use crate::solve::simd::{Sixteen, Square, Vector};

/// Any `u8` is an index into a grid, which spares the bounds checks.
pub(super) const ROOM: usize = 256;

pub(super) type Grid<V> = [V; ROOM];

/// Cells by their index in reading order.
pub(super) type Indices = SmallVec<[u8; 16]>;

pub(super) fn indices(cells: impl IntoIterator<Item = usize>) -> Indices {
    cells.into_iter().map(|cell| cell as u8).collect()
}

pub(super) fn without(cells: &[u8], others: &[u8]) -> Indices {
    (cells.iter().copied().filter(|cell| !others.contains(cell))).collect()
}

/// The digits that are open in any of the cells.
#[inline(always)]
pub(super) fn union<V: Vector>(cells: &[u8], grid: &Grid<V>) -> V {
    let mut union = V::splat(0);
    for &cell in cells {
        union = union | grid[usize::from(cell)];
    }
    union
}

#[derive(Clone, Debug)]
pub(super) struct Cells {
    masks: Box<Grid<Square>>,
    /// For the propagators' notes.
    scratch: Vec<Square>,
    /// The cells of the puzzle, and the variables after them.
    count: usize,
}

impl Cells {
    pub(super) fn new(count: usize, scratch: usize) -> Self {
        Self {
            masks: Box::new([Square::default(); ROOM]),
            scratch: vec![Square::default(); scratch],
            count,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The grid, and the scratch space.
    #[inline(always)]
    pub(super) fn vectors<V: Sixteen>(&mut self) -> (&mut Grid<V>, &mut [V]) {
        (
            cast_mut(&mut *self.masks),
            cast_slice_mut(&mut self.scratch),
        )
    }

    pub(super) fn lane(&self, lane: usize) -> impl Iterator<Item = u16> {
        (self.masks[..self.count].iter()).map(move |masks| masks.0[lane % LANES])
    }

    pub(super) fn set_lane(&mut self, lane: usize, cells: &[u16]) {
        for (masks, &open) in self.masks.iter_mut().zip(cells) {
            masks.0[lane % LANES] = open;
        }
    }

    pub(super) fn cell_mut(&mut self, lane: usize, cell: usize) -> &mut u16 {
        &mut self.masks[cell].0[lane]
    }
}

/// One lane, as the general propagators see it.
pub(super) struct Lane<'a> {
    pub(super) cells: &'a mut Cells,
    pub(super) lane: usize,
    pub(super) size: usize,
}

impl Domains for Lane<'_> {
    fn digits(&self, cell: Cell) -> u64 {
        self.cells.masks[cell.index(self.size)].0[self.lane].into()
    }

    fn keep(&mut self, cell: Cell, digits: u64) -> bool {
        let open = self.cells.cell_mut(self.lane, cell.index(self.size));
        *open &= digits as u16;
        *open != 0
    }
}
