//! The rules that a puzzle adds to its Latin square.

mod arguments;
mod built_in;
mod error;
mod gist;
mod glyph;
mod outside;
mod parts;
mod pattern;
pub(crate) mod rules;
#[cfg(test)]
pub(crate) mod samples;
mod statement;
mod surroundings;
#[cfg(test)]
mod tests;
mod typos;

use std::any::Any;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use arguments::{
    check_length, check_parts, check_places, check_size, check_value, collect_parts, cut_like,
    total,
};
pub(crate) use built_in::{BuiltIn, Fitted, NearMiss, Role, RuleText, Sealed, Symbol, Typo};
use built_in::{fitted, text};
pub use error::PuzzleError;
pub(crate) use gist::Gist;
pub(crate) use glyph::{EdgeSign, Figure, Glyph, Spot, Tint, Weight};
pub(crate) use parts::{MAX_WEIGHT, too_heavy};
pub(crate) use pattern::{MAX_EDGES, MAX_STATES};
pub(crate) use rules::*;
pub(crate) use statement::{Argument, Entry, FieldKind, Formats, MAX_NESTING, Statement};
use statement::{CELLS, group, one_rule};
pub(crate) use surroundings::{Landmark, Surroundings};
pub(crate) use typos::corrections;

use crate::grid::{Cell, Value};
use crate::model::{BlackBox, Candidates, Contradiction, Lowering};
use crate::technique::Technique;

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
    /// The cells that the rule is about. The other methods use this order. A cell may come twice,
    /// as on a line that crosses itself.
    fn cells(&self) -> &[Cell];

    /// Whether the rule holds when its cells have these `values`.
    fn is_satisfied(&self, values: &[Value]) -> bool;

    /// Removes candidates that cannot satisfy the rule, and fails if nothing can.
    ///
    /// It must keep every value that is part of a satisfying choice. It may keep others too,
    /// since a search checks [`is_satisfied`](Self::is_satisfied) once the cells are filled.
    /// For a rule of your own the default removes nothing, which is enough for a few cells.
    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        match self.built_in().0 {
            Some(rule) => Lowering::prune(self.cells(), candidates, |into| rule.lower(into)),
            None => Ok(()),
        }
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

    #[doc(hidden)]
    fn built_in(&self) -> Sealed<'_> {
        Sealed(None)
    }

    // As a method of the trait it is one dynamic call and not two, which a small puzzle notices.
    #[doc(hidden)]
    fn state_primitives<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        match self.built_in().0 {
            Some(rule) => rule.lower(into),
            None => into.opaque(),
        }
    }
}

impl dyn Constraint {
    /// The rule as its own type, if that is `T`.
    pub fn downcast_ref<T: Constraint>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// Fails if the rule is malformed in a puzzle with these `values`.
    #[inline]
    pub(crate) fn check(&self, values: &[Value]) -> Result<(), PuzzleError> {
        let cells = self.cells();
        if cells.is_empty() {
            return Err(PuzzleError::NoCells);
        }
        if let Some(&cell) = cells.iter().find(|cell| !cell.is_inside(values.len())) {
            return Err(PuzzleError::OutsideGrid(cell));
        }
        if self.built_in().0.is_some_and(|rule| !rule.may_revisit())
            && let Some(cell) = Cell::first_repeat(cells)
        {
            return Err(PuzzleError::RepeatedCell(cell));
        }
        self.validate(values).map_err(PuzzleError::Malformed)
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

/// What [`BuiltIn`] says of a built-in rule, and what holds for a user's own.
impl dyn Constraint {
    pub(crate) fn glyphs(&self) -> Vec<Glyph<'_>> {
        self.built_in().0.map_or(vec![Glyph::Note], BuiltIn::glyphs)
    }

    pub(crate) fn text(&self, symbol: Symbol<'_>) -> Option<RuleText> {
        self.built_in().0?.text(symbol)
    }

    pub(crate) fn parts(&self) -> &[Arc<dyn Constraint>] {
        self.built_in().0.map_or(&[], BuiltIn::parts)
    }

    /// The rule itself or one inside it, if that is not built in.
    pub(crate) fn users_own(&self) -> Option<&dyn Constraint> {
        match self.built_in().0 {
            Some(rule) => rule.parts().iter().find_map(|part| part.users_own()),
            None => Some(self),
        }
    }

    /// The rule, or the rules that it only gathers.
    pub(crate) fn gathered(&self) -> Vec<&dyn Constraint> {
        match self.built_in().0.is_some_and(BuiltIn::is_all_its_parts) {
            true => self
                .parts()
                .iter()
                .flat_map(|part| part.gathered())
                .collect(),
            false => vec![self],
        }
    }

    pub(crate) fn role(&self) -> Role {
        self.built_in().0.map_or(Role::Clue, BuiltIn::role)
    }

    pub(crate) fn technique(&self) -> Technique {
        (self.built_in().0).map_or(Technique::OtherRule, BuiltIn::technique)
    }

    pub(crate) fn name(&self, symbol: Symbol<'_>) -> String {
        match self.built_in().0 {
            Some(rule) => rule.name(symbol),
            None => built_in::with_place(self.describe(), self.cells()),
        }
    }
}

impl<P: Deref<Target = dyn Constraint> + Debug + Send + Sync> BlackBox for P {
    fn cells(&self) -> &[Cell] {
        self.deref().cells()
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        self.deref().is_satisfied(values)
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        self.deref().prune(candidates)
    }
}
