use crate::constraint::parts::HEAVY;
use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Formats, Gist, Glyph, RuleText, Sealed, Statement,
    Symbol, Tint, Typo, Weight, one_rule, text, total,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const ZIPPER: Entry = Entry {
    keyword: "zipper",
    name: "Zipper",
    formats: Formats::Both,
    fields: CELLS,
    example: "zipper r1c1 r1c2 r1c3",
    meaning: "Cells at the same distance from the middle all have one total, which a middle cell holds",
    build: |statement, _| one_rule(Zipper::new(statement.listed())),
};

/// A zipper line: its mirrored pairs share a total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zipper {
    cells: Vec<Cell>,
}

impl Zipper {
    /// The rule that each of `cells` and its mirror have the same total, which is the value of
    /// the middle cell if there is one.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { cells }
    }
}

impl Constraint for Zipper {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let last = values.len().saturating_sub(1);
        let total_at = |near: usize| match last - near {
            far if far == near => total(&[values[near]]),
            far => total(&[values[near], values[far]]),
        };
        (0..values.len()).all(|near| total_at(near) == total_at(0))
    }

    fn describe(&self) -> String {
        "the zipper".to_owned()
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Zipper {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let (near, far) = self.cells.split_at(self.cells.len() / 2);
        let pairs = near.iter().zip(far.iter().rev());
        let mut parts: Vec<Vec<Cell>> = pairs.map(|(&near, &far)| vec![near, far]).collect();
        parts.extend((far.len() > near.len()).then(|| vec![far[0]]));
        into.equal_sums(&parts);
    }

    fn statement(&self) -> Statement {
        Statement::on(&ZIPPER, &self.cells)
    }

    fn layout(&self) -> Gist {
        Gist::line(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Figure(Figure::Line(
            self.cells.clone(),
            Tint::Lavender,
            Weight::Thick,
        ))]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A lavender line",
            "has one total in each two cells that are equally far from its middle, and in a middle cell",
        )
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Overrun]
    }
}
