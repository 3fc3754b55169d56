//! One deduction, as data.

use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

use crate::grid::{Cell, Value};
use crate::technique::{Level, Technique};

/// One deduction. It prints as a sentence, such as
/// "The 6× cage at r2c1 needs a 3 in row 2, so r2c5 cannot be 3."
/// It serialises as `kenken explain --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) cells: Vec<Cell>,
    pub(super) houses: Vec<String>,
    pub(super) constraints: Vec<usize>,
    /// What messages call each of `constraints`.
    pub(super) clues: Vec<String>,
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

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Entry {
            cell: Cell,
            value: Value,
        }
        let entry = |&(cell, value): &(Cell, Value)| Entry { cell, value };
        let removed: Vec<Entry> = self.removed.iter().map(entry).collect();

        let mut fields = serializer.serialize_struct("Step", 8)?;
        fields.serialize_field("technique", &self.technique)?;
        fields.serialize_field("level", &self.technique.level())?;
        fields.serialize_field("cells", &self.cells)?;
        fields.serialize_field("houses", &self.houses)?;
        fields.serialize_field("clues", &self.clues)?;
        fields.serialize_field("placed", &self.placed.as_ref().map(entry))?;
        fields.serialize_field("removed", &removed)?;
        fields.serialize_field("sentence", &self.sentence)?;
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
