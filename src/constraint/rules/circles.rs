use crate::constraint::parts::HEAVY;
use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Formats, Gist, Glyph, RuleText, Sealed, Statement,
    Symbol, Tint, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::{Lowering, Quota};

pub(crate) const CIRCLES: Entry = Entry {
    keyword: "circles",
    name: "Counting circles",
    formats: Formats::Both,
    fields: CELLS,
    example: "circles r1c1 r2c2 r3c4",
    meaning: "Counting circles: a value V in one of the cells occurs in exactly V of them",
    build: |statement, _| one_rule(Circles::new(statement.listed())),
};

/// Counting circles: each value in them says how often it occurs in them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circles {
    cells: Vec<Cell>,
}

impl Circles {
    /// The rule that a value V among `cells` occurs there V times.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { cells }
    }
}

impl Constraint for Circles {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        (values.iter()).all(|&value| {
            values.iter().filter(|&&other| other == value).count() as i64 == i64::from(value)
        })
    }

    fn describe(&self) -> String {
        "the set of counting circles".to_owned()
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Circles {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.count(&self.cells, |value| Quota::NoneOr(value.max(0) as usize));
    }

    fn statement(&self) -> Statement {
        Statement::on(&CIRCLES, &self.cells)
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let ring = |&cell: &Cell| Glyph::Figure(Figure::Ring(vec![cell], Tint::Teal));
        self.cells.iter().map(ring).collect()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "The set of teal rings",
            "holds each of its values as often as that value says",
        )
    }

    fn may_revisit(&self) -> bool {
        false
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }
}
