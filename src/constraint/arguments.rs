//! What several rules do with their arguments: check them, and cut them into parts.

use super::Constraint;
use crate::grid::{Cell, Value};

pub(super) fn check_value(value: Value, values: &[Value]) -> Result<(), String> {
    match values.contains(&value) {
        true => Ok(()),
        false => Err(format!("{value} is not one of the puzzle's values")),
    }
}

/// Fails if a rule that was made for a grid of `size` is in another.
pub(super) fn check_size(
    rule: &dyn Constraint,
    size: usize,
    values: &[Value],
) -> Result<(), String> {
    match size == values.len() {
        true => Ok(()),
        false => Err(format!(
            "{} is not for a grid of size {}",
            rule.describe(),
            values.len()
        )),
    }
}

/// Fails if a rule that reads its values as places in a line has any others than 1 to N.
pub(super) fn check_places(rule: &dyn Constraint, values: &[Value]) -> Result<(), String> {
    match values.iter().copied().eq((1..).take(values.len())) {
        true => Ok(()),
        false => Err(format!(
            "{} reads a value as a place, so the values must be 1 to {}",
            rule.describe(),
            values.len()
        )),
    }
}

/// Fails if a rule has fewer than `least` cells.
pub(super) fn check_length(rule: &dyn Constraint, least: usize) -> Result<(), String> {
    match rule.cells().len() {
        count if count < least => Err(format!(
            "{} needs at least {least} cells, not {count}",
            rule.describe()
        )),
        _ => Ok(()),
    }
}

/// The total of some values, which cannot overflow.
pub(super) fn total(values: &[Value]) -> i64 {
    values.iter().copied().map(i64::from).sum()
}

/// Cuts the values of a rule's cells into those of its `parts`.
pub(super) fn cut_like<'v>(parts: &[Vec<Cell>], mut values: &'v [Value]) -> Vec<&'v [Value]> {
    let cut = |part: &Vec<Cell>| values.split_off(..part.len()).unwrap_or_default();
    parts.iter().map(cut).collect()
}

/// Lists of cells, as a constructor takes them.
pub(super) fn collect_parts(
    parts: impl IntoIterator<Item: IntoIterator<Item = Cell>>,
) -> Vec<Vec<Cell>> {
    parts.into_iter().map(Vec::from_iter).collect()
}

/// Fails unless there are `least` parts or more, each with a cell.
pub(super) fn check_parts(
    rule: &dyn Constraint,
    parts: &[Vec<Cell>],
    least: usize,
) -> Result<(), String> {
    match parts.len() >= least && !parts.iter().any(Vec::is_empty) {
        true => Ok(()),
        false => Err(format!(
            "{} needs {least} or more lists of cells, none of them empty",
            rule.describe()
        )),
    }
}
