//! The cells of every lane, laid out for the processor's vectors.
//!
//! With sixteen lanes to a vector, there is one grid of vectors. With eight there are two.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::LANES;
use crate::grid::Cell;
use crate::solve::leftovers::Domains;
use crate::solve::simd::{Path, Vector};

/// Any `u8` is an index into a grid, which spares the bounds checks.
const ROOM: usize = 256;

pub(super) type Grid<V> = [V; ROOM];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
struct Aligned([u16; LANES]);

#[derive(Clone, Debug)]
pub(super) struct Cells {
    masks: Vec<Aligned>,
    /// The cells of the puzzle.
    count: usize,
    /// The lanes of a vector.
    width: usize,
}

impl Cells {
    pub(super) fn new(count: usize, path: Path) -> Self {
        Self {
            masks: vec![Aligned::zeroed(); ROOM],
            count,
            width: path.lanes().min(LANES),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// `V` must be the vector of the path that the cells were made for.
    #[inline(always)]
    pub(super) fn grids<V: Vector>(&mut self) -> &mut [Grid<V>] {
        cast_slice_mut(&mut self.masks)
    }

    fn place(&self, lane: usize, cell: usize) -> usize {
        let (grid, lane) = (usize::from(lane >= self.width), lane & (self.width - 1));
        (grid * ROOM + cell) * self.width + lane
    }

    pub(super) fn lane(&self, lane: usize) -> impl Iterator<Item = u16> {
        let masks: &[u16] = &cast_slice(&self.masks)[self.place(lane, 0)..];
        (0..self.count).map(|cell| masks[cell * self.width])
    }

    pub(super) fn set_lane(&mut self, lane: usize, cells: &[u16]) {
        let first = self.place(lane, 0);
        let masks = &mut cast_slice_mut(&mut self.masks)[first..];
        for (cell, &open) in cells.iter().enumerate() {
            masks[cell * self.width] = open;
        }
    }

    pub(super) fn cell_mut(&mut self, lane: usize, cell: usize) -> &mut u16 {
        let place = self.place(lane, cell);
        &mut cast_slice_mut(&mut self.masks)[place]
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
        let masks: &[u16] = cast_slice(&self.cells.masks);
        masks[self.cells.place(self.lane, cell.index(self.size))].into()
    }

    fn keep(&mut self, cell: Cell, digits: u64) -> bool {
        let open = self.cells.cell_mut(self.lane, cell.index(self.size));
        *open &= digits as u16;
        *open != 0
    }
}
