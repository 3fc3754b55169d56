use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Serialize, Serializer};

use super::MAX_SIZE;

/// A place in the grid. It counts from zero in code, and prints and serialises from one as `r1c2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u16,
    column: u16,
}

impl Cell {
    /// The cell in `row` from the top and `column` from the left, both from zero.
    pub fn new(row: usize, column: usize) -> Self {
        // Saturating keeps an absurd coordinate outside every grid.
        let narrow = |coordinate: usize| u16::try_from(coordinate).unwrap_or(u16::MAX);
        Self {
            row: narrow(row),
            column: narrow(column),
        }
    }

    /// The row, from zero at the top.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from zero at the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Reads `r1c2`.
    pub fn parse(text: &str) -> Option<Self> {
        let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        Some(Self::new(index(row)?, index(column)?))
    }

    /// The cell that comes `index`th in reading order.
    pub(crate) fn from_index(index: usize, size: usize) -> Self {
        Self::new(index / size, index % size)
    }

    /// This cell's place in reading order.
    pub(crate) fn index(self, size: usize) -> usize {
        self.row() * size + self.column()
    }

    pub(crate) fn is_inside(self, size: usize) -> bool {
        self.row() < size && self.column() < size
    }

    /// Every cell of a grid, in reading order. A size that is too large gives one line too many.
    pub(crate) fn all(size: usize) -> impl Iterator<Item = Self> + Clone {
        let size = size.min(MAX_SIZE + 1);
        (0..size * size).map(move |index| Self::from_index(index, size))
    }

    /// The cell this many rows down and columns right, which may be outside every grid.
    pub(crate) fn moved(self, [rows, columns]: [isize; 2]) -> Self {
        Self::new(
            self.row().wrapping_add_signed(rows),
            self.column().wrapping_add_signed(columns),
        )
    }

    /// This cell and those that the same move leads on to, up to the edge of a grid of `size`.
    pub(crate) fn ray(self, way: [isize; 2], size: usize) -> impl Iterator<Item = Self> {
        let cells = std::iter::successors(Some(self), move |cell| Some(cell.moved(way)));
        cells
            .take(size)
            .take_while(move |cell| cell.is_inside(size))
    }

    /// The rows down and columns right that lead to `other`.
    pub(crate) fn way_to(self, other: Self) -> [isize; 2] {
        [Self::row, Self::column].map(|line| line(other) as isize - line(self) as isize)
    }

    pub(crate) fn is_beside(self, other: Self) -> bool {
        self.row.abs_diff(other.row) as usize + self.column.abs_diff(other.column) as usize == 1
    }

    /// Every two cells of a grid that one of the `moves` leads between.
    pub(crate) fn pairs(size: usize, moves: &[[isize; 2]]) -> impl Iterator<Item = [Self; 2]> {
        let from = move |cell: Self| moves.iter().map(move |&way| [cell, cell.moved(way)]);
        (Self::all(size).flat_map(from)).filter(move |[_, other]| other.is_inside(size))
    }

    /// The cells that share an edge with this one.
    pub(crate) fn neighbours(self, size: usize) -> impl Iterator<Item = Self> + Clone {
        let (row, column) = (self.row(), self.column());
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        [
            (up, column),
            (row, left),
            (row, column + 1),
            (row + 1, column),
        ]
        .map(|(row, column)| Self::new(row, column))
        .into_iter()
        .filter(move |cell| cell.is_inside(size))
    }

    /// The first cell in reading order of each connected part of `cells`.
    pub(crate) fn pieces(cells: &[Self], size: usize) -> Vec<Self> {
        let mut is_left = vec![false; size * size];
        cells
            .iter()
            .for_each(|cell| is_left[cell.index(size)] = true);
        let mut firsts = Vec::new();
        while let Some(index) = is_left.iter().position(|&is_left| is_left) {
            let mut reached = vec![Self::from_index(index, size)];
            firsts.push(reached[0]);
            while let Some(cell) = reached.pop() {
                if std::mem::take(&mut is_left[cell.index(size)]) {
                    reached.extend(cell.neighbours(size));
                }
            }
        }
        firsts
    }

    /// The first of `cells` that has come before.
    pub(crate) fn first_repeat(cells: &[Self]) -> Option<Self> {
        // Few cells of a short list share a bit, and only those need comparing.
        let (mut bits, mut earlier) = (0_u64, BTreeSet::new());
        for (index, &cell) in cells.iter().enumerate() {
            let bit = 1 << (cell.index(9) % 64);
            let is_repeat = match cells.len() {
                ..=64 => bits & bit != 0 && cells[..index].contains(&cell),
                _ => !earlier.insert(cell),
            };
            if is_repeat {
                return Some(cell);
            }
            bits |= bit;
        }
        None
    }

    /// Each of `cells` once, and for each of `cells` its place among those.
    pub(crate) fn deduplicated(cells: &[Self]) -> (Vec<Self>, Vec<usize>) {
        let (mut different, mut places) = (Vec::new(), BTreeMap::new());
        for &cell in cells {
            places.entry(cell).or_insert_with(|| {
                different.push(cell);
                different.len() - 1
            });
        }
        (different, cells.iter().map(|cell| places[cell]).collect())
    }

    pub(crate) fn shares_line_with(self, other: Self) -> bool {
        self.row == other.row || self.column == other.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
