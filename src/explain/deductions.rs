//! The way to a solution, one deduction at a time.

use std::collections::VecDeque;

use super::board::Board;
use super::position::Position;
use super::slice::Move;
use super::step::Step;
use super::{route, techniques, telling};
use crate::check::ExplainError;
use crate::grid::Attempt;
use crate::puzzle::Puzzle;
use crate::solve::{Budget, GaveUp, Solver};
use crate::technique::Technique;

/// The steps from [`Solver::deductions`]. They are found one value at a time, as they are asked
/// for, and an error ends them.
#[derive(Debug)]
pub struct Deductions<'p> {
    pub(super) board: Board<'p>,
    /// What is left of the way to the next value.
    route: VecDeque<Move>,
    pub(super) budget: Budget,
    has_given_up: bool,
}

impl Deductions<'_> {
    /// The grid and its candidates as they stand before the next step.
    pub fn position(&self) -> Position {
        Position::of(&self.board)
    }

    fn advance(&mut self) -> Result<Option<Step>, GaveUp> {
        let board = &mut self.board;
        if board.unfilled == 0 {
            return Ok(None);
        }
        self.budget.check_clock()?;
        let mut found = techniques::single(board);
        if found.is_none() {
            found = telling::next(board, &mut self.route);
        }
        if found.is_none() {
            self.route = route::to_next_value(board, &self.budget)?.into();
            found = telling::next(board, &mut self.route);
        }
        if found.is_none() {
            found = techniques::find(Technique::Cases, board, &self.budget)?;
        }
        Ok(found.map(|finding| {
            let step = telling::to_step(board, &finding);
            finding.apply(board);
            if finding.placed.is_some() {
                self.route.clear();
            }
            step
        }))
    }
}

impl Iterator for Deductions<'_> {
    type Item = Result<Step, GaveUp>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_given_up {
            return None;
        }
        let next = self.advance();
        self.has_given_up = next.is_err();
        next.transpose()
    }
}

impl Solver {
    /// The steps that a person could take to the solution. Each value is the one that costs least
    /// to find, and the eliminations before it are those that it needs.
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
    /// that are right, and its marks in each cell where they still have the right value.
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
        board.is_explaining = true;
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
        for cell in puzzle.cells() {
            let (marks, index) = (attempt.marks(cell), cell.index(board.size));
            if marks.contains(&solution[cell]) {
                let marked = marks.iter().map(|&value| puzzle.value_set().mask(value));
                board.remove(index, !marked.fold(0, |all, mask| all | mask));
            }
        }
        Ok(Deductions {
            board,
            route: VecDeque::new(),
            budget: solver.budget(),
            has_given_up: false,
        })
    }
}
