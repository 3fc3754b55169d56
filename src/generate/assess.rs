//! Says how a draft stands to what was asked for.

use super::Generator;
use super::frame::Frame;
use crate::explain::{Board, top_rung};
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::technique::{Level, Technique};

/// A puzzle that takes more search than this is too hard to be wanted.
pub(super) const SEARCH_STEPS: u64 = 400;

pub(super) enum Assessment {
    /// The cells in the order in which they were filled.
    Right(Vec<usize>),
    TooEasy(Vec<usize>),
    /// The cells that are hard or impossible to fill, and another solution if that is why.
    TooLoose(Vec<usize>, Option<Grid>),
}

impl Frame {
    /// A puzzle that could do without one of its variants is too easy. `None` once the time is up.
    pub(super) fn assess(&self, puzzle: &Puzzle, generator: &Generator) -> Option<Assessment> {
        Some(match self.assess_level(puzzle, generator)? {
            Assessment::Right(filled) if !self.needs_each_variant(puzzle, generator) => {
                Assessment::TooEasy(filled)
            }
            assessment => assessment,
        })
    }

    /// `None` once the time is up.
    pub(super) fn assess_level(
        &self,
        puzzle: &Puzzle,
        generator: &Generator,
    ) -> Option<Assessment> {
        let (level, wanted) = (generator.request.level, generator.request.technique);
        let budget = generator.solver.budget();
        budget.check_clock().ok()?;
        let steps = match level < Level::Expert {
            true => SEARCH_STEPS / 10,
            false => SEARCH_STEPS,
        };
        let mut is_unique = true;
        for found in generator.solver(steps).solutions(puzzle) {
            match found {
                Ok(rival) if rival != self.solution => {
                    let differing = (0..rival.values().len())
                        .filter(|&cell| rival.values()[cell] != self.solution.values()[cell]);
                    return Some(Assessment::TooLoose(differing.collect(), Some(rival)));
                }
                Ok(_) => {}
                Err(_) => is_unique = false,
            }
        }

        // Whatever the ladder fills has one solution. A unique puzzle that stops it short of the
        // top level is of that level, which saves finding the forcing chains.
        let ceiling = wanted.filter(|_| level < Level::Extreme);
        let ceiling = ceiling.unwrap_or(top_rung(level.min(Level::Expert)));
        let mut board = Board::new(puzzle);
        let ascent = board.climb(ceiling, &budget).ok()?;
        let (grade, unfilled) = (ascent.grade, board.unfilled_cells());
        let is_hardest = |used: Technique| wanted.is_none_or(|wanted| wanted == used);
        Some(if !unfilled.is_empty() {
            let is_extreme = is_unique && level == Level::Extreme;
            match is_extreme
                && (wanted.is_none()
                    || is_hardest(generator.solver.grade(puzzle).ok()?.technique()))
            {
                true => Assessment::Right(ascent.filled),
                false => Assessment::TooLoose(unfilled, None),
            }
        } else if grade.level() > level {
            Assessment::TooLoose(ascent.hard_steps, None)
        } else if grade.level() == level && is_hardest(grade.technique()) {
            Assessment::Right(ascent.filled)
        } else {
            Assessment::TooEasy(ascent.filled)
        })
    }
}
