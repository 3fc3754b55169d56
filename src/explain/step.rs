//! One deduction, as data.

use super::Technique;
use crate::grid::{Cell, Value};

/// One deduction. It prints as a sentence, such as
/// "The 6× cage at r2c1 needs a 3 in row 2, so r2c5 cannot be 3."
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) cells: Vec<Cell>,
    pub(super) houses: Vec<String>,
    pub(super) constraints: Vec<usize>,
    pub(super) placed: Option<(Cell, Value)>,
    pub(super) removed: Vec<(Cell, Value)>,
    pub(super) sentence: String,
}

impl Step {
    /// How the deduction is made.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The cells whose candidates are the evidence.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The houses that the evidence is in, such as `row 2`.
    pub fn houses(&self) -> &[String] {
        &self.houses
    }

    /// The cages and other rules that it uses, as places in [`Puzzle::constraints`](crate::Puzzle::constraints).
    pub fn constraints(&self) -> &[usize] {
        &self.constraints
    }

    /// The cell that it fills. The value then leaves that cell's houses without a further step.
    pub fn placed(&self) -> Option<(Cell, Value)> {
        self.placed
    }

    /// The candidates that it rules out.
    pub fn removed(&self) -> &[(Cell, Value)] {
        &self.removed
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.sentence)
    }
}
