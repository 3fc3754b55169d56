//! One round: every lane propagates once, and picks the cell that it would guess in.

use bytemuck::{cast_slice, cast_slice_mut};

use super::LANES;
use super::boxes;
use super::branch::Brancher;
use super::cells::Cells;
use super::sums::{self, Sum};
use crate::solve::simd::{Kernel, Vector};

/// What a round found in each lane.
#[derive(Default)]
pub(super) struct Survey {
    /// Not zero where the lane has failed.
    pub(super) flaws: [u16; LANES],
    /// How many checks passed before a failure: the houses are the first, and each sum is one.
    pub(super) passed: [u16; LANES],
    /// The number of candidates in all cells.
    pub(super) candidates: [u16; LANES],
    pub(super) choice: [u16; LANES],
}

/// For boxes of `B` by `B` cells.
pub(super) struct Round<'a, const B: usize> {
    pub(super) cells: &'a mut Cells,
    pub(super) sums: &'a [Sum],
    pub(super) brancher: &'a Brancher,
}

impl<const B: usize> Kernel for Round<'_, B> {
    const MAX_LANES: usize = LANES;

    type Output = Survey;

    #[inline(always)]
    fn run<V: Vector>(self) -> Survey {
        let mut survey = Survey::default();
        for (part, grid) in self.cells.grids::<V>().iter_mut().enumerate() {
            let (mut flaws, mut passed) = (boxes::sweep::<V, B>(grid), V::splat(0));
            if B * B == sums::SIZE {
                for sum in self.sums {
                    passed = passed + V::splat(1).if_zero(flaws);
                    flaws = flaws | sum.propagate(grid);
                }
            }
            let (candidates, choice) = self.brancher.choose(&grid[..B.pow(4)]);
            store(flaws, &mut survey.flaws, part);
            store(passed, &mut survey.passed, part);
            store(candidates, &mut survey.candidates, part);
            store(choice, &mut survey.choice, part);
        }
        survey
    }
}

#[inline(always)]
fn store<V: Vector>(vector: V, lanes: &mut [u16; LANES], part: usize) {
    let bytes: &mut [u8] = cast_slice_mut(&mut lanes[part * V::LANES..][..V::LANES]);
    bytes.copy_from_slice(cast_slice(&[vector]));
}
