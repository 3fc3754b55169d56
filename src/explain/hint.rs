//! The next thing for a player to see.

use serde::{Serialize, Serializer};

use super::deductions::Deductions;
use super::hint_words;
use super::position::Position;
use super::step::Step;
use crate::check::{self, ExplainError};
use crate::grid::{Attempt, Cell};
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::words::list;

/// Help for a player, in at most 150 words. It serialises as `kenken hint --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// An entry is wrong, or a cell's pencil marks have lost its value. That comes before anything
    /// else.
    #[non_exhaustive]
    Mistake {
        /// The cells at fault.
        cells: Vec<Cell>,
        /// What is wrong with them.
        message: String,
    },
    /// The way to the next cell that can be filled.
    #[non_exhaustive]
    Next {
        /// Where to look, why, and the result. Show them one at a time. The result is the value,
        /// or where that is far off, the first elimination on the way to it.
        stages: [String; 3],
        /// The cells to look at.
        cells: Vec<Cell>,
        /// The deductions that the value rests on. The last one places it.
        steps: Vec<Step>,
        /// How many of `steps` the stages tell: all of them, or the first.
        told: usize,
        /// The attempt after those, with pencil marks for what they rule out. The hint for that is
        /// a new one.
        reached: Attempt,
    },
    /// The attempt is the solution.
    Solved,
}

impl Hint {
    /// What to show a player who has asked for this many stages, from 1 to 3. A mistake is
    /// shown whole.
    pub fn show(&self, stage_count: usize) -> ShownHint {
        let mut told_steps = 0;
        let (status, stages, cells, steps) = match self {
            Self::Mistake { cells, message } => {
                let stages = vec![format!("There is a mistake. {message}")];
                ("mistake", stages, &cells[..], &[][..])
            }
            Self::Next {
                stages,
                cells,
                steps,
                told,
                ..
            } => {
                // The steps give the value away, as only the last stage may.
                let steps = if stage_count < stages.len() {
                    &[][..]
                } else {
                    steps
                };
                told_steps = steps.len().min(*told);
                let stages = stages.iter().take(stage_count).cloned().collect();
                ("hint", stages, &cells[..], steps)
            }
            Self::Solved => {
                let stages = vec!["The puzzle is solved.".to_owned()];
                ("solved", stages, &[][..], &[][..])
            }
        };
        ShownHint {
            status,
            stages,
            cells: cells.to_vec(),
            steps: steps.to_vec(),
            told: told_steps,
        }
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.show(usize::MAX).serialize(serializer)
    }
}

/// Any kind of [`Hint`] in one shape, from [`Hint::show`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShownHint {
    status: &'static str,
    stages: Vec<String>,
    cells: Vec<Cell>,
    steps: Vec<Step>,
    told: usize,
}

impl ShownHint {
    /// What to say, one stage at a time.
    pub fn stages(&self) -> &[String] {
        &self.stages
    }

    /// The cells to mark.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl Solver {
    /// A hint from the player's own position.
    ///
    /// ```
    /// use kenken::{Attempt, Cell, Hint, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// let mut attempt = Attempt::new(4);
    /// let Hint::Next { stages, .. } = Solver::new().hint(&puzzle, &attempt)? else { panic!() };
    /// assert_eq!(stages[0], "Look at box 1.");
    ///
    /// attempt.set(Cell::new(0, 1), Some(4));
    /// assert!(matches!(Solver::new().hint(&puzzle, &attempt)?, Hint::Mistake { .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, puzzle: &Puzzle, attempt: &Attempt) -> Result<Hint, ExplainError> {
        let solver = self.started();
        let mut deductions = solver.deductions(puzzle, attempt)?;
        if let Some(mistake) = check::mistakes(puzzle, attempt, &solver)?
            .into_iter()
            .next()
        {
            return Ok(Hint::Mistake {
                cells: mistake.cells().to_vec(),
                message: hint_words::mistake(&mistake),
            });
        }
        if let Some(hint) = lost_values(puzzle, attempt, &deductions) {
            return Ok(hint);
        }
        let (mut steps, mut after_first) = (Vec::<Step>::new(), None);
        while steps.last().is_none_or(|step| step.placed().is_none()) {
            let Some(step) = deductions.next().transpose()? else {
                return Ok(Hint::Solved);
            };
            steps.push(step);
            after_first.get_or_insert_with(|| deductions.position());
        }
        let (stages, told) = hint_words::stages(puzzle, &steps);
        let position = after_first
            .filter(|_| told == 1)
            .unwrap_or_else(|| deductions.position());
        Ok(Hint::Next {
            stages,
            cells: hint_words::cells(&deductions.board, &steps[..told]),
            reached: reached(puzzle, attempt, &steps[..told], &position),
            steps,
            told,
        })
    }
}

/// The mistake of pencil marks that lack their cell's value. It does not give the value away.
fn lost_values(puzzle: &Puzzle, attempt: &Attempt, deductions: &Deductions<'_>) -> Option<Hint> {
    let board = &deductions.board;
    let has_lost = |&cell: &Cell| {
        let (marks, index) = (attempt.marks(cell), cell.index(board.size));
        !marks.is_empty()
            && !board.is_filled[index]
            && !marks.contains(&board.value(board.solution[index]))
    };
    let cell = puzzle.cells().find(has_lost)?;
    let marks = list(
        attempt
            .marks(cell)
            .iter()
            .map(|&value| puzzle.symbol(value)),
        "or",
    );
    Some(Hint::Mistake {
        cells: vec![cell],
        message: format!(
            "The pencil marks at {cell} have lost the right value: it is not {marks}."
        ),
    })
}

/// The `position`, with marks only where the player had them or the `steps` need them.
fn reached(puzzle: &Puzzle, attempt: &Attempt, steps: &[Step], position: &Position) -> Attempt {
    let narrowed = steps.iter().flat_map(Step::removed).map(|&(cell, _)| cell);
    let marked = puzzle
        .cells()
        .filter(|&cell| !attempt.marks(cell).is_empty());
    let mut reached = position.filled().clone();
    for cell in narrowed.chain(marked) {
        reached.set_marks(cell, position.candidates(cell));
    }
    reached
}
