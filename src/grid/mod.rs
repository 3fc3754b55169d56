//! Cells, values and filled grids.

mod attempt;
mod cell;
mod mask;
mod side;
mod sudoku_line;
mod value_set;

use std::fmt;

use serde::{Serialize, Serializer};

pub use attempt::Attempt;
pub use cell::Cell;
pub(crate) use mask::Mask;
pub use side::Side;
pub use sudoku_line::SudokuLine;
pub(crate) use value_set::ValueSet;

/// What a cell holds: 1 to N unless the puzzle says otherwise.
pub type Value = i32;

/// The side of the largest grid. A cell's candidates fit one 64-bit word.
pub const MAX_SIZE: usize = 64;

/// The usual Sudoku box for a size: the squarest, and wider than tall. A prime size has none.
pub(crate) fn squarest_box(size: usize) -> Option<(usize, usize)> {
    let rows = (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
    Some((rows, size / rows))
}

/// A square with a value in every cell.
///
/// ```
/// use kenken::{Cell, Grid};
///
/// let grid = Grid::from_values(vec![1, 2, 2, 1]).unwrap();
/// assert_eq!(grid[Cell::new(1, 0)], 2);
/// assert_eq!(grid.to_string(), "1 2\n2 1\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    size: usize,
    values: Vec<Value>,
}

impl Grid {
    /// A grid of `values` in reading order, or `None` unless they fill a square.
    pub fn from_values(values: Vec<Value>) -> Option<Self> {
        let size = values.len().isqrt();
        (size > 0 && size * size == values.len()).then_some(Self { size, values })
    }

    /// A grid from each cell's digit in `values`, in reading order.
    pub(crate) fn from_digits(values: &ValueSet, digits: impl Iterator<Item = usize>) -> Self {
        let values = values.as_slice();
        Self {
            size: values.len(),
            values: digits.map(|digit| values[digit]).collect(),
        }
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Every value, in reading order.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Value]> {
        self.values.chunks(self.size)
    }

    /// The value in `cell`, or `None` outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Value> {
        cell.is_inside(self.size).then(|| self[cell])
    }
}

impl std::ops::Index<Cell> for Grid {
    type Output = Value;

    fn index(&self, cell: Cell) -> &Value {
        &self.values[cell.row() * self.size..][..self.size][cell.column()]
    }
}

/// A list of rows.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// One line a row, with single spaces between the values.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            for (column, value) in row.iter().enumerate() {
                let gap = if column == 0 { "" } else { " " };
                write!(f, "{gap}{value}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
