//! The rules inside another rule.

use std::sync::Arc;

use super::Constraint;
use super::built_in::BuiltIn;
use super::error::PuzzleError;
use super::statement::{Argument, MAX_NESTING, Statement};
use super::surroundings::Surroundings;
use crate::grid::{Cell, Value};
use crate::model::Lowering;

/// The most that a puzzle's rules may [weigh](BuiltIn::weight).
pub(crate) const MAX_WEIGHT: usize = 1_000_000;

/// A primitive with a table of its own weighs this much for each cell. A part may be any.
pub(super) const HEAVY: usize = 16;

pub(crate) fn too_heavy() -> PuzzleError {
    PuzzleError::Malformed(format!(
        "the rules are too large: with every copy and state, they weigh more than {MAX_WEIGHT} pairs of cells"
    ))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    pub(super) rules: Vec<Arc<dyn Constraint>>,
    /// The cells of all the rules, each once.
    pub(super) cells: Vec<Cell>,
    /// For each cell of each rule in turn, its place in `cells`.
    places: Vec<usize>,
    pub(super) weight: usize,
    depth: usize,
}

fn weight_of(rule: &dyn Constraint) -> usize {
    let own = rule.built_in().0.map_or(0, BuiltIn::weight);
    own.max(HEAVY * rule.cells().len())
}

impl Parts {
    pub(super) fn new(rules: Vec<Arc<dyn Constraint>>) -> Self {
        let all: Vec<Cell> = rules
            .iter()
            .flat_map(|rule| rule.cells())
            .copied()
            .collect();
        let (cells, places) = Cell::deduplicated(&all);
        let weights = rules.iter().map(|rule| weight_of(rule.as_ref()));
        Self {
            weight: weights.fold(0, usize::saturating_add),
            depth: rules
                .iter()
                .map(|rule| depth_of(rule.as_ref()))
                .max()
                .unwrap_or(0)
                + 1,
            rules,
            cells,
            places,
        }
    }

    pub(super) fn with(mut self, rule: impl Constraint) -> Self {
        self.rules.push(Arc::new(rule));
        Self::new(self.rules)
    }

    /// One part for each statement. `gather` makes one of a statement's several rules.
    pub(super) fn build(
        statements: impl IntoIterator<Item = Result<Statement, PuzzleError>>,
        size: usize,
        gather: fn(Self) -> Arc<dyn Constraint>,
    ) -> Result<Self, PuzzleError> {
        let (mut rules, mut weight) = (Vec::new(), 0_usize);
        for statement in statements {
            let mut made = statement?.build(size)?;
            let rule = match made.len() {
                1 => made.remove(0),
                _ => gather(Self::new(made.into_vec())),
            };
            weight = weight.saturating_add(weight_of(rule.as_ref()));
            if weight > MAX_WEIGHT {
                return Err(too_heavy());
            }
            rules.push(rule);
        }
        Ok(Self::new(rules))
    }

    /// Whether each rule holds, where `cells` have these `values`.
    pub(super) fn verdicts(&self, values: &[Value]) -> impl Iterator<Item = bool> {
        let mut places = self.places.iter();
        self.rules.iter().map(move |rule| {
            let own = places.by_ref().take(rule.cells().len());
            rule.is_satisfied(&own.map(|&place| values[place]).collect::<Vec<_>>())
        })
    }

    pub(super) fn validate(&self, values: &[Value]) -> Result<(), String> {
        if self.depth > MAX_NESTING {
            return Err(format!("rules may nest at most {MAX_NESTING} deep"));
        }
        (self.rules.iter())
            .try_for_each(|rule| rule.check(values).map_err(|error| error.to_string()))
    }

    pub(super) fn lower<'p>(rule: &'p Arc<dyn Constraint>, into: &mut Lowering<'p, '_>) {
        rule.state_primitives(&mut into.of_part(rule));
    }

    /// A user's own rule has no statement. The writers refuse it before they ask for this.
    pub(super) fn statements(&self) -> Vec<Statement> {
        let built_in = self.rules.iter().filter_map(|rule| rule.built_in().0);
        built_in.map(BuiltIn::statement).collect()
    }

    pub(super) fn argument(&self) -> Argument {
        Argument::Rules(self.statements())
    }

    pub(super) fn needs_fitting(&self) -> bool {
        (self.rules.iter()).any(|rule| rule.built_in().0.is_some_and(BuiltIn::needs_fitting))
    }

    pub(super) fn fitted(&self, surroundings: &Surroundings<'_>) -> Result<Self, String> {
        let fit = |rule: &Arc<dyn Constraint>| {
            let fitted = (rule.built_in().0).map_or(Ok(None), |rule| rule.fitted(surroundings))?;
            Ok(fitted.unwrap_or_else(|| rule.clone()))
        };
        self.rules
            .iter()
            .map(fit)
            .collect::<Result<_, _>>()
            .map(Self::new)
    }
}

fn depth_of(rule: &dyn Constraint) -> usize {
    let depths = rule.parts().iter().map(|part| depth_of(part.as_ref()) + 1);
    depths.max().unwrap_or(0)
}
