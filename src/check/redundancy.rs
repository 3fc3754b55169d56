//! The clues that a sound puzzle can do without.

use serde::Serialize;

use super::clue::Clue;
use super::error::ExplainError;
use crate::constraint::Role;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::{GaveUp, Solver};

/// Every clue is tried with few steps before any gets more, so that a time limit finds the easy
/// ones decided.
const STEPS_EACH_ROUND: [u64; 3] = [1_000, 50_000, u64::MAX];

/// What [`Solver::redundant_clues`] found. It serialises as `kenken check --redundant` adds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Redundancy {
    redundant: Vec<Clue>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<Clue>,
    #[serde(skip)]
    gave_up: Option<GaveUp>,
}

impl Redundancy {
    /// The clues that can each go by itself, in the puzzle's order.
    pub fn clues(&self) -> &[Clue] {
        &self.redundant
    }

    /// The clues of which it is not known, since the search gave up.
    pub fn undecided(&self) -> &[Clue] {
        &self.undecided
    }

    /// Why the search stopped early, if it did.
    pub fn gave_up(&self) -> Option<&GaveUp> {
        self.gave_up.as_ref()
    }
}

/// What [`Solver::minimise`] made.
#[derive(Clone, Debug)]
pub struct Minimised {
    puzzle: Puzzle,
    removed: Vec<Clue>,
    gave_up: Option<GaveUp>,
}

impl Minimised {
    /// The puzzle that is left. It has the same one solution, even if the search gave up.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The clues that were taken out, with their places in the puzzle as it was.
    pub fn removed(&self) -> &[Clue] {
        &self.removed
    }

    /// Why the search stopped early, if it did. More clues may then be able to go.
    pub fn gave_up(&self) -> Option<&GaveUp> {
        self.gave_up.as_ref()
    }
}

impl Solver {
    /// Finds each clue without which a puzzle keeps its one solution and gains no other. Boxes, and
    /// rules of the whole grid such as anti-knight, are no clues.
    ///
    /// ```
    /// use kenken::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "2\n12\n..".parse()?;
    /// let redundancy = Solver::new().redundant_clues(&puzzle)?;
    /// assert_eq!(redundancy.clues().len(), 2);
    /// assert_eq!(redundancy.clues()[0].to_string(), "the given 1 at r1c1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn redundant_clues(&self, puzzle: &Puzzle) -> Result<Redundancy, ExplainError> {
        let solver = self.started();
        let solution = solver.only_solution(puzzle)?;
        let (mut redundant, mut undecided, mut gave_up) = (Vec::new(), clues(puzzle), None);
        for steps in STEPS_EACH_ROUND {
            let tried = std::mem::take(&mut undecided);
            let threads = self.threads / tried.len().max(1);
            let each = solver.within(steps).threads(threads);
            let answers = crate::threads::map(self.threads, tried.len(), |place| {
                each.can_drop(puzzle, &solution, |index| index == tried[place])
            });
            gave_up = answers.iter().find_map(|answer| answer.clone().err());
            for (index, answer) in tried.into_iter().zip(answers) {
                match answer {
                    Ok(can_go) => redundant.extend(can_go.then_some(index)),
                    Err(_) => undecided.push(index),
                }
            }
        }
        Ok(Redundancy {
            redundant: cited(puzzle, redundant),
            undecided: cited(puzzle, undecided),
            gave_up,
        })
    }

    /// Takes clues out of a puzzle with one solution until no more can go. The givens are tried
    /// first, and then the other clues, each in the puzzle's order.
    ///
    /// ```
    /// use kenken::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "2\n12\n21".parse()?;
    /// assert_eq!(Solver::new().minimise(&puzzle)?.puzzle().givens().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimise(&self, puzzle: &Puzzle) -> Result<Minimised, ExplainError> {
        let solver = self.started();
        let solution = solver.only_solution(puzzle)?;
        let mut left = clues(puzzle);
        left.sort_by_key(|&index| puzzle.fixed_by(index).is_none());
        let (mut is_dropped, mut gave_up) = (vec![false; puzzle.constraints().len()], None);
        loop {
            let count = left.len();
            left.retain(|&tried| {
                let answer = solver.can_drop(puzzle, &solution, |index| {
                    index == tried || is_dropped[index]
                });
                is_dropped[tried] = answer == Ok(true);
                gave_up = gave_up.take().or(answer.err());
                !is_dropped[tried]
            });
            // A clue that is needed stays so as others go, unless their going says something too.
            if left.len() == count || !puzzle.needs_fitting {
                break;
            }
        }
        let removed = (0..is_dropped.len()).filter(|&index| is_dropped[index]);
        Ok(Minimised {
            puzzle: (puzzle.without(|index| is_dropped[index])).expect("the last drop was tried"),
            removed: cited(puzzle, removed.collect()),
            gave_up,
        })
    }

    /// Under a negative constraint a missing dot is a clue too, so the solution may be lost.
    fn can_drop(
        &self,
        puzzle: &Puzzle,
        solution: &Grid,
        is_dropped: impl Fn(usize) -> bool,
    ) -> Result<bool, GaveUp> {
        self.budget().check_clock()?;
        let rest = puzzle.without(is_dropped);
        let Some(rest) = rest.filter(|rest| rest.verify(solution).is_ok()) else {
            return Ok(false);
        };
        match self.only_solution(&rest) {
            Err(ExplainError::GaveUp(reason)) => Err(reason),
            found => Ok(found.is_ok()),
        }
    }
}

fn clues(puzzle: &Puzzle) -> Vec<usize> {
    let indices = 0..puzzle.constraints().len();
    (indices.filter(|&index| matches!(puzzle.rule(index).role(), Role::Cage | Role::Clue)))
        .collect()
}

fn cited(puzzle: &Puzzle, mut indices: Vec<usize>) -> Vec<Clue> {
    indices.sort_unstable();
    indices
        .into_iter()
        .map(|index| Clue::new(puzzle, index))
        .collect()
}
