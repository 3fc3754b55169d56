use smallvec::SmallVec;

use crate::constraint::{BuiltIn, Constraint, Glyph, Role, Sealed};
use crate::grid::{Cell, Value};
use crate::model::{Candidates, Contradiction, Lowering, all_different};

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

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Region {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.all_different(&self.cells[..]);
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        match self.kind {
            RegionKind::Box { .. } | RegionKind::Jigsaw => vec![Glyph::Walls(&self.cells)],
            RegionKind::Diagonal => vec![Glyph::Shade(&self.cells)],
            // One shade cannot tell several regions apart.
            RegionKind::Extra => vec![Glyph::Shade(&self.cells), Glyph::Note],
        }
    }

    fn role(&self) -> Role {
        match self.kind {
            RegionKind::Extra => Role::Clue,
            _ => Role::Frame,
        }
    }

    fn may_revisit(&self) -> bool {
        false
    }

    fn house_name(&self, size: usize) -> String {
        let first = self.cells[0];
        match self.kind {
            RegionKind::Box { rows, columns } => {
                let before = first.row() / rows * (size / columns) + first.column() / columns;
                format!("box {}", before + 1)
            }
            _ => format!("{} from {first}", self.describe()),
        }
    }
}
