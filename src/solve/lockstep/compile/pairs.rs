//! All that the primitives say about two cells, as one table for each two.

use std::ops::BitOr;

use smallvec::SmallVec;

use crate::grid::Mask;
use crate::model::{Model, Pair};
use crate::solve::derive::Rivals;
use crate::solve::lockstep::cells::{Indices, indices};
use crate::solve::lockstep::rules::{Method, Propagator, Table};

/// A digit is too seldom confined to fewer cells of a house for the check to pay.
const LEAST_NEAR: usize = 3;

/// For each digit of one cell, some digits of another.
type Masks = [u16; 16];

/// Two cells, and for each the digits of the other that its own digits rule out.
struct Link {
    cells: [u8; 2],
    bans: [Masks; 2],
}

#[derive(Default)]
pub(super) struct Pairs {
    /// In the order of the rules.
    links: Vec<Link>,
}

fn masks(size: usize, of_digit: impl Fn(usize) -> u16) -> Masks {
    let mut masks = [0; 16];
    for (digit, mask) in masks[..size].iter_mut().enumerate() {
        *mask = of_digit(digit) & u16::all(size);
    }
    masks
}

fn combined(a: &Masks, b: &Masks, combine: impl Fn(u16, u16) -> u16) -> Masks {
    std::array::from_fn(|digit| combine(a[digit], b[digit]))
}

fn turned(masks: &Masks) -> Masks {
    let mut turned = [0; 16];
    for (digit, &mask) in masks.iter().enumerate() {
        for (other, turned) in turned.iter_mut().enumerate() {
            *turned |= (1 << digit).only_if(mask & 1 << other != 0);
        }
    }
    turned
}

impl Pairs {
    pub(super) fn add(&mut self, pair: &Pair, size: usize, rivals: &Rivals) {
        let [a, b] = pair.cells().map(|cell| cell.index(size) as u8);
        let differ = rivals.has(a.into(), b.into());
        let ban = masks(size, |digit| {
            !pair.supports_of(0, digit) as u16 | u16::only(digit).only_if(differ)
        });
        self.links.push(Link {
            cells: [a, b],
            bans: [ban, turned(&ban)],
        });
    }

    /// Joins each link to the first that has the same cells.
    pub(super) fn merge(&mut self) {
        let ends = |link: &Link| {
            [
                link.cells[0].min(link.cells[1]),
                link.cells[0].max(link.cells[1]),
            ]
        };
        let mut order = Vec::from_iter(self.links.iter().map(ends).zip(0..));
        order.sort_unstable();
        let mut is_kept = vec![true; order.len()];
        for same in order.chunk_by(|a, b| a.0 == b.0) {
            for &(_, later) in &same[1..] {
                let [first, link] = (self.links.get_disjoint_mut([same[0].1, later]))
                    .expect("each link comes once");
                if link.cells != first.cells {
                    link.bans.reverse();
                }
                first.bans =
                    [0, 1].map(|end| combined(&first.bans[end], &link.bans[end], u16::bitor));
                is_kept[later] = false;
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.links.retain(|_| is_kept.next() == Some(true));
    }

    /// The arcs go forwards and then backwards, so that one round carries news along a whole line.
    /// Those from one cell with one table share a look-up.
    pub(super) fn arcs(&self, size: usize) -> Vec<Propagator> {
        let forwards = self.links.iter().map(|link| (link, 0));
        let backwards = self.links.iter().rev().map(|link| (link, 1));
        let (mut arcs, same) = (Vec::<Propagator>::new(), masks(size, u16::only));
        // For each cell, the bans of its arcs and their places.
        let mut known = Vec::<SmallVec<[(&Masks, usize); 2]>>::new();
        for (link, end) in forwards.chain(backwards) {
            let (from, ban) = (link.cells[end], &link.bans[end]);
            known.resize(known.len().max(usize::from(from) + 1), SmallVec::new());
            let known = &mut known[usize::from(from)];
            if let Some(&(_, place)) = known.iter().find(|(other, _)| *other == ban) {
                arcs[place].cells.push(link.cells[1 - end]);
                continue;
            }
            known.push((ban, arcs.len()));
            let method = match *ban == same {
                true => Method::Rivals,
                false => {
                    Method::Supports(Table::of_unions(&masks(size, |digit| !ban[digit])).into())
                }
            };
            let cells = Indices::from_slice(&[from, link.cells[1 - end]]);
            arcs.push(Propagator { cells, method });
        }
        arcs
    }

    /// A digit whose places in a house are all neighbours of one cell takes from that cell whatever
    /// it would take from any of those places.
    pub(super) fn shared_exclusions(&self, model: &Model<'_>, rivals: &Rivals) -> Vec<Propagator> {
        if self.links.is_empty() {
            return Vec::new();
        }
        let (size, area, mut found) = (model.size, model.open.len(), Vec::new());
        let (houses, same) = (Houses::of(model), masks(size, u16::only));
        let mut neighbours = vec![SmallVec::<[(usize, &Masks); 8]>::new(); area];
        for Link { cells, bans } in &self.links {
            neighbours[usize::from(cells[1])].push((cells[0].into(), &bans[0]));
            neighbours[usize::from(cells[0])].push((cells[1].into(), &bans[1]));
        }
        // What each digit of a neighbour takes from the cell in hand.
        let mut bans: Vec<Option<&Masks>> = vec![None; area];
        for cell in (0..area).filter(|&cell| model.open[cell].has_choice()) {
            let neighbours = &neighbours[cell];
            (neighbours.iter()).for_each(|&(other, ban)| bans[other] = Some(ban));
            for house in houses.around(neighbours.iter().map(|&(other, _)| other)) {
                let is_inside = house.contains(&(cell as u8));
                let mut tried = SmallVec::<[Masks; 4]>::from_slice(&[[0; 16]]);
                for ban in house.iter().filter_map(|&other| bans[usize::from(other)]) {
                    let ban = combined(ban, &same, |ban, same| ban & !same.only_if(is_inside));
                    if tried.contains(&ban) {
                        continue;
                    }
                    tried.push(ban);
                    let is_same = ban == same;
                    let is_near = |other: usize| match bans[other] {
                        Some(own) => combined(&ban, own, |ban, own| ban & !own) == [0; 16],
                        None => other == cell || is_same && rivals.has(other, cell),
                    };
                    let mut cells = Indices::from_slice(&[cell as u8]);
                    cells.extend(
                        house
                            .iter()
                            .copied()
                            .filter(|&other| !is_near(other.into())),
                    );
                    if size + 1 - cells.len() >= LEAST_NEAR {
                        let method = match is_same {
                            true => Method::Among,
                            false => Method::Confined(Table::of_unions(&ban).into()),
                        };
                        found.push(Propagator { cells, method });
                    }
                }
            }
            (neighbours.iter()).for_each(|&(other, _)| bans[other] = None);
        }
        found
    }
}

/// The cells of each house, and the houses of each cell.
struct Houses {
    cells: Vec<Indices>,
    of_cell: Vec<SmallVec<[u16; 8]>>,
}

impl Houses {
    fn of(model: &Model<'_>) -> Self {
        let cells =
            Vec::from_iter((0..model.house_count()).map(|house| indices(model.house(house))));
        let mut of_cell = vec![SmallVec::new(); model.open.len()];
        for (house, cells) in (0..=u16::MAX).zip(&cells) {
            (cells.iter()).for_each(|&cell| of_cell[usize::from(cell)].push(house));
        }
        Self { cells, of_cell }
    }

    /// Each house with one of these `cells`, once.
    fn around(&self, cells: impl Iterator<Item = usize>) -> impl Iterator<Item = &Indices> {
        let houses = cells.flat_map(|cell| self.of_cell[cell].iter().copied());
        let mut houses = SmallVec::<[u16; 64]>::from_iter(houses);
        houses.sort_unstable();
        houses.dedup();
        (houses.into_iter()).map(|house| &self.cells[usize::from(house)])
    }
}
