//! Streams puzzles through a task on several threads, in input order and constant memory.
//!
//! Each thread takes its turn to read a chunk, works on it, and prints whatever is next in order.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Status;
use super::input::{self, Answered, Chunk, Chunks, Input};
use super::message::{self, Fatal};
use super::options::Common;
use super::output::Output;
use super::report::{Printer, Report, Shape, Totals};
use crate::threads::lock;
use crate::{Batch, Puzzle, SudokuLine};

/// Chunks grow to take about this long, shared among the threads: short enough to balance them,
/// and long enough to keep the SIMD lanes full.
const CHUNK_TIME: Duration = Duration::from_millis(100);
const MAX_CHUNK: usize = 4096;

/// The chunks that a thread may finish while an earlier one is still at work.
const MAX_AHEAD: usize = 8;

/// A short run never shows a progress bar.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// Input that stays open this long after a bad first puzzle is waiting for the answer.
const HOLD_TIME: Duration = Duration::from_millis(200);

/// What a command does with each puzzle.
pub(super) trait Task: Sync {
    fn run(&self, puzzle: &Puzzle, report: &mut Report);

    /// What it does with a puzzle that comes with an answer, if its input has answers.
    fn run_answered(&self, puzzle: &Puzzle, _: Answered<'_>, report: &mut Report) {
        self.run(puzzle, report);
    }

    /// The task's faster way through classic Sudokus, if it has one.
    fn for_lines(&self) -> Option<&dyn LineTask> {
        None
    }

    /// The shape of the answer to a puzzle that is, or is not, a Sudoku line.
    fn shape(&self, is_one_line: bool) -> Shape;
}

/// What a command does with classic Sudokus, without building a [`Puzzle`] for each.
pub(super) trait LineTask {
    /// The first of `lines` is on `report.line`.
    fn run_lines(&self, lines: &[SudokuLine], report: &mut Report);
}

/// Hands a task's output on while the task is still at work, unless an earlier puzzle is too.
pub(super) type Flush<'a> = &'a (dyn Fn(&mut Report) + Sync);

/// Waits until all that comes before a report has been printed.
pub(super) type AwaitTurn<'a> = &'a dyn Fn(&Report);

struct Sink {
    /// Gone once the run has ended.
    printer: Option<Printer>,
    next: usize,
    early: BTreeMap<usize, Report>,
}

impl Sink {
    fn print(&mut self, report: &mut Report) {
        if let Some(Err(fatal)) = self.printer.as_mut().map(|printer| printer.print(report)) {
            // Another thread may be deep in a search, or waiting for input that never comes.
            std::process::exit(fatal.report() as i32);
        }
    }
}

struct Pipeline<'a> {
    options: &'a Common,
    /// The input, and the number of chunks taken from it.
    input: Mutex<(Box<dyn Chunks>, usize)>,
    sink: Mutex<Sink>,
    printed: Condvar,
    progress: ProgressBar,
    started: Instant,
}

pub(super) fn run(files: &[PathBuf], options: &Common, task: &dyn Task) -> Result<Totals, Fatal> {
    stream(files, options, options.threads.get(), |_, run| run(task))
}

/// Runs a task on a puzzle that has been read already.
pub(super) fn run_one(
    file: &str,
    puzzle: &Puzzle,
    output: Output,
    options: &Common,
    with_task: impl FnOnce(Flush<'_>, &dyn Fn(&dyn Task)),
) -> Result<Status, Fatal> {
    let pipeline = Pipeline::new(Input::new(&[], options.reading.clone()), output, options);
    let flush = |report: &mut Report| pipeline.flush(report);
    with_task(&flush, &|task| {
        let mut report = Report::new(0, file.into(), options.threads.get(), options.json);
        (report.line, report.totals.puzzles) = (input::line_of(puzzle), 1);
        task.run(puzzle, &mut report);
        report.totals.working = pipeline.started.elapsed();
        flush(&mut report);
    });
    Ok(pipeline.finish()?.status)
}

/// Runs a task that prints as it goes. One whose output has no bound needs a single thread.
pub(super) fn stream(
    files: &[PathBuf],
    options: &Common,
    threads: usize,
    with_task: impl FnOnce(Flush<'_>, &dyn Fn(&dyn Task)),
) -> Result<Totals, Fatal> {
    let output = options.open_output(&input::or_default(files))?;
    let input = Input::new(files, options.reading.clone());
    stream_from(input, output, options, threads, with_task)
}

/// The same, for input that is more than files of puzzles.
pub(super) fn stream_from(
    input: impl Chunks + 'static,
    output: Output,
    options: &Common,
    threads: usize,
    with_task: impl FnOnce(Flush<'_>, &dyn Fn(&dyn Task)),
) -> Result<Totals, Fatal> {
    let pipeline = Pipeline::new(input, output, options);
    let flush = |report: &mut Report| pipeline.flush(report);
    with_task(&flush, &|task| {
        pipeline.run(threads, &|chunk, batches, report| {
            process(chunk, batches, task, report)
        });
    });
    pipeline.finish()
}

/// Runs work whose last part depends on all the puzzles before it.
pub(super) fn run_in_turn(
    input: Input,
    output: Output,
    options: &Common,
    work: &(dyn Fn(&[Batch], &mut Report, AwaitTurn<'_>) + Sync),
) -> Result<Totals, Fatal> {
    let pipeline = Pipeline::new(input, output, options);
    pipeline.run(options.threads.get(), &|_, batches, report| {
        work(batches, report, &|report| pipeline.await_turn(report));
    });
    pipeline.finish()
}

/// What is done with a chunk that could be read, and its batches.
type Process<'a> = &'a (dyn Fn(&Chunk, &[Batch], &mut Report) + Sync);

impl<'a> Pipeline<'a> {
    fn new(input: impl Chunks + 'static, output: Output, options: &'a Common) -> Self {
        let progress = input.progress().clone();
        let sink = Sink {
            printer: Some(Printer::new(output, progress.clone())),
            next: 0,
            early: BTreeMap::new(),
        };
        Self {
            options,
            input: Mutex::new((Box::new(input), 0)),
            sink: Mutex::new(sink),
            printed: Condvar::new(),
            progress,
            started: Instant::now(),
        }
    }

    fn run(&self, threads: usize, process: Process<'_>) {
        crate::threads::run(threads, || self.work(threads, process));
    }

    fn work(&self, threads: usize, process: Process<'_>) {
        let mut limit = 1;
        while let Some((index, chunk)) = self.take_chunk(limit) {
            let started = Instant::now();
            let solver_threads = if chunk.is_alone { threads } else { 1 };
            let mut report =
                Report::new(index, chunk.file.clone(), solver_threads, self.options.json);
            let count = chunk.puzzle_count();
            // A file that cannot be read takes the place of one puzzle.
            report.totals.puzzles = count.max(1) as u64;
            match &chunk.batches {
                Ok(batches) => process(&chunk, batches, &mut report),
                Err(cause) => report.cannot_read(cause),
            }
            let elapsed = started.elapsed();
            let fitting =
                count as f64 * CHUNK_TIME.div_duration_f64(elapsed) / threads.min(4) as f64;
            limit = (fitting as usize).clamp(1, MAX_CHUNK.min(8 * limit));
            self.deliver(report, threads);
        }
    }

    fn take_chunk(&self, limit: usize) -> Option<(usize, Chunk)> {
        let (input, taken) = &mut *lock(&self.input);
        let chunk = if *taken == 1 {
            self.next_after_first(input.as_mut(), limit)
        } else {
            input.next(limit)
        }?;
        *taken += 1;
        Some((*taken - 1, chunk))
    }

    /// Waits for more input, and meanwhile prints an `error` that is held for it.
    fn next_after_first(&self, input: &mut dyn Chunks, limit: usize) -> Option<Chunk> {
        if input.is_ready() {
            return input.next(limit);
        }
        let (arrived, arrival) = mpsc::channel::<()>();
        let release = move || {
            while arrival.recv_timeout(HOLD_TIME) == Err(RecvTimeoutError::Timeout) {
                let mut sink = lock(&self.sink);
                if sink.next > 0 {
                    sink.printer.iter_mut().for_each(Printer::stop_holding);
                    return sink.print(&mut Report::new(0, "".into(), 1, false));
                }
            }
        };
        crate::threads::beside(release, || {
            let _arrived = arrived;
            input.next(limit)
        })
    }

    fn flush(&self, report: &mut Report) {
        let mut sink = lock(&self.sink);
        if report.index == sink.next {
            sink.print(report);
        }
    }

    fn await_turn(&self, report: &Report) {
        drop((self.printed).wait_while(lock(&self.sink), |sink| sink.next < report.index));
    }

    fn deliver(&self, report: Report, threads: usize) {
        let (index, mut guard) = (report.index, lock(&self.sink));
        let sink = &mut *guard;
        sink.early.insert(index, report);
        while let Some(mut report) = sink.early.remove(&sink.next) {
            sink.print(&mut report);
            sink.next += 1;
            self.printed.notify_all();
        }
        if index > 0 && self.progress.is_hidden() && self.started.elapsed() > QUIET_TIME {
            self.show_progress();
        }
        let is_far_ahead = |sink: &mut Sink| index >= sink.next + MAX_AHEAD.saturating_mul(threads);
        drop(self.printed.wait_while(guard, is_far_ahead));
    }

    fn show_progress(&self) {
        let template = match self.progress.length() {
            Some(_) => "{wide_bar} {percent}%  {msg}, {eta} left",
            None => "{spinner} {msg}",
        };
        if std::io::stderr().is_terminal()
            && let Ok(style) = ProgressStyle::with_template(template)
        {
            self.progress.set_style(style);
            self.progress.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    fn finish(&self) -> Result<Totals, Fatal> {
        let printer = lock(&self.sink).printer.take();
        let totals = printer.expect("a run ends once").finish()?;
        if self.options.stats {
            let local = totals.best_cost.map(|best_cost| {
                format!(
                    ", iterations: {}, restarts: {}, best cost: {best_cost}",
                    totals.steps, totals.restarts
                )
            });
            message::print(&format!(
                "puzzles: {}, steps: {}{}, parse time: {:.3?}, solve time: {:.3?}, elapsed: {:.3?}\n",
                totals.puzzles,
                totals.steps,
                local.unwrap_or_default(),
                totals.parsing,
                totals.working,
                self.started.elapsed()
            ));
        }
        Ok(totals)
    }
}

fn process(chunk: &Chunk, batches: &[Batch], task: &dyn Task, report: &mut Report) {
    let mut before = 0;
    for batch in batches {
        let last = if let Some(lines) = batch.sudoku_lines()
            && let Some(task) = task.for_lines()
        {
            let started = Instant::now();
            report.line = batch.line_number();
            task.run_lines(lines, report);
            report.totals.working += started.elapsed();
            None
        } else {
            one_by_one(
                batch,
                &|index| chunk.answer(batch, before, index),
                task,
                report,
            )
        };
        before += batch.puzzle_count();
        if chunk.is_alone {
            let puzzle = last.or_else(|| batch.puzzles().next()?.ok());
            report.totals.lone = puzzle.map(|puzzle| (chunk.file.clone(), puzzle));
        }
    }
}

/// Returns the last puzzle that was sound.
fn one_by_one<'a>(
    batch: &Batch,
    answer: &dyn Fn(usize) -> Option<Answered<'a>>,
    task: &dyn Task,
    report: &mut Report,
) -> Option<Puzzle> {
    let (mut last, mut started) = (None, Instant::now());
    for (index, parsed) in batch.puzzles().enumerate() {
        let parsed_at = Instant::now();
        report.totals.parsing += parsed_at - started;
        match &parsed {
            Ok(puzzle) => {
                report.line = input::line_of(puzzle);
                puzzle.warnings().for_each(|warning| report.warn(warning));
                match answer(index) {
                    Some(answered) => task.run_answered(puzzle, answered, report),
                    None => task.run(puzzle, report),
                }
            }
            Err(error) if answer(index).is_some() => report.bad_input(Shape::Line, error),
            Err(error) => report.bad_input(task.shape(batch.is_one_line()), error),
        }
        report.totals.working += parsed_at.elapsed();
        last = parsed.ok().or(last);
        started = Instant::now();
    }
    last
}
