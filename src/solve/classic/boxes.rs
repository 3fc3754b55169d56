//! One classic Sudoku in nine vectors, with a lane for each box and a vector for each place in a box.
//!
//! All that happens within a box then needs no shuffle, and one shuffle brings each box its
//! neighbour in the band or in the stack. For the words, see [`sweep`](super::sweep).

use super::sweep::ALL_DIGITS;
use super::tally::tally;
use super::three::{last, next, thrice};
use crate::grid::Mask;
use crate::model::Contradiction;
use crate::solve::simd::Sixteen;

/// By the row in the box, and then the column.
pub(super) type Boxes<V> = [[V; 3]; 3];

/// A digit, as a mask, that may or may not be in one segment.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) digit: u16,
    /// The lane of the box.
    pub(super) lane: usize,
    /// The row in the box, or 3 and more for a column.
    pub(super) line: usize,
}

/// The neighbour that is `BY` boxes on: along a row, or down a column.
#[inline(always)]
fn turn<V: Sixteen, const DOWN: bool, const BY: usize>(boxes: V) -> V {
    if DOWN {
        boxes.turn_rows::<BY>()
    } else {
        boxes.turn_columns::<BY>()
    }
}

/// Narrows what the segments of each line `may` hold, given the digits that are `placed` in them.
#[inline(always)]
fn fit<V: Sixteen, const DOWN: bool, const COUNTS: bool>(may: [V; 3], placed: [V; 3]) -> [V; 3] {
    let sure = if COUNTS {
        thrice!(|line| placed[line] | may[line].if_at_most_three())
    } else {
        placed
    };
    let may = thrice!(|line| {
        let in_line = turn::<V, DOWN, 1>(sure[line]) | turn::<V, DOWN, 2>(sure[line]);
        may[line].without(in_line | sure[next(line)] | sure[last(line)])
    });
    let second = thrice!(|line| turn::<V, DOWN, 1>(may[line]));
    let third = thrice!(|line| turn::<V, DOWN, 2>(may[line]));
    // A digit stays only if the other two lines can put it in the other two boxes.
    thrice!(|line| may[line]
        & (second[next(line)] & third[last(line)] | third[next(line)] & second[last(line)]))
}

/// Propagates every band and stack once. Returns what the segments of the rows and of the columns
/// may hold. With `COUNTS` it also uses that a segment holds three digits, which costs half as
/// much again.
#[inline(always)]
fn sweep<V: Sixteen, const COUNTS: bool>(cells: &mut Boxes<V>) -> [[V; 3]; 2] {
    let placed = thrice!(|i| thrice!(|j| cells[i][j].if_single()));
    let mut rows = fit::<V, false, COUNTS>(
        thrice!(|i| cells[i][0] | cells[i][1] | cells[i][2]),
        thrice!(|i| placed[i][0] | placed[i][1] | placed[i][2]),
    );
    let in_row = confined(rows);
    if COUNTS {
        rows = thrice!(|i| rows[i].unless_full(in_row[i]));
    }
    let open = thrice!(|i| thrice!(|j| cells[i][j] & rows[i]));
    let mut columns = fit::<V, true, COUNTS>(
        thrice!(|j| open[0][j] | open[1][j] | open[2][j]),
        thrice!(|j| placed[0][j] | placed[1][j] | placed[2][j]),
    );
    let in_column = confined(columns);
    if COUNTS {
        columns = thrice!(|j| columns[j].unless_full(in_column[j]));
    }
    *cells =
        thrice!(|i| thrice!(|j| open[i][j] & columns[j] & (in_row[i] & in_column[j]).or_all()));
    [rows, columns]
}

/// The digits that each line of a box has to itself.
#[inline(always)]
fn confined<V: Sixteen>(may: [V; 3]) -> [V; 3] {
    thrice!(|line| may[line].without(may[next(line)] | may[last(line)]))
}

/// The sum of the masks, which falls whenever a box loses a candidate.
#[inline(always)]
fn checksum<V: Sixteen>(cells: &Boxes<V>) -> V {
    let [a, b, c] = thrice!(|i| cells[i][0] + cells[i][1] + cells[i][2]);
    a + b + c
}

/// Propagates until nothing changes. Returns where to guess, unless the grid is full.
#[inline(always)]
pub(super) fn settle<V: Sixteen>(cells: &mut Boxes<V>) -> Result<Option<Guess>, Contradiction> {
    loop {
        sweep::<V, true>(cells);
        let before = checksum(cells);
        let [rows, columns] = sweep::<V, false>(cells);
        let [a, b, c] = thrice!(|i| cells[i][0].min(cells[i][1]).min(cells[i][2]));
        let fitting = (rows[0] | rows[1] | rows[2]) & (columns[0] | columns[1] | columns[2]);
        if (V::splat(ALL_DIGITS) - fitting.unless_zero(a.min(b).min(c))).lanes() != 0 {
            return Err(Contradiction);
        }
        if (before - checksum(cells)).lanes() == 0 {
            return Ok(choose::<V>(rows, columns));
        }
    }
}

/// The two ways for each digit to cross a band or a stack with its first line in each box, and
/// their number in all its boxes.
#[inline(always)]
fn ways<V: Sixteen, const DOWN: bool>(may: [V; 3]) -> ([V; 2], V) {
    let straight = may[0] & turn::<V, DOWN, 1>(may[1]) & turn::<V, DOWN, 2>(may[2]);
    let crossed = may[0] & turn::<V, DOWN, 2>(may[1]) & turn::<V, DOWN, 1>(may[2]);
    let count = straight.count_ones() + crossed.count_ones();
    (
        [straight, crossed],
        count + turn::<V, DOWN, 1>(count) + turn::<V, DOWN, 2>(count),
    )
}

/// The same [choice](super::choice) as a lane makes.
#[inline(always)]
fn choose<V: Sixteen>(rows: [V; 3], columns: [V; 3]) -> Option<Guess> {
    let ((across, in_bands), (down, in_stacks)) =
        (ways::<V, false>(rows), ways::<V, true>(columns));
    // A band with one way for each digit wraps round to the most.
    let [in_bands, in_stacks] = [
        (in_bands - V::splat(10)).to_lanes(),
        (in_stacks - V::splat(10)).to_lanes(),
    ];
    let mut best = u32::MAX;
    for index in 0..3 {
        best = best.min(u32::from(in_bands[4 * index]) << 8 | index as u32);
        best = best.min(u32::from(in_stacks[index]) << 8 | 4 | index as u32);
    }
    if best >> 8 > 54 {
        return None;
    }
    let (is_stack, index) = (best as usize >> 2 & 1, best as usize & 3);
    let (first, stride) = [(4 * index, 1), (index, 4)][is_stack];
    let ways = [
        [across[0].to_lanes(), across[1].to_lanes()],
        [down[0].to_lanes(), down[1].to_lanes()],
    ][is_stack];
    let ways = thrice!(|boxed| [
        ways[0][(first + boxed * stride) % 16],
        ways[1][(first + boxed * stride) % 16]
    ]);

    let [two, three, four] = tally(ways.as_flattened(), 0_u16);
    let fewest = (two & !three) | (three & !four).only_if(two == three) | four.only_if(two == four);
    let digit = fewest & fewest.wrapping_neg();
    // The boxes that the first line can give it. With only one, the second line has the other two.
    let boxes = thrice!(|boxed| u16::from((ways[boxed][0] | ways[boxed][1]) & digit != 0) << boxed);
    let boxes = boxes[0] | boxes[1] | boxes[2];
    let line = usize::from(!boxes.has_choice());
    Some(Guess {
        digit,
        lane: first + (boxes.lowest() + line) % 3 * stride,
        line: 3 * is_stack + line,
    })
}
