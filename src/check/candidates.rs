//! The changes to one clue that are worth a search.

use std::collections::HashSet;

use super::balance::Balance;
use super::probe::Probe;
use crate::constraint::{NearMiss, corrections};
use crate::grid::{Grid, Value};
use crate::puzzle::Puzzle;

/// The solutions to look at without a clue, in search of what the clue could have been.
const SAMPLES: usize = 2000;

/// A rule with no more fillings than this has the near misses of each one tried.
const FEW_FILLINGS: usize = 256;

/// The most that the unlikeliness of a slip of one key can be.
pub(super) const ONE_KEY: u32 = 2;

pub(super) struct Candidate {
    /// The rule to replace.
    pub(super) index: usize,
    pub(super) miss: NearMiss,
    pub(super) unlikeliness: u32,
}

impl Candidate {
    /// A rule that the puzzle has no room for changes nothing.
    pub(super) fn applied_to(&self, puzzle: &Puzzle) -> Puzzle {
        let mut mended = puzzle.keeping(|index| index != self.index);
        match mended.add_shared(self.miss.rule.clone()) {
            Ok(()) => mended,
            Err(_) => puzzle.clone(),
        }
    }
}

pub(super) struct Shortlist<'p> {
    puzzle: &'p Puzzle,
    waiting: Vec<Candidate>,
    /// Each rule and replacement that has been offered.
    offered: HashSet<(usize, String)>,
    /// The suspects that may have other candidates.
    open: Vec<usize>,
}

impl<'p> Shortlist<'p> {
    /// Those that the clues themselves give away.
    pub(super) fn without_search(
        puzzle: &'p Puzzle,
        suspects: &[usize],
        balance: Option<&Balance<'_>>,
        probe: &Probe,
    ) -> Self {
        let mut all = Self {
            puzzle,
            waiting: Vec::new(),
            offered: HashSet::new(),
            open: Vec::new(),
        };
        for &index in suspects {
            let Some(rule) = puzzle.rule(index).built_in().0 else {
                continue;
            };
            let fillings = puzzle.size().saturating_pow(rule.cells().len() as u32);
            all.offer(
                index,
                corrections(rule, puzzle.values(), &|value| puzzle.symbol(value)),
            );
            if probe.solver().is_none() {
                all.open.push(index);
            } else if let Some(misses) = balance.and_then(|balance| balance.near_misses(index)) {
                all.offer(index, misses);
            } else if fillings <= FEW_FILLINGS {
                for filling in 0..fillings {
                    let digit = |place| filling / puzzle.size().pow(place) % puzzle.size();
                    let filled =
                        (0..rule.cells().len() as u32).map(|place| puzzle.values()[digit(place)]);
                    all.offer(index, all.near_misses(index, filled.collect()));
                }
            } else {
                all.offer(index, rule.slips(puzzle.values()));
                all.open.push(index);
            }
        }
        all
    }

    /// Solves the puzzle without each open suspect, and offers what only one solution has there.
    pub(super) fn add_from_solutions(&mut self, probe: &Probe) {
        for index in std::mem::take(&mut self.open) {
            let Some(solver) = probe.solver() else {
                self.open.push(index);
                continue;
            };
            let rest = self.puzzle.keeping(|other| other != index);
            let mut solutions = solver.solutions(&rest);
            let sample: Vec<Result<Grid, _>> = solutions.by_ref().take(SAMPLES).collect();
            probe.spend(solutions.steps());
            if sample.len() == SAMPLES || sample.iter().any(Result::is_err) {
                self.open.push(index);
            }
            // Each near miss, and whether more than one solution has it.
            let mut seen: Vec<(NearMiss, bool)> = Vec::new();
            for grid in sample.iter().flatten() {
                let filled = self
                    .puzzle
                    .rule(index)
                    .cells()
                    .iter()
                    .map(|&cell| grid[cell]);
                for miss in self.near_misses(index, filled.collect()) {
                    match seen.iter_mut().find(|(other, _)| other.meant == miss.meant) {
                        Some((_, is_repeated)) => *is_repeated = true,
                        None => seen.push((miss, false)),
                    }
                }
            }
            seen.retain(|(_, is_repeated)| !is_repeated);
            self.offer(index, seen.into_iter().map(|(miss, _)| miss).collect());
        }
    }

    /// Takes those that wait and are at most this unlikely, the likeliest first.
    pub(super) fn take(&mut self, unlikeliness: u32) -> Vec<Candidate> {
        (self.waiting).sort_by_cached_key(|candidate| candidate.unlikeliness as usize);
        let count =
            (self.waiting).partition_point(|candidate| candidate.unlikeliness <= unlikeliness);
        self.waiting.drain(..count).collect()
    }

    /// Whether every change that could mend the puzzle has been offered.
    pub(super) fn are_complete(&self) -> bool {
        self.open.is_empty()
    }

    /// The clues that differ from rule number `index` in one way, and hold for these values.
    fn near_misses(&self, index: usize, filled: Vec<Value>) -> Vec<NearMiss> {
        let (puzzle, rule) = (self.puzzle, self.puzzle.rule(index).built_in().0);
        rule.map_or(Vec::new(), |rule| {
            rule.near_misses(&filled, puzzle.values(), &|value| puzzle.symbol(value))
        })
    }

    fn offer(&mut self, index: usize, misses: Vec<NearMiss>) {
        for miss in misses {
            if miss.typed.as_ref() != Some(&miss.meant)
                && miss.rule.check(self.puzzle.values()).is_ok()
                && self.offered.insert((index, miss.meant.clone()))
            {
                let unlikeliness =
                    (miss.typed.as_ref()).map_or(1, |typed| slip(&miss.meant, typed));
                self.waiting.push(Candidate {
                    index,
                    miss,
                    unlikeliness,
                });
            }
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
