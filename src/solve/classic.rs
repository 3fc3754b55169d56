//! Classic 9×9 Sudoku, without the cost of a [`Puzzle`].

use super::Solver;
use super::outcome::End;
use crate::constraint::Given;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

/// A grid as text in reading order: `1` to `9` are values, and any other byte is a blank.
pub(crate) type Line = [u8; 81];

/// An [`Outcome`](super::Outcome) that owns no heap memory.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    /// The first solution, if `count` is above zero.
    pub(crate) solution: Line,
    pub(crate) count: u64,
    pub(crate) steps: u64,
    pub(crate) end: End,
}

/// The puzzle that `line` stands for.
pub(crate) fn to_puzzle(line: &Line) -> Puzzle {
    let mut puzzle = Puzzle::new(9).expect("9 is a valid size");
    puzzle.add_boxes(3, 3).expect("3×3 boxes tile a 9×9 grid");
    for (index, &byte) in line.iter().enumerate() {
        if let b'1'..=b'9' = byte {
            let given = Given::new(Cell::from_index(index, 9), (byte - b'0').into());
            puzzle.add(given).expect("the given is in range");
        }
    }
    puzzle
}

impl Solver {
    /// Counts the solutions of each line up to `limit` on this thread, and refills `answers`.
    pub(crate) fn count_lines(&self, lines: &[Line], limit: u64, answers: &mut Vec<Answer>) {
        answers.clear();
        answers.extend(lines.iter().map(|line| {
            let outcome = self.count(&to_puzzle(line), limit);
            let values = outcome
                .solution()
                .map_or(&[0; 81][..], |grid| grid.values());
            Answer {
                solution: std::array::from_fn(|i| b'0' + values[i] as u8),
                count: outcome.count,
                steps: outcome.steps,
                end: outcome.end,
            }
        }));
    }
}
