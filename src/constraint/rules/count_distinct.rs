use std::collections::BTreeSet;

use crate::constraint::parts::HEAVY;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Figure, Formats, Gist, Glyph, RuleText,
    Sealed, Statement, Symbol, Tint, check_length, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::{Claim, Lowering};

pub(crate) const COUNT_DISTINCT: Entry = Entry {
    keyword: "countdistinct",
    name: "Count of different values",
    formats: Formats::Both,
    fields: &[("count", FieldKind::Cell), ("cells", FieldKind::Cells)],
    example: "countdistinct r1c1 r2c2 r3c3 r3c4",
    meaning: "The first cell holds the number of different values in the others",
    build: |statement, _| {
        one_rule(CountDistinct::new(
            statement.cell("count"),
            statement.listed(),
        ))
    },
};

/// A cell that counts the different values in some others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountDistinct {
    /// The one that counts comes first.
    cells: Vec<Cell>,
}

impl CountDistinct {
    /// The rule that `count` holds the number of different values among `cells`.
    pub fn new(count: Cell, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            cells: [count].into_iter().chain(cells).collect(),
        }
    }
}

impl Constraint for CountDistinct {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        (values.split_first()).is_some_and(|(&count, counted)| {
            BTreeSet::from_iter(counted).len() as i64 == i64::from(count)
        })
    }

    fn describe(&self) -> String {
        "the count of different values".to_owned()
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        check_length(self, 2)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for CountDistinct {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.census(Claim::NumberOfValues, &self.cells);
    }

    fn statement(&self) -> Statement {
        let cells = Argument::Cells(self.cells[1..].to_vec());
        Statement::new(&COUNT_DISTINCT, [Argument::Cell(self.cells[0]), cells])
    }

    fn layout(&self) -> Gist {
        Gist::headed(self.cells(), 1)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let ring = Figure::Ring(vec![self.cells[0]], Tint::Orange);
        vec![Glyph::Area(&self.cells[1..]), Glyph::Figure(ring)]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "An area",
            format!("holds as many different values as {} says", self.cells[0]),
        )
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }
}
