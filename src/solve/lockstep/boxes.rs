//! Rows, columns and boxes of `B` by `B` cells, for every lane at once.
//!
//! A *band* is `B` lines and the boxes that they cross, and a *segment* is the cells that one of
//! the lines shares with one of the boxes. A stack is a band turned over.

use crate::solve::simd::Vector;

/// Something for each segment of a band, by line and then by box.
type Segments<V, const B: usize> = [[V; B]; B];

/// Propagates every band and stack once. Returns a vector that is not zero in the lanes that fail.
///
/// Only the bands look at single cells. What they find reaches the columns through the boxes.
#[inline(always)]
pub(super) fn sweep<V: Vector, const B: usize>(cells: &mut [V]) -> V {
    let size = B * B;
    let mut fitting = V::all(size);
    for index in 0..B {
        fitting = fitting & band::<V, B>(&mut cells[index * B * size..][..B * size]);
        fitting = fitting & stack::<V, B>(&mut cells[index * B..][..size * (size - 1) + B]);
    }
    V::all(size).without(fitting)
}

#[inline(always)]
fn band<V: Vector, const B: usize>(cells: &mut [V]) -> V {
    let [mut may, mut sure] = [[[V::splat(0); B]; B]; 2];
    let segments = cells.as_chunks_mut::<B>().0;
    for (index, segment) in segments.iter_mut().enumerate() {
        let mut placed = *segment;
        for open in &mut placed {
            *open = open.if_single();
        }
        may[index / B][index % B] = union(segment);
        sure[index / B][index % B] = union(&placed);
        for (i, open) in segment.iter_mut().enumerate() {
            *open = open.without(others(&placed, i));
        }
    }
    let fitting = fit(&mut may, &mut sure);
    for (index, segment) in segments.iter_mut().enumerate() {
        let (may, sure) = (may[index / B][index % B], sure[index / B][index % B]);
        let before = *segment;
        for (i, open) in segment.iter_mut().enumerate() {
            let hidden = sure.without(others(&before, i));
            *open = *open & may & hidden.or_all();
        }
    }
    fitting
}

/// `cells` runs from the stack's first cell to its last.
#[inline(always)]
fn stack<V: Vector, const B: usize>(cells: &mut [V]) -> V {
    let [mut may, mut sure] = [[[V::splat(0); B]; B]; 2];
    // Lines and boxes change places here, which makes no difference to `fit`.
    for (boxed, may) in may.iter_mut().enumerate() {
        for row in boxed * B..boxed * B + B {
            for line in 0..B {
                may[line] = may[line] | cells[row * B * B + line];
            }
        }
    }
    let fitting = fit(&mut may, &mut sure);
    for (boxed, may) in may.iter().enumerate() {
        for row in boxed * B..boxed * B + B {
            for line in 0..B {
                cells[row * B * B + line] = cells[row * B * B + line] & may[line];
            }
        }
    }
    fitting
}

/// Narrows what each segment `may` hold, and widens what it is `sure` to hold. Returns the digits
/// that still have a place in every line and box.
#[inline(always)]
fn fit<V: Vector, const B: usize>(may: &mut Segments<V, B>, sure: &mut Segments<V, B>) -> V {
    for (may, sure) in may.as_flattened().iter().zip(sure.as_flattened_mut()) {
        let mut spare = *may;
        for _ in 0..B {
            spare = spare.without_lowest();
        }
        *sure = *sure | may.if_zero(spare);
    }
    add_confined(may, sure);
    let by_box = turned(sure);
    for line in 0..B {
        for boxed in 0..B {
            let elsewhere = others(&sure[line], boxed) | others(&by_box[boxed], line);
            may[line][boxed] = may[line][boxed].without(elsewhere);
        }
    }
    add_confined(may, sure);
    let (mut fitting, by_box) = (V::splat(u16::MAX), turned(may));
    for index in 0..B {
        fitting = fitting & union(&may[index]) & union(&by_box[index]);
    }
    fitting
}

/// A segment is sure to hold a digit that has no other place in its line, or none in its box.
#[inline(always)]
fn add_confined<V: Vector, const B: usize>(may: &Segments<V, B>, sure: &mut Segments<V, B>) {
    let by_box = turned(may);
    for line in 0..B {
        for boxed in 0..B {
            let elsewhere = others(&may[line], boxed) & others(&by_box[boxed], line);
            sure[line][boxed] = sure[line][boxed] | may[line][boxed].without(elsewhere);
        }
    }
}

#[inline(always)]
fn turned<V: Vector, const B: usize>(segments: &Segments<V, B>) -> Segments<V, B> {
    let mut turned = *segments;
    for (index, &segment) in segments.as_flattened().iter().enumerate() {
        turned[index % B][index / B] = segment;
    }
    turned
}

#[inline(always)]
fn union<V: Vector, const B: usize>(masks: &[V; B]) -> V {
    masks[0] | others(masks, 0)
}

/// The union of all masks but one.
#[inline(always)]
fn others<V: Vector, const B: usize>(masks: &[V; B], left_out: usize) -> V {
    // Pairs that several calls share are joined only once.
    match B {
        3 => masks[(left_out + 1) % 3] | masks[(left_out + 2) % 3],
        _ => masks[left_out ^ 1] | (masks[left_out ^ 2] | masks[left_out ^ 3]),
    }
}
