//! `kenken minimise`

use clap::Args;

use super::convert::Convert;
use super::message::Fatal;
use super::pipeline::{self, Task};
use super::report::{Failure, Report, Shape};
use super::{Status, options};
use crate::{Format, Puzzle, Solver};

#[derive(Args)]
pub(super) struct Arguments {
    /// The format to write [default: a line for a Sudoku line, and otherwise dat]
    #[arg(long, value_name = "FORMAT", value_parser = options::named(Format::WRITABLE, Format::name), conflicts_with = "json")]
    to: Option<Format>,
    #[command(flatten)]
    search: options::Search,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(mut arguments: Arguments) -> Result<Status, Fatal> {
    let common = &mut arguments.batch.common;
    let task = Minimise {
        solver: arguments.search.solver(true)?,
        format: arguments.to.or(common.json.then_some(Format::Json)),
    };
    common.json = task.format == Some(Format::Json);
    Ok(pipeline::run(&arguments.batch.files, common, &task)?.status)
}

struct Minimise {
    solver: Solver,
    format: Option<Format>,
}

impl Minimise {
    fn writer(&self, fits_a_line: bool) -> Convert {
        let usual = if fits_a_line {
            Format::Line
        } else {
            Format::Dat
        };
        Convert(self.format.unwrap_or(usual))
    }
}

impl Task for Minimise {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        match report.equip(&self.solver).minimise(puzzle) {
            Ok(minimised) => {
                let left = minimised.puzzle();
                let fits_a_line = left.is_one_line() && left.to_text(Format::Line).is_ok();
                self.writer(fits_a_line).run(left, report);
                if let Some(mut failure) = minimised.gave_up().map(Failure::gave_up) {
                    failure.add_effect("more clues may be able to go");
                    report.fall_short(&failure);
                }
            }
            Err(error) => report.fail(self.shape(puzzle.is_one_line()), &error.into()),
        }
    }

    fn shape(&self, is_one_line: bool) -> Shape {
        self.writer(is_one_line).shape(is_one_line)
    }
}
