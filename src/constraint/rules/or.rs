use std::sync::Arc;

use super::and::And;
use crate::constraint::parts::Parts;
use crate::constraint::{
    BuiltIn, Constraint, Entry, FieldKind, Fitted, Formats, Glyph, RuleText, Sealed, Statement,
    Surroundings, Symbol, fitted, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::words::list;

pub(crate) const OR: Entry = Entry {
    keyword: "or",
    name: "One of some clues",
    formats: Formats::Both,
    fields: &[("rules", FieldKind::Rules)],
    example: "or",
    meaning: "At least one of its rules holds. They are the lines below, up to an `end`",
    build: |statement, size| {
        one_rule(Or {
            parts: And::parts_of(statement.rules("rules").iter().cloned().map(Ok), size)?,
        })
    },
};

/// The most branches, and the most rules of each, that its text spells out.
const MAX_NAMED: usize = 6;

/// A choice: at least one of some rules holds.
///
/// ```
/// use kenken::{Cell, Given, Or, Puzzle, Solver};
///
/// let corners = [Cell::new(0, 0), Cell::new(0, 3)];
/// let mut puzzle = Puzzle::new(4)?;
/// puzzle.add(Or::new().with(Given::new(corners[0], 1)).with(Given::new(corners[1], 1)))?;
/// assert_eq!(Solver::new().count(&puzzle, u64::MAX).count(), 288);
/// # Ok::<(), kenken::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Or {
    parts: Parts,
}

impl Or {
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
}

impl Constraint for Or {
    fn cells(&self) -> &[Cell] {
        &self.parts.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        self.parts.verdicts(values).any(|holds| holds)
    }

    fn describe(&self) -> String {
        "the choice of rules".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        self.parts.validate(values)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Or {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.choice(&self.parts.rules, Parts::lower);
    }

    fn statement(&self) -> Statement {
        Statement::new(&OR, [self.parts.argument()])
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Area(self.cells())]
    }

    fn text(&self, symbol: Symbol<'_>) -> Option<RuleText> {
        let spelt = |rule: &dyn Constraint| match rule.cells() {
            cells @ [_, _, _, ..] if cells.len() <= MAX_NAMED => {
                format!("{} on {}", rule.describe(), list(cells, "and"))
            }
            _ => rule.name(symbol),
        };
        let branch = |rule: &Arc<dyn Constraint>| {
            abridged(rule.gathered().into_iter().map(spelt)).join(" with ")
        };
        let branches = abridged(self.parts.rules.iter().map(branch));
        text("A choice", format!("needs {}", branches.join("; or ")))
    }

    fn parts(&self) -> &[Arc<dyn Constraint>] {
        &self.parts.rules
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

fn abridged(names: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let hidden = names.len().saturating_sub(MAX_NAMED);
    (names
        .take(MAX_NAMED)
        .chain((hidden > 0).then(|| format!("{hidden} more"))))
    .collect()
}
