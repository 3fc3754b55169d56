//! Sums over too many cells to list, pruned by their bounds.
//!
//! The cells fall into groups that all differ. A group's least sum gives its cells different small
//! digits, which is more than the sum of each cell's least, and so leaves the others less room.

use smallvec::SmallVec;

use super::store::{Store, Var};
use crate::grid::{Cell, Mask};
use crate::model::for_each_set;

/// More sets than this cost more to scan than they prune.
const MAX_SETS: usize = 64;

/// Cells that all differ, and count with one sign.
#[derive(Clone, Debug)]
struct Group {
    cells: SmallVec<[Var; 8]>,
    negated: bool,
}

/// The digits of some cells, less those of some others, make `total`.
#[derive(Clone, Debug)]
pub(super) struct Sum<M> {
    total: i64,
    groups: Vec<Group>,
    /// If the cells all differ and few sets of digits make the total, those sets.
    sets: Option<Vec<M>>,
}

impl<M: Mask> Sum<M> {
    pub(super) fn new(
        size: usize,
        [added, negated]: [&[Cell]; 2],
        total: i64,
        differ: impl Fn(Cell, Cell) -> bool,
    ) -> Self {
        let mut groups = Vec::new();
        for (cells, negated) in [(added, false), (negated, true)] {
            groups.extend(split_into_rivals(cells, &differ).iter().map(|cells| Group {
                cells: cells.iter().map(|cell| cell.index(size) as Var).collect(),
                negated,
            }));
        }
        let mut sets = Vec::new();
        let has_sets = groups.len() == 1
            && negated.is_empty()
            && for_each_set(size, added.len(), total, &mut |set| {
                sets.push(M::from_bits(set));
                sets.len() <= MAX_SETS
            });
        Self {
            total,
            groups,
            sets: has_sets.then_some(sets),
        }
    }

    /// Whether [`propagate`](Self::propagate) also keeps the cells different.
    pub(super) fn has_sets(&self) -> bool {
        self.sets.is_some()
    }

    /// Returns whether the total is still within reach.
    pub(super) fn propagate(&self, size: usize, store: &mut Store<M>) -> bool {
        match &self.sets {
            Some(sets) => keep_sets(sets, &self.groups[0].cells, store),
            None => self.keep_bounds(size, store),
        }
    }

    fn keep_bounds(&self, size: usize, store: &mut Store<M>) -> bool {
        let mut reaches: SmallVec<[Reach; 8]> = SmallVec::new();
        let (mut least, mut most) = (0, 0);
        for group in &self.groups {
            let Some(reach) = Reach::of(&group.cells, size, store) else {
                return false;
            };
            (least, most) = match group.negated {
                true => (least - reach.most, most - reach.least),
                false => (least + reach.least, most + reach.most),
            };
            reaches.push(reach);
        }
        let (may_gain, may_lose) = (self.total - least, most - self.total);
        if may_gain < 0 || may_lose < 0 {
            return false;
        }
        if may_gain.min(may_lose) >= size as i64 {
            return true;
        }
        self.groups.iter().zip(reaches).all(|(group, reach)| {
            let (up, down) = match group.negated {
                true => (may_lose, may_gain),
                false => (may_gain, may_lose),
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

/// Keeps the digits of the `sets` that the cells can still hold.
fn keep_sets<M: Mask>(sets: &[M], cells: &[Var], store: &mut Store<M>) -> bool {
    let masks: SmallVec<[M; 16]> = cells.iter().map(|&cell| store.get(cell)).collect();
    let [mut once, mut twice, mut placed] = [M::EMPTY; 3];
    for &open in &masks {
        let single = open.only_if(!open.has_choice());
        if !(placed & single).is_empty() {
            return false;
        }
        placed |= single;
        twice |= once & open;
        once |= open;
    }
    let (mut possible, mut needed) = (M::EMPTY, !M::EMPTY);
    for &set in sets {
        if (set & !once | placed & !set).is_empty()
            && masks.iter().all(|&open| !(open & set).is_empty())
        {
            possible |= set;
            needed &= set;
        }
    }
    !possible.is_empty()
        && cells.iter().zip(masks).all(|(&cell, open)| {
            let hidden = open & needed & !twice;
            let keep = match hidden.is_empty() {
                true => possible & !placed,
                false => hidden.only_if(!hidden.has_choice()),
            };
            !open.has_choice() || store.narrow(cell, keep)
        })
}

/// Splits cells into groups that all differ, with large groups where it can.
fn split_into_rivals(cells: &[Cell], differ: &dyn Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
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
    std::cmp::min_by_key(by_rows, split(&order), Vec::len)
}
