//! The general engine: a depth-first search that guesses only open digits, and lets every
//! constraint prune after each guess.
//!
//! Most puzzles end within a few failures, so the engine starts lean. After more it starts again
//! with [derived](derive) rules and longer tables, or hands the puzzle to the
//! [lockstep](super::lockstep). If it stalls even then, it may hand what is left to
//! [clause learning](super::learn).

mod branch;
mod house;
mod network;
mod propagator;
mod store;
mod sum;
mod table;
#[cfg(test)]
mod tests;

use branch::Brancher;
use network::{Checkpoint, Network};
use propagator::Source;

use super::budget::{Budget, GaveUp};
use super::learn::{Learner, Placement};
use super::lockstep::Lockstep;
use super::search::{Boxed, Progress, Reported, Search};
use super::simd::Path;
use super::{derive, trace};
use crate::grid::{Grid, Mask};
use crate::model::Model;

/// The failures before the engine starts again in strength, and before clause learning takes over.
const LEAN_FAILURES: u64 = 16;
const PATIENCE_WITH_HOUSES: u64 = 50;
const PATIENCE_WITH_CAGES: u64 = 20_000;

/// The most fillings of a rule to list at the root, in each stage. Below a guess the limit is
/// lower, since the list is lost when the search backs up.
const LEAN_LISTING: u64 = 1024;
const STRONG_LISTING: u64 = 4096;
const DEEP_LISTING: u64 = 400;

/// Only the shortest derived rules are kept, this many for each row of the grid.
const DERIVED_PER_LINE: usize = 2;

/// A search for what is not `reported`, which hands over to a faster one where there is one.
pub(super) fn search(model: Model<'_>, reported: Reported) -> Boxed<'_> {
    with_narrowest_masks(model, reported, true)
}

/// A search that never hands over.
pub(super) fn search_alone(model: Model<'_>) -> Boxed<'_> {
    with_narrowest_masks(model, Reported::default(), false)
}

fn with_narrowest_masks(model: Model<'_>, reported: Reported, may_hand_over: bool) -> Boxed<'_> {
    match model.size {
        ..=16 => Box::new(Engine::<u16>::new(model, reported, may_hand_over)),
        17..=32 => Box::new(Engine::<u32>::new(model, reported, may_hand_over)),
        _ => Box::new(Engine::<u64>::new(model, reported, may_hand_over)),
    }
}

/// Each cell's digits after propagation alone, unless that fails.
pub(super) fn narrowed(model: &Model<'_>, budget: &Budget) -> Option<Vec<u64>> {
    let mut engine = Engine::<u64>::new(model.clone(), Reported::default(), false);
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
    reported: Reported,
    is_lean: bool,
    may_hand_over: bool,
    /// After this many failures in a row, clause learning takes over.
    patience: u64,
}

impl<'p, M: Mask> Engine<'p, M> {
    fn new(model: Model<'p>, reported: Reported, may_hand_over: bool) -> Self {
        let patience = match model.size {
            _ if !may_hand_over => u64::MAX,
            _ if model.relations.is_empty() => PATIENCE_WITH_HOUSES,
            10.. => PATIENCE_WITH_CAGES,
            // Tables outrun clauses on the cages of a small grid.
            _ => u64::MAX,
        };
        Self {
            is_spent: model.open.contains(&0),
            network: Network::new(model, Vec::new(), LEAN_LISTING),
            brancher: Brancher::new(),
            guesses: Vec::new(),
            exhausted: Vec::new(),
            failures: 0,
            reported,
            is_lean: true,
            may_hand_over,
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
        (self.network).for_each_cell(propagator, |cell| self.brancher.bump(cell));
        if let Some(guess) = self.guesses.last() {
            self.brancher.bump(guess.placement.0);
        }
        self.brancher.decay();
        self.failures += 1;
        self.is_spent = true;
    }

    /// Notes the solution at hand, and says whether it is new.
    fn accept_solution(&mut self) -> bool {
        (self.is_spent, self.failures) = (true, 0);
        self.reported.accept(self.network.cells().iter().copied())
    }

    /// The puzzle as it stands before any open guess. There must be one.
    fn root(&mut self) -> Model<'p> {
        self.network.restore(self.guesses[0].before);
        let mut model = self.network.model.clone();
        model.open = self
            .network
            .cells()
            .iter()
            .map(|open| open.bits())
            .collect();
        model
    }

    /// After a failure, changes to a stronger method if it is time. Returns any new search.
    fn change_course(&mut self, budget: &Budget) -> Result<Option<Boxed<'p>>, GaveUp> {
        if self.guesses.is_empty() {
            Ok(None)
        } else if self.is_lean && self.failures >= LEAN_FAILURES && self.reported.allows_new_start()
        {
            Ok(self.strengthen())
        } else if self.failures >= self.patience {
            self.hand_over(budget).map(Some)
        } else {
            Ok(None)
        }
    }

    /// Starts again with derived rules, unless it returns a search that takes over.
    fn strengthen(&mut self) -> Option<Boxed<'p>> {
        let model = self.root();
        (self.guesses, self.exhausted) = (Vec::new(), Vec::new());
        model.can_fill_every_house().then_some(())?;
        let (sums, products) = (derive::sums(&model)?, derive::products(&model)?);
        if self.may_hand_over
            && let Some(lockstep) = Lockstep::new(&model, &sums, &self.reported, Path::chosen())
        {
            return Some(Box::new(lockstep));
        }
        let products = products.into_iter().map(Box::new).map(Source::Product);
        let mut derived: Vec<Source> = sums.into_iter().map(Source::Sum).chain(products).collect();
        derived.sort_by_key(|source| source.cells().len());
        derived.truncate(DERIVED_PER_LINE * model.size);
        self.network = Network::new(model, derived, STRONG_LISTING);
        (self.is_lean, self.is_spent) = (false, false);
        None
    }

    fn hand_over(&mut self, budget: &Budget) -> Result<Boxed<'p>, GaveUp> {
        let above = |depth: usize| self.guesses[..depth].iter().map(|guess| guess.placement);
        let searched: Vec<Vec<Placement>> = (self.exhausted.iter())
            .map(|&(depth, placement)| above(depth).chain([placement]).collect())
            .collect();
        let root = self.root();
        Ok(Box::new(Learner::new(
            &root,
            &searched,
            &self.reported,
            budget,
        )?))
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
                if let Some(next) = self.change_course(budget)? {
                    return Ok(Progress::HandOver(next));
                }
                continue;
            }
            let cells = self.network.cells();
            trace::grid(self.network.model.values, || {
                cells.iter().map(|open| open.bits())
            });
            match self.brancher.choose(cells, &self.network.model) {
                Some(placement) => self.guess(placement),
                None if self.accept_solution() => return Ok(Progress::Solution),
                None => {}
            }
        }
    }

    fn solution(&self) -> Grid {
        let digits = self.network.cells().iter().map(|open| open.lowest());
        Grid::from_digits(self.network.model.values, digits)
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
