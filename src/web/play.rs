//! What a player asks about a position.

use serde::Serialize;

use super::request::{Fallible, Request, Written, digits, indices};
use crate::words::{counted, list};
use crate::{Attempt, Cell, Grid, Mistake, Puzzle, Solver, Verdict};

/// How a position looks without a search.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Judgement {
    conflicts: Vec<usize>,
    is_full: bool,
    is_solved: bool,
}

pub(super) fn judge(puzzle: &Puzzle, request: &Request) -> Judgement {
    let mut attempt = request.attempt(puzzle);
    let conflicts = cells_of(&puzzle.conflicts(&attempt), puzzle);
    (puzzle.givens()).for_each(|(cell, value)| attempt.set(cell, Some(value)));
    let values: Option<Vec<_>> = puzzle.cells().map(|cell| attempt.get(cell)).collect();
    let grid = values.and_then(Grid::from_values);
    Judgement {
        conflicts,
        is_full: grid.is_some(),
        is_solved: grid.is_some_and(|grid| puzzle.verify(&grid).is_ok()),
    }
}

fn cells_of(mistakes: &[Mistake], puzzle: &Puzzle) -> Vec<usize> {
    (mistakes
        .iter()
        .flat_map(|mistake| indices(mistake.cells(), puzzle)))
    .collect()
}

/// Sentences to show, and the cells that they are about.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Remark {
    lines: Vec<String>,
    cells: Vec<usize>,
    is_alarm: bool,
}

pub(super) fn check(puzzle: &Puzzle, request: &Request) -> Fallible<Remark> {
    let attempt = request.attempt(puzzle);
    let review = Solver::new().review(puzzle, &attempt)?;
    let mistakes = review.mistakes();
    let breaks_rule = |cell: &Cell| {
        (mistakes.iter()).any(|mistake| mistake.breaks_rule() && mistake.cells().contains(cell))
    };
    // An entry that breaks a rule needs no second sentence to say that it is wrong.
    let told = (mistakes.iter())
        .filter(|mistake| mistake.breaks_rule() || !mistake.cells().iter().all(breaks_rule));
    let mut lines = Vec::from_iter(told.map(Mistake::to_string));
    let mut cells = cells_of(mistakes, puzzle);
    let lost = lost_marks(puzzle, &attempt);
    if !lost.is_empty() {
        lines.push(format!(
            "The centre marks at {} lack the right value.",
            list(&lost, "and")
        ));
        cells.extend(indices(&lost, puzzle));
    }
    let opening = match (lines.len(), review.empty_cells().len()) {
        (0, 0) => "The grid is full, and keeps every rule.".to_owned(),
        (0, left) => format!(
            "No wrong entries so far, with {} to go.",
            counted(left, "cell")
        ),
        (1, _) => "There is a mistake.".to_owned(),
        _ => "There are mistakes.".to_owned(),
    };
    lines.insert(0, opening);
    Ok(Remark {
        lines,
        is_alarm: !cells.is_empty(),
        cells,
    })
}

/// The cells whose marks lack the value of the one solution.
pub(super) fn lost_marks(puzzle: &Puzzle, attempt: &Attempt) -> Vec<Cell> {
    let mut marked = Vec::from_iter(
        puzzle
            .cells()
            .filter(|&cell| !attempt.marks(cell).is_empty()),
    );
    if !marked.is_empty() {
        let outcome = Solver::new().count(puzzle, 2);
        let only = (outcome.solution()).filter(|_| outcome.verdict() == Verdict::Unique);
        marked.retain(|&cell| only.is_some_and(|grid| !attempt.marks(cell).contains(&grid[cell])));
    }
    marked
}

/// The candidates that each cell's neighbours leave it.
pub(super) fn pencil(puzzle: &Puzzle, request: &Request) -> Fallible<Vec<Vec<usize>>> {
    let position = Solver::new().position(puzzle, &request.attempt(puzzle))?;
    Ok(digits(puzzle, &|cell| position.candidates(cell).collect()))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Solution {
    #[serde(flatten)]
    written: Written,
    is_unique: bool,
}

pub(super) fn solve(puzzle: &Puzzle) -> Fallible<Solution> {
    let outcome = Solver::new().count(puzzle, 2);
    let solution = outcome.solution().ok_or("the puzzle has no solution")?;
    Ok(Solution {
        written: Written::of(&Attempt::from(solution), puzzle),
        is_unique: outcome.verdict() == Verdict::Unique,
    })
}
