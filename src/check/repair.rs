//! Changes to one clue that give a puzzle exactly one solution.

use std::fmt;

use serde::Serialize;

use super::balance::Balance;
use super::candidates::{Candidate, ONE_KEY, Shortlist};
use super::clash::Clash;
use super::clue::Clue;
use super::probe::Probe;
use crate::constraint::Statement;
use crate::puzzle::{Puzzle, PuzzleError};
use crate::solve::Solver;

/// A balance leaves one candidate for each cage, so each can have this many times the steps. The
/// hardest Killers need them. A step on a larger grid costs too much for that.
const EFFORT_WITH_BALANCE: u64 = 30;
const LARGEST_SIZE_FOR_EFFORT: usize = 9;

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
    /// The rule as it should be. A statement, unlike a rule, can be compared.
    #[serde(skip)]
    meant: Statement,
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

    /// The `puzzle` that was diagnosed, with this change.
    ///
    /// ```
    /// use kenken::{Diagnosis, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "3\n13B\nCDB\nCDD\nB - 1\nC + 5\nD * 7".parse()?;
    /// let Diagnosis::NoSolution { repairs, .. } = Solver::new().diagnose(&puzzle)? else {
    ///     panic!("nothing multiplies to 7");
    /// };
    /// assert_eq!(Solver::new().count(&repairs[0].apply(&puzzle)?, 2).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn apply(&self, puzzle: &Puzzle) -> Result<Puzzle, PuzzleError> {
        puzzle.restated(
            |index| index == self.clue.index(),
            std::slice::from_ref(&self.meant),
        )
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "change {} to {}", self.clue, self.to)
    }
}

/// The repairs, likeliest first, and whether there can be no others. Each also goes to `found`.
///
/// Only a clue that is in every clash can mend the puzzle, so one clash names all the suspects.
/// `spent` is what the search of the whole puzzle took.
pub(super) fn find(
    puzzle: &Puzzle,
    clash: &Clash,
    solver: &Solver,
    spent: u64,
    found: &mut dyn FnMut(&Repair),
) -> (Vec<Repair>, bool) {
    let balance = Balance::of(puzzle);
    let effort = match balance.is_some() && puzzle.size() <= LARGEST_SIZE_FOR_EFFORT {
        true => EFFORT_WITH_BALANCE,
        false => 1,
    };
    let probe = || Probe::new(solver, puzzle, spent);
    let mut suspects: Vec<usize> = clash.clues().iter().map(Clue::index).collect();
    suspects.sort_unstable();
    let mut candidates = Shortlist::without_search(puzzle, &suspects, balance.as_ref(), &probe());

    let (mut repairs, mut are_all_decided) = (Vec::new(), true);
    let mut try_all = |candidates: Vec<Candidate>| {
        let probe = probe().times(effort);
        for candidate in candidates {
            match probe.count(2, || candidate.applied_to(puzzle)) {
                Some(1) => {
                    let rule = candidate.miss.rule.built_in().0;
                    repairs.push(Repair {
                        meant: rule.expect("a near miss is built in").statement(),
                        clue: Clue::new(puzzle, candidate.index),
                        to: candidate.miss.meant,
                        unlikeliness: candidate.unlikeliness,
                    });
                    found(&repairs[repairs.len() - 1]);
                }
                count => are_all_decided &= count.is_some(),
            }
        }
    };
    try_all(candidates.take(ONE_KEY));
    candidates.add_from_solutions(&probe());
    try_all(candidates.take(u32::MAX));

    repairs.sort_by_cached_key(|repair| repair.unlikeliness as usize);
    (repairs, are_all_decided && candidates.are_complete())
}
