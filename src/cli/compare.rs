//! `kenken compare`

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::ProgressBar;

use super::message::{self, Fatal};
use super::options::{self, named};
use super::output::{Content, Output};
use super::report::write_json;
use super::{Status, input};
use crate::{Algorithm, Measurement, Puzzle, Solver};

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
    let inputs = input::or_default(&arguments.batch.files);
    let (output, named) =
        common.open_and_read(&inputs, || input::read_all(&inputs, &common.reading))?;
    let open_plot = |path| {
        let plot = Output::open(Some(path), Content::Svg, &inputs)?;
        plot.must_differ_from(&output).map(|()| plot)
    };
    let plot = arguments.plot.as_deref().map(open_plot).transpose()?;
    let puzzles: Vec<Puzzle> = named.into_iter().map(|(_, puzzle)| puzzle).collect();
    let solvers = arguments.local.solvers(&base, algorithms)?;

    let progress = ProgressBar::new(runs.saturating_mul((algorithms.len() * puzzles.len()) as u64));
    let mut rows = Vec::new();
    for (&algorithm, solver) in algorithms.iter().zip(&solvers) {
        let mut row = Measurement::new(algorithm);
        for puzzle in &puzzles {
            for run in 0..runs {
                let seed = arguments.local.seed().wrapping_add(run);
                row.run(&solver.clone().seed(seed), puzzle);
                progress.inc(1);
            }
        }
        rows.push(row);
    }
    progress.finish_and_clear();
    for row in rows.iter().filter(|row| row.refused() > 0) {
        message::print(&message::warning(format_args!(
            "{} refused {} of the runs",
            row.algorithm().name(),
            row.refused()
        )));
    }

    let mut text = Vec::new();
    if common.json {
        rows.iter().for_each(|row| write_json(&mut text, row));
    } else {
        text.extend(table(&rows).bytes());
    }
    if let Some(plot) = plot {
        plot.save(Measurement::plot(&rows).as_bytes())?;
    }
    output.save(&text)?;
    Ok(if rows.iter().all(|row| row.verified() == row.solved()) {
        Status::Done
    } else {
        Status::Negative
    })
}

fn table(rows: &[Measurement]) -> String {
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
        let [total, mean, median] = [row.total_time(), row.mean_time(), row.median_time()]
            .map(|time| format!("{time:.1?}"));
        let solved = format!("{}/{}", row.solved(), row.runs());
        text += &line([
            row.algorithm().name().to_owned(),
            solved,
            row.verified().to_string(),
            total,
            mean,
            median,
            row.steps().to_string(),
        ]);
    }
    text
}
