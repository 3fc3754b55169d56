use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Figure, Formats, Glyph, RuleText, Sealed,
    Spot, Statement, Symbol, Tint, Typo, Weight, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::{Lowering, all_different};
use crate::technique::Technique;

pub(crate) const THERMO: Entry = Entry {
    keyword: "thermo",
    name: "Thermometer",
    formats: Formats::Both,
    fields: &[("cells", FieldKind::Cells), ("slow", FieldKind::Flag)],
    example: "thermo r1c1 r1c2 r1c3",
    meaning: "The values rise from the first cell. On a `thermo slow …` they never fall",
    build: |statement, _| match statement.flag("slow") {
        true => one_rule(Thermo::slow(statement.listed())),
        false => one_rule(Thermo::new(statement.listed())),
    },
};

/// A thermometer: the values rise from its bulb.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermo {
    cells: Vec<Cell>,
    is_slow: bool,
}

impl Thermo {
    /// The rule that each of `cells` holds more than the one before.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            cells: cells.into_iter().collect(),
            is_slow: false,
        }
    }

    /// The rule that each of `cells` holds no less than the one before.
    pub fn slow(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            is_slow: true,
            ..Self::new(cells)
        }
    }
}

impl Constraint for Thermo {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values.is_sorted() && (self.is_slow || all_different(values))
    }

    fn describe(&self) -> String {
        format!("the {}thermometer", if self.is_slow { "slow " } else { "" })
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Thermo {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.steps(&self.cells, |low, high| {
            low < high || self.is_slow && low == high
        });
    }

    fn statement(&self) -> Statement {
        Statement::new(
            &THERMO,
            [
                Argument::Cells(self.cells.clone()),
                Argument::Flag(self.is_slow),
            ],
        )
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let tint = if self.is_slow {
            Tint::Slate
        } else {
            Tint::Grey
        };
        let figures = [
            Figure::Line(self.cells.clone(), tint, Weight::Thick),
            Figure::Spot(self.cells[0], Spot::Bulb(tint)),
        ];
        figures.map(Glyph::Figure).into()
    }

    fn technique(&self) -> Technique {
        Technique::Thermometer
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        match self.is_slow {
            true => text("A blue thermometer", "never falls from its bulb on"),
            false => text("A grey thermometer", "rises from its bulb"),
        }
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Reversed, Typo::Overrun]
    }
}
