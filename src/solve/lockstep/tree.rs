//! One search tree in all lanes. A lane that guesses leaves the opposite guess on a stack that all
//! share, and a lane that fails takes the top one.

use super::lanes::Lanes;
use super::stack::Stack;
use super::target::Target;
use crate::grid::{Grid, Mask};
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::search::{Boxed, Progress, Search, Work};

pub(in crate::solve) struct Lockstep<'p> {
    lanes: Lanes<'p>,
    stack: Stack,
    target: Target,
    /// The lanes that hold a solution to report, and the one that the search stopped at.
    solved: u16,
    reported: usize,
}

impl<'p> Lockstep<'p> {
    pub(in crate::solve) fn new(lanes: Lanes<'p>) -> Self {
        let target = Target::new(lanes.root().len());
        let mut search = Self::of(lanes, Stack::default(), target);
        search.restart();
        search
    }

    fn of(lanes: Lanes<'p>, stack: Stack, target: Target) -> Self {
        Self {
            lanes,
            stack,
            target,
            solved: 0,
            reported: 0,
        }
    }
}

impl<'p> Search<'p> for Lockstep<'p> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp> {
        let (lanes, stack, target) = (&mut self.lanes, &mut self.stack, &mut self.target);
        loop {
            if let Some(lane) = self.solved.digits().next() {
                self.solved ^= 1 << lane;
                self.reported = lane;
                return Ok(Progress::Solution);
            }
            (!lanes.busy).digits().all(|lane| lanes.fill(lane, stack));
            if lanes.busy == 0 {
                return Ok(Progress::Exhausted);
            }
            let ended = lanes.run_round(budget)?;
            for lane in ended.stuck.digits() {
                let cell = ended.choice[lane].into();
                target.offer(lanes.candidates(lane), lanes.cells.lane(lane));
                lanes.guess(lane, cell, |open| target.pick(cell, open), stack);
            }
            self.solved = ended.solved;
            if ended.failed != 0 && (lanes.busy != 0 || !stack.is_empty()) {
                return Ok(Progress::DeadEnds(ended.failed.count_ones()));
            }
        }
    }

    fn solution(&self) -> Grid {
        let digits = self.lanes.grid(self.reported).map(Mask::lowest);
        Grid::from_digits(self.lanes.values, digits)
    }

    fn split(&mut self) -> Option<Boxed<'p>> {
        let stack = self.stack.split()?;
        let mut lanes = self.lanes.clone();
        lanes.empty();
        lanes.work = Work::default();
        Some(Box::new(Self::of(lanes, stack, self.target.clone())))
    }

    fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.lanes.work)
    }

    fn restart(&mut self) {
        self.stack.clear();
        self.stack.push_root(self.lanes.root());
        self.lanes.empty();
        self.target.renew();
        self.solved = 0;
    }
}
