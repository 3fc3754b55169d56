use crate::constraint::parts::HEAVY;
use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Formats, Gist, Glyph, RuleText, Sealed, Statement,
    Symbol, Tint, Typo, Weight, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::technique::Technique;

pub(crate) const RENBAN: Entry = Entry {
    keyword: "renban",
    name: "Renban",
    formats: Formats::Both,
    fields: CELLS,
    example: "renban r1c1 r1c2 r1c3",
    meaning: "The cells hold consecutive values in any order, with no repeat",
    build: |statement, _| one_rule(Renban::new(statement.listed())),
};

/// A renban line: a run of values in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renban {
    line: Vec<Cell>,
    /// Those of the line, each once.
    cells: Vec<Cell>,
}

impl Renban {
    /// The rule that the `line` holds consecutive values, each once. A cell that it
    /// revisits counts once.
    pub fn new(line: impl IntoIterator<Item = Cell>) -> Self {
        let line = Vec::from_iter(line);
        let (cells, _) = Cell::deduplicated(&line);
        Self { line, cells }
    }
}

impl Constraint for Renban {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        (sorted.windows(2)).all(|step| step[0].abs_diff(step[1]) == 1)
    }

    fn describe(&self) -> String {
        "the renban".to_owned()
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Renban {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let length = self.cells.len();
        let is_run = |run: &&[Value]| run[0].abs_diff(run[length - 1]) as usize == length - 1;
        let runs: Vec<&[Value]> = into.values().windows(length).filter(is_run).collect();
        if runs.is_empty() {
            return into.never(self.cells[0]);
        }
        into.all_different(&self.cells[..]);
        into.combination(&self.cells, runs);
    }

    fn statement(&self) -> Statement {
        Statement::on(&RENBAN, &self.line)
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Figure(Figure::Line(
            self.line.clone(),
            Tint::Pink,
            Weight::Thick,
        ))]
    }

    fn technique(&self) -> Technique {
        Technique::Renban
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text("A pink line", "holds consecutive values in any order")
    }

    fn weight(&self) -> usize {
        HEAVY * self.line.len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Overrun]
    }
}
