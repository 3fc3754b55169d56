//! Cells that differ, and what houses say of the cells around them.

use crate::solve::lockstep::cells::{Grid, union};
use crate::solve::simd::Vector;

/// Removes placed digits from the other cells. With as many digits as cells, it places those that
/// have one place.
#[inline(always)]
pub(super) fn keep_different<V: Vector>(cells: &[u8], grid: &mut Grid<V>) -> V {
    let [mut placed, mut clash, mut once, mut twice] = [V::splat(0); 4];
    for &cell in cells {
        let open = grid[usize::from(cell)];
        clash = clash | placed & open.if_single();
        placed = placed | open.if_single();
        twice = twice | once & open;
        once = once | open;
    }
    let spare = once.count_ones() - V::splat(cells.len() as u16);
    let confined = once.without(twice).if_zero(spare);
    for &cell in cells {
        let open = grid[usize::from(cell)];
        let kept = open.without(placed) | open.if_single();
        grid[usize::from(cell)] = kept & (kept & confined).or_all();
    }
    clash | spare & V::splat(1 << 15)
}

/// Two groups of cells hold the same digits, as do the rests of two houses that overlap.
#[inline(always)]
pub(super) fn keep_shared<V: Vector>(groups: [&[u8]; 2], grid: &mut Grid<V>) -> V {
    let shared = union(groups[0], grid) & union(groups[1], grid);
    keep_within(groups[0], shared, grid) | keep_within(groups[1], shared, grid)
}

/// Keeps only `digits` in each of the cells.
#[inline(always)]
pub(super) fn keep_within<V: Vector>(cells: &[u8], digits: V, grid: &mut Grid<V>) -> V {
    let mut smallest = V::splat(1);
    for &cell in cells {
        let open = &mut grid[usize::from(cell)];
        *open = *open & digits;
        smallest = smallest.min(*open);
    }
    V::splat(1) - smallest
}
