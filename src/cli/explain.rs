//! `kenken explain`

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::message::Fatal;
use super::pipeline::{self, Flush, Task};
use super::report::{Report, Shape};
use super::{Status, input, options};
use crate::{Attempt, Drawing, ExplainError, Puzzle, Solver, Step};

#[derive(Args)]
pub(super) struct Arguments {
    /// Start from what is right in this grid of yours, and in its pencil marks
    #[arg(long, value_name = "FILE")]
    attempt: Option<PathBuf>,
    /// Draw the grid with its candidates at each step
    #[arg(long, conflicts_with = "json")]
    pretty: bool,
    #[command(flatten)]
    timeout: options::Timeout,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    if let Some(attempt) = &arguments.attempt {
        return run_from(arguments, attempt);
    }
    let (batch, pretty) = (&arguments.batch, arguments.pretty);
    // The drawings of one large puzzle would fill the memory while they waited their turn.
    let threads = if pretty {
        1
    } else {
        batch.common.threads.get()
    };
    let totals = pipeline::stream(&batch.files, &batch.common, threads, |flush, run| {
        let solver = arguments.timeout.solver();
        run(&Explain {
            solver,
            attempt: Attempt::new(0),
            pretty,
            flush,
        });
    })?;
    Ok(totals.status)
}

fn run_from(arguments: &Arguments, attempt: &Path) -> Result<Status, Fatal> {
    let common = &arguments.batch.common;
    let path = match &arguments.batch.files[..] {
        [] => input::default_path(),
        [path] => path.clone(),
        _ => return Err(Fatal::usage("--attempt goes with one puzzle")),
    };
    let (output, (puzzle, attempt)) = common
        .open_and_read(&[path.clone(), attempt.into()], || {
            input::read_position(&path, Some(attempt), &common.reading)
        })?;
    pipeline::run_one(
        &input::name(&path),
        &puzzle,
        output,
        common,
        |flush, run| {
            run(&Explain {
                solver: arguments.timeout.solver(),
                attempt,
                pretty: arguments.pretty,
                flush,
            });
        },
    )
}

#[derive(Serialize)]
struct Numbered {
    #[serde(flatten)]
    step: Step,
    #[serde(rename = "step")]
    number: u64,
}

struct Explain<'a> {
    solver: Solver,
    attempt: Attempt,
    pretty: bool,
    flush: Flush<'a>,
}

impl Explain<'_> {
    fn explain(&self, puzzle: &Puzzle, report: &mut Report) -> Result<(), ExplainError> {
        let mut deductions = self.solver.deductions(puzzle, &self.attempt)?;
        let mut text = String::new();
        for number in 1.. {
            let before = self.pretty.then(|| deductions.position());
            let Some(step) = deductions.next().transpose()? else {
                if number == 1 && !report.json {
                    report
                        .entry(Shape::Block)
                        .extend(b"The puzzle is already filled in.\n");
                }
                break;
            };
            report.totals.steps += 1;
            if report.json {
                report.json_entry(Numbered { step, number });
                continue;
            }
            text += &format!("{number}. {}: {step}\n", step.technique());
            if let Some(before) = before {
                text += &Drawing::new(puzzle).step(&before, &step).to_text();
                report
                    .entry(Shape::Block)
                    .extend(std::mem::take(&mut text).into_bytes());
                (self.flush)(report);
            }
        }
        if !text.is_empty() {
            report.entry(Shape::Block).extend(text.bytes());
        }
        // Only a whole explanation may replace an older output.
        report.totals.answers += 1;
        Ok(())
    }
}

impl Task for Explain<'_> {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        if let Err(error) = self.explain(puzzle, report) {
            report.fail(Shape::Block, &error.into());
        }
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Block
    }
}
