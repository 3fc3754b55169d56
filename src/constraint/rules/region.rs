use smallvec::SmallVec;

use crate::constraint::Constraint;
use crate::grid::{Cell, Value};
use crate::model::{Candidates, Contradiction, all_different};

/// Cells that all differ, such as a Sudoku box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    kind: RegionKind,
    cells: SmallVec<[Cell; 9]>,
}

/// Where a region comes from. It changes how the region is named and drawn, never what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RegionKind {
    Box { rows: usize, columns: usize },
    Jigsaw,
    Diagonal,
    Extra,
}

impl RegionKind {
    /// Whether such regions tile the grid, and so have thick walls.
    pub(crate) fn is_walled(self) -> bool {
        matches!(self, Self::Box { .. } | Self::Jigsaw)
    }
}

impl Region {
    /// The rule that `cells` all differ. For boxes, see [`Puzzle::add_boxes`](crate::Puzzle::add_boxes).
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of_kind(RegionKind::Extra, cells)
    }

    pub(crate) fn of_kind(kind: RegionKind, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { kind, cells }
    }

    pub(crate) fn kind(&self) -> RegionKind {
        self.kind
    }
}

impl Constraint for Region {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        all_different(values)
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        candidates.keep_different()
    }

    fn describe(&self) -> String {
        match self.kind {
            RegionKind::Box { .. } => "the box",
            RegionKind::Jigsaw => "the piece",
            RegionKind::Diagonal => "the diagonal",
            RegionKind::Extra => "the region",
        }
        .to_owned()
    }
}
