//! One puzzle of each size, each beside the plain search where that finishes.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use kenken::{Algorithm, Generator, Kind, Level, Puzzle, Solver};

const PUZZLE: &str = include_str!("../puzzles/puzzle.dat");

/// The plain search is left out where it needs more steps than this.
const DFS_STEPS: u64 = 300_000;

fn generated(kind: Kind, size: usize, count: usize) -> Vec<Puzzle> {
    let puzzles = Generator::new(kind, size).level(Level::Medium).puzzles(1);
    puzzles.take(count).map(Result::unwrap).collect()
}

fn beside_dfs(criterion: &mut Criterion, name: &str, puzzles: &[Puzzle], run: impl Fn(&Solver)) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    for algorithm in [Algorithm::Auto, Algorithm::Dfs] {
        let solver = Solver::new().algorithm(algorithm);
        let limited = solver.clone().step_limit(DFS_STEPS);
        if puzzles
            .iter()
            .all(|puzzle| limited.solve(puzzle).count() == 1)
        {
            group.bench_function(algorithm.name(), |bencher| bencher.iter(|| run(&solver)));
        }
    }
}

fn solve_one(criterion: &mut Criterion, name: &str, puzzle: &Puzzle) {
    beside_dfs(criterion, name, std::slice::from_ref(puzzle), |solver| {
        drop(black_box(solver.solve(puzzle)))
    });
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let parse = |text: &str| text.parse::<Puzzle>().unwrap();
    for size in 4..=9 {
        let puzzle = if size == 7 {
            parse(PUZZLE)
        } else {
            generated(Kind::KenKen, size, 1).remove(0)
        };
        solve_one(criterion, &format!("solve {size}"), &puzzle);
    }
    beside_dfs(criterion, "solve 7 full", &[parse(PUZZLE)], |solver| {
        drop(black_box(solver.solve(&parse(black_box(PUZZLE)))))
    });
    solve_one(
        criterion,
        "sudoku evil",
        &parse(include_str!("../puzzles/sudoku.dat")),
    );
    solve_one(
        criterion,
        "sudoku 16",
        &parse(include_str!("../puzzles/sudoku16.dat")),
    );
    solve_one(
        criterion,
        "killer",
        &parse(include_str!("../puzzles/killer.dat")),
    );

    let batch = generated(Kind::Sudoku, 9, 64);
    beside_dfs(criterion, "sudoku batch", &batch, |solver| {
        drop(black_box(solver.solve_batch(&batch)))
    });
    criterion.final_summary();
}
