//! What a setter is told about a draft.

use serde::Serialize;

use super::draft::editor;
use super::request::{Fallible, digits, indices};
use crate::words::{capitalised, list};
use crate::{Clue, Diagnosis, Format, Puzzle, Repair, Solver, Verdict};

/// A page has no clock for a time limit. Any edit ends the search sooner than this does.
fn solver() -> Solver {
    Solver::new().step_limit(20_000_000)
}

pub(super) fn verdict(puzzle: &Puzzle) -> &'static str {
    match solver().count(puzzle, 2).verdict() {
        Verdict::NoSolution => "none",
        Verdict::Unique => "unique",
        Verdict::Several => "several",
        _ => "unknown",
    }
}

/// The number of solutions of a puzzle that has several, in words.
pub(super) fn estimate(puzzle: &Puzzle) -> String {
    let Ok(estimate) = solver().estimate(puzzle) else {
        return "Several solutions, too hard to count".to_owned();
    };
    let [_, rounded, _] = estimate.rounded();
    let value = match rounded.split_once('e') {
        Some((digits, power)) => format!("{digits} × 10{}", superscript(power)),
        None => rounded,
    };
    match estimate.exact() {
        Some(count) => format!("{count} solutions"),
        None if estimate.is_reliable() => format!("About {value} solutions"),
        None => format!("Very roughly {value} solutions"),
    }
}

fn superscript(number: &str) -> String {
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    number.chars().filter_map(raised).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Candidates {
    /// Those that some solution has, and any that are not ruled out.
    marks: Vec<Vec<usize>>,
    is_complete: bool,
}

pub(super) fn candidates(puzzle: &Puzzle) -> Candidates {
    let survey = solver().candidates(puzzle, 1);
    let possible = |cell| {
        let is_possible = |value: &_| {
            survey
                .values(cell)
                .chain(survey.open(cell))
                .any(|other| other == *value)
        };
        puzzle
            .values()
            .iter()
            .copied()
            .filter(is_possible)
            .collect()
    };
    Candidates {
        marks: digits(puzzle, &possible),
        is_complete: survey.gave_up().is_none(),
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Redundant {
    /// Places among the draft's clues.
    clues: Vec<usize>,
    is_complete: bool,
}

pub(super) fn redundant(puzzle: &Puzzle) -> Fallible<Redundant> {
    let redundancy = solver().redundant_clues(puzzle)?;
    let drawn = editor(puzzle.clone()).clues()?;
    let place =
        |clue: &Clue| (drawn.iter()).position(|drawn| drawn.constraints.contains(&clue.index()));
    Ok(Redundant {
        clues: redundancy.clues().iter().filter_map(place).collect(),
        is_complete: redundancy.undecided().is_empty(),
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Report {
    text: String,
    cells: Vec<usize>,
    is_alarm: bool,
    repairs: Vec<Offer>,
}

/// A repair, with the puzzle that it makes.
#[derive(Serialize)]
struct Offer {
    label: String,
    text: String,
}

pub(super) fn diagnose(puzzle: &Puzzle) -> Fallible<Report> {
    let mut report = Report {
        text: "The puzzle has exactly one solution.".to_owned(),
        cells: Vec::new(),
        is_alarm: false,
        repairs: Vec::new(),
    };
    match Solver::new().diagnose(puzzle)? {
        Diagnosis::Unique { .. } => {}
        Diagnosis::Several { differing, .. } => {
            report.text =
                "The puzzle has more than one solution. Two of them differ in the marked cells."
                    .to_owned();
            report.cells = indices(&differing, puzzle);
        }
        Diagnosis::NoSolution {
            clash,
            repairs,
            may_lack_repairs,
            ..
        } => {
            // The page shows no line numbers, so the puzzle's own order serves it better.
            let mut clues = Vec::from_iter(clash.clues());
            clues.sort_by_key(|clue| clue.index());
            let advice = match repairs.len() {
                0 if may_lack_repairs => {
                    "No change to one clue was found that mends it.".to_owned()
                }
                0 => "No change to one clue gives it exactly one.".to_owned(),
                1 if may_lack_repairs => {
                    "This change gives it exactly one, and others may:".to_owned()
                }
                1 => "This change gives it exactly one:".to_owned(),
                count => format!(
                    "Any one of these {count} changes gives it exactly one, so compare them with your source:"
                ),
            };
            report.text = format!(
                "The puzzle has no solution, because of {}. {advice}",
                list(&clues, "and")
            );
            report.cells = indices(&Vec::from_iter(clash.cells()), puzzle);
            report.is_alarm = true;
            report.repairs =
                (repairs.iter().map(|repair| offer(repair, puzzle))).collect::<Fallible<_>>()?;
        }
    }
    Ok(report)
}

fn offer(repair: &Repair, puzzle: &Puzzle) -> Fallible<Offer> {
    Ok(Offer {
        label: capitalised(&repair.to_string()),
        text: repair.apply(puzzle)?.to_text(Format::Dat)?,
    })
}
