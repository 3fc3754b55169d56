//! A puzzle's rules as the writers and the editor take them.

use std::ops::{Deref, Range};

use super::error::WriteError;
use crate::constraint::{BuiltIn, Constraint, Statement};
use crate::grid::{Cell, Value};
use crate::puzzle::Puzzle;

/// The statement of one of a puzzle's rules, or of a group of them.
pub(crate) struct PuzzleStatement<'p> {
    statement: Statement,
    puzzle: &'p Puzzle,
    first_rule: &'p dyn BuiltIn,
    /// The indices of its rules.
    pub(crate) indices: Range<usize>,
}

impl PuzzleStatement<'_> {
    /// The refusal of a format that cannot hold it.
    pub(super) fn refusal(&self) -> WriteError {
        let symbol = &|value| self.puzzle.symbol(value);
        WriteError::new(self.first_rule.obstacle(&self.statement, symbol))
    }

    pub(super) fn rules(&self) -> impl Iterator<Item = &dyn Constraint> {
        self.indices.clone().map(|index| self.puzzle.rule(index))
    }

    fn fixed(&self) -> Option<(Cell, Value)> {
        let only_rule = (self.indices.len() == 1).then_some(self.indices.start)?;
        self.puzzle.fixed_by(only_rule)
    }
}

impl Deref for PuzzleStatement<'_> {
    type Target = Statement;

    fn deref(&self) -> &Statement {
        &self.statement
    }
}

/// The statements of all the rules, in order. A user's own rule has none, and is refused.
pub(crate) fn statements(puzzle: &Puzzle) -> Result<Vec<PuzzleStatement<'_>>, WriteError> {
    let rules: Vec<&dyn Constraint> = puzzle.constraints().collect();
    let (mut all, mut index) = (Vec::with_capacity(rules.len()), 0);
    while let Some(&rule) = rules.get(index) {
        let own = rule.users_own();
        let (Some(first_rule), None) = (rule.built_in().0, own) else {
            return Err(WriteError::new(own.unwrap_or(rule).describe()));
        };
        let group = first_rule.group_statement(&rules[index..], puzzle.size());
        let (statement, count) = group.unwrap_or_else(|| (first_rule.statement(), 1));
        all.push(PuzzleStatement {
            statement,
            puzzle,
            first_rule,
            indices: index..index + count,
        });
        index += count;
    }
    Ok(all)
}

/// For a format with values in a grid: the value that each cell is fixed to, in reading order, and
/// the other statements. A second value for a cell is among those, if it disagrees.
pub(super) fn givens_and_others(
    puzzle: &Puzzle,
) -> Result<(Vec<Option<Value>>, Vec<PuzzleStatement<'_>>), WriteError> {
    let size = puzzle.size();
    let (mut givens, mut others) = (vec![None; size * size], statements(puzzle)?);
    others.retain(|statement| match statement.fixed() {
        Some((cell, value)) => *givens[cell.index(size)].get_or_insert(value) != value,
        None => true,
    });
    Ok((givens, others))
}
