//! One puzzle of each size, each beside the plain search where that finishes, and puzzles of each
//! kernel with and without a clue that the kernel does not know.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use kenken::{Algorithm, Cell, Generator, Inequality, Kind, Level, Puzzle, Solver};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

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

/// The puzzle with a true sign between two cells that the seed picks.
fn with_a_sign(puzzle: &Puzzle, seed: u64) -> Puzzle {
    let solution = Solver::new().solve(puzzle).into_solution().unwrap();
    let mut cells: Vec<_> = puzzle.cells().collect();
    cells.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    let is_falling = |pair: &&[Cell]| solution[pair[0]] > solution[pair[1]];
    let pair = cells.windows(2).find(is_falling).unwrap();
    let mut puzzle = puzzle.clone();
    puzzle.add(Inequality::new(pair[0], pair[1])).unwrap();
    puzzle
}

/// Where the sign falls changes the search, so each puzzle gets it in several places.
fn one_more_clue(criterion: &mut Criterion, name: &str, puzzles: &[Puzzle]) {
    let plain: Vec<Puzzle> = puzzles.iter().cycle().take(16).cloned().collect();
    let signed = (0..)
        .zip(&plain)
        .map(|(seed, puzzle)| with_a_sign(puzzle, seed))
        .collect();
    let mut group = criterion.benchmark_group(format!("one more clue, {name}"));
    group.throughput(Throughput::Elements(plain.len() as u64));
    for (case, puzzles) in [("plain", plain), ("with a sign", signed)] {
        group.bench_function(case, |bencher| {
            bencher.iter(|| {
                for puzzle in &puzzles {
                    black_box(Solver::new().count(puzzle, 2));
                }
            })
        });
    }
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

    for (name, kind) in [
        ("sudoku", Kind::Sudoku),
        ("kenken", Kind::KenKen),
        ("killer", Kind::Killer),
    ] {
        let puzzles = Generator::new(kind, 9).level(Level::Extreme).puzzles(1);
        let puzzles: Vec<Puzzle> = puzzles.take(4).map(Result::unwrap).collect();
        one_more_clue(criterion, name, &puzzles);
    }
    let large = parse(include_str!("../puzzles/sudoku16.dat"));
    one_more_clue(criterion, "sudoku 16", &[large]);
    criterion.final_summary();
}
