use std::sync::Arc;

use super::and::And;
use crate::constraint::parts::Parts;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Fitted, Formats, PuzzleError, Sealed,
    Statement, Surroundings, fitted, one_rule,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const REPLICATE: Entry = Entry {
    keyword: "replicate",
    name: "Copies of some clues",
    formats: Formats::Both,
    fields: &[("cells", FieldKind::Cells), ("rules", FieldKind::Rules)],
    example: "replicate r1c1 r2c1 r3c1",
    meaning: "Its rules hold, and so does a copy of them for each further cell, moved as from the first cell to that one. They are the lines below, up to an `end`",
    build: |statement, size| {
        one_rule(Replicate::of(
            size,
            statement.listed(),
            statement.rules("rules").to_vec(),
        )?)
    },
};

/// Some rules, and copies of them at other places in the grid.
#[derive(Clone, Debug)]
pub struct Replicate {
    anchors: Vec<Cell>,
    /// The rules as they stand at the first anchor.
    template: Vec<Statement>,
    /// All the copies.
    parts: Parts,
}

impl Replicate {
    /// The built-in `rules` in a grid of `size`, and for each further one of `anchors` a copy that is
    /// moved as from the first anchor to that one.
    pub fn new(
        size: usize,
        anchors: impl IntoIterator<Item = Cell>,
        rules: And,
    ) -> Result<Self, PuzzleError> {
        if let Some(own) = (&rules as &dyn Constraint).users_own() {
            return Err(PuzzleError::Malformed(format!(
                "{} cannot be copied",
                own.describe()
            )));
        }
        Self::of(
            size,
            anchors.into_iter().collect(),
            rules.into_parts().statements(),
        )
    }

    fn of(size: usize, anchors: Vec<Cell>, template: Vec<Statement>) -> Result<Self, PuzzleError> {
        if let Some(&cell) = anchors.iter().find(|cell| !cell.is_inside(size)) {
            return Err(PuzzleError::OutsideGrid(cell));
        }
        let copies = anchors.iter().flat_map(|&anchor| {
            let way = anchors[0].way_to(anchor);
            let failed =
                move |reason| PuzzleError::Malformed(format!("in the copy at {anchor}, {reason}"));
            (template.iter()).map(move |statement| statement.moved(way, size).map_err(failed))
        });
        let parts = And::parts_of(copies, size)?;
        Ok(Self {
            anchors,
            template,
            parts,
        })
    }
}

impl Constraint for Replicate {
    fn cells(&self) -> &[Cell] {
        &self.parts.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        self.parts.verdicts(values).all(|holds| holds)
    }

    fn describe(&self) -> String {
        "the set of copied rules".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        self.parts.validate(values)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Replicate {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        self.parts
            .rules
            .iter()
            .for_each(|rule| Parts::lower(rule, into));
    }

    fn statement(&self) -> Statement {
        Statement::new(
            &REPLICATE,
            [
                Argument::Cells(self.anchors.clone()),
                Argument::Rules(self.template.clone()),
            ],
        )
    }

    fn parts(&self) -> &[Arc<dyn Constraint>] {
        &self.parts.rules
    }

    fn is_all_its_parts(&self) -> bool {
        true
    }

    fn needs_fitting(&self) -> bool {
        self.parts.needs_fitting()
    }

    fn fitted(&self, surroundings: &Surroundings<'_>) -> Fitted {
        fitted(Self {
            parts: self.parts.fitted(surroundings)?,
            ..self.clone()
        })
    }

    fn weight(&self) -> usize {
        self.parts.weight
    }
}
