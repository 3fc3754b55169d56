//! `kenken hint`

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;

use super::message::{self, Fatal};
use super::output::{Content, Output};
use super::pipeline::{self, Flush, Task};
use super::report::{Report, Shape};
use super::{Status, input, options};
use crate::{Attempt, Drawing, Hint, Puzzle, Reader, ShownHint, Solver};

#[derive(Args)]
pub(super) struct Arguments {
    /// The puzzle; `-` is standard input
    puzzle: Option<PathBuf>,
    /// Your grid so far, with `.` for an empty cell, and any pencil marks [default: the position in
    /// a saved game]
    attempt: Option<PathBuf>,
    /// How much to reveal: 1 where to look, 2 why, 3 the result [default: all three, with a pause
    /// between them at a terminal]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=3))]
    stage: Option<u8>,
    /// Write the position that the hint reaches to this file, which may be ATTEMPT
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw the grid, with the cells to look at in [brackets]
    #[arg(long, conflicts_with = "json")]
    pretty: bool,
    #[command(flatten)]
    timeout: options::Timeout,
    #[command(flatten)]
    common: options::Common,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let path = arguments.puzzle.clone().unwrap_or_else(input::default_path);
    let inputs = Vec::from_iter([path.clone()].into_iter().chain(arguments.attempt.clone()));
    let (output, (puzzle, attempt)) = arguments.common.open_and_read(&inputs, || {
        input::read_position(
            &path,
            arguments.attempt.as_deref(),
            &arguments.common.reading,
        )
    })?;
    if let Some(saved) = &arguments.save {
        must_lose_nothing(saved, arguments.attempt.is_some())?;
    }
    let saved = (arguments.save.as_deref())
        .map(|saved| Output::open(Some(saved), Content::Text, &inputs[..1]))
        .transpose()?;
    if let Some(saved) = &saved {
        saved.must_differ_from(&output)?;
    }
    let (name, reached) = (input::name(&path), OnceLock::new());
    let status = pipeline::run_one(&name, &puzzle, output, &arguments.common, |flush, run| {
        run(&Hinter {
            arguments,
            solver: arguments.timeout.solver(),
            attempt,
            reached: &reached,
            flush,
        });
    })?;
    if let (Some(saved), Some(reached)) = (saved, reached.get()) {
        saved.save(puzzle.format_attempt(reached).as_bytes())?;
    }
    Ok(status)
}

/// Refuses to save over another program's game, or over earlier progress with a first hint.
fn must_lose_nothing(path: &Path, has_attempt: bool) -> Result<(), Fatal> {
    let old = path
        .is_file()
        .then(|| fs::read(path).ok())
        .flatten()
        .unwrap_or_default();
    let is_game = Reader::new(&old[..])
        .only()
        .is_ok_and(|game| game.saved_attempt().is_some());
    let fault = match has_attempt {
        _ if is_game => "is a saved game, which --save cannot write; name another file",
        false if !old.is_empty() => {
            "exists; give it as the attempt to go on from it, or name another file"
        }
        _ => return Ok(()),
    };
    Err(Fatal::usage(format_args!("{} {fault}", path.display())))
}

struct Hinter<'a> {
    arguments: &'a Arguments,
    solver: Solver,
    attempt: Attempt,
    /// The position after a hint that was shown to its end.
    reached: &'a OnceLock<Attempt>,
    flush: Flush<'a>,
}

impl Hinter<'_> {
    /// Returns whether the user read on to the end.
    fn write(&self, puzzle: &Puzzle, hint: &ShownHint, report: &mut Report) -> bool {
        let pauses = self.arguments.stage.is_none()
            && self.arguments.common.output.path.is_none()
            && io::stdin().is_terminal()
            && io::stdout().is_terminal();
        if self.arguments.pretty {
            let drawing = Drawing::new(puzzle)
                .attempt(&self.attempt)
                .highlight(hint.cells().iter().copied());
            report.answer(Shape::Line).extend(drawing.to_text().bytes());
        }
        for (index, stage) in hint.stages().iter().enumerate() {
            if pauses && index > 0 {
                (self.flush)(report);
                message::print("(Enter for more, q to stop) ");
                let mut answer = String::new();
                if io::stdin().read_line(&mut answer).unwrap_or(0) == 0 || !answer.trim().is_empty()
                {
                    return false;
                }
            }
            report
                .answer(Shape::Line)
                .extend(format!("{stage}\n").bytes());
        }
        true
    }
}

impl Task for Hinter<'_> {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        let hint = match self.solver.hint(puzzle, &self.attempt) {
            Ok(hint) => hint,
            Err(error) => return report.fail(Shape::Line, &error.into()),
        };
        if matches!(hint, Hint::Mistake { .. }) {
            report.raise(Status::Negative);
        }
        let shown = hint.show(self.arguments.stage.unwrap_or(3).into());
        if report.json {
            report.answer_json(&shown);
        } else if !self.write(puzzle, &shown, report) {
            return;
        }
        if let Hint::Next {
            stages,
            steps,
            told,
            reached,
            ..
        } = hint
            && shown.stages() == stages
        {
            self.reached.get_or_init(|| reached);
            if told < steps.len() && self.arguments.save.is_none() && !report.json {
                (self.flush)(report);
                message::print(
                    "To keep this as pencil marks, add --save FILE, and give FILE as the next attempt.\n",
                );
            }
        }
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Line
    }
}
