use std::sync::Arc;

use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, NearMiss, Sealed, Statement, Symbol,
    check_value, one_rule,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const GIVEN: Entry = Entry {
    keyword: "given",
    name: "Given",
    formats: Formats::Both,
    fields: &[("cell", FieldKind::Cell), ("value", FieldKind::Value)],
    example: "given r1c1 5",
    meaning: "A given, which may be inside a cage",
    build: |statement, _| one_rule(Given::new(statement.cell("cell"), statement.value("value"))),
};

/// A cell whose value is printed in the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Given {
    cell: Cell,
    value: Value,
}

impl Given {
    /// The rule that `cell` holds `value`.
    pub fn new(cell: Cell, value: Value) -> Self {
        Self { cell, value }
    }

    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The value that it holds.
    pub fn value(&self) -> Value {
        self.value
    }
}

impl Constraint for Given {
    fn cells(&self) -> &[Cell] {
        std::slice::from_ref(&self.cell)
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values == [self.value]
    }

    fn describe(&self) -> String {
        format!("the given {}", self.value)
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_value(self.value, values)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Given {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.fix(self.cell, self.value);
    }

    fn statement(&self) -> Statement {
        Statement::new(
            &GIVEN,
            [Argument::Cell(self.cell), Argument::Value(self.value)],
        )
    }

    fn obstacle(&self, _: &Statement, _: Symbol<'_>) -> String {
        format!("the given at {}", self.cell)
    }

    fn name(&self, symbol: Symbol<'_>) -> String {
        format!("the given {} at {}", symbol(self.value), self.cell)
    }

    fn near_misses(&self, filled: &[Value], _: &[Value], symbol: Symbol<'_>) -> Vec<NearMiss> {
        vec![NearMiss {
            rule: Arc::new(Self::new(self.cell, filled[0])),
            meant: symbol(filled[0]),
            typed: Some(symbol(self.value)),
        }]
    }
}
