//! A naive check of a filled grid, which trusts no solver.

use super::Puzzle;
use crate::grid::{Cell, Grid, Value};
use crate::model::all_different;

/// A rule that a grid breaks. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Violation {
    message: String,
    cells: Vec<Cell>,
}

impl Violation {
    /// The cells of the broken rule.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl Puzzle {
    /// Checks that `grid` is a solution, or names the first rule that it breaks.
    ///
    /// ```
    /// use kenken::{Cell, Given, Grid, Puzzle};
    ///
    /// let mut puzzle = Puzzle::new(2)?;
    /// puzzle.add(Given::new(Cell::new(0, 0), 2))?;
    ///
    /// assert!(puzzle.verify(&Grid::from_values(vec![2, 1, 1, 2]).unwrap()).is_ok());
    /// let wrong = puzzle.verify(&Grid::from_values(vec![1, 2, 2, 1]).unwrap());
    /// assert_eq!(wrong.unwrap_err().to_string(), "the given 2 at r1c1 is broken");
    /// # Ok::<(), kenken::PuzzleError>(())
    /// ```
    pub fn verify(&self, grid: &Grid) -> Result<(), Violation> {
        let size = self.size();
        let fail = |message: String, cells: Vec<Cell>| Err(Violation { message, cells });
        let values_in =
            |cells: &[Cell]| -> Vec<Value> { cells.iter().map(|&cell| grid[cell]).collect() };

        if grid.size() != size {
            let message = format!("the grid has {} rows, not {size}", grid.size());
            return fail(message, Vec::new());
        }
        for cell in self.cells() {
            if !self.values().contains(&grid[cell]) {
                let message = format!("{} at {cell} is not a value of the puzzle", grid[cell]);
                return fail(message, vec![cell]);
            }
        }
        for line in 0..size {
            let row: Vec<Cell> = (0..size).map(|i| Cell::new(line, i)).collect();
            let column: Vec<Cell> = (0..size).map(|i| Cell::new(i, line)).collect();
            for (name, cells) in [("row", row), ("column", column)] {
                if !all_different(&values_in(&cells)) {
                    return fail(format!("{name} {} repeats a value", line + 1), cells);
                }
            }
        }
        for (index, constraint) in self.constraints().enumerate() {
            let cells = constraint.cells();
            if !constraint.is_satisfied(&values_in(cells)) {
                let message = format!("{} is broken", self.name_rule(index));
                return fail(message, cells.to_vec());
            }
        }
        Ok(())
    }
}
