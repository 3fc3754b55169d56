//! `kenken explain`

use clap::Args;
use serde::Serialize;

use super::message::Fatal;
use super::pipeline::{self, Task};
use super::report::{Report, Shape};
use super::{Status, options};
use crate::{Attempt, Drawing, ExplainError, Puzzle, Solver, Step};

#[derive(Args)]
pub(super) struct Arguments {
    /// Draw the grid with its candidates at each step
    #[arg(long, conflicts_with = "json")]
    pretty: bool,
    #[command(flatten)]
    timeout: options::Timeout,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let task = Explain {
        solver: arguments.timeout.solver(),
        pretty: arguments.pretty,
    };
    Ok(pipeline::run(&arguments.batch.files, &arguments.batch.common, &task)?.status)
}

#[derive(Serialize)]
struct Numbered {
    #[serde(flatten)]
    step: Step,
    #[serde(rename = "step")]
    number: u64,
}

struct Explain {
    solver: Solver,
    pretty: bool,
}

impl Explain {
    fn explain(&self, puzzle: &Puzzle, report: &mut Report) -> Result<(), ExplainError> {
        let mut deductions = self
            .solver
            .deductions(puzzle, &Attempt::new(puzzle.size()))?;
        let mut text = String::new();
        for number in 1.. {
            let before = self.pretty.then(|| deductions.position());
            let Some(step) = deductions.next().transpose()? else {
                break;
            };
            report.totals.steps += 1;
            if report.json {
                report.answer_json(Numbered { step, number });
                continue;
            }
            text += &format!("{number}. {}: {step}\n", step.technique());
            if let Some(before) = before {
                text += &(Drawing::new(puzzle).step(&before, &step).to_text() + "\n");
            }
        }
        if !report.json {
            let text = if text.is_empty() {
                "The puzzle is already filled in.\n"
            } else {
                &text
            };
            report
                .answer(Shape::Block)
                .extend(text.trim_end().bytes().chain(*b"\n"));
        }
        Ok(())
    }
}

impl Task for Explain {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        if let Err(error) = self.explain(puzzle, report) {
            report.fail(Shape::Block, &error.into());
        }
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Block
    }
}
