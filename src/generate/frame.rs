//! What a design starts from: a solution, with the regions and the variant clues that it obeys.

use rand::RngExt;

use super::canvas::{Canvas, Place};
use super::request::Request;
use super::shape::{Easel, Shape};
use super::{Generator, Rng, Variant, square};
use crate::constraint::{Figure, Glyph, Spot};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, PuzzleError};
use crate::solve::Verdict;
use crate::technique::Level;

/// The search for the second solution that shows a rule to be needed.
const NEED_STEPS: u64 = 5_000;

pub(super) struct Frame {
    /// Its rules are the first ones of every puzzle that is built on it.
    pub(super) puzzle: Puzzle,
    pub(super) solution: Grid,
    pub(super) canvas: Canvas,
    /// The variant that each rule belongs to. A region has none.
    owners: Vec<Option<Variant>>,
}

/// The regions and the rules that come before the solution.
pub(super) struct Plot {
    pub(super) puzzle: Puzzle,
    canvas: Canvas,
    owners: Vec<Option<Variant>>,
}

impl Plot {
    pub(super) fn new(request: &Request, rng: &mut Rng) -> Result<Self, PuzzleError> {
        let mut puzzle = square::regions(request, rng)?;
        let mut canvas = Canvas::new(request.size);
        if request.kind.has_cages() {
            // Any cell may get a cage's target.
            canvas.take(&Vec::from_iter(puzzle.cells().map(Place::label)));
        }
        let mut owners = vec![None; puzzle.constraints().len()];
        for &variant in &request.rules {
            variant.shape().plant(&mut puzzle, &mut canvas, rng)?;
            owners.resize(puzzle.constraints().len(), Some(variant));
        }
        Ok(Self {
            puzzle,
            canvas,
            owners,
        })
    }
}

impl Frame {
    /// `None` if no solution was quick to find, or it had no room for one of the variants.
    pub(super) fn random(generator: &Generator, rng: &mut Rng) -> Option<Self> {
        let request = &generator.request;
        let plot = Plot::new(request, rng).ok()?;
        let solution = match plot.owners.iter().any(Option::is_some) {
            true => square::obeying(generator, &plot.puzzle, rng),
            false => square::random(generator, &plot.puzzle, rng),
        }?;
        let mut frame = Self {
            puzzle: plot.puzzle,
            solution,
            canvas: plot.canvas,
            owners: plot.owners,
        };
        frame.draw_variants(request, rng);
        let is_there = |&variant: &Variant| frame.owners.contains(&Some(variant));
        request.rules.iter().all(is_there).then_some(frame)
    }

    /// The variants take turns, so that each finds room.
    fn draw_variants(&mut self, request: &Request, rng: &mut Rng) {
        let is_drawn = |variant: &&Variant| !variant.shape().is_planted();
        let drawn = Vec::from_iter(request.rules.iter().filter(is_drawn));
        let mut wanted = Vec::from_iter(
            (drawn.iter()).map(|&&variant| (variant, clue_count(request, variant, rng))),
        );
        let regions = (!wanted.is_empty()).then(|| self.puzzle.clone());
        while let Some(regions) = regions.as_ref().filter(|_| !wanted.is_empty()) {
            wanted.retain_mut(|(variant, count)| {
                *count -= 1;
                self.draw(*variant, regions, rng).is_some() && *count > 0
            });
        }
    }

    fn draw(&mut self, variant: Variant, regions: &Puzzle, rng: &mut Rng) -> Option<()> {
        let easel = Easel {
            regions,
            solution: &self.solution,
            canvas: &self.canvas,
        };
        let sketch = easel.draw(&variant.shape(), rng)?;
        self.puzzle.add_shared(sketch.rule).ok()?;
        self.canvas.take(&sketch.places);
        self.owners.push(Some(variant));
        Some(())
    }

    /// The cells where a given would hide an arrow's head, or leave nothing for `odd` to say.
    pub(super) fn marked_cells(&self) -> impl Iterator<Item = Cell> {
        let rules = self.puzzle.constraints().zip(&self.owners);
        let glyphs =
            (rules.filter(|(_, owner)| owner.is_some())).flat_map(|(rule, _)| rule.glyphs());
        glyphs.filter_map(|glyph| match glyph {
            Glyph::Figure(Figure::Arrow(path)) => path.last().copied(),
            Glyph::Figure(Figure::Spot(cell, Spot::Disc | Spot::Square)) => Some(cell),
            _ => None,
        })
    }

    /// Whether `puzzle` has a second solution without any one of its variants.
    pub(super) fn needs_each_variant(&self, puzzle: &Puzzle, generator: &Generator) -> bool {
        generator.request.rules.iter().all(|&variant| {
            let rest = puzzle.without(|rule| self.owners.get(rule) == Some(&Some(variant)));
            rest.is_some_and(|rest| {
                generator.solver(NEED_STEPS).count(&rest, 2).verdict() == Verdict::Several
            })
        })
    }
}

/// How many clues of a variant to draw. It varies, since too many may leave no puzzle hard enough.
fn clue_count(request: &Request, variant: Variant, rng: &mut Rng) -> usize {
    if matches!(variant.shape(), Shape::CountingCircles) {
        return 1;
    }
    let has_few_givens =
        (request.givens.as_ref()).is_some_and(|givens| *givens.end() < request.size);
    let percent = rng.random_range(match request.level {
        _ if has_few_givens => 80..=220,
        Level::Easy | Level::Medium => 80..=100,
        _ => 55..=100,
    });
    // Cages, signs and towers count as two more variants.
    let sharers = request.rules.len() + 2 * usize::from(!request.kind.has_only_givens());
    (variant.usual_clues() * request.area() * percent * 2).div_ceil(81 * 100 * (sharers + 1))
}
