//! The options of `generate`, and the generators that they ask for.

use std::num::NonZeroUsize;
use std::ops::{Range, RangeInclusive};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::ranges::{self, Choices};
use crate::cli::message::Fatal;
use crate::cli::options::{self, Destination, Threads, Timeout, named};
use crate::{Format, Generator, Kind, Level, Operator, Symmetry, Technique, Value, Variant};

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// The kind of puzzle [default with --rules: sudoku]
    #[arg(value_parser = named(Kind::ALL, Kind::name), required_unless_present = "rules")]
    kind: Option<Kind>,
    /// The side of the grid, or a range such as 4-9 [default: 6 for kenken, 5 for futoshiki and
    /// towers, else 9]
    #[arg(long, value_name = "N", value_parser = ranges::sizes)]
    size: Option<Choices<usize>>,
    /// The level that each puzzle grades at: easy, medium, hard, expert, extreme, or a range such
    /// as easy-hard [default: easy]
    #[arg(long, value_name = "LEVEL", value_parser = ranges::levels)]
    difficulty: Option<Choices<Level>>,
    /// The hardest technique that each puzzle needs, which sets its level
    #[arg(long, value_name = "NAME", value_parser = named(Technique::ALL, Technique::name))]
    technique: Option<Technique>,
    /// Variant rules, each of which the solution needs, such as thermo,arrow
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', value_parser = named(Variant::ALL, Variant::name))]
    rules: Vec<Variant>,
    /// The values in the grid, such as 6,7,8,9 or 0-5. Their number is its size
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, value_parser = ranges::values)]
    values: Option<Choices<Value>>,
    /// The number of givens, or a range such as 30-34 [default: as in published puzzles]
    #[arg(long, value_name = "N", value_parser = ranges::givens)]
    givens: Option<RangeInclusive<usize>>,
    /// The number of puzzles, which is spread evenly over any ranges, in rising order
    #[arg(long, value_name = "N", default_value = "1")]
    pub(super) count: NonZeroUsize,
    /// Makes the run repeatable [default: random, and reported]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Begin at this puzzle of the seed's series, from 0
    #[arg(long, value_name = "K", default_value = "0")]
    pub(super) start: u64,
    /// For a shard with ranges: the puzzles in all the shards [default: --start plus --count]
    #[arg(long, value_name = "N")]
    pub(super) total: Option<u64>,
    /// The format to write; records and csv add each puzzle's id, grade and solution [default: line
    /// for a classic 9×9 Sudoku, else dat]
    #[arg(long, value_name = "FORMAT", value_parser = forms())]
    to: Option<Form>,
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
    pub(super) stats: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    pub(super) output: Destination,
}

/// How the puzzles are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Text(Format),
    Pretty,
    Records,
    Table,
}

fn forms() -> impl TypedValueParser<Value = Form> {
    let formats = Format::WRITABLE.iter();
    let mut all = Vec::from_iter(formats.map(|&format| (format.name(), Form::Text(format))));
    all.extend([("records", Form::Records), ("csv", Form::Table)]);
    PossibleValuesParser::new(all.iter().map(|&(name, _)| name)).try_map(move |text| {
        (all.iter()
            .find(|&&(name, _)| name == text)
            .map(|&(_, form)| form))
        .ok_or("unknown name")
    })
}

impl Arguments {
    fn kind(&self) -> Kind {
        self.kind.unwrap_or(Kind::Sudoku)
    }

    /// The indices of the puzzles of this run.
    pub(super) fn indices(&self) -> Result<Range<u64>, Fatal> {
        let end = self.start.checked_add(self.count.get() as u64);
        Ok(self.start
            ..end.ok_or_else(|| Fatal::usage("--start and --count pass the end of the series"))?)
    }

    /// Whether it has ranges, and leaves it to its own end to say how they share the series.
    pub(super) fn lacks_total(&self) -> bool {
        self.total.is_none() && self.generators().len() > 1
    }

    /// A range skips the sizes that the kind lacks in between, such as a prime for a Sudoku.
    pub(super) fn sizes(&self) -> Vec<usize> {
        let Some(Choices(sizes)) = &self.size else {
            let of_boxes = self.boxes.map(|(rows, columns)| rows * columns);
            let of_values = self.values.as_ref().map(|Choices(values)| values.len());
            return vec![of_boxes.or(of_values).unwrap_or(self.kind().usual_size())];
        };
        let known = self.kind().sizes();
        let span = known[0]..=known[known.len() - 1];
        // The generator says why it cannot make such a size.
        let stray = sizes.iter().find(|size| !span.contains(size));
        let kept = Vec::from_iter(sizes.iter().copied().filter(|size| known.contains(size)));
        match stray.is_none() && !kept.is_empty() {
            true => kept,
            false => vec![*stray.unwrap_or(&sizes[0])],
        }
    }

    /// One for each size and level, in rising order, with its size.
    pub(super) fn generators(&self) -> Vec<(usize, Generator)> {
        let at_levels = |size: usize| {
            let generator = self.generator(size);
            match &self.difficulty {
                None => vec![(size, generator)],
                Some(Choices(levels)) => (levels.iter())
                    .map(|&level| (size, generator.clone().level(level)))
                    .collect(),
            }
        };
        self.sizes().into_iter().flat_map(at_levels).collect()
    }

    fn generator(&self, size: usize) -> Generator {
        let mut generator = Generator::new(self.kind(), size)
            .rules(&self.rules)
            .symmetry(self.symmetry);
        if let Some(technique) = self.technique {
            generator = generator.technique(technique);
        }
        if let Some(Choices(values)) = &self.values {
            generator = generator.values(values);
        }
        if let Some(givens) = &self.givens {
            generator = generator.givens(givens.clone());
        }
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
        if let Some(cells) = self.largest_cage {
            generator = generator.largest_cage(cells);
        }
        // Solo has no cage of one cell.
        let is_for_solo =
            (self.kind(), self.to) == (Kind::Killer, Some(Form::Text(Format::Tatham)));
        if self.no_single_cells || is_for_solo {
            generator = generator.without_single_cells();
        }
        if self.hide_operators {
            generator.hide_operators()
        } else {
            generator
        }
    }

    /// `generator` with the options that change no puzzle.
    pub(super) fn equipped(&self, generator: Generator) -> Generator {
        let generator = generator.threads(self.threads.get());
        match self.timeout.timeout {
            Some(timeout) => generator.timeout(timeout),
            None => generator,
        }
    }

    pub(super) fn form(&self) -> Form {
        let is_line = |&size: &usize| self.generator(size).format() == Format::Line;
        match self.to {
            Some(form) => form,
            None if self.pretty => Form::Pretty,
            None if self.json => Form::Text(Format::Json),
            None if self.sizes().iter().all(is_line) => Form::Text(Format::Line),
            None => Form::Text(Format::Dat),
        }
    }
}
