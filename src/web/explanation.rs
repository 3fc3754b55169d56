//! The steps from a player's position to the solution.

use serde::Serialize;

use super::picture::Picture;
use super::play::lost_marks;
use super::request::{Fallible, Request};
use crate::words::list;
use crate::{Attempt, Drawing, Position, Puzzle, Solver, Step};

pub(super) struct Explanation {
    puzzle: Puzzle,
    /// Each with the position before it.
    steps: Vec<(Position, Step)>,
    omissions: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Outline<'e> {
    count: usize,
    /// What it leaves out of the player's position.
    omissions: &'e [String],
}

#[derive(Serialize)]
pub(super) struct ShownStep {
    sentence: String,
    name: String,
    picture: Picture,
}

impl Explanation {
    pub(super) fn new(puzzle: Puzzle, request: &Request) -> Fallible<Self> {
        let attempt = request.attempt(&puzzle);
        let mut deductions = Solver::new().deductions(&puzzle, &attempt)?;
        let (mut steps, mut before) = (Vec::new(), deductions.position());
        let omissions = omissions(&puzzle, &attempt, &before);
        while let Some(step) = deductions.next().transpose()? {
            steps.push((before, step));
            before = deductions.position();
        }
        drop(deductions);
        Ok(Self {
            puzzle,
            steps,
            omissions,
        })
    }

    pub(super) fn outline(&self) -> Outline<'_> {
        Outline {
            count: self.steps.len(),
            omissions: &self.omissions,
        }
    }

    pub(super) fn step(&self, index: usize) -> Fallible<ShownStep> {
        let (before, step) = self.steps.get(index).ok_or("there is no such step")?;
        Ok(ShownStep {
            sentence: step.to_string(),
            name: step.name().to_owned(),
            picture: Picture::of(Drawing::new(&self.puzzle).step(before, step)),
        })
    }
}

/// Sentences on the entries and marks of `attempt` that the explanation's `start` does without.
fn omissions(puzzle: &Puzzle, attempt: &Attempt, start: &Position) -> Vec<String> {
    let wrong =
        (attempt.entries()).filter(|&(cell, value)| start.filled().get(cell) != Some(value));
    let entries =
        Vec::from_iter(wrong.map(|(cell, value)| format!("{} at {cell}", puzzle.symbol(value))));
    let cells = lost_marks(puzzle, attempt);
    let mut sentences = Vec::new();
    if !entries.is_empty() {
        let verb = if entries.len() == 1 { "is" } else { "are" };
        let entries = list(entries, "and");
        sentences.push(format!("Your {entries} {verb} wrong, and left out here."));
    }
    if !cells.is_empty() {
        let cells = list(cells, "and");
        sentences.push(format!(
            "Your marks at {cells} lack the right value, and are left out here."
        ));
    }
    sentences
}
