//! What a command has to say about some puzzles, and the writer that prints it.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use indicatif::ProgressBar;
use serde::Serialize;

use super::Status;
use super::message::{self, Fatal};
use super::output::Output;
use crate::{Attempt, ExplainError, GaveUp, Grid, ParseError, Puzzle, Solver, Verdict};

/// A blank line sets a block apart from its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Line,
    Block,
    /// More of the block before it.
    Rest,
}

impl Shape {
    fn is_set_apart_from(self, before: Self) -> bool {
        self != Self::Rest && (before, self) != (Self::Line, Self::Line)
    }
}

/// Why a puzzle has no answer.
#[derive(Serialize)]
pub(super) struct Failure {
    /// What stands in the answer's place.
    #[serde(rename = "status")]
    word: &'static str,
    #[serde(rename = "message")]
    cause: String,
    #[serde(skip)]
    status: Status,
}

impl Failure {
    pub(super) fn new(word: &'static str, cause: impl ToString, status: Status) -> Self {
        Self {
            word,
            cause: cause.to_string(),
            status,
        }
    }

    pub(super) fn no_solution() -> Self {
        ExplainError::NoSolution.into()
    }

    pub(super) fn not_unique() -> Self {
        Self::new("not unique", ExplainError::NotUnique, Status::Negative)
    }

    pub(super) fn gave_up(reason: &GaveUp) -> Self {
        match reason {
            GaveUp::Refused(cause) => Self::refused(cause),
            _ => Self::new("timeout", format_args!("gave up: {reason}"), Status::GaveUp),
        }
    }

    pub(super) fn refused(cause: impl ToString) -> Self {
        Self::new("error", cause, Status::BadInput)
    }

    pub(super) fn add_reason(&mut self, reason: impl Display) {
        self.cause += &format!(", since {reason}");
    }

    pub(super) fn add_effect(&mut self, effect: impl Display) {
        self.cause += &format!(", so {effect}");
    }

    /// The failure of a search that should have found one solution, and no more.
    pub(super) fn of(verdict: Verdict, gave_up: Option<&GaveUp>) -> Option<Self> {
        match verdict {
            Verdict::NoSolution => Some(Self::no_solution()),
            Verdict::Several => Some(Self::not_unique()),
            _ => gave_up.map(Self::gave_up),
        }
    }
}

impl From<ExplainError> for Failure {
    fn from(error: ExplainError) -> Self {
        match error {
            ExplainError::NotUnique => Self::not_unique(),
            ExplainError::GaveUp(reason) => Self::gave_up(&reason),
            _ => Self::new("no solution", error, Status::Negative),
        }
    }
}

/// What a run has done so far.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) status: Status,
    pub(super) puzzles: u64,
    pub(super) answers: u64,
    pub(super) steps: u64,
    pub(super) parsing: Duration,
    pub(super) working: Duration,
    /// The first puzzle and its file, if no other came with it.
    pub(super) lone: Option<(Arc<str>, Puzzle)>,
    /// The restarts of all local searches, and the worst of their best costs.
    pub(super) restarts: u64,
    pub(super) best_cost: Option<u32>,
}

/// The output and messages for consecutive puzzles of one file.
pub(super) struct Report {
    /// Its place among the reports of a run.
    pub(super) index: usize,
    pub(super) file: Arc<str>,
    /// The first line of the puzzle at hand.
    pub(super) line: u64,
    /// The threads that the puzzle at hand may use.
    pub(super) threads: usize,
    pub(super) json: bool,
    pub(super) totals: Totals,
    text: Vec<u8>,
    messages: String,
    /// The shapes of the first and last entries in `text`.
    shapes: Option<(Shape, Shape)>,
}

impl Report {
    pub(super) fn new(index: usize, file: Arc<str>, threads: usize, json: bool) -> Self {
        Self {
            index,
            file,
            line: 0,
            threads,
            json,
            totals: Totals::default(),
            text: Vec::new(),
            messages: String::new(),
            shapes: None,
        }
    }

    /// `solver` with the threads that the puzzle at hand may use.
    pub(super) fn equip(&self, solver: &Solver) -> Solver {
        solver.clone().threads(self.threads)
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    /// Starts an entry, and returns the buffer to write its lines to.
    #[inline]
    pub(super) fn answer(&mut self, shape: Shape) -> &mut Vec<u8> {
        self.totals.answers += 1;
        self.entry(shape)
    }

    /// Starts an entry that is no answer by itself.
    #[inline]
    pub(super) fn entry(&mut self, shape: Shape) -> &mut Vec<u8> {
        if let Some((_, last)) = self.shapes
            && shape.is_set_apart_from(last)
        {
            self.text.push(b'\n');
        }
        self.shapes.get_or_insert((shape, shape)).1 = shape;
        &mut self.text
    }

    /// Answers with the `fields` of a JSON object, after the puzzle's place.
    pub(super) fn answer_json(&mut self, fields: impl Serialize) {
        self.totals.answers += 1;
        self.json_entry(fields);
    }

    pub(super) fn json_entry(&mut self, fields: impl Serialize) {
        #[derive(Serialize)]
        struct Placed<'a, T> {
            file: &'a str,
            line: u64,
            #[serde(flatten)]
            fields: T,
        }
        let (file, line) = (self.file.clone(), self.line);
        write_json(
            self.entry(Shape::Line),
            Placed {
                file: &file,
                line,
                fields,
            },
        );
    }

    #[inline]
    pub(super) fn searched(&mut self, steps: u64) {
        log::info!("Done @ {steps}");
        self.totals.steps += steps;
    }

    pub(super) fn raise(&mut self, status: Status) {
        self.totals.status = self.totals.status.max(status);
    }

    pub(super) fn warn(&mut self, text: impl Display) {
        self.messages += &message::warning(format_args!("{}:{}: {text}", self.file, self.line));
    }

    /// Warns if the puzzle's link states another solution than this one.
    pub(super) fn compare_with_link(&mut self, puzzle: &Puzzle, solution: &Grid) {
        let mut stated = puzzle
            .stated_solution()
            .into_iter()
            .flat_map(Attempt::entries);
        if let Some((cell, value)) = stated.find(|&(cell, value)| solution[cell] != value) {
            self.warn(format_args!(
                "our solution differs from the link's, which has {} at {cell}",
                puzzle.symbol(value)
            ));
        }
    }

    /// Reports a failure beside an answer that is of some use all the same.
    pub(super) fn fall_short(&mut self, failure: &Failure) {
        self.messages += &message::error(format_args!(
            "{}:{}: {}",
            self.file, self.line, failure.cause
        ));
        self.raise(failure.status);
    }

    pub(super) fn fail(&mut self, shape: Shape, failure: &Failure) {
        self.fall_short(failure);
        self.keep_place(shape, failure);
    }

    pub(super) fn bad_input(&mut self, shape: Shape, error: &ParseError) {
        self.line = error.line();
        self.messages += &message::parse_error(&self.file, error);
        self.keep_place(shape, &Failure::refused(error.message()));
    }

    /// Reports an answer in `file` that cannot be read. It keeps the place of its puzzle.
    pub(super) fn bad_answer(&mut self, file: &str, error: &ParseError) {
        self.messages += &message::parse_error(file, error);
        self.keep_place(Shape::Line, &Failure::refused(error.message()));
    }

    /// Reports a failure that is itself the answer, and so has its cause beside its word.
    pub(super) fn answer_with(&mut self, failure: &Failure) {
        self.fall_short(failure);
        match self.json {
            true => self.answer_json(failure),
            false => (self.answer(Shape::Line))
                .extend(format!("{}: {}\n", failure.word, failure.cause).bytes()),
        }
    }

    pub(super) fn cannot_read(&mut self, cause: impl Display) {
        self.messages += &message::cannot_read(&self.file, &cause);
        self.keep_place(Shape::Line, &Failure::refused(cause));
    }

    fn keep_place(&mut self, shape: Shape, failure: &Failure) {
        self.raise(failure.status);
        match self.json {
            true => self.json_entry(failure),
            false => self.entry(shape).extend(failure.word.bytes().chain(*b"\n")),
        }
    }
}

/// Adds `object` to `text` as one line.
pub(super) fn write_json(text: &mut Vec<u8>, object: impl Serialize) {
    serde_json::to_writer(&mut *text, &object).expect("every key is a string");
    text.push(b'\n');
}

/// Prints reports one after the other.
pub(super) struct Printer {
    output: Output,
    progress: ProgressBar,
    pub(super) totals: Totals,
    last_shape: Option<Shape>,
    /// Bad input keeps its place only in a batch, so the first `error` waits for a second puzzle.
    held: Vec<u8>,
    may_hold: bool,
}

impl Printer {
    pub(super) fn new(output: Output, progress: ProgressBar) -> Self {
        Self {
            output,
            progress,
            totals: Totals::default(),
            last_shape: None,
            held: Vec::new(),
            may_hold: true,
        }
    }

    /// Prints what a report holds, and leaves it empty.
    pub(super) fn print(&mut self, report: &mut Report) -> Result<(), Fatal> {
        let added = std::mem::take(&mut report.totals);
        let totals = &mut self.totals;
        totals.status = totals.status.max(added.status);
        totals.puzzles += added.puzzles;
        totals.answers += added.answers;
        totals.steps += added.steps;
        totals.restarts += added.restarts;
        totals.best_cost = totals.best_cost.max(added.best_cost);
        totals.parsing += added.parsing;
        totals.working += added.working;
        totals.lone = totals.lone.take().or(added.lone);

        if let Some((first, last)) = report.shapes.take() {
            let before = self.last_shape.replace(last);
            if before.is_some_and(|before| first.is_set_apart_from(before)) {
                self.held.push(b'\n');
            }
        }
        let is_held = self.may_hold
            && totals.puzzles == 1
            && totals.status == Status::BadInput
            && !report.json;
        if is_held || !self.held.is_empty() {
            self.held.append(&mut report.text);
        }
        if !is_held {
            let text = if self.held.is_empty() {
                &mut report.text
            } else {
                &mut self.held
            };
            match self.output.is_terminal() {
                true => self.progress.suspend(|| self.output.write(text))?,
                false => self.output.write(text)?,
            }
            text.clear();
        }
        if !report.messages.is_empty() {
            self.progress
                .suspend(|| message::print(&std::mem::take(&mut report.messages)));
        }
        self.progress
            .set_message(format!("{} puzzles", totals.puzzles));
        Ok(())
    }

    /// Lets the next report take the first `error` along, though no second puzzle has come.
    pub(super) fn stop_holding(&mut self) {
        self.may_hold = false;
    }

    /// A run that answered nothing leaves an existing file as it was.
    pub(super) fn finish(self) -> Result<Totals, Fatal> {
        self.progress.finish_and_clear();
        let is_worthless =
            self.totals.status == Status::BadInput || self.output.would_replace_a_file();
        if self.totals.answers > 0 || !is_worthless {
            self.output.finish()?;
        }
        Ok(self.totals)
    }
}
