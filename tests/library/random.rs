//! Seeded random puzzles, and a brute-force count to hold the solvers against.

use kenken::{
    Adjacency, Cage, Cell, Constraint, Given, Grid, Inequality, Marks, Operator, Puzzle, Region,
    Side, Towers, Value,
};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub type Rng = Xoshiro256PlusPlus;

pub fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

pub fn all_cells(size: usize) -> Vec<Cell> {
    (0..size * size)
        .map(|i| Cell::new(i / size, i % size))
        .collect()
}

/// A shuffled Latin square that also fits boxes of `rows` by `size / rows`.
pub fn square(rng: &mut Rng, values: &[Value], rows: usize) -> Grid {
    let size = values.len();
    let mut values = values.to_vec();
    values.shuffle(rng);
    let mut order = |group: usize| {
        let mut lines: Vec<usize> = (0..size).collect();
        lines.chunks_mut(group).for_each(|lines| lines.shuffle(rng));
        lines
    };
    let (down, across) = (
        order(if rows == 1 { size } else { rows }),
        order(size / rows),
    );
    let value = |cell: &Cell| {
        let row = down[cell.row()];
        values[(row % rows * (size / rows) + row / rows + across[cell.column()]) % size]
    };
    Grid::from_values(all_cells(size).iter().map(value).collect()).unwrap()
}

/// A cage that `grid` satisfies, if the operator allows one.
pub fn cage_in(grid: &Grid, operator: Operator, cells: &[Cell]) -> Cage {
    let values: Vec<Value> = cells.iter().map(|&cell| grid[cell]).collect();
    let sum: i128 = values.iter().map(|&value| i128::from(value)).sum();
    let product = values.iter().fold(1, |product: i128, &value| {
        product.saturating_mul(value.into())
    });
    let cage = |operator, target: i128| Cage::new(operator, target, cells.iter().copied());
    let fits = |cage: &Cage| cage.is_satisfied(&values);
    let targets = [product, sum].into_iter().chain(0..64);
    let mut fitting: Vec<Cage> = targets
        .map(|target| cage(operator, target))
        .filter(fits)
        .collect();
    let chosen = sum.unsigned_abs() as usize % fitting.len().max(1);
    match fitting.is_empty() {
        true => cage(Operator::Add, sum),
        false => fitting.swap_remove(chosen),
    }
}

/// Cages that mostly fit one square, so that puzzles have none, one or many solutions.
pub fn puzzle(rng: &mut Rng, size: usize, largest_cage: usize) -> Puzzle {
    let first = if rng.random_bool(0.2) {
        rng.random_range(-2..=0)
    } else {
        1
    };
    let mut puzzle = Puzzle::with_values((first..).take(size)).unwrap();
    let rows = if size > 2 && size.is_multiple_of(2) && rng.random_bool(0.4) {
        2
    } else {
        1
    };
    if rows > 1 {
        puzzle.add_boxes(rows, size / rows).unwrap();
    }
    let grid = square(rng, puzzle.values(), rows);

    let mut cells = all_cells(size);
    match rng.random_range(0..4) {
        0 => cells.shuffle(rng),
        1 => cells.sort_by_key(|cell| (cell.row() / 2, cell.column())),
        2 => cells.sort_by_key(|cell| (cell.column() / 3, cell.row())),
        _ => {}
    }
    let (left_free, only_sums) = (rng.random_range(0.0..0.3), rng.random_bool(0.3));
    let mut rest = &cells[..];
    while !rest.is_empty() {
        let taken;
        (taken, rest) = rest.split_at(rng.random_range(1..=largest_cage).min(rest.len()));
        if rng.random_bool(left_free) {
            continue;
        }
        let operator = match *OPERATORS.choose(rng).unwrap() {
            Operator::Modulo if taken.len() != 2 => Operator::Subtract,
            Operator::Power if taken.len() > 4 => Operator::Multiply,
            _ if only_sums => Operator::Add,
            operator => operator,
        };
        let mut cage = cage_in(&grid, operator, taken);
        if rng.random_bool(0.02) {
            cage = Cage::new(operator, rng.random_range(-1..12), taken.iter().copied());
        }
        let distinct = cage.clone().distinct();
        let values: Vec<Value> = taken.iter().map(|&cell| grid[cell]).collect();
        let is_killer = rng.random_bool(0.4) && distinct.is_satisfied(&values);
        puzzle.add(if is_killer { distinct } else { cage }).unwrap();
    }
    if rng.random_bool(0.3) {
        let cell = *cells.choose(rng).unwrap();
        puzzle.add(Given::new(cell, grid[cell])).unwrap();
    }
    if rng.random_bool(0.1) {
        let count = rng.random_range(1..=size);
        puzzle
            .add(Region::new(cells.sample(rng, count).copied()))
            .unwrap();
    }
    if size > 1 && rng.random_bool(0.4) {
        add_variant_rules(rng, &grid, &mut puzzle);
    }
    puzzle
}

fn add_variant_rules(rng: &mut Rng, grid: &Grid, puzzle: &mut Puzzle) {
    let (size, cells) = (grid.size(), all_cells(grid.size()));
    for _ in 0..rng.random_range(1..5) {
        let [a, b] = cells.sample_array(rng).unwrap();
        let side = *[Side::Top, Side::Bottom, Side::Left, Side::Right]
            .choose(rng)
            .unwrap();
        let holds = |rule: &dyn Constraint| {
            rule.is_satisfied(
                &rule
                    .cells()
                    .iter()
                    .map(|&cell| grid[cell])
                    .collect::<Vec<_>>(),
            )
        };
        match rng.random_range(0..12) {
            0..=2 if grid[a] > grid[b] => puzzle.add(Inequality::new(a, b)),
            0..=2 => puzzle.add(Marks::new(a, [grid[a], grid[b]])),
            3..=5 if holds(&Adjacency::apart(a, b)) => puzzle.add(Adjacency::apart(a, b)),
            3..=5 => puzzle.add(Adjacency::adjacent(a, b)),
            6..=8 => puzzle.add(
                (1..)
                    .map(|seen| Towers::new(size, side, a.row(), seen))
                    .find(|rule| holds(rule))
                    .unwrap(),
            ),
            9 => puzzle.add(cage_in(grid, Operator::Add, &[a, b])),
            10 => {
                // Each piece takes one cell with each value.
                let piece = |cell: &Cell| (cell.row() + usize::from(grid[*cell] == grid[a])) % size;
                puzzle.add_jigsaw(&cells.iter().map(piece).collect::<Vec<_>>())
            }
            _ => {
                puzzle.add_diagonals();
                Ok(())
            }
        }
        .unwrap();
    }
}

pub const OPERATORS: &[Operator] = &[
    Operator::Add,
    Operator::Subtract,
    Operator::Multiply,
    Operator::Divide,
    Operator::Hidden,
    Operator::AddOrMultiply,
    Operator::Modulo,
    Operator::Power,
    Operator::Or,
];

/// Every Latin square of the puzzle's values that `verify` accepts, in order.
pub fn brute_force(puzzle: &Puzzle) -> Vec<Grid> {
    fn extend(puzzle: &Puzzle, filled: &mut Vec<Value>, found: &mut Vec<Grid>) {
        let (size, next) = (puzzle.size(), filled.len());
        if next == size * size {
            found.extend(
                Grid::from_values(filled.clone()).filter(|grid| puzzle.verify(grid).is_ok()),
            );
            return;
        }
        for &value in puzzle.values() {
            let in_line = |i: usize| i / size == next / size || i % size == next % size;
            if !(0..next).any(|i| filled[i] == value && in_line(i)) {
                filled.push(value);
                extend(puzzle, filled, found);
                filled.pop();
            }
        }
    }
    let mut found = Vec::new();
    extend(puzzle, &mut Vec::new(), &mut found);
    found
}
