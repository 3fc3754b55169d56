//! The pictures that the page shows: of a game, and of each step of an explanation.

use serde::Serialize;

use super::request::{Fallible, Request, index_of};
use crate::{Drawing, Puzzle, Solver, Step, Technique};

#[derive(Serialize)]
pub(super) struct Picture {
    svg: String,
    frame: [f64; 4],
}

impl Picture {
    pub(super) fn of(drawing: Drawing) -> Self {
        let drawing = drawing.title("The grid");
        Self {
            svg: drawing.to_svg(),
            frame: drawing.grid_frame().map(f64::from),
        }
    }
}

/// For each cell, whether the player may not change it.
pub(super) fn givens(puzzle: &Puzzle) -> Vec<bool> {
    let mut is_given = vec![false; puzzle.size().pow(2)];
    for (cell, _) in puzzle.givens() {
        is_given[index_of(cell, puzzle)] = true;
    }
    is_given
}

pub(super) fn draw(puzzle: &Puzzle, request: &Request) -> Picture {
    let drawing = Drawing::new(puzzle)
        .attempt(&request.attempt(puzzle))
        .highlight(request.cells(puzzle));
    Picture::of(drawing)
}

/// The steps from a player's position to the solution.
#[derive(Default)]
pub(super) struct Explanation(Vec<(Step, Drawing)>);

#[derive(Serialize)]
pub(super) struct ShownStep {
    sentence: String,
    technique: Technique,
    name: String,
    picture: Picture,
}

impl Explanation {
    pub(super) fn new(puzzle: &Puzzle, request: &Request) -> Fallible<Self> {
        let mut deductions = Solver::new().deductions(puzzle, &request.attempt(puzzle))?;
        let (mut steps, mut before) = (Vec::new(), deductions.position());
        while let Some(step) = deductions.next().transpose()? {
            let drawing = Drawing::new(puzzle).step(&before, &step);
            steps.push((step, drawing));
            before = deductions.position();
        }
        Ok(Self(steps))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn step(&self, index: usize) -> Fallible<ShownStep> {
        let (step, drawing) = self.0.get(index).ok_or("there is no such step")?;
        Ok(ShownStep {
            sentence: step.to_string(),
            technique: step.technique(),
            name: step.name().to_owned(),
            picture: Picture::of(drawing.clone()),
        })
    }
}
