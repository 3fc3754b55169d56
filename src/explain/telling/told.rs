//! One way to tell a reading.

use crate::explain::account::Account;
use crate::explain::board::Board;
use crate::explain::finding::{Losses, covers, still_open};

/// An account, and the removals that it shows.
pub(super) struct Told {
    pub(super) account: Account,
    pub(super) removed: Losses,
}

impl Told {
    pub(super) fn new(account: Account, removed: Losses) -> Self {
        Self { account, removed }
    }

    pub(super) fn showing(self, wanted: &Losses) -> Option<Self> {
        covers(&self.removed, wanted).then_some(self)
    }

    pub(super) fn words(&self) -> usize {
        self.account.reason.split_whitespace().count()
    }

    /// The two as one step.
    pub(super) fn and(self, board: &Board<'_>, other: Self) -> Self {
        let reason = format!("{}; {}", self.account.reason, other.account.reason);
        let account = (other.account.facts.into_iter()).fold(self.account, Account::with);
        Self::new(
            account.because(reason),
            still_open(board, self.removed.into_iter().chain(other.removed)),
        )
    }

    pub(super) fn map(self, change: impl FnOnce(Account) -> Account) -> Self {
        Self::new(change(self.account), self.removed)
    }
}
