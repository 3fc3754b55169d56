//! `kenken check`

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::message::Fatal;
use super::pipeline::{self, Task};
use super::report::{Report, Shape};
use super::{Status, input, options};
use crate::words::{counted, list};
use crate::{
    Attempt, Clash, Clue, Diagnosis, Drawing, ExplainError, Puzzle, Repair, Review, Solver,
};

#[derive(Args)]
pub(super) struct Arguments {
    /// The puzzle; `-` is standard input
    puzzle: Option<PathBuf>,
    /// A full or partial grid, with `.` for an empty cell
    attempt: Option<PathBuf>,
    /// Accepted for symmetry: `check` always draws the grid
    #[arg(long, hide = true)]
    pretty: bool,
    #[command(flatten)]
    timeout: options::Timeout,
    #[command(flatten)]
    common: options::Common,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let mut task = Check {
        solver: arguments.timeout.solver(),
        attempt: None,
    };
    let (Some(path), Some(attempt)) = (&arguments.puzzle, &arguments.attempt) else {
        return Ok(pipeline::run(arguments.puzzle.as_slice(), &arguments.common, &task)?.status);
    };
    let inputs = [path.clone(), attempt.clone()];
    let (output, (puzzle, attempt)) = arguments.common.open_and_read(&inputs, || {
        input::read_position(path, Some(attempt), &arguments.common.reading)
    })?;
    task.attempt = Some(attempt);
    pipeline::run_one(
        &input::name(path),
        &puzzle,
        output,
        &arguments.common,
        |_, run| run(&task),
    )
}

struct Check {
    solver: Solver,
    attempt: Option<Attempt>,
}

impl Check {
    fn check(&self, puzzle: &Puzzle, report: &mut Report) -> Result<(), ExplainError> {
        if let Some(attempt) = &self.attempt {
            match self.solver.review(puzzle, attempt) {
                Ok(review) => {
                    let text = || review_text(puzzle, attempt, &review);
                    write(review.mistakes().is_empty(), &review, text, report);
                    return Ok(());
                }
                // Then the fault is in the puzzle, whatever the attempt holds.
                Err(ExplainError::NoSolution) => {}
                Err(error) => return Err(error),
            }
        }
        let diagnosis = self.solver.diagnose(puzzle)?;
        let is_sound = matches!(diagnosis, Diagnosis::Unique { .. });
        write(
            is_sound,
            &diagnosis,
            || diagnosis_text(puzzle, &diagnosis),
            report,
        );
        Ok(())
    }
}

impl Task for Check {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        if let Err(error) = self.check(puzzle, report) {
            report.fail(Shape::Block, &error.into());
        }
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Block
    }
}

fn write(is_good: bool, found: impl Serialize, text: impl FnOnce() -> String, report: &mut Report) {
    if !is_good {
        report.raise(Status::Negative);
    }
    match report.json {
        true => report.answer_json(found),
        false => report.answer(Shape::Block).extend(text().bytes()),
    }
}

pub(super) fn diagnosis_text(puzzle: &Puzzle, diagnosis: &Diagnosis) -> String {
    let drawing = Drawing::new(puzzle);
    match diagnosis {
        Diagnosis::Unique { .. } => format!(
            "unique: the puzzle has exactly one solution.\n{}",
            drawing.to_text()
        ),
        Diagnosis::Several {
            solutions,
            differing,
            ..
        } => {
            let mut text = format!(
                "several: the puzzle has more than one solution.\n{}",
                drawing.to_text()
            );
            text += &format!(
                "These two differ at {}, shown in [brackets].\n",
                list(differing, "and")
            );
            let marked = drawing.highlight(differing.iter().copied());
            for solution in solutions {
                text += &marked.clone().solution(solution).to_text();
            }
            text
        }
        Diagnosis::NoSolution { clash, repairs, .. } => format!(
            "none: the puzzle has no solution.\n{}{}",
            drawing.highlight(clash.cells()).to_text(),
            clash_text(clash, repairs)
        ),
    }
}

fn clash_text(clash: &Clash, repairs: &[Repair]) -> String {
    let place = |clue: &Clue| match clue.line_number() {
        Some(line) => format!("line {line}: "),
        None => String::new(),
    };
    let mut text = String::from(match (clash.clues().len(), clash.is_minimal()) {
        (1, _) => "This clue, shown in [brackets], cannot hold:\n",
        (_, true) => "These clues, shown in [brackets], clash, and each is needed for the clash:\n",
        (_, false) => {
            "These clues, shown in [brackets], clash; the search for a smaller set gave up:\n"
        }
    });
    for clue in clash.clues() {
        text += &format!("  {}{clue}\n", place(clue));
    }
    text += match repairs {
        [] => "No change to one clue was found that makes it unique.\n",
        _ => "Any one of these changes makes it unique, likeliest first:\n",
    };
    for repair in repairs {
        text += &format!("  {}{repair}\n", place(repair.clue()));
    }
    text
}

fn review_text(puzzle: &Puzzle, attempt: &Attempt, review: &Review) -> String {
    let mistakes = review.mistakes();
    let mut text = if review.is_solved() {
        "solved: the attempt is a solution.\n".to_owned()
    } else if mistakes.is_empty() {
        let left = counted(review.empty_cells().len(), "cell");
        format!("correct: no mistake so far, with {left} to go.\n")
    } else {
        "wrong: the attempt has mistakes, shown in [brackets].\n".to_owned()
    };
    let at_fault = mistakes.iter().flat_map(|mistake| mistake.cells()).copied();
    text += &Drawing::new(puzzle)
        .attempt(attempt)
        .highlight(at_fault)
        .to_text();
    for mistake in mistakes {
        text += &format!("{mistake}\n");
    }
    text
}
