//! Random solutions, each with the empty puzzle that it fills.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Generator, Kind, Rng};
use crate::constraint::{Constraint, Given};
use crate::grid::{Cell, Grid, Mask, Value, squarest_box};
use crate::model::match_cells;
use crate::puzzle::Puzzle;

/// `None` if the regions that came up have no solution that is quick to find.
pub(super) fn random(generator: &Generator, rng: &mut Rng) -> Option<(Puzzle, Grid)> {
    let size = generator.size;
    let mut frame = Puzzle::new(size).ok()?;
    let grid = match generator.kind {
        Kind::Sudoku | Kind::Killer => {
            let (rows, columns) = generator.boxes.or(squarest_box(size))?;
            frame.add_boxes(rows, columns).ok()?;
            // The boxes along the diagonal share no line, so any values go in them.
            let diagonal = frame
                .constraints()
                .step_by(rows + 1)
                .take(rows.min(columns));
            let grid = complete(generator, &frame, diagonal, rng)?;
            shuffle_lines(&grid, rows, columns, rng)?
        }
        Kind::Jigsaw => {
            frame.add_jigsaw(&jigsaw(size, rng)).ok()?;
            complete(generator, &frame, frame.constraints().take(1), rng)?
        }
        _ => shuffle_lines(&latin(size, rng)?, size, size, rng)?,
    };
    Some((frame, grid))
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
fn shuffle_lines(grid: &Grid, rows: usize, columns: usize, rng: &mut Rng) -> Option<Grid> {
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
    let (down, across, values) = (order(rows), order(columns), order(size));
    let value = |index: usize| {
        values[grid[Cell::new(down[index / size], across[index % size])] as usize - 1] as Value + 1
    };
    Grid::from_values((0..size * size).map(value).collect())
}

/// Adds one row at a time. By Hall's theorem the next row always exists.
fn latin(size: usize, rng: &mut Rng) -> Option<Grid> {
    let (mut open, mut values) = (vec![u64::all(size); size], vec![0; size * size]);
    for row in values.chunks_mut(size) {
        let holders = match_cells(&open, &mut |digits, _| digits.shuffle(rng))?;
        for (digit, column) in holders.into_iter().flatten().map(usize::from).enumerate() {
            row[column] = digit as Value + 1;
            open[column] &= !(1 << digit);
        }
    }
    Grid::from_values(values)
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
