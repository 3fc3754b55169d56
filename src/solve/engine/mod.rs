//! The general engine: a depth-first search that guesses only open digits, and lets every
//! primitive propagate after each guess.

mod branch;
mod house;
mod network;
mod propagator;
mod sample;
mod store;
mod sum;
mod table;
#[cfg(test)]
mod tests;
mod wide;

use network::{Checkpoint, Network};
pub(super) use propagator::{Limit, Limits};
pub(super) use sample::Sampler;

use super::budget::{Budget, GaveUp};
use super::derive::Derived;
use super::search::{Boxed, Placement, Progress, Remainder, Search, Weights, Work};
use super::trace;
use crate::grid::{Grid, Mask};
use crate::model::Model;

/// A search of the remainder's model, on the narrowest masks that hold its digits. It takes no
/// nogoods, and so may find again what they rule out.
pub(super) fn search(remainder: Remainder<'_>, derived: Derived, limits: Limits) -> Boxed<'_> {
    let Remainder { model, weights, .. } = remainder;
    match model.size {
        ..=16 => Box::new(Engine::<u16>::new(model, derived, limits, weights)),
        17..=32 => Box::new(Engine::<u32>::new(model, derived, limits, weights)),
        _ => Box::new(Engine::<u64>::new(model, derived, limits, weights)),
    }
}

/// Each cell's digits after propagation alone, unless that fails.
pub(super) fn narrowed(model: &Model<'_>, limits: Limits, budget: &Budget) -> Option<Vec<u64>> {
    let mut network = Network::<u64>::new(model.clone(), Derived::default(), limits);
    (!model.open.contains(&0) && network.propagate(budget) == Ok(None))
        .then(|| network.cells().to_vec())
}

/// A guess that a cell holds a digit. When that is exhausted, the search tries that it does not.
#[derive(Clone, Copy, Debug)]
struct Guess {
    placement: Placement,
    before: Checkpoint,
    /// The share of the tree in which the cell does not hold the digit.
    rest: f64,
}

#[derive(Clone, Debug)]
struct Engine<'p, M: Mask> {
    network: Network<'p, M>,
    weights: Weights,
    guesses: Vec<Guess>,
    /// The exhausted guesses under the open ones, each with the number of those above it.
    exhausted: Vec<(usize, Placement)>,
    /// Whether the current node is spent, because it failed or was reported as a solution.
    is_spent: bool,
    /// The share of the tree below the current node, and that of the spent nodes not yet reported.
    share: f64,
    covered: f64,
}

impl<'p, M: Mask> Engine<'p, M> {
    fn new(model: Model<'p>, derived: Derived, limits: Limits, weights: Weights) -> Self {
        Self {
            is_spent: model.open.contains(&0),
            network: Network::new(model, derived, limits),
            weights,
            guesses: Vec::new(),
            exhausted: Vec::new(),
            share: 1.0,
            covered: 0.0,
        }
    }

    fn guess(&mut self, placement: Placement) {
        let before = self.network.checkpoint();
        let share = self.share / self.network.cells()[placement.0].len() as f64;
        let rest = std::mem::replace(&mut self.share, share) - share;
        self.guesses.push(Guess {
            placement,
            before,
            rest,
        });
        self.network.narrow(placement.0, M::only(placement.1));
        self.network.leave_root();
    }

    /// Takes back the last guess and rules it out. Returns whether there was one.
    fn back_up(&mut self) -> bool {
        let Some(Guess {
            placement,
            before,
            rest,
        }) = self.guesses.pop()
        else {
            return false;
        };
        self.covered += std::mem::replace(&mut self.share, rest);
        self.network.restore(before);
        self.network.narrow(placement.0, !M::only(placement.1));
        let depth = self.guesses.len();
        while self.exhausted.pop_if(|(above, _)| *above > depth).is_some() {}
        self.exhausted.push((depth, placement));
        self.is_spent = false;
        true
    }

    fn fail(&mut self, propagator: usize) {
        (self.network).for_each_cell(propagator, |cell| self.weights.bump(cell));
        if let Some(guess) = self.guesses.last() {
            self.weights.bump(guess.placement.0);
        }
        self.weights.decay();
        self.is_spent = true;
    }
}

impl<'p, M: Mask> Search<'p> for Engine<'p, M> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp> {
        loop {
            if self.is_spent && !self.back_up() {
                return Ok(Progress::Exhausted);
            }
            budget.step()?;
            if let Some(propagator) = self.network.propagate(budget)? {
                self.fail(propagator);
                return Ok(match self.guesses.is_empty() {
                    true => Progress::Exhausted,
                    false => Progress::DeadEnds(1),
                });
            }
            let (cells, model) = (self.network.cells(), &self.network.model);
            debug_assert!(cells.iter().all(|open| !open.is_empty()));
            trace::grid(model.values, || cells.iter().map(|open| open.bits()));
            let Some(placement) = self.weights.choose(cells, model) else {
                self.is_spent = true;
                return Ok(Progress::Solution);
            };
            self.guess(placement);
        }
    }

    fn solution(&self) -> Grid {
        let digits = self.network.cells().iter().map(|open| open.lowest());
        Grid::from_digits(self.network.model.values, digits)
    }

    fn take_work(&mut self) -> Work {
        Work {
            effort: self.network.take_effort(),
            share: std::mem::take(&mut self.covered),
        }
    }

    /// The first guess becomes a fact here, and its opposite a fact in the other search.
    fn split(&mut self) -> Option<Boxed<'p>> {
        self.guesses.first()?;
        let mut other = self.clone();
        other.guesses.truncate(1);
        (other.is_spent, other.share) = (true, 0.0);
        other.take_work();
        self.guesses.remove(0);
        self.exhausted
            .iter_mut()
            .for_each(|(depth, _)| *depth = depth.saturating_sub(1));
        Some(Box::new(other))
    }

    /// Each exhausted guess makes a nogood with the open guesses above it. The guesses that were
    /// ruled out above it need not be in the nogood, since they have nogoods of their own.
    fn remainder(&mut self) -> Option<Remainder<'p>> {
        let above = |depth: usize| self.guesses[..depth].iter().map(|guess| guess.placement);
        let nogoods = (self.exhausted.iter())
            .map(|&(depth, placement)| above(depth).chain([placement]).collect())
            .collect();
        self.network.restore(self.guesses[0].before);
        let mut model = self.network.model.clone();
        model.open = (self.network.cells().iter().map(|open| open.bits())).collect();
        Some(Remainder {
            model,
            nogoods,
            weights: std::mem::take(&mut self.weights),
        })
    }
}
