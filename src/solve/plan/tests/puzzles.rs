//! Random puzzles of the kinds that each search takes, with no, one or many solutions.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use crate::constraint::Role;
use crate::{
    Adjacency, Cage, Cell, Constraint, Generator, Given, Grid, Inequality, Kind, Marks, Operator,
    Puzzle, Region, Side, Solver, Towers, Value,
};

/// An empty Sudoku, and a random solution of it.
fn solved_sudoku(side: usize, rng: &mut Rng) -> (Puzzle, Grid) {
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
pub(super) fn killer(rng: &mut Rng) -> Puzzle {
    let (mut puzzle, solution) = solved_sudoku(3, rng);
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

/// Each cell is given with the `chance`, and now and then a given is wrong.
fn sudoku(side: usize, chance: f64, rng: &mut Rng) -> Puzzle {
    let (mut puzzle, solution) = solved_sudoku(side, rng);
    for cell in puzzle.cells() {
        let is_wrong = rng.random_ratio(1, 2 * side.pow(4) as u32);
        let value = if is_wrong { 1 } else { solution[cell] };
        if rng.random_bool(chance) {
            puzzle.add(Given::new(cell, value)).unwrap();
        }
    }
    puzzle
}

pub(super) fn classic_sudoku(rng: &mut Rng) -> Puzzle {
    sudoku(3, 0.34, rng)
}

pub(super) fn large_sudoku(rng: &mut Rng) -> Puzzle {
    sudoku(4, 0.48, rng)
}

/// Cages that need not be connected, with some left out and some clues wrong.
pub(super) fn kenken(rng: &mut Rng) -> Puzzle {
    let size = rng.random_range(2..=9);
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

/// A user's rule with no pruning of its own.
#[derive(Debug)]
struct SumIsEven(Vec<Cell>);

impl Constraint for SumIsEven {
    fn cells(&self) -> &[Cell] {
        &self.0
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values.iter().sum::<Value>() % 2 == 0
    }
}

/// Adds one to three rules that no kernel knows. Most of them hold in one of the solutions.
pub(super) fn with_extras(mut puzzle: Puzzle, rng: &mut Rng) -> Puzzle {
    let (size, cells) = (puzzle.size(), puzzle.cells().collect::<Vec<Cell>>());
    let outcome = Solver::new().step_limit(2000).solve(&puzzle);
    let (mut added, wanted) = (0, rng.random_range(1..=3));
    while added < wanted {
        let [a, b, c] = cells.sample_array(rng).unwrap();
        let (line, visible) = (rng.random_range(0..size), rng.random_range(1..=size));
        let rule: Arc<dyn Constraint> = match rng.random_range(0..8) {
            0 => Arc::new(Inequality::new(a, b)),
            1 => Arc::new(Adjacency::apart(a, b)),
            2 => Arc::new(Region::new([a, b, c])),
            3 => Arc::new(SumIsEven(vec![a, b, c, a])),
            4 => Arc::new(Towers::new(size, Side::Left, line, visible)),
            5 => Arc::new(Marks::new(
                a,
                puzzle.values().sample(rng, size / 2).copied(),
            )),
            6 => Arc::new(Cage::new(Operator::Add, 2 * size as u64, [a, b, a])),
            _ => Arc::new(Cage::new(Operator::Subtract, line as u64, [a, b])),
        };
        let holds = outcome.solution().is_none_or(|grid| {
            let values: Vec<Value> = rule.cells().iter().map(|&cell| grid[cell]).collect();
            rule.is_satisfied(&values)
        });
        if holds || rng.random_ratio(1, 8) {
            puzzle.add_shared(rule).unwrap();
            added += 1;
        }
    }
    puzzle
}

/// A 6×6 of any kind without some of its clues, and perhaps with a rule on nine cells.
pub(super) fn any_kind(rng: &mut Rng) -> Puzzle {
    let generator = Generator::new(*Kind::ALL.choose(rng).unwrap(), 6);
    let whole = generator.puzzles(rng.random()).next().unwrap().unwrap();
    let is_kept: Vec<bool> = (whole.constraints())
        .map(|rule| rule.role() == Role::Frame || rng.random_ratio(3, 4))
        .collect();
    let mut puzzle = whole.keeping(|index| is_kept[index]);
    let scattered = (0..9).map(|i| Cell::from_index(4 * i, 6));
    match rng.random_range(0..3) {
        0 => puzzle.add(SumIsEven(scattered.collect())).unwrap(),
        1 => puzzle.add(Cage::new(Operator::Add, 31, scattered)).unwrap(),
        _ => {}
    }
    puzzle
}
