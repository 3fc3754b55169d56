//! Counts that are known from the literature or by hand.

use std::time::Duration;

use kenken::{Algorithm, Cage, Cell, GaveUp, Operator, Puzzle, Solver, Verdict};

fn count(puzzle: &Puzzle) -> u64 {
    Solver::new().count(puzzle, u64::MAX).count()
}

#[test]
fn latin_squares() {
    let counts = (1..=5).map(|size| count(&Puzzle::new(size).unwrap()));
    assert_eq!(counts.collect::<Vec<_>>(), [1, 2, 12, 576, 161_280]);
}

#[test]
fn sudokus_of_size_four() {
    assert_eq!(
        count(&"4\n....\n....\n....\n....\n. B 2".parse().unwrap()),
        288
    );
}

#[test]
fn a_product_past_u128_does_not_overflow() {
    let factorial = |n: u128| (1..=n).product::<u128>();
    let row = |size| (0..size).map(|column| Cell::new(0, column));
    for (size, verdict) in [(34, Verdict::Solvable), (35, Verdict::NoSolution)] {
        let mut puzzle = Puzzle::new(size).unwrap();
        puzzle
            .add(Cage::new(Operator::Multiply, factorial(34), row(size)))
            .unwrap();
        assert_eq!(Solver::new().solve(&puzzle).verdict(), verdict);
    }
}

#[test]
fn limits_end_a_search_without_a_verdict() {
    let puzzle = Puzzle::new(9).unwrap();
    for algorithm in [Algorithm::Auto, Algorithm::Dfs] {
        let solver = Solver::new().algorithm(algorithm);
        let outcome = solver.clone().step_limit(5).solve(&puzzle);
        assert_eq!((outcome.verdict(), outcome.steps()), (Verdict::GaveUp, 5));
        let outcome = solver.timeout(Duration::ZERO).count(&puzzle, u64::MAX);
        assert_eq!(outcome.gave_up(), Some(&GaveUp::Timeout));
    }
}
