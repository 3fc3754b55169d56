//! The lane kernel: one classic Sudoku in each 16-bit lane of 81 vectors. Each lane searches by
//! itself, and takes the next puzzle when it is done.
//!
//! What happens to a puzzle never depends on its neighbours, so neither do its answer and its steps.

use super::Line;
use super::sweep::{self, ALL_DIGITS};
use super::trail::{Moves, Trail};
use super::transpose::{self, Padded, lane, lane_mut};
use crate::grid::{Mask, ValueSet};
use crate::solve::simd::{Kernel, Vector};
use crate::solve::trace;

/// Some puzzles, and the place for their answers.
pub(super) struct Batch<'a> {
    pub(super) lines: &'a [Line],
    pub(super) tallies: &'a mut [Tally],
    /// The first solution of each puzzle. It may be empty, which saves time.
    pub(super) solutions: &'a mut [Line],
    /// At least 1.
    pub(super) limit: u64,
    pub(super) step_limit: u16,
}

/// How far the search of one puzzle came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) count: u16,
    pub(super) steps: u16,
    pub(super) is_exhausted: bool,
}

/// The lanes that have reached the end of a step. Each field is all ones in its lanes.
struct Ends<V> {
    failed: V,
    solved: V,
    stuck: V,
}

impl Kernel for Batch<'_> {
    const MAX_LANES: usize = 32;

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (zero, ones) = (V::splat(0), V::splat(u16::MAX));
        let limit = V::splat(self.limit.try_into().unwrap_or(u16::MAX));
        let (mut cells, mut turned): (Padded<V>, Padded<V>) = ([zero; _], [zero; _]);
        let mut trail = Trail::new();
        let (mut puzzles, mut waiting) = ([0; Self::MAX_LANES], 0..self.lines.len());
        let (mut busy, mut counts, mut steps) = (ones, zero, zero);
        let (mut free, mut sweeps) = (u32::all(V::LANES), 2);
        loop {
            for index in free.digits() {
                match waiting.next() {
                    Some(puzzle) => puzzles[index] = puzzle,
                    None => (*lane_mut(&mut busy, index), free) = (0, free ^ 1 << index),
                }
            }
            if busy.lanes() == 0 {
                return;
            }
            transpose::load(&mut cells, &mut turned, free, |index| {
                &self.lines[puzzles[index]]
            });

            let Ends {
                failed,
                solved,
                stuck,
            } = propagate(grid(&mut cells), busy, sweeps);
            // Puzzles that need guesses also need more sweeps to settle.
            sweeps = if (stuck | failed).lanes() == 0 { 2 } else { 3 };
            if !self.solutions.is_empty() {
                transpose::unload(
                    &cells,
                    &mut turned,
                    solved.if_zero(counts).lanes(),
                    |index, line| {
                        self.solutions[puzzles[index]] = line;
                    },
                );
            }
            // All ones is minus one.
            (counts, steps) = (counts - solved, steps - (failed | solved | stuck));
            let exhausted = (failed | solved).if_zero(trail.depths());
            let end =
                exhausted | ones.if_zero((limit - counts).min(V::splat(self.step_limit) - steps));
            free = end.lanes();
            for index in free.digits() {
                self.tallies[puzzles[index]] = Tally {
                    count: lane(&counts, index),
                    steps: lane(&steps, index),
                    is_exhausted: lane(&exhausted, index) != 0,
                };
            }
            (counts, steps) = (counts.without(end), steps.without(end));

            let moves = Moves {
                guess: stuck.without(end),
                back_up: (failed | solved).without(end),
                end,
            };
            let mut choices = zero;
            if moves.guess.lanes() != 0 {
                log_grids(grid(&mut cells), moves.guess.lanes());
                choices = sweep::choose(grid(&mut cells), &mut turned);
            }
            trail.follow(grid(&mut cells), &moves, choices);
        }
    }
}

#[inline(always)]
fn grid<V>(cells: &mut Padded<V>) -> &mut [V; 81] {
    cells
        .first_chunk_mut()
        .expect("the padding only adds cells")
}

/// Makes runs of `sweeps` until a `busy` lane fails or stops changing.
#[inline(always)]
fn propagate<V: Vector>(cells: &mut [V; 81], busy: V, sweeps: usize) -> Ends<V> {
    loop {
        let (mut fitting, mut before) = (V::splat(ALL_DIGITS), V::splat(0));
        for left in (0..sweeps).rev() {
            if left == 0 {
                before = sweep::checksum(cells);
            }
            fitting = fitting & sweep::sweep(cells);
        }
        let (after, smallest) = sweep::survey(cells);
        let alive = busy
            .if_zero(fitting - V::splat(ALL_DIGITS))
            .unless_zero(smallest);
        let (failed, settled) = (busy.without(alive), alive.if_zero(before - after));
        if (failed | settled).lanes() != 0 {
            // Every row holds every digit, so the sum is least when no row has one twice.
            let solved = settled.if_zero(after - V::splat(9 * ALL_DIGITS));
            return Ends {
                failed,
                solved,
                stuck: settled.without(solved),
            };
        }
    }
}

#[inline(always)]
fn log_grids<V: Vector>(cells: &[V; 81], lanes: u32) {
    if log::log_enabled!(log::Level::Debug) {
        for index in lanes.digits() {
            trace::grid(&ValueSet::one_to(9), || {
                cells.iter().map(|open| lane(open, index).bits())
            });
        }
    }
}
