//! Changes to one clue that give a puzzle exactly one solution.

use std::fmt;

use serde::Serialize;

use super::clash::Clash;
use super::clue::Clue;
use super::probe::Probe;
use crate::constraint::NearMiss;
use crate::grid::{Grid, Value};
use crate::puzzle::Puzzle;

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

/// Only a clue that is in every clash can mend the puzzle, so one clash names them all.
pub(super) fn find(puzzle: &Puzzle, clash: &Clash, probe: &Probe) -> Vec<Repair> {
    let mut suspects: Vec<usize> = clash.clues().iter().map(Clue::index).collect();
    suspects.sort_unstable();
    let mut repairs = Vec::new();
    for index in suspects {
        let rest = puzzle.keeping(|other| other != index);
        let mut solutions = probe.solver().solutions(&rest);
        // Each near miss, and whether more than one solution has it.
        let mut seen: Vec<(NearMiss, bool)> = Vec::new();
        for grid in solutions.by_ref().take(SAMPLES).flatten() {
            for miss in near_misses(puzzle, index, &grid) {
                match seen.iter_mut().find(|(other, _)| other.meant == miss.meant) {
                    Some((_, is_repeated)) => *is_repeated = true,
                    None => seen.push((miss, false)),
                }
            }
        }
        probe.spend(solutions.steps());
        for (miss, _) in seen.into_iter().filter(|(_, is_repeated)| !is_repeated) {
            let mut mended = rest.clone();
            if mended.add_shared(miss.rule).is_ok() && probe.count(&mended, 2) == Some(1) {
                repairs.push(Repair {
                    clue: Clue::new(puzzle, index),
                    unlikeliness: miss.typed.map_or(1, |typed| slip(&miss.meant, &typed)),
                    to: miss.meant,
                });
            }
        }
    }
    repairs.sort_by_key(|repair| repair.unlikeliness);
    repairs
}

/// The clues that differ from rule number `index` in one way, and hold in `grid`.
fn near_misses(puzzle: &Puzzle, index: usize, grid: &Grid) -> Vec<NearMiss> {
    let Some(rule) = puzzle.rule(index).built_in().0 else {
        return Vec::new();
    };
    let filled: Vec<Value> = rule.cells().iter().map(|&cell| grid[cell]).collect();
    rule.near_misses(&filled, puzzle.values(), &|value| puzzle.symbol(value))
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
