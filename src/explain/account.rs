//! Why a finding holds: in words, as facts, and as the links of a chain.

use super::board::Board;
use super::premise::{Entry, Link, Premise};
use crate::grid::{Mask, Value};

/// A cell and a digit.
pub(super) type Candidate = (usize, usize);

/// A kind of total that every house has the same of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Sum,
    Product,
    Parity,
}

impl Measure {
    pub(super) fn join(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Sum => a.checked_add(b),
            Self::Product => a.checked_mul(b),
            Self::Parity => Some((a ^ b) & 1),
        }
    }

    pub(super) fn of(self, mut values: impl Iterator<Item = Value>) -> Option<i128> {
        values.try_fold((self == Self::Product).into(), |total, value| {
            self.join(total, value.into())
        })
    }
}

/// A [`Premise`] in the terms of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    /// A cell and its digits.
    Values(usize, u64),
    /// A house, a digit, and its places there.
    Places(usize, usize, u64),
    Clue(usize),
    House(usize),
    /// Some cells, and the totals that they can have.
    Total(Measure, Vec<usize>, Vec<i128>),
}

impl Fact {
    /// The candidates that it says are gone.
    pub(super) fn absent(&self, board: &Board<'_>) -> Vec<(usize, u64)> {
        match *self {
            Self::Values(cell, digits) => vec![(cell, !digits)],
            Self::Places(house, digit, places) => board
                .cells_at(house, u64::all(board.size) & !places)
                .map(|cell| (cell, u64::only(digit)))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The cells that show it.
    pub(super) fn cells(&self, board: &Board<'_>) -> Vec<usize> {
        match *self {
            Self::Values(cell, _) => vec![cell],
            Self::Places(house, _, places) => board.cells_at(house, places).collect(),
            Self::Clue(clue) => board.clues[clue].cells.to_vec(),
            Self::House(house) => board.houses[house].cells.to_vec(),
            Self::Total(_, ref cells, _) => cells.clone(),
        }
    }

    pub(super) fn to_premise(&self, board: &Board<'_>) -> Premise {
        let cells = Vec::from_iter(self.cells(board).into_iter().map(|cell| board.cell(cell)));
        match self.clone() {
            Self::Values(cell, digits) => Premise::Values {
                cell: board.cell(cell),
                values: digits.digits().map(|digit| board.value(digit)).collect(),
            },
            Self::Places(house, digit, _) => Premise::Places {
                house: board.house_name(house),
                value: board.value(digit),
                cells,
            },
            Self::Clue(clue) => Premise::Rule {
                index: board.clues[clue].relation.rule,
                cells,
            },
            Self::House(house) => Premise::House {
                house: board.house_name(house),
                cells,
            },
            Self::Total(Measure::Sum, _, totals) => Premise::Sum { cells, totals },
            Self::Total(Measure::Product, _, totals) => Premise::Product { cells, totals },
            Self::Total(Measure::Parity, _, totals) => Premise::Parity {
                cells,
                odd: totals == [1],
            },
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Account {
    /// What players call it, if they have a closer name than the technique's.
    pub(super) name: Option<&'static str>,
    /// The sentence up to ", so".
    pub(super) reason: String,
    pub(super) facts: Vec<Fact>,
    pub(super) houses: Vec<usize>,
    pub(super) links: Vec<Link>,
    /// All that a pattern rules out, though some of it may be gone when the pattern is found.
    pub(super) reach: Vec<(usize, u64)>,
    /// Whether the conclusion reads best as `at least` and `at most`.
    pub(super) is_about_bounds: bool,
    /// Whether the reason is about the values that go, so that a cell which it fills must name them.
    pub(super) is_about_losses: bool,
}

impl Account {
    pub(super) fn new(reason: String) -> Self {
        Self::default().because(reason)
    }

    pub(super) fn because(mut self, reason: String) -> Self {
        self.reason = reason;
        self
    }

    pub(super) fn named(mut self, name: &'static str) -> Self {
        self.name = Some(name);
        self
    }

    pub(super) fn reaching(mut self, cells: impl Iterator<Item = usize>, digits: u64) -> Self {
        self.reach.extend(cells.map(|cell| (cell, digits)));
        self
    }

    pub(super) fn about_bounds(mut self) -> Self {
        self.is_about_bounds = true;
        self
    }

    pub(super) fn with(mut self, fact: Fact) -> Self {
        if let Fact::Places(house, ..) | Fact::House(house) = fact {
            self = self.in_house(house);
        }
        if !self.facts.contains(&fact) {
            self.facts.push(fact);
        }
        self
    }

    pub(super) fn in_house(mut self, house: usize) -> Self {
        if !self.houses.contains(&house) {
            self.houses.push(house);
        }
        self
    }

    pub(super) fn with_values(
        self,
        board: &Board<'_>,
        cells: impl IntoIterator<Item = usize>,
    ) -> Self {
        (cells.into_iter()).fold(self, |account, cell| {
            account.with(Fact::Values(cell, board.open[cell]))
        })
    }

    pub(super) fn with_places(self, board: &Board<'_>, house: usize, digit: usize) -> Self {
        self.with(Fact::Places(house, digit, board.places(house, digit)))
    }

    /// Adds a clue, and the candidates of its cells.
    pub(super) fn with_clue(self, board: &Board<'_>, clue: usize) -> Self {
        (self.with(Fact::Clue(clue))).with_values(board, board.clues[clue].cells.iter().copied())
    }

    pub(super) fn with_link(
        mut self,
        board: &Board<'_>,
        ends: [Candidate; 2],
        strong: bool,
    ) -> Self {
        let [from, to] = ends.map(|(cell, digit)| Entry {
            cell: board.cell(cell),
            value: board.value(digit),
        });
        self.links.push(Link { from, to, strong });
        self
    }

    pub(super) fn clues(&self) -> impl Iterator<Item = usize> {
        self.facts.iter().filter_map(|fact| match *fact {
            Fact::Clue(clue) => Some(clue),
            _ => None,
        })
    }
}
