//! Random mixtures of every rule in the registry, against a list of all Latin squares.

mod alone;

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::derive::Derived;
use super::plan::{Plan, TUNED};
use super::{Algorithm, Budget, GaveUp, Solver, engine};
use crate::constraint::{Given, samples};
use crate::grid::{Cell, Grid};
use crate::model::brute_force::Rng;
use crate::model::{Cage, Operator};
use crate::puzzle::Puzzle;

/// The digits of every Latin square of this size, found with no pruning but that of repeats.
fn latin_squares(size: usize) -> Vec<Vec<u8>> {
    (0..size * size).fold(vec![Vec::new()], |starts, index| {
        let longer = starts.iter().flat_map(|start: &Vec<u8>| {
            let seen = |other: usize| other / size == index / size || other % size == index % size;
            let fits =
                move |digit: &u8| !(0..index).any(|other| seen(other) && start[other] == *digit);
            (0..size as u8)
                .filter(fits)
                .map(move |digit| [&start[..], &[digit]].concat())
        });
        longer.collect()
    })
}

/// Each puzzle with all its solutions, which only the rules' naive checks have chosen.
static MIXTURES: LazyLock<Vec<(Puzzle, Vec<Grid>)>> = LazyLock::new(|| {
    let mut rng = Rng::seed_from_u64(3);
    let mut mixtures = Vec::new();
    for (size, count) in [(2, 20), (3, 80), (4, 500), (5, 12)] {
        let squares = latin_squares(size);
        for _ in 0..count {
            let puzzle = samples::mixture(size, &mut rng);
            let grid = |digits: &Vec<u8>| {
                Grid::from_digits(puzzle.value_set(), digits.iter().map(|&digit| digit.into()))
            };
            let holds = |grid: &Grid| {
                (puzzle.constraints()).all(|rule| {
                    rule.is_satisfied(&Vec::from_iter(rule.cells().iter().map(|&cell| grid[cell])))
                })
            };
            let solutions = squares.iter().map(grid).filter(holds).collect();
            mixtures.push((puzzle, solutions));
        }
    }
    mixtures
});

#[test]
fn every_algorithm_agrees_with_brute_force_or_refuses() {
    for (puzzle, solutions) in MIXTURES.iter() {
        for &algorithm in Algorithm::ALL {
            let solver = Solver::new().algorithm(algorithm);
            let outcome = match algorithm.is_exact() {
                true => solver.count(puzzle, u64::MAX),
                false => solver.step_limit(200).solve(puzzle),
            };
            assert!(
                outcome
                    .solution()
                    .is_none_or(|grid| solutions.contains(grid)),
                "{algorithm:?} {puzzle:?}"
            );
            match outcome.gave_up() {
                Some(GaveUp::Refused(reason)) => {
                    let mut rules = 0..puzzle.constraints().len();
                    assert!(
                        rules.any(|rule| reason.contains(&puzzle.name_rule(rule))),
                        "{reason}"
                    );
                }
                _ if algorithm.is_exact() => assert_eq!(
                    outcome.count(),
                    solutions.len() as u64,
                    "{algorithm:?} {puzzle:?}"
                ),
                _ => {}
            }
        }
    }
}

fn count_with(solutions: &[Grid], cell: Cell, value: i32) -> u64 {
    solutions.iter().filter(|grid| grid[cell] == value).count() as u64
}

#[test]
fn candidates_and_their_counts_are_those_of_brute_force() {
    for (number, (puzzle, solutions)) in MIXTURES.iter().enumerate() {
        let algorithm = [Algorithm::Auto, Algorithm::Propagate][number % 2];
        let (solver, limit) = (
            Solver::new().algorithm(algorithm).threads(1 + number % 3),
            [1, 1, 2, 7, u64::MAX][number % 5],
        );
        // The solutions of a small grid can all be listed, so the probes are also tried alone.
        for survey in [
            solver.candidates(puzzle, limit),
            solver.survey(puzzle, limit, 2),
        ] {
            assert_eq!(survey.gave_up(), None);
            for cell in puzzle.cells() {
                assert_eq!(survey.open(cell).next(), None);
                for &value in puzzle.values() {
                    let count = count_with(solutions, cell, value).min(limit);
                    assert_eq!(
                        survey.count(cell, value),
                        count,
                        "{value} at {cell} in {puzzle:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_survey_that_gives_up_claims_only_what_is_true() {
    let (mut open, mut proved) = (0, 0);
    for (number, (puzzle, solutions)) in MIXTURES.iter().enumerate() {
        let survey = Solver::new()
            .step_limit(number as u64 % 60)
            .survey(puzzle, 3, 2);
        for cell in puzzle.cells() {
            for &value in puzzle.values() {
                let (found, count) = (
                    survey.count(cell, value),
                    count_with(solutions, cell, value),
                );
                let is_open = survey.open(cell).any(|other| other == value);
                assert!(
                    found <= count && (found > 0 || is_open || count == 0),
                    "{puzzle:?}"
                );
                assert!(survey.gave_up().is_some() || (!is_open && found == count.min(3)));
                open += usize::from(is_open);
                proved += usize::from(found > 0 && survey.gave_up().is_some());
            }
        }
    }
    assert!(open.min(proved) > 1000, "{open} {proved}");
}

#[test]
fn estimates_are_unbiased_and_inside_their_intervals_as_often_as_claimed() {
    let (mut ratios, mut inside) = (Vec::new(), 0);
    for (seed, (puzzle, solutions)) in MIXTURES.iter().enumerate() {
        let estimate = Solver::new()
            .seed(seed as u64)
            .sample(puzzle, &mut 0)
            .unwrap();
        let count = solutions.len() as f64;
        let Some(estimate) = estimate else {
            assert_eq!(count, 0.0, "{puzzle:?}");
            continue;
        };
        let is_inside = (estimate.low()..=estimate.high()).contains(&count);
        // A tree that is never wider than the walkers is counted in full.
        if estimate.high() - estimate.low() > 0.001 {
            ratios.push(estimate.value() / count);
            inside += usize::from(is_inside);
        } else {
            assert!(
                (estimate.value() / count - 1.0).abs() < 0.05,
                "{estimate} for {count}"
            );
        }
    }
    let (count, mean) = (
        ratios.len(),
        ratios.iter().sum::<f64>() / ratios.len() as f64,
    );
    assert!(
        count > 100 && (mean - 1.0).abs() < 0.004,
        "{mean} over {count}"
    );
    assert!(
        (90..=99).contains(&(100 * inside / count)),
        "{inside} of {count}"
    );
}

#[test]
fn a_merged_sum_changes_no_count() {
    let (mut rng, mut derived_count) = (Rng::seed_from_u64(8), 0);
    for number in 0..60 {
        let mut puzzle = Puzzle::new(6).unwrap();
        puzzle.add_boxes(2, 3).unwrap();
        let grid = Solver::new()
            .solutions(&puzzle)
            .nth(97 * number)
            .unwrap()
            .unwrap();
        let is_extreme = |&cell: &Cell| (grid[cell] > 3) == (number % 2 == 0);
        let (extreme, others): (Vec<Cell>, Vec<Cell>) = puzzle.cells().partition(is_extreme);
        for _ in 0..4 {
            let cells = extreme.sample(&mut rng, 9).copied().collect::<Vec<_>>();
            let total: i32 = cells.iter().map(|&cell| grid[cell]).sum();
            puzzle.add(Cage::new(Operator::Add, total, cells)).unwrap();
        }
        for &cell in others.sample(&mut rng, 8) {
            puzzle.add(Given::new(cell, grid[cell])).unwrap();
        }
        let derived = Derived::of(&puzzle.model()).unwrap();
        derived_count += usize::from(!derived.merged.is_empty());
        let [with, without] = [derived, Derived::default()].map(|derived| {
            let search = engine::search(puzzle.model().into(), derived, TUNED.strong_listing);
            Plan::only(&puzzle, search)
                .count(&mut Budget::unlimited(), u64::MAX)
                .0
        });
        assert!(with == without && with > 0, "{with} {without} {puzzle:?}");
    }
    assert!(derived_count > 20, "only {derived_count}");
}
