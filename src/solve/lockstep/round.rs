//! One round: every lane propagates once, and picks the cell that it would guess in.

use super::branch::Brancher;
use super::cells::Cells;
use super::compile::Program;
use super::{LANES, boxes, rules};
use crate::solve::simd::{KernelOfSixteen, Sixteen};

/// What a round found in each lane.
pub(super) struct Survey {
    /// Not zero where the lane has failed.
    pub(super) flaws: [u16; LANES],
    /// The number of the propagator that failed, counted from one, or zero if none is to blame.
    pub(super) culprit: [u16; LANES],
    /// The number of candidates in all cells.
    pub(super) candidates: [u16; LANES],
    pub(super) choice: [u16; LANES],
}

/// For up to `N` digits, which is `B` squared.
pub(super) struct Round<'a, const B: usize, const N: usize> {
    pub(super) size: usize,
    pub(super) cells: &'a mut Cells,
    pub(super) program: &'a Program,
    pub(super) brancher: &'a Brancher,
}

impl<const B: usize, const N: usize> KernelOfSixteen for Round<'_, B, N> {
    type Output = Survey;

    #[inline(always)]
    fn run<V: Sixteen>(self) -> Survey {
        let (count, all) = (self.cells.count(), V::all(self.size));
        let (grid, scratch) = self.cells.vectors::<V>();
        let mut flaws = V::splat(0);
        if self.program.has_square_boxes {
            flaws = boxes::sweep::<V, B>(grid);
        }
        let mut smallest = V::splat(1);
        for &open in &grid[..count] {
            smallest = smallest.min(open);
        }
        flaws = flaws | (V::splat(1) - smallest);
        let culprit = rules::propagate::<V, N>(&self.program.propagators, all, grid, scratch);
        let (candidates, choice) = self.brancher.choose(&grid[..count]);
        Survey {
            flaws: (flaws | culprit).to_lanes(),
            culprit: culprit.if_zero(flaws).to_lanes(),
            candidates: candidates.to_lanes(),
            choice: choice.to_lanes(),
        }
    }
}
