//! A puzzle: a Latin square and the constraints on it.

mod labels;
mod meaning;
mod presentation;
mod regions;
mod sudoku_line;
mod verify;

use std::sync::Arc;

use presentation::Origin;
pub(crate) use regions::squarest_box;
pub use verify::Violation;

pub use crate::constraint::PuzzleError;
use crate::constraint::{Constraint, Statement};
use crate::grid::{Cell, MAX_SIZE, Value, ValueSet};

/// An N×N grid in which each row and column holds every value once, and a list of further rules.
///
/// Parse one from text with [`str::parse`], or build one:
///
/// ```
/// use kenken::{Cage, Cell, Given, Operator, Puzzle, Solver};
///
/// let mut puzzle = Puzzle::new(3)?;
/// puzzle.add(Given::new(Cell::new(0, 0), 1))?;
/// puzzle.add(Cage::new(Operator::Multiply, 9, [Cell::new(0, 1), Cell::new(1, 0)]))?;
///
/// let outcome = Solver::new().solve(&puzzle);
/// assert_eq!(outcome.solution().unwrap().to_string(), "1 3 2\n3 2 1\n2 1 3\n");
/// # Ok::<(), kenken::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    values: ValueSet,
    constraints: Vec<Arc<dyn Constraint>>,
    title: Option<String>,
    /// Empty where the values are written as numbers.
    symbols: Vec<char>,
    pub(crate) origin: Origin,
}

impl Puzzle {
    /// An empty Latin square of the values 1 to `size`.
    pub fn new(size: usize) -> Result<Self, PuzzleError> {
        check_size(size)?;
        Ok(Self::empty(ValueSet::one_to(size)))
    }

    /// An empty Latin square of any different values, such as `0..=5`. Their number is its size.
    pub fn with_values(values: impl IntoIterator<Item = Value>) -> Result<Self, PuzzleError> {
        let values = values.into_iter().take(MAX_SIZE + 1);
        let values = ValueSet::new(values).map_err(PuzzleError::RepeatedValue)?;
        check_size(values.len())?;
        Ok(Self::empty(values))
    }

    fn empty(values: ValueSet) -> Self {
        Self {
            values,
            constraints: Vec::new(),
            title: None,
            symbols: Vec::new(),
            origin: Origin::default(),
        }
    }

    /// Adds a rule, built in or your own.
    pub fn add(&mut self, constraint: impl Constraint) -> Result<(), PuzzleError> {
        self.add_shared(Arc::new(constraint))
    }

    #[inline]
    pub(crate) fn add_shared(&mut self, rule: Arc<dyn Constraint>) -> Result<(), PuzzleError> {
        self.check_cells(rule.as_ref())?;
        (rule.validate(self.values())).map_err(PuzzleError::Malformed)?;
        self.constraints.push(rule);
        self.origin.rule_lines.push(0);
        Ok(())
    }

    /// Adds the rule that `statement` states, or the group of them.
    pub(crate) fn add_statement(&mut self, statement: &Statement) -> Result<(), PuzzleError> {
        for rule in (statement.entry.build)(statement, self.size())? {
            self.add_shared(rule)?;
        }
        Ok(())
    }

    /// Makes room for `count` more rules.
    pub(crate) fn reserve(&mut self, count: usize) {
        self.constraints.reserve(count);
        self.origin.rule_lines.reserve(count);
    }

    /// The puzzle with only the constraints whose index passes `keep`.
    pub(crate) fn keeping(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut puzzle = self.clone();
        let kept = (0..self.constraints.len()).filter(|&index| keep(index));
        (puzzle.constraints, puzzle.origin.rule_lines) = kept
            .map(|index| {
                (
                    self.constraints[index].clone(),
                    self.origin.rule_lines[index],
                )
            })
            .unzip();
        puzzle
    }

    /// The number of rows, of columns and of values.
    pub fn size(&self) -> usize {
        self.values.len()
    }

    /// The values that fill each row and column, smallest first.
    pub fn values(&self) -> &[Value] {
        self.values.as_slice()
    }

    /// The rules beyond the Latin square, in the order in which they were added.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = &dyn Constraint> + Clone {
        self.constraints.iter().map(Arc::as_ref)
    }

    /// Rule number `index`.
    pub(crate) fn rule(&self, index: usize) -> &dyn Constraint {
        self.constraints[index].as_ref()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let size = self.size();
        (0..size * size).map(move |index| Cell::from_index(index, size))
    }

    pub(crate) fn value_set(&self) -> &ValueSet {
        &self.values
    }

    fn check_cells(&self, rule: &dyn Constraint) -> Result<(), PuzzleError> {
        let cells = rule.cells();
        if cells.is_empty() {
            return Err(PuzzleError::NoCells);
        }
        if let Some(&cell) = cells.iter().find(|cell| !cell.is_inside(self.size())) {
            return Err(PuzzleError::OutsideGrid(cell));
        }
        if rule.built_in().0.is_some_and(|rule| !rule.may_revisit())
            && let Some(cell) = Cell::first_repeat(cells)
        {
            return Err(PuzzleError::RepeatedCell(cell));
        }
        Ok(())
    }
}

fn check_size(size: usize) -> Result<(), PuzzleError> {
    match size {
        1..=MAX_SIZE => Ok(()),
        _ => Err(PuzzleError::Size(size)),
    }
}
