use crate::constraint::{Constraint, check_value};
use crate::grid::{Cell, Value};
use crate::model::{Candidates, Contradiction};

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

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        candidates.retain(0, |value| value == self.value)
    }

    fn describe(&self) -> String {
        format!("the given {}", self.value)
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_value(self.value, values)
    }
}
