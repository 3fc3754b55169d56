//! The kernel, split and handed over, against the engine alone.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::*;
use crate::constraint::{Given, Inequality};
use crate::grid::Cell;
use crate::model::Cage;
use crate::solve::search::drain;
use crate::{Algorithm, Solver};

/// Cages that need not be connected, with some left out and some clues wrong.
fn random_puzzle(size: usize, rng: &mut Rng) -> Puzzle {
    let mut puzzle = Puzzle::new(size).unwrap();
    let mut shifts: Vec<usize> = (0..size).collect();
    shifts.shuffle(rng);
    let value = |cell: &Cell| ((shifts[cell.row()] + cell.column()) % size + 1) as i64;
    let mut free: Vec<Cell> = puzzle.cells().collect();
    free.sort_by_cached_key(|cell| cell.index(size) + rng.random_range(0..size));
    while !free.is_empty() {
        let count = [1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5, 7][rng.random_range(0..13)];
        let cells = free.split_off(free.len().saturating_sub(count));
        let values: Vec<i64> = cells.iter().map(value).collect();
        let (sum, product) = (values.iter().sum::<i64>(), values.iter().product::<i64>());
        let top = *values.iter().max().unwrap();
        let (operator, target) = match rng.random_range(0..5) {
            0 if 2 * top >= sum => (Operator::Subtract, 2 * top - sum),
            1 if top * top % product == 0 => (Operator::Divide, top * top / product),
            2 => (Operator::Hidden, sum),
            3 => (Operator::Add, sum),
            _ => (Operator::Multiply, product),
        };
        let cage = Cage::new(
            operator,
            target + i64::from(rng.random_ratio(1, 100)),
            cells,
        );
        match rng.random_range(0..12) {
            0 => {}
            1 => puzzle.add(cage.distinct()).unwrap(),
            _ => puzzle.add(cage).unwrap(),
        }
    }
    puzzle
}

fn nearly_stalled<'p, const PAIRS: usize>(
    puzzle: &'p Puzzle,
    lines: &'static Lines<PAIRS>,
) -> Boxed<'p> {
    let tiling = Tiling::new(puzzle, pieces::of(puzzle).unwrap(), lines);
    Box::new(Tiling {
        failures: PATIENCE - 2,
        ..tiling
    })
}

#[test]
fn no_solution_is_lost_or_repeated() {
    let (mut rng, mut hand_overs, mut verdicts) = (Rng::seed_from_u64(1), 0, [0; 3]);
    let plain = Solver::new()
        .algorithm(Algorithm::Propagate)
        .step_limit(3000);
    for (case, size) in (0..600).zip((2..=MAX_SIZE).cycle()) {
        let puzzle = random_puzzle(size, &mut rng);
        let solutions = plain.solutions(&puzzle).collect::<Result<Vec<Grid>, _>>();
        let (Ok(mut expected), Some(kernel)) = (solutions, search(&puzzle)) else {
            continue;
        };
        expected.sort();
        verdicts[expected.len().min(2)] += 1;
        assert_eq!(drain(kernel, true, &mut 0), expected, "case {case}");
        let impatient = match size {
            ..8 => nearly_stalled(&puzzle, &SMALL[size - 2]),
            _ => nearly_stalled(&puzzle, &LARGE[size - 8]),
        };
        assert_eq!(
            drain(impatient, true, &mut hand_overs),
            expected,
            "case {case}"
        );
    }
    assert!(
        verdicts.iter().all(|&count| count > 50) && hand_overs > 20,
        "{verdicts:?}, {hand_overs} hand-overs"
    );
}

#[test]
fn other_rules_stay_with_the_engine() {
    let [a, b, c] = [0, 1, 2].map(|column| Cell::new(0, column));
    let mut puzzle = Puzzle::new(4).unwrap();
    assert!(search(&puzzle).is_none());
    puzzle.add(Cage::new(Operator::Add, 5, [a, b])).unwrap();
    assert!(search(&puzzle).is_some());

    let mut others = [(); 4].map(|()| puzzle.clone());
    others[0].add(Cage::new(Operator::Add, 5, [b, c])).unwrap();
    others[1].add(Given::new(a, 1)).unwrap();
    others[2].add(Inequality::new(c, Cell::new(0, 3))).unwrap();
    others[3].add_boxes(2, 2).unwrap();
    assert!(others.iter().all(|other| search(other).is_none()));
}
