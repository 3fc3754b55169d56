//! `kenken solve`

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;

use super::message::{self, Fatal};
use super::pipeline::{self, Flush, LineTask, Task};
use super::report::{Failure, Report, Shape};
use super::{Status, input, options};
use crate::{
    Cell, Diagnosis, Drawing, Given, Grid, Outcome, Puzzle, Solver, SudokuLine, Value, Verdict,
};

/// How long to look for a second solution of a lone puzzle. The first few steps have no time limit,
/// so that a small puzzle gets the same warning however busy the machine is.
const UNTIMED_STEPS: u64 = 50;
const BRIEF_LOOK: Duration = Duration::from_millis(200);

#[derive(Args)]
pub(super) struct Arguments {
    /// Print every solution
    #[arg(short, long)]
    all: bool,
    /// With --all, stop after this many solutions of a puzzle
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<NonZeroUsize>,
    /// Fail where there is a second solution
    #[arg(long, conflicts_with = "all")]
    unique: bool,
    /// Draw the grid
    #[arg(long, conflicts_with = "json")]
    pretty: bool,
    #[command(flatten)]
    search: options::Search,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let solve = Solve {
        solver: arguments.search.solver(arguments.all || arguments.unique)?,
        limit: if arguments.unique { 2 } else { 1 },
        pretty: arguments.pretty,
        is_local: !arguments.search.algorithm.is_exact(),
    };
    if arguments.all {
        let limit = arguments.limit.map_or(usize::MAX, usize::from);
        let totals = pipeline::stream(
            &arguments.batch.files,
            &arguments.batch.common,
            1,
            |flush, run| {
                run(&SolveAll {
                    solve,
                    limit,
                    flush,
                });
            },
        )?;
        return Ok(totals.status);
    }
    let started = Instant::now();
    let totals = pipeline::run(&arguments.batch.files, &arguments.batch.common, &solve)?;
    if let Some((file, puzzle)) = &totals.lone
        && (totals.puzzles, totals.status, arguments.unique) == (1, Status::Done, false)
    {
        let timeout = &arguments.search.timeout;
        warn_of_second_solution(file, puzzle, timeout, started);
    }
    Ok(totals.status)
}

/// The look counts towards a `timeout` that `started` with the answer's search.
fn warn_of_second_solution(
    file: &str,
    puzzle: &Puzzle,
    timeout: &options::Timeout,
    started: Instant,
) {
    // This search is no part of the answer, so it stays out of the log.
    log::set_max_level(log::LevelFilter::Off);
    let first_steps = timeout.solver_since(started).step_limit(UNTIMED_STEPS);
    let diagnosis = first_steps.diagnose(puzzle).or_else(|_| {
        let time = timeout
            .left_since(started)
            .map_or(BRIEF_LOOK, |left| left.min(BRIEF_LOOK));
        Solver::new().timeout(time).diagnose(puzzle)
    });
    let Ok(Diagnosis::Several { missing_boxes, .. }) = diagnosis else {
        return;
    };
    let advice = match missing_boxes {
        Some((rows, columns)) if rows == columns => {
            format!("; for a Sudoku, add the line `. B {rows}`")
        }
        Some((rows, columns)) => format!("; for a Sudoku, add the line `. B {rows}x{columns}`"),
        None => String::new(),
    };
    let line = input::line_of(puzzle);
    message::print(&message::warning(format_args!(
        "{file}:{line}: the puzzle has more than one solution{advice}"
    )));
}

/// A candidate that a Sudoku line removes, though the one solution of its givens needs it.
fn wrongly_removed(puzzle: &Puzzle) -> Option<(Cell, Value)> {
    // Any other Sudoku line has only its givens and nine boxes.
    if !puzzle.is_one_line()
        || puzzle.size() != 9
        || puzzle.constraints().len() == puzzle.givens().count() + 9
    {
        return None;
    }
    let mut plain = Puzzle::new(9).ok()?;
    plain.add_boxes(3, 3).ok()?;
    for (cell, value) in puzzle.givens() {
        plain.add(Given::new(cell, value)).ok()?;
    }
    let outcome = Solver::new().step_limit(10_000).count(&plain, 2);
    let solution = outcome
        .solution()
        .filter(|_| outcome.verdict() == Verdict::Unique)?;
    let cell = *puzzle.verify(solution).err()?.cells().first()?;
    Some((cell, solution[cell]))
}

#[derive(Serialize)]
#[serde(tag = "status", rename = "solved")]
struct Solved<'a> {
    solution: &'a Grid,
}

struct Solve {
    solver: Solver,
    limit: u64,
    pretty: bool,
    is_local: bool,
}

impl Solve {
    fn write_outcome(&self, puzzle: &Puzzle, outcome: &Outcome, report: &mut Report) {
        report.searched(outcome.steps());
        report.totals.restarts += outcome.restarts().unwrap_or(0);
        report.totals.best_cost = report.totals.best_cost.max(outcome.best_cost());
        if let Some(mut failure) = Failure::of(outcome.verdict(), outcome.gave_up()) {
            if outcome.verdict() == Verdict::NoSolution
                && let Some((cell, value)) = wrongly_removed(puzzle)
            {
                failure.add_reason(format_args!("the line removes {value} from {cell}"));
            }
            report.fail(self.shape(puzzle.is_one_line()), &failure);
        } else if let Some(solution) = outcome.solution() {
            report.compare_with_link(puzzle, solution);
            self.write_solution(puzzle, solution, report);
        }
    }

    fn write_solution(&self, puzzle: &Puzzle, solution: &Grid, report: &mut Report) {
        if report.json {
            return report.answer_json(Solved { solution });
        }
        let text = match self.pretty {
            true => Drawing::new(puzzle).solution(solution).to_text(),
            false => puzzle.format_answer(solution),
        };
        (report.answer(self.shape(puzzle.is_one_line()))).extend(text.bytes());
    }
}

impl Task for Solve {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        let outcome = report.equip(&self.solver).count(puzzle, self.limit);
        self.write_outcome(puzzle, &outcome, report);
    }

    fn for_lines(&self) -> Option<&dyn LineTask> {
        // A local search has more to report than the outcome of a line holds.
        if self.is_local { None } else { Some(self) }
    }

    fn shape(&self, is_one_line: bool) -> Shape {
        if is_one_line && !self.pretty {
            Shape::Line
        } else {
            Shape::Block
        }
    }
}

impl LineTask for Solve {
    fn run_lines(&self, lines: &[SudokuLine], report: &mut Report) {
        let solver = report.equip(&self.solver);
        let is_plain = !self.pretty && !report.json;
        for (line, answer) in lines.iter().zip(solver.solve_lines(lines, self.limit)) {
            if let Some(solution) = answer.solution()
                && is_plain
                && answer.count() == 1
                && answer.gave_up().is_none()
            {
                report.searched(answer.steps());
                let text = report.answer(Shape::Line);
                text.extend_from_slice(solution.as_bytes());
                text.push(b'\n');
            } else {
                self.write_outcome(&line.into(), &answer.into(), report);
            }
            report.line += 1;
        }
    }
}

struct SolveAll<'a> {
    solve: Solve,
    limit: usize,
    flush: Flush<'a>,
}

impl Task for SolveAll<'_> {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        let mut solutions = self.solve.solver.solutions(puzzle);
        let mut failure = Some(Failure::no_solution());
        for (index, solution) in solutions.by_ref().take(self.limit).enumerate() {
            failure = solution.as_ref().err().map(Failure::gave_up);
            if let Ok(solution) = solution {
                self.solve.write_solution(puzzle, &solution, report);
            }
            // The first solutions may be far apart, and a flood is worth buffering.
            if index < 1000 || report.len() > 32 << 10 {
                (self.flush)(report);
            }
        }
        report.searched(solutions.steps());
        if let Some(failure) = failure {
            report.fail(self.shape(puzzle.is_one_line()), &failure);
        }
    }

    fn shape(&self, is_one_line: bool) -> Shape {
        self.solve.shape(is_one_line)
    }
}
