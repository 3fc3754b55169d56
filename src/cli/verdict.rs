//! The short verdict of `kenken check` on a puzzle that comes with its answer.

use serde::Serialize;

use super::Status;
use super::input::Answered;
use super::report::{Failure, Report, Shape};
use crate::words::counted;
use crate::{Attempt, Grid, Puzzle, Solver};

#[derive(Serialize)]
struct Solved {
    status: &'static str,
}

pub(super) fn give(solver: &Solver, puzzle: &Puzzle, answered: Answered<'_>, report: &mut Report) {
    let attempt = match answered.answer.read(puzzle) {
        Ok(attempt) => attempt,
        Err(error) => return report.bad_answer(answered.file, &error),
    };
    let status = "solved";
    match judge(solver, puzzle, &attempt, report) {
        Ok(()) if report.json => report.answer_json(Solved { status }),
        Ok(()) => (report.answer(Shape::Line)).extend(status.bytes().chain(*b"\n")),
        Err(failure) => report.answer_with(&failure),
    }
}

/// Whether the attempt is right rests on the naive verifier alone. A search only looks for a second.
fn judge(
    solver: &Solver,
    puzzle: &Puzzle,
    attempt: &Attempt,
    report: &mut Report,
) -> Result<(), Failure> {
    let fault =
        |word, cause: &dyn ToString| Failure::new(word, cause.to_string(), Status::Negative);
    let values = Vec::from_iter(attempt.entries().map(|(_, value)| value));
    let empty = puzzle.size().pow(2) - values.len();
    let Some(grid) = Grid::from_values(values).filter(|_| empty == 0) else {
        let cause = format!("the answer leaves {} empty", counted(empty, "cell"));
        return Err(fault("incomplete", &cause));
    };
    (puzzle.verify(&grid)).map_err(|violation| fault("wrong", &violation))?;
    let outcome = report.equip(solver).count(puzzle, 2);
    report.searched(outcome.steps());
    match outcome.gave_up() {
        _ if outcome.count() > 1 => Err(fault(
            "several",
            &"the answer is right, but the puzzle has more than one solution",
        )),
        Some(reason) => {
            let mut failure = Failure::gave_up(reason);
            failure.add_effect("the answer is right, but may not be the only one");
            Err(failure)
        }
        None => Ok(()),
    }
}
