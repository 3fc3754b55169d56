//! What is known of each candidate.

use crate::grid::{Cell, Mask, Value, ValueSet};
use crate::solve::budget::GaveUp;
use crate::solve::outcome::{End, Outcome};

/// What [`Solver::candidates`](crate::Solver::candidates) found. All of it holds even if the search
/// [gave up](Self::gave_up). A cell outside the grid has no values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    values: ValueSet,
    pub(super) limit: u64,
    /// For each cell and digit, the most solutions that one search has found with it.
    counts: Vec<u64>,
    /// For each cell, the digits whose count may still rise.
    unsettled: Vec<u64>,
    /// Whether one search has listed every solution, so that no count can rise.
    pub(super) has_seen_all: bool,
    pub(super) steps: u64,
    pub(super) gave_up: Option<GaveUp>,
}

impl Survey {
    /// The values that the cell is proved to have in some solution, smallest first.
    pub fn values(&self, cell: Cell) -> impl Iterator<Item = Value> {
        (self.values.as_slice().iter().copied()).filter(move |&value| self.count(cell, value) > 0)
    }

    /// The values that are neither proved nor ruled out. There are none unless the search gave up.
    pub fn open(&self, cell: Cell) -> impl Iterator<Item = Value> {
        let index = self.index(cell);
        let digits = index.map_or(0, |index| self.unsettled[index]).digits();
        (digits.map(|digit| self.values.value(digit)))
            .filter(move |&value| self.count(cell, value) == 0)
    }

    /// The solutions with `value` in `cell`, up to the limit. It is a lower bound if the search
    /// gave up.
    pub fn count(&self, cell: Cell, value: Value) -> u64 {
        let place = self.index(cell).zip(self.values.digit(value));
        place.map_or(0, |(index, digit)| {
            self.counts[index * self.size() + digit].min(self.limit)
        })
    }

    /// Whether a solution was found.
    pub fn has_solution(&self) -> bool {
        self.values(Cell::new(0, 0)).next().is_some()
    }

    /// The nodes that all the searches visited.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Why the search stopped early, if it did.
    pub fn gave_up(&self) -> Option<&GaveUp> {
        self.gave_up.as_ref()
    }

    pub(super) fn new(values: &ValueSet) -> Self {
        let size = values.len();
        Self {
            values: values.clone(),
            limit: 1,
            has_seen_all: false,
            counts: vec![0; size.pow(3)],
            unsettled: vec![u64::all(size); size * size],
            steps: 0,
            gave_up: None,
        }
    }

    fn size(&self) -> usize {
        self.values.len()
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        cell.is_inside(self.size()).then(|| cell.index(self.size()))
    }

    /// Each cell that has digits whose count may still rise, with those.
    pub(super) fn unsettled(&self) -> impl Iterator<Item = (Cell, u64)> {
        (Cell::all(self.size()).zip(self.unsettled.iter().copied()))
            .filter(|&(_, digits)| digits != 0)
    }

    /// Whether all is settled, or a limit has been reached.
    pub(super) fn is_over(&self) -> bool {
        self.gave_up.is_some() || self.unsettled().next().is_none()
    }

    pub(super) fn unsettled_digits(&self) -> &[u64] {
        &self.unsettled
    }

    /// Each cell that has lost digits, with those that it may still have.
    pub(super) fn narrowed(&self) -> impl Iterator<Item = (Cell, u64)> {
        let all = u64::all(self.size());
        let left = (self.counts.chunks(self.size()).zip(&self.unsettled))
            .map(move |(counts, unsettled)| unsettled | all.filter(|digit| counts[digit] > 0));
        Cell::all(self.size())
            .zip(left)
            .filter(move |&(_, left)| left != all)
    }

    /// Unsettles each proved digit whose count is short of the new `limit`.
    pub(super) fn raise_limit(&mut self, limit: u64) {
        let size = self.size();
        self.limit = limit;
        for (counts, unsettled) in self.counts.chunks(size).zip(&mut self.unsettled) {
            let short = u64::all(size).filter(|digit| (1..limit).contains(&counts[digit]));
            *unsettled |= short.only_if(!self.has_seen_all);
        }
    }

    /// Rules out all but the digits that are `open` in each cell.
    pub(super) fn keep_only(&mut self, open: &[u64]) {
        (self.unsettled.iter_mut().zip(open)).for_each(|(unsettled, open)| *unsettled &= open);
    }

    /// Takes in each cell's digits that are not ruled out, and those of them that are not proved.
    pub(super) fn take_findings(&mut self, findings: impl Iterator<Item = (u64, u64)>) {
        let counts = self.counts.chunks_mut(self.values.len());
        for ((counts, unsettled), (open, wanted)) in counts.zip(&mut self.unsettled).zip(findings) {
            let proved = std::mem::replace(unsettled, wanted) & open & !wanted;
            proved.digits().for_each(|digit| counts[digit] = 1);
        }
    }

    /// Takes in the `tally` of a search that, if it came to its end, saw every solution with an
    /// unsettled digit in any of the cells that it `covers`.
    pub(super) fn take(
        &mut self,
        tally: &[u64],
        outcome: &Outcome,
        covers: impl Iterator<Item = Cell>,
    ) {
        let size = self.size();
        self.steps += outcome.steps();
        for (place, (count, &found)) in self.counts.iter_mut().zip(tally).enumerate() {
            *count = found.max(*count);
            if *count >= self.limit {
                self.unsettled[place / size] &= !u64::only(place % size);
            }
        }
        if outcome.end == End::Exhausted {
            covers.for_each(|cell| self.unsettled[cell.index(size)] = 0);
        }
    }
}
