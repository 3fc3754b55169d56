//! The puzzles that the tests of forms and ids share.

mod boards;
mod pinned;
mod rules;

use crate::constraint::Given;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

type Shape = (usize, usize);

/// A full Sudoku with many symmetries.
fn pattern((rows, columns): Shape) -> Vec<u8> {
    let size = rows * columns;
    let label =
        |cell: Cell| (cell.row() % rows * columns + cell.row() / rows + cell.column()) % size;
    Cell::all(size).map(|cell| label(cell) as u8 + 1).collect()
}

fn sudoku((rows, columns): Shape, cells: &[u8]) -> Puzzle {
    let mut puzzle = Puzzle::new(rows * columns).unwrap();
    puzzle.add_boxes(rows, columns).unwrap();
    for (cell, &label) in puzzle.cells().zip(cells).filter(|(_, label)| **label > 0) {
        puzzle.add(Given::new(cell, label.into())).unwrap();
    }
    puzzle
}

fn with_rules(rules: &str) -> Puzzle {
    let text = format!("4\n....\n....\n....\n....\n{}", rules.replace("; ", "\n"));
    text.parse().expect(rules)
}

fn sample(name: &str) -> Puzzle {
    let text = std::fs::read_to_string(format!("puzzles/{name}.dat")).unwrap();
    text.parse().unwrap()
}
