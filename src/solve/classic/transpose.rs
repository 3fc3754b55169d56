//! Moves puzzles into lanes, and solutions out of them.

use std::slice;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::Line;
use super::sweep::ALL_DIGITS;
use crate::grid::Mask;
use crate::solve::simd::Vector;

/// The 81 cells are padded to whole groups of eight.
const GROUPS: usize = 11;

/// For more lanes than this, turning all the vectors is faster than reaching into each.
const FEW_LANES: usize = 6;

pub(super) type Padded<T> = [T; 8 * GROUPS];

#[inline(always)]
pub(super) fn lane<V: Vector>(vector: &V, index: usize) -> u16 {
    cast_slice(slice::from_ref(vector))[index % V::LANES]
}

#[inline(always)]
pub(super) fn lane_mut<V: Vector>(vector: &mut V, index: usize) -> &mut u16 {
    &mut cast_slice_mut(slice::from_mut(vector))[index % V::LANES]
}

/// Puts `line_for(lane)` in each of `lanes`. It overwrites `turned`.
#[inline(always)]
pub(super) fn load<'a, V: Vector>(
    cells: &mut Padded<V>,
    turned: &mut Padded<V>,
    lanes: u32,
    line_for: impl Fn(usize) -> &'a Line,
) {
    if lanes.len() <= FEW_LANES {
        for index in lanes.digits() {
            for (open, &digits) in cells.iter_mut().zip(&parse(line_for(index))[..81]) {
                *lane_mut(open, index) = digits;
            }
        }
        return;
    }
    turn(cells, turned);
    for index in lanes.digits() {
        for (group, open) in parse(line_for(index)).as_chunks::<8>().0.iter().enumerate() {
            cast_slice_mut(turned)[place::<V>(index, group)] = *open;
        }
    }
    turn(turned, cells);
}

/// Calls `keep` with each of `lanes` and its filled grid. It overwrites `turned`.
#[inline(always)]
pub(super) fn unload<V: Vector>(
    cells: &Padded<V>,
    turned: &mut Padded<V>,
    lanes: u32,
    mut keep: impl FnMut(usize, Line),
) {
    if lanes.len() <= FEW_LANES / 2 {
        for index in lanes.digits() {
            keep(
                index,
                print(&std::array::from_fn(|cell| lane(&cells[cell], index))),
            );
        }
        return;
    }
    turn(cells, turned);
    for index in lanes.digits() {
        let mut groups = [[0_u16; 8]; GROUPS];
        for (group, digits) in groups.iter_mut().enumerate() {
            *digits = cast_slice(turned)[place::<V>(index, group)];
        }
        keep(index, print(&cast(groups)));
    }
}

/// Transposes each square of eight cells by eight lanes. Doing it twice changes nothing.
#[inline(always)]
fn turn<V: Vector>(from: &Padded<V>, to: &mut Padded<V>) {
    let (from, to) = (from.as_chunks::<8>().0, to.as_chunks_mut::<8>().0);
    for (from, to) in from.iter().zip(to) {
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
fn parse(line: &Line) -> Padded<u16> {
    let mut board = [0; _];
    for (open, byte) in board.iter_mut().zip(line) {
        let digit = byte.wrapping_sub(b'1');
        *open = if digit < 9 { 1 << digit } else { ALL_DIGITS };
    }
    board
}

#[inline(always)]
fn print(board: &Padded<u16>) -> Line {
    let mut line = [0; 81];
    for (byte, digit) in line.iter_mut().zip(board) {
        *byte = b'1' + (digit.wrapping_sub(1) as u8).count_ones() as u8;
    }
    line
}
