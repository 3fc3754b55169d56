use super::{Cell, Grid, MAX_SIZE, Value};

/// A player's grid, in which cells may still be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    size: usize,
    entries: Vec<Option<Value>>,
}

impl Attempt {
    /// An empty grid. No puzzle is larger than [`MAX_SIZE`], so neither is this.
    pub fn new(size: usize) -> Self {
        let size = size.min(MAX_SIZE);
        Self {
            size,
            entries: vec![None; size * size],
        }
    }

    /// The entry in `cell`, if there is one.
    pub fn get(&self, cell: Cell) -> Option<Value> {
        cell.is_inside(self.size)
            .then(|| self.entries[cell.index(self.size)])?
    }

    /// Writes or erases an entry. A cell outside the grid is ignored.
    pub fn set(&mut self, cell: Cell, entry: Option<Value>) {
        if cell.is_inside(self.size) {
            self.entries[cell.index(self.size)] = entry;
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
        }
    }
}
