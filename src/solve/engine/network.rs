//! A puzzle's propagators, run until none has more to remove.

use super::house::Houses;
use super::propagator::{Limits, Propagator, Shared, Source};
use super::store::{Store, Var};
use crate::grid::Mask;
use crate::model::Model;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::derive::Derived;

/// A state of the network to return to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint {
    changes: usize,
    rows: usize,
}

/// The houses have the first propagator numbers, then the relations, and then what is derived.
#[derive(Clone, Debug)]
pub(super) struct Network<'p, M: Mask> {
    pub(super) model: Model<'p>,
    store: Store<M>,
    houses: Houses,
    propagators: Vec<Propagator<'p, M>>,
    shared: Shared<M>,
    /// The runs of propagators that have not been reported as effort.
    runs: u64,
}

impl<'p, M: Mask> Network<'p, M> {
    pub(super) fn new(model: Model<'p>, derived: Derived, limits: Limits) -> Self {
        let derived = Source::of_derived(derived, model.size);
        let (first, count) = (model.house_count(), model.relations.len() + derived.len());
        let mut masks = Vec::with_capacity(model.open.len() + 1 + 4 * count);
        masks.extend(model.open.iter().map(|&open| M::from_bits(open)));
        let mut store = Store::new(masks, first + count);
        let mut houses = Houses::new(&model, &mut store);
        (0..first).for_each(|house| store.schedule(house));

        let mut propagators = Vec::with_capacity(count);
        for (id, relation) in (first..).zip(&model.relations) {
            let mut propagator =
                Propagator::new(Source::Relation(relation.clone()), id, &model, &mut store);
            propagator.add_segments(id, &model, &mut houses, &mut store);
            propagators.push(propagator);
        }
        for (id, source) in (first + propagators.len()..).zip(derived) {
            propagators.push(Propagator::new(source, id, &model, &mut store));
        }
        // The relations go first, since a house has nothing to remove from an empty grid.
        store.resume_at(first);
        Self {
            propagators,
            shared: Shared {
                rows: Vec::with_capacity(model.relations.len() * model.size * 2),
                limit: limits.at_root,
                limits,
            },
            model,
            store,
            houses,
            runs: 0,
        }
    }

    /// Lowers the limit on listing to that below a guess.
    pub(super) fn leave_root(&mut self) {
        self.shared.limit = self.shared.limits.below_a_guess;
    }

    /// The digits open in each cell.
    pub(super) fn cells(&self) -> &[M] {
        &self.store.masks()[..self.model.open.len()]
    }

    /// Keeps only `keep` in a cell, and says whether anything is left.
    pub(super) fn narrow(&mut self, cell: usize, keep: M) -> bool {
        self.store.narrow(cell as Var, keep)
    }

    /// Runs the due propagators, and returns the one that fails if any does.
    pub(super) fn propagate(&mut self, budget: &Budget) -> Result<Option<usize>, GaveUp> {
        let first = self.model.house_count();
        while let Some(id) = self.store.next_due() {
            let holds = match id.checked_sub(first) {
                None => self.houses.propagate(id, &mut self.store),
                Some(propagator) => self.propagators[propagator].propagate(
                    id,
                    &self.model,
                    &mut self.shared,
                    &mut self.store,
                ),
            };
            if !holds {
                return Ok(Some(id));
            }
            // On the largest grids one run can take a millisecond.
            self.runs += 1;
            if self.runs.is_multiple_of(32) {
                budget.check_clock()?;
            }
        }
        Ok(None)
    }

    /// Calls `visit` with each cell of a propagator.
    pub(super) fn for_each_cell(&self, id: usize, mut visit: impl FnMut(usize)) {
        match id.checked_sub(self.model.house_count()) {
            None => self.houses.cells(id).for_each(|cell| visit(cell as usize)),
            Some(propagator) => (self.propagators[propagator].cells().iter())
                .for_each(|cell| visit(cell.index(self.model.size))),
        }
    }

    /// The [effort](crate::solve::search::Work) since the last call.
    pub(super) fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.runs) * (60 + 6 * self.model.size as u64)
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            changes: self.store.mark(),
            rows: self.shared.rows.len(),
        }
    }

    pub(super) fn restore(&mut self, checkpoint: Checkpoint) {
        self.store.undo(checkpoint.changes);
        self.shared.rows.truncate(checkpoint.rows);
    }
}
