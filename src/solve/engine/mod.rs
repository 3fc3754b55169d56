//! The general engine: a depth-first search that guesses only open digits, and lets every
//! constraint prune after each guess.
//!
//! Most puzzles end within a few failures, so the engine starts lean. After more it starts again
//! with [derived](derive) rules and longer tables. If it stalls even then, it may hand what is
//! left to [clause learning](super::learn).

mod branch;
mod derive;
mod house;
mod matching;
mod network;
mod rule;
mod store;
mod sum;
mod table;
#[cfg(test)]
mod tests;

use branch::Brancher;
use network::{Checkpoint, Network};

use super::budget::{Budget, GaveUp};
use super::learn::{Learner, Placement};
use super::search::{Boxed, Progress, Search};
use super::trace;
use crate::grid::{Grid, Mask};
use crate::puzzle::Layout;

/// The failures before the engine starts again in strength, and before clause learning takes over.
const LEAN_FAILURES: u64 = 16;
const PATIENCE_WITH_HOUSES: u64 = 50;
const PATIENCE_WITH_CAGES: u64 = 2000;

/// The most fillings of a rule to list at the root, in each stage. Below a guess the limit is
/// lower, since the list is lost when the search backs up.
const LEAN_LISTING: u64 = 1024;
const STRONG_LISTING: u64 = 4096;
const DEEP_LISTING: u64 = 400;

/// The engine with the narrowest masks that fit the puzzle.
pub(super) fn search(layout: Layout<'_>, may_learn: bool) -> Boxed<'_> {
    match layout.size {
        ..=16 => Box::new(Engine::<u16>::new(layout, may_learn)),
        17..=32 => Box::new(Engine::<u32>::new(layout, may_learn)),
        _ => Box::new(Engine::<u64>::new(layout, may_learn)),
    }
}

/// Each cell's digits after propagation alone, unless that fails.
pub(super) fn narrowed(layout: &Layout<'_>, budget: &Budget) -> Option<Vec<u64>> {
    let mut engine = Engine::<u64>::new(layout.clone(), false);
    (!engine.is_spent && engine.network.propagate(budget) == Ok(None))
        .then(|| engine.network.cells().to_vec())
}

/// A guess that a cell holds a digit. When that is exhausted, the search tries that it does not.
#[derive(Clone, Copy, Debug)]
struct Guess {
    placement: Placement,
    before: Checkpoint,
}

#[derive(Clone, Debug)]
struct Engine<'p, M: Mask> {
    network: Network<'p, M>,
    brancher: Brancher,
    guesses: Vec<Guess>,
    /// The exhausted guesses under the open ones, each with the number of those above it.
    exhausted: Vec<(usize, Placement)>,
    /// Whether the current node is spent, because it failed or was reported as a solution.
    is_spent: bool,
    /// The failures since the last solution.
    failures: u64,
    stage: Stage<M>,
    /// After this many failures in a row, clause learning takes over.
    patience: u64,
}

#[derive(Clone, Debug)]
enum Stage<M> {
    /// With the one solution that has been found, if any.
    Lean(Option<Vec<M>>),
    /// With the solution from before the new start, which must not count twice.
    Strong(Option<Vec<M>>),
}

impl<'p, M: Mask> Engine<'p, M> {
    fn new(layout: Layout<'p>, may_learn: bool) -> Self {
        let patience = match layout.size {
            _ if !may_learn => u64::MAX,
            _ if layout.relations.is_empty() => PATIENCE_WITH_HOUSES,
            10.. => PATIENCE_WITH_CAGES,
            // Tables outrun clauses on the cages of a small grid.
            _ => u64::MAX,
        };
        Self {
            is_spent: layout.open.contains(&0),
            network: Network::new(layout, Vec::new(), LEAN_LISTING),
            brancher: Brancher::new(),
            guesses: Vec::new(),
            exhausted: Vec::new(),
            failures: 0,
            stage: Stage::Lean(None),
            patience,
        }
    }

    fn guess(&mut self, placement: Placement) {
        let before = self.network.checkpoint();
        self.guesses.push(Guess { placement, before });
        self.network.narrow(placement.0, M::only(placement.1));
        self.network.limit_listing(DEEP_LISTING);
    }

    /// Takes back the last guess and rules it out. Returns whether there was one.
    fn back_up(&mut self) -> bool {
        let Some(Guess { placement, before }) = self.guesses.pop() else {
            return false;
        };
        self.network.restore(before);
        self.network.narrow(placement.0, !M::only(placement.1));
        let depth = self.guesses.len();
        while self.exhausted.pop_if(|(above, _)| *above > depth).is_some() {}
        self.exhausted.push((depth, placement));
        self.is_spent = false;
        true
    }

    fn fail(&mut self, propagator: usize) {
        (self.network).for_each_cell(propagator, |cell| self.brancher.blame(cell));
        if let Some(guess) = self.guesses.last() {
            self.brancher.blame(guess.placement.0);
        }
        self.brancher.age();
        self.failures += 1;
        self.is_spent = true;
    }

    /// Notes the solution at hand, and says whether it is new.
    fn accept_solution(&mut self) -> bool {
        (self.is_spent, self.failures) = (true, 0);
        match &mut self.stage {
            Stage::Lean(first @ None) if !self.guesses.is_empty() => {
                *first = Some(self.network.cells().to_vec())
            }
            Stage::Lean(_) => self.stage = Stage::Strong(None),
            Stage::Strong(known) => {
                return known
                    .take_if(|known| known == self.network.cells())
                    .is_none();
            }
        }
        true
    }

    /// The puzzle as it stands before any open guess. There must be one.
    fn root(&mut self) -> Layout<'p> {
        self.network.restore(self.guesses[0].before);
        let mut layout = self.network.layout.clone();
        layout.open = self
            .network
            .cells()
            .iter()
            .map(|open| open.bits())
            .collect();
        layout
    }

    fn strengthen(&mut self, known: Option<Vec<M>>) {
        let layout = self.root();
        (self.guesses, self.exhausted, self.stage) = (Vec::new(), Vec::new(), Stage::Strong(known));
        if let Some(derived) =
            derive::derive(&layout).filter(|_| matching::fills_every_house(&layout))
        {
            self.network = Network::new(layout, derived, STRONG_LISTING);
            self.is_spent = false;
        }
    }

    fn hand_over(&mut self, budget: &Budget) -> Result<Boxed<'p>, GaveUp> {
        let above = |depth: usize| self.guesses[..depth].iter().map(|guess| guess.placement);
        let mut searched: Vec<Vec<Placement>> = (self.exhausted.iter())
            .map(|&(depth, placement)| above(depth).chain([placement]).collect())
            .collect();
        if let Stage::Lean(Some(known)) | Stage::Strong(Some(known)) = &self.stage {
            searched.push(
                known
                    .iter()
                    .map(|digit| digit.lowest())
                    .enumerate()
                    .collect(),
            );
        }
        Ok(Box::new(Learner::new(&self.root(), &searched, budget)?))
    }
}

impl<'p, M: Mask> Search<'p> for Engine<'p, M> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress<'p>, GaveUp> {
        loop {
            if self.is_spent && !self.back_up() {
                return Ok(Progress::Exhausted);
            }
            budget.step()?;
            if let Some(propagator) = self.network.propagate(budget)? {
                self.fail(propagator);
                match &mut self.stage {
                    _ if self.guesses.is_empty() => {}
                    Stage::Lean(known) if self.failures >= LEAN_FAILURES => {
                        let known = known.take();
                        self.strengthen(known);
                    }
                    _ if self.failures >= self.patience => {
                        return self.hand_over(budget).map(Progress::HandOver);
                    }
                    _ => {}
                }
                continue;
            }
            let cells = self.network.cells();
            trace::grid(self.network.layout.values, || {
                cells.iter().map(|open| open.bits())
            });
            match self.brancher.choose(cells, &self.network.layout) {
                Some(placement) => self.guess(placement),
                None if self.accept_solution() => return Ok(Progress::Solution),
                None => {}
            }
        }
    }

    fn solution(&self) -> Grid {
        let digits = self.network.cells().iter().map(|open| open.lowest());
        Grid::from_digits(self.network.layout.values, digits)
    }

    /// The first guess becomes a fact here, and its opposite a fact in the other search.
    fn split(&mut self) -> Option<Boxed<'p>> {
        self.guesses.first()?;
        let mut other = self.clone();
        other.guesses.truncate(1);
        other.is_spent = true;
        self.guesses.remove(0);
        self.exhausted
            .iter_mut()
            .for_each(|(depth, _)| *depth = depth.saturating_sub(1));
        Some(Box::new(other))
    }
}
