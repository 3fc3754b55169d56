//! Sixteen nodes of one puzzle: how they propagate, fail and guess.

use super::LANES;
use super::branch::Brancher;
use super::cells::{Cells, Lane};
use super::compile::{self, Program};
use super::round::{Round, Survey};
use super::rules::{self, Propagator};
use super::stack::{Node, Stack};
use crate::grid::{Mask, ValueSet};
use crate::model::{Contradiction, Model};
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::derive::{Derived, Equation};
use crate::solve::leftovers::Leftovers;
use crate::solve::search::Work;
use crate::solve::simd::Path;
use crate::solve::trace;

/// The [effort](Work) of a round for each cell, and of the leftovers for each of theirs.
const CELL_EFFORT: u64 = 40;
const LEFTOVER_EFFORT: u64 = 20;

/// The lanes whose propagation has ended in a round, by how it ended.
#[derive(Default)]
pub(super) struct Ended {
    pub(super) failed: u16,
    pub(super) solved: u16,
    /// These are still busy, and must guess.
    pub(super) stuck: u16,
    /// The cell for each to guess in.
    pub(super) choice: [u16; LANES],
}

#[derive(Clone, Debug)]
pub(in crate::solve) struct Lanes<'p> {
    pub(super) values: &'p ValueSet,
    program: Program,
    leftovers: Leftovers<'p>,
    pub(super) brancher: Brancher,
    path: Path,
    pub(super) cells: Cells,
    nodes: [Node; LANES],
    /// The lanes that are searching.
    pub(super) busy: u16,
    /// The nodes that have a lane, but have not been counted as steps.
    unpaid: u32,
    round_effort: u64,
    pub(super) work: Work,
}

impl<'p> Lanes<'p> {
    pub(in crate::solve) const MAX_SIZE: usize = u16::BITS as usize;

    /// Idle lanes, if the model suits them. They run only the shortest innies and outies.
    pub(in crate::solve) fn new(
        model: &Model<'p>,
        derived: &Derived,
        most_innies: usize,
        path: Path,
    ) -> Option<Self> {
        if model.size > Self::MAX_SIZE {
            return None;
        }
        let mut leftovers = Leftovers::new(model.values, usize::MAX);
        let innies = derived.sums.iter().take(most_innies);
        let innies = Vec::from_iter(innies.map(|sum| Equation::of_sum(sum, model.size)));
        let program = compile::compile(model, &innies, &derived.merged, &mut leftovers)?;
        let (area, propagators) = (program.root.len(), &program.propagators);
        Some(Self {
            values: model.values,
            brancher: Brancher::new(area, propagators),
            path,
            cells: Cells::new(area, rules::scratch_needed(propagators)),
            nodes: Default::default(),
            busy: 0,
            unpaid: 0,
            round_effort: CELL_EFFORT * area as u64
                + propagators.iter().map(Propagator::effort).sum::<u64>(),
            work: Work::default(),
            program,
            leftovers,
        })
    }

    /// What is open before any guess: in each cell, and then in each variable for a total.
    pub(super) fn root(&self) -> &[u16] {
        &self.program.root
    }

    /// The cells of the grid in one lane.
    pub(super) fn grid(&self, lane: usize) -> impl Iterator<Item = u16> {
        self.cells.lane(lane).take(self.values.len().pow(2))
    }

    pub(super) fn candidates(&self, lane: usize) -> u16 {
        self.nodes[lane].candidates
    }

    pub(super) fn empty(&mut self) {
        (self.busy, self.unpaid) = (0, 0);
    }

    /// Gives an idle lane the top node of `stack`. Returns whether there was one.
    pub(super) fn fill(&mut self, lane: usize, stack: &mut Stack) -> bool {
        let count = self.cells.count();
        let Some(node) = stack.pop(count, |cells| self.cells.set_lane(lane, cells)) else {
            return false;
        };
        self.nodes[lane] = node;
        self.busy |= 1 << lane;
        self.unpaid += 1;
        true
    }

    /// Lets every lane propagate once. A lane that fails or is solved becomes idle.
    pub(super) fn run_round(&mut self, budget: &mut Budget) -> Result<Ended, GaveUp> {
        while self.unpaid > 0 {
            budget.step()?;
            self.unpaid -= 1;
        }
        self.work.effort += self.round_effort;
        let survey = self.propagate();
        Ok(self.follow(&survey))
    }

    fn propagate(&mut self) -> Survey {
        let (size, cells) = (self.values.len(), &mut self.cells);
        let (program, brancher) = (&self.program, &self.brancher);
        match size {
            ..=9 => self.path.run_sixteen(Round::<3, 9> {
                size,
                cells,
                program,
                brancher,
            }),
            _ => self.path.run_sixteen(Round::<4, 16> {
                size,
                cells,
                program,
                brancher,
            }),
        }
    }

    /// Sorts the lanes that have failed or stopped changing.
    fn follow(&mut self, survey: &Survey) -> Ended {
        let mut at_rest = 0_u16;
        for (lane, node) in self.nodes.iter_mut().enumerate() {
            let before = std::mem::replace(&mut node.candidates, survey.candidates[lane]);
            at_rest |= u16::from((survey.flaws[lane] != 0) | (node.candidates == before)) << lane;
        }
        let mut ended = Ended {
            choice: survey.choice,
            ..Ended::default()
        };
        for lane in (at_rest & self.busy).digits() {
            let node = self.nodes[lane];
            match self.check(lane, survey) {
                Ok(false) => {}
                Ok(true) => continue,
                Err(Contradiction) => {
                    ended.failed |= 1 << lane;
                    self.work.share += node.share;
                    continue;
                }
            }
            self.brancher.note_success(&node);
            trace::grid(self.values, || self.grid(lane).map(u64::from));
            if usize::from(node.candidates) == self.cells.count() {
                ended.solved |= 1 << lane;
                self.work.share += node.share;
            } else {
                ended.stuck |= 1 << lane;
            }
        }
        self.busy ^= ended.failed | ended.solved;
        ended
    }

    /// Whether the leftovers narrow a lane whose round has ended. It notes any failure.
    fn check(&mut self, lane: usize, survey: &Survey) -> Result<bool, Contradiction> {
        let (node, size) = (&self.nodes[lane], self.values.len());
        if survey.flaws[lane] != 0 {
            let culprit = usize::from(survey.culprit[lane]).checked_sub(1);
            let cells = culprit.map_or(&[][..], |index| &self.program.propagators[index].cells);
            self.brancher.note_failure(node, cells.iter().copied());
            return Err(Contradiction);
        }
        self.work.effort += LEFTOVER_EFFORT * self.leftovers.cell_count() as u64;
        let cells = &mut self.cells;
        (self.leftovers.propagate(&mut Lane { cells, lane, size })).map_err(|cells| {
            let indices = cells.iter().map(|cell| cell.index(size) as u8);
            self.brancher.note_failure(node, indices);
            Contradiction
        })
    }

    /// Tries the digit that `pick` takes from those open in `cell`, and leaves the others on `stack`.
    pub(super) fn guess(
        &mut self,
        lane: usize,
        cell: usize,
        pick: impl FnOnce(u16) -> usize,
        stack: &mut Stack,
    ) {
        let (parent, open) = (self.nodes[lane], *self.cells.cell_mut(lane, cell));
        let tried = u16::only(pick(open));
        let others = open ^ tried;
        debug_assert!(others != 0 && others < open, "a guess needs a choice");
        let share = parent.share / open.len() as f64;
        let child = |left: usize, removed: usize| Node {
            guessed: Some(cell as u8),
            has_placed: left == 1,
            share: share * left as f64,
            inherited: parent.candidates,
            candidates: parent.candidates - removed as u16,
        };
        stack.push(child(others.len(), 1), self.cells.lane(lane))[cell] = others;
        *self.cells.cell_mut(lane, cell) = tried;
        self.nodes[lane] = child(1, others.len());
        self.unpaid += 1;
    }
}
