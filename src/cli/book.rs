//! `kenken book`

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::message::{self, Fatal};
use super::options::{Destination, Reading, Threads, Timeout};
use super::output::{Content, Output};
use super::{Status, input};
use crate::words::{counted, list};
use crate::{Book, Font, Form, PdfFile, ReplaceError, Solver, TrimSize};

/// The largest collections of fonts are about half this size.
const MAX_FONT_BYTES: u64 = 256 << 20;

#[derive(Args)]
pub(super) struct Arguments {
    /// Puzzle files; `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The title; an empty one prints nothing
    #[arg(long, default_value = "Puzzles")]
    title: String,
    #[command(flatten)]
    front: Front,
    /// Make a worksheet: instructions, a line for a name, and no answers
    #[arg(long, conflicts_with = "Front")]
    worksheet: bool,
    /// Print only the puzzles, in colour and in the order of the input, and their answers
    #[arg(long, conflicts_with_all = ["worksheet", "Front"])]
    plain: bool,
    /// The size of the pages: a4, a5, letter, or a trim size such as 6x9in or 152x229mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: TrimSize,
    /// The puzzles on a page [default: as many as fit, with no clue under 8 pt]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|text| text.parse::<usize>()))]
    per_page: Option<usize>,
    /// Set clues and all other text in 16 pt or more
    #[arg(long)]
    large_print: bool,
    /// Write the answers to this PDF, and leave them out of the book
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Leave out the answers
    #[arg(long, conflicts_with = "answers")]
    no_answers: bool,
    /// Print the puzzle in FILE as number N, and leave all other pages as they were
    #[arg(long, value_name = "N=FILE", value_parser = replacement)]
    replace: Vec<(usize, PathBuf)>,
    /// Leave out bookmarks and file properties, as print-on-demand services ask
    #[arg(long)]
    press: bool,
    #[command(flatten)]
    fonts: Fonts,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    output: Destination,
}

/// What only a paperback has pages for.
#[derive(Args)]
struct Front {
    /// A line below the title on the title page
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
    /// The name on the title page and the copyright page
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// The notice on the copyright page, such as a year and a name
    #[arg(long, value_name = "TEXT")]
    copyright: Option<String>,
    /// The ISBN on the copyright page
    #[arg(long, value_parser = isbn)]
    isbn: Option<String>,
}

#[derive(Args)]
pub(super) struct Fonts {
    /// A .ttf, .otf or .ttc font for titles in a PDF; give several for several scripts
    #[arg(long = "font", value_name = "FILE")]
    pub(super) paths: Vec<PathBuf>,
}

impl Fonts {
    pub(super) fn read(&self) -> Result<Vec<Font>, Fatal> {
        let read = |path: &PathBuf| {
            let (name, mut bytes) = (path.display().to_string(), Vec::new());
            (File::open(path).and_then(|file| file.take(MAX_FONT_BYTES).read_to_end(&mut bytes)))
                .map_err(|cause| Fatal::cannot_read(&name, &cause))?;
            Font::new(bytes)
                .map_err(|error| Fatal::usage(format_args!("cannot use {name} as a font: {error}")))
        };
        self.paths.iter().map(read).collect()
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let inputs = input::or_default(&arguments.files);
    let mut read = [&inputs[..], &arguments.fonts.paths].concat();
    read.extend(arguments.replace.iter().map(|(_, path)| path.clone()));
    let output = arguments.output.open(Content::Pdf, &read)?;
    let answers = (arguments.answers.as_deref())
        .map(|path| Output::open(Some(path), Content::Pdf, &read))
        .transpose()?;
    if output.is_terminal() {
        return Err(Fatal::usage("name the PDF to write, as in `-o book.pdf`"));
    }
    if arguments
        .answers
        .as_ref()
        .is_some_and(|path| path.as_os_str() == "-")
    {
        return Err(Fatal::usage("name a file, as in `--answers answers.pdf`"));
    }
    if let Some(answers) = &answers {
        output.must_differ_from(answers)?;
    }

    let mut book = empty_book(arguments)?;
    let solver = arguments.timeout.solver().threads(arguments.threads.get());
    for (number, (file, puzzle)) in (1..).zip(input::read_all(&inputs, &arguments.reading)?) {
        let line = input::line_of(&puzzle);
        let place = format!("{file}:{line}: puzzle {number} cannot go in a book");
        book.add(puzzle, &solver)
            .map_err(|error| Fatal::unexplained(&place, &error))?;
    }
    for (number, path) in &arguments.replace {
        replace(&mut book, *number, path, &arguments.reading, &solver)?;
    }
    save(&book.to_pdf(), output)?;
    if let Some(answers) = answers {
        save(&book.answers_to_pdf(), answers)?;
    }
    Ok(Status::Done)
}

fn empty_book(arguments: &Arguments) -> Result<Book, Fatal> {
    let form = match (arguments.worksheet, arguments.plain) {
        (true, _) => Form::Worksheet,
        (_, true) => Form::Plain,
        _ => Form::Paperback,
    };
    let front = &arguments.front;
    let [subtitle, author, copyright, isbn] = [
        &front.subtitle,
        &front.author,
        &front.copyright,
        &front.isbn,
    ]
    .map(|text| text.as_deref().unwrap_or_default());
    let mut book = Book::new(&arguments.title)
        .form(form)
        .trim_size(arguments.paper)
        .subtitle(subtitle)
        .author(author)
        .copyright(copyright)
        .isbn(isbn);
    if let Some(count) = arguments.per_page {
        book = book.per_page(count);
    }
    if arguments.large_print {
        book = book.large_print();
    }
    if arguments.no_answers || arguments.answers.is_some() {
        book = book.without_answers();
    }
    if arguments.press {
        book = book.for_press();
    }
    Ok(arguments.fonts.read()?.into_iter().fold(book, Book::font))
}

fn replace(
    book: &mut Book,
    number: usize,
    path: &Path,
    reading: &Reading,
    solver: &Solver,
) -> Result<(), Fatal> {
    let puzzles = input::read_all(&[path.to_owned()], reading)?;
    let [(file, puzzle)] = <[_; 1]>::try_from(puzzles).map_err(|puzzles| {
        let (file, count) = (input::name(path), counted(puzzles.len(), "puzzle"));
        Fatal::usage(format_args!("{file} has {count}, and --replace takes one"))
    })?;
    let line = input::line_of(&puzzle);
    let place = format!("{file}:{line}: cannot replace puzzle {number}");
    (book.replace(number, puzzle, solver)).map_err(|error| match error {
        ReplaceError::Unsound(error) => Fatal::unexplained(&place, &error),
        _ => Fatal::usage(format_args!("{place}: {error}")),
    })
}

fn replacement(text: &str) -> Result<(usize, PathBuf), &'static str> {
    (text.split_once('=').filter(|(_, path)| !path.is_empty()))
        .and_then(|(number, path)| Some((number.parse().ok()?, path.into())))
        .ok_or("expected a puzzle's number and a file, as in 37=new.dat")
}

/// The text, if its last digit is the one that the others call for.
fn isbn(text: &str) -> Result<String, &'static str> {
    let signs = text.chars().filter(|sign| !matches!(sign, '-' | ' '));
    let digits = signs.enumerate().map(|(place, sign)| match (place, sign) {
        (9, 'X' | 'x') => Some(10),
        _ => sign.to_digit(10),
    });
    let digits: Vec<u32> = digits.collect::<Option<_>>().unwrap_or_default();
    let total = |weights: &[u32]| -> u32 {
        let weighted = digits.iter().zip(weights.iter().cycle());
        weighted.map(|(digit, weight)| digit * weight).sum()
    };
    let remainder = match digits.len() {
        10 => total(&[10, 9, 8, 7, 6, 5, 4, 3, 2, 1]) % 11,
        13 if !digits.contains(&10) => total(&[1, 3]) % 10,
        _ => return Err("an ISBN has 13 digits, or 10"),
    };
    (remainder == 0)
        .then(|| text.to_owned())
        .ok_or("its check digit does not match, so a digit is mistyped")
}

pub(super) fn save(pdf: &PdfFile, output: Output) -> Result<(), Fatal> {
    let missing = pdf.missing_characters();
    if !missing.is_empty() {
        let names = missing
            .iter()
            .map(|&character| format!("{character} (U+{:04X})", u32::from(character)));
        message::print(&message::warning(format_args!(
            "the font lacks {}; each shows as an empty box, unless --font names one that has it",
            list(names, "and")
        )));
    }
    for warning in pdf.warnings() {
        message::print(&message::warning(warning));
    }
    output.save(pdf.bytes())
}
