//! Pruning for a cage of any size, in time linear in its candidates. Nothing is enumerated.

use std::ops::RangeInclusive;

use super::{Operator, Target, power};
use crate::model::candidates::{Candidates, Contradiction};

type Pruned = Result<(), Contradiction>;

pub(super) fn prune(operator: Operator, target: Target, cells: &mut Candidates<'_>) -> Pruned {
    match operator {
        Operator::Add | Operator::Equals => sum_within(target.clamped()..=target.clamped(), cells),
        Operator::Subtract => difference(target.clamped(), cells),
        Operator::Multiply => product(target.magnitude(), cells),
        Operator::Divide => quotient(target.magnitude(), cells),
        Operator::Modulo | Operator::Power if cells.positions().len() == 2 => {
            cells.keep_pairs(|a, b| operator.makes(target, &[a, b]))
        }
        Operator::Modulo => Ok(()),
        Operator::Power => cells.require_one(|value| power::may_be_base(value, target)),
        Operator::Or => bitwise_or(target.clamped(), cells),
        Operator::Hidden | Operator::AddOrMultiply => cells.keep_any(
            operator.readings(cells.positions().len()),
            |&reading, cells| prune(reading, target, cells),
        ),
    }
}

fn sum_within(allowed: RangeInclusive<i64>, cells: &mut Candidates<'_>) -> Pruned {
    let least: i64 = cells.positions().map(|i| i64::from(cells.min(i))).sum();
    let most: i64 = cells.positions().map(|i| i64::from(cells.max(i))).sum();
    cells.positions().try_for_each(|i| {
        let lowest = allowed.start() - (most - i64::from(cells.max(i)));
        let highest = allowed.end() - (least - i64::from(cells.min(i)));
        cells.retain(i, |value| (lowest..=highest).contains(&value.into()))
    })
}

/// `first − rest = target`, so the whole cage sums to `2 × first − target`.
fn difference(target: i64, cells: &mut Candidates<'_>) -> Pruned {
    let lowest = cells.positions().map(|i| cells.min(i)).min();
    let highest = cells.positions().map(|i| cells.max(i)).max();
    let sum = |first: Option<i32>| 2 * i64::from(first.unwrap_or(0)) - target;
    sum_within(sum(lowest)..=sum(highest), cells)
}

/// Signs are left to the check of the filled cage.
fn product(target: u128, cells: &mut Candidates<'_>) -> Pruned {
    if target == 0 {
        return cells.require_one(|value| value == 0);
    }
    let mut rest = target;
    for value in cells.positions().filter_map(|i| cells.fixed(i)) {
        if !rest.is_multiple_of(size(value)) {
            return Err(Contradiction);
        }
        rest /= size(value);
    }
    for i in cells.positions() {
        if cells.fixed(i).is_none() {
            cells.retain(i, |value| rest.is_multiple_of(size(value)))?;
        }
    }
    let most = cells.positions().map(|i| largest_size(cells, i));
    if most.fold(1, u128::saturating_mul) < target {
        return Err(Contradiction);
    }
    product_at_most(target, cells)
}

/// `first ÷ rest = target`, so the whole cage multiplies to `first² ÷ target`.
fn quotient(target: u128, cells: &mut Candidates<'_>) -> Pruned {
    if target == 0 {
        return product(0, cells);
    }
    (cells.positions()).try_for_each(|i| cells.remove(i, 0))?;
    let first = cells.positions().map(|i| largest_size(cells, i)).max();
    product_at_most(first.unwrap_or(0).pow(2) / target, cells)
}

fn bitwise_or(target: i64, cells: &mut Candidates<'_>) -> Pruned {
    (cells.positions())
        .try_for_each(|i| cells.retain(i, |value| i64::from(value) & !target == 0))?;
    (0..i32::BITS)
        .filter(|bit| target >> bit & 1 == 1)
        .try_for_each(|bit| cells.require_one(|value| value >> bit & 1 == 1))
}

/// No cell may hold zero.
fn product_at_most(limit: u128, cells: &mut Candidates<'_>) -> Pruned {
    let least = (cells.positions())
        .try_fold(1, |product: u128, i| {
            product.checked_mul(smallest_size(cells, i))
        })
        .ok_or(Contradiction)?;
    cells.positions().try_for_each(|i| {
        let largest = limit / (least / smallest_size(cells, i));
        cells.retain(i, |value| size(value) <= largest)
    })
}

fn size(value: i32) -> u128 {
    value.unsigned_abs().into()
}

fn smallest_size(cells: &Candidates<'_>, position: usize) -> u128 {
    cells.values(position).map(size).fold(u128::MAX, u128::min)
}

fn largest_size(cells: &Candidates<'_>, position: usize) -> u128 {
    size(cells.min(position)).max(size(cells.max(position)))
}
