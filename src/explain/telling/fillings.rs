//! Tells a clue's fillings as a list, where they are few.

use std::collections::BTreeSet;

use super::told::Told;
use crate::explain::account::Account;
use crate::explain::board::Board;
use crate::explain::finding::{Losses, all_but};
use crate::grid::Mask;
use crate::model::{Listing, Primitive};

/// The longest list that reads at a glance, and the longest that is better than none.
pub(super) const SHORT_LIST: usize = 5;
pub(super) const LONG_LIST: usize = 10;

/// The most values in a list.
const MAX_VALUES: usize = 48;

/// The work to spend on listing a clue that the ladder does not list.
const MAX_NODES: usize = 4000;

/// Some ways to fill a clue.
pub(super) struct Fillings<'b, 'p> {
    board: &'b Board<'p>,
    clue: usize,
    all: Vec<Vec<u8>>,
}

impl<'b, 'p> Fillings<'b, 'p> {
    /// All of them, unless there are too many to list.
    pub(super) fn of(board: &'b Board<'p>, index: usize) -> Option<Self> {
        let clue = &board.clues[index];
        let all = match &clue.fillings {
            Some(all) => all
                .iter()
                .map(|filling| filling[..clue.cells.len()].to_vec())
                .collect(),
            None => {
                (clue.cells.len() <= MAX_VALUES).then_some(())?;
                let masks = clue.cells.iter().map(|&cell| board.open[cell]).collect();
                let mut listing = Listing::new(&board.model, &clue.relation.primitive, masks);
                let all = listing
                    .by_ref()
                    .take(MAX_NODES)
                    .flatten()
                    .map(|digits| digits.to_vec())
                    .collect();
                listing.next().is_none().then_some(all)?
            }
        };
        Some(Self {
            board,
            clue: index,
            all,
        })
    }

    pub(super) fn only(mut self, keep: impl Fn(&[u8]) -> bool) -> Self {
        self.all.retain(|filling| keep(filling));
        self
    }

    /// What they put in the cells at the `positions`, in that order.
    pub(super) fn orders_at(&self, positions: u64) -> BTreeSet<Vec<u8>> {
        let part = |filling: &Vec<u8>| positions.digits().map(|at| filling[at]).collect();
        self.all.iter().map(part).collect()
    }

    /// The same in any order.
    pub(super) fn sets_at(&self, positions: u64) -> BTreeSet<Vec<u8>> {
        let sorted = |mut digits: Vec<u8>| {
            digits.sort_unstable();
            digits
        };
        self.orders_at(positions).into_iter().map(sorted).collect()
    }

    pub(super) fn every_position(&self) -> u64 {
        u64::all(self.board.clues[self.clue].cells.len())
    }

    /// The positions of the cells that are not filled.
    fn open_positions(&self) -> u64 {
        let cells = &self.board.clues[self.clue].cells;
        self.every_position()
            .filter(|at| !self.board.is_filled[cells[at]])
    }

    /// `subject can only hold {1, 4} or {2, 3}`, which rules out the other values.
    pub(super) fn as_sets(&self, subject: &str, longest: usize) -> Option<Told> {
        let (board, sets) = (
            self.board,
            few(self.sets_at(self.every_position()), longest)?,
        );
        let cells = &board.clues[self.clue].cells;
        // A set's digits for the open cells are those that the filled cells leave.
        let open = self.sets_at(self.open_positions());
        let digits = open.iter().flatten().fold(0, |all, digit| all | 1 << digit);
        let account = Account::new(format!("{subject} can only hold {}", board.sets(&sets)));
        Some(Told::new(
            account,
            all_but(board, self.clue, &vec![digits; cells.len()]),
        ))
    }

    /// `subject can only fill r1c1 and r1c2 with (1, 4) or (3, 2)`
    pub(super) fn as_orders(&self, subject: &str, longest: usize) -> Option<Told> {
        let (board, positions) = (self.board, self.open_positions());
        let orders = few(self.orders_at(positions), longest)?;
        let cells = &board.clues[self.clue].cells;
        let kept = |at: usize| {
            self.all
                .iter()
                .fold(0, |all, filling| all | 1 << filling[at])
        };
        let account = Account::new(format!(
            "{subject} can only fill {} with {}",
            board.cell_names(positions.digits().map(|at| cells[at])),
            board.orders(&orders)
        ));
        Some(Told::new(
            account,
            all_but(
                board,
                self.clue,
                &Vec::from_iter((0..cells.len()).map(kept)),
            ),
        ))
    }

    /// The first list, of sets or of orders, that shows what is `wanted`.
    pub(super) fn as_list(&self, subject: &str, longest: usize, wanted: &Losses) -> Option<Told> {
        // Where the order matters to the rule, a set is hard to check.
        let has_sets = matches!(
            self.board.clues[self.clue].relation.primitive,
            Primitive::Cage(_)
                | Primitive::AllDifferent(_)
                | Primitive::Combination(_)
                | Primitive::Count(_)
        );
        let sets = has_sets.then(|| self.as_sets(subject, longest)?.showing(wanted));
        (sets.flatten()).or_else(|| self.as_orders(subject, longest)?.showing(wanted))
    }

    /// A short list if one shows what is `wanted`, or else a long one.
    pub(super) fn as_any_list(&self, subject: &str, wanted: &Losses) -> Option<Told> {
        (self.as_list(subject, SHORT_LIST, wanted))
            .or_else(|| self.as_list(subject, LONG_LIST, wanted))
    }
}

/// The `items`, if they are at most `longest` and not too much to read.
pub(super) fn few(items: BTreeSet<Vec<u8>>, longest: usize) -> Option<BTreeSet<Vec<u8>>> {
    let values: usize = items.iter().map(Vec::len).sum();
    ((1..=longest).contains(&items.len()) && values <= MAX_VALUES).then_some(items)
}

/// The last resort, which leaves it to the reader to try the `wanted` candidates.
pub(super) fn by_trial(board: &Board<'_>, subject: &str, wanted: &Losses) -> Told {
    let entries = board.entries(wanted);
    let reason = format!("{subject} cannot be filled from the candidates with {entries}");
    Told::new(Account::new(reason), wanted.clone())
}
