//! A puzzle's rules, sorted by the way in which a solver treats them.

use smallvec::SmallVec;

use super::{Puzzle, square_box_of};
use crate::constraint::{Constraint, Given, Region};
use crate::grid::{Cell, Mask, ValueSet};
use crate::model::{Cage, Candidates, Filling, Scope};

/// A rule on several cells that is not a house.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relation<'p> {
    pub(crate) rule: &'p dyn Constraint,
    pub(crate) cells: &'p [Cell],
    /// The rule again, if it is a cage with plain arithmetic.
    pub(crate) cage: Option<&'p Cage>,
}

/// What every solver starts from. A *house* is N cells that hold each value once: the rows,
/// then the columns, then the regions of that size.
#[derive(Clone, Debug)]
pub(crate) struct Layout<'p> {
    pub(crate) size: usize,
    pub(crate) values: &'p ValueSet,
    /// Each cell's digits once the rules about it alone are applied. A cell may have none.
    pub(crate) open: Vec<u64>,
    pub(crate) relations: Vec<Relation<'p>>,
    regions: Vec<&'p [Cell]>,
    /// For each cell, which of the first 64 regions hold it. Empty without regions.
    regions_of: Vec<u64>,
}

impl<'p> Layout<'p> {
    pub(crate) fn new(puzzle: &'p Puzzle) -> Self {
        let (size, values) = (puzzle.size(), puzzle.value_set());
        let mut layout = Self {
            size,
            values,
            open: vec![u64::all(size); size * size],
            relations: Vec::with_capacity(puzzle.constraints().len()),
            regions: Vec::new(),
            regions_of: Vec::new(),
        };
        for rule in puzzle.constraints() {
            let cells = rule.cells();
            let cage = rule.downcast_ref::<Cage>();
            if let [cell] = cells {
                layout.open[cell.index(size)] &= digits_allowed_by(rule, values);
            } else if cage.is_none() && cells.len() == size && rule.is::<Region>() {
                layout.add_region(cells);
            } else if cage.is_some() && cells.len() >= size && are_whole_lines(cells, size) {
                // The order of a cage's values does not matter, and whole lines settle the rest.
                let contents: Vec<_> = values
                    .as_slice()
                    .iter()
                    .copied()
                    .cycle()
                    .take(cells.len())
                    .collect();
                layout.open[0] = layout.open[0].only_if(rule.is_satisfied(&contents));
            } else {
                let cage = cage.filter(|cage| cage.has_plain_arithmetic(values));
                layout.relations.push(Relation { rule, cells, cage });
            }
        }
        layout
    }

    fn add_region(&mut self, cells: &'p [Cell]) {
        self.regions_of.resize(self.open.len(), 0);
        let bit = 1_u64.unbounded_shl(self.regions.len() as u32);
        for cell in cells {
            self.regions_of[cell.index(self.size)] |= bit;
        }
        self.regions.push(cells);
    }

    pub(crate) fn house_count(&self) -> usize {
        2 * self.size + self.regions.len()
    }

    /// The cells of a house, as indices in reading order.
    pub(crate) fn house(&self, house: usize) -> impl Iterator<Item = usize> + Clone + use<'p> {
        let size = self.size;
        let region = house.checked_sub(2 * size).map(|index| self.regions[index]);
        let (first, stride) = match house.checked_sub(size) {
            None => (house * size, 1),
            Some(column) => (column, size),
        };
        (0..size).map(move |i| region.map_or(first + i * stride, |cells| cells[i].index(size)))
    }

    /// The digit of a cell in a simple pattern that fits the rows, the columns and any boxes.
    pub(crate) fn pattern_digit(&self, cell: Cell) -> usize {
        let corner = self.regions.first().map(|cells| cells[cells.len() - 1]);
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

    /// Whether the regions are those of a Sudoku with square boxes.
    pub(crate) fn has_only_square_boxes(&self) -> bool {
        let side = self.size.isqrt();
        let add_box = |all, cells: &&[Cell]| Some(all | square_box_of(side, cells)?);
        side * side == self.size
            && self.regions.iter().try_fold(0, add_box) == Some(u64::all(self.size))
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
    let [rows, columns] = [Cell::row, Cell::column].map(|line| {
        cells
            .iter()
            .fold(0, |lines, &cell| lines | u64::only(line(cell)))
    });
    rows.len().min(columns.len()) * size == cells.len()
}

/// The digits that a rule about one cell allows.
pub(crate) fn digits_allowed_by(rule: &dyn Constraint, values: &ValueSet) -> u64 {
    if let Some(given) = rule.downcast_ref::<Given>() {
        return values.mask(given.value());
    }
    if let Some(cage) = rule.downcast_ref::<Cage>() {
        return cage.only_value().map_or(0, |value| values.mask(value));
    }
    let mut open = [u64::all(values.len())];
    match rule.prune(&mut Candidates::new(values, &mut open)) {
        Ok(()) => open[0].filter(|digit| rule.is_satisfied(&[values.value(digit)])),
        Err(_) => 0,
    }
}

impl Relation<'_> {
    /// Passes each way to fill `scope`, which stands for the rule's cells, to `emit`.
    pub(crate) fn fillings(
        &self,
        scope: &Scope,
        values: &ValueSet,
        emit: &mut impl FnMut(&Filling),
    ) {
        match self.cage {
            Some(cage) => scope.of_cage(cage, emit),
            None => scope.satisfying(|filled| self.rule.is_satisfied(filled), values, emit),
        }
    }

    /// The fillings in order, each once.
    pub(crate) fn distinct_fillings(&self, scope: &Scope, values: &ValueSet) -> Vec<Filling> {
        let mut fillings = Vec::new();
        self.fillings(scope, values, &mut |filling| fillings.push(*filling));
        fillings.sort_unstable_by_key(|&filling| u64::from_be_bytes(filling));
        fillings.dedup();
        fillings
    }

    /// Whether the rule itself is known to forbid repeats.
    pub(crate) fn is_distinct(&self) -> bool {
        self.cage.is_some_and(Cage::is_distinct)
    }
}
