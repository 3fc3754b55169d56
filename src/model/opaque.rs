//! A rule that no other primitive describes, such as a user's own.

use std::fmt::Debug;

use smallvec::SmallVec;

use super::candidates::{Candidates, Contradiction};
use crate::grid::{Cell, Value};

/// All that the model can ask of such a rule. The methods are those of a `Constraint`.
pub(crate) trait BlackBox: Debug + Send + Sync {
    fn cells(&self) -> &[Cell];

    fn is_satisfied(&self, values: &[Value]) -> bool;

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction>;
}

/// It has each cell once, as every primitive does, even where the rule revisits one.
#[derive(Debug)]
pub(crate) struct Opaque<'p> {
    rule: &'p dyn BlackBox,
    cells: Vec<Cell>,
    /// For each of the rule's cells, its place in `cells`.
    places: Vec<usize>,
}

impl<'p> Opaque<'p> {
    pub(super) fn new(rule: &'p dyn BlackBox) -> Self {
        let (cells, places) = Cell::deduplicated(rule.cells());
        Self {
            rule,
            cells,
            places,
        }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(super) fn holds(&self, values: &[Value]) -> bool {
        let visited = self.places.iter().map(|&place| values[place]);
        (self.rule).is_satisfied(&visited.collect::<SmallVec<[Value; 16]>>())
    }

    /// A cell keeps what the rule leaves it at every visit.
    pub(super) fn propagate(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        cells.through(&self.places, |visits| self.rule.prune(visits))
    }
}
