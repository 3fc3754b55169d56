//! What all the steps of a compilation share.

use super::pairs::Pairs;
use crate::model::Model;
use crate::solve::derive::Rivals;
use crate::solve::lockstep::cells::{Indices, indices};
use crate::solve::lockstep::rules::{Method, Propagator, Side};

pub(super) struct Compiler<'a, 'p> {
    pub(super) model: &'a Model<'p>,
    pub(super) rivals: &'a Rivals,
    /// In a branch, a propagator may narrow only the cells of its choice.
    pub(super) is_in_branch: bool,
    pub(super) pairs: Pairs,
    /// The sides of each sum.
    pub(super) sums: Vec<Vec<Side>>,
    /// What is open in each variable that is not a cell. They are numbered on from the cells.
    pub(super) totals: Vec<u16>,
    pub(super) propagators: Vec<Propagator>,
}

impl<'a, 'p> Compiler<'a, 'p> {
    pub(super) fn new(model: &'a Model<'p>, rivals: &'a Rivals, is_in_branch: bool) -> Self {
        Self {
            model,
            rivals,
            is_in_branch,
            pairs: Pairs::default(),
            sums: Vec::new(),
            totals: Vec::new(),
            propagators: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, cells: Indices, method: Method) {
        self.propagators.push(Propagator { cells, method });
    }

    pub(super) fn groups(&self, cells: &[usize]) -> Vec<Indices> {
        self.rivals.groups(cells).into_iter().map(indices).collect()
    }
}
