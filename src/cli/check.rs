//! `kenken check`

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::message::Fatal;
use super::pipeline::{self, Task};
use super::report::{Failure, Report, Shape};
use super::{Status, input, options};
use crate::check::{self, Clash, Diagnosis, Mistake, Repair};
use crate::constraint::Given;
use crate::grid::{Attempt, Cell, Grid};
use crate::puzzle::Puzzle;
use crate::render::{Drawing, Highlight};
use crate::solve::{GaveUp, Solver};
use crate::words::{counted, list};

#[derive(Args)]
pub(super) struct Arguments {
    /// The puzzle; `-` is standard input
    puzzle: Option<PathBuf>,
    /// A full or partial grid, with `.` for an empty cell
    attempt: Option<PathBuf>,
    /// Accepted for symmetry: `check` always draws the grid
    #[arg(long, hide = true)]
    pretty: bool,
    #[command(flatten)]
    timeout: options::Timeout,
    #[command(flatten)]
    common: options::Common,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let mut task = Check {
        solver: arguments.timeout.solver(),
        attempt: None,
    };
    let (Some(path), Some(attempt)) = (&arguments.puzzle, &arguments.attempt) else {
        return Ok(pipeline::run(arguments.puzzle.as_slice(), &arguments.common, &task)?.status);
    };
    let puzzle = input::read_puzzle(path, &arguments.common.reading)?;
    task.attempt = Some(input::read_attempt(attempt, &puzzle)?);
    pipeline::run_one(&input::name(path), &puzzle, &arguments.common, |_, run| {
        run(&task)
    })
}

struct Check {
    solver: Solver,
    attempt: Option<Attempt>,
}

/// What was found, for a person and for a program.
pub(super) struct Finding {
    pub(super) status: Status,
    pub(super) text: String,
    json: Value,
}

impl Check {
    fn find(&self, puzzle: &Puzzle) -> Result<Finding, GaveUp> {
        match (check::diagnose(puzzle, &self.solver)?, &self.attempt) {
            (Diagnosis::Unique(_) | Diagnosis::Several(_), Some(attempt)) => Ok(of_attempt(
                puzzle,
                attempt,
                &check::mistakes(puzzle, attempt, &self.solver)?,
            )),
            (diagnosis, _) => Ok(of_puzzle(puzzle, &diagnosis)),
        }
    }
}

impl Task for Check {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        match self.find(puzzle) {
            Ok(finding) => {
                report.raise(finding.status);
                match report.json {
                    true => report.answer_json(finding.json),
                    false => report.answer(Shape::Block).extend(finding.text.bytes()),
                }
            }
            Err(reason) => report.fail(Shape::Block, &Failure::gave_up(&reason)),
        }
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Block
    }
}

pub(super) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

pub(super) fn of_puzzle(puzzle: &Puzzle, diagnosis: &Diagnosis) -> Finding {
    match diagnosis {
        Diagnosis::Unique(solution) => Finding {
            status: Status::Done,
            text: format!(
                "unique: the puzzle has exactly one solution.\n{}",
                Drawing::new(puzzle).to_text()
            ),
            json: json!({ "status": "unique", "solution": solution.rows().collect::<Vec<_>>() }),
        },
        Diagnosis::Several(solutions) => several(puzzle, solutions),
        Diagnosis::None(clash, repairs) => none(puzzle, clash, repairs),
    }
}

fn several(puzzle: &Puzzle, solutions: &[Grid; 2]) -> Finding {
    let differing: Vec<Cell> = puzzle
        .cells()
        .filter(|&cell| solutions[0][cell] != solutions[1][cell])
        .collect();
    let mut text = format!(
        "several: the puzzle has more than one solution.\n{}",
        Drawing::new(puzzle).to_text()
    );
    text += &format!(
        "These two differ at {}, shown in [brackets].\n",
        list(&differing, "and")
    );
    for solution in solutions {
        text += &Drawing::new(puzzle)
            .solution(solution)
            .highlight(differing.clone(), Highlight::Focus)
            .to_text();
    }
    let solutions = solutions
        .each_ref()
        .map(|grid| grid.rows().collect::<Vec<_>>());
    Finding {
        status: Status::Negative,
        text,
        json: json!({ "status": "several", "solutions": solutions, "differing": names(&differing) }),
    }
}

fn none(puzzle: &Puzzle, clash: &Clash, repairs: &[Repair]) -> Finding {
    let cells = |index: usize| {
        puzzle
            .constraints()
            .nth(index)
            .map_or(&[][..], |rule| rule.cells())
    };
    let line = |index: usize| puzzle.origin.rule_lines[index];
    let place = |index: usize| match line(index) {
        0 => String::new(),
        line => format!("line {line}: "),
    };
    let drawing = Drawing::new(puzzle).highlight(
        clash.rules.iter().flat_map(|&index| cells(index)).copied(),
        Highlight::Focus,
    );
    let mut text = format!("none: the puzzle has no solution.\n{}", drawing.to_text());
    text += match (clash.rules.len(), clash.is_minimal) {
        (1, _) => "This clue, shown in [brackets], cannot hold:\n",
        (_, true) => "These clues, shown in [brackets], clash, and each is needed for the clash:\n",
        (_, false) => {
            "These clues, shown in [brackets], clash; the search for a smaller set gave up:\n"
        }
    };
    let mut rules = clash.rules.clone();
    rules.sort_by_key(|&index| line(index));
    for &index in &rules {
        text += &format!("  {}{}\n", place(index), puzzle.name_rule(index));
    }
    text += match repairs {
        [] => "No change to one clue was found that makes it unique.\n",
        _ => "Any one of these changes makes it unique, likeliest first:\n",
    };
    for Repair { rule, clue, .. } in repairs {
        text += &format!(
            "  {}change {} to {clue}\n",
            place(*rule),
            puzzle.name_rule(*rule)
        );
    }

    let describe = |index: usize| json!({ "line": line(index), "clue": puzzle.name_rule(index), "cells": names(cells(index)) });
    let mended = |repair: &Repair| {
        let mut object = describe(repair.rule);
        object["to"] = repair.clue.as_str().into();
        object
    };
    Finding {
        status: Status::Negative,
        text,
        json: json!({
            "status": "none",
            "clash": rules.into_iter().map(describe).collect::<Vec<_>>(),
            "minimal": clash.is_minimal,
            "repairs": repairs.iter().map(mended).collect::<Vec<_>>(),
        }),
    }
}

fn of_attempt(puzzle: &Puzzle, attempt: &Attempt, mistakes: &[Mistake]) -> Finding {
    let is_given = |cell| puzzle.rules::<Given>().any(|given| given.cell() == cell);
    let empty = puzzle
        .cells()
        .filter(|&cell| attempt.get(cell).is_none() && !is_given(cell))
        .count();
    let (status, summary) = match (mistakes, empty) {
        ([], 0) => ("solved", "the attempt is a solution".to_owned()),
        ([], _) => (
            "correct",
            format!("no mistake so far, with {} to go", counted(empty, "cell")),
        ),
        _ => (
            "wrong",
            "the attempt has mistakes, shown in [brackets]".to_owned(),
        ),
    };
    let at_fault = mistakes
        .iter()
        .flat_map(|mistake| mistake.cells.iter().copied());
    let mut text = format!("{status}: {summary}.\n");
    text += &Drawing::new(puzzle)
        .attempt(attempt)
        .highlight(at_fault, Highlight::Focus)
        .to_text();
    text.extend(
        mistakes
            .iter()
            .map(|mistake| format!("{}\n", mistake.sentence)),
    );
    let describe = |mistake: &Mistake| json!({ "message": mistake.sentence, "cells": names(&mistake.cells), "breaks_rule": mistake.breaks_rule });
    Finding {
        status: if mistakes.is_empty() {
            Status::Done
        } else {
            Status::Negative
        },
        text,
        json: json!({ "status": status, "empty": empty, "mistakes": mistakes.iter().map(describe).collect::<Vec<_>>() }),
    }
}
