//! `kenken generate`

mod arguments;
mod plan;
mod ranges;

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub(super) use arguments::Arguments;
use arguments::Form;
use plan::Part;

use super::message::{self, Fatal};
use super::output::{Content, Output, on_interrupt};
use super::{Status, options};
use crate::threads::lock;
use crate::words::counted;
use crate::{Drawing, Format, GenerateError, Puzzle, Record};

/// Up to this size, a shard soon repeats a puzzle of another.
const TINY: usize = 4;

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let (started, form) = (Instant::now(), arguments.form());
    let content = Content::text(matches!(form, Form::Records | Form::Text(Format::Json)));
    let output = arguments.output.open(content, &[])?;
    let parts = plan::parts(arguments)?;
    warnings(arguments).for_each(|warning| message::print(&message::warning(warning)));
    let seed = options::seed_or_random(arguments.seed);
    let progress = Mutex::new(Progress {
        output: Some(output),
        seed,
        made: 0,
        left: arguments.indices()?,
        lacks_total: arguments.lacks_total(),
    });
    on_interrupt(
        || stop_early(&progress),
        || {
            let result = parts.iter().try_for_each(|part| {
                texts(part, seed, form, arguments)
                    .try_for_each(|text| lock(&progress).write(&text?, form))
            });
            lock(&progress).finish(result)
        },
    )?;
    if arguments.stats {
        let (count, elapsed) = (arguments.count, started.elapsed());
        message::print(&format!("puzzles: {count}, elapsed: {elapsed:.3?}\n"));
    }
    Ok(Status::Done)
}

/// What is allowed, but is seldom what was meant.
fn warnings(arguments: &Arguments) -> impl Iterator<Item = &'static str> {
    let is_shard = arguments.start > 0;
    let ending = arguments.output.path.as_deref().and_then(Content::ending);
    let all = [
        (
            is_shard && arguments.sizes().iter().any(|&size| size <= TINY),
            "so small a grid has few puzzles, and this shard may repeat some of another; `kenken dedupe` drops repeats",
        ),
        (
            is_shard && arguments.lacks_total(),
            "this shard is taken to be the last, which decides its sizes and levels; if it is not, give --total",
        ),
        (
            ending.as_deref() == Some("csv") && arguments.form() != Form::Table,
            "the .csv file will hold no table without --to csv",
        ),
    ];
    (all.into_iter()).filter_map(|(applies, warning)| applies.then_some(warning))
}

type Texts = Box<dyn Iterator<Item = Result<String, Fatal>>>;

fn texts(part: &Part, seed: u64, form: Form, arguments: &Arguments) -> Texts {
    let count = (part.indices.end - part.indices.start) as usize;
    let generator = arguments.equipped(part.generator.clone());
    let puzzles = generator
        .puzzles(seed)
        .start(part.indices.start)
        .limit(count);
    match form {
        Form::Records => Box::new(puzzles.records().map(|record| {
            let json = serde_json::to_string(&record.map_err(fatal)?);
            Ok(json.expect("every key is a string") + "\n")
        })),
        Form::Table => {
            Box::new((puzzles.records()).map(|record| Ok(record.map_err(fatal)?.to_csv())))
        }
        Form::Pretty => {
            Box::new(puzzles.map(|puzzle| Ok(Drawing::new(&puzzle.map_err(fatal)?).to_text())))
        }
        Form::Text(format) => {
            Box::new(puzzles.map(move |puzzle| in_format(&puzzle.map_err(fatal)?, format)))
        }
    }
}

fn in_format(puzzle: &Puzzle, format: Format) -> Result<String, Fatal> {
    (puzzle.to_text(format)).map_err(|error| Fatal::usage(message::cannot_hold(format, &error)))
}

fn fatal(error: GenerateError) -> Fatal {
    match error.is_timeout() {
        true => Fatal::new(Status::GaveUp, format_args!("gave up: {error}")),
        false => Fatal::usage(error),
    }
}

struct Progress {
    /// Gone once the run has ended.
    output: Option<Output>,
    seed: u64,
    made: usize,
    /// The indices of the puzzles that are still to come.
    left: Range<u64>,
    lacks_total: bool,
}

impl Progress {
    fn write(&mut self, text: &str, form: Form) -> Result<(), Fatal> {
        let before = match form {
            Form::Table if self.made == 0 => Record::CSV_HEADER,
            // It goes by the index, so that shards join into the text of one run.
            Form::Pretty | Form::Text(Format::Dat | Format::Grid) if self.left.start > 0 => "\n",
            _ => "",
        };
        if let Some(output) = &mut self.output {
            output.write(format!("{before}{text}").as_bytes())?;
        }
        log::info!("made puzzle {}", self.left.start);
        (self.made, self.left.start) = (self.made + 1, self.left.start + 1);
        Ok(())
    }

    /// The puzzles that were made are kept, even if a later one failed.
    fn finish(&mut self, result: Result<(), Fatal>) -> Result<(), Fatal> {
        let Some(output) = self.output.take().filter(|_| self.made > 0) else {
            return result;
        };
        match result {
            Err(fatal) if fatal.status() == Status::GaveUp => {
                let way_on = self.way_on(&output.finish_partial()?, "a longer --timeout and ");
                Err(fatal.with_note(way_on))
            }
            _ => output.finish().and(result),
        }
    }

    fn way_on(&self, file: &str, change: &str) -> String {
        let (Range { start, end }, seed) = (&self.left, self.seed);
        let total = self.lacks_total.then(|| format!(" --total {end}"));
        format!(
            "{file} kept {}; for the rest, run it again into another file with {change}--seed {seed} --start {start} --count {}{}",
            counted(self.made, "puzzle"),
            end - start,
            total.unwrap_or_default()
        )
    }
}

/// Keeps the lock, since the program is about to end.
fn stop_early(progress: &Mutex<Progress>) {
    // The writer may be stuck on a full pipe, and must not make the user wait.
    let mut tries = (0..100).map(|_| {
        progress
            .try_lock()
            .inspect_err(|_| std::thread::sleep(Duration::from_millis(10)))
    });
    let Some(mut progress) = tries.find_map(Result::ok) else {
        return;
    };
    if let Some(output) = progress.output.take().filter(|_| progress.made > 0) {
        match output.finish_partial() {
            Ok(name) => message::print(&message::warning(format_args!(
                "interrupted: {}",
                progress.way_on(&name, "")
            ))),
            Err(fatal) => drop(fatal.report()),
        }
    }
    std::mem::forget(progress);
}
