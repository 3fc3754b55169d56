use crate::constraint::parts::HEAVY;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Gist, Glyph, RuleText, Sealed,
    Statement, Symbol, check_parts, collect_parts, cut_like, one_rule, text, total,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const EQUAL_SUMS: Entry = Entry {
    keyword: "equalsums",
    name: "Equal sums",
    formats: Formats::Both,
    fields: &[("parts", FieldKind::Parts)],
    example: "equalsums r1c1 r1c2 / r3c3 r3c4",
    meaning: "Each list of cells has the same total",
    build: |statement, _| one_rule(EqualSums::new(statement.parts("parts").to_vec())),
};

/// Lists of cells that all have the same total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EqualSums {
    parts: Vec<Vec<Cell>>,
    /// Those of each part in turn.
    cells: Vec<Cell>,
}

impl EqualSums {
    /// The rule that each of `parts` adds up to the same.
    pub fn new(parts: impl IntoIterator<Item: IntoIterator<Item = Cell>>) -> Self {
        let parts = collect_parts(parts);
        let cells = parts.concat();
        Self { parts, cells }
    }
}

impl Constraint for EqualSums {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let parts = cut_like(&self.parts, values);
        parts.iter().all(|part| total(part) == total(parts[0]))
    }

    fn describe(&self) -> String {
        "the set of equal sums".to_owned()
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        check_parts(self, &self.parts, 2)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for EqualSums {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.equal_sums(&self.parts);
    }

    fn statement(&self) -> Statement {
        Statement::new(&EQUAL_SUMS, [Argument::Parts(self.parts.clone())])
    }

    fn layout(&self) -> Gist {
        Gist::bags(&self.parts)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        self.parts.iter().map(|part| Glyph::Area(part)).collect()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text("A set of areas", "has the same total in each part")
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }
}
