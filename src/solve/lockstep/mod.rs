//! One hard puzzle in sixteen lanes: each holds another node of the same search tree.
//!
//! The lanes propagate in lockstep, on a 9×9 or 16×16 Sudoku or a 9×9 Killer. A lane that guesses
//! leaves the opposite guess on a stack that all share, and a lane that fails takes the top one.
//! There are as many lanes on every processor, so that all find solutions in the same order.

mod boxes;
mod branch;
mod cells;
mod round;
mod sums;

use branch::Brancher;
use cells::{Cells, Lane};
use round::{Round, Survey};
use sums::Sum;

use super::budget::{Budget, GaveUp};
use super::leftovers::Leftovers;
use super::search::{Boxed, Progress, Remainder, Search};
use super::simd::Path;
use super::trace;
use crate::grid::{Grid, Mask};
use crate::model::{Contradiction, DigitSum, Model};

const LANES: usize = 16;

/// What is known of a node besides its cells.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The cell that it differs from its parent in, and whether it places a digit there.
    guessed: Option<u8>,
    has_placed: bool,
    /// The number of candidates in its parent, and in itself before the last round.
    inherited: u16,
    candidates: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Lockstep<'p> {
    model: Model<'p>,
    sums: Vec<Sum>,
    leftovers: Leftovers<'p>,
    brancher: Brancher,
    path: Path,
    cells: Cells,
    nodes: [Node; LANES],
    /// The lanes that are searching, and those that hold a solution to report.
    busy: u16,
    solved: u16,
    /// The nodes that wait for a lane, and all their cells.
    stack: Vec<Node>,
    stacked_cells: Vec<u16>,
    /// The nodes that have a lane, but have not been counted as steps.
    unpaid: u32,
    /// The solution that the search stopped at.
    last: Vec<u16>,
}

impl<'p> Lockstep<'p> {
    /// The search, if the model suits it.
    pub(super) fn new(
        model: &Model<'p>,
        derived: &[DigitSum],
        mut leftovers: Leftovers<'p>,
        path: Path,
    ) -> Option<Self> {
        if !matches!(model.size, 9 | 16) {
            return None;
        }
        let mut boxes = 0;
        for region in model.regions() {
            if let Some(bit) = region.square_box(model.size.isqrt()) {
                boxes |= bit;
            } else if !leftovers.add(&region) {
                return None;
            }
        }
        if boxes != u64::all(model.size) {
            return None;
        }
        let sums = sums::compile(model, derived, &mut leftovers)?;
        let candidates = model.open.iter().map(|open| open.len() as u16).sum();
        Some(Self {
            brancher: Brancher::new(model.open.len(), &sums),
            path,
            cells: Cells::new(model.open.len(), path),
            nodes: Default::default(),
            busy: 0,
            solved: 0,
            stack: vec![Node {
                guessed: None,
                has_placed: false,
                inherited: candidates,
                candidates,
            }],
            stacked_cells: model.open.iter().map(|&open| open as u16).collect(),
            unpaid: 0,
            last: Vec::new(),
            model: model.clone(),
            sums,
            leftovers,
        })
    }

    pub(super) fn has_sums(&self) -> bool {
        !self.sums.is_empty()
    }

    fn fill_idle_lanes(&mut self) {
        debug_assert_eq!(self.solved, 0, "a solution would be overwritten");
        debug_assert_eq!(
            self.stacked_cells.len(),
            self.stack.len() * self.cells.count()
        );
        for lane in (!self.busy).digits() {
            let Some(node) = self.stack.pop() else { return };
            let start = self.stack.len() * self.cells.count();
            self.cells.set_lane(lane, &self.stacked_cells[start..]);
            self.stacked_cells.truncate(start);
            self.nodes[lane] = node;
            self.busy |= 1 << lane;
            self.unpaid += 1;
        }
    }

    fn propagate(&mut self) -> Survey {
        let (cells, sums, brancher) = (&mut self.cells, &self.sums, &self.brancher);
        match self.model.size {
            9 => self.path.run(Round::<3> {
                cells,
                sums,
                brancher,
            }),
            _ => self.path.run(Round::<4> {
                cells,
                sums,
                brancher,
            }),
        }
    }

    /// Lets each lane that has failed or stopped changing move on. Returns how many have failed.
    fn follow(&mut self, survey: &Survey) -> u32 {
        let (mut ended, mut failures) = (0_u16, 0);
        for (lane, node) in self.nodes.iter_mut().enumerate() {
            let before = std::mem::replace(&mut node.candidates, survey.candidates[lane]);
            ended |= u16::from((survey.flaws[lane] != 0) | (node.candidates == before)) << lane;
        }
        for lane in (ended & self.busy).digits() {
            let node = self.nodes[lane];
            match self.check(lane, survey) {
                Ok(false) => {}
                Ok(true) => continue,
                Err(Contradiction) => {
                    self.busy ^= 1 << lane;
                    failures += 1;
                    continue;
                }
            }
            self.brancher.note_success(&node);
            trace::grid(self.model.values, || self.cells.lane(lane).map(u64::from));
            if usize::from(node.candidates) == self.cells.count() {
                self.busy ^= 1 << lane;
                self.solved |= 1 << lane;
            } else {
                self.guess(lane, survey.choice[lane] as u8);
            }
        }
        failures
    }

    /// Whether the leftovers narrow a lane whose round has ended. It notes any failure.
    fn check(&mut self, lane: usize, survey: &Survey) -> Result<bool, Contradiction> {
        let (node, size) = (&self.nodes[lane], self.model.size);
        if survey.flaws[lane] != 0 {
            let sum = usize::from(survey.passed[lane]).checked_sub(1);
            let cells = sum.map_or(&[][..], |sum| &self.sums[sum].cells);
            self.brancher.note_failure(node, cells.iter().copied());
            return Err(Contradiction);
        }
        let cells = &mut self.cells;
        (self.leftovers.propagate(&mut Lane { cells, lane, size })).map_err(|cells| {
            let indices = cells.iter().map(|cell| cell.index(size) as u8);
            self.brancher.note_failure(node, indices);
            Contradiction
        })
    }

    /// Tries the lowest digit of `cell`, and leaves the others on the stack.
    fn guess(&mut self, lane: usize, cell: u8) {
        let (inherited, start) = (self.nodes[lane].candidates, self.stacked_cells.len());
        self.stacked_cells.extend(self.cells.lane(lane));
        let open = self.cells.cell_mut(lane, cell.into());
        let others = open.without_lowest();
        debug_assert_ne!(others, 0, "a guess needs a choice");
        *open ^= others;
        self.stacked_cells[start + usize::from(cell)] = others;

        let child = |has_placed: bool, removed: usize| Node {
            guessed: Some(cell),
            has_placed,
            inherited,
            candidates: inherited - removed as u16,
        };
        self.stack.push(child(!others.has_choice(), 1));
        self.nodes[lane] = child(true, others.len());
        self.unpaid += 1;
    }
}

impl<'p> Search<'p> for Lockstep<'p> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp> {
        loop {
            if let Some(lane) = self.solved.digits().next() {
                self.solved ^= 1 << lane;
                self.last = self.cells.lane(lane).collect();
                return Ok(Progress::Solution);
            }
            self.fill_idle_lanes();
            if self.busy == 0 {
                return Ok(Progress::Exhausted);
            }
            while self.unpaid > 0 {
                budget.step()?;
                self.unpaid -= 1;
            }
            let survey = self.propagate();
            let failures = self.follow(&survey);
            if failures > 0 && (self.busy != 0 || !self.stack.is_empty()) {
                return Ok(Progress::DeadEnds(failures));
            }
        }
    }

    fn solution(&self) -> Grid {
        Grid::from_digits(
            self.model.values,
            self.last.iter().map(|open| open.lowest()),
        )
    }

    /// The node at the bottom of the stack is the nearest to the root.
    fn split(&mut self) -> Option<Boxed<'p>> {
        self.stack.first()?;
        let stack = vec![self.stack.remove(0)];
        let stacked_cells = self.stacked_cells.drain(..self.cells.count()).collect();
        Some(Box::new(Self {
            stack,
            stacked_cells,
            busy: 0,
            solved: 0,
            unpaid: 0,
            ..self.clone()
        }))
    }

    fn remainder(&mut self) -> Option<Remainder<'p>> {
        Some(self.model.clone().into())
    }
}
