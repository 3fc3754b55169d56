use smallvec::SmallVec;

use crate::constraint::{
    Argument, BuiltIn, CELLS, Constraint, Entry, FieldKind, Figure, Formats, Gist, Glyph,
    PuzzleError, Role, RuleText, Sealed, Statement, Surroundings, Symbol, Tint, group, one_rule,
    text,
};
use crate::grid::{Cell, MAX_SIZE, Value, squarest_box};
use crate::model::{Candidates, Contradiction, Lowering, all_different};

pub(crate) const BOXES: Entry = Entry {
    keyword: "boxes",
    name: "Boxes",
    formats: Formats::Json,
    fields: &[("rows", FieldKind::Number), ("columns", FieldKind::Number)],
    example: ". B 2x3",
    meaning: "Boxes whose cells differ, which must tile the grid. `2x3` is 2 rows by 3 columns",
    build: |statement, size| {
        let (rows, columns) = (statement.number("rows"), statement.number("columns"));
        Region::boxes(size, rows, columns).and_then(group)
    },
};

pub(crate) const JIGSAW: Entry = Entry {
    keyword: "jigsaw",
    name: "Jigsaw",
    formats: Formats::Both,
    fields: &[("pieces", FieldKind::Pieces)],
    example: "jigsaw",
    meaning: "Each piece holds every value. N rows of piece labels follow the `jigsaw` line",
    build: |statement, size| Region::jigsaw(size, statement.pieces("pieces")).and_then(group),
};

pub(crate) const DIAGONALS: Entry = Entry {
    keyword: "diagonals",
    name: "Both diagonals",
    formats: Formats::Both,
    fields: &[],
    example: "diagonals",
    meaning: "Each long diagonal holds every value",
    build: |_, size| group(Region::diagonals(size)),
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
    name: "Extra region",
    formats: Formats::Both,
    fields: CELLS,
    example: "region r1c1 r2c3 r3c2",
    meaning: "These cells differ",
    build: |statement, _| one_rule(Region::new(statement.cells("cells").iter().copied())),
};

pub(crate) const PIECE: Entry = Entry {
    keyword: "piece",
    name: "Jigsaw piece",
    example: "piece r1c1 r1c2 r1c3 r2c1",
    meaning: "One jigsaw piece of N cells, where others are missing",
    build: |statement, _| one_rule(Region::piece(statement.listed())),
    ..REGION
};

pub(crate) const DISTINCT: Entry = Entry {
    keyword: "distinct",
    name: "Cage with no total",
    example: "distinct r1c1 r1c2 r2c1",
    meaning: "A Killer cage with no total: its cells differ",
    build: |statement, _| one_rule(Region::cage(statement.listed())),
    ..REGION
};

pub(crate) const RISING: Entry = Entry {
    keyword: "diagonal+",
    name: "Rising diagonal",
    example: "diagonal+",
    meaning: "The diagonal that rises to the right holds every value",
    build: |_, size| one_rule(Region::rising_diagonal(size)),
    ..DIAGONALS
};

pub(crate) const FALLING: Entry = Entry {
    keyword: "diagonal-",
    name: "Falling diagonal",
    example: "diagonal-",
    meaning: "The diagonal that falls to the right holds every value",
    build: |_, size| one_rule(Region::falling_diagonal(size)),
    ..DIAGONALS
};

pub(crate) const WINDOKU: Entry = Entry {
    keyword: "windoku",
    name: "Windoku",
    example: "windoku",
    meaning: "Each window holds every value. Windows have the shape of the usual box, and lie one cell from the edges and from each other",
    build: |_, size| Region::windows(size).and_then(group),
    ..DIAGONALS
};

/// Cells that all differ, such as a Sudoku box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    kind: RegionKind,
    cells: SmallVec<[Cell; 9]>,
}

/// Where a region comes from. It changes how the region is named and drawn, never what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RegionKind {
    Box {
        rows: usize,
        columns: usize,
    },
    Jigsaw,
    /// A jigsaw piece that is stated by itself.
    Piece,
    /// One of the two diagonals that are stated together.
    Diagonal,
    LoneDiagonal {
        rises: bool,
    },
    Window,
    Cage,
    Extra,
}

impl Region {
    /// The rule that `cells` all differ. For boxes, see [`Puzzle::add_boxes`](crate::Puzzle::add_boxes).
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of_kind(RegionKind::Extra, cells)
    }

    /// A Killer cage with no total.
    pub fn cage(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of_kind(RegionKind::Cage, cells)
    }

    /// One jigsaw piece. For a whole jigsaw, see [`Puzzle::add_jigsaw`](crate::Puzzle::add_jigsaw).
    pub fn piece(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of_kind(RegionKind::Piece, cells)
    }

    /// The diagonal from the bottom left corner of a grid of `size`.
    pub fn rising_diagonal(size: usize) -> Self {
        let cells = (0..size.min(MAX_SIZE + 1)).map(|i| Cell::new(i, size - 1 - i));
        Self::of_kind(RegionKind::LoneDiagonal { rises: true }, cells)
    }

    /// The diagonal from the top left corner of a grid of `size`.
    pub fn falling_diagonal(size: usize) -> Self {
        let cells = (0..size.min(MAX_SIZE + 1)).map(|i| Cell::new(i, i));
        Self::of_kind(RegionKind::LoneDiagonal { rises: false }, cells)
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
        let lone = [Self::falling_diagonal(size), Self::rising_diagonal(size)];
        Vec::from(lone.map(|lone| Self::of_kind(RegionKind::Diagonal, lone.cells)))
    }

    pub(crate) fn windows(size: usize) -> Result<Vec<Self>, PuzzleError> {
        let Some((rows, columns)) = squarest_box(size) else {
            let message =
                format!("windows have the shape of a box, and a {size}×{size} grid has none");
            return Err(PuzzleError::Malformed(message));
        };
        let starts = |length: usize| (1..size - length).step_by(length + 1);
        let window = |top: usize, left: usize| {
            let cells = (0..size).map(|i| Cell::new(top + i / columns, left + i % columns));
            Self::of_kind(RegionKind::Window, cells)
        };
        Ok(
            (starts(rows).flat_map(|top| starts(columns).map(move |left| window(top, left))))
                .collect(),
        )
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
            RegionKind::Jigsaw | RegionKind::Piece => "the piece",
            RegionKind::Diagonal | RegionKind::LoneDiagonal { .. } => "the diagonal",
            RegionKind::Window => "the window",
            RegionKind::Cage => "the cage",
            RegionKind::Extra => "the region",
        }
        .to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        let (size, count) = (values.len(), self.cells.len());
        match self.kind {
            RegionKind::Piece | RegionKind::LoneDiagonal { .. } if count != size => Err(format!(
                "{} needs {size} cells, not {count}",
                self.describe()
            )),
            _ => Ok(()),
        }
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
        match self.kind {
            RegionKind::LoneDiagonal { rises } => {
                Statement::new(if rises { &RISING } else { &FALLING }, [])
            }
            RegionKind::Piece => Statement::on(&PIECE, &self.cells),
            RegionKind::Cage => Statement::on(&DISTINCT, &self.cells),
            _ => Statement::on(&REGION, &self.cells),
        }
    }

    fn terms(&self) -> String {
        REGION.keyword.to_owned()
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn only_separates(&self) -> bool {
        true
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
            RegionKind::Window => (Statement::new(&WINDOKU, []), Self::windows(size).ok()?),
            _ => return None,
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
            _ if statement.is(&REGION) => format!("the extra region at {}", self.cells[0]),
            _ => format!("{} at {}", self.describe(), self.cells[0]),
        }
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        match self.kind {
            RegionKind::Box { .. } | RegionKind::Jigsaw | RegionKind::Piece => {
                vec![Glyph::Walls(&self.cells)]
            }
            RegionKind::Diagonal | RegionKind::Window => vec![Glyph::Shade(&self.cells)],
            RegionKind::LoneDiagonal { rises } => vec![Glyph::Figure(Figure::Diagonal(rises))],
            RegionKind::Cage => vec![Glyph::Figure(Figure::Outline(
                self.cells.to_vec(),
                Tint::Black,
            ))],
            // One shade cannot tell several regions apart.
            RegionKind::Extra => vec![Glyph::Shade(&self.cells), Glyph::Note],
        }
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        match self.kind {
            RegionKind::LoneDiagonal { .. } => text("A marked diagonal", "holds every value"),
            RegionKind::Window => text("A shaded window", "holds every value"),
            RegionKind::Cage => text("A cage with no total", "repeats no value"),
            _ => None,
        }
    }

    fn surround<'p>(&'p self, surroundings: &mut Surroundings<'p>) {
        match self.kind {
            RegionKind::Box { .. } => surroundings.boxes.push(&self.cells),
            RegionKind::Jigsaw | RegionKind::Piece => surroundings.pieces.push(&self.cells),
            _ => {}
        }
    }

    /// It is no larger than its statement.
    fn weight(&self) -> usize {
        0
    }

    fn role(&self) -> Role {
        match self.kind {
            RegionKind::Extra | RegionKind::Cage => Role::Clue,
            _ => Role::Frame,
        }
    }

    fn may_revisit(&self) -> bool {
        false
    }

    fn house_name(&self, first: Cell, size: usize) -> String {
        match self.kind {
            RegionKind::Box { rows, columns } => {
                let before = first.row() / rows * (size / columns) + first.column() / columns;
                format!("box {}", before + 1)
            }
            _ => format!("{} from {first}", self.describe()),
        }
    }
}
