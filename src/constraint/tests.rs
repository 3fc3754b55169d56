//! One harness holds every rule's pruning, and the listing of fillings, against brute force.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::*;
use crate::grid::{Mask, Side, ValueSet};
use crate::model::{Cage, Operator, Scope};

fn cells(count: usize) -> impl Iterator<Item = Cell> {
    (0..count).map(|column| Cell::new(0, column))
}

fn random_masks(rng: &mut Rng, count: usize, size: usize) -> Vec<u64> {
    (0..count)
        .map(|_| rng.random::<u64>() & u64::all(size) | 1 << rng.random_range(0..size))
        .collect()
}

/// Every choice of one digit from each mask that satisfies the rule.
fn brute_force(rule: &dyn Constraint, values: &ValueSet, masks: &[u64]) -> Vec<Vec<usize>> {
    let mut choices = vec![Vec::new()];
    for mask in masks {
        let extend = |choice: &Vec<usize>| {
            mask.digits()
                .map(|digit| [choice, &[digit][..]].concat())
                .collect::<Vec<_>>()
        };
        choices = choices.iter().flat_map(extend).collect();
    }
    choices.retain(|choice| {
        rule.is_satisfied(
            &choice
                .iter()
                .map(|&digit| values.value(digit))
                .collect::<Vec<_>>(),
        )
    });
    choices
}

/// Pruning must keep every digit of a satisfying choice, and must sometimes remove another.
#[track_caller]
fn check_pruning<R: Constraint>(make: impl Fn(&mut Rng, &[Value]) -> R) {
    let mut narrowed = 0;
    for seed in 0..400 {
        let mut rng = Rng::seed_from_u64(seed);
        let values =
            ValueSet::new(([1, 1, 0, -2][seed as usize % 4]..).take(rng.random_range(3..=6)))
                .unwrap();
        let rule = make(&mut rng, values.as_slice());
        let before = random_masks(&mut rng, rule.cells().len(), values.len());
        let mut after = before.clone();
        let result = rule.prune(&mut Candidates::new(&values, &mut after));
        for choice in brute_force(&rule, &values, &before) {
            let is_kept = choice
                .iter()
                .zip(&after)
                .all(|(&digit, mask)| mask.contains(digit));
            assert!(
                result.is_ok() && is_kept,
                "{rule:?} on {values:?} and {before:?} lost {choice:?}"
            );
        }
        narrowed += usize::from(result.is_ok() && after != before);
    }
    assert!(narrowed >= 5, "it pruned only {narrowed} times");
}

/// A cage whose target is one that some values make.
fn random_cage(rng: &mut Rng, values: &[Value], operator: Operator) -> Cage {
    let count = if operator == Operator::Modulo {
        2
    } else {
        rng.random_range(2..=4)
    };
    let filling: Vec<Value> = (0..count).map(|_| *values.choose(rng).unwrap()).collect();
    let target = operator
        .results(&filling)
        .choose(rng)
        .copied()
        .unwrap_or(1.into());
    let cage = Cage::new(operator, target, cells(count));
    if rng.random_bool(0.2) {
        cage.distinct()
    } else {
        cage
    }
}

#[test]
fn cages_prune_soundly() {
    use Operator::*;
    for operator in [
        Add,
        Subtract,
        Multiply,
        Divide,
        Hidden,
        AddOrMultiply,
        Modulo,
        Power,
        Or,
    ] {
        check_pruning(|rng, values| random_cage(rng, values, operator));
    }
}

#[test]
fn the_other_rules_prune_soundly() {
    let [a, b] = [Cell::new(0, 0), Cell::new(0, 1)];
    check_pruning(|rng, values| Given::new(a, *values.choose(rng).unwrap()));
    check_pruning(|rng, values| Marks::new(a, values.sample(rng, 2).copied()));
    check_pruning(|rng, _| Region::new(cells(rng.random_range(2..=4))));
    check_pruning(|_, _| Inequality::new(a, b));
    check_pruning(|_, _| Adjacency::adjacent(a, b));
    check_pruning(|_, _| Adjacency::apart(a, b));
    check_pruning(|rng, values| {
        Towers::new(
            values.len(),
            Side::Left,
            0,
            rng.random_range(1..=values.len()),
        )
    });
}

#[test]
fn listed_fillings_are_exactly_those_that_satisfy_the_cage() {
    use Operator::*;
    for seed in 0..1500 {
        let mut rng = Rng::seed_from_u64(seed);
        let values = ValueSet::one_to(rng.random_range(2..=9));
        let operator = *[Add, Subtract, Multiply, Divide, Hidden, AddOrMultiply]
            .choose(&mut rng)
            .unwrap();
        let cage = random_cage(&mut rng, values.as_slice(), operator);
        let masks = random_masks(&mut rng, cage.cells().len(), values.len());

        let mut scope = Scope::new(masks.len(), |_, _| cage.is_distinct());
        scope.open[..masks.len()].copy_from_slice(&masks);
        let mut listed = BTreeSet::new();
        scope.of_cage(&cage, &mut |filling| {
            listed.insert(
                filling[..masks.len()]
                    .iter()
                    .map(|&digit| usize::from(digit))
                    .collect::<Vec<_>>(),
            );
        });
        assert_eq!(
            Vec::from_iter(listed),
            brute_force(&cage, &values, &masks),
            "{cage:?}"
        );
    }
}
