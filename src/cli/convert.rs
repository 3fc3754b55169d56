//! `kenken convert`

use clap::Args;

use super::message::{self, Fatal};
use super::pipeline::{self, Task};
use super::report::{Failure, Report, Shape};
use super::{Status, options};
use crate::{Format, Puzzle};

#[derive(Args)]
pub(super) struct Arguments {
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = options::named(Format::WRITABLE, Format::name), required_unless_present = "json", conflicts_with = "json")]
    to: Option<Format>,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(mut arguments: Arguments) -> Result<Status, Fatal> {
    let task = Convert(arguments.to.unwrap_or(Format::Json));
    arguments.batch.common.json = task.0 == Format::Json;
    Ok(pipeline::run(&arguments.batch.files, &arguments.batch.common, &task)?.status)
}

pub(super) struct Convert(pub(super) Format);

impl Task for Convert {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        let shape = self.shape(false);
        match puzzle.to_text(self.0) {
            Ok(text) => report.answer(shape).extend(text.bytes()),
            Err(error) => report.fail(
                shape,
                &Failure::refused(message::cannot_hold(self.0, &error)),
            ),
        }
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        match self.0 {
            Format::Dat | Format::Grid => Shape::Block,
            _ => Shape::Line,
        }
    }
}
