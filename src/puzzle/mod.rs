//! A puzzle: a Latin square and the constraints on it.

mod fitting;
mod labels;
mod meaning;
mod presentation;
mod regions;
mod sudoku_line;
mod verify;

use std::sync::Arc;

use presentation::Origin;
pub use verify::Violation;

pub use crate::constraint::PuzzleError;
use crate::constraint::{Constraint, MAX_WEIGHT, Marks, Statement, too_heavy};
use crate::grid::{Cell, MAX_SIZE, Mask, Value, ValueSet};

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
    /// The total weight of the constraints, or more.
    weight: usize,
    /// Whether one of them may depend on the others.
    pub(crate) needs_fitting: bool,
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
            weight: 0,
            needs_fitting: false,
            title: None,
            symbols: Vec::new(),
            origin: Origin::default(),
        }
    }

    /// Adds a rule, built in or your own. One that needs boxes must come after them.
    pub fn add(&mut self, constraint: impl Constraint) -> Result<(), PuzzleError> {
        self.add_shared(Arc::new(constraint))
    }

    #[inline]
    pub(crate) fn add_shared(&mut self, rule: Arc<dyn Constraint>) -> Result<(), PuzzleError> {
        self.push(rule)?;
        self.fit().map_err(|(_, error)| {
            self.constraints.pop();
            self.origin.rule_lines.pop();
            error
        })
    }

    /// Adds a rule, and leaves it to the caller to [`fit`](Self::fit) the rules together.
    #[inline]
    fn push(&mut self, rule: Arc<dyn Constraint>) -> Result<(), PuzzleError> {
        rule.check(self.values())?;
        if let Some(rule) = rule.built_in().0 {
            let weight = self.weight.saturating_add(rule.weight());
            if weight > MAX_WEIGHT {
                return Err(too_heavy());
            }
            self.weight = weight;
            self.needs_fitting |= rule.needs_fitting();
        }
        self.constraints.push(rule);
        self.origin.rule_lines.push(0);
        Ok(())
    }

    /// Adds the rule that `statement` states, or the group of them. A file may state its rules in any
    /// order, so its reader must [`fit`](Self::fit) them once it has them all.
    pub(crate) fn add_statement(&mut self, statement: &Statement) -> Result<(), PuzzleError> {
        (statement.build(self.size())?.into_iter()).try_for_each(|rule| self.push(rule))
    }

    /// Makes room for `count` more rules.
    pub(crate) fn reserve(&mut self, count: usize) {
        self.constraints.reserve(count);
        self.origin.rule_lines.reserve(count);
    }

    /// The puzzle with only the constraints whose index passes `keep`. Those mean what they meant
    /// before, so no solution is lost.
    pub(crate) fn keeping(&self, keep: impl Fn(usize) -> bool) -> Self {
        // A clone would count every rule's references up and down again.
        let mut puzzle = Self {
            needs_fitting: self.needs_fitting,
            title: self.title.clone(),
            symbols: self.symbols.clone(),
            origin: self.origin.clone(),
            ..Self::empty(self.values.clone())
        };
        puzzle.origin.rule_lines.clear();
        puzzle.reserve(self.constraints.len());
        for index in (0..self.constraints.len()).filter(|&index| keep(index)) {
            let rule = &self.constraints[index];
            puzzle.weight += rule.built_in().0.map_or(0, |rule| rule.weight());
            puzzle.constraints.push(rule.clone());
            puzzle.origin.rule_lines.push(self.origin.rule_lines[index]);
        }
        puzzle
    }

    /// The puzzle as it would be read without these rules, unless another has no meaning then.
    pub(crate) fn without(&self, is_dropped: impl Fn(usize) -> bool) -> Option<Self> {
        self.restated(is_dropped, &[]).ok()
    }

    /// The puzzle without some rules, and with those of `statements`, all fitted together afresh.
    pub(crate) fn restated(
        &self,
        is_dropped: impl Fn(usize) -> bool,
        statements: &[Statement],
    ) -> Result<Self, PuzzleError> {
        let mut puzzle = self.keeping(|index| !is_dropped(index));
        for statement in statements {
            puzzle.add_statement(statement)?;
        }
        puzzle.fit().map_err(|(_, error)| error)?;
        Ok(puzzle)
    }

    /// The puzzle with each of these cells held to some digits.
    pub(crate) fn narrowed(&self, cells: impl IntoIterator<Item = (Cell, u64)>) -> Self {
        let mut puzzle = self.clone();
        for (cell, digits) in cells {
            let values = digits.digits().map(|digit| self.values.value(digit));
            puzzle.constraints.push(Arc::new(Marks::new(cell, values)));
            puzzle.origin.rule_lines.push(0);
        }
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
        Cell::all(self.size())
    }

    pub(crate) fn value_set(&self) -> &ValueSet {
        &self.values
    }
}

fn check_size(size: usize) -> Result<(), PuzzleError> {
    match size {
        1..=MAX_SIZE => Ok(()),
        _ => Err(PuzzleError::Size(size)),
    }
}
