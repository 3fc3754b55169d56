//! The lockstep on every instruction set, split and handed over, against the engine alone.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::*;
use crate::constraint::Given;
use crate::grid::{Cell, Value};
use crate::model::{Cage, Operator};
use crate::solve::derive;
use crate::solve::search::{drain, next_solution};
use crate::{Algorithm, Puzzle, Solver};

fn plain() -> Solver {
    Solver::new()
        .algorithm(Algorithm::Propagate)
        .step_limit(4000)
}

/// An empty Sudoku, and a random solution of it.
fn sudoku(side: usize, rng: &mut Rng) -> (Puzzle, Grid) {
    let mut puzzle = Puzzle::new(side * side).unwrap();
    puzzle.add_boxes(side, side).unwrap();
    let (mut start, mut values) = (puzzle.clone(), puzzle.values().to_vec());
    for corner in (0..side * side).step_by(side) {
        values.shuffle(rng);
        for (i, &value) in values.iter().enumerate() {
            start
                .add(Given::new(
                    Cell::new(corner + i / side, corner + i % side),
                    value,
                ))
                .unwrap();
        }
    }
    (puzzle, Solver::new().solve(&start).into_solution().unwrap())
}

/// Some cages are left out, and some totals are wrong.
fn killer(rng: &mut Rng) -> Puzzle {
    let (mut puzzle, solution) = sudoku(3, rng);
    let mut free: Vec<Cell> = puzzle.cells().collect();
    while let Some(first) = free.pop() {
        let mut cells = vec![first];
        for _ in 1..[1, 2, 2, 2, 3, 3, 4, 5, 7, 9][rng.random_range(0..10)] {
            let fits = |cell: &Cell| {
                cell.neighbours(9).any(|other| cells.contains(&other))
                    && cells
                        .iter()
                        .all(|&other| solution[other] != solution[*cell])
            };
            let next = free.iter().rposition(fits).map(|index| free.remove(index));
            cells.extend(next);
        }
        let total = cells.iter().map(|&cell| solution[cell]).sum::<Value>()
            + Value::from(rng.random_ratio(1, 150));
        if rng.random_ratio(19, 20) {
            puzzle
                .add(Cage::new(Operator::Add, total, cells).distinct())
                .unwrap();
        }
    }
    puzzle
}

/// Some givens are wrong.
fn large_sudoku(rng: &mut Rng) -> Puzzle {
    let (mut puzzle, solution) = sudoku(4, rng);
    for cell in (0..256).map(|index| Cell::from_index(index, 16)) {
        let value = if rng.random_ratio(1, 600) {
            1
        } else {
            solution[cell]
        };
        if rng.random_ratio(12, 25) {
            puzzle.add(Given::new(cell, value)).unwrap();
        }
    }
    puzzle
}

fn in_order(lockstep: Lockstep<'_>) -> Vec<Grid> {
    let mut search: Boxed<'_> = Box::new(lockstep);
    let next = || {
        next_solution(&mut search, &mut Budget::unlimited())
            .unwrap()
            .then(|| search.solution())
    };
    std::iter::from_fn(next).collect()
}

fn check(make: fn(&mut Rng) -> Puzzle) -> usize {
    let (mut rng, mut hand_overs, mut verdicts) = (Rng::seed_from_u64(1), 0, [0; 3]);
    for case in 0..80 {
        let puzzle = make(&mut rng);
        let Ok(mut expected) = plain().solutions(&puzzle).collect::<Result<Vec<Grid>, _>>() else {
            continue;
        };
        expected.sort();
        verdicts[expected.len().min(2)] += 1;
        let model = puzzle.model();
        let Some(derived) = derive::sums(&model).filter(|_| !model.open.contains(&0)) else {
            assert_eq!(expected, [], "case {case}");
            continue;
        };
        let lockstep =
            |reported: &Reported, path| Lockstep::new(&model, &derived, reported, path).unwrap();

        let mut orders =
            Path::available().map(|path| in_order(lockstep(&Reported::default(), path)));
        let mut found = orders.next().unwrap();
        assert!(orders.all(|order| order == found), "case {case}");
        found.sort();
        assert_eq!(found, expected, "case {case}");

        let mut reported = Reported::default();
        if let Some(known) = expected.pop() {
            reported.accept(known.values().iter().map(|value| 1_u16 << (value - 1)));
        }
        let mut impatient = lockstep(&reported, Path::chosen());
        impatient.patience = impatient.patience.map(|_| case % 40);
        assert_eq!(
            drain(Box::new(impatient), true, &mut hand_overs),
            expected,
            "case {case}"
        );
    }
    assert!(verdicts[0] > 2 && verdicts[2] > 20, "{verdicts:?}");
    hand_overs
}

#[test]
fn killers_have_the_same_solutions() {
    assert_eq!(check(killer), 0);
}

#[test]
fn large_sudokus_have_the_same_solutions() {
    assert!(check(large_sudoku) > 10);
}

#[test]
fn other_rules_stay_with_the_engine() {
    let suits = |puzzle: &Puzzle| {
        Lockstep::new(&puzzle.model(), &[], &Reported::default(), Path::chosen()).is_some()
    };
    let mut puzzle = Puzzle::new(9).unwrap();
    assert!(!suits(&puzzle));
    puzzle.add_boxes(3, 3).unwrap();
    assert!(suits(&puzzle));

    let apart = [Cell::new(0, 0), Cell::new(4, 4)];
    for cage in [
        Cage::new(Operator::Add, 6, apart),
        Cage::new(Operator::Multiply, 6, apart).distinct(),
    ] {
        let mut caged = puzzle.clone();
        caged.add(cage).unwrap();
        assert!(!suits(&caged));
    }
    puzzle.add_diagonals();
    assert!(!suits(&puzzle));
}
