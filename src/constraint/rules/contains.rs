use crate::constraint::parts::HEAVY;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Figure, Formats, Gist, Glyph, RuleText,
    Sealed, Statement, Symbol, Typo, check_value, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::{Lowering, Quota};
use crate::words::list;

pub(crate) const QUAD: Entry = Entry {
    keyword: "quad",
    name: "Quadruple",
    formats: Formats::Both,
    fields: &[("cell", FieldKind::Cell), ("values", FieldKind::Values)],
    example: "quad r1c1 1 2 3",
    meaning: "The four cells whose top left one is named hold these values. One that is listed twice occurs twice or more",
    build: |statement, _| {
        one_rule(Contains::quad(
            statement.cell("cell"),
            statement.values("values").to_vec(),
        ))
    },
};

pub(crate) const CONTAINS: Entry = Entry {
    keyword: "contains",
    name: "Required values",
    formats: Formats::Both,
    fields: &[
        ("values", FieldKind::Values),
        ("cells", FieldKind::Cells),
        ("exactly", FieldKind::Flag),
    ],
    example: "contains 1 2 / r1c1 r2c2 r3c3",
    meaning: "Any cells hold these values, each at least as often as it is listed. After `contains exactly`, no more often",
    build: |statement, _| {
        let values = statement.values("values").to_vec();
        match statement.flag("exactly") {
            true => one_rule(Contains::exactly(values, statement.listed())),
            false => one_rule(Contains::at_least(values, statement.listed())),
        }
    },
};

/// Cells that hold certain values somewhere among them, as those around a quadruple do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contains {
    kind: Kind,
    /// Smallest first.
    values: Vec<Value>,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Quad,
    AtLeast,
    Exactly,
}

impl Contains {
    /// The rule that `cells` hold each of `values` at least as often as it is listed.
    pub fn at_least(
        values: impl IntoIterator<Item = Value>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        Self {
            kind: Kind::AtLeast,
            values,
            cells: cells.into_iter().collect(),
        }
    }

    /// The rule that `cells` hold each of `values` exactly as often as it is listed.
    pub fn exactly(
        values: impl IntoIterator<Item = Value>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        Self {
            kind: Kind::Exactly,
            ..Self::at_least(values, cells)
        }
    }

    /// A quadruple: [`at_least`](Self::at_least) for the square of four cells from `top_left`.
    pub fn quad(top_left: Cell, values: impl IntoIterator<Item = Value>) -> Self {
        let cells = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|way| top_left.moved(way));
        Self {
            kind: Kind::Quad,
            ..Self::at_least(values, cells)
        }
    }
}

impl Constraint for Contains {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        self.values.chunk_by(|a, b| a == b).all(|listed| {
            let count = values.iter().filter(|&&value| value == listed[0]).count();
            count == listed.len() || count > listed.len() && self.kind != Kind::Exactly
        })
    }

    fn describe(&self) -> String {
        match self.kind {
            Kind::Quad => "the quadruple",
            _ => "the area with listed values",
        }
        .to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        let (count, room) = (self.values.len(), self.cells.len());
        if !(1..=room).contains(&count) {
            return Err(format!(
                "{} needs from 1 to {room} values, not {count}",
                self.describe()
            ));
        }
        self.values
            .iter()
            .try_for_each(|&value| check_value(value, values))
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Contains {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.count(&self.cells, |value| {
            match self
                .values
                .iter()
                .filter(|&&listed| listed == value)
                .count()
            {
                count @ 1.. if self.kind == Kind::Exactly => Quota::Exactly(count),
                count => Quota::AtLeast(count),
            }
        });
    }

    fn statement(&self) -> Statement {
        let values = Argument::Values(self.values.clone());
        match self.kind {
            Kind::Quad => Statement::new(&QUAD, [Argument::Cell(self.cells[0]), values]),
            kind => Statement::new(
                &CONTAINS,
                [
                    values,
                    Argument::Cells(self.cells.clone()),
                    Argument::Flag(kind == Kind::Exactly),
                ],
            ),
        }
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![match self.kind {
            Kind::Quad => Glyph::Figure(Figure::Corner(self.cells[0], self.values.clone())),
            _ => Glyph::Area(&self.cells),
        }]
    }

    fn text(&self, symbol: Symbol<'_>) -> Option<RuleText> {
        let values = list(self.values.iter().map(|&value| symbol(value)), "and");
        match self.kind {
            Kind::Quad => text(
                "A circle on a corner",
                "has its values in the four cells around it",
            ),
            Kind::AtLeast => text("An area", format!("holds {values}")),
            Kind::Exactly => text("An area", format!("holds {values}, and no more of those")),
        }
    }

    fn may_revisit(&self) -> bool {
        false
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Value]
    }
}
