//! A Sudoku or a Latin square keeps its form in any disguise, and shares it with no other.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{Shape, pattern, sudoku};
use crate::canonical::arrangement::least;
use crate::canonical::board::{Board, relabel};
use crate::grid::{Cell, Grid, SudokuLine};
use crate::model::brute_force::Rng;
use crate::solve::Solver;

/// A full Sudoku that most likely has no symmetry.
fn random_solution(shape: Shape, rng: &mut Rng) -> Vec<u8> {
    let size = shape.0 * shape.1;
    loop {
        let mut cells = vec![0; size * size];
        for label in 1..=size {
            cells[rng.random_range(0..size * size)] = label as u8;
        }
        let solver = Solver::new().step_limit(5000);
        if let Some(grid) = solver.solve(&sudoku(shape, &cells)).solution() {
            return grid.values().iter().map(|&value| value as u8).collect();
        }
    }
}

/// Some of the `full` grid, or now and then labels that clash.
fn thinned(full: &[u8], rng: &mut Rng) -> Vec<u8> {
    let share = *[0.02, 0.1, 0.2, 0.4, 0.7, 0.98, 1.0].choose(rng).unwrap();
    let (clashes, top) = (rng.random_bool(0.2), rng.random_range(1..=3));
    let cell = |&label: &u8| match rng.random_bool(share) {
        true if clashes => rng.random_range(1..=top),
        true => label,
        false => 0,
    };
    full.iter().map(cell).collect()
}

fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.shuffle(rng);
    order
}

fn disguised(shape: Shape, cells: &[u8], rng: &mut Rng) -> (Shape, Vec<u8>) {
    let size = shape.0 * shape.1;
    let [rows, columns] = [shape.0, shape.1].map(|width| {
        let chutes = shuffled(size / width, rng).into_iter();
        let lines =
            |chute| (shuffled(width, rng).into_iter()).map(move |line| chute * width + line);
        Vec::from_iter(chutes.flat_map(lines))
    });
    let (names, transposes) = (shuffled(size, rng), rng.random_bool(0.5));
    let label = |cell: Cell| {
        let (row, column) = match transposes {
            true => (cell.column(), cell.row()),
            false => (cell.row(), cell.column()),
        };
        let label = usize::from(cells[rows[row] * size + columns[column]]);
        label
            .checked_sub(1)
            .map_or(0, |digit| names[digit] as u8 + 1)
    };
    let shape = if transposes {
        (shape.1, shape.0)
    } else {
        shape
    };
    (shape, Cell::all(size).map(label).collect())
}

/// Every order of the lines that keeps each chute of this `width` together.
fn line_orders(size: usize, width: usize) -> Vec<Vec<usize>> {
    let extend = |order: Vec<usize>| {
        let chute = order.last().filter(|_| !order.len().is_multiple_of(width));
        let fits = |line: &usize| {
            !order.contains(line) && chute.is_none_or(|last| last / width == line / width)
        };
        Vec::from_iter(
            (0..size)
                .filter(fits)
                .map(|line| [&order[..], &[line]].concat()),
        )
    };
    (0..size).fold(vec![Vec::new()], |orders, _| {
        orders.into_iter().flat_map(extend).collect()
    })
}

/// The least grid under the whole group.
fn brute_force(size: usize, [height, width]: [usize; 2], cells: &[u8]) -> Vec<u8> {
    let (mut least, column_orders) = (vec![u8::MAX], line_orders(size, width));
    for rows in line_orders(size, height) {
        for columns in &column_orders {
            for [down, across] in [[size, 1], [1, size]]
                .iter()
                .take(1 + usize::from(height == width))
            {
                let label =
                    |cell: Cell| cells[rows[cell.row()] * down + columns[cell.column()] * across];
                let mut grid = Vec::from_iter(Cell::all(size).map(label));
                relabel(&mut grid);
                least = least.min(grid);
            }
        }
    }
    least
}

#[test]
fn boards_share_a_form_exactly_where_brute_force_joins_them() {
    let rng = &mut Rng::seed_from_u64(1);
    for (shape, has_boxes, count) in [
        ((2, 2), true, 600),
        ((2, 2), false, 100),
        ((2, 3), true, 40),
    ] {
        let (size, mut forms) = (shape.0 * shape.1, BTreeMap::new());
        for _ in 0..count {
            let cells = thinned(&random_solution(shape, rng), rng);
            let board = Board::new(size, has_boxes.then_some(shape), cells.clone());
            let (form, widths) = (least(&board, usize::MAX), board.chute_widths());
            let class = brute_force(size, widths, &cells);
            assert_eq!(brute_force(size, widths, &form), class, "{cells:?}");
            assert_eq!(
                *forms.entry(class).or_insert(form.clone()),
                form,
                "{cells:?}"
            );
        }
        assert!((20..count).contains(&forms.len()));
    }
}

#[test]
fn the_288_full_grids_of_size_four_are_two() {
    let (empty, solver) = (sudoku((2, 2), &[]), Solver::new());
    let id = |grid: Grid| {
        let cells = Vec::from_iter(grid.values().iter().map(|&value| value as u8));
        sudoku((2, 2), &cells).id()
    };
    let ids = Vec::from_iter(solver.solutions(&empty).map(|grid| id(grid.unwrap())));
    assert_eq!((ids.len(), BTreeSet::from_iter(ids).len()), (288, 2));
}

#[test]
fn a_sudoku_of_any_size_keeps_its_id_in_disguise() {
    let rng = &mut Rng::seed_from_u64(2);
    for (shape, count) in [
        ((2, 3), 200),
        ((3, 3), 600),
        ((3, 4), 40),
        ((4, 4), 30),
        ((5, 5), 6),
    ] {
        let size = shape.0 * shape.1;
        let diagonal = |label: &dyn Fn(usize) -> usize| {
            let label = |cell: Cell| usize::from(cell.row() == cell.column()) * label(cell.row());
            Vec::from_iter(Cell::all(size).map(|cell| label(cell) as u8))
        };
        let mut boards = vec![
            vec![0; size * size],
            vec![1; size * size],
            pattern(shape),
            diagonal(&|row| row + 1),
            diagonal(&|row| row / 2 + 1),
            diagonal(&|_| 1),
        ];
        boards.extend((0..count).map(|index| match index % 2 == 0 && size < 25 {
            true => thinned(&random_solution(shape, rng), rng),
            false => thinned(&pattern(shape), rng),
        }));
        for cells in boards {
            let (other_shape, other) = disguised(shape, &cells, rng);
            let id = sudoku(shape, &cells).id();
            assert_eq!(sudoku(other_shape, &other).id(), id, "{cells:?}");
            if let Ok(labels) = <[u8; 81]>::try_from(other) {
                assert_eq!(
                    Some(SudokuLine::new(labels.map(|label| b'0' + label)).id()),
                    id
                );
            }
        }
    }
}

#[test]
fn a_search_that_is_cut_short_still_gives_a_disguise() {
    let rng = &mut Rng::seed_from_u64(3);
    for _ in 0..100 {
        let cells = thinned(&pattern((2, 2)), rng);
        let form = least(&Board::new(4, Some((2, 2)), cells.clone()), 0);
        assert_eq!(
            brute_force(4, [2, 2], &form),
            brute_force(4, [2, 2], &cells)
        );
    }
}
