//! Clues that the puzzle implies and does not state. They change no answer, and prune sooner.

mod areas;
mod equation;
mod innies;
mod merged;
mod rivals;

pub(super) use equation::{Equation, Group, Grouped};
pub(super) use rivals::Rivals;

use crate::model::{Cage, DigitSum, Model};

/// What follows from a model, each kind with the shortest first.
#[derive(Default)]
pub(super) struct Derived {
    /// The innies and outies of cages.
    pub(super) sums: Vec<DigitSum>,
    pub(super) products: Vec<Cage>,
    pub(super) merged: Vec<Grouped>,
}

impl Derived {
    /// `None` if something follows that cannot hold.
    pub(super) fn of(model: &Model<'_>) -> Option<Self> {
        let (sums, mut products) = (innies::sums(model)?, innies::products(model)?);
        products.sort_by_cached_key(|product| product.cells().len());
        let equations = Equation::all(model);
        let merged = match equations.len() {
            0 | 1 => Vec::new(),
            _ => merged::merged_sums(model, &equations, &Rivals::of(model)),
        };
        Some(Self {
            sums,
            products,
            merged,
        })
    }

    /// Keeps `count` sums and products in all. A sum goes before a product of the same length.
    pub(super) fn keep_shortest(&mut self, count: usize) {
        while self.sums.len() + self.products.len() > count {
            let longest_sum = self.sums.last().map(|sum| sum.cells.len());
            if longest_sum > self.products.last().map(|product| product.cells().len()) {
                self.sums.pop();
            } else {
                self.products.pop();
            }
        }
    }
}
