use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Formats, Glyph, RuleText, Sealed, Spot, Statement,
    Symbol, Typo, group, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const ODD: Entry = Entry {
    keyword: "odd",
    name: "Odd",
    formats: Formats::Both,
    fields: CELLS,
    example: "odd r1c1 r2c2",
    meaning: "Each of the cells holds an odd value",
    build: |statement, _| group(statement.listed().into_iter().map(Parity::odd)),
};

pub(crate) const EVEN: Entry = Entry {
    keyword: "even",
    name: "Even",
    example: "even r1c1 r2c2",
    meaning: "Each of the cells holds an even value",
    build: |statement, _| group(statement.listed().into_iter().map(Parity::even)),
    ..ODD
};

/// A cell that holds an odd value, or an even one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parity {
    cell: Cell,
    is_odd: bool,
}

impl Parity {
    /// The rule that `cell` holds an odd value.
    pub fn odd(cell: Cell) -> Self {
        Self { cell, is_odd: true }
    }

    /// The rule that `cell` holds an even value.
    pub fn even(cell: Cell) -> Self {
        Self {
            cell,
            is_odd: false,
        }
    }
}

impl Constraint for Parity {
    fn cells(&self) -> &[Cell] {
        std::slice::from_ref(&self.cell)
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values.iter().all(|value| (value % 2 != 0) == self.is_odd)
    }

    fn describe(&self) -> String {
        format!("the {} cell", if self.is_odd { "odd" } else { "even" })
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Parity {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.domain(self.cell, |value| value & 1 == Value::from(self.is_odd));
    }

    fn statement(&self) -> Statement {
        Statement::on(if self.is_odd { &ODD } else { &EVEN }, &[self.cell])
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let spot = if self.is_odd {
            Spot::Disc
        } else {
            Spot::Square
        };
        vec![Glyph::Figure(Figure::Spot(self.cell, spot))]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        match self.is_odd {
            true => text("A grey disc", "holds an odd value"),
            false => text("A grey square", "holds an even value"),
        }
    }

    fn typos(&self) -> &'static [Typo] {
        const TYPOS: &[Typo] = &[Typo::Keyword(&[&ODD, &EVEN])];
        TYPOS
    }
}
