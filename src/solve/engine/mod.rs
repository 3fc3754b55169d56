//! The general engine: a depth-first search that guesses only open digits, and lets every
//! constraint prune after each guess.

mod branch;
mod house;
mod network;
mod rule;
mod store;
mod sum;
mod table;

use branch::Brancher;
use network::{Checkpoint, Network};

use super::budget::{Budget, GaveUp};
use super::solutions::Search;
use super::trace;
use crate::grid::{Grid, Mask};
use crate::puzzle::Layout;

/// The engine with the narrowest masks that fit the puzzle.
pub(super) fn search<'p>(layout: Layout<'p>) -> Box<dyn Search + 'p> {
    match layout.size {
        ..=16 => Box::new(Engine::<u16>::new(layout)),
        17..=32 => Box::new(Engine::<u32>::new(layout)),
        _ => Box::new(Engine::<u64>::new(layout)),
    }
}

/// A guess that `cell` holds `digit`. When that is exhausted, the search tries that it does not.
#[derive(Clone, Copy, Debug)]
struct Guess {
    cell: usize,
    digit: usize,
    before: Checkpoint,
}

#[derive(Clone, Debug)]
struct Engine<'p, M: Mask> {
    network: Network<'p, M>,
    brancher: Brancher,
    guesses: Vec<Guess>,
    /// Whether the current node is spent, because it failed or was reported as a solution.
    is_spent: bool,
}

impl<'p, M: Mask> Engine<'p, M> {
    fn new(layout: Layout<'p>) -> Self {
        Self {
            is_spent: layout.open.contains(&0),
            network: Network::new(layout),
            brancher: Brancher::new(),
            guesses: Vec::new(),
        }
    }

    fn guess(&mut self, cell: usize, digit: usize) {
        let before = self.network.checkpoint();
        self.guesses.push(Guess {
            cell,
            digit,
            before,
        });
        self.network.narrow(cell, M::only(digit));
    }

    /// Takes back the last guess and rules it out. Returns whether there was one.
    fn back_up(&mut self) -> bool {
        let Some(guess) = self.guesses.pop() else {
            return false;
        };
        self.network.restore(guess.before);
        self.network.narrow(guess.cell, !M::only(guess.digit));
        self.is_spent = false;
        true
    }

    fn learn_from_failure(&mut self, propagator: usize) {
        (self.network).for_each_cell(propagator, |cell| self.brancher.blame(cell));
        self.brancher.age();
    }
}

impl<M: Mask> Search for Engine<'_, M> {
    fn advance(&mut self, budget: &mut Budget) -> Result<bool, GaveUp> {
        loop {
            if self.is_spent && !self.back_up() {
                return Ok(false);
            }
            budget.step()?;
            if let Some(propagator) = self.network.propagate(budget)? {
                self.learn_from_failure(propagator);
                self.is_spent = true;
                continue;
            }
            let cells = self.network.cells();
            trace::grid(self.network.layout.values, || cells.iter().map(|open| open.bits()));
            match self.brancher.choose(cells) {
                Some((cell, digit)) => self.guess(cell, digit),
                None => {
                    self.is_spent = true;
                    return Ok(true);
                }
            }
        }
    }

    fn solution(&self) -> Grid {
        let digits = self.network.cells().iter().map(|open| open.lowest());
        Grid::from_digits(self.network.layout.values, digits)
    }
}
