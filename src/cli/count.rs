//! `kenken count`

use std::io::Write;
use std::num::NonZeroU64;

use clap::Args;
use serde::Serialize;
use serde_json::Value as Json;

use super::message::Fatal;
use super::pipeline::{self, LineTask, Task};
use super::report::{Failure, Report, Shape};
use super::{Status, options};
use crate::{Estimate, GaveUp, Puzzle, Solver, SudokuLine};

#[derive(Args)]
pub(super) struct Arguments {
    /// Stop counting at this many; 2 tests that a puzzle is unique
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// Estimate the number, with a 95% interval, where there are too many to count
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,
    #[command(flatten)]
    search: options::Search,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let solver = arguments.search.solver(true)?;
    let limit = arguments.limit.map_or(u64::MAX, u64::from);
    let task: &dyn Task = match arguments.estimate {
        true => &Estimating(solver),
        false => &Count { solver, limit },
    };
    Ok(pipeline::run(&arguments.batch.files, &arguments.batch.common, task)?.status)
}

#[derive(Serialize)]
#[serde(tag = "status", rename = "counted")]
struct Counted {
    count: u64,
    capped: bool,
}

struct Count {
    solver: Solver,
    limit: u64,
}

impl Task for Count {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        let outcome = report.equip(&self.solver).count(puzzle, self.limit);
        self.write(outcome.count(), outcome.steps(), outcome.gave_up(), report);
    }

    fn for_lines(&self) -> Option<&dyn LineTask> {
        Some(self)
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Line
    }
}

impl LineTask for Count {
    fn run_lines(&self, lines: &[SudokuLine], report: &mut Report) {
        let solver = report.equip(&self.solver);
        for answer in solver.count_lines(lines, self.limit) {
            self.write(answer.count(), answer.steps(), answer.gave_up(), report);
            report.line += 1;
        }
    }
}

impl Count {
    #[inline]
    fn write(&self, count: u64, steps: u64, gave_up: Option<&GaveUp>, report: &mut Report) {
        report.searched(steps);
        match (gave_up, count) {
            (Some(reason), _) => report.fail(Shape::Line, &Failure::gave_up(reason)),
            _ if report.json => {
                let capped = count == self.limit;
                report.answer_json(Counted { count, capped });
            }
            (_, 0..=9) => report
                .answer(Shape::Line)
                .extend([b'0' + count as u8, b'\n']),
            _ => drop(writeln!(report.answer(Shape::Line), "{count}")),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "status", rename = "estimated")]
struct Estimated {
    estimate: Json,
    low: Json,
    high: Json,
    exact: bool,
    reliable: bool,
}

impl From<&Estimate> for Estimated {
    /// A number past the range of a float is a string, since few parsers would keep it.
    fn from(found: &Estimate) -> Self {
        let number = |number: f64, text: String| match found.exact() {
            Some(count) => count.into(),
            None if found.high().is_finite() => number.into(),
            None => text.into(),
        };
        let [low, estimate, high] = found.rounded();
        Self {
            estimate: number(found.value(), estimate),
            low: number(found.low(), low),
            high: number(found.high(), high),
            exact: found.exact().is_some(),
            reliable: found.is_reliable(),
        }
    }
}

struct Estimating(Solver);

impl Task for Estimating {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        let estimate = match report.equip(&self.0).estimate(puzzle) {
            Ok(estimate) => estimate,
            Err(reason) => return report.fail(Shape::Line, &Failure::gave_up(&reason)),
        };
        report.searched(estimate.steps());
        if !estimate.is_reliable() {
            report.warn("few samples found most of the solutions, so the true number may well be outside the interval");
        }
        match report.json {
            true => report.answer_json(Estimated::from(&estimate)),
            false => drop(writeln!(report.answer(Shape::Line), "{estimate}")),
        }
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Line
    }
}
