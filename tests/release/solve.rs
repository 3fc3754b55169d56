//! `Solver`, and what its searches report.

use std::time::Duration;

use kenken::{
    Algorithm, GaveUp, Grid, Outcome, ParameterError, Puzzle, Solutions, Solver, Verdict,
};

use crate::{NO_SOLUTION, kenken, kenken_solution};

const _: fn() -> Solver = Solver::new;
const _: fn(Solver, Algorithm) -> Solver = Solver::algorithm;
const _: fn(Solver, usize) -> Solver = Solver::threads;
const _: fn(Solver, Duration) -> Solver = Solver::timeout;
const _: [fn(Solver, u64) -> Solver; 2] = [Solver::step_limit, Solver::seed];
const _: fn(Solver) -> Solver = Solver::propagate_first;
const _: fn(Solver, &str, f64) -> Result<Solver, ParameterError> = Solver::parameter;
const _: fn(&Solver, &Puzzle) -> Outcome = Solver::solve;
const _: fn(&Solver, &Puzzle, u64) -> Outcome = Solver::count;
const _: for<'p> fn(&Solver, &'p Puzzle) -> Solutions<'p> = Solver::solutions;
const _: fn(&Solver, &[Puzzle]) -> Vec<Outcome> = Solver::solve_batch;
const _: fn(&Solver, &[Puzzle], u64) -> Vec<Outcome> = Solver::count_batch;
const _: fn(&Solutions<'static>) -> u64 = Solutions::steps;
const _: fn(&Outcome) -> Verdict = Outcome::verdict;
const _: fn(&Outcome) -> Option<&Grid> = Outcome::solution;
const _: fn(Outcome) -> Option<Grid> = Outcome::into_solution;
const _: [fn(&Outcome) -> u64; 2] = [Outcome::count, Outcome::steps];
const _: fn(&Outcome) -> Option<u64> = Outcome::restarts;
const _: fn(&Outcome) -> Option<u32> = Outcome::best_cost;
const _: fn(&Outcome) -> Option<&GaveUp> = Outcome::gave_up;
const _: fn(Box<str>) -> GaveUp = GaveUp::Refused;

pub const EXACT: [Algorithm; 4] = [
    Algorithm::Auto,
    Algorithm::Propagate,
    Algorithm::Dfs,
    Algorithm::ExactCover,
];

/// Each local search, with a setting for each of its parameters.
pub const LOCAL: [(Algorithm, &str); 6] = [
    (
        Algorithm::Genetic,
        "population=20 selection=roulette selection=random selection=tournament tournament=3 crossover=0.4 mutation=0.9 patience=999",
    ),
    (Algorithm::HillClimb, "patience=999"),
    (Algorithm::BetaHillClimb, "beta=0.2 patience=999"),
    (Algorithm::GreatDeluge, "fall=0.001"),
    (Algorithm::Tabu, "tenure=5 sample=30 patience=999"),
    (
        Algorithm::Anneal,
        "temperature=0.6 final-temperature=0.2 cooling=0.9 stage=999",
    ),
];

#[test]
fn every_exact_search_reaches_each_verdict() {
    let (empty, broken) = (Puzzle::new(3).unwrap(), NO_SOLUTION.parse().unwrap());
    for algorithm in EXACT {
        let solver = Solver::default()
            .algorithm(algorithm)
            .threads(2)
            .timeout(Duration::MAX);
        for (puzzle, limit, verdict, count) in [
            (&kenken(), 1, Verdict::Solvable, 1),
            (&kenken(), 2, Verdict::Unique, 1),
            (&empty, 5, Verdict::Several, 5),
            (&empty, u64::MAX, Verdict::Several, 12),
            (&broken, 2, Verdict::NoSolution, 0),
        ] {
            let outcome = solver.count(puzzle, limit);
            assert_eq!(
                (outcome.verdict(), outcome.count()),
                (verdict, count),
                "{algorithm:?}"
            );
            assert_eq!(
                outcome.solution().map(|grid| puzzle.verify(grid)),
                (count > 0).then_some(Ok(()))
            );
            assert_eq!(
                (outcome.gave_up(), outcome.restarts(), outcome.best_cost()),
                (None, None, None)
            );
        }
        let outcome = solver.solve(&kenken());
        assert!(outcome.steps() >= 1);
        assert_eq!(outcome.into_solution(), Some(kenken_solution()));
    }
}

#[test]
fn solutions_come_once_each_and_on_demand() {
    let (small, endless) = (Puzzle::new(3).unwrap(), Puzzle::new(8).unwrap());
    for algorithm in EXACT {
        let solver = Solver::new().algorithm(algorithm);
        let mut all: Vec<Grid> = solver.solutions(&small).map(Result::unwrap).collect();
        all.sort();
        assert!(all.len() == 12 && all.is_sorted_by(|a, b| a < b));
        assert!(all.iter().all(|grid| small.verify(grid).is_ok()));

        let mut solutions = solver.solutions(&endless);
        endless.verify(&solutions.next().unwrap().unwrap()).unwrap();
        assert!(solutions.steps() >= 1);
    }
}

#[test]
fn a_batch_keeps_its_order() {
    let sudoku: Puzzle = include_str!("stored/sudoku-line.txt").parse().unwrap();
    let puzzles = [
        sudoku,
        NO_SOLUTION.parse().unwrap(),
        Puzzle::new(3).unwrap(),
        kenken(),
    ];
    for threads in [0, 1, 3] {
        let solver = Solver::new().threads(threads);
        let counts: Vec<u64> = solver
            .count_batch(&puzzles, 7)
            .iter()
            .map(Outcome::count)
            .collect();
        assert_eq!(counts, [1, 0, 7, 1]);
        let solved: Vec<_> = (puzzles.iter().zip(solver.solve_batch(&puzzles)))
            .map(|(puzzle, outcome)| {
                outcome
                    .solution()
                    .is_some_and(|grid| puzzle.verify(grid).is_ok())
            })
            .collect();
        assert_eq!(solved, [true, false, true, true]);
    }
}

#[test]
fn a_limit_is_the_reason_for_giving_up() {
    let endless = Puzzle::new(9).unwrap();
    for algorithm in EXACT {
        let solver = Solver::new().algorithm(algorithm);
        for (solver, reason) in [
            (solver.clone().step_limit(1), GaveUp::StepLimit),
            (solver.timeout(Duration::ZERO), GaveUp::Timeout),
        ] {
            let outcome = solver.count(&endless, u64::MAX);
            assert_eq!(
                (outcome.verdict(), outcome.gave_up()),
                (Verdict::GaveUp, Some(&reason))
            );
            assert_eq!(solver.solutions(&endless).last(), Some(Err(reason)));
        }
    }
}

#[test]
fn a_local_search_takes_its_parameters_and_repeats_with_a_seed() {
    for (algorithm, settings) in LOCAL {
        let mut solver = Solver::new().algorithm(algorithm).seed(3);
        for setting in settings.split(' ') {
            let (name, value) = setting.split_once('=').unwrap();
            assert!(solver.clone().parameter(name, -1).is_err(), "{name}");
            solver = solver.parameter(name, value).unwrap();
        }
        let outcome = solver.solve(&kenken());
        assert_eq!(
            outcome.solution(),
            Some(&kenken_solution()),
            "{algorithm:?}"
        );
        assert_eq!(
            (outcome.verdict(), outcome.best_cost()),
            (Verdict::Solvable, Some(0))
        );
        assert!(outcome.restarts().is_some());
        assert_eq!(solver.solve(&kenken()), outcome);
        assert_eq!(
            solver.clone().propagate_first().solve(&kenken()).solution(),
            outcome.solution()
        );
        assert!(solver.parameter("no-such-parameter", 1).is_err());
    }
}

#[test]
fn a_local_search_neither_counts_nor_rules_out() {
    let broken: Puzzle = "3\n1..\n1..\n...".parse().unwrap();
    for (algorithm, _) in LOCAL {
        let solver = Solver::new().algorithm(algorithm).step_limit(1000);
        assert!(matches!(
            solver.count(&kenken(), 2).gave_up(),
            Some(GaveUp::Refused(_))
        ));
        let outcome = solver.solve(&broken);
        let Some(&GaveUp::NotFound { best_cost, .. }) = outcome.gave_up() else {
            panic!("{outcome:?}");
        };
        assert!(best_cost > 0);
        assert_eq!(
            (outcome.verdict(), outcome.best_cost()),
            (Verdict::GaveUp, Some(best_cost))
        );
    }
}
