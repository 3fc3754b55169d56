use crate::constraint::parts::HEAVY;
use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Fitted, Formats, Gist, Glyph, RuleText, Sealed,
    Statement, Surroundings, Symbol, Tint, Typo, Weight, cut_like, fitted, one_rule, text, total,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const REGION_SUM: Entry = Entry {
    keyword: "regionsum",
    name: "Region sum line",
    formats: Formats::Both,
    fields: CELLS,
    example: "regionsum r1c1 r1c2 r1c3",
    meaning: "The line has the same total on each visit to a box, or without boxes to a jigsaw piece",
    build: |statement, _| one_rule(RegionSum::new(statement.listed())),
};

/// A region sum line: the borders of the boxes cut it into parts with one total.
///
/// It goes by the boxes of the puzzle that it is added to, or else by the jigsaw's pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionSum {
    cells: Vec<Cell>,
    visits: Vec<Vec<Cell>>,
}

impl RegionSum {
    /// The rule that `cells` have the same total on each visit to a region. A last visit does not
    /// join the first.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = Vec::from_iter(cells);
        let visits = vec![cells.clone()];
        Self { cells, visits }
    }
}

impl Constraint for RegionSum {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let visits = cut_like(&self.visits, values);
        visits.iter().all(|visit| total(visit) == total(visits[0]))
    }

    fn describe(&self) -> String {
        "the region sum line".to_owned()
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for RegionSum {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.equal_sums(&self.visits);
    }

    fn statement(&self) -> Statement {
        Statement::on(&REGION_SUM, &self.cells)
    }

    fn layout(&self) -> Gist {
        Gist::bags(&self.visits)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Figure(Figure::Line(
            self.cells.clone(),
            Tint::Blue,
            Weight::Thick,
        ))]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A blue line",
            "has the same total on each visit to a region",
        )
    }

    fn needs_fitting(&self) -> bool {
        true
    }

    fn fitted(&self, surroundings: &Surroundings<'_>) -> Fitted {
        let regions = surroundings.regions("a region sum line")?;
        let region_of = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
        let visits = self.cells.chunk_by(|a, b| region_of(a) == region_of(b));
        fitted(Self {
            cells: self.cells.clone(),
            visits: visits.map(<[Cell]>::to_vec).collect(),
        })
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Overrun]
    }
}
