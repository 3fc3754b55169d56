use std::sync::Arc;

use crate::constraint::parts::Parts;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Fitted, Formats, PuzzleError, Sealed,
    Statement, Surroundings, fitted, one_rule,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const AND: Entry = Entry {
    keyword: "and",
    name: "All of some clues",
    formats: Formats::Both,
    fields: &[("rules", FieldKind::Rules)],
    example: "and",
    meaning: "Each of its rules holds, which makes them one choice among others. They are the lines below, up to an `end`",
    build: |statement, size| {
        one_rule(And {
            parts: And::parts_of(statement.rules("rules").iter().cloned().map(Ok), size)?,
        })
    },
};

/// Rules that all hold, as one branch of an [`Or`](crate::Or).
#[derive(Clone, Debug, Default)]
pub struct And {
    parts: Parts,
}

impl And {
    /// One with no rule yet. It needs one before it is added to a puzzle.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, built in or your own.
    #[must_use]
    pub fn with(self, rule: impl Constraint) -> Self {
        Self {
            parts: self.parts.with(rule),
        }
    }

    /// One part for each statement, even if it makes several rules.
    pub(super) fn parts_of(
        statements: impl IntoIterator<Item = Result<Statement, PuzzleError>>,
        size: usize,
    ) -> Result<Parts, PuzzleError> {
        Parts::build(statements, size, |parts| Arc::new(Self { parts }))
    }

    pub(super) fn into_parts(self) -> Parts {
        self.parts
    }
}

impl Constraint for And {
    fn cells(&self) -> &[Cell] {
        &self.parts.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        self.parts.verdicts(values).all(|holds| holds)
    }

    fn describe(&self) -> String {
        "the group of rules".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        self.parts.validate(values)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for And {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        self.parts
            .rules
            .iter()
            .for_each(|rule| Parts::lower(rule, into));
    }

    fn statement(&self) -> Statement {
        Statement::new(&AND, [self.parts.argument()])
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
        })
    }

    fn weight(&self) -> usize {
        self.parts.weight
    }
}

impl Statement {
    /// One statement that says all of these.
    pub(crate) fn all_of(statements: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(statements) {
            Ok([only]) => only,
            Err(several) => Self::new(&AND, [Argument::Rules(several)]),
        }
    }
}
