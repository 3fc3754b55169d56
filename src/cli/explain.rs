//! `kenken explain`

use clap::Args;
use serde_json::{Value, json};

use super::check::names;
use super::message::Fatal;
use super::pipeline::{self, Task};
use super::report::{Report, Shape};
use super::{Status, options};
use crate::explain::{ExplainError, Step};
use crate::grid::{Attempt, Cell};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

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

struct Explain {
    solver: Solver,
    pretty: bool,
}

impl Explain {
    fn explain(&self, puzzle: &Puzzle, report: &mut Report) -> Result<(), ExplainError> {
        let mut walk = self.solver.walk(puzzle, &Attempt::new(0))?;
        let mut text = String::new();
        for number in 1.. {
            let next = match self.pretty {
                true => walk
                    .next_drawn()?
                    .map(|(step, drawing)| (step, drawing.to_text() + "\n")),
                false => walk.next_step()?.map(|step| (step, String::new())),
            };
            let Some((step, picture)) = next else { break };
            report.totals.steps += 1;
            if report.json {
                let mut object = step_json(&step, puzzle);
                object["step"] = number.into();
                report.answer_json(object);
            } else {
                text += &format!("{number}. {}: {step}\n{picture}", step.technique());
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

pub(super) fn step_json(step: &Step, puzzle: &Puzzle) -> Value {
    let entry = |&(cell, value): &(Cell, i32)| json!({ "cell": cell.to_string(), "value": value });
    json!({
        "technique": step.technique().name(),
        "level": step.technique().level().name(),
        "cells": names(step.cells()),
        "houses": step.houses(),
        "clues": step.constraints().iter().map(|&index| puzzle.name_rule(index)).collect::<Vec<_>>(),
        "placed": step.placed().as_ref().map(entry),
        "removed": step.removed().iter().map(entry).collect::<Vec<_>>(),
        "sentence": step.to_string(),
    })
}
