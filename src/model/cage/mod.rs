//! Cages: cells whose values combine to a target.

mod bounds;
mod operator;
mod power;
mod target;

use smallvec::SmallVec;

pub use operator::Operator;
pub use target::Target;

use super::candidates::{Candidates, Contradiction};
use crate::grid::{Cell, Value, ValueSet};

/// Cells whose values make a target under an operator. They need not touch.
///
/// A cell that is listed twice counts twice, and does not repeat its own value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cage {
    operator: Operator,
    target: Target,
    cells: SmallVec<[Cell; 6]>,
    distinct: bool,
    revisits: bool,
}

impl Cage {
    /// A KenKen cage, in which a value may repeat outside a shared row, column or region.
    pub fn new(
        operator: Operator,
        target: impl Into<Target>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let cells: SmallVec<[Cell; 6]> = cells.into_iter().collect();
        Self {
            operator,
            target: target.into(),
            revisits: Cell::first_repeat(&cells).is_some(),
            cells,
            distinct: false,
        }
    }

    /// The same cage with no value repeated, as in Killer Sudoku.
    #[must_use]
    pub fn distinct(mut self) -> Self {
        self.distinct = true;
        self
    }

    /// The cells, in the order in which they were given.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How the values combine.
    #[inline]
    pub fn operator(&self) -> Operator {
        self.operator
    }

    /// What they must make.
    #[inline]
    pub fn target(&self) -> Target {
        self.target
    }

    /// Whether the cage forbids repeats.
    #[inline]
    pub fn is_distinct(&self) -> bool {
        self.distinct
    }

    /// Whether it lists a cell twice.
    #[inline]
    pub(crate) fn revisits(&self) -> bool {
        self.revisits
    }

    /// Whether the cage only adds, subtracts, multiplies or divides the values 1 to N.
    #[inline]
    pub(crate) fn has_plain_arithmetic(&self, values: &ValueSet) -> bool {
        values.is_one_to_n()
            && !matches!(
                self.operator,
                Operator::Modulo | Operator::Power | Operator::Or
            )
    }

    /// What the digits of a sum cage add up to, where each is one less than its value.
    pub(crate) fn digit_total(&self) -> i64 {
        self.target.clamped() - self.cells.len() as i64
    }

    /// The value that a cage of one cell asks for.
    #[inline]
    pub(crate) fn only_value(&self) -> Option<Value> {
        (self.target.clamped().try_into().ok()).filter(|_| self.cells.len() == 1)
    }

    /// Whether `values`, one for each cell, make the target.
    pub(crate) fn holds(&self, values: &[Value]) -> bool {
        let is_repeat = |i: usize, j: usize| {
            values[i] == values[j] && !(self.revisits && self.cells.get(i) == self.cells.get(j))
        };
        self.operator.makes(self.target, values)
            && !(self.distinct && (1..values.len()).any(|i| (0..i).any(|j| is_repeat(i, j))))
    }

    pub(crate) fn propagate(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        if self.distinct && !self.revisits {
            candidates.keep_different()?;
        }
        bounds::prune(self.operator, self.target, candidates)
    }

    /// Why the operator has no meaning on this many cells, if it has none.
    pub(crate) fn check_cell_count(&self) -> Result<(), String> {
        let count = self.cells.len();
        match self.operator {
            Operator::Equals if count != 1 => Err(format!("`=` takes one cell, not {count}")),
            Operator::Modulo if count != 2 => Err(format!("mod takes two cells, not {count}")),
            Operator::Power if count > power::MAX_CELLS => Err(format!(
                "a power takes at most {} cells, not {count}",
                power::MAX_CELLS
            )),
            _ => Ok(()),
        }
    }

    /// The same cells with another clue.
    pub(crate) fn with_clue(&self, operator: Operator, target: Target) -> Self {
        Self {
            operator,
            target,
            ..self.clone()
        }
    }

    /// The clue as a puzzle prints it, such as `12×`.
    pub(crate) fn clue(&self) -> String {
        format!("{}{}", self.target, self.operator.printed_sign())
    }
}
