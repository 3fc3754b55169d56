//! `kenken book`

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::message::{self, Fatal};
use super::options::{Destination, Reading, Threads, Timeout};
use super::output::{Content, Output};
use super::{Status, input};
use crate::words::list;
use crate::{Book, Paper, PdfFile};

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
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = PossibleValuesParser::new(["a4", "letter"]).map(paper_named))]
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
    let inputs = input::or_default(&arguments.files);
    let output = arguments.output.open(Content::Pdf, &inputs)?;
    if output.is_terminal() {
        return Err(Fatal::usage("name the PDF to write, as in `-o book.pdf`"));
    }
    let puzzles = input::read_all(&inputs, &arguments.reading)?;
    let solver = arguments.timeout.solver().threads(arguments.threads.get());
    let mut book = Book::new(&arguments.title).paper(arguments.paper);
    if let Some(count) = arguments.per_page {
        book = book.per_page(count);
    }
    for (number, (file, puzzle)) in (1..).zip(puzzles) {
        let line = input::line_of(&puzzle);
        let place = format!("{file}:{line}: puzzle {number} cannot go in a book");
        book.add(puzzle, &solver)
            .map_err(|error| Fatal::unexplained(&place, &error))?;
    }
    save(&book.to_pdf(), output).map(|()| Status::Done)
}

fn paper_named(name: String) -> Paper {
    match name.eq_ignore_ascii_case("letter") {
        true => Paper::Letter,
        false => Paper::A4,
    }
}

pub(super) fn save(pdf: &PdfFile, output: Output) -> Result<(), Fatal> {
    let missing = pdf.missing_characters();
    if !missing.is_empty() {
        let names = missing
            .iter()
            .map(|&character| format!("{character} (U+{:04X})", u32::from(character)));
        message::print(&message::warning(format_args!(
            "the font lacks {}; each shows as an empty box",
            list(names, "and")
        )));
    }
    output.save(pdf.bytes())
}
