//! The propagators, each for every lane at once.
//!
//! Each returns a vector that is not zero in the lanes that fail, and fails in a lane whose cells
//! are filled and do not hold. What it makes of a lane that has failed means nothing.

mod counts;
mod differ;
mod paths;
mod sets;
mod sums;
mod table;

pub(super) use counts::Counts;
pub(super) use paths::Paths;
pub(super) use sets::{Class, MAX_CELLS as MAX_CELLS_OF_SETS, Overlap, Sets};
pub(super) use sums::{Group, MAX_TOTAL, Side};
pub(super) use table::Table;

use super::cells::{Grid, Indices, union};
use crate::solve::simd::Vector;

#[derive(Clone, Debug)]
pub(super) struct Propagator {
    pub(super) cells: Indices,
    pub(super) method: Method,
}

#[derive(Clone, Debug)]
pub(super) enum Method {
    /// The cells hold only these digits.
    Domain(u16),
    /// The cells all differ.
    Different,
    /// So many of the first cells hold the same digits as the others.
    Shared(usize),
    /// The first cell differs from the others.
    Rivals,
    /// The others hold only digits that the table gives for those of the first cell.
    Supports(Box<Table>),
    /// Each digit that the others lack takes the table's digits from the first cell.
    Confined(Box<Table>),
    /// The digit of the first cell is also in one of the others.
    Among,
    Sets(Sets),
    Sum(Vec<Side>),
    Counts(Counts),
    /// The first cell holds the number of different values in these groups.
    NumberOfValues(Vec<Indices>),
    Paths(Paths),
    /// The propagators from here to the matching `Join` are the branches of a choice. Each branch
    /// ends with a `Branch`, and works on a copy of the cells.
    Fork,
    Branch,
    Join,
}

impl Propagator {
    /// The [effort](crate::solve::search::Work) of one run.
    pub(super) fn effort(&self) -> u64 {
        let cells = self.cells.len();
        (10 + match &self.method {
            Method::Sets(sets) => cells * (10 + 2 * sets.count()) + 8 * sets.overlaps.len(),
            Method::Sum(_) | Method::Counts(_) | Method::NumberOfValues(_) => 20 * cells,
            Method::Paths(paths) => 3 * paths.edge_count(),
            Method::Different => 5 * cells,
            _ => cells,
        }) as u64
    }
}

/// The vectors that [`propagate`] needs for its notes.
pub(super) fn scratch_needed(propagators: &[Propagator]) -> usize {
    let (mut forked, mut most) = (0, 0);
    for Propagator { cells, method } in propagators {
        match method {
            Method::Fork => forked += frame_size(cells),
            Method::Join => forked -= frame_size(cells),
            _ => {}
        }
        let own = match method {
            Method::Sum(sides) => sums::scratch_for(sides),
            Method::Counts(counts) => counts.scratch_needed(),
            Method::Paths(paths) => paths.scratch_needed(),
            _ => 0,
        };
        most = most.max(forked + own);
    }
    most
}

/// An open choice notes the culprit so far, and for each cell what it had and what branches keep.
#[inline(always)]
fn frame_size(cells: &[u8]) -> usize {
    1 + 2 * cells.len()
}

/// Runs each propagator once, on a grid of up to `N` digits. Returns for each lane the number of
/// the first that fails, counted from one, or zero.
#[inline(always)]
pub(super) fn propagate<V: Vector, const N: usize>(
    propagators: &[Propagator],
    all: V,
    grid: &mut Grid<V>,
    scratch: &mut [V],
) -> V {
    let (zero, one) = (V::splat(0), V::splat(1));
    let (mut culprit, mut number, mut top) = (zero, zero, 0);
    for Propagator { cells, method } in propagators {
        let cells = cells.as_slice();
        let first = usize::from(cells[0]);
        let flaws = match method {
            Method::Domain(digits) => differ::keep_within(cells, V::splat(*digits), grid),
            Method::Different => differ::keep_different(cells, grid),
            Method::Shared(count) => differ::keep_shared(cells.split_at(*count).into(), grid),
            Method::Rivals => {
                differ::keep_within(&cells[1..], all.without(grid[first].if_single()), grid)
            }
            Method::Supports(table) => {
                differ::keep_within(&cells[1..], table.union::<V, N>(grid[first]), grid)
            }
            Method::Confined(table) => {
                let banned = table.union::<V, N>(all.without(union(&cells[1..], grid)));
                differ::keep_within(&cells[..1], all.without(banned), grid)
            }
            Method::Among => differ::keep_within(&cells[..1], union(&cells[1..], grid), grid),
            Method::Sets(sets) => sets.propagate(cells, all, grid),
            Method::Sum(sides) => sums::propagate::<V, N>(sides, grid, &mut scratch[top..]),
            Method::Counts(counts) => counts.propagate(all, grid, &mut scratch[top..]),
            Method::NumberOfValues(groups) => {
                counts::keep_number_of_values::<V, N>(first, groups, grid)
            }
            Method::Paths(paths) => paths.propagate(grid, &mut scratch[top..]),
            Method::Fork => {
                scratch[top] = std::mem::replace(&mut culprit, zero);
                for (&cell, notes) in cells.iter().zip(scratch[top + 1..].as_chunks_mut().0) {
                    *notes = [grid[usize::from(cell)], zero];
                }
                top += frame_size(cells);
                zero
            }
            Method::Branch => {
                let holds = all.if_zero(std::mem::replace(&mut culprit, zero));
                let frame = scratch[top - 2 * cells.len()..].as_chunks_mut().0;
                for (&cell, [before, kept]) in cells.iter().zip(frame) {
                    *kept =
                        *kept | holds & std::mem::replace(&mut grid[usize::from(cell)], *before);
                }
                zero
            }
            Method::Join => {
                top -= frame_size(cells);
                culprit = scratch[top];
                for (&cell, &[_, kept]) in cells.iter().zip(scratch[top + 1..].as_chunks().0) {
                    grid[usize::from(cell)] = kept;
                }
                one.if_zero(grid[first])
            }
        };
        number = number + one;
        culprit = culprit | number.unless_zero(flaws).if_zero(culprit);
    }
    culprit
}
