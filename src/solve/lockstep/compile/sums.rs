//! Sums: by their sets of digits where the cells all differ, and otherwise by their bounds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use smallvec::{SmallVec, smallvec};

use super::compiler::Compiler;
use crate::grid::{Cell, Mask};
use crate::model::for_each_set;
use crate::solve::derive::Grouped;
use crate::solve::lockstep::cells::{Indices, ROOM, indices, without};
use crate::solve::lockstep::rules::{
    Class, Group, MAX_CELLS_OF_SETS, MAX_TOTAL, Method, Overlap, Sets, Side,
};

/// More sets than this cost more to scan than they prune: for one total, and for all of a side.
const MAX_SETS: usize = 40;
const MAX_SETS_OF_SIDE: usize = 130;

impl Compiler<'_, '_> {
    /// Returns whether its numbers fit a lane. Sums that share a side, as those of a region sum line
    /// do, become one.
    pub(super) fn add_sum(&mut self, sum: &Grouped) -> bool {
        let weights: i64 = sum
            .groups
            .iter()
            .map(|group| group.weight.abs() * group.cells.len() as i64)
            .sum();
        if weights == 0 || weights * self.model.size as i64 + sum.total.abs() > MAX_TOTAL {
            return false;
        }
        if let [group] = &sum.groups[..]
            && group.weight.abs() == 1
            && let Some(sets) = self.sets(group.cells.len(), group.weight * sum.total, MAX_SETS)
        {
            self.add_sets(indices(group.cells.iter().copied()), sets);
            return true;
        }
        let sides = [1, -1].map(|sign: i64| Side {
            constant: (-sign * sum.total).max(0) as u16,
            groups: (sum.groups.iter().filter(|group| sign * group.weight > 0))
                .map(|group| Group {
                    weight: group.weight.unsigned_abs() as u16,
                    cells: indices(group.cells.iter().copied()),
                })
                .collect(),
        });
        for known in &mut self.sums {
            for (shared, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
                let is_same =
                    |side: &&Side| !side.groups.is_empty() && side.groups == shared.groups;
                let Some(same) = known.iter().find(is_same) else {
                    continue;
                };
                let constant = i64::from(other.constant) + i64::from(same.constant)
                    - i64::from(shared.constant);
                // No constant may be negative, and no side may outgrow a lane.
                let rise = (-constant).max(0);
                let highest = known
                    .iter()
                    .map(|side| *reach(side, self.model.size).end())
                    .max()
                    .unwrap_or(0);
                if highest + constant.abs() + reach(other, self.model.size).end() > MAX_TOTAL {
                    continue;
                }
                known
                    .iter_mut()
                    .for_each(|side| side.constant += rise as u16);
                let side = Side {
                    constant: (constant + rise) as u16,
                    groups: other.groups.clone(),
                };
                known.extend((!known.contains(&side)).then_some(side));
                return true;
            }
        }
        self.sums.push(sides.into());
        true
    }

    /// The sets of `count` digits that make `total`, if there are no more than `most`.
    fn sets(&self, count: usize, total: i64, most: usize) -> Option<SmallVec<[u16; 12]>> {
        let mut sets = SmallVec::new();
        let are_few = (2..=MAX_CELLS_OF_SETS).contains(&count)
            && for_each_set(self.model.size, count, total, &mut |set| {
                sets.push(set as u16);
                sets.len() <= most
            });
        are_few.then_some(sets)
    }

    pub(super) fn add_sets(&mut self, cells: Indices, sets: SmallVec<[u16; 12]>) {
        let classes = smallvec![Class {
            witness: u16::MAX,
            sets
        }];
        let overlaps = self.overlaps(&cells);
        self.push(
            cells,
            Method::Sets(Sets {
                has_witness: false,
                classes,
                overlaps,
            }),
        );
    }

    /// The houses that have several of the cells, and then any other cells that see them all.
    fn overlaps(&self, cage: &[u8]) -> Vec<Overlap> {
        let model = self.model;
        if self.is_in_branch {
            return Vec::new();
        }
        let cells = Vec::from_iter(
            cage.iter()
                .map(|&cell| Cell::from_index(cell.into(), model.size)),
        );
        let of_house = |house: usize| {
            let house = indices(model.house(house));
            Overlap {
                unseen: without(cage, &house),
                outside: without(&house, cage),
                is_house: true,
            }
        };
        let mut overlaps = Vec::from_iter(model.shared_houses(&cells).map(of_house));
        let is_new = |&cell: &usize| {
            cage.iter()
                .all(|&other| self.rivals.has(cell, other.into()))
                && !overlaps
                    .iter()
                    .any(|known| known.unseen.is_empty() && known.outside.contains(&(cell as u8)))
        };
        let outside = indices((0..model.open.len()).filter(is_new));
        if !outside.is_empty() {
            overlaps.push(Overlap {
                unseen: Indices::new(),
                outside,
                is_house: false,
            });
        }
        overlaps
    }

    /// Adds the sums that have been gathered, each by its sets where it can.
    pub(super) fn finish_sums(&mut self) {
        for mut sides in std::mem::take(&mut self.sums) {
            self.add_witnessed(&mut sides);
            self.add_bounds(sides);
        }
    }

    /// Adds sums that follow from the others. They are too many to be worth a witness each.
    pub(super) fn add_derived(&mut self, sums: impl Iterator<Item = Grouped>) {
        for sum in sums {
            self.add_sum(&sum);
        }
        for sides in std::mem::take(&mut self.sums) {
            self.add_bounds(sides);
        }
    }

    fn add_bounds(&mut self, sides: Vec<Side>) {
        if sides.len() > 1 {
            let groups = sides.iter().flat_map(|side| &side.groups);
            let cells = groups.flat_map(|group| group.cells.clone()).collect();
            self.push(cells, Method::Sum(sides));
        }
    }

    /// Runs the sides whose cells all differ by their sets. A side of one cell is their witness, or
    /// else a new variable for the total, in which the search can also guess. Leaves the sides
    /// that still need their bounds.
    fn add_witnessed(&mut self, sides: &mut Vec<Side>) {
        let totals = (sides.iter().map(|side| reach(side, self.model.size)))
            .fold(0..=MAX_TOTAL, |a, b| {
                *a.start().max(b.start())..=*a.end().min(b.end())
            });
        let cell = sides
            .iter()
            .position(|side| plain_cells(side).is_some_and(|cells| cells.len() == 1));
        // The total of the witness's first digit. Totals past its last share that one.
        let base = cell.map_or(*totals.start(), |side| sides[side].constant.into());
        let of_sides = Vec::from_iter(
            sides
                .iter()
                .map(|side| self.classes(side, totals.clone(), base)),
        );
        let next = self.model.open.len() + self.totals.len();
        let witness = match cell {
            Some(side) => sides[side].groups[0].cells[0],
            None if of_sides.iter().flatten().count() < 2 || self.is_in_branch || next == ROOM => {
                return;
            }
            None => {
                self.totals
                    .push(u16::between(0, totals.end() - base).max(1));
                next as u8
            }
        };
        let is_exact =
            cell.is_some() || totals.end() - base < 16 && of_sides.iter().all(Option::is_some);
        for (side, classes) in std::mem::take(sides).into_iter().zip(of_sides) {
            let is_done = classes.is_some() && is_exact;
            if let Some(classes) = classes {
                let mut cells = side.groups[0].cells.clone();
                let overlaps = self.overlaps(&cells);
                cells.push(witness);
                self.push(
                    cells,
                    Method::Sets(Sets {
                        has_witness: true,
                        classes,
                        overlaps,
                    }),
                );
            }
            sides.extend((!is_done).then_some(side));
        }
    }

    fn classes(
        &self,
        side: &Side,
        totals: RangeInclusive<i64>,
        base: i64,
    ) -> Option<SmallVec<[Class; 1]>> {
        let count = plain_cells(side)?.len();
        let (mut by_witness, mut room) = (
            BTreeMap::<u16, SmallVec<[u16; 12]>>::new(),
            MAX_SETS_OF_SIDE,
        );
        for total in totals {
            let sets = self.sets(count, total - i64::from(side.constant), room)?;
            room -= sets.len();
            by_witness
                .entry(1 << (total - base).min(15))
                .or_default()
                .extend(sets);
        }
        let classes = by_witness
            .into_iter()
            .map(|(witness, sets)| Class { witness, sets });
        (2..=MAX_CELLS_OF_SETS)
            .contains(&count)
            .then(|| classes.collect())
    }
}

/// The cells of a side, if they all differ and have no weight.
fn plain_cells(side: &Side) -> Option<&[u8]> {
    match &side.groups[..] {
        [Group { weight: 1, cells }] => Some(cells),
        _ => None,
    }
}

/// The totals that a side can have.
fn reach(side: &Side, size: usize) -> RangeInclusive<i64> {
    let (size, mut ends) = (size as i64, [i64::from(side.constant); 2]);
    for group in &side.groups {
        let (count, weight) = (group.cells.len() as i64, i64::from(group.weight));
        let least = count * (count - 1) / 2;
        ends = [
            ends[0] + weight * least,
            ends[1] + weight * (count * (size - 1) - least),
        ];
    }
    ends[0]..=ends[1]
}
