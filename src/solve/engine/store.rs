//! The variables of a search, how to undo changes to them, and which propagators are due.

use smallvec::{SmallVec, smallvec};

use crate::grid::Mask;

/// An index into a [`Store`]. The cells come first, in reading order.
pub(super) type Var = u32;

#[derive(Clone, Debug)]
pub(super) struct Store<M> {
    masks: Vec<M>,
    /// Each change, with the mask from before it.
    trail: Vec<(Var, M)>,
    /// For each variable, `pending.len()` words with a bit for each propagator that reads it.
    watchers: Vec<u64>,
    pending: SmallVec<[u64; 4]>,
    /// The propagator after the one that ran last.
    cursor: usize,
}

impl<M: Mask> Store<M> {
    /// A store with room for `propagators`, of which none is due.
    pub(super) fn new(masks: Vec<M>, propagators: usize) -> Self {
        let words = propagators.div_ceil(64);
        let mut watchers = Vec::with_capacity(masks.capacity() * words);
        watchers.resize(masks.len() * words, 0);
        Self {
            trail: Vec::with_capacity(2 * masks.capacity()),
            masks,
            watchers,
            pending: smallvec![0; words],
            cursor: 0,
        }
    }

    pub(super) fn add(&mut self, mask: M) -> Var {
        self.masks.push(mask);
        (self.watchers).resize(self.masks.len() * self.pending.len(), 0);
        self.masks.len() as Var - 1
    }

    pub(super) fn watch(&mut self, var: Var, propagator: usize) {
        self.watchers[var as usize * self.pending.len() + propagator / 64] |=
            1 << (propagator % 64);
    }

    pub(super) fn masks(&self) -> &[M] {
        &self.masks
    }

    #[inline(always)]
    pub(super) fn get(&self, var: Var) -> M {
        self.masks[var as usize]
    }

    /// Changes a variable that no propagator watches.
    #[inline(always)]
    pub(super) fn set_quietly(&mut self, var: Var, mask: M) {
        let old = std::mem::replace(&mut self.masks[var as usize], mask);
        self.trail.push((var, old));
    }

    /// Changes a variable, and makes its watchers due.
    #[inline(always)]
    pub(super) fn set(&mut self, var: Var, mask: M) {
        self.set_quietly(var, mask);
        match self.pending.as_mut_slice() {
            [pending] => *pending |= self.watchers[var as usize],
            pending => {
                let watchers = &self.watchers[var as usize * pending.len()..][..pending.len()];
                (pending.iter_mut().zip(watchers)).for_each(|(due, watcher)| *due |= watcher);
            }
        }
    }

    /// Keeps only `keep` in a variable, and says whether anything is left.
    #[inline(always)]
    pub(super) fn narrow(&mut self, var: Var, keep: M) -> bool {
        let (old, new) = (self.get(var), self.get(var) & keep);
        if new != old {
            self.set(var, new);
        }
        !new.is_empty()
    }

    pub(super) fn schedule(&mut self, propagator: usize) {
        self.pending[propagator / 64] |= 1 << (propagator % 64);
    }

    pub(super) fn unschedule(&mut self, propagator: usize) {
        self.pending[propagator / 64] &= !(1 << (propagator % 64));
    }

    pub(super) fn resume_at(&mut self, propagator: usize) {
        self.cursor = propagator;
    }

    /// Takes the due propagators in rotation, so that changes pile up before each runs again.
    #[inline(always)]
    pub(super) fn next_due(&mut self) -> Option<usize> {
        let pending = self.pending.as_mut_slice();
        let mut word = self.cursor / 64;
        let mut due = (pending.get(word)).map_or(0, |due| due & u64::MAX << (self.cursor % 64));
        let mut unvisited = pending.len();
        while due == 0 {
            unvisited = unvisited.checked_sub(1)?;
            word = if word + 1 < pending.len() {
                word + 1
            } else {
                0
            };
            due = pending[word];
        }
        pending[word] &= !(1 << due.lowest());
        self.cursor = word * 64 + due.lowest() + 1;
        Some(self.cursor - 1)
    }

    /// A point that [`undo`](Self::undo) can return to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for &(var, old) in self.trail[mark..].iter().rev() {
            self.masks[var as usize] = old;
        }
        self.trail.truncate(mark);
        self.pending.fill(0);
    }
}
