//! `kenken check`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use serde::Serialize;

use super::input::{Answered, Input};
use super::message::Fatal;
use super::pairing::{self, Paired};
use super::pipeline::{self, Flush, Task};
use super::report::{Failure, Report, Shape};
use super::{Status, input, options, verdict};
use crate::words::{counted, list};
use crate::{
    Attempt, Clash, Clue, Diagnosis, Drawing, ExplainError, GaveUp, Puzzle, Reader, Redundancy,
    Review, Solver,
};

#[derive(Args)]
pub(super) struct Arguments {
    /// The puzzles, which may have a `solution` column or field; `-` is standard input
    puzzle: Option<PathBuf>,
    /// A full or partial grid, with `.` for an empty cell; for many puzzles, their answers as
    /// `solve` prints them [default: the position in a saved game]
    attempt: Option<PathBuf>,
    /// Also list each clue that can go by itself, if the puzzle is unique
    #[arg(long, conflicts_with = "attempt")]
    redundant: bool,
    /// Accepted for symmetry: `check` always draws the grid
    #[arg(long, hide = true)]
    pretty: bool,
    #[command(flatten)]
    timeout: options::Timeout,
    #[command(flatten)]
    common: options::Common,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let (common, timeout) = (&arguments.common, &arguments.timeout);
    let check = |attempt, flush: Flush<'_>, run: &dyn Fn(&dyn Task)| {
        run(&Check {
            timeout,
            attempt,
            redundant: arguments.redundant,
            flush,
        });
    };
    let check_all = |flush: Flush<'_>, run: &dyn Fn(&dyn Task)| check(None, flush, run);
    let threads = common.threads.get();
    let (Some(path), Some(attempt)) = (&arguments.puzzle, &arguments.attempt) else {
        let files = arguments.puzzle.as_slice();
        let output = common.open_output(&input::or_default(files))?;
        let mut input = Input::new(files, common.reading.clone());
        if !arguments.redundant {
            input = input.through(Reader::with_answers);
        }
        return Ok(pipeline::stream_from(input, output, common, threads, check_all)?.status);
    };
    let inputs = [path.clone(), attempt.clone()];
    let (output, paired) =
        common.open_and_read(&inputs, || pairing::open(path, attempt, &common.reading))?;
    match paired {
        Paired::One(ref puzzle, ref attempt) => {
            pipeline::run_one(&input::name(path), puzzle, output, common, |flush, run| {
                check(Some(attempt), flush, run)
            })
        }
        Paired::Many(pairs) => {
            Ok(pipeline::stream_from(*pairs, output, common, threads, check_all)?.status)
        }
    }
}

struct Check<'a> {
    timeout: &'a options::Timeout,
    attempt: Option<&'a Attempt>,
    redundant: bool,
    flush: Flush<'a>,
}

#[derive(Serialize)]
struct Checked {
    #[serde(flatten)]
    diagnosis: Diagnosis,
    #[serde(flatten)]
    redundancy: Option<Redundancy>,
}

/// Whether the player has filled in a cell. Pencil marks alone leave nothing to review.
fn has_own_entry(puzzle: &Puzzle, attempt: &Attempt) -> bool {
    let givens = Vec::from_iter(puzzle.givens());
    attempt.entries().any(|entry| !givens.contains(&entry))
}

impl Check<'_> {
    fn check(&self, puzzle: &Puzzle, report: &mut Report) -> Result<(), ExplainError> {
        let started = Instant::now();
        let saved = (puzzle.saved_attempt()).filter(|saved| has_own_entry(puzzle, saved));
        if let Some(attempt) = self.attempt.or(saved)
            && !self.redundant
        {
            match self.timeout.solver().review(puzzle, attempt) {
                Ok(review) => {
                    if !review.mistakes().is_empty() {
                        report.raise(Status::Negative);
                    }
                    match report.json {
                        true => report.answer_json(review),
                        false => (report.answer(Shape::Block))
                            .extend(review_text(puzzle, attempt, &review).bytes()),
                    }
                    return Ok(());
                }
                // Then the fault is in the puzzle, whatever the attempt holds.
                Err(ExplainError::NoSolution) => {}
                Err(error) => return Err(error),
            }
        }
        let solver = self.timeout.solver_since(started);
        let diagnosis = if report.json {
            solver.diagnose(puzzle)?
        } else {
            let mut shape = Shape::Block;
            let mut print = |text: String| {
                report
                    .answer(std::mem::replace(&mut shape, Shape::Rest))
                    .extend(text.bytes());
                (self.flush)(report);
            };
            diagnose_aloud(&solver, puzzle, &mut print)?
        };
        match &diagnosis {
            Diagnosis::Unique { solution, .. } => report.compare_with_link(puzzle, solution),
            _ => report.raise(Status::Negative),
        }
        let redundancy = (self.redundant && matches!(diagnosis, Diagnosis::Unique { .. }))
            .then(|| {
                report
                    .equip(&self.timeout.solver_since(started))
                    .redundant_clues(puzzle)
            })
            .transpose()?;
        if let Some(reason) = redundancy.as_ref().and_then(Redundancy::gave_up) {
            report.fall_short(&Failure::gave_up(reason));
        }
        if report.json {
            report.answer_json(Checked {
                diagnosis,
                redundancy,
            });
        } else if let Some(redundancy) = redundancy {
            report
                .answer(Shape::Rest)
                .extend(redundancy_text(&redundancy).bytes());
        }
        Ok(())
    }
}

impl Task for Check<'_> {
    fn run(&self, puzzle: &Puzzle, report: &mut Report) {
        if let Err(error) = self.check(puzzle, report) {
            report.fail(Shape::Block, &error.into());
        }
    }

    fn run_answered(&self, puzzle: &Puzzle, answered: Answered<'_>, report: &mut Report) {
        verdict::give(&self.timeout.solver(), puzzle, answered, report);
    }

    fn shape(&self, _is_one_line: bool) -> Shape {
        Shape::Block
    }
}

/// Diagnoses a puzzle, and has each part of the text printed as soon as it is known.
pub(super) fn diagnose_aloud(
    solver: &Solver,
    puzzle: &Puzzle,
    print: &mut dyn FnMut(String),
) -> Result<Diagnosis, GaveUp> {
    let mut heading = "Any one of these changes makes it unique, likeliest first:\n";
    let diagnosis = solver.diagnose_watching(puzzle, &mut |clash, repair| {
        print(match repair {
            None => clash_text(puzzle, clash),
            Some(repair) => format!(
                "{}  {}{repair}\n",
                std::mem::take(&mut heading),
                place(repair.clue())
            ),
        });
    })?;
    print(closing_text(puzzle, &diagnosis));
    Ok(diagnosis)
}

/// What is left to say once a diagnosis is complete.
fn closing_text(puzzle: &Puzzle, diagnosis: &Diagnosis) -> String {
    let drawing = Drawing::new(puzzle);
    match diagnosis {
        Diagnosis::Unique { .. } => format!(
            "unique: the puzzle has exactly one solution.\n{}",
            drawing.to_text()
        ),
        Diagnosis::Several {
            solutions,
            differing,
            ..
        } => {
            let mut text = format!(
                "several: the puzzle has more than one solution.\n{}",
                drawing.to_text()
            );
            text += &format!(
                "These two differ at {}, shown in [brackets].\n",
                list(differing, "and")
            );
            let marked = drawing.highlight(differing.iter().copied());
            for solution in solutions {
                text += &marked.clone().solution(solution).to_text();
            }
            text
        }
        Diagnosis::NoSolution {
            repairs,
            may_lack_repairs,
            ..
        } => String::from(match (repairs.is_empty(), may_lack_repairs) {
            (true, false) => "No change to one clue was found that makes it unique.\n",
            (true, true) => {
                "No change to one clue was found that makes it unique, but the search gave up early.\n"
            }
            (false, true) => "There may be others, since the search gave up early.\n",
            (false, false) => "",
        }),
    }
}

fn place(clue: &Clue) -> String {
    (clue.line_number()).map_or(String::new(), |line| format!("line {line}: "))
}

fn clash_text(puzzle: &Puzzle, clash: &Clash) -> String {
    let drawn = Drawing::new(puzzle).highlight(clash.cells()).to_text();
    let mut text = format!("none: the puzzle has no solution.\n{drawn}");
    text += match (clash.clues().len(), clash.is_minimal()) {
        (1, _) => "This clue, shown in [brackets], cannot hold:\n",
        (_, true) => "These clues, shown in [brackets], clash, and each is needed for the clash:\n",
        (_, false) => {
            "These clues, shown in [brackets], clash; the search for a smaller set gave up:\n"
        }
    };
    text + &listed(clash.clues())
}

fn listed(clues: &[Clue]) -> String {
    let lines = clues
        .iter()
        .map(|clue| format!("  {}{clue}\n", place(clue)));
    lines.collect()
}

fn redundancy_text(redundancy: &Redundancy) -> String {
    let under = |heading: &str, clues: &[Clue]| match clues {
        [] => String::new(),
        _ => format!("{heading}\n{}", listed(clues)),
    };
    match (redundancy.clues(), redundancy.undecided()) {
        ([], []) => "Every clue is needed.\n".to_owned(),
        (redundant, undecided) => {
            under("Any one of these clues can go:", redundant)
                + &under("The search gave up on these:", undecided)
        }
    }
}

fn review_text(puzzle: &Puzzle, attempt: &Attempt, review: &Review) -> String {
    let mistakes = review.mistakes();
    let mut text = if review.is_solved() {
        "solved: the attempt is a solution.\n".to_owned()
    } else if mistakes.is_empty() {
        let left = counted(review.empty_cells().len(), "cell");
        format!("correct: no mistake so far, with {left} to go.\n")
    } else {
        "wrong: the attempt has mistakes, shown in [brackets].\n".to_owned()
    };
    let at_fault = mistakes.iter().flat_map(|mistake| mistake.cells()).copied();
    let mut unmarked = attempt.clone();
    puzzle.cells().for_each(|cell| unmarked.set_marks(cell, []));
    text += &Drawing::new(puzzle)
        .attempt(&unmarked)
        .highlight(at_fault)
        .to_text();
    for mistake in mistakes {
        text += &format!("{mistake}\n");
    }
    text
}
