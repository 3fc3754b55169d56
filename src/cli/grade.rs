//! `kenken grade`

use clap::Args;
use serde::Serialize;

use super::message::Fatal;
use super::pipeline::{self, Task};
use super::report::{Report, Shape};
use super::{Status, options};
use crate::{Grade, Puzzle, Solver};

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    timeout: options::Timeout,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let task = Grader(arguments.timeout.solver());
    Ok(pipeline::run(&arguments.batch.files, &arguments.batch.common, &task)?.status)
}

#[derive(Serialize)]
#[serde(tag = "status", rename = "graded")]
struct Graded {
    #[serde(flatten)]
    grade: Grade,
}

struct Grader(Solver);

impl Task for Grader {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        match self.0.grade(puzzle) {
            Ok(grade) if report.json => report.answer_json(Graded { grade }),
            Ok(grade) => report
                .answer(Shape::Line)
                .extend(format!("{grade}\n").bytes()),
            Err(error) => report.fail(Shape::Line, &error.into()),
        }
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Line
    }
}
