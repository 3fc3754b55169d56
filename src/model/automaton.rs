//! A finite automaton that reads the digits along a line of cells: the *regular* constraint.
//!
//! It also has a counter, which some transitions raise by one. The counts that can go with a state
//! are the bits of one word, so counting costs no further states.

use smallvec::{SmallVec, smallvec};

use super::candidates::{Candidates, Contradiction};
use crate::grid::{Cell, Mask};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transition {
    /// The digits that it reads.
    pub(crate) digits: u64,
    pub(crate) to: u32,
    /// It applies only at this many of the first cells.
    pub(crate) within: u16,
    pub(crate) counts: bool,
}

/// The digit that an automaton reads between two parts of its line. No grid below 64×64 has it.
pub(crate) const GAP: u64 = 1 << 63;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Automaton {
    cells: SmallVec<[Cell; 9]>,
    /// The place in `cells` of each thing that it reads, or `None` for a gap. It is empty if the
    /// automaton just reads each cell once.
    visits: Vec<Option<usize>>,
    /// The transitions of state k are those from `starts[k]` up to `starts[k + 1]`.
    transitions: Vec<Transition>,
    starts: Vec<usize>,
    /// For each state, the counts with which the line may end in it.
    accepted: Vec<u64>,
}

/// For each state, a set of counts.
type Counts = SmallVec<[u64; 16]>;

/// The states that some digits lead to, each with a count, in order.
type Reached = SmallVec<[(u32, u32); 4]>;

impl Automaton {
    /// An automaton with no state yet. The cells must all differ.
    pub(crate) fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            cells: cells.into_iter().collect(),
            visits: Vec::new(),
            transitions: Vec::new(),
            starts: vec![0],
            accepted: Vec::new(),
        }
    }

    /// The same for a line in `parts` with a [`GAP`] between them, which may revisit a cell.
    pub(crate) fn along(parts: &[Vec<Cell>]) -> Self {
        let (cells, places) = Cell::deduplicated(&parts.concat());
        let (mut places, mut visits) = (places.into_iter(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            visits.extend((index > 0).then_some(None));
            visits.extend(places.by_ref().take(part.len()).map(Some));
        }
        if visits.len() == cells.len() {
            visits.clear();
        }
        Self {
            visits,
            ..Self::new(cells)
        }
    }

    /// Adds the next state, in which the line may end with any count of `accepted`. The automaton
    /// starts in state 0, with a count of 0.
    pub(crate) fn add_state(&mut self, accepted: u64, from: impl IntoIterator<Item = Transition>) {
        self.transitions.extend(from);
        self.starts.push(self.transitions.len());
        self.accepted.push(accepted);
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn transitions(&self, state: usize) -> &[Transition] {
        &self.transitions[self.starts[state]..self.starts[state + 1]]
    }

    /// Adds to `after` what reading one of `open` at `position` makes of `before`.
    #[inline(always)]
    fn step(&self, position: usize, open: u64, before: &[u64], after: &mut [u64]) {
        for (state, &counts) in before.iter().enumerate() {
            if counts != 0 {
                for transition in self.transitions(state) {
                    let applies = transition.reads(position, open) != 0;
                    after[transition.to as usize] |=
                        (counts << u32::from(transition.counts)).only_if(applies);
                }
            }
        }
    }

    /// What it reads where each cell has the digits that `open` gives.
    fn visited(&self, open: impl Fn(usize) -> u64) -> SmallVec<[u64; 16]> {
        match self.visits.is_empty() {
            true => (0..self.cells.len()).map(open).collect(),
            false => (self.visits.iter().map(|visit| visit.map_or(GAP, &open))).collect(),
        }
    }

    /// The cell of each thing that it reads, or `None` for a gap.
    pub(super) fn line(&self) -> Vec<Option<Cell>> {
        match self.visits.is_empty() {
            true => self.cells.iter().copied().map(Some).collect(),
            false => (self
                .visits
                .iter()
                .map(|visit| visit.map(|place| self.cells[place])))
            .collect(),
        }
    }

    pub(super) fn start(&self) -> Reached {
        smallvec![(0, 0)]
    }

    /// Where reading `digit`, which is a mask, at `position` leads.
    pub(super) fn read(&self, reached: &Reached, position: usize, digit: u64) -> Reached {
        let mut next = Reached::new();
        for &(state, count) in reached {
            for transition in self.transitions(state as usize) {
                if transition.reads(position, digit) != 0 {
                    next.push((transition.to, count + u32::from(transition.counts)));
                }
            }
        }
        next.sort_unstable();
        next.dedup();
        next
    }

    pub(super) fn may_end(&self, reached: &Reached) -> bool {
        (reached.iter())
            .any(|&(state, count)| self.accepted[state as usize].unbounded_shr(count) & 1 == 1)
    }

    pub(super) fn accepts(&self, digits: &[u8]) -> bool {
        let line = self.visited(|place| 1 << digits[place]);
        // Most automata never have a choice, and one state is much cheaper to follow than a set.
        let (mut state, mut count, mut position) = (0, 0, 0);
        while let Some(&digit) = line.get(position) {
            let transitions = self.transitions(state as usize).iter();
            let mut ways = transitions.filter(|transition| transition.reads(position, digit) != 0);
            let (Some(way), None) = (ways.next(), ways.next()) else {
                break;
            };
            (state, count, position) = (way.to, count + u32::from(way.counts), position + 1);
        }
        let read = |reached, (position, &digit)| self.read(&reached, position, digit);
        let rest = line.iter().enumerate().skip(position);
        self.may_end(&rest.fold(smallvec![(state, count)], read))
    }

    pub(crate) fn propagate(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        if self.visits.is_empty() {
            return self.sweep(cells);
        }
        let mut open = self.visited(|place| cells.digits(place));
        self.sweep(&mut Candidates::new(cells.value_set(), &mut open))?;
        (self.visits.iter().zip(open))
            .try_for_each(|(visit, kept)| visit.map_or(Ok(()), |place| cells.narrow(place, kept)))
    }

    /// Keeps exactly the digits of the lines that it accepts.
    ///
    /// A sweep forwards finds the states that the start can reach at each cell, and a sweep
    /// backwards those that can reach the end. A digit is on an accepted line if it takes one of
    /// the first to one of the second.
    fn sweep(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        let (states, length) = (self.accepted.len(), cells.positions().len());
        let mut reached: SmallVec<[u64; 128]> = smallvec![0; length * states];
        reached[0] = 1;
        for position in 1..length {
            let (before, after) = reached[(position - 1) * states..].split_at_mut(states);
            self.step(position - 1, cells.digits(position - 1), before, after);
        }

        let mut useful = Counts::from_slice(&self.accepted);
        for (position, reached) in reached.chunks_mut(states).enumerate().rev() {
            let (open, mut kept) = (cells.digits(position), 0);
            for (state, counts) in reached.iter_mut().enumerate() {
                if *counts != 0 {
                    let mut all = 0;
                    for transition in self.transitions(state) {
                        let digits = transition.reads(position, open);
                        let onward = useful[transition.to as usize] >> u32::from(transition.counts);
                        kept |= digits.only_if(*counts & onward != 0);
                        all |= onward.only_if(digits != 0);
                    }
                    *counts &= all;
                }
            }
            useful.copy_from_slice(reached);
            cells.narrow(position, kept)?;
        }
        Ok(())
    }
}

impl Transition {
    /// One that applies at every cell, and does not count.
    pub(crate) fn new(digits: u64, to: usize) -> Self {
        Self {
            digits,
            to: to as u32,
            within: u16::MAX,
            counts: false,
        }
    }

    /// The digits of `open` that it can read at `position`.
    #[inline(always)]
    fn reads(&self, position: usize, open: u64) -> u64 {
        (self.digits & open).only_if(position < self.within.into())
    }
}
