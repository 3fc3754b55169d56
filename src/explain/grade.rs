//! How hard a puzzle is.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::board::Board;
use super::deductions::Deductions;
use super::ladder::level_needing;
use crate::check::ExplainError;
use crate::grid::{Attempt, Mask};
use crate::puzzle::Puzzle;
use crate::solve::{Budget, GaveUp, Solver};
use crate::technique::{Level, Technique};

/// No step counts for more than a search does.
const MAX_RATING: u32 = 95;

/// Where all open cells but one have two candidates, any chain is easy to find.
const ENDGAME_RATING: u32 = 57;

/// A step that is easier than the hardest by more than this adds nothing to the work.
const WORK_RANGE: u32 = 12;

/// Publishers call a KenKen hard when it has wide cages and takes many medium steps, though it
/// needs no hard technique. docs/levels.md has the fit.
const HARD_KENKEN_SCORE: u32 = 460;
const HARD_KENKEN_CELLS_PER_STEP: usize = 13;

/// A puzzle's difficulty. It prints as `SCORE LEVEL TECHNIQUE`, and serialises as those three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    hundredths: u32,
    level: Level,
    technique: Technique,
}

impl Grade {
    /// From 1 to about 12: how hard the hardest step is, plus some for the rest of the work.
    pub fn score(&self) -> f64 {
        f64::from(self.hundredths) / 100.0
    }

    /// The level of the hardest technique, or one above it: a puzzle that needs the rule of 45 is
    /// medium, and a KenKen that takes many medium steps is hard.
    pub fn level(&self) -> Level {
        self.level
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

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Grade", 3)?;
        fields.serialize_field("score", &self.score())?;
        fields.serialize_field("level", &self.level())?;
        fields.serialize_field("technique", &self.technique)?;
        fields.end()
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
        let Deductions {
            mut board, budget, ..
        } = self.deductions(puzzle, &Attempt::new(0))?;
        board.is_explaining = false;
        Ok(board.climb(Technique::Cases, &budget)?.grade)
    }
}

/// What the ladder did on a board.
pub(crate) struct Ascent {
    pub(crate) grade: Grade,
    /// A cell of each step above easy.
    pub(crate) hard_steps: Vec<usize>,
    /// The cells that it filled, in order.
    pub(crate) filled: Vec<usize>,
}

impl Board<'_> {
    /// Fills what techniques up to `ceiling` can.
    pub(crate) fn climb(&mut self, ceiling: Technique, budget: &Budget) -> Result<Ascent, GaveUp> {
        let breadth = breadth(self);
        let (mut technique, mut hardest) = (Technique::HiddenSingle, 10);
        let (mut ratings, mut hard_steps) = (Vec::new(), Vec::new());
        let mut filled = Vec::with_capacity(self.unfilled);
        while let Some(finding) = self.next_finding(ceiling, budget)? {
            let rating = match finding.rating > ENDGAME_RATING && self.is_endgame() {
                true => ENDGAME_RATING,
                false => finding.rating.min(MAX_RATING),
            };
            finding.apply(self);
            technique = std::cmp::max_by_key(technique, finding.technique, |&used| used as usize);
            hardest = hardest.max(rating);
            filled.extend(finding.placed.map(|(cell, _)| cell));
            if level_needing(finding.technique) > Level::Easy {
                ratings.push(rating);
                let narrowed = finding.removed.first().map(|&(cell, _)| cell);
                hard_steps.extend(narrowed.or(filled.last().copied()));
            }
        }
        ratings.retain(|rating| rating + WORK_RANGE >= hardest);
        let work = (100 * ratings.len() as u32).isqrt().min(100);
        let hundredths = 10 * hardest + work + breadth;
        let is_long = hundredths >= HARD_KENKEN_SCORE
            && hard_steps.len() * HARD_KENKEN_CELLS_PER_STEP >= self.open.len();
        let level = match is_long && self.is_kenken() {
            true => level_needing(technique).max(Level::Hard),
            false => level_needing(technique),
        };
        let grade = Grade {
            hundredths,
            level,
            technique,
        };
        Ok(Ascent {
            grade,
            hard_steps,
            filled,
        })
    }

    fn is_endgame(&self) -> bool {
        let spare = self.open.iter().map(|open| open.len().saturating_sub(2));
        spare.sum::<usize>() <= 1
    }

    fn is_kenken(&self) -> bool {
        self.houses.len() == 2 * self.size && self.readers.contains(Technique::CageFillings)
    }
}

/// How much the cages leave open at the start, in hundredths of a point. Of two puzzles with the
/// same hardest step, people find the one with more fillings to sift the harder.
fn breadth(board: &mut Board<'_>) -> u32 {
    board.refresh_clues();
    let cages = board.clues.iter().filter(|clue| clue.is_cage());
    let counts =
        cages.map(|cage| cage.fillings.as_ref().map_or(4096, Vec::len).clamp(1, 4096) as u128);
    // Eighths of a bit. Up to three quarters of a bit for each cell is free.
    let eighths: u32 = counts.map(|count| count.pow(8).ilog2()).sum();
    (50 * eighths / board.open.len() as u32)
        .saturating_sub(300)
        .min(250)
}
