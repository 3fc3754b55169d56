//! One deduction, as data.

use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

use super::premise::{Entry, Link, Premise};
use crate::grid::{Cell, Value};
use crate::technique::{Level, Technique};

/// One deduction. It prints as a sentence, such as
/// "The 6× cage at r2c1 can only hold {2, 3}, so r2c1 and r2c2 cannot be 4."
/// It serialises as `kenken explain --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) name: &'static str,
    pub(super) cells: Vec<Cell>,
    pub(super) houses: Vec<String>,
    pub(super) constraints: Vec<usize>,
    /// What messages call each of `constraints`.
    pub(super) clues: Vec<String>,
    pub(super) placed: Option<(Cell, Value)>,
    pub(super) removed: Vec<(Cell, Value)>,
    pub(super) premises: Vec<Premise>,
    pub(super) links: Vec<Link>,
    /// The sentence up to ", so", and from there to the full stop.
    pub(super) reason: String,
    pub(super) conclusion: String,
}

impl Step {
    /// How the deduction is made.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// What players call the deduction, such as `2-String Kite`. A technique may have several
    /// names, and they may change.
    pub fn name(&self) -> &str {
        self.name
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

    /// The facts that it follows from. Each is true before the step.
    pub fn premises(&self) -> &[Premise] {
        &self.premises
    }

    /// The links of its chain, in order, if it has one.
    pub fn links(&self) -> &[Link] {
        &self.links
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, so {}.", self.reason, self.conclusion)
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |&(cell, value): &(Cell, Value)| Entry { cell, value };
        let removed: Vec<Entry> = self.removed.iter().map(entry).collect();

        let mut fields = serializer.serialize_struct("Step", 11)?;
        fields.serialize_field("technique", &self.technique)?;
        fields.serialize_field("level", &self.technique.level())?;
        fields.serialize_field("cells", &self.cells)?;
        fields.serialize_field("houses", &self.houses)?;
        fields.serialize_field("clues", &self.clues)?;
        fields.serialize_field("placed", &self.placed.as_ref().map(entry))?;
        fields.serialize_field("removed", &removed)?;
        fields.serialize_field("sentence", &self.to_string())?;
        fields.serialize_field("name", self.name)?;
        fields.serialize_field("premises", &self.premises)?;
        fields.serialize_field("links", &self.links)?;
        fields.end()
    }
}

/// Its name.
impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Its name.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
