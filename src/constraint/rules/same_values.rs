use crate::constraint::parts::HEAVY;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Gist, Glyph, RuleText, Sealed,
    Statement, Symbol, check_parts, collect_parts, cut_like, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::{Claim, Lowering};

pub(crate) const SAME_VALUES: Entry = Entry {
    keyword: "samevalues",
    name: "Same values",
    formats: Formats::Both,
    fields: &[("parts", FieldKind::Parts)],
    example: "samevalues r1c1 r1c2 / r3c3 r3c4",
    meaning: "Each list holds the same values as often, in any order",
    build: |statement, _| one_rule(SameValues::new(statement.parts("parts").to_vec())),
};

/// Lists of cells that hold the same values in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SameValues {
    parts: Vec<Vec<Cell>>,
    /// Those of each part in turn.
    cells: Vec<Cell>,
}

impl SameValues {
    /// The rule that each of `parts` holds each value as often as the others do.
    pub fn new(parts: impl IntoIterator<Item: IntoIterator<Item = Cell>>) -> Self {
        let parts = collect_parts(parts);
        let cells = parts.concat();
        Self { parts, cells }
    }
}

impl Constraint for SameValues {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let sorted = |part: &&[Value]| {
            let mut part = part.to_vec();
            part.sort_unstable();
            part
        };
        let parts: Vec<Vec<Value>> = cut_like(&self.parts, values).iter().map(sorted).collect();
        parts.iter().all(|part| *part == parts[0])
    }

    fn describe(&self) -> String {
        "the set of matching areas".to_owned()
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        check_parts(self, &self.parts, 2)?;
        match self
            .parts
            .iter()
            .all(|part| part.len() == self.parts[0].len())
        {
            true => Ok(()),
            false => {
                Err("lists with the same values must have the same number of cells".to_owned())
            }
        }
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for SameValues {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        match self.cells.len() == self.parts.len() {
            true => into.steps(&self.cells, |a, b| a == b),
            false => into.census(Claim::SameCounts(self.parts[0].len()), &self.cells),
        }
    }

    fn statement(&self) -> Statement {
        Statement::new(&SAME_VALUES, [Argument::Parts(self.parts.clone())])
    }

    fn layout(&self) -> Gist {
        Gist::bags(&self.parts)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        self.parts.iter().map(|part| Glyph::Area(part)).collect()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A set of areas",
            "holds the same values in each part, in any order",
        )
    }

    fn weight(&self) -> usize {
        (HEAVY * self.cells.len()).saturating_add(self.parts.len().saturating_pow(2))
    }
}
