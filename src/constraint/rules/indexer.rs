use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Figure, Fitted, Formats, Gist, Glyph,
    RuleText, Sealed, Statement, Surroundings, Symbol, Tint, check_places, fitted, group, text,
};
use crate::grid::{Cell, MAX_SIZE, Side, Value};
use crate::model::Lowering;

pub(crate) const INDEX: Entry = Entry {
    keyword: "index",
    name: "Indexing cells",
    formats: Formats::Both,
    fields: &[
        ("of", FieldKind::Word(&["row", "column", "box"])),
        ("cells", FieldKind::Cells),
    ],
    example: "index column r1c1 r2c1",
    meaning: "A value V in one of the cells puts the number of its column in column V of its row. `index row` does so down a column, and `index box` with the places of a box in reading order",
    build: |statement, _| {
        let indexer = match statement.word("of") {
            "row" => Indexer::row,
            "column" => Indexer::column,
            _ => Indexer::in_box,
        };
        group(statement.listed().into_iter().map(indexer))
    },
};

/// An indexing cell, whose value says where its own number lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Indexer {
    kind: Kind,
    /// The house that it points into, once it is in a puzzle.
    cells: Vec<Cell>,
    /// Its own place among them.
    place: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Row,
    Column,
    Box,
}

impl Indexer {
    /// The rule that V in `cell` puts the number of its row in row V of its column.
    pub fn row(cell: Cell) -> Self {
        Self::new(Kind::Row, cell)
    }

    /// The rule that V in `cell` puts the number of its column in column V of its row.
    pub fn column(cell: Cell) -> Self {
        Self::new(Kind::Column, cell)
    }

    /// The rule that V in `cell` puts the number of its place in its box at place V of that box.
    pub fn in_box(cell: Cell) -> Self {
        Self::new(Kind::Box, cell)
    }

    fn new(kind: Kind, cell: Cell) -> Self {
        Self {
            kind,
            cells: vec![cell],
            place: 0,
        }
    }

    fn word(&self) -> &'static str {
        ["row", "column", "box"][self.kind as usize]
    }
}

impl Constraint for Indexer {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let pointed = values
            .get(self.place)
            .and_then(|&own| values.get((own as usize).wrapping_sub(1)));
        let number = self.place as Value + 1;
        pointed == Some(&number) && values.iter().filter(|&&value| value == number).count() == 1
    }

    fn describe(&self) -> String {
        format!("the {} indexer at {}", self.word(), self.cells[self.place])
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_places(self, values)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Indexer {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let number = self.place as Value + 1;
        for (place, &cell) in (1..).zip(&self.cells) {
            // The house has the number only once, so each implies the other.
            into.pair([self.cells[self.place], cell], |own, other| {
                (own == place) == (other == number)
            });
        }
    }

    fn statement(&self) -> Statement {
        let cells = Argument::Cells(vec![self.cells[self.place]]);
        Statement::new(&INDEX, [Argument::Word(self.word()), cells])
    }

    /// A row, a column and a box differ only in their cells.
    fn terms(&self) -> String {
        INDEX.keyword.to_owned()
    }

    fn layout(&self) -> Gist {
        Gist::List(vec![
            Gist::Cell(self.cells[self.place]),
            Gist::list(&self.cells),
        ])
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let tint = [Tint::Blue, Tint::Red, Tint::Green][self.kind as usize];
        vec![Glyph::Figure(Figure::Wash(
            vec![self.cells[self.place]],
            tint,
        ))]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        match self.kind {
            Kind::Row => text(
                "A blue cell",
                "holds the row in which its column has the number of its own row",
            ),
            Kind::Column => text(
                "A red cell",
                "holds the column in which its row has the number of its own column",
            ),
            Kind::Box => text(
                "A green cell",
                "holds the place at which its box has the number of its own place",
            ),
        }
    }

    fn needs_fitting(&self) -> bool {
        true
    }

    fn fitted(&self, surroundings: &Surroundings<'_>) -> Fitted {
        let (cell, size) = (self.cells[self.place], surroundings.size());
        let cells = match self.kind {
            Kind::Row => Side::Top.line_of_sight(size, cell.column()).collect(),
            Kind::Column => Side::Left.line_of_sight(size, cell.row()).collect(),
            Kind::Box => (surroundings.houses("a box indexer")?.into_iter())
                .find(|house| house.contains(&cell))
                .ok_or_else(|| format!("{} is in no box", self.describe()))?,
        };
        let place = cells.partition_point(|&other| other < cell);
        fitted(Self {
            cells,
            place,
            ..*self
        })
    }

    fn weight(&self) -> usize {
        MAX_SIZE
    }
}
