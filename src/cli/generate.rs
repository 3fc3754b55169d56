//! `kenken generate`

use std::num::NonZeroUsize;
use std::time::Instant;

use clap::Args;

use super::Status;
use super::message::{self, Fatal};
use super::options::{self, Destination, Threads, Timeout, named};
use super::output::Content;
use crate::{Drawing, Format, GenerateError, Generator, Kind, Level, Operator, Puzzle, Symmetry};

#[derive(Args)]
pub(super) struct Arguments {
    /// The kind of puzzle
    #[arg(value_parser = named(Kind::ALL, Kind::name))]
    kind: Kind,
    /// The side of the grid [default: 6 for kenken, 5 for futoshiki and towers, else 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The level that each puzzle grades at
    #[arg(long, value_name = "LEVEL", default_value = "easy", value_parser = named(Level::ALL, Level::name))]
    difficulty: Level,
    /// The number of puzzles
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// Makes the run repeatable [default: random, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The format to write [default: line for a classic 9×9 Sudoku, else dat]
    #[arg(long, value_name = "FORMAT", value_parser = named(Format::WRITABLE, Format::name))]
    to: Option<Format>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// Draw the puzzles
    #[arg(long, conflicts_with_all = ["to", "json"])]
    pretty: bool,
    /// Sudoku and killer: the boxes, such as 2x3 for 2 rows by 3 columns
    #[arg(long = "box", value_name = "ROWSxCOLUMNS", value_parser = options::box_shape)]
    boxes: Option<(usize, usize)>,
    /// Sudoku and jigsaw: the symmetry of the givens
    #[arg(long, value_name = "NAME", default_value = "none", value_parser = named(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
    /// KenKen: the operators to use, such as '*' for times tables [default: '+-*/']
    #[arg(long, value_name = "SIGNS", allow_hyphen_values = true)]
    operators: Option<String>,
    /// KenKen and killer: the most cells in a cage [default: 4, or 5 for killer]
    #[arg(long, value_name = "N")]
    largest_cage: Option<usize>,
    /// KenKen and killer: no cages of one cell
    #[arg(long)]
    no_single_cells: bool,
    /// KenKen: show the targets without their operators
    #[arg(long)]
    hide_operators: bool,
    /// Print the time on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Destination,
}

impl Arguments {
    fn size(&self) -> usize {
        (self
            .size
            .or(self.boxes.map(|(rows, columns)| rows * columns)))
        .unwrap_or(self.kind.usual_size())
    }

    fn generator(&self) -> Generator {
        let mut generator = Generator::new(self.kind, self.size())
            .level(self.difficulty)
            .symmetry(self.symmetry)
            .threads(self.threads.get());
        if let Some((rows, columns)) = self.boxes {
            generator = generator.boxes(rows, columns);
        }
        if let Some(signs) = &self.operators {
            let operators: Option<Vec<Operator>> = signs
                .chars()
                .filter(|sign| !matches!(sign, ',' | ' '))
                .map(|sign| Operator::from_sign(&sign.to_string()))
                .collect();
            generator = generator.operators(&operators.unwrap_or_default());
        }
        if let Some(timeout) = self.timeout.timeout {
            generator = generator.timeout(timeout);
        }
        if let Some(cells) = self.largest_cage {
            generator = generator.largest_cage(cells);
        }
        if self.no_single_cells {
            generator = generator.without_single_cells();
        }
        if self.hide_operators {
            generator.hide_operators()
        } else {
            generator
        }
    }

    fn format(&self) -> Format {
        match self.to {
            Some(format) => format,
            None if self.json => Format::Json,
            None if (self.kind, self.size()) == (Kind::Sudoku, 9) => Format::Line,
            None => Format::Dat,
        }
    }

    fn write(&self, puzzle: &Puzzle) -> Result<String, Fatal> {
        match self.pretty {
            true => Ok(Drawing::new(puzzle).to_text()),
            false => puzzle
                .to_text(self.format())
                .map_err(|error| Fatal::usage(message::cannot_hold(self.format(), &error))),
        }
    }
}

fn fatal(error: GenerateError) -> Fatal {
    match error.is_timeout() {
        true => Fatal::new(Status::GaveUp, format_args!("gave up: {error}")),
        false => Fatal::usage(error),
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let (started, mut generator) = (Instant::now(), arguments.generator());
    // Solo has no cage of one cell.
    if (arguments.kind, arguments.format()) == (Kind::Killer, Format::Tatham) {
        generator = generator.without_single_cells();
    }
    let mut output = arguments
        .output
        .open(Content::text(arguments.format() == Format::Json), &[])?;
    let seed = options::seed_or_random(arguments.seed);
    let puzzles = generator.puzzles(seed).limit(arguments.count.get());
    let is_block = arguments.pretty || matches!(arguments.format(), Format::Dat | Format::Grid);
    for (index, puzzle) in puzzles.enumerate() {
        match puzzle
            .map_err(fatal)
            .and_then(|puzzle| arguments.write(&puzzle))
        {
            Ok(text) => output.write(
                format!("{}{text}", if is_block && index > 0 { "\n" } else { "" }).as_bytes(),
            )?,
            // The puzzles that were made are kept.
            Err(fatal) if index > 0 => return output.finish().and(Err(fatal)),
            Err(fatal) => return Err(fatal),
        }
    }
    output.finish()?;
    if arguments.stats {
        message::print(&format!(
            "puzzles: {}, elapsed: {:.3?}\n",
            arguments.count,
            started.elapsed()
        ));
    }
    Ok(Status::Done)
}
