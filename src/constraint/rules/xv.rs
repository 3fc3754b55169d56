use crate::constraint::{
    BuiltIn, Constraint, EdgeSign, Entry, FieldKind, Formats, Gist, Glyph, Landmark, RuleText,
    Sealed, Statement, Surroundings, Symbol, Typo, one_rule, text, total,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::technique::Technique;

pub(crate) const X: Entry = Entry {
    keyword: "x",
    name: "X",
    formats: Formats::Both,
    fields: &[("cells", FieldKind::TwoCells)],
    example: "x r1c1 r1c2",
    meaning: "The two values add up to 10",
    build: |statement, _| {
        let [a, b] = statement.two_cells("cells");
        one_rule(Xv::x(a, b))
    },
};

pub(crate) const V: Entry = Entry {
    keyword: "v",
    name: "V",
    example: "v r1c1 r1c2",
    meaning: "The two values add up to 5",
    build: |statement, _| {
        let [a, b] = statement.two_cells("cells");
        one_rule(Xv::v(a, b))
    },
    ..X
};

/// An X or a V between two cells, which is their total as a Roman numeral.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xv {
    cells: [Cell; 2],
    total: i64,
}

impl Xv {
    /// The rule that `a` and `b` add up to 10.
    pub fn x(a: Cell, b: Cell) -> Self {
        Self {
            cells: [a, b],
            total: 10,
        }
    }

    /// The rule that `a` and `b` add up to 5.
    pub fn v(a: Cell, b: Cell) -> Self {
        Self {
            cells: [a, b],
            total: 5,
        }
    }

    fn letter(&self) -> char {
        if self.total == 10 { 'X' } else { 'V' }
    }
}

impl Constraint for Xv {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        total(values) == self.total
    }

    fn describe(&self) -> String {
        format!("the {}", self.letter())
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Xv {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.pair(self.cells, |a, b| i64::from(a) + i64::from(b) == self.total);
    }

    fn statement(&self) -> Statement {
        Statement::on(if self.total == 10 { &X } else { &V }, &self.cells)
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Edge(self.cells, EdgeSign::Letter(self.letter()))]
    }

    fn technique(&self) -> Technique {
        Technique::Dots
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        let subject = if self.total == 10 { "An X" } else { "A V" };
        text(
            subject,
            format!("joins values that add up to {}", self.total),
        )
    }

    fn surround<'p>(&'p self, surroundings: &mut Surroundings<'p>) {
        let [a, b] = self.cells;
        surroundings
            .landmarks
            .insert(Landmark::Xv([a.min(b), a.max(b)]));
    }

    fn may_revisit(&self) -> bool {
        false
    }

    fn typos(&self) -> &'static [Typo] {
        const TYPOS: &[Typo] = &[Typo::Keyword(&[&X, &V])];
        TYPOS
    }
}
