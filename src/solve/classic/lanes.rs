//! The lane kernel: one classic Sudoku in each 16-bit lane of 81 vectors. Each lane has its own
//! stack, and takes the next puzzle when it is done.
//!
//! A round sweeps all lanes, turns the vectors so that each lane's cells lie together, moves
//! whole boards on and off the stacks, and turns the vectors back. What happens to a puzzle never
//! depends on its neighbours, so neither do its answer and its steps.

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::sweep::{self, ALL_DIGITS};
use crate::grid::{Mask, ValueSet};
use crate::solve::classic::Line;
use crate::solve::simd::{Kernel, Vector};
use crate::solve::trace;

/// The 81 cells are padded to whole groups of eight.
const GROUPS: usize = 11;

/// One lane's cells.
type Board = [u16; 8 * GROUPS];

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

#[derive(Default)]
struct Lane {
    puzzle: usize,
    stack: Vec<Board>,
}

impl Kernel for Batch<'_> {
    const MAX_LANES: usize = 32;

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let mut cells = [V::splat(0); 8 * GROUPS];
        let mut turned = cells;
        let mut lanes: Vec<Lane> = (0..V::LANES).map(|_| Lane::default()).collect();
        let mut sweeps = 2;
        let mut waiting = 0..self.lines.len();
        let (mut busy, mut finished) = (0_u32, u32::all(V::LANES));
        loop {
            for lane in finished.digits() {
                busy &= !(1 << lane);
                if let Some(puzzle) = waiting.next() {
                    busy |= 1 << lane;
                    lanes[lane].puzzle = puzzle;
                    lanes[lane].stack.clear();
                    put(&mut turned, lane, &parse(&self.lines[puzzle]));
                }
            }
            if busy == 0 {
                return;
            }
            turn(&turned, &mut cells);
            let grid: &mut [V; 81] = cells.first_chunk_mut().expect("88 cells include 81");
            let (failed, solved, stuck) = propagate(grid, busy, sweeps);
            // Puzzles that need guesses also need more sweeps to settle.
            sweeps = if stuck | failed == 0 { 2 } else { 3 };
            let choices = if stuck == 0 {
                V::splat(0)
            } else {
                sweep::choose(grid, &mut turned)
            };
            turn(&cells, &mut turned);

            for lane in stuck.digits() {
                let cell = cast_slice::<V, u16>(&[choices])[lane].into();
                guess(&mut turned, lane, cell, &mut lanes[lane].stack);
            }
            for lane in solved.digits() {
                let puzzle = lanes[lane].puzzle;
                if let Some(solution) = self.solutions.get_mut(puzzle)
                    && self.tallies[puzzle].count == 0
                {
                    *solution = print(&take(&turned, lane));
                }
                self.tallies[puzzle].count += 1;
            }
            finished = 0;
            for lane in (failed | solved | stuck).digits() {
                let goes_on = self.step(&mut lanes[lane], stuck.contains(lane), |board| {
                    put(&mut turned, lane, board);
                });
                finished |= u32::from(!goes_on) << lane;
            }
        }
    }
}

impl Batch<'_> {
    /// Moves a lane to its next node, and says whether its puzzle has one.
    #[inline(always)]
    fn step(&mut self, lane: &mut Lane, has_guessed: bool, restore: impl FnOnce(&Board)) -> bool {
        let tally = &mut self.tallies[lane.puzzle];
        tally.steps += 1;
        let Some(board) = lane.stack.last() else {
            tally.is_exhausted = true;
            return false;
        };
        let goes_on = u64::from(tally.count) < self.limit && tally.steps < self.step_limit;
        if !has_guessed {
            restore(board);
            lane.stack.truncate(lane.stack.len() - 1);
        }
        goes_on
    }
}

/// Makes runs of `sweeps` until a `busy` lane needs attention. Returns the lanes that failed, those
/// that are solved, and those that need a guess.
#[inline(always)]
fn propagate<V: Vector>(cells: &mut [V; 81], busy: u32, sweeps: usize) -> (u32, u32, u32) {
    loop {
        let (mut fitting, mut before) = (V::splat(ALL_DIGITS), V::splat(0));
        for left in (0..sweeps).rev() {
            if left == 0 {
                before = sweep::checksum(cells);
            }
            fitting = fitting & sweep::sweep(cells);
        }
        let (smallest, choices) = sweep::survey(cells);
        let fits = (fitting - V::splat(ALL_DIGITS)).zero_lanes();
        let failed = (!fits | smallest.zero_lanes()) & busy;
        let settled = (before - sweep::checksum(cells)).zero_lanes() & busy & !failed;
        if failed | settled != 0 {
            let filled = choices.zero_lanes();
            return (failed, settled & filled, settled & !filled);
        }
    }
}

/// Tries the lowest digit of `cell`, and leaves the others on the stack.
#[inline(always)]
fn guess<V: Vector>(
    turned: &mut [V; 8 * GROUPS],
    lane: usize,
    cell: usize,
    stack: &mut Vec<Board>,
) {
    stack.push(take(turned, lane));
    let Some(other) = stack.last_mut() else {
        return;
    };
    if log::log_enabled!(log::Level::Debug) {
        trace::grid(&ValueSet::one_to(9), || {
            other[..81].iter().map(|open| open.bits())
        });
    }
    let open = &mut cast_slice_mut::<V, [u16; 8]>(turned)[place::<V>(lane, cell / 8)][cell % 8];
    other[cell] = open.without_lowest();
    *open ^= open.without_lowest();
}

/// Transposes each square of eight cells by eight lanes. Doing it twice changes nothing.
#[inline(always)]
fn turn<V: Vector>(from: &[V; 8 * GROUPS], to: &mut [V; 8 * GROUPS]) {
    for (from, to) in from
        .as_chunks::<8>()
        .0
        .iter()
        .zip(to.as_chunks_mut::<8>().0)
    {
        *to = shuffle(shuffle(shuffle(*from)));
    }
}

#[inline(always)]
fn shuffle<V: Vector>(rows: [V; 8]) -> [V; 8] {
    let [a, b] = rows[0].interleave(rows[4]);
    let [c, d] = rows[1].interleave(rows[5]);
    let [e, f] = rows[2].interleave(rows[6]);
    let [g, h] = rows[3].interleave(rows[7]);
    [a, b, c, d, e, f, g, h]
}

/// Where a lane's group of eight cells lies in the turned vectors, counted in such groups.
#[inline(always)]
fn place<V: Vector>(lane: usize, group: usize) -> usize {
    let lane = lane % V::LANES;
    (8 * group + lane % 8) * (V::LANES / 8) + lane / 8
}

#[inline(always)]
fn take<V: Vector>(turned: &[V; 8 * GROUPS], lane: usize) -> Board {
    let mut groups = [[0_u16; 8]; GROUPS];
    for (group, cells) in groups.iter_mut().enumerate() {
        *cells = cast_slice(turned)[place::<V>(lane, group)];
    }
    cast(groups)
}

#[inline(always)]
fn put<V: Vector>(turned: &mut [V; 8 * GROUPS], lane: usize, board: &Board) {
    for (group, cells) in board.as_chunks::<8>().0.iter().enumerate() {
        cast_slice_mut(turned)[place::<V>(lane, group)] = *cells;
    }
}

#[inline(always)]
fn parse(line: &Line) -> Board {
    let mut board = [0; 8 * GROUPS];
    for (open, byte) in board.iter_mut().zip(line) {
        let digit = byte.wrapping_sub(b'1');
        *open = if digit < 9 { 1 << digit } else { ALL_DIGITS };
    }
    board
}

#[inline(always)]
fn print(board: &Board) -> Line {
    let mut line = [0; 81];
    for (byte, digit) in line.iter_mut().zip(board) {
        *byte = b'1' + (digit.wrapping_sub(1) as u8).count_ones() as u8;
    }
    line
}
