//! Propagation and the choice of a guess, for every lane at once and without a branch.
//!
//! A *band* is three lines and the three boxes that they cross. A stack is a band turned over.
//!
//! ```text
//!           box 0   box 1   box 2
//! line 0  | a a a | . . . | . . . |     a *segment* is the three cells, such as `a`,
//! line 1  | . . . | . . . | . . . |     that a line and a box share
//! line 2  | . . . | . . . | . . . |
//! ```

use super::vector::Vector;

pub(super) const ALL_DIGITS: u16 = 0o777;

/// Repeats a block for 0, 1 and 2. A loop or closure might not be unrolled and inlined, and
/// outside the entry function the vector instructions would become calls.
macro_rules! thrice {
    (|$index:ident| $body:expr) => {
        [
            {
                let $index = 0;
                $body
            },
            {
                let $index = 1;
                $body
            },
            {
                let $index = 2;
                $body
            },
        ]
    };
}

const fn next(index: usize) -> usize {
    (index + 1) % 3
}

const fn last(index: usize) -> usize {
    (index + 2) % 3
}

/// Propagates every band and stack once. Returns the digits that still fit all six.
#[inline(always)]
pub(super) fn sweep<V: Vector>(cells: &mut [V; 81]) -> V {
    let mut fitting = V::splat(ALL_DIGITS);
    for index in 0..3 {
        fitting = fitting & band::<V, 9, 1>(&mut cells[27 * index..][..27]);
        fitting = fitting & band::<V, 1, 9>(&mut cells[3 * index..][..75]);
    }
    fitting
}

/// Lines start `ACROSS` cells apart, and the cells of a line are `ALONG` apart.
#[inline(always)]
fn band<V: Vector, const ACROSS: usize, const ALONG: usize>(cells: &mut [V]) -> V {
    let at = |line: usize, boxed: usize, i: usize| line * ACROSS + (3 * boxed + i) * ALONG;

    // What each segment may hold, and what it surely holds.
    let segments = thrice!(|line| thrice!(|boxed| {
        let open = thrice!(|i| cells[at(line, boxed, i)]);
        let placed = thrice!(|i| open[i].if_zero(open[i].without_lowest()));
        thrice!(|i| cells[at(line, boxed, i)] = open[i].without(placed[next(i)] | placed[last(i)]));
        let may = open[0] | open[1] | open[2];
        (
            may,
            may.if_at_most_three() | placed[0] | placed[1] | placed[2],
        )
    }));
    let may = thrice!(|line| thrice!(|boxed| {
        let in_line = segments[line][next(boxed)].1 | segments[line][last(boxed)].1;
        let in_box = segments[next(line)][boxed].1 | segments[last(line)][boxed].1;
        segments[line][boxed].0.without(in_line | in_box)
    }));
    // A digit stays only if the other two lines can put it in the other two boxes.
    let may = thrice!(|line| thrice!(|boxed| {
        let (second, third) = (may[next(line)], may[last(line)]);
        let straight = second[next(boxed)] & third[last(boxed)];
        let crossed = second[last(boxed)] & third[next(boxed)];
        may[line][boxed] & (straight | crossed)
    }));
    // Without this the compiler keeps all 27 cells in registers that it does not have.
    let cells = std::hint::black_box(cells);
    let cells = &mut cells[..=at(2, 2, 2)];

    thrice!(|line| thrice!(|boxed| {
        let must = may[line][boxed].without(may[line][next(boxed)] | may[line][last(boxed)]);
        let optional = may[line][boxed].if_zero(must.without_lowest().without_lowest());
        let allowed = must | optional;
        let open = thrice!(|i| cells[at(line, boxed, i)]);
        thrice!(|i| {
            let hidden = must.without(open[next(i)] | open[last(i)]);
            cells[at(line, boxed, i)] = open[i] & (hidden | allowed.if_zero(hidden));
        })
    }));
    may[0][0] | may[0][1] | may[0][2]
}

/// The sum of the masks, which falls whenever a lane loses a candidate.
#[inline(always)]
pub(super) fn checksum<V: Vector>(cells: &[V; 81]) -> V {
    let mut sum = V::splat(0);
    for &open in cells {
        sum = sum + open;
    }
    sum
}

/// The smallest mask, which is zero in a lane with an empty cell, and a vector that is zero in a
/// lane with no open cell.
#[inline(always)]
pub(super) fn survey<V: Vector>(cells: &[V; 81]) -> (V, V) {
    let (mut smallest, mut choices) = (V::splat(ALL_DIGITS), V::splat(0));
    for &open in cells {
        smallest = smallest.min(open);
        choices = choices | open.without_lowest();
    }
    (smallest, choices)
}

/// The cell to guess in: among those with the fewest candidates, the one whose row, column and
/// box have the most.
#[inline(always)]
pub(super) fn choose<V: Vector>(cells: &[V; 81]) -> V {
    let zero = V::splat(0);
    let mut counts = [zero; 81];
    let [mut rows, mut columns, mut boxes] = [[zero; 9]; 3];
    for row in 0..9 {
        thrice!(|stack| thrice!(|i| {
            let (column, boxed) = (3 * stack + i, row / 3 * 3 + stack);
            let count = cells[9 * row + column].count_ones();
            counts[9 * row + column] = count;
            rows[row] = rows[row] + count;
            columns[column] = columns[column] + count;
            boxes[boxed] = boxes[boxed] + count;
        }));
    }
    // A key is the cell's score above its index, so the largest key names the best cell.
    let (mut best, mut index) = (zero, zero);
    for row in 0..9 {
        thrice!(|stack| thrice!(|i| {
            let (column, boxed) = (3 * stack + i, row / 3 * 3 + stack);
            let count = counts[9 * row + column];
            let crowd = (rows[row] + boxes[boxed] + columns[column]).min(V::splat(127));
            let score = crowd + V::splat(128).if_zero(count - V::splat(2));
            best = best.max((score.times_128() | index).unless_zero(count - V::splat(1)));
            index = index + V::splat(1);
        }));
    }
    best & V::splat(127)
}
