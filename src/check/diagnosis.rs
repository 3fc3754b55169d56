//! Whether a puzzle is sound, and if not, why.

use serde::Serialize;

use super::clash::Clash;
use super::probe::Probe;
use super::repair::{self, Repair};
use crate::grid::{Cell, Grid, squarest_box};
use crate::puzzle::Puzzle;
use crate::solve::{GaveUp, Solver};

/// What [`Solver::diagnose`] found. It serialises as `kenken check --json` prints it.
///
/// There will only ever be these three cases, but each may gain fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Diagnosis {
    /// The puzzle is sound.
    #[non_exhaustive]
    Unique {
        /// Its one solution.
        solution: Grid,
    },
    /// It has more than one solution.
    #[non_exhaustive]
    Several {
        /// The first two.
        solutions: [Grid; 2],
        /// The cells in which those differ.
        differing: Vec<Cell>,
        /// The rows and columns of the usual box, if the puzzle looks like a Sudoku whose boxes
        /// were left out.
        #[serde(skip)]
        missing_boxes: Option<(usize, usize)>,
    },
    /// It has none.
    #[non_exhaustive]
    #[serde(rename = "none")]
    NoSolution {
        /// The clues at fault.
        #[serde(flatten)]
        clash: Clash,
        /// The changes that would each make it sound, the likeliest slip first.
        repairs: Vec<Repair>,
        /// Whether a search gave up, so that there may be other repairs.
        #[serde(rename = "incomplete", skip_serializing_if = "std::ops::Not::not")]
        may_lack_repairs: bool,
    },
}

impl Solver {
    /// Says whether a puzzle has exactly one solution, and if not, where to look.
    ///
    /// ```
    /// use kenken::{Diagnosis, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "3\n13B\nCDB\nCDD\nB - 1\nC + 5\nD * 7".parse()?;
    /// let Diagnosis::NoSolution { clash, repairs, .. } = Solver::new().diagnose(&puzzle)? else {
    ///     panic!("nothing multiplies to 7");
    /// };
    /// assert_eq!(clash.clues()[0].line_number(), Some(7));
    /// assert_eq!(repairs[0].to_string(), "change the 7× cage at r2c2 to 6×");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn diagnose(&self, puzzle: &Puzzle) -> Result<Diagnosis, GaveUp> {
        self.diagnose_watching(puzzle, &mut |_, _| {})
    }

    /// As [`diagnose`](Self::diagnose), for a caller that shows results as they come. Where there
    /// is no solution, `watch` gets the clash, and gets it again with each repair that is found.
    pub fn diagnose_watching(
        &self,
        puzzle: &Puzzle,
        watch: &mut dyn FnMut(&Clash, Option<&Repair>),
    ) -> Result<Diagnosis, GaveUp> {
        let solver = self.started();
        let mut solutions = solver.solutions(puzzle);
        let Some(first) = solutions.next().transpose()? else {
            let spent = solutions.steps();
            // A repair is worth more than a smaller clash.
            let probe = Probe::new(&solver.sparing(0.5), puzzle, spent);
            let clash = Clash::find(puzzle, &probe);
            watch(&clash, None);
            let found = &mut |repair: &Repair| watch(&clash, Some(repair));
            let (repairs, is_complete) = repair::find(puzzle, &clash, &solver, spent, found);
            return Ok(Diagnosis::NoSolution {
                clash,
                repairs,
                may_lack_repairs: !is_complete,
            });
        };
        let Some(second) = solutions.next().transpose()? else {
            return Ok(Diagnosis::Unique { solution: first });
        };
        let differing = puzzle.cells().filter(|&cell| first[cell] != second[cell]);
        let is_bare = puzzle.constraints().all(|rule| rule.cells().len() == 1);
        Ok(Diagnosis::Several {
            differing: differing.collect(),
            solutions: [first, second],
            missing_boxes: squarest_box(puzzle.size()).filter(|_| is_bare),
        })
    }
}
