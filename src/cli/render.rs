//! `kenken render`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::message::Fatal;
use super::options::{Destination, Reading, Threads, Timeout};
use super::output::Content;
use super::{Status, book, input};
use crate::words::counted;
use crate::{Attempt, Drawing, ExplainError, Puzzle};

#[derive(Args)]
#[command(mut_arg("path", |path| path.help("The .svg, .pdf or .txt file to write [default: SVG on standard output]")))]
pub(super) struct Arguments {
    /// The puzzle; `-` is standard input
    file: Option<PathBuf>,
    /// Which puzzle, where the file has several
    #[arg(long, value_name = "N")]
    number: Option<NonZeroUsize>,
    /// Draw the solution
    #[arg(long)]
    solution: bool,
    /// Draw this step of `kenken explain`
    #[arg(long, value_name = "N", conflicts_with = "solution")]
    step: Option<NonZeroUsize>,
    /// Draw the values that each cell has in some solution, as pencil marks
    #[arg(long, conflicts_with_all = ["solution", "step"])]
    candidates: bool,
    /// A caption [default: the puzzle's own title]
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    fonts: book::Fonts,
    /// Draw in characters, for a terminal
    #[arg(long)]
    pretty: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Destination,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let ending = arguments.output.path.as_deref().and_then(Content::ending);
    let content = match ending.as_deref() {
        _ if arguments.pretty => Content::Text,
        None | Some("svg") => Content::Svg,
        Some("pdf") => Content::Pdf,
        Some("txt") => Content::Text,
        Some(other) => {
            return Err(Fatal::usage(format_args!(
                "cannot draw a .{other} file: use .svg, .pdf or .txt"
            )));
        }
    };
    let inputs = input::or_default(arguments.file.as_slice());
    if !matches!(content, Content::Pdf) && !arguments.fonts.paths.is_empty() {
        return Err(Fatal::usage("--font is for a PDF, as in `-o puzzle.pdf`"));
    }
    let read = [&inputs[..], &arguments.fonts.paths].concat();
    let output = arguments.output.open(content, &read)?;
    let fonts = arguments.fonts.read()?;
    let puzzle = &input::read_numbered(&inputs[0], &arguments.reading, arguments.number)?;

    let place = format!("{}:{}", input::name(&inputs[0]), input::line_of(puzzle));
    let unexplained = |error: ExplainError| Fatal::unexplained(&place, &error);
    let mut drawing = draw(puzzle, arguments)
        .map_err(unexplained)?
        .map_err(|count| {
            Fatal::usage(format_args!(
                "the explanation has only {}",
                counted(count, "step")
            ))
        })?;
    let mut shortfall = None;
    if arguments.candidates {
        let solver = arguments.timeout.solver().threads(arguments.threads.get());
        let survey = solver.candidates(puzzle, 1);
        shortfall = (survey.gave_up()).map(|reason| unexplained(reason.clone().into()));
        if shortfall.is_none() && !survey.has_solution() {
            return Err(unexplained(ExplainError::NoSolution));
        }
        drawing = drawing.candidates(&survey);
    }
    if let Some(title) = arguments.title.as_deref().or(puzzle.title()) {
        drawing = drawing.title(title).caption(title);
    }
    match content {
        Content::Pdf => book::save(&drawing.to_pdf_with_fonts(&fonts), output)?,
        Content::Text => output.save(drawing.to_text().as_bytes())?,
        _ => output.save(drawing.to_svg().as_bytes())?,
    }
    shortfall.map_or(Ok(Status::Done), Err)
}

/// The drawing, or the number of steps if the one asked for is past them.
fn draw(puzzle: &Puzzle, arguments: &Arguments) -> Result<Result<Drawing, usize>, ExplainError> {
    let solver = arguments.timeout.solver();
    if arguments.solution {
        let solution = solver
            .solutions(puzzle)
            .next()
            .ok_or(ExplainError::NoSolution)??;
        return Ok(Ok(Drawing::new(puzzle).solution(&solution)));
    }
    let Some(wanted) = arguments.step.map(usize::from) else {
        return Ok(Ok(Drawing::new(puzzle)));
    };
    let mut deductions = solver.deductions(puzzle, &Attempt::new(puzzle.size()))?;
    let mut taken = 0;
    loop {
        let before = (taken + 1 == wanted).then(|| deductions.position());
        let Some(step) = deductions.next().transpose()? else {
            return Ok(Err(taken));
        };
        if let Some(before) = before {
            let drawing = Drawing::new(puzzle).step(&before, &step);
            return Ok(Ok(drawing.note(&step.to_string())));
        }
        taken += 1;
    }
}
