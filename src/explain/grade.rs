//! How hard a puzzle is.

use super::{ExplainError, Level, Technique};
use crate::grid::Attempt;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// A puzzle's difficulty. It prints as `SCORE LEVEL TECHNIQUE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    hundredths: u32,
    technique: Technique,
}

impl Grade {
    /// From about 1 to 10: how hard the hardest step is, plus a little for the rest of the work.
    pub fn score(&self) -> f64 {
        f64::from(self.hundredths) / 100.0
    }

    /// The level of the hardest technique.
    pub fn level(&self) -> Level {
        self.technique.level()
    }

    /// The technique that the ladder had to climb furthest for.
    pub fn technique(&self) -> Technique {
        self.technique
    }
}

impl std::fmt::Display for Grade {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.2} {} {}", self.score(), self.level(), self.technique)
    }
}

impl Solver {
    /// Grades a puzzle that has exactly one solution.
    ///
    /// ```
    /// use kenken::{Level, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// assert_eq!(Solver::new().grade(&puzzle)?.level(), Level::Easy);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(&self, puzzle: &Puzzle) -> Result<Grade, ExplainError> {
        let mut walk = self.walk(puzzle, &Attempt::new(0))?;
        walk.board.is_verbose = false;
        let (mut technique, mut hardest, mut work) = (Technique::HiddenSingle, 10, 0);
        let mut log = String::new();
        while let Some((used, rating)) = walk.advance(|finding, _| (finding.technique, finding.rating))? {
            log += &format!("{used}:{rating} ");
            technique = std::cmp::max_by_key(technique, used, |&technique| technique as usize);
            hardest = hardest.max(rating);
            work += rating.saturating_sub(15);
        }
        log::info!("TRACE {log}");
        Ok(Grade { hundredths: 10 * hardest + work.isqrt(), technique })
    }
}
