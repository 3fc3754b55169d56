//! Which search a puzzle starts with, and which takes over when that one stalls.
//!
//! ```text
//! Sudoku ─┐                 ┌─ Lockstep ─┐
//! Tiling ─┴─ Lean engine ───┼─ Strong ───┼─ Learning
//!                           └────────────┘
//! ```
//!
//! Each search to the right costs more to set up and prunes more. A puzzle starts at the first
//! that suits it, and moves on after a number of dead ends in a row. Every such number is in
//! [`thresholds`].
//!
//! Most hand-overs *restart*: the next search covers ground that was searched before, and the
//! plan skips the solutions that it has [reported]. When there are too many to remember, only the
//! engine can still hand over, as it can tell clause learning exactly what it has searched.

mod reported;
#[cfg(test)]
mod tests;
mod thresholds;

use reported::Reported;
pub(super) use thresholds::{TUNED, Thresholds};

use super::budget::{Budget, GaveUp};
use super::classic::Single;
use super::derive::Derived;
use super::engine;
use super::learn::Learner;
use super::leftovers::{Leftovers, extent};
use super::lockstep::Lockstep;
use super::outcome::End;
use super::search::{Boxed, Progress, Remainder};
use super::simd::Path;
use super::tiling::Pieces;
use crate::grid::Grid;
use crate::model::{Model, Primitive, Relation};
use crate::puzzle::Puzzle;

const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Sudoku,
    Tiling,
    /// The engine, with only what the puzzle states.
    Lean,
    /// The engine, with derived sums and products and longer tables.
    Strong,
    Lockstep,
    Learning,
    /// An algorithm that was asked for by name.
    Chosen,
}

/// A search, and the dead ends in a row after which it has stalled.
struct Turn<'p> {
    stage: Stage,
    search: Boxed<'p>,
    /// For a successor that restarts, and for one that goes on from the same place.
    restart_after: u64,
    resume_after: u64,
}

/// What the plan goes by.
#[derive(Clone, Copy)]
struct Policy<'p> {
    puzzle: &'p Puzzle,
    thresholds: &'static Thresholds,
    is_engine_only: bool,
}

impl<'p> Turn<'p> {
    fn new(stage: Stage, search: Boxed<'p>, restart_after: u64) -> Self {
        Self {
            stage,
            search,
            restart_after,
            resume_after: NEVER,
        }
    }
}

impl<'p> Policy<'p> {
    fn first(&self) -> Turn<'p> {
        let thresholds = self.thresholds;
        if self.is_engine_only {
            return self.lean(self.puzzle.model());
        }
        if let Some(search) = Single::new(self.puzzle, self.leftovers()) {
            let patience = match search.has_leftovers() {
                true => thresholds.sudoku_patience_with_leftovers,
                false => thresholds.sudoku_patience,
            };
            return Turn::new(Stage::Sudoku, Box::new(search), patience);
        }
        if let Some(pieces) = Pieces::of(self.puzzle, self.leftovers()) {
            let most = thresholds.tiling_thirds_in_sums * self.puzzle.size().pow(2);
            let patience = match 3 * pieces.cells_in_sums() > most {
                true => thresholds.tiling_patience_with_sums,
                false => thresholds.tiling_patience,
            };
            let search = pieces.into_search(&thresholds.tiling_tries);
            return Turn::new(Stage::Tiling, search, patience);
        }
        self.lean(self.puzzle.model())
    }

    fn lean(&self, model: Model<'p>) -> Turn<'p> {
        let Thresholds {
            lean_patience,
            lean_listing,
            ..
        } = *self.thresholds;
        Turn {
            resume_after: self.patience_before_learning(&model),
            ..Turn::new(
                Stage::Lean,
                engine::search(model.into(), Derived::default(), lean_listing),
                lean_patience,
            )
        }
    }

    /// What follows the lean engine, unless setting it up shows that no solution is left.
    fn stronger(&self, remainder: Remainder<'p>) -> Option<Turn<'p>> {
        let (thresholds, model) = (self.thresholds, &remainder.model);
        if !model.can_fill_every_house() {
            return None;
        }
        let mut derived = Derived::of(model)?;
        let sums = &derived.sums[..derived.sums.len().min(thresholds.derived_in_lockstep)];
        if !self.is_engine_only
            && let Some(search) = Lockstep::new(model, sums, self.leftovers(), Path::chosen())
        {
            // Clause learning never beats it on a Killer.
            let patience = match search.has_sums() {
                true => NEVER,
                false => thresholds.lockstep_patience,
            };
            return Some(Turn::new(Stage::Lockstep, Box::new(search), patience));
        }
        derived.keep_shortest(thresholds.derived_per_line * model.size);
        // The dead ends of the lean engine count too.
        let patience = self.patience_before_learning(model);
        let search = engine::search(remainder, derived, thresholds.strong_listing);
        Some(Turn {
            resume_after: patience.saturating_sub(thresholds.lean_patience),
            ..Turn::new(Stage::Strong, search, NEVER)
        })
    }

    fn patience_before_learning(&self, model: &Model<'_>) -> u64 {
        let is_cage = |relation: &Relation<'_>| matches!(relation.primitive, Primitive::Cage(_));
        if self.is_engine_only {
            NEVER
        } else if self.is_mostly_houses(model) {
            self.thresholds.patience_with_houses
        } else if model.size >= self.thresholds.least_size_to_learn_cages
            || !model.relations.iter().all(is_cage)
        {
            self.thresholds.patience_with_cages
        } else {
            NEVER
        }
    }

    /// The most cells that a few extra clues have between them.
    fn few_cells(&self) -> usize {
        self.puzzle.size().pow(2) * self.thresholds.extra_clue_percent / 100
    }

    fn leftovers(&self) -> Leftovers<'p> {
        Leftovers::new(self.puzzle.value_set(), self.few_cells())
    }

    fn is_mostly_houses(&self, model: &Model<'_>) -> bool {
        let mut before = &[][..];
        let extents = model.relations.iter().map(|relation| {
            extent(
                relation.cells(),
                std::mem::replace(&mut before, relation.cells()),
            )
        });
        extents.sum::<usize>() <= self.few_cells()
    }

    fn learning(&self, remainder: &Remainder<'p>, budget: &Budget) -> Result<Turn<'p>, GaveUp> {
        let search = Learner::new(remainder, self.is_mostly_houses(&remainder.model), budget)?;
        Ok(Turn::new(Stage::Learning, Box::new(search), NEVER))
    }
}

/// The search of one puzzle, through all its stages.
pub(super) struct Plan<'p> {
    policy: Policy<'p>,
    turn: Turn<'p>,
    /// Since the last solution or hand-over.
    dead_ends: u64,
    reported: Reported,
    visit: Option<Visit<'p>>,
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
            dead_ends: 0,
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
            if let Some(found) = self.advance_to_hand_over(budget)? {
                return Ok(found);
            }
        }
    }

    /// As [`advance`](Self::advance), but it also stops, with `None`, after a hand-over.
    #[inline]
    fn advance_to_hand_over(&mut self, budget: &mut Budget) -> Result<Option<bool>, GaveUp> {
        loop {
            match self.turn.search.advance(budget)? {
                Progress::Solution => {
                    self.dead_ends = 0;
                    debug_assert_eq!(self.policy.puzzle.verify(&self.solution()), Ok(()));
                    if self.reported.accept(|| self.turn.search.solution()) {
                        return Ok(Some(true));
                    }
                }
                Progress::Exhausted => return Ok(Some(false)),
                Progress::DeadEnds(count) => {
                    self.dead_ends += u64::from(count);
                    if self.dead_ends >= self.turn.restart_after && self.reported.allows_restart() {
                        return self.hand_over(true, budget);
                    } else if self.dead_ends >= self.turn.resume_after {
                        return self.hand_over(false, budget);
                    }
                }
                Progress::Unsuited => return self.hand_over(true, budget),
            }
        }
    }

    /// Starts the next search, or returns `Some(false)` if that shows that no solution is left.
    #[cold]
    fn hand_over(&mut self, restarts: bool, budget: &Budget) -> Result<Option<bool>, GaveUp> {
        let (policy, stalled) = (self.policy, self.turn.stage);
        let mut remainder =
            (self.turn.search.remainder()).unwrap_or_else(|| policy.puzzle.model().into());
        if restarts {
            self.reported.restart();
        }
        self.turn = match stalled {
            Stage::Sudoku | Stage::Tiling => policy.lean(remainder.model),
            Stage::Lean if restarts => match policy.stronger(remainder) {
                Some(turn) => turn,
                None => return Ok(Some(false)),
            },
            _ => {
                let ahead = self.reported.take_as_nogoods(remainder.model.values);
                remainder.nogoods.extend(ahead);
                policy.learning(&remainder, budget)?
            }
        };
        log::debug!("{stalled:?} hands over to {:?}", self.turn.stage);
        self.dead_ends = 0;
        Ok(None)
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

    pub(super) fn into_first_solution(mut self) -> Option<Grid> {
        self.reported.take_first()
    }

    /// Gives away a large part of what is left to search.
    pub(super) fn split(&mut self) -> Option<Self> {
        // The engine restarts within its own part. Any other search would take back both.
        let may_restart = self.turn.restart_after != NEVER && self.reported.allows_restart();
        if may_restart && self.turn.stage != Stage::Lean {
            return None;
        }
        Some(Self {
            turn: Turn {
                search: self.turn.search.split()?,
                ..self.turn
            },
            reported: self.reported.clone(),
            ..*self
        })
    }
}
