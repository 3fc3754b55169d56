//! Moves a design towards one solution at the right level, by small repairs.

use super::assess::Assessment;
use super::cages::Cages;
use super::clues::Clues;
use super::design::Design;
use super::frame::Frame;
use super::request::Request;
use super::{Generator, Rng};
use crate::puzzle::Puzzle;

/// The work after which a request counts as impossible, as rounds times cells.
const EFFORT: usize = 600_000;

/// Some techniques are the hardest in only one puzzle of thousands.
const TECHNIQUE_PATIENCE: usize = 16;

/// Looks for a puzzle with one part in `share` of the usual effort.
pub(super) fn search(generator: &Generator, rng: &mut Rng, share: usize) -> Option<Puzzle> {
    let request = &generator.request;
    let patience = request.technique.map_or(1, |_| TECHNIQUE_PATIENCE);
    let mut rounds_left = patience * EFFORT / request.area().max(20) / share;
    while rounds_left > 0 && !generator.is_out_of_time() {
        rounds_left = rounds_left.saturating_sub(cost_of_starting(request));
        let Some(mut design) = start(generator, rng) else {
            continue;
        };
        for _ in 0..(3 * request.area()).min(rounds_left) {
            rounds_left -= 1;
            let puzzle = match design.puzzle() {
                Ok(puzzle) => puzzle,
                Err(cells) => {
                    design.tighten(&cells, None, rng);
                    continue;
                }
            };
            match design.frame().assess(&puzzle, generator)? {
                Assessment::Right(_) => match design.finish(puzzle, rng) {
                    None => break,
                    finished => return finished,
                },
                Assessment::TooLoose(cells, rival) => design.tighten(&cells, rival.as_ref(), rng),
                Assessment::TooEasy(filled) if design.loosen(&filled, rng) => {}
                Assessment::TooEasy(_) => break,
            }
        }
    }
    None
}

fn start<'g>(generator: &'g Generator, rng: &mut Rng) -> Option<Box<dyn Design + 'g>> {
    let frame = Frame::random(generator, rng)?;
    Some(match generator.request.kind.has_cages() {
        true => Box::new(Cages::new(generator, frame, rng)),
        false => Box::new(Clues::new(generator, frame, rng)?),
    })
}

/// In rounds. Thinning takes a search for most cells, or the ladder where there are other clues.
fn cost_of_starting(request: &Request) -> usize {
    match request.is_plain() {
        true => 1 + request.size / 2,
        false => 2 * request.size,
    }
}
