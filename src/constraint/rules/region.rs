use std::sync::Arc;

use smallvec::SmallVec;

use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Glyph, PuzzleError, Role, Rules,
    Sealed, Statement, Symbol, one_rule,
};
use crate::grid::{Cell, Value};
use crate::model::{Candidates, Contradiction, Lowering, all_different};

pub(crate) const BOXES: Entry = Entry {
    keyword: "boxes",
    formats: Formats::Json,
    fields: &[("rows", FieldKind::Number), ("columns", FieldKind::Number)],
    example: ". B 2x3",
    meaning: "Boxes of 2 rows by 3 columns, whose cells differ. They must tile the grid",
    build: |statement, size| {
        let (rows, columns) = (statement.number("rows"), statement.number("columns"));
        Region::boxes(size, rows, columns).map(group)
    },
};

pub(crate) const JIGSAW: Entry = Entry {
    keyword: "jigsaw",
    formats: Formats::Both,
    fields: &[("pieces", FieldKind::Pieces)],
    example: "jigsaw",
    meaning: "Followed by N rows of piece labels. Each piece holds every value",
    build: |statement, size| Region::jigsaw(size, statement.pieces("pieces")).map(group),
};

pub(crate) const DIAGONALS: Entry = Entry {
    keyword: "diagonals",
    formats: Formats::Both,
    fields: &[],
    example: "diagonals",
    meaning: "Each long diagonal holds every value",
    build: |_, size| Ok(group(Region::diagonals(size))),
};

pub(crate) const DIAGONAL: Entry = Entry {
    keyword: "diagonal",
    formats: Formats::Dat,
    example: "diagonal",
    meaning: "The same as `diagonals`",
    ..DIAGONALS
};

pub(crate) const REGION: Entry = Entry {
    keyword: "region",
    formats: Formats::Both,
    fields: &[("cells", FieldKind::Cells)],
    example: "region r1c1 r2c3 r3c2",
    meaning: "These cells differ",
    build: |statement, _| one_rule(Region::new(statement.cells("cells").iter().copied())),
};

fn group(regions: Vec<Region>) -> Rules {
    (regions.into_iter().map(|region| Arc::new(region) as _)).collect()
}

/// Cells that all differ, such as a Sudoku box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    kind: RegionKind,
    cells: SmallVec<[Cell; 9]>,
}

/// Where a region comes from. It changes how the region is named and drawn, never what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RegionKind {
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

    fn of_kind(kind: RegionKind, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { kind, cells }
    }

    pub(crate) fn boxes(
        size: usize,
        rows: usize,
        columns: usize,
    ) -> Result<Vec<Self>, PuzzleError> {
        if !size.is_multiple_of(rows) || !size.is_multiple_of(columns) {
            return Err(PuzzleError::BoxesDoNotTile {
                rows,
                columns,
                size,
            });
        }
        let mut boxes = Vec::with_capacity(size / rows * (size / columns));
        for top in (0..size).step_by(rows) {
            for left in (0..size).step_by(columns) {
                let cells =
                    (0..rows * columns).map(|i| Cell::new(top + i / columns, left + i % columns));
                boxes.push(Self::of_kind(RegionKind::Box { rows, columns }, cells));
            }
        }
        Ok(boxes)
    }

    pub(crate) fn diagonals(size: usize) -> Vec<Self> {
        let falling = (0..size).map(|i| Cell::new(i, i));
        let rising = (0..size).map(|i| Cell::new(i, size - 1 - i));
        vec![
            Self::of_kind(RegionKind::Diagonal, falling),
            Self::of_kind(RegionKind::Diagonal, rising),
        ]
    }

    /// `pieces` names the piece of each cell, in reading order.
    pub(crate) fn jigsaw<T: PartialEq>(
        size: usize,
        pieces: &[T],
    ) -> Result<Vec<Self>, PuzzleError> {
        if pieces.len() != size * size {
            let message = format!("a jigsaw needs {} cells, not {}", size * size, pieces.len());
            return Err(PuzzleError::Malformed(message));
        }
        let mut regions = Vec::new();
        for (first, piece) in pieces.iter().enumerate() {
            if pieces[..first].contains(piece) {
                continue;
            }
            let indices = (first..pieces.len()).filter(|&index| pieces[index] == *piece);
            let cells = indices.map(|index| Cell::from_index(index, size));
            let region = Self::of_kind(RegionKind::Jigsaw, cells);
            if region.cells.len() != size {
                let (corner, count) = (region.cells[0], region.cells.len());
                let message =
                    format!("the jigsaw piece at {corner} needs {size} cells, not {count}");
                return Err(PuzzleError::Malformed(message));
            }
            regions.push(region);
        }
        Ok(regions)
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

    fn statement(&self) -> Statement {
        Statement::new(&REGION, [Argument::Cells(self.cells.to_vec())])
    }

    fn group_statement(
        &self,
        rules: &[&dyn Constraint],
        size: usize,
    ) -> Option<(Statement, usize)> {
        let (statement, whole) = match self.kind {
            RegionKind::Box { rows, columns } => (
                Statement::new(&BOXES, [rows, columns].map(Argument::Number)),
                Self::boxes(size, rows, columns).ok()?,
            ),
            RegionKind::Diagonal => (Statement::new(&DIAGONALS, []), Self::diagonals(size)),
            RegionKind::Jigsaw => {
                let mut pieces = vec![0; size * size];
                for (piece, rule) in rules.iter().take(size).enumerate() {
                    for cell in rule.cells() {
                        pieces[cell.index(size)] = piece;
                    }
                }
                let whole = Self::jigsaw(size, &pieces).ok()?;
                (Statement::new(&JIGSAW, [Argument::Pieces(pieces)]), whole)
            }
            RegionKind::Extra => return None,
        };
        // A caller may have copied only some of a group's regions into another puzzle.
        let present = rules.iter().map_while(|rule| rule.downcast_ref::<Self>());
        (present.take(whole.len()).eq(&whole)).then_some((statement, whole.len()))
    }

    fn obstacle(&self, statement: &Statement, _: Symbol<'_>) -> String {
        match self.kind {
            RegionKind::Box { rows, columns } if statement.is(&BOXES) => {
                format!("boxes of {rows}×{columns}")
            }
            _ if statement.is(&JIGSAW) => "jigsaw regions".to_owned(),
            _ if statement.is(&DIAGONALS) => "diagonals".to_owned(),
            _ => format!("the extra region at {}", self.cells[0]),
        }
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
