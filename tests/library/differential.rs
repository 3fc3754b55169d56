//! The fast searches against the plain ones.

use kenken::{Algorithm, Grid, Puzzle, Solver};

use crate::random;

pub fn all_solutions(puzzle: &Puzzle, algorithm: Algorithm) -> Vec<Grid> {
    let solutions = Solver::new().algorithm(algorithm).solutions(puzzle);
    let mut solutions: Vec<Grid> = solutions.map(Result::unwrap).collect();
    solutions.sort();
    solutions
}

#[test]
fn every_exact_search_agrees_with_brute_force() {
    let mut seen = [0; 3];
    for seed in 0..800 {
        let size = [1, 2, 3, 3, 4, 4, 4, 4][seed as usize % 8];
        let puzzle = random::puzzle(&mut random::seeded(seed), size, 2 + seed as usize % 11);
        let expected = random::brute_force(&puzzle);
        seen[expected.len().min(2)] += 1;
        for &algorithm in Algorithm::ALL
            .iter()
            .filter(|algorithm| algorithm.is_exact())
        {
            assert_eq!(
                all_solutions(&puzzle, algorithm),
                expected,
                "seed {seed}, {algorithm:?}"
            );
        }
    }
    assert!(
        seen.iter().all(|&count| count > 30),
        "none, one and many: {seen:?}"
    );
}

#[test]
fn the_engine_agrees_with_dfs_on_larger_grids() {
    let mut compared = 0;
    for seed in 0..150 {
        let size = 5 + seed as usize % 2;
        let puzzle = random::puzzle(&mut random::seeded(seed), size, 3 + seed as usize % 7);
        let dfs = Solver::new().algorithm(Algorithm::Dfs).step_limit(20_000);
        let expected = dfs.count(&puzzle, u64::MAX);
        if expected.gave_up().is_none() {
            compared += 1;
            let found = all_solutions(&puzzle, Algorithm::Auto);
            assert_eq!(found.len() as u64, expected.count(), "seed {seed}");
            assert!(
                found.iter().all(|grid| puzzle.verify(grid).is_ok()),
                "seed {seed}"
            );
        }
    }
    assert!(compared > 40, "only {compared} puzzles were small enough");
}

#[test]
fn wide_masks_give_valid_solutions() {
    let mut solved = 0;
    for (seed, size) in (0..).zip([12, 16, 17, 20, 32, 33, 40, 64].repeat(2)) {
        let mut rng = random::seeded(seed);
        let mut puzzle = Puzzle::new(size).unwrap();
        let grid = random::square(&mut rng, puzzle.values(), 1);
        for (index, cells) in random::all_cells(size).chunks(3).enumerate() {
            let operator = random::OPERATORS[index % 5];
            puzzle.add(random::cage_in(&grid, operator, cells)).unwrap();
            puzzle
                .add(kenken::Given::new(cells[0], grid[cells[0]]))
                .unwrap();
            if let Some(&cell) = cells.get(1).filter(|_| index % 7 > 0) {
                puzzle.add(kenken::Given::new(cell, grid[cell])).unwrap();
            }
        }
        let outcome = Solver::new().solve(&puzzle);
        solved += usize::from(puzzle.verify(outcome.solution().unwrap()).is_ok());
    }
    assert_eq!(solved, 16);
}

#[test]
fn a_batch_agrees_with_single_puzzles_on_any_number_of_threads() {
    let lines = include_str!("../../puzzles/sudoku-lines.txt").lines();
    let mut puzzles: Vec<Puzzle> = lines.map(|line| line.parse().unwrap()).collect();
    puzzles.extend((0..40).map(|seed| random::puzzle(&mut random::seeded(seed), 4, 3)));
    puzzles.push(".".repeat(81).parse().unwrap());

    let batch = Solver::new().count_batch(&puzzles, 5);
    for (puzzle, outcome) in puzzles.iter().zip(&batch) {
        assert_eq!(outcome.count(), Solver::new().count(puzzle, 5).count());
        assert!(
            outcome
                .solution()
                .is_none_or(|grid| puzzle.verify(grid).is_ok())
        );
    }
    assert_eq!(Solver::new().threads(3).count_batch(&puzzles, 5), batch);
}
