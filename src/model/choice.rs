//! A choice between branches of primitives: *constructive disjunction*.

use std::collections::BTreeMap;

use smallvec::{SmallVec, smallvec};

use super::candidates::{Candidates, Contradiction};
use crate::grid::{Cell, ValueSet};

/// What a choice needs of the things in its branches.
pub(crate) trait Part {
    fn cells(&self) -> &[Cell];

    fn holds(&self, digits: &[u8], values: &ValueSet) -> bool;

    fn prune(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction>;

    fn is_choice(&self) -> bool;
}

/// All the parts of at least one branch hold.
#[derive(Debug)]
pub(crate) struct Choice<P> {
    cells: Vec<Cell>,
    branches: Vec<Branch<P>>,
}

#[derive(Debug)]
struct Branch<P> {
    /// Each with the places of its cells among those of the choice.
    parts: Vec<(P, SmallVec<[usize; 4]>)>,
    /// Running nested choices again at every level would take exponential time.
    runs_once: bool,
}

impl<P: Part> Choice<P> {
    pub(super) fn new(branches: Vec<Vec<P>>) -> Self {
        let (mut cells, mut places) = (Vec::new(), BTreeMap::new());
        let mut place = |&cell: &Cell| {
            *places.entry(cell).or_insert_with(|| {
                cells.push(cell);
                cells.len() - 1
            })
        };
        let mut placed = |part: P| {
            let places = part.cells().iter().map(&mut place).collect();
            (part, places)
        };
        let branch = |parts: Vec<P>| Branch {
            runs_once: parts.iter().any(P::is_choice),
            parts: parts.into_iter().map(&mut placed).collect(),
        };
        let branches = branches.into_iter().map(branch).collect();
        Self { cells, branches }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The parts of each branch.
    pub(crate) fn branches(&self) -> impl Iterator<Item = impl Iterator<Item = &P> + Clone> {
        (self.branches.iter()).map(|branch| branch.parts.iter().map(|(part, _)| part))
    }

    pub(super) fn holds(&self, digits: &[u8], values: &ValueSet) -> bool {
        self.branches.iter().any(|branch| {
            branch.parts.iter().all(|(part, places)| {
                let own: SmallVec<[u8; 16]> = places.iter().map(|&place| digits[place]).collect();
                part.holds(&own, values)
            })
        })
    }

    /// A digit that every branch removes cannot be part of any of them.
    pub(super) fn propagate(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        let before: SmallVec<[u64; 16]> = cells.positions().map(|i| cells.digits(i)).collect();
        let (mut trial, mut kept): (_, SmallVec<[u64; 16]>) =
            (before.clone(), smallvec![0; before.len()]);
        for branch in &self.branches {
            trial.copy_from_slice(&before);
            if branch.propagate(&mut trial, cells.value_set()).is_ok() {
                (kept.iter_mut().zip(&trial)).for_each(|(kept, open)| *kept |= open);
                if kept == before {
                    return Ok(());
                }
            }
        }
        cells.positions().try_for_each(|i| cells.narrow(i, kept[i]))
    }
}

impl<P: Part> Branch<P> {
    fn propagate(&self, open: &mut [u64], values: &ValueSet) -> Result<(), Contradiction> {
        loop {
            let mut has_changed = false;
            for (part, places) in &self.parts {
                let mut own: SmallVec<[u64; 16]> =
                    places.iter().map(|&place| open[place]).collect();
                part.prune(&mut Candidates::new(values, &mut own))?;
                for (&place, kept) in places.iter().zip(own) {
                    has_changed |= std::mem::replace(&mut open[place], kept) != kept;
                }
            }
            if self.runs_once || !has_changed {
                return Ok(());
            }
        }
    }
}
