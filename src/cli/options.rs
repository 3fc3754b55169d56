//! The options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::message::{self, Fatal};
use super::output::{Content, Output};
use crate::{Algorithm, Format, MAX_SIZE, Puzzle, Reader, Solver};

/// What every command that works through files of puzzles takes.
#[derive(Args)]
pub(super) struct Batch {
    /// Puzzle files or links; `-` is standard input [default: standard input if it is a pipe or a file,
    /// else puzzle.dat]
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) common: Common,
}

/// How puzzles are read, and where and how the results go.
#[derive(Args)]
pub(super) struct Common {
    #[command(flatten)]
    pub(super) reading: Reading,
    #[command(flatten)]
    pub(super) threads: Threads,
    #[command(flatten)]
    pub(super) output: Destination,
    /// Print one JSON object a line
    #[arg(long)]
    pub(super) json: bool,
    /// Print steps and time on standard error
    #[arg(long)]
    pub(super) stats: bool,
}

impl Common {
    pub(super) fn open_output(&self, inputs: &[PathBuf]) -> Result<Output, Fatal> {
        self.output.open(Content::text(self.json), inputs)
    }

    /// Opens the output, and then has `read` take in all the input. With `--json`, bad input is
    /// reported there too.
    pub(super) fn open_and_read<T>(
        &self,
        inputs: &[PathBuf],
        read: impl FnOnce() -> Result<T, Fatal>,
    ) -> Result<(Output, T), Fatal> {
        let mut output = self.open_output(inputs)?;
        match read() {
            Ok(input) => Ok((output, input)),
            Err(fatal) => {
                if let Some(json) = fatal.json().filter(|_| self.json) {
                    output.write(format!("{json}\n").as_bytes())?;
                }
                Err(fatal)
            }
        }
    }
}

#[derive(Args, Clone)]
pub(super) struct Reading {
    /// The format of the input [default: detect it]
    #[arg(long, value_name = "FORMAT", value_parser = named(Format::ALL, Format::name))]
    from: Option<Format>,
    /// The alphabet of a Sudoku, such as 1-9A-G, A-P or 0-15
    #[arg(long, value_name = "SYMBOLS")]
    symbols: Option<String>,
    /// The boxes of a Sudoku, such as 2x3 for 2 rows by 3 columns [default: the squarest]
    #[arg(long = "box", value_name = "ROWSxCOLUMNS", value_parser = box_shape)]
    boxes: Option<(usize, usize)>,
}

impl Reading {
    pub(super) fn reader(&self, source: impl Read + Send + 'static) -> Reader<'static> {
        let mut reader = Reader::new(source);
        if let Some(format) = self.from {
            reader = reader.format(format);
        }
        if let Some(symbols) = &self.symbols {
            reader = reader.symbols(symbols);
        }
        if let Some((rows, columns)) = self.boxes {
            reader = reader.boxes(rows, columns);
        }
        reader
    }
}

pub(super) fn box_shape(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.parse(), columns.parse()) {
        (Ok(rows @ 1..=MAX_SIZE), Ok(columns @ 1..=MAX_SIZE)) => Ok((rows, columns)),
        _ => Err("expected rows and columns, such as 2x3"),
    }
}

#[derive(Args)]
pub(super) struct Threads {
    /// The number of threads [default: every core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub(super) fn get(&self) -> usize {
        (self
            .threads
            .or_else(|| std::thread::available_parallelism().ok()))
        .map_or(1, usize::from)
    }
}

#[derive(Args)]
pub(super) struct Destination {
    /// Write to this file in place of standard output
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub(super) path: Option<PathBuf>,
}

impl Destination {
    pub(super) fn open(&self, content: Content, inputs: &[PathBuf]) -> Result<Output, Fatal> {
        Output::open(self.path.as_deref(), content, inputs)
    }
}

#[derive(Args)]
pub(super) struct Timeout {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) timeout: Option<Duration>,
}

impl Timeout {
    pub(super) fn solver(&self) -> Solver {
        (self.timeout).map_or_else(Solver::new, |timeout| Solver::new().timeout(timeout))
    }

    /// What is left of a limit that began at `start`.
    pub(super) fn left_since(&self, start: Instant) -> Option<Duration> {
        Some(self.timeout?.saturating_sub(start.elapsed()))
    }

    pub(super) fn solver_since(&self, start: Instant) -> Solver {
        let timeout = self.left_since(start);
        Self { timeout }.solver()
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above zero, such as 0.5"),
    }
}

#[derive(Args)]
pub(super) struct Search {
    /// How to search
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = named(Algorithm::ALL, Algorithm::name))]
    pub(super) algorithm: Algorithm,
    #[command(flatten)]
    pub(super) timeout: Timeout,
    #[command(flatten)]
    local: Local,
}

impl Search {
    /// A local search is refused where the command `needs_exact`.
    pub(super) fn solver(&self, needs_exact: bool) -> Result<Solver, Fatal> {
        if needs_exact && !self.algorithm.is_exact() {
            // It gives the same reason for any puzzle, so there is no need to wait for the input.
            let (solver, puzzle) = (Solver::new().algorithm(self.algorithm), Puzzle::new(1));
            if let Some(Err(reason)) = solver.solutions(&puzzle.map_err(Fatal::usage)?).next() {
                return Err(Fatal::usage(reason));
            }
        }
        Ok(self
            .local
            .solvers(&self.timeout.solver(), &[self.algorithm])?
            .remove(0))
    }
}

#[derive(Args)]
pub(super) struct Local {
    /// Makes a local search or an estimate repeatable [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Set a parameter of a local search, such as tenure=20
    #[arg(long = "param", value_name = "NAME=VALUE")]
    parameters: Vec<String>,
    /// Narrow the candidates by propagation before a local search
    #[arg(long)]
    propagate_first: bool,
}

impl Local {
    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// A solver for each algorithm. A parameter goes to those that take it, and one must.
    pub(super) fn solvers(
        &self,
        base: &Solver,
        algorithms: &[Algorithm],
    ) -> Result<Vec<Solver>, Fatal> {
        let base = base.clone().seed(self.seed());
        let base = if self.propagate_first {
            base.propagate_first()
        } else {
            base
        };
        let mut solvers: Vec<Solver> = algorithms
            .iter()
            .map(|&algorithm| base.clone().algorithm(algorithm))
            .collect();
        for parameter in &self.parameters {
            let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
            let set = |solver: &mut Solver| {
                solver
                    .clone()
                    .parameter(name, value)
                    .map(|changed| *solver = changed)
                    .err()
            };
            let refusals: Vec<String> = solvers
                .iter_mut()
                .filter_map(set)
                .map(|error| error.to_string())
                .collect();
            if refusals.len() == algorithms.len() {
                return Err(Fatal::usage(refusals.join("; ")));
            }
        }
        Ok(solvers)
    }
}

/// The stated seed, or else a random one that is reported.
pub(super) fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        // The standard library keys its hashers with randomness from the system.
        let seed = RandomState::new().hash_one(()) >> 16;
        message::print(&format!("seed: {seed}\n"));
        seed
    })
}

/// Parses one of `all` by its name.
pub(super) fn named<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |text| {
        (all.iter().copied().find(|&item| name(item) == text)).ok_or("unknown name")
    })
}
