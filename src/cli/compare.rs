//! `kenken compare`

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

use super::message::{self, Fatal};
use super::options::{self, Destination, named};
use super::output::Output;
use super::{Status, input};
use crate::puzzle::Puzzle;
use crate::render::plot::{self, Series};
use crate::solve::{Algorithm, GaveUp, Solver};

/// Some of the algorithms would never finish some puzzles.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Args)]
#[command(mut_arg("timeout", |timeout| timeout.help("Give up on a puzzle after this long [default: 1]")))]
pub(super) struct Arguments {
    /// The algorithms to run, with commas between them [default: all]
    #[arg(long = "algorithm", alias = "algorithms", value_name = "NAME", value_delimiter = ',', value_parser = named(Algorithm::ALL, Algorithm::name))]
    algorithms: Vec<Algorithm>,
    /// Run each puzzle this many times, with consecutive seeds
    #[arg(long, value_name = "N", default_value = "1")]
    runs: NonZeroU64,
    /// Draw the share solved against time
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    timeout: options::Timeout,
    #[command(flatten)]
    local: options::Local,
    #[command(flatten)]
    batch: options::Batch,
}

/// What one algorithm did.
struct Row {
    algorithm: Algorithm,
    /// The time of every run, and of those whose answer was verified. Both are sorted.
    times: Vec<Duration>,
    verified: Vec<Duration>,
    solved: usize,
    refused: usize,
    steps: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let (common, runs) = (&arguments.batch.common, arguments.runs.get());
    let algorithms = if arguments.algorithms.is_empty() {
        Algorithm::ALL
    } else {
        &arguments.algorithms
    };
    let base = Solver::new()
        .timeout(arguments.timeout.timeout.unwrap_or(DEFAULT_TIMEOUT))
        .threads(common.threads.get());
    let named = input::read_all(&arguments.batch.files, &common.reading)?;
    let puzzles: Vec<Puzzle> = named.into_iter().map(|(_, puzzle)| puzzle).collect();
    let solvers = arguments.local.solvers(&base, algorithms)?;
    let mut output = Output::open(&common.output)?;
    let plot = (arguments
        .plot
        .clone()
        .map(|path| Output::open(&Destination { path: Some(path) })))
    .transpose()?;

    let progress = ProgressBar::new(runs.saturating_mul((algorithms.len() * puzzles.len()) as u64));
    let rows: Vec<Row> = (algorithms.iter().zip(&solvers))
        .map(|(&algorithm, solver)| measure(algorithm, solver, &puzzles, runs, &progress))
        .collect();
    progress.finish_and_clear();
    for row in rows.iter().filter(|row| row.refused > 0) {
        message::print(&message::warning(format_args!(
            "{} refused {} of the runs",
            row.algorithm.name(),
            row.refused
        )));
    }

    let text = if common.json {
        rows.iter().map(Row::to_json).collect()
    } else {
        table(&rows)
    };
    if let Some(mut file) = plot {
        let series = rows.iter().map(|row| Series {
            name: row.algorithm.name(),
            solved: &row.verified,
            total: row.times.len(),
        });
        file.write(
            plot::share_solved(&series.collect::<Vec<_>>())
                .to_svg()
                .as_bytes(),
        )?;
        file.finish()?;
    }
    output.write(text.as_bytes())?;
    output.finish()?;
    Ok(if rows.iter().all(|row| row.verified.len() == row.solved) {
        Status::Done
    } else {
        Status::Negative
    })
}

fn measure(
    algorithm: Algorithm,
    solver: &Solver,
    puzzles: &[Puzzle],
    runs: u64,
    progress: &ProgressBar,
) -> Row {
    let mut row = Row {
        algorithm,
        times: Vec::new(),
        verified: Vec::new(),
        solved: 0,
        refused: 0,
        steps: 0,
    };
    for (puzzle, run) in puzzles
        .iter()
        .flat_map(|puzzle| (0..runs).map(move |run| (puzzle, run)))
    {
        let solver = solver.clone().seed(solver.seed.wrapping_add(run));
        let started = Instant::now();
        let outcome = solver.solve(puzzle);
        let time = started.elapsed();
        row.times.push(time);
        row.steps += outcome.steps();
        row.solved += usize::from(outcome.solution().is_some());
        row.refused += usize::from(matches!(outcome.gave_up(), Some(GaveUp::Refused(_))));
        row.verified.extend(
            outcome
                .solution()
                .filter(|grid| puzzle.verify(grid).is_ok())
                .map(|_| time),
        );
        progress.inc(1);
    }
    row.times.sort_unstable();
    row.verified.sort_unstable();
    row
}

impl Row {
    /// The total, mean and median time.
    fn statistics(&self) -> [Duration; 3] {
        let (total, count): (Duration, usize) = (self.times.iter().sum(), self.times.len());
        [
            total,
            total.div_f64(count as f64),
            (self.times[(count - 1) / 2] + self.times[count / 2]) / 2,
        ]
    }

    fn to_json(&self) -> String {
        let [total, mean, median] = self.statistics().map(|time| time.as_secs_f64());
        let object = json!({
            "algorithm": self.algorithm.name(),
            "runs": self.times.len(),
            "solved": self.solved,
            "verified": self.verified.len(),
            "total_seconds": total,
            "mean_seconds": mean,
            "median_seconds": median,
            "steps": self.steps,
        });
        format!("{object}\n")
    }
}

fn table(rows: &[Row]) -> String {
    let line = |[name, rest @ ..]: [String; 7]| {
        format!(
            "{name:16}{}\n",
            rest.map(|cell| format!("{cell:>12}")).concat()
        )
    };
    let mut text = line(
        [
            "algorithm",
            "solved",
            "verified",
            "total",
            "mean",
            "median",
            "steps",
        ]
        .map(String::from),
    );
    for row in rows {
        let [total, mean, median] = row.statistics().map(|time| format!("{time:.1?}"));
        let solved = format!("{}/{}", row.solved, row.times.len());
        text += &line([
            row.algorithm.name().to_owned(),
            solved,
            row.verified.len().to_string(),
            total,
            mean,
            median,
            row.steps.to_string(),
        ]);
    }
    text
}
