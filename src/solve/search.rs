//! What every exact search can do.

use super::budget::{Budget, GaveUp};
use crate::grid::Grid;
use crate::model::Model;

pub(super) type Boxed<'p> = Box<dyn Search<'p> + 'p>;

/// A cell and a digit for it.
pub(super) type Placement = (usize, usize);

/// Placements that do not all hold in any solution that is still wanted.
pub(super) type Nogood = Vec<Placement>;

/// Why a search has paused.
pub(super) enum Progress {
    Solution,
    Exhausted,
    /// This many nodes have failed, and there is more to search. The plan counts them to tell when
    /// a search has stalled.
    DeadEnds(u32),
    /// The search cannot start on this puzzle after all, and has found nothing.
    Unsuited,
}

/// What a search has done since it was last asked.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    /// A guess at the nanoseconds. A clock would make the first solution depend on the machine.
    pub(super) effort: u64,
    /// A guess at the share of its whole tree, or zero if it cannot tell.
    pub(super) share: f64,
}

/// What a stalled search leaves to the next.
pub(super) struct Remainder<'p> {
    /// The puzzle as it stands before any open guess.
    pub(super) model: Model<'p>,
    /// The parts of it that have been searched, as far as the search can tell.
    pub(super) nogoods: Vec<Nogood>,
    pub(super) weights: Weights,
}

/// How often the propagators of each cell have failed, for dom/wdeg.
#[derive(Clone, Debug)]
pub(super) struct Weights {
    /// Empty until the first guess, which many puzzles never need.
    pub(super) of_cells: Vec<f32>,
    /// What the next failure adds.
    pub(super) increment: f32,
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            of_cells: Vec::new(),
            increment: 1.0,
        }
    }
}

impl<'p> From<Model<'p>> for Remainder<'p> {
    fn from(model: Model<'p>) -> Self {
        Self {
            model,
            nogoods: Vec::new(),
            weights: Weights::default(),
        }
    }
}

/// An exact search that pauses at each solution. It never picks a successor: the plan does.
pub(super) trait Search<'p>: Send {
    /// Searches on. One that can be split can also go on after [`GaveUp::StepLimit`].
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp>;

    /// The solution that `advance` stopped at.
    fn solution(&self) -> Grid;

    /// Only a search that takes turns with another need say.
    fn take_work(&mut self) -> Work {
        Work::default()
    }

    /// Goes back to the root with what it has learned about where to guess, if it can. It has not
    /// been split.
    fn restart(&mut self) {}

    /// Gives away a large part of what is left to search.
    fn split(&mut self) -> Option<Boxed<'p>> {
        None
    }

    /// Ends the search at a dead end. `None` leaves the whole puzzle.
    fn remainder(&mut self) -> Option<Remainder<'p>> {
        None
    }
}
