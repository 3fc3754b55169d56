//! Propagation, for every lane at once and without a branch.
//!
//! A *band* is three lines and the three boxes that they cross. A stack is a band turned over.
//!
//! ```text
//!           box 0   box 1   box 2
//! line 0  | a a a | . . . | . . . |     a *segment* is the three cells, such as `a`,
//! line 1  | . . . | . . . | . . . |     that a line and a box share
//! line 2  | . . . | . . . | . . . |
//! ```

use super::three::{last, next, thrice};
use crate::solve::simd::Vector;

pub(super) const ALL_DIGITS: u16 = 0o777;

/// Something for each segment of a band, by line and then by box.
type Segments<V> = [[V; 3]; 3];

/// Propagates every band and stack once. Returns the digits that still fit all six. With
/// `COUNTS` it also uses that a segment holds three digits, which costs half as much again.
///
/// Only the bands look at single cells. What they find reaches the columns through the boxes,
/// so a stack needs just its segments, and costs a fraction of a band.
#[inline(always)]
pub(super) fn sweep<V: Vector, const COUNTS: bool>(cells: &mut [V; 81]) -> V {
    let mut fitting = V::splat(ALL_DIGITS);
    for cells in cells.as_chunks_mut().0 {
        fitting = fitting & band::<V, COUNTS>(cells);
    }
    for index in 0..3 {
        fitting = fitting & stack::<V, COUNTS>(&mut cells[3 * index..][..75]);
    }
    fitting
}

#[inline(always)]
fn band<V: Vector, const COUNTS: bool>(cells: &mut [V; 27]) -> V {
    let at = |line: usize, boxed: usize, i: usize| 9 * line + 3 * boxed + i;
    let mut sure = [[V::splat(0); 3]; 3];
    let may = thrice!(|line| thrice!(|boxed| {
        let open = thrice!(|i| cells[at(line, boxed, i)]);
        let placed = thrice!(|i| open[i].if_single());
        thrice!(|i| cells[at(line, boxed, i)] = open[i].without(placed[next(i)] | placed[last(i)]));
        let may = open[0] | open[1] | open[2];
        sure[line][boxed] = sure_by_count::<V, COUNTS>(may) | placed[0] | placed[1] | placed[2];
        may
    }));
    let may = fit(may, sure);
    // Without this the compiler keeps all 27 cells in registers that it does not have.
    let cells = std::hint::black_box(cells);

    thrice!(|line| thrice!(|boxed| {
        let allowed = may[line][boxed];
        let must = confined(&may[line], boxed);
        let allowed = if COUNTS {
            allowed.unless_full(must)
        } else {
            allowed
        };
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
fn stack<V: Vector, const COUNTS: bool>(cells: &mut [V]) -> V {
    let at = |line: usize, boxed: usize, i: usize| line + 9 * (3 * boxed + i);
    let may = thrice!(|line| thrice!(|boxed| {
        cells[at(line, boxed, 0)] | cells[at(line, boxed, 1)] | cells[at(line, boxed, 2)]
    }));
    let may = fit(
        may,
        thrice!(|line| thrice!(|boxed| sure_by_count::<V, COUNTS>(may[line][boxed]))),
    );
    let may = match COUNTS {
        true => thrice!(|line| thrice!(|boxed| {
            may[line][boxed].unless_full(confined(&may[line], boxed))
        })),
        false => may,
    };
    let cells = &mut std::hint::black_box(cells)[..75];
    thrice!(|line| thrice!(|boxed| thrice!(|i| {
        cells[at(line, boxed, i)] = cells[at(line, boxed, i)] & may[line][boxed];
    })));
    may[0][0] | may[0][1] | may[0][2]
}

/// A segment that may hold only three digits holds them all.
#[inline(always)]
fn sure_by_count<V: Vector, const COUNTS: bool>(may: V) -> V {
    if COUNTS {
        may.if_at_most_three()
    } else {
        V::splat(0)
    }
}

/// The digits that a line can have in only this box.
#[inline(always)]
fn confined<V: Vector>(line: &[V; 3], boxed: usize) -> V {
    line[boxed].without(line[next(boxed)] | line[last(boxed)])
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

/// The digits that have a place in every row, column and box.
#[inline(always)]
pub(super) fn in_every_house<V: Vector>(cells: &[V; 81]) -> V {
    let (mut everywhere, mut columns) = (V::splat(ALL_DIGITS), [[V::splat(0); 3]; 3]);
    for band in cells.as_chunks::<27>().0 {
        let segments = thrice!(|line| thrice!(|boxed| {
            let open = thrice!(|i| band[9 * line + 3 * boxed + i]);
            columns[boxed] = thrice!(|i| columns[boxed][i] | open[i]);
            open[0] | open[1] | open[2]
        }));
        thrice!(|index| {
            let row = segments[index][0] | segments[index][1] | segments[index][2];
            let boxed = segments[0][index] | segments[1][index] | segments[2][index];
            everywhere = everywhere & row & boxed;
        });
    }
    for &column in columns.as_flattened() {
        everywhere = everywhere & column;
    }
    everywhere
}
