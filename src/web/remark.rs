//! A diagnosis, a review or a hint, in the one shape that the page shows.

use serde::Serialize;

use super::picture::Picture;
use super::request::{Fallible, Request, index_of};
use crate::words::{counted, list};
use crate::{Cell, Clue, Diagnosis, Drawing, ExplainError, Hint, Puzzle, Solver};

/// Some sentences to show one at a time, and the cells to mark.
#[derive(Serialize)]
pub(super) struct Remark {
    status: &'static str,
    stages: Vec<String>,
    cells: Vec<usize>,
    elimination: Option<Elimination>,
}

/// The result of a hint that fills no cell.
#[derive(Serialize)]
struct Elimination {
    picture: Picture,
    /// The player's pencil marks after it, in the form of a request's.
    marks: Vec<Vec<usize>>,
}

impl Remark {
    fn new(status: &'static str, stages: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            status,
            stages: stages.into_iter().map(Into::into).collect(),
            cells: Vec::new(),
            elimination: None,
        }
    }

    fn solved() -> Self {
        Self::new("solved", ["Solved!"])
    }

    fn marking(mut self, cells: impl IntoIterator<Item = Cell>, puzzle: &Puzzle) -> Self {
        self.cells = cells
            .into_iter()
            .map(|cell| index_of(cell, puzzle))
            .collect();
        self
    }
}

pub(super) fn diagnose(puzzle: &Puzzle) -> Fallible<Remark> {
    Ok(match Solver::new().diagnose(puzzle)? {
        Diagnosis::Unique { .. } => Remark::new("unique", ["The puzzle has exactly one solution."]),
        Diagnosis::Several { differing, .. } => {
            let message =
                "The puzzle has more than one solution. Two of them differ in the marked cells.";
            Remark::new("several", [message]).marking(differing, puzzle)
        }
        Diagnosis::NoSolution { clash, repairs, .. } => {
            // The page shows no line numbers, so the puzzle's own order serves it better.
            let mut clues: Vec<&Clue> = clash.clues().iter().collect();
            clues.sort_by_key(|clue| clue.index());
            let cells = clues.iter().flat_map(|clue| clue.cells()).copied();
            let names = list(&clues, "and");
            let mut message = format!("The puzzle has no solution, because of {names}.");
            if let Some(repair) = repairs.first() {
                let (clue, replacement) = (repair.clue(), repair.replacement());
                message += &format!(" It has one if {clue} becomes {replacement}.");
            }
            Remark::new("none", [message]).marking(cells, puzzle)
        }
    })
}

pub(super) fn check(puzzle: &Puzzle, request: &Request) -> Fallible<Remark> {
    let review = match Solver::new().review(puzzle, &request.attempt(puzzle)) {
        Err(ExplainError::NoSolution) => return diagnose(puzzle),
        review => review?,
    };
    if let [first, ..] = review.mistakes() {
        let cells = review.mistakes().iter().flat_map(|mistake| mistake.cells());
        let message = format!("There is a mistake. {first}");
        return Ok(Remark::new("mistake", [message]).marking(cells.copied(), puzzle));
    }
    Ok(match review.empty_cells().len() {
        0 => Remark::solved(),
        left => {
            let message = format!("No mistakes so far, with {} to go.", counted(left, "cell"));
            Remark::new("correct", [message])
        }
    })
}

pub(super) fn hint(puzzle: &Puzzle, request: &Request) -> Fallible<Remark> {
    let attempt = request.attempt(puzzle);
    let hint = Solver::new().hint(puzzle, &attempt)?;
    let status = match hint {
        Hint::Solved => return Ok(Remark::solved()),
        Hint::Mistake { .. } => "mistake",
        _ => "hint",
    };
    let shown = hint.show(3);
    let mut remark =
        Remark::new(status, shown.stages()).marking(shown.cells().iter().copied(), puzzle);
    if let Hint::Next {
        steps,
        told,
        reached,
        ..
    } = &hint
        && *told < steps.len()
    {
        let before = Solver::new().deductions(puzzle, &attempt)?.position();
        let place = |value| puzzle.values().binary_search(value).ok();
        let marks = |cell| reached.marks(cell).iter().filter_map(place).collect();
        remark.elimination = Some(Elimination {
            picture: Picture::of(Drawing::new(puzzle).step(&before, &steps[0])),
            marks: puzzle.cells().map(marks).collect(),
        });
    }
    Ok(remark)
}
