use smallvec::SmallVec;

use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Glyph, Sealed, Statement, Symbol,
    check_value, one_rule,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::words::list;

pub(crate) const MARKS: Entry = Entry {
    keyword: "marks",
    name: "Allowed values",
    formats: Formats::Both,
    fields: &[("cell", FieldKind::Cell), ("values", FieldKind::Values)],
    example: "marks r1c1 2 3 7",
    meaning: "The cell holds one of these values",
    build: |statement, _| {
        let values = statement.values("values").iter().copied();
        one_rule(Marks::new(statement.cell("cell"), values))
    },
};

/// Pencil marks: a cell holds one of a few values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    cell: Cell,
    values: SmallVec<[Value; 9]>,
}

impl Marks {
    /// The rule that `cell` holds one of `values`.
    pub fn new(cell: Cell, values: impl IntoIterator<Item = Value>) -> Self {
        let mut values: SmallVec<[Value; 9]> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        Self { cell, values }
    }

    /// The values that the cell may hold, smallest first.
    pub fn values(&self) -> &[Value] {
        &self.values
    }
}

impl Constraint for Marks {
    fn cells(&self) -> &[Cell] {
        std::slice::from_ref(&self.cell)
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values.iter().all(|value| self.values.contains(value))
    }

    fn describe(&self) -> String {
        match self.values.is_empty() {
            true => "the empty set of marks".to_owned(),
            false => format!("the choice of {}", list(&self.values, "or")),
        }
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        self.values
            .iter()
            .try_for_each(|&value| check_value(value, values))
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Marks {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.domain(self.cell, |value| self.values.contains(&value));
    }

    fn statement(&self) -> Statement {
        let values = Argument::Values(self.values.to_vec());
        Statement::new(&MARKS, [Argument::Cell(self.cell), values])
    }

    fn obstacle(&self, _: &Statement, _: Symbol<'_>) -> String {
        format!("the pencil marks at {}", self.cell)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Marks(self.cell, &self.values)]
    }
}
