//! The searches that settle candidates a few at a time.
//!
//! Each cell is probed with only its unsettled values left. Whatever solutions a probe finds count
//! for every cell, and a probe that runs out of them settles its own cell.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::ledger::Survey;
use crate::grid::{Cell, Grid, Mask};
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::solve::budget::GaveUp;
use crate::solve::outcome::{End, Outcome};
use crate::threads::lock;

/// Every cell is probed with few steps before any gets more. A hard one is often settled by
/// another's solutions meanwhile, and a time limit finds the easy ones done.
const FIRST_STEPS: u64 = 500;
const MORE_STEPS_EACH_ROUND: u64 = 8;

/// Counts up to `limit` solutions, and for each cell and digit those that have it.
pub(super) fn tally(solver: &Solver, puzzle: &Puzzle, limit: u64) -> (Vec<u64>, Outcome) {
    let (size, values) = (puzzle.size(), puzzle.value_set());
    let tally = Mutex::new(vec![0; size.pow(3)]);
    let visit = |solution: &Grid| {
        let digits = (solution.values().iter()).filter_map(|&value| values.digit(value));
        let mut tally = lock(&tally);
        (tally.chunks_mut(size).zip(digits)).for_each(|(counts, digit)| counts[digit] += 1);
    };
    let outcome = solver.count_visiting(puzzle, limit, Some(&visit));
    (std::mem::take(&mut lock(&tally)), outcome)
}

pub(super) struct Probes<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    survey: &'a Mutex<Survey>,
    first_steps: u64,
}

impl<'a> Probes<'a> {
    pub(super) fn new(solver: &'a Solver, puzzle: &'a Puzzle, survey: &'a Mutex<Survey>) -> Self {
        let for_each_solution = FIRST_STEPS + 2 * puzzle.size().pow(2) as u64;
        let first_steps = for_each_solution.saturating_mul(lock(survey).limit);
        Self {
            solver,
            puzzle,
            survey,
            first_steps,
        }
    }

    /// Probes until everything is settled, or a limit of the solver is reached.
    pub(super) fn run(&self) {
        let mut steps = self.first_steps;
        loop {
            let cells: Vec<Cell> = lock(self.survey)
                .unsettled()
                .map(|(cell, _)| cell)
                .collect();
            if cells.is_empty() {
                // Another probe may have settled what the one that gave up was after.
                lock(self.survey).gave_up = None;
            }
            if cells.is_empty() || lock(self.survey).gave_up.is_some() {
                return;
            }
            // Where cells are fewer than threads, each search has several.
            let workers = self.solver.threads.min(cells.len());
            let solver = self.solver.clone().threads(self.solver.threads / workers);
            let next = AtomicUsize::new(0);
            crate::threads::run(workers, || {
                let mut reach = self.puzzle.size();
                while let Some(&cell) = cells.get(next.fetch_add(1, Ordering::Relaxed)) {
                    self.settle(cell, &solver, steps, &mut reach);
                }
            });
            steps = steps.saturating_mul(MORE_STEPS_EACH_ROUND);
        }
    }

    /// Probes a cell until it is settled, or a probe of it alone needs more than `steps`.
    ///
    /// A probe holds up to `reach` cells to unsettled digits, so that its solutions settle a digit
    /// in each. That is doubled while it works and halved when it fails, since only a probe of one
    /// cell proves anything by failing.
    fn settle(&self, cell: Cell, solver: &Solver, steps: u64, reach: &mut usize) {
        loop {
            let survey = lock(self.survey);
            let unsettled = survey.unsettled().skip_while(|&(other, _)| other != cell);
            let held: Vec<(Cell, u64)> = unsettled.take(*reach).collect();
            let Some(&(_, digits)) = held.first().filter(|_| survey.gave_up.is_none()) else {
                return;
            };
            let (count, is_alone) = (held.len(), held.len() == 1);
            let steps = if is_alone { steps } else { self.first_steps };
            let narrowed = self.puzzle.narrowed(survey.narrowed().chain(held));
            // Among so many solutions, one of the digits must reach the limit.
            let enough = (survey.limit - 1)
                .saturating_mul(digits.len() as u64)
                .saturating_add(1);
            let steps_left = solver.budget().steps_left_after(survey.steps);
            drop(survey);

            let (tally, outcome) = tally(
                &solver.clone().step_limit(steps.min(steps_left)),
                &narrowed,
                enough,
            );
            let mut survey = lock(self.survey);
            survey.take(&tally, &outcome, is_alone.then_some(cell).into_iter());
            match outcome.end {
                End::ReachedLimit => *reach = 2 * count,
                End::GaveUp(reason) if reason != GaveUp::StepLimit || steps_left <= steps => {
                    survey.gave_up = Some(reason);
                }
                _ if is_alone => return,
                _ => *reach = count / 2,
            }
        }
    }
}
