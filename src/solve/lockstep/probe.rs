//! Settles sixteen candidates at a time. Each is placed, and has a search tree of its own.
//!
//! A solution proves every candidate in it, so guesses prefer the digits that are still wanted. A
//! tree without one rules its candidate out, for all the others too. A lane with no candidate left
//! to start on helps another.

use super::LANES;
use super::lanes::{Ended, Lanes};
use super::stack::Stack;
use crate::grid::Mask;
use crate::solve::budget::{Budget, GaveUp};

/// A probe is put off after this many dead ends, and this share of all so far. So an unlucky first
/// guess costs little, and yet the limit soon grows to whatever the proofs need.
const FIRST_PATIENCE: u64 = 16;
const PATIENCE_DIVISOR: u64 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Goal {
    #[default]
    None,
    /// To propagate what has been ruled out, with no guess.
    Root,
    /// A cell, and one digit as a mask.
    Candidate(usize, u16),
}

#[derive(Debug, Default)]
struct Probe {
    goal: Goal,
    stack: Stack,
    /// The lanes that hold its nodes.
    lanes: u16,
    dead_ends: u64,
}

pub(in crate::solve) struct Prober<'p> {
    lanes: Lanes<'p>,
    probes: [Probe; LANES],
    /// For each lane, the index of its probe.
    owners: [usize; LANES],
    /// For each cell and variable: the digits that are not ruled out, those that are not proved
    /// either, and those that have had a probe in this pass.
    open: Vec<u16>,
    wanted: Vec<u16>,
    tried: Vec<u16>,
    /// Whether something was ruled out after the root last propagated.
    is_root_stale: bool,
    /// Whether every wanted candidate is being probed.
    has_started_all: bool,
    dead_ends: u64,
    /// Those since a candidate was last settled.
    in_a_row: u64,
}

impl<'p> Prober<'p> {
    /// Takes the digits to settle in each cell of the grid.
    pub(in crate::solve) fn new(lanes: Lanes<'p>, wanted: &[u64]) -> Self {
        let open = lanes.root().to_vec();
        let wanted = wanted
            .iter()
            .map(|&digits| digits as u16)
            .chain(std::iter::repeat(0));
        Self {
            wanted: open
                .iter()
                .zip(wanted)
                .map(|(open, wanted)| open & wanted)
                .collect(),
            tried: vec![0; open.len()],
            open,
            lanes,
            probes: Default::default(),
            owners: [0; LANES],
            is_root_stale: true,
            has_started_all: false,
            dead_ends: 0,
            in_a_row: 0,
        }
    }

    /// For each cell, the digits that are not ruled out, and those of them that are still wanted.
    pub(in crate::solve) fn findings(&self) -> impl Iterator<Item = (u64, u64)> {
        (self.open.iter().zip(&self.wanted)).map(|(&open, &wanted)| (open.into(), wanted.into()))
    }

    /// Probes until all is settled, or `patience` dead ends in a row have settled nothing.
    pub(in crate::solve) fn run(
        &mut self,
        patience: u64,
        budget: &mut Budget,
    ) -> Result<(), GaveUp> {
        while self.in_a_row < patience {
            for lane in (!self.lanes.busy).digits() {
                if !self.employ(lane) {
                    break;
                }
            }
            if self.lanes.busy == 0 {
                break;
            }
            let ended = self.lanes.run_round(budget)?;
            self.follow(&ended);
        }
        Ok(())
    }

    /// Finds work for an idle lane: in its own probe, or else a new one, or else any.
    fn employ(&mut self, lane: usize) -> bool {
        let has_work = |probe: &Probe| !probe.stack.is_empty();
        let own = Some(self.owners[lane])
            .filter(|&own| has_work(&self.probes[own]) && self.probes[own].lanes == 0);
        let owner =
            (own.or_else(|| self.start())).or_else(|| self.probes.iter().position(has_work));
        let Some(owner) = owner else { return false };
        self.owners[lane] = owner;
        self.probes[owner].lanes |= 1 << lane;
        self.lanes.fill(lane, &mut self.probes[owner].stack)
    }

    /// Starts a probe if there is room and need for one, and returns its index.
    fn start(&mut self) -> Option<usize> {
        let index = self
            .probes
            .iter()
            .position(|probe| probe.goal == Goal::None)?;
        let goal = self.next_goal()?;
        let probe = &mut self.probes[index];
        (probe.goal, probe.dead_ends) = (goal, 0);
        let cells = probe.stack.push_root(&self.open);
        if let Goal::Candidate(cell, digit) = goal {
            cells[cell] = digit;
        }
        Some(index)
    }

    fn next_goal(&mut self) -> Option<Goal> {
        if std::mem::take(&mut self.is_root_stale) {
            return Some(Goal::Root);
        }
        if self.has_started_all {
            return None;
        }
        let goal = self.best_untried().or_else(|| {
            self.tried.fill(0);
            for probe in &self.probes {
                if let Goal::Candidate(cell, digit) = probe.goal {
                    self.tried[cell] |= digit;
                }
            }
            self.best_untried()
        });
        self.has_started_all = goal.is_none();
        goal
    }

    /// Takes a candidate from the cell that a search would guess in first.
    fn best_untried(&mut self) -> Option<Goal> {
        let untried = |cell: usize| self.wanted[cell] & !self.tried[cell];
        let cell = (0..self.wanted.len())
            .filter(|&cell| untried(cell) != 0)
            .max_by_key(|&cell| self.lanes.brancher.score(cell, self.open[cell]))?;
        let digit = u16::only(untried(cell).lowest());
        self.tried[cell] |= digit;
        Some(Goal::Candidate(cell, digit))
    }

    fn follow(&mut self, ended: &Ended) {
        let mut has_news = ended.solved != 0;
        for lane in ended.solved.digits() {
            let solution = self.lanes.cells.lane(lane);
            (self.wanted.iter_mut().zip(solution)).for_each(|(wanted, digit)| *wanted &= !digit);
        }
        for lane in (ended.stuck | ended.solved).digits() {
            let (owner, cell) = (self.owners[lane], ended.choice[lane].into());
            if self.probes[owner].goal == Goal::Root {
                let root = self.lanes.cells.lane(lane);
                (self.open.iter_mut().zip(root)).for_each(|(open, left)| *open &= left);
                self.end(owner);
                has_news = true;
            } else if ended.stuck.contains(lane) {
                let pick = |open| pick(open, self.wanted[cell], lane + cell);
                (self.lanes).guess(lane, cell, pick, &mut self.probes[owner].stack);
            }
        }
        for lane in ended.failed.digits() {
            has_news |= self.fail(lane);
        }
        if has_news {
            self.end_settled();
        }
    }

    /// Returns whether the dead end was its probe's last.
    fn fail(&mut self, lane: usize) -> bool {
        let owner = self.owners[lane];
        let probe = &mut self.probes[owner];
        // It may have been put off, at another lane's dead end in this round.
        if !probe.lanes.contains(lane) {
            return false;
        }
        probe.lanes ^= 1 << lane;
        probe.dead_ends += 1;
        self.dead_ends += 1;
        self.in_a_row += 1;
        let is_exhausted = probe.lanes == 0 && probe.stack.is_empty();
        if is_exhausted {
            match probe.goal {
                Goal::Candidate(cell, digit) => self.open[cell] &= !digit,
                _ => self.open.fill(0),
            }
            self.is_root_stale = probe.goal != Goal::Root;
            self.end(owner);
        } else if probe.dead_ends > FIRST_PATIENCE + self.dead_ends / PATIENCE_DIVISOR {
            self.end(owner);
            self.has_started_all = false;
        }
        is_exhausted
    }

    /// Ends the probes whose candidates are no longer wanted.
    fn end_settled(&mut self) {
        self.in_a_row = 0;
        (self.wanted.iter_mut().zip(&self.open)).for_each(|(wanted, open)| *wanted &= open);
        for index in 0..LANES {
            if let Goal::Candidate(cell, digit) = self.probes[index].goal
                && self.wanted[cell] & digit == 0
            {
                self.end(index);
            }
        }
    }

    fn end(&mut self, index: usize) {
        let probe = &mut self.probes[index];
        probe.goal = Goal::None;
        probe.stack.clear();
        self.lanes.busy &= !std::mem::take(&mut probe.lanes);
    }
}

/// A digit that is `open`, and `wanted` if any is. Lanes that take other `turn`s differ.
fn pick(open: u16, wanted: u16, turn: usize) -> usize {
    let choices = if open & wanted == 0 {
        open
    } else {
        open & wanted
    };
    let later = choices.digits().nth(turn % choices.len());
    later.unwrap_or(choices.lowest())
}
