//! The rules that a puzzle adds to its Latin square.

pub(crate) mod rules;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::fmt::Debug;

pub(crate) use rules::*;

use crate::grid::{Cell, Value};
use crate::model::{Candidates, Contradiction};

/// A rule about some cells. Implement it to add a rule of your own: every search honours it.
///
/// ```
/// use kenken::{Candidates, Cell, Constraint, Contradiction, Puzzle, Solver, Value};
///
/// #[derive(Debug)]
/// struct Even(Vec<Cell>);
///
/// impl Constraint for Even {
///     fn cells(&self) -> &[Cell] {
///         &self.0
///     }
///
///     fn is_satisfied(&self, values: &[Value]) -> bool {
///         values.iter().all(|value| value % 2 == 0)
///     }
///
///     fn prune(&self, candidates: &mut Candidates) -> Result<(), Contradiction> {
///         (0..self.0.len()).try_for_each(|i| candidates.retain(i, |value| value % 2 == 0))
///     }
/// }
///
/// let mut puzzle = Puzzle::new(4)?;
/// puzzle.add(Even(vec![Cell::new(0, 0), Cell::new(0, 1)]))?;
/// assert_eq!(Solver::new().count(&puzzle, u64::MAX).count(), 96);
/// # Ok::<(), kenken::PuzzleError>(())
/// ```
pub trait Constraint: Any + Debug + Send + Sync {
    /// The cells that the rule is about, each once. The other methods use this order.
    fn cells(&self) -> &[Cell];

    /// Whether the rule holds when its cells have these `values`.
    fn is_satisfied(&self, values: &[Value]) -> bool;

    /// Removes candidates that cannot satisfy the rule, and fails if nothing can.
    ///
    /// It must keep every value that is part of a satisfying choice. It may keep others too,
    /// since a search checks [`is_satisfied`](Self::is_satisfied) once the cells are filled.
    /// The default removes nothing, which is enough for a rule about a few cells.
    fn prune(&self, _candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        Ok(())
    }

    /// What messages call the rule, such as "the 12× cage".
    fn describe(&self) -> String {
        "a custom rule".to_owned()
    }

    /// Why the rule is malformed in a puzzle with these `values`, if it is.
    /// [`Puzzle::add`](crate::Puzzle::add) refuses it with that reason.
    fn validate(&self, _values: &[Value]) -> Result<(), String> {
        Ok(())
    }
}

impl dyn Constraint {
    /// The rule as its own type, if that is `T`.
    pub fn downcast_ref<T: Constraint>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    pub(crate) fn is<T: Constraint>(&self) -> bool {
        (self as &dyn Any).is::<T>()
    }

    /// Prunes, then checks the rule in full if that leaves no choice.
    pub(crate) fn enforce(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        self.prune(candidates)?;
        match candidates.all_fixed() {
            Some(values) if !self.is_satisfied(&values) => Err(Contradiction),
            _ => Ok(()),
        }
    }
}

fn check_value(value: Value, values: &[Value]) -> Result<(), String> {
    match values.contains(&value) {
        true => Ok(()),
        false => Err(format!("{value} is not one of the puzzle's values")),
    }
}
