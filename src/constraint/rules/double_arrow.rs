use crate::constraint::parts::HEAVY;
use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Formats, Gist, Glyph, RuleText, Sealed, Statement,
    Symbol, Tint, Typo, Weight, check_length, one_rule, text, total,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::technique::Technique;

pub(crate) const DOUBLE_ARROW: Entry = Entry {
    keyword: "doublearrow",
    name: "Double arrow",
    formats: Formats::Both,
    fields: CELLS,
    example: "doublearrow r1c1 r1c2 r1c3 r1c4",
    meaning: "The two ends have the same total as the inner cells",
    build: |statement, _| one_rule(DoubleArrow::new(statement.listed())),
};

/// A double arrow: its two circles total what lies between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DoubleArrow {
    cells: Vec<Cell>,
}

impl DoubleArrow {
    /// The rule that the first and the last of `cells` have the same total as the others.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { cells }
    }
}

impl Constraint for DoubleArrow {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let [first, inside @ .., last] = values else {
            return false;
        };
        total(&[*first, *last]) == total(inside)
    }

    fn describe(&self) -> String {
        "the double arrow".to_owned()
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        check_length(self, 3)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for DoubleArrow {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let [first, ref inside @ .., last] = self.cells[..] else {
            return;
        };
        into.equal_sums(&[&[first, last][..], inside]);
    }

    fn statement(&self) -> Statement {
        Statement::on(&DOUBLE_ARROW, &self.cells)
    }

    fn layout(&self) -> Gist {
        Gist::ends_and_inside(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let ends = [self.cells[0], self.cells[self.cells.len() - 1]];
        let [first, last] = ends.map(|end| Figure::Ring(vec![end], Tint::Red));
        let line = Figure::Line(self.cells.clone(), Tint::Red, Weight::Medium);
        [line, first, last].map(Glyph::Figure).into()
    }

    fn technique(&self) -> Technique {
        Technique::Arrow
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A red line with two circles",
            "has the same total at its ends as between them",
        )
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Overrun]
    }
}
