use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Formats, Gist, Glyph, RuleText, Sealed, Statement,
    Symbol, Tint, Typo, Weight, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const PALINDROME: Entry = Entry {
    keyword: "palindrome",
    name: "Palindrome",
    formats: Formats::Both,
    fields: CELLS,
    example: "palindrome r1c1 r2c2 r3c3",
    meaning: "The line reads the same both ways",
    build: |statement, _| one_rule(Palindrome::new(statement.listed())),
};

/// A line that reads the same both ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palindrome {
    cells: Vec<Cell>,
}

impl Palindrome {
    /// The rule that `cells` hold the same values backwards.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { cells }
    }
}

impl Constraint for Palindrome {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values.iter().eq(values.iter().rev())
    }

    fn describe(&self) -> String {
        "the palindrome".to_owned()
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Palindrome {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let mirrored = self.cells.iter().zip(self.cells.iter().rev());
        for (&near, &far) in mirrored.take(self.cells.len() / 2) {
            into.pair([near, far], |a, b| a == b);
        }
    }

    fn statement(&self) -> Statement {
        Statement::on(&PALINDROME, &self.cells)
    }

    fn layout(&self) -> Gist {
        Gist::line(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Figure(Figure::Line(
            self.cells.clone(),
            Tint::Grey,
            Weight::Thick,
        ))]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text("A grey line with plain ends", "reads the same both ways")
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Overrun]
    }
}
