//! What a step rests on, as data.

use serde::Serialize;

use crate::grid::{Cell, Value};

/// A fact that a [`Step`](crate::Step) uses. A step follows from its premises alone, given that
/// cells which share a house, or a clue without repeats, differ.
///
/// It serialises as an object whose `type` is the variant's name in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Premise {
    /// A cell is filled, or has no other candidates.
    #[non_exhaustive]
    Values {
        /// The cell.
        cell: Cell,
        /// It holds one of these.
        values: Vec<Value>,
    },
    /// A house has no other places for a value.
    #[non_exhaustive]
    Places {
        /// The house, such as `row 2`.
        house: String,
        /// The value.
        value: Value,
        /// One of these holds it.
        cells: Vec<Cell>,
    },
    /// A rule of the puzzle holds.
    #[non_exhaustive]
    Rule {
        /// Its place in [`Puzzle::constraints`](crate::Puzzle::constraints).
        index: usize,
        /// The cells of the part of it that is used.
        cells: Vec<Cell>,
    },
    /// A house holds each value once, and so has a known sum and product.
    #[non_exhaustive]
    House {
        /// The house, such as `row 2`.
        house: String,
        /// Its cells.
        cells: Vec<Cell>,
    },
    /// What some cells of those houses add up to. It follows from the other premises.
    #[non_exhaustive]
    Sum {
        /// The cells.
        cells: Vec<Cell>,
        /// They make one of these.
        totals: Vec<i128>,
    },
    /// The same for a product.
    #[non_exhaustive]
    Product {
        /// The cells.
        cells: Vec<Cell>,
        /// They make one of these.
        totals: Vec<i128>,
    },
    /// The same for whether a sum is odd.
    #[non_exhaustive]
    Parity {
        /// The cells.
        cells: Vec<Cell>,
        /// Whether their sum is odd.
        odd: bool,
    },
}

/// A link of a chain, from one candidate to the next. A picture shows it as an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Link {
    pub(super) from: Entry,
    pub(super) to: Entry,
    pub(super) strong: bool,
}

/// A value in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Entry {
    pub(super) cell: Cell,
    pub(super) value: Value,
}

impl Link {
    /// The candidate that it starts from.
    pub fn from(&self) -> (Cell, Value) {
        (self.from.cell, self.from.value)
    }

    /// The candidate that it decides.
    pub fn to(&self) -> (Cell, Value) {
        (self.to.cell, self.to.value)
    }

    /// Whether it makes that candidate true. A weak link makes it false.
    pub fn is_strong(&self) -> bool {
        self.strong
    }
}
