//! `kenken count`

use std::io::Write;
use std::num::NonZeroU64;

use clap::Args;
use serde::Serialize;

use super::message::Fatal;
use super::pipeline::{self, LineTask, Task};
use super::report::{Failure, Report, Shape};
use super::{Status, options};
use crate::{GaveUp, Puzzle, Solver, SudokuLine};

#[derive(Args)]
pub(super) struct Arguments {
    /// Stop counting at this many; 2 tests that a puzzle is unique
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    search: options::Search,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let task = Count {
        solver: arguments.search.solver(true)?,
        limit: arguments.limit.map_or(u64::MAX, u64::from),
    };
    Ok(pipeline::run(&arguments.batch.files, &arguments.batch.common, &task)?.status)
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
