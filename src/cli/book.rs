//! `kenken book`

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::message::{self, Fatal};
use super::options::{Destination, Reading, Threads, Timeout};
use super::output::Output;
use super::{Status, input};
use crate::explain::ExplainError;
use crate::render::book::{Book, Entry, Paper};
use crate::render::pdf::Printed;
use crate::words::{list, one_line};

#[derive(Args)]
pub(super) struct Arguments {
    /// Puzzle files; `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The heading of each page
    #[arg(long, default_value = "Puzzles")]
    title: String,
    /// The puzzles on a page [default: 4, or fewer if a grid is larger than 9×9]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|text| text.parse::<usize>()))]
    per_page: Option<usize>,
    /// The size of the pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    output: Destination,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    if arguments.output.path.is_none() && std::io::stdout().is_terminal() {
        return Err(Fatal::usage("name the PDF to write, as in `-o book.pdf`"));
    }
    arguments.output.must_not_be_among(&arguments.files)?;
    let puzzles = input::read_all(&arguments.files, &arguments.reading)?;
    let solver = arguments.timeout.solver().threads(arguments.threads.get());
    let mut entries = Vec::new();
    for (number, (file, puzzle)) in (1..).zip(&puzzles) {
        let entry = || -> Result<Entry<'_>, ExplainError> {
            Ok(Entry {
                puzzle,
                level: solver.grade(puzzle)?.level(),
                solution: solver.only_solution(puzzle)?,
            })
        };
        let place = format!(
            "{file}:{}: puzzle {number} cannot go in a book",
            input::line_of(puzzle)
        );
        entries.push(entry().map_err(|error| Fatal::unexplained(&place, &error))?);
    }
    let per_page = arguments.per_page.unwrap_or(
        match entries.iter().map(|entry| entry.puzzle.size()).max() {
            Some(..=9) => 4,
            Some(..=12) => 2,
            _ => 1,
        },
    );
    let book = Book {
        title: &one_line(&arguments.title),
        paper: arguments.paper,
        per_page,
        entries: &entries,
    };
    save(&book.print(), &arguments.output)
}

pub(super) fn save(printed: &Printed, destination: &Destination) -> Result<Status, Fatal> {
    if !printed.missing.is_empty() {
        let names = printed
            .missing
            .iter()
            .map(|&character| format!("{character} (U+{:04X})", u32::from(character)));
        message::print(&message::warning(format_args!(
            "the font lacks {}; each shows as an empty box",
            list(names, "and")
        )));
    }
    Output::save(destination, &printed.bytes).map(|()| Status::Done)
}
