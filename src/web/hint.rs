//! A hint in stages, each with its evidence drawn.

use serde::Serialize;

use super::picture::Picture;
use super::request::{Fallible, Request, Written, indices};
use crate::{Cell, Drawing, Hint, Position, Puzzle, Solver, Step, Technique};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Staged {
    stages: Vec<Stage>,
    /// The cells to look at, while there is no picture.
    cells: Vec<usize>,
    is_alarm: bool,
    /// The player's position once the hint is taken, and whether that fills a cell.
    reached: Option<Written>,
    fills_cell: bool,
}

#[derive(Serialize)]
struct Stage {
    text: String,
    picture: Option<Illustration>,
}

/// A picture with the candidates of some cells. The player's own marks show in the others.
#[derive(Serialize)]
struct Illustration {
    #[serde(flatten)]
    picture: Picture,
    cells: Vec<usize>,
}

pub(super) fn hint(puzzle: &Puzzle, request: &Request) -> Fallible<Staged> {
    let attempt = request.attempt(puzzle);
    let hint = Solver::new().hint(puzzle, &attempt)?;
    let shown = hint.show(usize::MAX);
    let plain = |text: &String| Stage {
        text: text.clone(),
        picture: None,
    };
    let mut staged = Staged {
        stages: shown.stages().iter().map(plain).collect(),
        cells: indices(shown.cells(), puzzle),
        is_alarm: matches!(hint, Hint::Mistake { .. }),
        reached: None,
        fills_cell: false,
    };
    if let Hint::Next {
        steps,
        told,
        reached,
        cells,
        ..
    } = &hint
    {
        let evidence = Evidence {
            puzzle,
            before: Solver::new().deductions(puzzle, &attempt)?.position(),
            cells,
        };
        let steps = &steps[..*told];
        // The value is for the last stage alone.
        let eliminations = steps.iter().take_while(|step| step.placed().is_none());
        let why = &steps[..eliminations.count()];
        staged.stages[1].picture = (!why.is_empty()).then(|| evidence.picture(why));
        staged.stages[2].picture = Some(evidence.picture(steps));
        staged.reached = Some(Written::of(reached, puzzle));
        staged.fills_cell = why.len() < steps.len();
    }
    Ok(staged)
}

struct Evidence<'a> {
    puzzle: &'a Puzzle,
    before: Position,
    cells: &'a [Cell],
}

impl Evidence<'_> {
    /// The steps over the player's own grid. Candidates elsewhere would give other cells away.
    fn picture(&self, steps: &[Step]) -> Illustration {
        let mut drawing = Drawing::new(self.puzzle).evidence(self.cells.iter().copied());
        let mut involved = Vec::new();
        for step in steps {
            drawing = drawing
                .evidence(self.blockers(step))
                .step(&self.before, step);
            involved.extend(step.cells());
            let changed = step.removed().iter().copied().chain(step.placed());
            involved.extend(changed.map(|(cell, _)| cell));
        }
        for cell in self.puzzle.cells().filter(|cell| !involved.contains(cell)) {
            drawing = drawing.marks(cell, []);
        }
        Illustration {
            picture: Picture::of(drawing),
            cells: indices(&involved, self.puzzle),
        }
    }

    /// The filled cells that keep a hidden single's value from the rest of its house.
    fn blockers(&self, step: &Step) -> Vec<Cell> {
        let hidden = (step.placed()).filter(|_| step.technique() == Technique::HiddenSingle);
        let entries = self.before.filled().entries();
        let equals =
            entries.filter(|&(_, value)| hidden.is_some_and(|(_, placed)| placed == value));
        equals.map(|(cell, _)| cell).collect()
    }
}
