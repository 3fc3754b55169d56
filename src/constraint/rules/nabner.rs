use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Formats, Gist, Glyph, RuleText, Sealed, Statement,
    Symbol, Tint, Typo, Weight, one_rule, text,
};
use crate::grid::{Cell, MAX_SIZE, Value};
use crate::model::Lowering;

pub(crate) const NABNER: Entry = Entry {
    keyword: "nabner",
    name: "Nabner",
    formats: Formats::Both,
    fields: CELLS,
    example: "nabner r1c1 r1c2 r1c3",
    meaning: "Any two of the cells differ by 2 or more",
    build: |statement, _| one_rule(Nabner::new(statement.listed())),
};

/// A nabner line: no two of its values are equal or consecutive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nabner {
    line: Vec<Cell>,
    /// Those of the line, each once.
    cells: Vec<Cell>,
}

impl Nabner {
    /// The rule that any two cells of the `line` differ by 2 or more. A cell that it
    /// revisits counts once.
    pub fn new(line: impl IntoIterator<Item = Cell>) -> Self {
        let line = Vec::from_iter(line);
        let (cells, _) = Cell::deduplicated(&line);
        Self { line, cells }
    }
}

impl Constraint for Nabner {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        (sorted.windows(2)).all(|step| step[0].abs_diff(step[1]) > 1)
    }

    fn describe(&self) -> String {
        "the nabner".to_owned()
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Nabner {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        match self.cells.len() > into.values().len() {
            true => into.never(self.cells[0]),
            false => into.all_pairs(&self.cells, |a, b| a.abs_diff(b) >= 2),
        }
    }

    fn statement(&self) -> Statement {
        Statement::on(&NABNER, &self.line)
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Figure(Figure::Line(
            self.line.clone(),
            Tint::Yellow,
            Weight::Thick,
        ))]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text("A yellow line", "holds no equal or consecutive values")
    }

    fn weight(&self) -> usize {
        self.line.len() + self.cells.len().min(MAX_SIZE).pow(2) / 2
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Overrun]
    }
}
