//! Random regions, and random solutions for them.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::request::Request;
use super::{Generator, Kind, Rng};
use crate::constraint::{Constraint, Given};
use crate::grid::{Cell, Grid, Mask, ValueSet, squarest_box};
use crate::model::match_cells;
use crate::puzzle::{Puzzle, PuzzleError};

/// For each cell, the steps in which a first solution of the rules of the whole grid must turn up.
/// Anti-king and non-consecutive together take about 200.
pub(super) const FIRST_STEPS: usize = 500;

/// The puzzle with no clues.
pub(super) fn regions(request: &Request, rng: &mut Rng) -> Result<Puzzle, PuzzleError> {
    let mut puzzle = match &request.values {
        Some(values) => Puzzle::with_values(values.iter().copied()),
        None => Puzzle::new(request.size),
    }?;
    if let Some((rows, columns)) = boxes(request) {
        puzzle.add_boxes(rows, columns)?;
    } else if request.kind == Kind::Jigsaw {
        puzzle.add_jigsaw(&jigsaw(request.size, rng))?;
    }
    Ok(puzzle)
}

fn boxes(request: &Request) -> Option<(usize, usize)> {
    (request.boxes.or(squarest_box(request.size))).filter(|_| request.kind.has_boxes())
}

/// A solution of `regions`, unless a jigsaw has none that is quick to find.
pub(super) fn random(generator: &Generator, regions: &Puzzle, rng: &mut Rng) -> Option<Grid> {
    let (size, values) = (regions.size(), regions.value_set());
    if let Some((rows, columns)) = boxes(&generator.request) {
        // The boxes along the diagonal share no line, so any values go in them.
        let diagonal = (regions.constraints().step_by(rows + 1)).take(rows.min(columns));
        let grid = complete(generator, regions, diagonal, rng)?;
        Some(shuffle_lines(&grid, values, [rows, columns], rng))
    } else if generator.request.kind == Kind::Jigsaw {
        complete(generator, regions, regions.constraints().take(1), rng)
    } else {
        Some(shuffle_lines(&latin(values, rng)?, values, [size; 2], rng))
    }
}

/// A solution of any rules, if one is quick to find. Shuffling lines would break them, so it tries
/// random givens, and keeps each that still has a solution.
pub(super) fn obeying(generator: &Generator, rules: &Puzzle, rng: &mut Rng) -> Option<Grid> {
    let (cells, mut start) = (Vec::from_iter(rules.cells()), rules.clone());
    let solve = |puzzle: &Puzzle, steps_a_cell: usize| {
        let solver = generator.solver((steps_a_cell * cells.len()) as u64);
        solver.solve(puzzle).into_solution()
    };
    // Another jigsaw is cheaper than a long search.
    let is_jigsaw = generator.request.kind == Kind::Jigsaw;
    let mut solution = solve(rules, if is_jigsaw { 50 } else { FIRST_STEPS })?;
    for &cell in cells.sample(rng, 3 * rules.size()) {
        let mut trial = start.clone();
        trial
            .add(Given::new(cell, *rules.values().choose(rng)?))
            .ok()?;
        if let Some(found) = solve(&trial, 10) {
            (start, solution) = (trial, found);
        }
    }
    Some(solution)
}

/// Fills `regions` at random, and lets the solver do the rest.
fn complete<'p>(
    generator: &Generator,
    frame: &Puzzle,
    regions: impl Iterator<Item = &'p dyn Constraint>,
    rng: &mut Rng,
) -> Option<Grid> {
    let (mut start, mut values) = (frame.clone(), frame.values().to_vec());
    for region in regions {
        values.shuffle(rng);
        for (&cell, &value) in region.cells().iter().zip(&values) {
            start.add(Given::new(cell, value)).ok()?;
        }
    }
    generator
        .solver(50 * frame.size().pow(2) as u64)
        .solve(&start)
        .into_solution()
}

/// Permutes the values, the bands of `rows`, the stacks of `columns`, and the lines in each.
fn shuffle_lines(
    grid: &Grid,
    values: &ValueSet,
    [rows, columns]: [usize; 2],
    rng: &mut Rng,
) -> Grid {
    let size = grid.size();
    let mut order = |group: usize| {
        let mut groups: Vec<Vec<usize>> = (0..size)
            .step_by(group)
            .map(|first| (first..first + group).collect())
            .collect();
        groups.shuffle(rng);
        groups.iter_mut().for_each(|lines| lines.shuffle(rng));
        groups.concat()
    };
    let (down, across, digits) = (order(rows), order(columns), order(size));
    let digit = |cell: Cell| {
        let value = grid[Cell::new(down[cell.row()], across[cell.column()])];
        digits[values.mask(value).lowest()]
    };
    Grid::from_digits(values, Cell::all(size).map(digit))
}

/// Adds one row at a time. By Hall's theorem the next row always exists.
fn latin(values: &ValueSet, rng: &mut Rng) -> Option<Grid> {
    let size = values.len();
    let (mut open, mut digits) = (vec![u64::all(size); size], vec![0; size * size]);
    for row in digits.chunks_mut(size) {
        let holders = match_cells(&open, &mut |digits, _| digits.shuffle(rng))?;
        for (digit, column) in holders.into_iter().flatten().map(usize::from).enumerate() {
            row[column] = digit;
            open[column] &= !(1 << digit);
        }
    }
    Some(Grid::from_digits(values, digits.into_iter()))
}

/// The piece of each cell. Neighbouring pieces trade cells for as long as both stay whole.
fn jigsaw(size: usize, rng: &mut Rng) -> Vec<usize> {
    let cells: Vec<Cell> = (0..size * size)
        .map(|index| Cell::from_index(index, size))
        .collect();
    // Bands of about √size rows, cut into pieces along a snake through their columns.
    let height = size.isqrt();
    let mut snake = cells.clone();
    snake.sort_by_cached_key(|cell| {
        let (band, column) = (cell.row() / height, cell.column());
        let along = if band % 2 == 0 {
            column
        } else {
            size - 1 - column
        };
        let down = if along % 2 == 0 {
            cell.row()
        } else {
            size - 1 - cell.row()
        };
        (band * size + along) * size + down
    });
    let mut pieces = vec![0; size * size];
    snake
        .iter()
        .enumerate()
        .for_each(|(place, cell)| pieces[cell.index(size)] = place / size);

    let members = |pieces: &[usize], piece: usize| -> Vec<Cell> {
        cells
            .iter()
            .copied()
            .filter(|cell| pieces[cell.index(size)] == piece)
            .collect()
    };
    let walls = |pieces: &[usize], cell: Cell| {
        cell.neighbours(size)
            .filter(|other| pieces[other.index(size)] != pieces[cell.index(size)])
            .count()
    };
    for _ in 0..20 * size * size {
        let a = cells[rng.random_range(0..cells.len())];
        let own = members(&pieces, pieces[a.index(size)]);
        let bordering: Vec<Cell> = own
            .iter()
            .flat_map(|cell| cell.neighbours(size))
            .filter(|cell| !own.contains(cell))
            .collect();
        let Some(&b) = bordering.choose(rng) else {
            continue;
        };
        let before = walls(&pieces, a) + walls(&pieces, b);
        pieces.swap(a.index(size), b.index(size));
        // Most trades that lengthen the walls are refused, which keeps the pieces compact.
        let is_compact = walls(&pieces, a) + walls(&pieces, b) <= before || rng.random_ratio(1, 4);
        if !is_compact
            || [a, b].iter().any(|cell| {
                Cell::pieces(&members(&pieces, pieces[cell.index(size)]), size).len() > 1
            })
        {
            pieces.swap(a.index(size), b.index(size));
        }
    }
    pieces
}
