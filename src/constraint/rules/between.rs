use crate::constraint::parts::HEAVY;
use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Formats, Gist, Glyph, RuleText, Sealed, Statement,
    Symbol, Tint, Typo, Weight, check_length, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const BETWEEN: Entry = Entry {
    keyword: "between",
    name: "Between line",
    formats: Formats::Both,
    fields: CELLS,
    example: "between r1c1 r1c2 r1c3",
    meaning: "Each inner value lies strictly between those at the two ends",
    build: |statement, _| one_rule(Between::new(statement.listed())),
};

/// A between line: its inner values lie between those in its two circles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Between {
    cells: Vec<Cell>,
}

impl Between {
    /// The rule that the other `cells` hold values strictly between the first and the last.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { cells }
    }
}

impl Constraint for Between {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let [first, inside @ .., last] = values else {
            return false;
        };
        (inside.iter()).all(|value| first.min(last) < value && value < first.max(last))
    }

    fn describe(&self) -> String {
        "the between line".to_owned()
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        check_length(self, 2)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Between {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let [first, ref inside @ .., last] = self.cells[..] else {
            return;
        };
        into.choice([[first, last], [last, first]], |[low, high], into| {
            for &cell in inside {
                into.steps(&[low, cell, high], |a, b| a < b);
            }
        });
    }

    fn statement(&self) -> Statement {
        Statement::on(&BETWEEN, &self.cells)
    }

    fn layout(&self) -> Gist {
        Gist::ends_and_inside(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let ends = [self.cells[0], self.cells[self.cells.len() - 1]];
        let [first, last] = ends.map(|end| Figure::Ring(vec![end], Tint::Grey));
        let line = Figure::Line(self.cells.clone(), Tint::Grey, Weight::Medium);
        [line, first, last].map(Glyph::Figure).into()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A grey line with two circles",
            "keeps its inner values strictly between its ends",
        )
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Overrun]
    }
}
