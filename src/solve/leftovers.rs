//! The primitives that a kernel does not know, so that one extra clue does not cost it its speed.
//!
//! The kernel propagates to its own fixpoint, the general propagators then run on the leftovers,
//! and the two take turns until neither removes anything. A full grid has passed both, and so is a
//! solution of the whole puzzle.

use crate::grid::{Cell, ValueSet};
use crate::model::{Masks, Primitive};

/// A kernel's cells, as the general propagators see them.
pub(super) trait Domains {
    /// The digits that are open in a cell. There is at least one.
    fn digits(&self, cell: Cell) -> u64;

    /// Keeps only `digits` in a cell, and says whether anything is left.
    fn keep(&mut self, cell: Cell, digits: u64) -> bool;
}

/// The cells that a primitive adds to those of the one `before`, and at least one. A line that is
/// stated as a chain of pairs so counts each of its cells once.
pub(super) fn extent(cells: &[Cell], before: &[Cell]) -> usize {
    let shared = before.iter().filter(|cell| cells.contains(cell)).count();
    (cells.len() - shared).max(1)
}

#[derive(Clone, Debug)]
pub(super) struct Leftovers<'p> {
    values: &'p ValueSet,
    primitives: Vec<Primitive<'p>>,
    /// The cells that further primitives may have between them.
    room: usize,
}

impl<'p> Leftovers<'p> {
    pub(super) fn new(values: &'p ValueSet, room: usize) -> Self {
        Self {
            values,
            primitives: Vec::new(),
            room,
        }
    }

    /// Adds a primitive, and says whether there was room. If not, the kernel should decline.
    pub(super) fn add(&mut self, primitive: &Primitive<'p>) -> bool {
        let before = self.primitives.last().map_or(&[][..], Primitive::cells);
        let Some(room) = self.room.checked_sub(extent(primitive.cells(), before)) else {
            return false;
        };
        self.room = room;
        self.primitives.push(primitive.clone());
        true
    }

    pub(super) fn is_empty(&self) -> bool {
        self.primitives.is_empty()
    }

    pub(super) fn cell_count(&self) -> usize {
        self.primitives
            .iter()
            .map(|primitive| primitive.cells().len())
            .sum()
    }

    /// Runs each propagator once. Returns whether any removed a digit, or the cells of one that
    /// failed.
    pub(super) fn propagate(&self, domains: &mut impl Domains) -> Result<bool, &[Cell]> {
        let mut has_changed = false;
        for primitive in &self.primitives {
            let cells = primitive.cells();
            let before: Masks = cells.iter().map(|&cell| domains.digits(cell)).collect();
            let mut after = Masks::from_slice(&before);
            (primitive.propagate(&mut after, self.values)).map_err(|_| cells)?;
            for ((&cell, before), after) in cells.iter().zip(before).zip(after) {
                has_changed |= after != before;
                if after != before && !domains.keep(cell, after) {
                    return Err(cells);
                }
            }
        }
        Ok(has_changed)
    }
}
