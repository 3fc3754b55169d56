//! Lists the fillings of a primitive of any kind and any number of cells.
//!
//! It is a small search of its own: it splits on the first open cell, and lets the primitive
//! propagate. For a few cells a [`Scope`](super::Scope) is faster.

use smallvec::SmallVec;

use super::Model;
use super::candidates::Masks;
use super::primitive::Primitive;
use crate::grid::Mask;

/// A digit for each cell of a primitive.
pub(crate) type Digits = SmallVec<[u8; 16]>;

/// Each item is one node of the search, with its filling if it is one. So the caller can stop the
/// listing after any amount of work.
pub(crate) struct Listing<'a> {
    model: &'a Model<'a>,
    primitive: &'a Primitive<'a>,
    /// The nodes that are still to be searched, the next one last.
    stack: Vec<Masks>,
}

impl<'a> Listing<'a> {
    /// The fillings within `open` in which no two cells of a house agree, in order.
    pub(crate) fn new(model: &'a Model<'a>, primitive: &'a Primitive<'a>, open: Masks) -> Self {
        Self {
            model,
            primitive,
            stack: vec![open],
        }
    }

    /// The most fillings that cells with these `open` digits can have.
    pub(crate) fn most_fillings(open: &[u64]) -> u64 {
        (open.iter()).fold(1, |most, open| most.saturating_mul(open.len() as u64))
    }

    /// Takes the digit of each filled cell from its peers, and lets the primitive propagate.
    fn narrow(&self, open: &mut Masks) -> bool {
        if open.contains(&0) || self.primitive.propagate(open, self.model.values).is_err() {
            return false;
        }
        let cells = self.primitive.cells();
        let was_open = open.iter().any(|open| open.has_choice());
        for (position, &cell) in cells.iter().enumerate() {
            let digit = open[position].only_if(!open[position].has_choice());
            for (other, open) in open.iter_mut().enumerate().filter(|_| digit != 0) {
                if other != position && self.model.are_peers(cell, cells[other]) {
                    *open &= !digit;
                }
            }
        }
        // Cells that have only now been filled are yet to be checked.
        match open.iter().any(|open| open.has_choice()) == was_open {
            true => !open.contains(&0),
            false => self.narrow(open),
        }
    }
}

impl Iterator for Listing<'_> {
    type Item = Option<Digits>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut open = self.stack.pop()?;
        if !self.narrow(&mut open) {
            return Some(None);
        }
        let Some(position) = open.iter().position(|open| open.has_choice()) else {
            return Some(Some(open.iter().map(|open| open.lowest() as u8).collect()));
        };
        let first = self.stack.len();
        for digit in open[position].digits() {
            open[position] = u64::only(digit);
            self.stack.push(open.clone());
        }
        self.stack[first..].reverse();
        Some(None)
    }
}
