//! Which digit to guess: the one that the cell had in the fullest grid so far.
//!
//! A loose puzzle then keeps what it has filled in when the search backs up or restarts.

use crate::grid::Mask;

#[derive(Clone, Debug)]
pub(super) struct Target {
    /// For each cell, the last digit that it had in such a grid, or none.
    digits: Vec<u16>,
    /// The candidates that were left in that grid.
    candidates: u16,
}

impl Target {
    pub(super) fn new(cells: usize) -> Self {
        Self {
            digits: vec![0; cells],
            candidates: u16::MAX,
        }
    }

    /// Takes the filled `cells` of a grid, if it has fewer `candidates` than any before.
    pub(super) fn offer(&mut self, candidates: u16, cells: impl Iterator<Item = u16>) {
        if candidates < self.candidates {
            self.candidates = candidates;
            for (digit, open) in self.digits.iter_mut().zip(cells) {
                *digit = if open.has_choice() { *digit } else { open };
            }
        }
    }

    /// Lets any grid replace it, so that a full one with no solution near it does not stay.
    pub(super) fn renew(&mut self) {
        self.candidates = u16::MAX;
    }

    /// Failing its own digit, it takes the middle one, which leaves a sum or an order most room.
    pub(super) fn pick(&self, cell: usize, open: u16) -> usize {
        match open & self.digits[cell] {
            0 => open.digits().nth(open.len() / 2).unwrap_or(0),
            digit => digit.lowest(),
        }
    }
}
