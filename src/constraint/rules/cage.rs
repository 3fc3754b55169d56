//! A cage as a rule. Its arithmetic is a primitive, and so lies in the model.

use crate::constraint::Constraint;
use crate::grid::{Cell, Value};
use crate::model::{Cage, Candidates, Contradiction};

impl Constraint for Cage {
    fn cells(&self) -> &[Cell] {
        self.cells()
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        self.holds(values)
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        self.propagate(candidates)
    }

    fn describe(&self) -> String {
        format!("the {} cage", self.clue())
    }

    fn validate(&self, _values: &[Value]) -> Result<(), String> {
        self.check_cell_count()
    }
}
