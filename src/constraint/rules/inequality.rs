use crate::constraint::Constraint;
use crate::grid::{Cell, Value};
use crate::model::{Candidates, Contradiction};

/// A Futoshiki sign: one cell is greater than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inequality {
    cells: [Cell; 2],
}

impl Inequality {
    /// The rule that `greater` holds more than `lesser`. Its cells are in that order.
    pub fn new(greater: Cell, lesser: Cell) -> Self {
        Self {
            cells: [greater, lesser],
        }
    }
}

impl Constraint for Inequality {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        matches!(values, [greater, lesser] if greater > lesser)
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        let (most, least) = (candidates.max(0), candidates.min(1));
        candidates.retain(0, |value| value > least)?;
        candidates.retain(1, |value| value < most)
    }

    fn describe(&self) -> String {
        format!("the sign {} > {}", self.cells[0], self.cells[1])
    }
}
