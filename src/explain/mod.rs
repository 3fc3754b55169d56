//! Explanations, hints and grades, all from one ladder of human techniques.
//!
//! The ladder shares the puzzle's model with the solvers and none of their search, so tuning a
//! solver never changes a grade.

mod board;
mod clue;
mod finding;
mod grade;
mod hint;
mod step;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
use finding::Finding;
pub use grade::Grade;
pub use hint::Hint;
pub use step::Step;
pub use technique::{Level, Technique};

use crate::grid::{Attempt, Grid, Mask};
use crate::puzzle::Puzzle;
use crate::render::{Drawing, Highlight};
use crate::solve::{Budget, GaveUp, Solver, Verdict};

/// Why a puzzle gets no explanation, hint or grade.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExplainError {
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has several, so no chain of deductions leads to one.
    #[error("the puzzle is not unique: it has more than one solution")]
    NotUnique,
    /// A limit of the solver was reached.
    #[error("gave up: {0}")]
    GaveUp(#[from] GaveUp),
}

impl Board<'_> {
    /// The easiest deduction up to `level`.
    fn next_finding(&mut self, level: Level, budget: &Budget) -> Result<Option<Finding>, GaveUp> {
        budget.check_clock()?;
        for &technique in Technique::ALL
            .iter()
            .take_while(|technique| technique.level() <= level)
        {
            if self.unfilled > 0
                && let Some(finding) = techniques::find(technique, self, budget)?
            {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Fills what techniques up to `level` can, and returns the hardest level that it used.
    pub(crate) fn climb(&mut self, level: Level) -> Level {
        let mut hardest = Level::Easy;
        while let Ok(Some(finding)) = self.next_finding(level, &Budget::unlimited()) {
            hardest = hardest.max(finding.technique.level());
            finding.apply(self);
        }
        hardest
    }

    /// The board with its candidates, and with `step` about to be taken.
    fn draw(&self, step: &Step) -> Drawing {
        let targets = step
            .removed
            .iter()
            .copied()
            .chain(step.placed)
            .map(|(cell, _)| cell);
        let mut drawing = Drawing::new(self.puzzle)
            .highlight(step.cells.iter().copied(), Highlight::Evidence)
            .highlight(targets, Highlight::Focus);
        for (cell, square) in drawing.squares.iter_mut().enumerate() {
            square.marks = self.candidates(cell).digits().collect();
            square.digit = self.is_filled[cell].then(|| self.open[cell].lowest());
        }
        let digit = |value| self.layout.values.digit(value);
        step.removed
            .iter()
            .for_each(|&(cell, value)| drawing.at(cell).struck.extend(digit(value)));
        step.placed
            .into_iter()
            .for_each(|(cell, value)| drawing.at(cell).digit = digit(value));
        drawing
    }
}

/// A puzzle's deductions, taken one at a time.
pub(crate) struct Walk<'p> {
    board: Board<'p>,
    budget: Budget,
}

impl Walk<'_> {
    /// Passes the next finding and the board before it to `view`, and then applies it.
    fn advance<T>(
        &mut self,
        view: impl FnOnce(&Finding, &Board<'_>) -> T,
    ) -> Result<Option<T>, GaveUp> {
        Ok(self
            .board
            .next_finding(Level::Extreme, &self.budget)?
            .map(|finding| {
                let seen = view(&finding, &self.board);
                finding.apply(&mut self.board);
                seen
            }))
    }

    pub(crate) fn next_step(&mut self) -> Result<Option<Step>, GaveUp> {
        self.advance(Finding::to_step)
    }

    /// The next step, and a picture of it.
    pub(crate) fn next_drawn(&mut self) -> Result<Option<(Step, Drawing)>, GaveUp> {
        self.advance(|finding, board| {
            let step = finding.to_step(board);
            let drawing = board.draw(&step);
            (step, drawing)
        })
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
        let mut walk = self.walk(puzzle, &Attempt::new(0))?;
        Ok(std::iter::from_fn(|| walk.next_step().transpose()).collect::<Result<_, _>>()?)
    }

    pub(crate) fn only_solution(&self, puzzle: &Puzzle) -> Result<Grid, ExplainError> {
        let outcome = self.count(puzzle, 2);
        match (outcome.verdict(), outcome.gave_up()) {
            (Verdict::Several, _) => Err(ExplainError::NotUnique),
            (_, Some(reason)) => Err(reason.clone().into()),
            _ => outcome.into_solution().ok_or(ExplainError::NoSolution),
        }
    }

    /// Starts from the entries of `attempt` that are right.
    pub(crate) fn walk<'p>(
        &self,
        puzzle: &'p Puzzle,
        attempt: &Attempt,
    ) -> Result<Walk<'p>, ExplainError> {
        let budget = self.budget();
        let solution = self.only_solution(puzzle)?;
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
        Ok(Walk { board, budget })
    }
}
