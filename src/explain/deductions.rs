//! The way to a solution, one deduction at a time.

use super::board::Board;
use super::finding::Finding;
use super::position::Position;
use super::step::Step;
use crate::check::ExplainError;
use crate::grid::Attempt;
use crate::puzzle::Puzzle;
use crate::solve::{Budget, GaveUp, Solver};
use crate::technique::Level;

/// The steps from [`Solver::deductions`]. Each is found only when it is asked for, and an error
/// ends them.
#[derive(Debug)]
pub struct Deductions<'p> {
    pub(super) board: Board<'p>,
    budget: Budget,
    has_given_up: bool,
}

impl Deductions<'_> {
    /// The grid and its candidates as they stand before the next step.
    pub fn position(&self) -> Position {
        Position::of(&self.board)
    }

    /// Passes the next finding and the board before it to `view`, and then applies it.
    pub(super) fn advance<T>(
        &mut self,
        view: impl FnOnce(&Finding, &Board<'_>) -> T,
    ) -> Result<Option<T>, GaveUp> {
        let Some(finding) = self.board.next_finding(Level::Extreme, &self.budget)? else {
            return Ok(None);
        };
        let seen = view(&finding, &self.board);
        finding.apply(&mut self.board);
        Ok(Some(seen))
    }
}

impl Iterator for Deductions<'_> {
    type Item = Result<Step, GaveUp>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_given_up {
            return None;
        }
        let next = self.advance(Finding::to_step);
        self.has_given_up = next.is_err();
        next.transpose()
    }
}

impl Solver {
    /// The steps that a person could take to the solution, the easiest first at each point.
    ///
    /// ```
    /// use kenken::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// let steps = Solver::new().explain(&puzzle)?;
    /// assert_eq!(steps.len(), 12);
    /// assert_eq!(steps[0].to_string(), "Box 1 has only one place left for 2, so r1c2 is 2.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Vec<Step>, ExplainError> {
        let deductions = self.deductions(puzzle, &Attempt::new(0))?;
        Ok(deductions.collect::<Result<_, _>>()?)
    }

    /// As [`explain`](Self::explain), but one step at a time, and from the entries of `attempt`
    /// that are right.
    ///
    /// ```
    /// use kenken::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// let attempt = puzzle.read_attempt("1243\n3421\n....\n....".as_bytes())?;
    /// assert_eq!(Solver::new().deductions(&puzzle, &attempt)?.count(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn deductions<'p>(
        &self,
        puzzle: &'p Puzzle,
        attempt: &Attempt,
    ) -> Result<Deductions<'p>, ExplainError> {
        let solver = self.started();
        let solution = solver.only_solution(puzzle)?;
        let mut board = Board::new(puzzle);
        board.is_verbose = true;
        board.solution = solution
            .values()
            .iter()
            .filter_map(|&value| puzzle.value_set().digit(value))
            .collect();
        for (cell, _) in attempt
            .entries()
            .filter(|&(cell, value)| solution.get(cell) == Some(value))
        {
            board.fill(
                cell.index(board.size),
                board.solution[cell.index(board.size)],
            );
        }
        Ok(Deductions {
            board,
            budget: solver.budget(),
            has_given_up: false,
        })
    }
}
