//! What a technique finds, before it is put into words.

use smallvec::SmallVec;

use super::account::{Account, Candidate};
use super::board::Board;
use crate::technique::Technique;

/// Cells, each once and in reading order, with some digits of each.
pub(super) type Losses = SmallVec<[(usize, u64); 4]>;

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) technique: Technique,
    /// How hard it is to see, in tenths. For Sudoku the scale is that of Sudoku Explainer.
    pub(super) rating: u32,
    pub(super) placed: Option<Candidate>,
    pub(super) removed: Losses,
    pub(super) basis: Basis,
}

#[derive(Clone, Debug)]
pub(super) enum Basis {
    /// Nobody will ask.
    Unsaid,
    /// A pattern of candidates, which needs each of its facts.
    Pattern(Box<Account>),
    Reading(Reading),
}

/// Where clues were read, or a trial was made. That can be done again with more candidates open,
/// which shows the earlier findings that this one can do without.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
    Clue(usize),
    CageInLine {
        clue: usize,
        house: usize,
    },
    LineInCage {
        clue: usize,
        house: usize,
        digit: usize,
    },
    ForcedDigit {
        clue: usize,
        digit: usize,
    },
    TwoCages {
        clue: usize,
        rival: usize,
    },
    /// A run of houses, and a cell of the part of them that is narrowed.
    Totals {
        first: usize,
        count: usize,
        cell: usize,
    },
    /// A candidate that was supposed, and led to a contradiction.
    Trial(Candidate),
}

impl Finding {
    pub(super) fn placing(technique: Technique, rating: u32, placed: Candidate) -> Self {
        Self {
            technique,
            rating,
            placed: Some(placed),
            removed: Losses::new(),
            basis: Basis::Unsaid,
        }
    }

    /// The finding that cells lose these digits, unless they have none of them.
    #[inline]
    pub(super) fn removing(
        board: &Board<'_>,
        technique: Technique,
        rating: u32,
        losses: impl IntoIterator<Item = (usize, u64)>,
    ) -> Option<Self> {
        let removed = still_open(board, losses);
        (!removed.is_empty()).then_some(Self {
            technique,
            rating,
            placed: None,
            removed,
            basis: Basis::Unsaid,
        })
    }

    /// The finding that a clue's cells keep only `kept`, unless that changes nothing.
    pub(super) fn keeping(
        board: &Board<'_>,
        technique: Technique,
        rating: u32,
        clue: usize,
        kept: &[u64],
    ) -> Option<Self> {
        Self::removing(board, technique, rating, all_but(board, clue, kept))
    }

    pub(super) fn told(mut self, board: &Board<'_>, account: impl FnOnce() -> Account) -> Self {
        if board.is_explaining {
            self.basis = Basis::Pattern(account().into());
        }
        self
    }

    pub(super) fn read_from(mut self, reading: Reading) -> Self {
        self.basis = Basis::Reading(reading);
        self
    }

    pub(super) fn apply(&self, board: &mut Board<'_>) {
        for &(cell, digits) in &self.removed {
            board.remove(cell, digits);
        }
        if let Some((cell, digit)) = self.placed {
            board.fill(cell, digit);
        }
    }
}

/// Those of `losses` that are candidates.
#[inline]
pub(super) fn still_open(
    board: &Board<'_>,
    losses: impl IntoIterator<Item = (usize, u64)>,
) -> Losses {
    let open = (losses.into_iter()).map(|(cell, digits)| (cell, digits & board.candidates(cell)));
    let mut open: Losses = open.filter(|&(_, digits)| digits != 0).collect();
    open.sort_unstable();
    open.dedup_by(|later, kept| {
        kept.1 |= if later.0 == kept.0 { later.1 } else { 0 };
        later.0 == kept.0
    });
    open
}

/// What a clue's cells lose if they keep only `kept`.
#[inline]
pub(super) fn all_but(board: &Board<'_>, clue: usize, kept: &[u64]) -> Losses {
    let cells = board.clues[clue].cells.iter().copied();
    still_open(board, cells.zip(kept).map(|(cell, kept)| (cell, !kept)))
}

/// The digits that `losses` has for a cell.
pub(super) fn digits_at(losses: &[(usize, u64)], cell: usize) -> u64 {
    let own = losses.iter().filter(|&&(other, _)| other == cell);
    own.fold(0, |all, (_, digits)| all | digits)
}

pub(super) fn covers(losses: &[(usize, u64)], wanted: &[(usize, u64)]) -> bool {
    (wanted.iter()).all(|&(cell, digits)| digits & !digits_at(losses, cell) == 0)
}
