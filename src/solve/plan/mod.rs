//! The search of one puzzle, which is never stuck for long in the wrong algorithm.
//!
//! ```text
//! Sudoku ─┐                 ┌─ Lockstep, in turns with Learning
//! Tiling ─┴─ Lean engine ───┼─ Strong, in turns with Learning
//!                           └─ Learning
//! ```
//!
//! Each search to the right costs more to set up and prunes more. A puzzle starts at the first
//! that suits it ([`policy`]), and *hands over* after a number of dead ends in a row. A tree search
//! that has covered little of its tree *restarts* ([`run`]), with what it has learned about where
//! to guess, and takes turns with clause learning ([`race`]). Every number is in [`thresholds`].
//!
//! All of this covers ground that was searched before, so the plan skips the solutions that it has
//! [reported]. When there are too many to remember, only the engine can still hand over, as it can
//! tell clause learning exactly what it has searched.

mod policy;
mod race;
mod reported;
mod run;
#[cfg(test)]
mod tests;
mod thresholds;

use policy::{NEVER, Policy, Stage, Turn};
pub(super) use race::Side;
use reported::{Find, Reported};
pub(super) use thresholds::{TUNED, Thresholds};

use super::budget::{Budget, GaveUp};
use super::outcome::End;
use super::search::{Boxed, Progress};
use crate::grid::Grid;
use crate::puzzle::Puzzle;

/// The search of one puzzle through all its stages, or one thread's part of that.
pub(super) struct Plan<'p> {
    policy: Policy<'p>,
    turn: Turn<'p>,
    side: Side,
    /// The search of the other side, while it waits for its turn.
    waiting: Option<Box<Turn<'p>>>,
    tally: Tally,
    reported: Reported,
    visit: Option<Visit<'p>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    /// The dead ends since the last solution or hand-over, and since the last review.
    in_a_row: u64,
    unreviewed: u64,
}

/// Why [`Plan::advance_to_change`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Event {
    Solution,
    End,
    HandOver,
    Restart,
    NextTurn,
}

/// Is shown each solution that a plan counts, on whichever thread finds it.
pub(super) type Visit<'p> = &'p (dyn Fn(&Grid) + Sync);

impl<'p> Plan<'p> {
    /// With `is_engine_only` it uses no kernel, and learns no clause.
    pub(super) fn new(
        puzzle: &'p Puzzle,
        thresholds: &'static Thresholds,
        is_engine_only: bool,
    ) -> Self {
        let policy = Policy {
            puzzle,
            thresholds,
            is_engine_only,
        };
        Self::starting(policy, policy.first())
    }

    /// A plan that keeps to one search.
    pub(super) fn only(puzzle: &'p Puzzle, search: Boxed<'p>) -> Self {
        let policy = Policy {
            puzzle,
            thresholds: &TUNED,
            is_engine_only: false,
        };
        Self::starting(policy, Turn::new(Stage::Chosen, search, NEVER))
    }

    fn starting(policy: Policy<'p>, turn: Turn<'p>) -> Self {
        Self {
            policy,
            turn,
            side: Side::Main,
            waiting: None,
            tally: Tally::default(),
            reported: Reported::new(policy.thresholds.remembered_solutions),
            visit: None,
        }
    }

    pub(super) fn visiting(self, visit: Option<Visit<'p>>) -> Self {
        Self { visit, ..self }
    }

    /// Moves to the next solution, and says whether there was one.
    pub(super) fn advance(&mut self, budget: &mut Budget) -> Result<bool, GaveUp> {
        loop {
            match self.advance_to_change(budget)? {
                Event::Solution => return Ok(true),
                Event::End => return Ok(false),
                Event::HandOver | Event::Restart | Event::NextTurn => {}
            }
        }
    }

    #[inline]
    fn advance_to_change(&mut self, budget: &mut Budget) -> Result<Event, GaveUp> {
        loop {
            match self.turn.search.advance(budget)? {
                Progress::Solution => {
                    self.tally.in_a_row = 0;
                    debug_assert_eq!(self.policy.puzzle.verify(&self.solution()), Ok(()));
                    match self
                        .reported
                        .accept(self.side, || self.turn.search.solution())
                    {
                        Find::New => {
                            self.waiting.take_if(|_| !self.reported.allows_restart());
                            return Ok(Event::Solution);
                        }
                        Find::Repeat => {}
                        Find::Lost => return Ok(Event::End),
                    }
                }
                Progress::Exhausted => return Ok(Event::End),
                Progress::DeadEnds(count) => {
                    self.tally.in_a_row += u64::from(count);
                    self.tally.unreviewed += u64::from(count);
                    let (terms, in_a_row) = (&self.turn.terms, self.tally.in_a_row);
                    if !self.reported.allows_restart() {
                        if in_a_row >= terms.resume_after {
                            return self.hand_over(budget);
                        }
                    } else if in_a_row >= terms.patience {
                        return self.hand_over(budget);
                    } else if self.tally.unreviewed >= self.policy.thresholds.review_after
                        && let Some(event) = self.review(budget)?
                    {
                        return Ok(event);
                    }
                }
                Progress::Unsuited => return self.hand_over(budget),
            }
        }
    }

    /// Starts the next search, unless that shows that no solution is left.
    #[cold]
    fn hand_over(&mut self, budget: &Budget) -> Result<Event, GaveUp> {
        let (policy, stalled) = (self.policy, self.turn.stage);
        let remainder =
            (self.turn.search.remainder()).unwrap_or_else(|| policy.puzzle.model().into());
        self.turn = if self.reported.allows_restart() {
            self.reported.restart(None);
            match stalled {
                Stage::Lean => match policy.stronger(remainder, budget)? {
                    Some(turn) => turn,
                    None => return Ok(Event::End),
                },
                _ => policy.lean(remainder.model),
            }
        } else {
            policy.learning(&remainder, budget)?
        };
        log::debug!("{stalled:?} hands over to {:?}", self.turn.stage);
        self.tally = Tally::default();
        Ok(Event::HandOver)
    }

    /// Restarts the search or ends its turn, if either is due.
    #[cold]
    fn review(&mut self, budget: &Budget) -> Result<Option<Event>, GaveUp> {
        let (dead_ends, side) = (std::mem::take(&mut self.tally.unreviewed), self.side);
        let Some(allowance) = self.turn.terms.allowance else {
            return Ok(None);
        };
        let work = self.turn.search.take_work();
        let run = self.reported.run();
        let mut common = self.reported.common();
        if common.has_dropped(side, Some(run)) {
            return Ok(Some(Event::End));
        }
        common.race.note(side, work);
        let is_undecided = common.winner.is_none();
        if is_undecided
            && self.turn.terms.may_restart
            && let Some(next) = common.runs[run].note(dead_ends, work.share, self.policy.thresholds)
        {
            drop(common);
            log::debug!("{:?} restarts", self.turn.stage);
            self.turn.search.restart();
            self.reported.restart(Some(next));
            self.tally = Tally::default();
            return Ok(Some(Event::Restart));
        }
        let gives_way = is_undecided && common.race.is_ahead(side, allowance);
        let needs_rival = gives_way && !std::mem::replace(&mut common.race.has_rival, true);
        drop(common);

        if needs_rival {
            log::debug!("{:?} takes turns with Learning", self.turn.stage);
            self.waiting = Some(self.policy.rival(allowance, budget)?.into());
        }
        let Some(other) = self.waiting.as_mut().filter(|_| gives_way) else {
            return Ok(None);
        };
        std::mem::swap(&mut self.turn, other);
        self.side = side.other();
        Ok(Some(Event::NextTurn))
    }

    /// Counts up to `limit` more solutions, and says why it stopped.
    pub(super) fn count(&mut self, budget: &mut Budget, limit: u64) -> (u64, End) {
        for count in 0..limit {
            match self.advance(budget) {
                Ok(true) => (self.visit.iter()).for_each(|visit| visit(&self.solution())),
                Ok(false) => return (count, End::Exhausted),
                Err(reason) => return (count, End::GaveUp(reason)),
            }
        }
        (limit, End::ReachedLimit)
    }

    /// The solution that [`advance`](Self::advance) stopped at.
    pub(super) fn solution(&self) -> Grid {
        self.turn.search.solution()
    }

    pub(super) fn first_solution(&self) -> Option<&Grid> {
        self.reported.first()
    }

    pub(super) fn into_first_solution(self) -> Option<Grid> {
        self.reported.into_first()
    }

    pub(super) fn side(&self) -> Side {
        self.side
    }

    /// Whether the other side has won, so that the end of this part says nothing.
    pub(super) fn has_lost(&mut self) -> bool {
        let side = self.side;
        self.reported
            .common()
            .winner
            .is_some_and(|winner| winner != side)
    }

    /// Whether the other side should have its thread.
    pub(super) fn gives_way(&mut self) -> bool {
        let (side, allowance) = (self.side, self.turn.terms.allowance);
        let common = self.reported.common();
        common.winner.is_none()
            && allowance.is_some_and(|allowance| common.race.is_ahead(side, allowance))
    }

    /// Gives away the other side's search.
    pub(super) fn take_waiting(&mut self) -> Option<Self> {
        let turn = *self.waiting.take()?;
        Some(self.part(turn, self.side.other()))
    }

    /// Gives away a large part of what is left to search.
    pub(super) fn split(&mut self) -> Option<Self> {
        // The lean engine hands over its own part. Any other hand-over would take back both.
        let may_hand_over = self.turn.terms.patience != NEVER && self.turn.stage != Stage::Lean;
        if may_hand_over && self.reported.allows_restart() {
            return None;
        }
        let search = self.turn.search.split()?;
        Some(self.part(
            Turn {
                search,
                ..self.turn
            },
            self.side,
        ))
    }

    fn part(&mut self, turn: Turn<'p>, side: Side) -> Self {
        Self {
            turn,
            side,
            waiting: None,
            reported: self.reported.share(),
            ..*self
        }
    }
}
