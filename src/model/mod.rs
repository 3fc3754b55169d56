//! What solvers know of a puzzle: a few kinds of [`Primitive`], and which cells must differ.
//!
//! Every rule lowers itself to primitives, so nothing that searches, checks or explains needs to
//! know what type a rule is.

mod automaton;
#[cfg(test)]
pub(crate) mod brute_force;
mod cage;
mod candidates;
mod census;
mod choice;
mod combination;
mod count;
mod diagram;
mod fillings;
mod linear;
mod listing;
mod lowering;
mod matching;
mod opaque;
mod pair;
mod primitive;
mod relation;
mod sets;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use smallvec::SmallVec;

pub(crate) use automaton::{Automaton, GAP, Transition};
pub use cage::{Cage, Operator, Target};
pub(crate) use candidates::Masks;
pub use candidates::{Candidates, Contradiction};
pub(crate) use census::Claim;
pub(crate) use count::Quota;
pub(crate) use diagram::Diagram;
pub(crate) use fillings::{Filling, SCOPE_CELLS, Scope};
pub(crate) use linear::DigitSum;
pub(crate) use listing::{Digits, Listing};
pub(crate) use lowering::Lowering;
pub(crate) use matching::match_cells;
pub(crate) use opaque::BlackBox;
pub(crate) use pair::Pair;
pub(crate) use primitive::Primitive;
pub(crate) use relation::Relation;
pub(crate) use sets::{all_different, for_each_set, keep_sets};

use crate::grid::{Cell, Mask, Value, ValueSet};

/// A house that is not a line: the index of its rule, and its cells.
type Region<'p> = (usize, Cow<'p, [Cell]>);

/// A puzzle's primitives, sorted by the way in which a solver treats them. A *house* is N cells
/// that hold each value once: the rows, then the columns, then the regions of that size.
#[derive(Clone, Debug)]
pub(crate) struct Model<'p> {
    pub(crate) size: usize,
    pub(crate) values: &'p ValueSet,
    /// The digits that each cell's domains leave it, which may be none.
    pub(crate) open: Vec<u64>,
    pub(crate) relations: Vec<Relation<'p>>,
    regions: Vec<Region<'p>>,
    /// For each cell, which of the first 64 regions hold it. Empty without regions.
    regions_of: Vec<u64>,
}

impl<'p> Model<'p> {
    /// An empty Latin square, with room for this many relations.
    pub(crate) fn new(values: &'p ValueSet, capacity: usize) -> Self {
        let size = values.len();
        Self {
            size,
            values,
            open: vec![u64::all(size); size * size],
            relations: Vec::with_capacity(capacity),
            regions: Vec::new(),
            regions_of: Vec::new(),
        }
    }

    /// Adds a primitive of rule number `rule`.
    pub(crate) fn add(&mut self, rule: usize, primitive: &Primitive<'p>) {
        debug_assert_eq!(Cell::first_repeat(primitive.cells()), None);
        let size = self.size;
        let primitive = match primitive {
            Primitive::Domain(cell, digits) => return self.open[cell.index(size)] &= digits,
            Primitive::AllDifferent(cells) if cells.len() == size => {
                return self.add_region(rule, cells.clone());
            }
            Primitive::Cage(cage) if are_whole_lines(cage.cells(), size) => {
                // The order of a cage's values does not matter, and whole lines settle the rest.
                let values = self.values.as_slice().iter().copied().cycle();
                let contents: Vec<Value> = values.take(cage.cells().len()).collect();
                return self.open[0] = self.open[0].only_if(cage.holds(&contents));
            }
            Primitive::Pair(pair) if self.are_all_peers(pair.cells()) => {
                Primitive::Pair(pair.without_equal_digits().into())
            }
            _ => primitive.clone(),
        };
        (self.relations).push(Relation::new(rule, primitive, self.values));
    }

    fn add_region(&mut self, rule: usize, cells: Cow<'p, [Cell]>) {
        self.regions_of.resize(self.open.len(), 0);
        let bit = 1_u64.unbounded_shl(self.regions.len() as u32);
        for cell in cells.iter() {
            self.regions_of[cell.index(self.size)] |= bit;
        }
        self.regions.push((rule, cells));
    }

    pub(crate) fn house_count(&self) -> usize {
        2 * self.size + self.regions.len()
    }

    /// The cells of a house, as indices in reading order.
    pub(crate) fn house(&self, house: usize) -> impl Iterator<Item = usize> + Clone {
        let size = self.size;
        let region = house
            .checked_sub(2 * size)
            .map(|index| self.regions[index].1.as_ref());
        let (first, stride) = match house.checked_sub(size) {
            None => (house * size, 1),
            Some(column) => (column, size),
        };
        (0..size).map(move |i| region.map_or(first + i * stride, |cells| cells[i].index(size)))
    }

    /// The index of the rule that makes a house, unless it is a row or a column.
    pub(crate) fn rule_of_house(&self, house: usize) -> Option<usize> {
        Some(self.regions[house.checked_sub(2 * self.size)?].0)
    }

    /// The digit of a cell in a simple pattern that fits the rows, the columns and any boxes.
    pub(crate) fn pattern_digit(&self, cell: Cell) -> usize {
        let corner = self
            .regions
            .first()
            .map(|(_, cells)| cells[cells.len() - 1]);
        let (height, width) =
            corner.map_or((1, 1), |corner| (corner.row() + 1, corner.column() + 1));
        (cell.row() % height * width + cell.row() / height + cell.column()) % self.size
    }

    fn regions_of(&self, cell: Cell) -> u64 {
        let index = cell.index(self.size);
        self.regions_of.get(index).copied().unwrap_or(0)
    }

    /// Whether two cells are known to share a house.
    pub(crate) fn are_peers(&self, a: Cell, b: Cell) -> bool {
        a.shares_line_with(b) || self.regions_of(a) & self.regions_of(b) != 0
    }

    pub(crate) fn are_all_peers(&self, cells: &[Cell]) -> bool {
        (1..cells.len()).all(|i| {
            cells[..i]
                .iter()
                .all(|&other| self.are_peers(other, cells[i]))
        })
    }

    /// The houses that are not lines.
    pub(crate) fn regions(&self) -> impl Iterator<Item = Primitive<'p>> {
        (self.regions.iter()).map(|(_, cells)| Primitive::AllDifferent(cells.clone()))
    }

    /// The digits that are open in each of `cells`.
    pub(crate) fn masks(&self, cells: &[Cell]) -> Masks {
        (cells.iter().map(|cell| self.open[cell.index(self.size)])).collect()
    }

    /// Whether each house by itself can give every cell a different open digit. Guessing takes
    /// exponential time to see that one cannot, and so does clause learning.
    pub(crate) fn can_fill_every_house(&self) -> bool {
        (0..self.house_count()).all(|house| {
            let open: Masks = self.house(house).map(|cell| self.open[cell]).collect();
            match_cells(&open, &mut matching::free_digit_first).is_some()
        })
    }

    /// The scope of up to eight `cells`, which all differ if `distinct`.
    pub(crate) fn scope(&self, cells: &[Cell], distinct: bool) -> Scope {
        Scope::new(cells.len(), |a, b| {
            distinct || self.are_peers(cells[a], cells[b])
        })
    }

    /// The houses that hold two or more of `cells`, the regions first.
    pub(crate) fn shared_houses(&self, cells: &[Cell]) -> impl Iterator<Item = usize> + use<> {
        let (mut seen, mut shared) = ([0_u64; 3], [0_u64; 3]);
        for &cell in cells {
            for (kind, houses) in self.houses_of(cell).into_iter().enumerate() {
                shared[kind] |= seen[kind] & houses;
                seen[kind] |= houses;
            }
        }
        let size = self.size;
        let of_kind =
            move |kind: usize| shared[kind].digits().map(move |house| kind * size + house);
        of_kind(2).chain(of_kind(0)).chain(of_kind(1))
    }

    /// The rows, columns and regions of a cell, one bit each.
    fn houses_of(&self, cell: Cell) -> [u64; 3] {
        [1 << cell.row(), 1 << cell.column(), self.regions_of(cell)]
    }

    /// The houses that hold two or more of up to eight `cells`, each with one bit a cell.
    pub(crate) fn segments(&self, cells: &[Cell]) -> SmallVec<[(usize, u8); 8]> {
        let segment = |house: usize| {
            let kind = usize::from(house >= self.size) + usize::from(house >= 2 * self.size);
            let inside =
                |&cell: &Cell| self.houses_of(cell)[kind].contains(house - kind * self.size);
            let members =
                (cells.iter().rev()).fold(0, |bits, cell| bits << 1 | u8::from(inside(cell)));
            (house, members)
        };
        self.shared_houses(cells).map(segment).collect()
    }
}

fn are_whole_lines(cells: &[Cell], size: usize) -> bool {
    if cells.len() < size {
        return false;
    }
    let [rows, columns] = [Cell::row, Cell::column].map(|line| {
        cells
            .iter()
            .fold(0, |lines, &cell| lines | u64::only(line(cell)))
    });
    rows.len().min(columns.len()) * size == cells.len()
}
