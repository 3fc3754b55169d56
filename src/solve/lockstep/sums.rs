//! The sums of a Killer Sudoku, for every lane at once.

use smallvec::SmallVec;

use super::cells::Grid;
use crate::grid::Cell;
use crate::model::{Cage, DigitSum, Model, Operator, for_each_set};
use crate::solve::leftovers::Leftovers;
use crate::solve::simd::Vector;

/// The one size of grid that may have sums, and so the most cells in one.
pub(super) const SIZE: usize = 9;

/// Cells by their index in reading order.
type Cells = SmallVec<[u8; 16]>;

#[derive(Clone, Debug)]
pub(super) struct Sum {
    pub(super) cells: Cells,
    method: Method,
}

#[derive(Clone, Debug)]
enum Method {
    /// The cells all differ, so they hold one of a few sets of digits.
    Sets {
        sets: SmallVec<[u16; 12]>,
        overlaps: Vec<Overlap>,
    },
    /// The digits of the first `added` cells, less those of the others, make `total`.
    Bounds { added: usize, total: i16 },
}

/// A house that has several cells of a cage.
#[derive(Clone, Debug)]
struct Overlap {
    only_in_cage: Cells,
    only_in_house: Cells,
}

/// The sums of cells that all differ and then the `derived` sums, unless `leftovers` has no room
/// for the other relations.
pub(super) fn compile<'p>(
    model: &Model<'p>,
    derived: &[DigitSum],
    leftovers: &mut Leftovers<'p>,
) -> Option<Vec<Sum>> {
    let is_native = |cage: &&Cage| {
        model.size == SIZE
            && cage.cells().len() <= SIZE
            && cage.operator() == Operator::Add
            && (cage.is_distinct() || model.are_all_peers(cage.cells()))
    };
    let mut sums = Vec::new();
    for relation in &model.relations {
        if let Some(cage) = relation.cage.filter(is_native) {
            sums.push(Sum::of_sets(model, cage.cells(), cage.digit_total()));
        } else if !leftovers.add(&relation.primitive) {
            return None;
        }
    }
    for sum in derived.iter().filter(|_| model.size == SIZE) {
        sums.push(
            match sum.added == sum.cells.len() && model.are_all_peers(&sum.cells) {
                true => Sum::of_sets(model, &sum.cells, sum.total),
                false => Sum {
                    cells: indices(&sum.cells),
                    // A total beyond the clamp is as far out of reach as the clamp.
                    method: Method::Bounds {
                        added: sum.added,
                        total: sum.total.clamp(-1000, 1000) as i16,
                    },
                },
            },
        );
    }
    Some(sums)
}

fn indices(cells: &[Cell]) -> Cells {
    cells.iter().map(|cell| cell.index(SIZE) as u8).collect()
}

fn overlaps(model: &Model<'_>, cells: &[Cell]) -> Vec<Overlap> {
    let cage = indices(cells);
    let overlap = |house: usize| {
        let house: Cells = model.house(house).map(|cell| cell as u8).collect();
        let only_in =
            |a: &Cells, b: &Cells| a.iter().copied().filter(|cell| !b.contains(cell)).collect();
        Overlap {
            only_in_cage: only_in(&cage, &house),
            only_in_house: only_in(&house, &cage),
        }
    };
    model.shared_houses(cells).map(overlap).collect()
}

impl Sum {
    fn of_sets(model: &Model<'_>, cells: &[Cell], total: i64) -> Self {
        let mut sets = SmallVec::new();
        for_each_set(SIZE, cells.len(), total, &mut |set| {
            sets.push(set as u16);
            true
        });
        Self {
            cells: indices(cells),
            method: Method::Sets {
                sets,
                overlaps: overlaps(model, cells),
            },
        }
    }

    /// A guess at how soon the sum fails when its cells are filled at random.
    pub(super) fn tightness(&self) -> f32 {
        let cells = self.cells.len() as f32;
        match &self.method {
            Method::Sets { sets, .. } => 1.0 / (cells * (sets.len().max(1) as f32).sqrt()),
            Method::Bounds { .. } => 1.0 / (cells * cells),
        }
    }

    /// Returns a vector that is not zero in the lanes that fail.
    #[inline(always)]
    pub(super) fn propagate<V: Vector>(&self, grid: &mut Grid<V>) -> V {
        let cells = self.cells.as_slice();
        match &self.method {
            Method::Bounds { added, total } => keep_bounds(cells, *added, *total, grid),
            // With the number of cells known, they all stay in registers.
            Method::Sets { sets, overlaps } => match cells.len() {
                1 => keep_sets::<V, 1>(cells, sets, overlaps, grid),
                2 => keep_sets::<V, 2>(cells, sets, overlaps, grid),
                3 => keep_sets::<V, 3>(cells, sets, overlaps, grid),
                4 => keep_sets::<V, 4>(cells, sets, overlaps, grid),
                5 => keep_sets::<V, 5>(cells, sets, overlaps, grid),
                6 => keep_sets::<V, 6>(cells, sets, overlaps, grid),
                7 => keep_sets::<V, 7>(cells, sets, overlaps, grid),
                8 => keep_sets::<V, 8>(cells, sets, overlaps, grid),
                _ => keep_sets::<V, SIZE>(cells, sets, overlaps, grid),
            },
        }
    }
}

/// Keeps the digits of the `sets` that `N` cells can still hold.
#[inline(always)]
fn keep_sets<V: Vector, const N: usize>(
    cells: &[u8],
    sets: &[u16],
    overlaps: &[Overlap],
    grid: &mut Grid<V>,
) -> V {
    let (zero, all, cells) = (V::splat(0), V::all(SIZE), &cells[..N]);
    let [mut placed, mut clash, mut once, mut twice] = [zero; 4];
    let mut open = [zero; N];
    for i in 0..N {
        open[i] = grid[usize::from(cells[i])];
        clash = clash | placed & open[i].if_single();
        placed = placed | open[i].if_single();
    }
    for open in &mut open {
        *open = open.without(placed) | open.if_single();
        twice = twice | once & *open;
        once = once | *open;
    }
    // A digit with no place in the rest of a house must be in the cage.
    let mut needed = placed;
    for overlap in overlaps {
        needed = needed | all.without(union(&overlap.only_in_house, grid));
    }

    let (mut kept, mut avoidable) = ([zero; N], zero);
    for &set in sets {
        let set = V::splat(set);
        let (mut flaws, mut smallest) = (set.without(once) | needed.without(set), set);
        let mut hidden = [zero; N];
        for i in 0..N {
            smallest = smallest.min(open[i] & set);
            hidden[i] = open[i] & set.without(twice);
            // Two digits cannot both have their only place here.
            flaws = flaws | hidden[i].without_lowest();
        }
        let fits = all.if_zero(flaws).unless_zero(smallest);
        avoidable = avoidable | fits.without(set);
        for i in 0..N {
            kept[i] = kept[i] | fits & set & hidden[i].or_all();
        }
    }
    for i in 0..N {
        grid[usize::from(cells[i])] = open[i] & kept[i];
    }

    // A digit that the cage cannot avoid putting in a house leaves the rest of that house.
    for overlap in overlaps {
        let barred = all.without(avoidable | union(&overlap.only_in_cage, grid));
        for &cell in &overlap.only_in_house {
            grid[usize::from(cell)] = grid[usize::from(cell)].without(barred);
        }
    }
    clash | all.if_zero(kept[0])
}

#[inline(always)]
fn union<V: Vector>(cells: &[u8], grid: &Grid<V>) -> V {
    let mut union = V::splat(0);
    for &cell in cells {
        union = union | grid[usize::from(cell)];
    }
    union
}

/// No cell may stray further from its smallest or largest digit than the total leaves room for.
#[inline(always)]
fn keep_bounds<V: Vector>(cells: &[u8], added: usize, total: i16, grid: &mut Grid<V>) -> V {
    let one = V::splat(1);
    let mut ends = [[one; 2]; SIZE];
    let (mut gain, mut loss) = (V::splat(total as u16), V::splat(-total as u16));
    for (i, (&cell, ends)) in cells.iter().zip(&mut ends).enumerate() {
        let open = grid[usize::from(cell)];
        let (below_lowest, below_highest) = ((open - one).without(open), open.below_highest());
        *ends = [below_lowest + one, below_highest + one];
        // Both masks fit in the low byte.
        let (low, high) = (below_lowest.count_bytes(), below_highest.count_bytes());
        (gain, loss) = match i < added {
            true => (gain - low, loss + high),
            false => (gain + high, loss - low),
        };
    }

    // Lanes cannot shift by different amounts, but they can multiply.
    let most = V::splat(SIZE as u16);
    let mut factors = [[one; 2]; 2];
    for (factors, room) in factors.iter_mut().zip([gain.min(most), loss.min(most)]) {
        *factors = [
            (room + one).power_of_two(),
            (V::splat(15) - room).power_of_two(),
        ];
    }
    for (i, (&cell, &[lowest, highest])) in cells.iter().zip(&ends).enumerate() {
        let (up, down) = match i < added {
            true => (factors[0][0], factors[1][1]),
            false => (factors[1][0], factors[0][1]),
        };
        let too_low = (highest + highest).high_product(down).max(one) - one;
        let open = &mut grid[usize::from(cell)];
        *open = *open & (lowest * up - one).without(too_low);
    }
    (gain | loss) & V::splat(1 << 15)
}
