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

use crate::solve::simd::Vector;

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

/// Something for each segment of a band, by line and then by box.
type Segments<V> = [[V; 3]; 3];

/// Propagates every band and stack once. Returns the digits that still fit all six.
///
/// Only the bands look at single cells. What they find reaches the columns through the boxes,
/// so a stack needs just its segments, and costs a fraction of a band.
#[inline(always)]
pub(super) fn sweep<V: Vector>(cells: &mut [V; 81]) -> V {
    let mut fitting = V::splat(ALL_DIGITS);
    for index in 0..3 {
        fitting = fitting & band(&mut cells.as_chunks_mut().0[index]);
        fitting = fitting & stack(&mut cells[3 * index..][..75]);
    }
    fitting
}

#[inline(always)]
fn band<V: Vector>(cells: &mut [V; 27]) -> V {
    let at = |line: usize, boxed: usize, i: usize| 9 * line + 3 * boxed + i;
    let mut sure = [[V::splat(0); 3]; 3];
    let may = thrice!(|line| thrice!(|boxed| {
        let open = thrice!(|i| cells[at(line, boxed, i)]);
        let placed = thrice!(|i| open[i].if_single());
        thrice!(|i| cells[at(line, boxed, i)] = open[i].without(placed[next(i)] | placed[last(i)]));
        let may = open[0] | open[1] | open[2];
        sure[line][boxed] = may.if_at_most_three() | placed[0] | placed[1] | placed[2];
        may
    }));
    let may = fit(may, sure);
    // Without this the compiler keeps all 27 cells in registers that it does not have.
    let cells = std::hint::black_box(cells);

    thrice!(|line| thrice!(|boxed| {
        let allowed = may[line][boxed];
        let must = allowed.without(may[line][next(boxed)] | may[line][last(boxed)]);
        let open = thrice!(|i| cells[at(line, boxed, i)]);
        thrice!(|i| {
            let hidden = must.without(open[next(i)] | open[last(i)]);
            cells[at(line, boxed, i)] = open[i] & (hidden | allowed.if_zero(hidden));
        })
    }));
    may[0][0] | may[0][1] | may[0][2]
}

/// `cells` runs from the stack's first cell to its last.
#[inline(always)]
fn stack<V: Vector>(cells: &mut [V]) -> V {
    let at = |line: usize, boxed: usize, i: usize| line + 9 * (3 * boxed + i);
    let may = thrice!(|line| thrice!(|boxed| {
        cells[at(line, boxed, 0)] | cells[at(line, boxed, 1)] | cells[at(line, boxed, 2)]
    }));
    let may = fit(
        may,
        thrice!(|line| thrice!(|boxed| may[line][boxed].if_at_most_three())),
    );
    let cells = &mut std::hint::black_box(cells)[..75];
    thrice!(|line| thrice!(|boxed| thrice!(|i| {
        cells[at(line, boxed, i)] = cells[at(line, boxed, i)] & may[line][boxed];
    })));
    may[0][0] | may[0][1] | may[0][2]
}

/// Narrows what each segment `may` hold, given what each is `sure` to hold.
#[inline(always)]
fn fit<V: Vector>(may: Segments<V>, sure: Segments<V>) -> Segments<V> {
    let may = thrice!(|line| thrice!(|boxed| {
        let in_line = sure[line][next(boxed)] | sure[line][last(boxed)];
        let in_box = sure[next(line)][boxed] | sure[last(line)][boxed];
        may[line][boxed].without(in_line | in_box)
    }));
    // A digit stays only if the other two lines can put it in the other two boxes.
    thrice!(|line| thrice!(|boxed| {
        let (second, third) = (may[next(line)], may[last(line)]);
        let straight = second[next(boxed)] & third[last(boxed)];
        let crossed = second[last(boxed)] & third[next(boxed)];
        may[line][boxed] & (straight | crossed)
    }))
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

/// The checksum and the smallest mask, which is zero in a lane with an empty cell.
#[inline(always)]
pub(super) fn survey<V: Vector>(cells: &[V; 81]) -> (V, V) {
    let (mut sum, mut smallest) = (V::splat(0), V::splat(ALL_DIGITS));
    for &[a, b, c] in cells.as_chunks().0 {
        (sum, smallest) = (sum + (a + b + c), smallest.min(a.min(b).min(c)));
    }
    (sum, smallest)
}

/// The cell to guess in: among those with the fewest candidates, the one whose row, column and
/// box have the most. It overwrites `counts`.
#[inline(always)]
pub(super) fn choose<V: Vector>(cells: &[V; 81], counts: &mut [V]) -> V {
    let zero = V::splat(0);
    let counts = &mut counts[..81];
    let [mut rows, mut columns, mut boxes] = [[zero; 9]; 3];
    for band in 0..3 {
        thrice!(|line| thrice!(|stack| {
            let row = 3 * band + line;
            let [a, b, c] = thrice!(|i| {
                let count = cells[9 * row + 3 * stack + i].count_ones();
                counts[9 * row + 3 * stack + i] = count;
                columns[3 * stack + i] = columns[3 * stack + i] + count;
                count
            });
            rows[row] = rows[row] + (a + b + c);
            boxes[3 * band + stack] = boxes[3 * band + stack] + (a + b + c);
        }));
    }
    // The least key wins. Four bits count the candidates beyond two, where a filled cell wraps to
    // the most. Eight count what its houses lack of 255 candidates, and four are its column.
    for (column, key) in (0..).zip(&mut columns) {
        *key = V::splat(255 << 4 | column) - V::splat(2 << 12) - key.shift_left(4);
    }
    // Without this the compiler works them out again for each row.
    let columns = std::hint::black_box(columns);
    let (mut best, mut best_start, mut start) = (V::splat(u16::MAX), zero, zero);
    for (row, counts) in counts.as_chunks::<9>().0.iter().enumerate() {
        let [a, b, c] = thrice!(|stack| {
            let [a, b, c] =
                thrice!(|i| counts[3 * stack + i].shift_left(12) + columns[3 * stack + i]);
            a.min(b).min(c) - boxes[row / 3 * 3 + stack].shift_left(4)
        });
        let key = a.min(b).min(c) - rows[row].shift_left(4);
        best = best.min(key);
        best_start = best_start.max(start.if_zero(best - key));
        start = start + V::splat(9);
    }
    best_start + (best & V::splat(15))
}
