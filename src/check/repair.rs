//! Changes to one clue that give a puzzle exactly one solution.

use std::fmt;

use serde::Serialize;

use super::clash::Clash;
use super::clue::Clue;
use super::probe::Probe;
use crate::constraint::{Constraint, Given, Inequality, Towers};
use crate::grid::{Grid, Value};
use crate::model::{Cage, Operator};
use crate::puzzle::{Puzzle, PuzzleError};

/// The solutions to look at without a clue, in search of what the clue could have been.
const SAMPLES: usize = 2000;

/// A change to one clue that gives the puzzle exactly one solution. It prints as
/// `change the 7× cage at r2c2 to 2×`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Repair {
    #[serde(flatten)]
    clue: Clue,
    to: String,
    /// Lower for a likelier slip.
    #[serde(skip)]
    unlikeliness: u32,
}

impl Repair {
    /// The clue to change.
    pub fn clue(&self) -> &Clue {
        &self.clue
    }

    /// The clue as it should read, such as `2×`.
    pub fn replacement(&self) -> &str {
        &self.to
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "change {} to {}", self.clue, self.to)
    }
}

/// A clue that could stand in another's place.
#[derive(Clone, PartialEq)]
enum Substitute {
    Cage(Cage),
    Given(Given),
    Sign(Inequality),
    Towers(Towers),
}

/// Only a clue that is in every clash can mend the puzzle, so one clash names them all.
pub(super) fn find(puzzle: &Puzzle, clash: &Clash, probe: &Probe) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for (index, rule) in puzzle
        .constraints()
        .enumerate()
        .filter(|(index, _)| clash.clues().iter().any(|clue| clue.index() == *index))
    {
        let rest = puzzle.keeping(|other| other != index);
        let mut solutions = probe.solver().solutions(&rest);
        // Each substitute, and whether more than one solution has it.
        let mut seen: Vec<(Substitute, bool)> = Vec::new();
        for grid in solutions.by_ref().take(SAMPLES).flatten() {
            for substitute in substitutes(rule, &grid) {
                match seen.iter_mut().find(|(other, _)| *other == substitute) {
                    Some((_, is_repeated)) => *is_repeated = true,
                    None => seen.push((substitute, false)),
                }
            }
        }
        probe.spend(solutions.steps());
        for (substitute, _) in seen.into_iter().filter(|(_, is_repeated)| !is_repeated) {
            let mut mended = rest.clone();
            if substitute.clone().add_to(&mut mended).is_ok() && probe.count(&mended, 2) == Some(1)
            {
                repairs.push(substitute.as_repair(index, rule, puzzle));
            }
        }
    }
    repairs.sort_by_key(|repair| repair.unlikeliness);
    repairs
}

/// The clues that differ from `rule` in one way, and hold in `grid`.
fn substitutes(rule: &dyn Constraint, grid: &Grid) -> Vec<Substitute> {
    let cells = rule.cells();
    let values: Vec<Value> = cells.iter().map(|&cell| grid[cell]).collect();
    if let Some(cage) = rule.downcast_ref::<Cage>() {
        let puzzle_has_negatives = grid.values().iter().any(|&value| value < 0);
        let numbers = cage
            .operator()
            .results(&values)
            .into_iter()
            .map(|target| cage.with_clue(cage.operator(), target));
        let signs = Operator::Hidden
            .readings(cells.len())
            .iter()
            .map(|&operator| cage.with_clue(operator, cage.target()));
        let mut cages: Vec<Cage> = numbers
            .chain(signs)
            .filter(|cage| cage.is_satisfied(&values))
            // A smaller value minus a larger one is no clue that anyone prints.
            .filter(|cage| !cage.target().is_negative() || puzzle_has_negatives)
            .collect();
        cages.dedup();
        cages.into_iter().map(Substitute::Cage).collect()
    } else if let Some(towers) = rule.downcast_ref::<Towers>() {
        let visible = Towers::count_visible(&values);
        vec![Substitute::Towers(Towers::new(
            grid.size(),
            towers.side(),
            towers.line(),
            visible,
        ))]
    } else if rule.is::<Given>() {
        vec![Substitute::Given(Given::new(cells[0], values[0]))]
    } else if rule.is::<Inequality>() {
        vec![Substitute::Sign(Inequality::new(cells[1], cells[0]))]
    } else {
        Vec::new()
    }
}

impl Substitute {
    fn add_to(self, puzzle: &mut Puzzle) -> Result<(), PuzzleError> {
        match self {
            Self::Cage(cage) => puzzle.add(cage),
            Self::Given(given) => puzzle.add(given),
            Self::Sign(sign) => puzzle.add(sign),
            Self::Towers(towers) => puzzle.add(towers),
        }
    }

    fn as_repair(&self, rule: usize, old: &dyn Constraint, puzzle: &Puzzle) -> Repair {
        let clue = match self {
            Self::Cage(cage) => cage.clue(),
            Self::Given(given) => puzzle.symbol(given.value()),
            Self::Sign(sign) => format!("{} > {}", sign.cells()[0], sign.cells()[1]),
            Self::Towers(towers) => towers.visible().to_string(),
        };
        let typed = (old.downcast_ref().map(Cage::clue))
            .or_else(|| Some(puzzle.symbol(old.downcast_ref::<Given>()?.value())))
            .or_else(|| Some(old.downcast_ref::<Towers>()?.visible().to_string()));
        let unlikeliness = typed.map_or(1, |typed| slip(&clue, &typed));
        Repair {
            clue: Clue::new(puzzle, rule),
            to: clue,
            unlikeliness,
        }
    }
}

/// How unlikely someone is to type `typed` for `meant`.
fn slip(meant: &str, typed: &str) -> u32 {
    /// Pairs that look alike in print, or lie one above the other on a keypad.
    const ALIKE: &[&str] = &[
        "+×", "+÷", "−÷", "38", "68", "56", "17", "06", "08", "09", "14", "25", "36", "47", "58",
        "69",
    ];
    let edits = strsim::osa_distance(meant, typed) as u32;
    let changes: Vec<(char, char)> = meant
        .chars()
        .zip(typed.chars())
        .filter(|(a, b)| a != b)
        .collect();
    let is_easy = match changes[..] {
        _ if meant.chars().count() != typed.chars().count() => false,
        [(a, b)] => {
            u32::from(a).abs_diff(b.into()) == 1
                || ALIKE
                    .iter()
                    .any(|pair| pair.contains(a) && pair.contains(b))
        }
        // Two neighbours are swapped.
        _ => edits == 1,
    };
    2 * edits - u32::from(is_easy)
}
