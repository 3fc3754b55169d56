//! `kenken candidates`

use std::num::NonZeroU64;

use clap::Args;
use serde::Serialize;

use super::message::Fatal;
use super::pipeline::{self, Task};
use super::report::{Failure, Report, Shape};
use super::{Status, options};
use crate::{Cell, Drawing, GaveUp, Puzzle, Solver, Survey, Value};

#[derive(Args)]
pub(super) struct Arguments {
    /// Also count the solutions with each value, up to this many
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// Draw the grid, with the values as pencil marks
    #[arg(long, conflicts_with = "json")]
    pretty: bool,
    #[command(flatten)]
    search: options::Search,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let task = Candidates {
        solver: arguments.search.solver(true)?,
        limit: arguments.limit.map(u64::from),
        pretty: arguments.pretty,
    };
    Ok(pipeline::run(&arguments.batch.files, &arguments.batch.common, &task)?.status)
}

/// Rows of cells, each with a list.
type Rows<T> = Vec<Vec<Vec<T>>>;

#[derive(Serialize)]
struct Listed<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    #[serde(flatten)]
    failure: Option<&'a Failure>,
    candidates: Rows<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<Rows<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<Rows<Value>>,
}

struct Candidates {
    solver: Solver,
    limit: Option<u64>,
    pretty: bool,
}

impl Task for Candidates {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        let survey = (report.equip(&self.solver)).candidates(puzzle, self.limit.unwrap_or(1));
        report.searched(survey.steps());
        let failure = match survey.gave_up() {
            Some(GaveUp::Refused(cause)) => {
                return report.fail(Shape::Block, &Failure::refused(cause));
            }
            Some(reason) => Some(Failure::gave_up(reason)),
            None if survey.has_solution() => None,
            None if report.json => Some(Failure::no_solution()),
            None => return report.fail(Shape::Block, &Failure::no_solution()),
        };
        if report.json {
            let counts =
                |cell| Vec::from_iter(survey.values(cell).map(|value| survey.count(cell, value)));
            report.answer_json(Listed {
                status: failure.is_none().then_some("listed"),
                failure: failure.as_ref(),
                candidates: rows(puzzle, |cell| survey.values(cell).collect()),
                counts: self.limit.map(|_| rows(puzzle, counts)),
                open: (survey.gave_up()).map(|_| rows(puzzle, |cell| survey.open(cell).collect())),
            });
        } else {
            report
                .answer(Shape::Block)
                .extend(self.text(puzzle, &survey).bytes());
        }
        failure
            .iter()
            .for_each(|failure| report.fall_short(failure));
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Block
    }
}

impl Candidates {
    fn text(&self, puzzle: &Puzzle, survey: &Survey) -> String {
        let mut text = String::new();
        if self.pretty {
            text += &Drawing::new(puzzle).candidates(survey).to_text();
        }
        if !self.pretty || self.limit.is_some() {
            text += &aligned(&rows(puzzle, |cell| self.group(puzzle, survey, cell)));
            if puzzle
                .cells()
                .any(|cell| survey.open(cell).next().is_some())
            {
                text += "The values in (parentheses) are neither proved nor ruled out.\n";
            }
        }
        if survey.gave_up().is_some() && self.limit.is_some() {
            text += "A count below the limit may be too low.\n";
        }
        text
    }

    /// A cell as `124`, or with counts as `1:8,2:3,4:1`. Open values follow: `12(47)`.
    fn group(&self, puzzle: &Puzzle, survey: &Survey, cell: Cell) -> String {
        let is_short = |&value: &Value| puzzle.symbol(value).chars().count() == 1;
        let gap = match self.limit.is_none() && puzzle.values().iter().all(is_short) {
            true => "",
            false => ",",
        };
        let proved = survey.values(cell).map(|value| match self.limit {
            Some(_) => format!("{}:{}", puzzle.symbol(value), survey.count(cell, value)),
            None => puzzle.symbol(value),
        });
        let proved = Vec::from_iter(proved).join(gap);
        match Vec::from_iter(survey.open(cell).map(|value| puzzle.symbol(value))) {
            open if open.is_empty() => proved,
            open => format!("{proved}({})", open.join(gap)),
        }
    }
}

fn rows<T>(puzzle: &Puzzle, of: impl Fn(Cell) -> T) -> Vec<Vec<T>> {
    let lines = || 0..puzzle.size();
    let row = |row| lines().map(|column| of(Cell::new(row, column))).collect();
    lines().map(row).collect()
}

/// Each column is as wide as its widest group.
fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows.len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let groups = row
            .iter()
            .zip(&widths)
            .map(|(group, width)| format!("{group:width$}"));
        Vec::from_iter(groups).join(" ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
