//! Sums over too many cells to list, pruned by their bounds.
//!
//! The cells fall into groups that all differ. A group's least sum gives its cells different small
//! digits, which is more than the sum of each cell's least, and so leaves the others less room.

use smallvec::SmallVec;

use super::store::{Store, Var};
use crate::grid::{Cell, Mask};
use crate::model::{Model, for_each_set, keep_sets};
use crate::solve::derive::Grouped;

/// More sets than this cost more to scan than they prune.
const MAX_SETS: usize = 64;

/// Cells that all differ, and have one weight.
#[derive(Clone, Debug)]
struct Group {
    cells: SmallVec<[Var; 8]>,
    weight: i64,
}

/// The digits of some cells, each times its weight, make `total`.
#[derive(Clone, Debug)]
pub(super) struct Sum<M> {
    total: i64,
    groups: Vec<Group>,
    /// No cell can move the sum by this much.
    widest: i64,
    /// If the cells all differ and few sets of digits make the total, those sets.
    sets: Option<Vec<M>>,
}

impl<M: Mask> Sum<M> {
    /// Each of the `terms` is a weight, and the cells that have it.
    pub(super) fn new(
        model: &Model<'_>,
        terms: &[(i64, &[Cell])],
        total: i64,
        is_distinct: bool,
    ) -> Self {
        let size = model.size;
        let mut groups = Vec::new();
        for &(weight, cells) in terms.iter().filter(|(weight, _)| *weight != 0) {
            groups.extend(
                split_into_rivals(cells, model, is_distinct)
                    .iter()
                    .map(|cells| Group {
                        cells: cells.iter().map(|cell| cell.index(size) as Var).collect(),
                        weight,
                    }),
            );
        }
        let mut sets = Vec::new();
        let has_sets = match &groups[..] {
            [Group { cells, weight: 1 }] => for_each_set(size, cells.len(), total, &mut |set| {
                sets.push(M::from_bits(set));
                sets.len() <= MAX_SETS
            }),
            _ => false,
        };
        let heaviest = groups.iter().map(|group| group.weight.abs()).max();
        Self {
            total,
            widest: heaviest.unwrap_or(0) * size as i64,
            groups,
            sets: has_sets.then_some(sets),
        }
    }

    pub(super) fn of_groups(sum: &Grouped, size: usize) -> Self {
        let groups = sum.groups.iter().map(|group| Group {
            cells: group.cells.iter().map(|&cell| cell as Var).collect(),
            weight: group.weight,
        });
        let heaviest = sum.groups.iter().map(|group| group.weight.abs()).max();
        Self {
            total: sum.total,
            widest: heaviest.unwrap_or(0) * size as i64,
            groups: groups.collect(),
            sets: None,
        }
    }

    /// Whether [`propagate`](Self::propagate) also keeps the cells different.
    pub(super) fn has_sets(&self) -> bool {
        self.sets.is_some()
    }

    /// Returns whether the total is still within reach.
    pub(super) fn propagate(&self, size: usize, store: &mut Store<M>) -> bool {
        let Some(sets) = &self.sets else {
            return self.keep_bounds(size, store);
        };
        let cells = &self.groups[0].cells;
        let mut open: SmallVec<[M; 16]> = cells.iter().map(|&cell| store.get(cell)).collect();
        keep_sets(sets, &mut open)
            && (cells.iter().zip(open)).all(|(&cell, kept)| store.narrow(cell, kept))
    }

    fn keep_bounds(&self, size: usize, store: &mut Store<M>) -> bool {
        let mut reaches: SmallVec<[Reach; 8]> = SmallVec::new();
        let (mut least, mut most) = (0, 0);
        for group in &self.groups {
            let Some(reach) = Reach::of(&group.cells, size, store) else {
                return false;
            };
            let (a, b) = (group.weight * reach.least, group.weight * reach.most);
            (least, most) = (least + a.min(b), most + a.max(b));
            reaches.push(reach);
        }
        let (may_gain, may_lose) = (self.total - least, most - self.total);
        if may_gain < 0 || may_lose < 0 {
            return false;
        }
        if may_gain.min(may_lose) >= self.widest {
            return true;
        }
        self.groups.iter().zip(reaches).all(|(group, reach)| {
            let (up, down) = match group.weight {
                1 => (may_gain, may_lose),
                -1 => (may_lose, may_gain),
                weight @ 0.. => (may_gain / weight, may_lose / weight),
                weight => (may_lose / -weight, may_gain / -weight),
            };
            let keep = M::between(reach.lowest_of_most - down, reach.highest_of_least + up);
            (group.cells.iter())
                .all(|&cell| !store.get(cell).has_choice() || store.narrow(cell, keep))
        })
    }
}

/// The smallest and largest sums of cells that all differ.
#[derive(Clone, Copy)]
struct Reach {
    least: i64,
    most: i64,
    /// The largest digit that an open cell has in the smallest sum.
    highest_of_least: i64,
    lowest_of_most: i64,
}

impl Reach {
    fn of<M: Mask>(cells: &[Var], size: usize, store: &Store<M>) -> Option<Self> {
        let masks = cells.iter().map(|&cell| store.get(cell).bits());
        let (mut placed, mut sum) = (0, 0);
        for single in masks.clone().filter(|open| !open.has_choice()) {
            placed |= single;
            sum += single.lowest() as i64;
        }
        let mut reach = Self {
            least: sum,
            most: sum,
            highest_of_least: 0,
            lowest_of_most: size as i64,
        };
        let [mut free_low, mut free_high] = [u64::all(size) & !placed; 2];
        for open in masks.filter(|open| open.has_choice()) {
            let from_lowest = free_low & u64::MAX << open.lowest();
            let to_highest = free_high & u64::all(open.highest() + 1);
            if from_lowest == 0 || to_highest == 0 {
                return None;
            }
            let (low, high) = (from_lowest.lowest(), to_highest.highest());
            free_low ^= 1 << low;
            free_high ^= 1 << high;
            reach.least += low as i64;
            reach.most += high as i64;
            reach.highest_of_least = reach.highest_of_least.max(low as i64);
            reach.lowest_of_most = reach.lowest_of_most.min(high as i64);
        }
        Some(reach)
    }
}

/// Splits cells into groups that all differ, with large groups where it can.
fn split_into_rivals(cells: &[Cell], model: &Model<'_>, is_distinct: bool) -> Vec<Vec<Cell>> {
    let differ = |a, b| is_distinct || model.are_peers(a, b);
    let split = |order: &[Cell]| {
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        for &cell in order {
            let fits = |group: &&mut Vec<Cell>| group.iter().all(|&other| differ(cell, other));
            match groups.iter_mut().rev().find(fits) {
                Some(group) => group.push(cell),
                None => groups.push(vec![cell]),
            }
        }
        groups
    };
    let mut order = cells.to_vec();
    order.sort_unstable();
    let by_rows = split(&order);
    order.sort_unstable_by_key(|cell| (cell.column(), cell.row()));
    let by_lines = std::cmp::min_by_key(by_rows, split(&order), Vec::len);
    if cells.len() <= model.size {
        return by_lines;
    }
    let pairs =
        |groups: &Vec<Vec<Cell>>| groups.iter().map(|group| group.len().pow(2)).sum::<usize>();
    std::cmp::max_by_key(by_lines, split_by_houses(order, model), pairs)
}

/// Takes the house with the most cells that are left, again and again.
fn split_by_houses(mut left: Vec<Cell>, model: &Model<'_>) -> Vec<Vec<Cell>> {
    let (size, mut groups) = (model.size, Vec::new());
    let mut is_left = vec![false; size * size];
    left.iter()
        .for_each(|cell| is_left[cell.index(size)] = true);
    while let Some(house) = (model.shared_houses(&left))
        .max_by_key(|&house| model.house(house).filter(|&cell| is_left[cell]).count())
    {
        let taken = model
            .house(house)
            .filter(|&cell| std::mem::take(&mut is_left[cell]));
        groups.push(taken.map(|cell| Cell::from_index(cell, size)).collect());
        left.retain(|cell| is_left[cell.index(size)]);
    }
    groups.extend(left.into_iter().map(|cell| vec![cell]));
    groups
}
