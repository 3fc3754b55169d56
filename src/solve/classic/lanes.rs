//! The lane kernel: one classic Sudoku in each 16-bit lane of 81 vectors. Each lane searches by
//! itself, and takes the next puzzle when it is done.
//!
//! What happens to a puzzle never depends on its neighbours, so neither do its answer and its steps.

use std::ops::Range;

use super::sweep::{self, ALL_DIGITS};
use super::trail::{MAX_LANES, Moves, Trail};
use super::transpose::{self, Padded, lane, lane_mut};
use super::{Line, choice};
use crate::grid::{Mask, SudokuLine, ValueSet};
use crate::solve::simd::{Kernel, Vector};
use crate::solve::trace;

/// Some puzzles, and the place for their answers.
pub(super) struct Batch<'a> {
    pub(super) lines: &'a [SudokuLine],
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

/// The searches in progress.
struct Lanes<V> {
    cells: Padded<V>,
    scratch: Padded<V>,
    /// The index of each lane's puzzle, and all ones in the lanes that have one.
    puzzles: [usize; MAX_LANES],
    busy: V,
    counts: V,
    steps: V,
}

impl Kernel for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let (mut lanes, mut trail) = (Lanes::<V>::new(), Trail::new());
        let mut waiting = 0..self.lines.len();
        lanes.refill(u32::all(V::LANES), &mut waiting, self.lines);
        while lanes.busy.lanes() != 0 {
            let ends = propagate(grid(&mut lanes.cells), lanes.busy);
            lanes.keep_first_solutions(ends.solved, self.solutions);
            let moves = lanes.count_step(&ends, trail.depths(), &mut self);
            let choices = lanes.choose(moves.guess.lanes());
            trail.follow(grid(&mut lanes.cells), &moves, choices);
            lanes.refill(moves.end.lanes(), &mut waiting, self.lines);
        }
    }
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    fn new() -> Self {
        let zero = V::splat(0);
        Self {
            cells: [zero; _],
            scratch: [zero; _],
            puzzles: [0; _],
            busy: V::splat(u16::MAX),
            counts: zero,
            steps: zero,
        }
    }

    /// Gives each `free` lane the next puzzle, or leaves it idle.
    #[inline(always)]
    fn refill(&mut self, mut free: u32, waiting: &mut Range<usize>, lines: &[SudokuLine]) {
        for index in free.digits() {
            if let Some(puzzle) = waiting.next() {
                self.puzzles[index] = puzzle;
            } else {
                *lane_mut(&mut self.busy, index) = 0;
                free ^= 1 << index;
            }
        }
        let line_for = |index: usize| lines[self.puzzles[index]].as_bytes();
        transpose::load(&mut self.cells, &mut self.scratch, free, line_for);
    }

    #[inline(always)]
    fn keep_first_solutions(&mut self, solved: V, solutions: &mut [Line]) {
        if !solutions.is_empty() {
            let first = solved.if_zero(self.counts).lanes();
            let keep = |index: usize, line: Line| solutions[self.puzzles[index]] = line;
            transpose::unload(&self.cells, &mut self.scratch, first, keep);
        }
    }

    /// Writes the tallies of the puzzles that are over, and says what each lane does next.
    #[inline(always)]
    fn count_step(&mut self, ends: &Ends<V>, depths: V, batch: &mut Batch<'_>) -> Moves<V> {
        let spent = ends.failed | ends.solved;
        debug_assert_eq!((ends.failed & ends.solved | spent & ends.stuck).lanes(), 0);
        debug_assert_eq!((spent | ends.stuck).without(self.busy).lanes(), 0);
        // All ones is minus one.
        let (counts, steps) = (self.counts - ends.solved, self.steps - (spent | ends.stuck));
        let limit = V::splat(batch.limit.try_into().unwrap_or(u16::MAX));
        let room = (limit - counts).min(V::splat(batch.step_limit) - steps);
        let exhausted = spent.if_zero(depths);
        let end = exhausted | self.busy.if_zero(room);
        for index in end.lanes().digits() {
            batch.tallies[self.puzzles[index]] = Tally {
                count: lane(&counts, index),
                steps: lane(&steps, index),
                is_exhausted: lane(&exhausted, index) != 0,
            };
        }
        (self.counts, self.steps) = (counts.without(end), steps.without(end));
        Moves {
            guess: ends.stuck.without(end),
            back_up: spent.without(end),
            end,
        }
    }

    /// The segment and the digit to guess about, for each of the `guessing` lanes.
    #[inline(always)]
    fn choose(&mut self, guessing: u32) -> (V, V) {
        if guessing == 0 {
            return (V::splat(0), V::splat(0));
        }
        let cells = grid(&mut self.cells);
        if log::log_enabled!(log::Level::Debug) {
            for index in guessing.digits() {
                let open = || cells.iter().map(|open| lane(open, index).bits());
                trace::grid(&ValueSet::one_to(9), open);
            }
        }
        choice::choose(cells)
    }
}

#[inline(always)]
fn grid<V>(cells: &mut Padded<V>) -> &mut [V; 81] {
    cells
        .first_chunk_mut()
        .expect("the padding only adds cells")
}

/// Sweeps until a `busy` lane fails, is full or stops changing. Guessing costs as much as a sweep
/// however few lanes do it, so it waits for three. Only the first of them counts digits.
#[inline(always)]
fn propagate<V: Vector>(cells: &mut [V; 81], busy: V) -> Ends<V> {
    let all = V::splat(ALL_DIGITS);
    loop {
        sweep::sweep::<V, true>(cells);
        let (mut before, mut fitting) = (all, all);
        for is_last in [false, true] {
            if is_last {
                before = sweep::checksum(cells);
            }
            fitting = sweep::sweep::<V, false>(cells);
        }
        let (after, smallest) = sweep::survey(cells);
        let alive = busy.if_zero(fitting - all).unless_zero(smallest);
        // If every row holds every digit, the sum is least when no row has one twice.
        let mut solved = alive.if_zero(after - V::splat(9 * ALL_DIGITS));
        // What `fitting` says is out of date if the last sweep changed anything.
        if solved.unless_zero(before - after).lanes() != 0 {
            solved = solved.if_zero(sweep::in_every_house(cells) - all);
        }
        let ends = Ends {
            failed: busy.without(alive),
            solved,
            stuck: alive.if_zero(before - after).without(solved),
        };
        if (ends.failed | ends.solved | ends.stuck).lanes() != 0 {
            return ends;
        }
    }
}
