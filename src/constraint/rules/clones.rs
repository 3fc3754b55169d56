use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Figure, Formats, Gist, Glyph, RuleText,
    Sealed, Statement, Symbol, Tint, check_parts, collect_parts, cut_like, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const CLONE: Entry = Entry {
    keyword: "clone",
    name: "Clones",
    formats: Formats::Both,
    fields: &[("parts", FieldKind::Parts)],
    example: "clone r1c1 r1c2 / r3c3 r3c4",
    meaning: "Each list holds the same values, cell by cell",
    build: |statement, _| one_rule(Clones::new(statement.parts("parts").to_vec())),
};

/// Shapes that hold the same values in the same places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clones {
    parts: Vec<Vec<Cell>>,
    /// Those of each part in turn.
    cells: Vec<Cell>,
}

impl Clones {
    /// The rule that each of `parts` holds the same values in the same order.
    pub fn new(parts: impl IntoIterator<Item: IntoIterator<Item = Cell>>) -> Self {
        let parts = collect_parts(parts);
        let cells = parts.concat();
        Self { parts, cells }
    }
}

impl Constraint for Clones {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let parts = cut_like(&self.parts, values);
        parts.iter().all(|part| *part == parts[0])
    }

    fn describe(&self) -> String {
        "the set of clones".to_owned()
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        check_parts(self, &self.parts, 2)?;
        match self
            .parts
            .iter()
            .all(|part| part.len() == self.parts[0].len())
        {
            true => Ok(()),
            false => Err("clones must have the same number of cells".to_owned()),
        }
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Clones {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        for pair in self.parts.windows(2) {
            for (&original, &copy) in pair[0].iter().zip(&pair[1]) {
                into.pair([original, copy], |a, b| a == b);
            }
        }
    }

    fn statement(&self) -> Statement {
        Statement::new(&CLONE, [Argument::Parts(self.parts.clone())])
    }

    fn layout(&self) -> Gist {
        Gist::places(&self.parts)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let wash = Glyph::Figure(Figure::Wash(self.cells.clone(), Tint::Grey));
        (self.parts.iter().map(|part| Glyph::Area(part)))
            .chain([wash])
            .collect()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A set of grey shapes",
            "holds the same values in each, cell by cell",
        )
    }
}
