use std::collections::BTreeMap;

use super::{Cell, Grid, MAX_SIZE, Value};

/// A player's grid, in which cells may still be empty or hold pencil marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    size: usize,
    entries: Vec<Option<Value>>,
    /// No list is empty, so attempts that mean the same are equal.
    marks: BTreeMap<Cell, Vec<Value>>,
}

impl Attempt {
    /// An empty grid. No puzzle is larger than [`MAX_SIZE`], so neither is this.
    pub fn new(size: usize) -> Self {
        let size = size.min(MAX_SIZE);
        Self {
            size,
            entries: vec![None; size * size],
            marks: BTreeMap::new(),
        }
    }

    /// The entry in `cell`, if there is one.
    pub fn get(&self, cell: Cell) -> Option<Value> {
        cell.is_inside(self.size)
            .then(|| self.entries[cell.index(self.size)])?
    }

    /// Writes or erases an entry. Writing one erases the cell's marks. A cell outside the grid is
    /// ignored.
    pub fn set(&mut self, cell: Cell, entry: Option<Value>) {
        if cell.is_inside(self.size) {
            self.entries[cell.index(self.size)] = entry;
        }
        if entry.is_some() {
            self.marks.remove(&cell);
        }
    }

    /// The pencil marks in `cell`, smallest first. It is empty if the player has written none.
    pub fn marks(&self, cell: Cell) -> &[Value] {
        self.marks.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// Gives a cell these pencil marks, in place of any that it had. A cell that has an entry, or
    /// is outside the grid, is ignored.
    ///
    /// ```
    /// use kenken::{Attempt, Cell};
    ///
    /// let (mut attempt, cell) = (Attempt::new(9), Cell::new(0, 0));
    /// attempt.set_marks(cell, [7, 2, 7]);
    /// assert_eq!(attempt.marks(cell), [2, 7]);
    ///
    /// attempt.set(cell, Some(2));
    /// assert!(attempt.marks(cell).is_empty());
    /// ```
    pub fn set_marks(&mut self, cell: Cell, values: impl IntoIterator<Item = Value>) {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        values.dedup();
        if values.is_empty() {
            self.marks.remove(&cell);
        } else if cell.is_inside(self.size) && self.get(cell).is_none() {
            self.marks.insert(cell, values);
        }
    }

    /// The filled cells, in reading order.
    pub fn entries(&self) -> impl Iterator<Item = (Cell, Value)> + Clone {
        (self.entries.iter().enumerate())
            .filter_map(|(index, entry)| Some((Cell::from_index(index, self.size), (*entry)?)))
    }
}

impl From<&Grid> for Attempt {
    fn from(grid: &Grid) -> Self {
        Self {
            size: grid.size(),
            entries: grid.values().iter().copied().map(Some).collect(),
            marks: BTreeMap::new(),
        }
    }
}
