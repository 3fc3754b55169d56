//! Cells that all differ and hold one of a few sets of digits, as a Killer's cage does.

use smallvec::SmallVec;

use crate::solve::lockstep::cells::{Grid, Indices, union};
use crate::solve::simd::Vector;

pub(in crate::solve::lockstep) const MAX_CELLS: usize = 9;

#[derive(Clone, Debug)]
pub(in crate::solve::lockstep) struct Sets {
    /// Whether the last cell is not in the cage, but says which class its set is of, as the bulb
    /// of an arrow does for the shaft.
    pub(in crate::solve::lockstep) has_witness: bool,
    pub(in crate::solve::lockstep) classes: SmallVec<[Class; 1]>,
    pub(in crate::solve::lockstep) overlaps: Vec<Overlap>,
}

/// The sets that go with one digit of the witness.
#[derive(Clone, Debug)]
pub(in crate::solve::lockstep) struct Class {
    pub(in crate::solve::lockstep) witness: u16,
    pub(in crate::solve::lockstep) sets: SmallVec<[u16; 12]>,
}

/// Cells `outside` the cage that differ from all of its cells but the `unseen`.
#[derive(Clone, Debug)]
pub(in crate::solve::lockstep) struct Overlap {
    pub(in crate::solve::lockstep) unseen: Indices,
    pub(in crate::solve::lockstep) outside: Indices,
    /// Whether they make a house with the cells that they see.
    pub(in crate::solve::lockstep) is_house: bool,
}

impl Sets {
    /// The sets that a run is likely to scan. The lanes seldom allow more than two classes.
    pub(in crate::solve::lockstep) fn count(&self) -> usize {
        let all: usize = self.classes.iter().map(|class| class.sets.len()).sum();
        all * self.classes.len().min(2) / self.classes.len().max(1)
    }

    #[inline(always)]
    pub(super) fn propagate<V: Vector>(&self, cells: &[u8], all: V, grid: &mut Grid<V>) -> V {
        // With the number of cells known, they all stay in registers.
        match cells.len() - usize::from(self.has_witness) {
            2 => keep_sets::<V, 2>(cells, self, all, grid),
            3 => keep_sets::<V, 3>(cells, self, all, grid),
            4 => keep_sets::<V, 4>(cells, self, all, grid),
            5 => keep_sets::<V, 5>(cells, self, all, grid),
            6 => keep_sets::<V, 6>(cells, self, all, grid),
            7 => keep_sets::<V, 7>(cells, self, all, grid),
            8 => keep_sets::<V, 8>(cells, self, all, grid),
            _ => keep_sets::<V, MAX_CELLS>(cells, self, all, grid),
        }
    }
}

/// Keeps the digits of the `sets` that `N` cells can still hold.
#[inline(always)]
fn keep_sets<V: Vector, const N: usize>(
    cells: &[u8],
    Sets {
        classes, overlaps, ..
    }: &Sets,
    all: V,
    grid: &mut Grid<V>,
) -> V {
    let (zero, witness, cells) = (V::splat(0), cells.get(N), &cells[..N]);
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
    for overlap in overlaps.iter().filter(|overlap| overlap.is_house) {
        needed = needed | all.without(union(&overlap.outside, grid));
    }

    let (mut kept, mut avoidable) = ([zero; N], zero);
    let (witnessed, mut seen) = (witness.map_or(all, |&cell| grid[usize::from(cell)]), zero);
    for class in classes {
        let (allowed, mut fitting) = (witnessed & V::splat(class.witness), zero);
        if witness.is_some() && allowed.lanes() == 0 {
            continue;
        }
        for &set in &class.sets {
            let set = V::splat(set);
            let (mut flaws, mut smallest) = (set.without(once) | needed.without(set), allowed);
            let mut hidden = [zero; N];
            for i in 0..N {
                smallest = smallest.min(open[i] & set);
                hidden[i] = open[i] & set.without(twice);
                // Two digits cannot both have their only place here.
                flaws = flaws | hidden[i].without_lowest();
            }
            let fits = all.if_zero(flaws).unless_zero(smallest);
            (avoidable, fitting) = (avoidable | fits.without(set), fitting | fits);
            for i in 0..N {
                kept[i] = kept[i] | fits & set & hidden[i].or_all();
            }
        }
        seen = seen | allowed.unless_zero(fitting);
    }
    if let Some(&cell) = witness {
        grid[usize::from(cell)] = seen;
    }
    for i in 0..N {
        grid[usize::from(cells[i])] = open[i] & kept[i];
    }

    // A digit that the cage cannot avoid putting in sight of a cell leaves that cell.
    for overlap in overlaps {
        let barred = all.without(avoidable | union(&overlap.unseen, grid));
        for &cell in &overlap.outside {
            grid[usize::from(cell)] = grid[usize::from(cell)].without(barred);
        }
    }
    clash | all.if_zero(kept[0])
}
