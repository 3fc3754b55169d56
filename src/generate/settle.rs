//! Moves a design towards one solution at the right level, by small repairs.

use super::cages::Cages;
use super::clues::Clues;
use super::design::{Design, SEARCH_STEPS};
use super::{Generator, Kind, Rng};
use crate::explain::Board;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::technique::Level;

/// The work after which a request counts as impossible, as rounds times cells.
const EFFORT: usize = 600_000;

/// Looks for a puzzle with one part in `share` of the usual effort.
pub(super) fn search(generator: &Generator, rng: &mut Rng, share: usize) -> Option<Puzzle> {
    let area = generator.size * generator.size;
    let mut rounds_left = EFFORT / area.max(20) / share;
    while rounds_left > 0 && !generator.is_out_of_time() {
        rounds_left -= 1;
        let design: Option<Box<dyn Design>> = match generator.kind {
            Kind::KenKen | Kind::Killer => {
                Cages::new(generator, rng).map(|design| Box::new(design) as _)
            }
            _ => Clues::new(generator, rng).map(|design| Box::new(design) as _),
        };
        let Some(mut design) = design else { continue };
        for _ in 0..(3 * area).min(rounds_left) {
            rounds_left -= 1;
            match assess(design.as_ref(), generator)? {
                Assessment::Right(puzzle) => return Some(*puzzle),
                Assessment::TooLoose(cells, rival) => design.tighten(&cells, rival.as_ref(), rng),
                Assessment::TooEasy(filled) if design.loosen(&filled, rng) => {}
                Assessment::TooEasy(_) => {
                    // Starting again takes a search for most cells.
                    rounds_left = rounds_left.saturating_sub(generator.size / 2);
                    break;
                }
            }
        }
    }
    None
}

enum Assessment {
    Right(Box<Puzzle>),
    /// The cells in the order in which they were filled.
    TooEasy(Vec<usize>),
    /// The cells that are hard or impossible to fill, and another solution if that is why.
    TooLoose(Vec<usize>, Option<Grid>),
}

/// `None` once the time is up.
fn assess(design: &dyn Design, generator: &Generator) -> Option<Assessment> {
    let (level, budget) = (generator.level, generator.solver.budget());
    budget.check_clock().ok()?;
    let puzzle = match design.puzzle() {
        Ok(puzzle) => puzzle,
        Err(cells) => return Some(Assessment::TooLoose(cells, None)),
    };
    let solution = design.solution();
    let steps = if level < Level::Expert {
        SEARCH_STEPS / 10
    } else {
        SEARCH_STEPS
    };
    let mut is_unique = true;
    for found in generator.solver(steps).solutions(&puzzle) {
        match found {
            Ok(rival) if rival != *solution => {
                let differing = (0..rival.values().len())
                    .filter(|&cell| rival.values()[cell] != solution.values()[cell]);
                return Some(Assessment::TooLoose(differing.collect(), Some(rival)));
            }
            Ok(_) => {}
            Err(_) => is_unique = false,
        }
    }

    // Whatever the ladder fills has one solution. A unique puzzle that stops it short of the
    // top level is of that level, which saves finding the forcing chains.
    let mut board = Board::new(&puzzle);
    let ascent = board.climb(level.min(Level::Expert), &budget).ok()?;
    let unfilled = board.unfilled_cells();
    Some(match unfilled.is_empty() {
        true if ascent.grade.level() < level => Assessment::TooEasy(ascent.filled),
        true if ascent.grade.level() > level => Assessment::TooLoose(ascent.hard_steps, None),
        false if !(is_unique && level == Level::Extreme) => Assessment::TooLoose(unfilled, None),
        _ => Assessment::Right(Box::new(puzzle)),
    })
}
