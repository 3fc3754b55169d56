//! What the engine's tables prune before any guess.

use super::*;
use crate::{Cell, Constraint, Given, Marks, Puzzle, Value};

/// It has no pruning of its own, so only a table can narrow its cells.
#[derive(Debug)]
struct ProductIs(Value, Vec<Cell>);

impl Constraint for ProductIs {
    fn cells(&self) -> &[Cell] {
        &self.1
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values.iter().product::<Value>() == self.0
    }
}

#[test]
fn a_table_of_any_width_keeps_exactly_the_digits_of_its_fillings() {
    let limit = Limit {
        narrow: 1000,
        wide: 1000,
    };
    let limits = Limits {
        at_root: limit,
        below_a_guess: limit,
        of_derived: 0,
    };
    for count in [3, 8, 9, 17, 40] {
        let cells: Vec<Cell> = (0..count).map(|i| Cell::new(i, i)).collect();
        let mut puzzle = Puzzle::new(40).unwrap();
        for (i, &cell) in cells.iter().enumerate() {
            match count - i {
                1 | 2 => puzzle.add(Marks::new(cell, 2..=7)).unwrap(),
                _ => puzzle.add(Given::new(cell, 1)).unwrap(),
            }
        }
        puzzle.add(ProductIs(15, cells.clone())).unwrap();
        let open = narrowed(&puzzle.model(), limits, &Budget::unlimited()).unwrap();
        for cell in &cells[count - 2..] {
            assert_eq!(open[cell.index(40)], 0b10100, "{count} cells");
        }
    }
}
