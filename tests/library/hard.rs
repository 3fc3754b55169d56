//! Puzzles on which a search could stall, and long counts. The tests beside the plan check which
//! searches run.

use std::collections::HashSet;

use kenken::{Algorithm, Cage, Cell, Given, Grid, Marks, Operator, Puzzle, Solver, Verdict};
use rand::RngExt;

use crate::random;

/// The verdict within a number of steps that only a search without a cliff stays under.
fn verdict(puzzle: &Puzzle) -> Verdict {
    let outcome = Solver::new().step_limit(20_000).solve(puzzle);
    assert!(
        outcome
            .solution()
            .is_none_or(|grid| puzzle.verify(grid).is_ok())
    );
    outcome.verdict()
}

#[test]
fn empty_grids_of_any_size_are_filled() {
    for (size, side) in [(25, 5), (36, 6), (64, 1)] {
        let mut puzzle = Puzzle::new(size).unwrap();
        if side > 1 {
            puzzle.add_boxes(side, side).unwrap();
        }
        assert_eq!(verdict(&puzzle), Verdict::Solvable);
    }
}

#[test]
fn huge_cages_are_never_enumerated() {
    let cells = random::all_cells(9);
    for (length, count, target, expected) in [
        (9, 9, 45, Verdict::Solvable),
        (9, 9, 44, Verdict::NoSolution),
        (81, 1, 405, Verdict::Solvable),
        (81, 1, 404, Verdict::NoSolution),
        (80, 1, 400, Verdict::Solvable),
        (80, 1, 395, Verdict::NoSolution),
    ] {
        let mut puzzle = Puzzle::new(9).unwrap();
        for cage in cells.chunks(length).take(count) {
            puzzle
                .add(Cage::new(Operator::Add, target, cage.iter().copied()))
                .unwrap();
        }
        assert_eq!(verdict(&puzzle), expected, "{length} cells, {target}+");
    }
}

#[test]
fn a_long_arrow_is_bounded_by_the_boxes_that_it_crosses() {
    let cell = |row, column| format!(" r{row}c{column}");
    // Five cells in each of six boxes add up to 90 or more.
    let five = |[row, column]: [usize; 2]| {
        [0, 1, 3, 4, 8].map(|place| cell(row + place / 3, column + place % 3))
    };
    let shaft = [[1, 1], [1, 4], [1, 7], [4, 1], [4, 4], [4, 7]]
        .map(five)
        .concat()
        .concat();
    let text = format!(
        "9\n{}. B 3\npill r9c8 r9c9 /{shaft}\n",
        ".........\n".repeat(9)
    );
    assert_eq!(
        verdict(&(text + "marks r9c8 7 8").parse().unwrap()),
        Verdict::NoSolution
    );
}

#[test]
fn sparse_contradictions_are_found() {
    let line = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    assert_eq!(verdict(&line.parse().unwrap()), Verdict::NoSolution);

    let mut pigeons = Puzzle::new(25).unwrap();
    (0..15).for_each(|column| {
        pigeons
            .add(Marks::new(Cell::new(0, column), 1..15))
            .unwrap()
    });
    assert_eq!(verdict(&pigeons), Verdict::NoSolution);
}

/// Every solution that `auto` lists is right and new, and other ways to count agree with it.
#[track_caller]
fn assert_counts_agree(puzzle: &Puzzle, limit: u64, oracle: Algorithm) {
    let found: Vec<Grid> = Solver::new()
        .solutions(puzzle)
        .take(limit as usize)
        .map(Result::unwrap)
        .collect();
    assert!(found.iter().all(|grid| puzzle.verify(grid).is_ok()));
    assert_eq!(found.iter().collect::<HashSet<_>>().len(), found.len());
    assert_eq!(
        Solver::new().algorithm(oracle).count(puzzle, limit).count(),
        found.len() as u64
    );
    assert_eq!(
        Solver::new().threads(3).count(puzzle, limit).count(),
        found.len() as u64
    );
    assert_eq!(
        Solver::new().threads(3).solve(puzzle).solution(),
        found.first()
    );
}

#[test]
fn counts_of_a_hard_large_sudoku_agree() {
    let hard: Puzzle = include_str!("../../puzzles/sudoku16.dat").parse().unwrap();
    let mut puzzle = Puzzle::new(16).unwrap();
    puzzle.add_boxes(4, 4).unwrap();
    for (cell, value) in hard.givens().skip(1) {
        puzzle.add(Given::new(cell, value)).unwrap();
    }
    assert_counts_agree(&puzzle, 1500, Algorithm::Propagate);
}

#[test]
fn counts_of_large_cages_agree() {
    for seed in 0..12 {
        let mut rng = random::seeded(seed);
        let mut puzzle = Puzzle::new(6).unwrap();
        let grid = random::square(&mut rng, puzzle.values(), 1);
        let mut cells = random::all_cells(6);
        cells.sort_by_key(|cell| (cell.row() / 2, cell.column()));
        for cage in cells.chunks(4 + seed as usize % 2) {
            let operator = if rng.random_ratio(1, 4) {
                Operator::Multiply
            } else {
                Operator::Add
            };
            puzzle.add(random::cage_in(&grid, operator, cage)).unwrap();
        }
        assert_counts_agree(&puzzle, 3000, Algorithm::ExactCover);
    }
}

#[test]
fn threads_share_one_large_count() {
    assert_eq!(
        Solver::new()
            .threads(4)
            .count(&Puzzle::new(5).unwrap(), u64::MAX)
            .count(),
        161_280
    );
    let sudoku = format!(
        "{}{}",
        ".".repeat(36),
        "369845721287169534521974368438526917796318452"
    )
    .parse()
    .unwrap();
    assert_counts_agree(&sudoku, 100_000, Algorithm::Propagate);
}
