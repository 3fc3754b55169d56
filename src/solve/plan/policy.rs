//! Which search a puzzle starts with, and which takes over when that one stalls.

use super::race::Allowance;
use super::thresholds::Thresholds;
use crate::model::{Model, Operator, Primitive, Relation};
use crate::puzzle::Puzzle;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::classic::Single;
use crate::solve::derive::{Derived, Equation};
use crate::solve::engine;
use crate::solve::learn::Learner;
use crate::solve::leftovers::{Leftovers, extent};
use crate::solve::lockstep::{Lanes, Lockstep};
use crate::solve::search::{Boxed, Remainder};
use crate::solve::simd::Path;
use crate::solve::tiling::Pieces;

pub(super) const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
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

/// A search, and when to stop trusting it.
pub(super) struct Turn<'p> {
    pub(super) stage: Stage,
    pub(super) search: Boxed<'p>,
    pub(super) terms: Terms,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    /// The dead ends in a row after which the next search takes over, and starts again.
    pub(super) patience: u64,
    /// The same for clause learning to go on from the same place, when nothing can start again.
    pub(super) resume_after: u64,
    pub(super) may_restart: bool,
    /// What clause learning may have beside it.
    pub(super) allowance: Option<Allowance>,
}

impl<'p> Turn<'p> {
    pub(super) fn new(stage: Stage, search: Boxed<'p>, patience: u64) -> Self {
        let terms = Terms {
            patience,
            resume_after: NEVER,
            may_restart: false,
            allowance: None,
        };
        Self {
            stage,
            search,
            terms,
        }
    }
}

/// What the plan goes by.
#[derive(Clone, Copy)]
pub(super) struct Policy<'p> {
    pub(super) puzzle: &'p Puzzle,
    pub(super) thresholds: &'static Thresholds,
    /// Whether to use no kernel, and learn no clause.
    pub(super) is_engine_only: bool,
}

impl<'p> Policy<'p> {
    pub(super) fn first(&self) -> Turn<'p> {
        let thresholds = self.thresholds;
        if self.is_engine_only {
            return self.lean(self.puzzle.model());
        }
        if let Some(search) = Single::new(self.puzzle, self.leftovers(), Path::chosen()) {
            let has_leftovers = search.has_leftovers();
            let mut turn = Turn::new(Stage::Sudoku, Box::new(search), thresholds.sudoku_patience);
            if !has_leftovers {
                turn.terms.patience = NEVER;
                turn.terms.allowance = Some(thresholds.rival_of_sudoku);
            }
            return turn;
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

    pub(super) fn lean(&self, model: Model<'p>) -> Turn<'p> {
        let (thresholds, resume_after) = (self.thresholds, self.patience_before_learning(&model));
        let patience = match self.suits_lanes(&model) {
            true => thresholds.patience_before_lanes,
            false => thresholds.lean_patience,
        };
        let search = engine::search(model.into(), Derived::default(), thresholds.lean_listing);
        let mut turn = Turn::new(Stage::Lean, search, patience);
        turn.terms.resume_after = resume_after;
        turn
    }

    /// What follows the lean engine, unless setting it up shows that no solution is left.
    pub(super) fn stronger(
        &self,
        remainder: Remainder<'p>,
        budget: &Budget,
    ) -> Result<Option<Turn<'p>>, GaveUp> {
        let (thresholds, model) = (self.thresholds, &remainder.model);
        let Some(mut derived) = Derived::of(model).filter(|_| model.can_fill_every_house()) else {
            return Ok(None);
        };
        let allowance = self.allowance(model);
        let mut turn = if let Some(lanes) = self.lanes(model, &derived) {
            let mut turn = Turn::new(Stage::Lockstep, Box::new(Lockstep::new(lanes)), NEVER);
            turn.terms.may_restart = true;
            turn
        } else if !self.is_engine_only && self.is_mostly_houses(model) {
            return self.learning(&remainder, budget).map(Some);
        } else {
            derived.keep_shortest(thresholds.derived_per_line * model.size);
            let resume_after = self.patience_before_learning(model);
            let search = engine::search(remainder, derived, thresholds.strong_listing);
            let mut turn = Turn::new(Stage::Strong, search, NEVER);
            turn.terms.resume_after = resume_after;
            turn
        };
        turn.terms.allowance = allowance;
        Ok(Some(turn))
    }

    fn suits_lanes(&self, model: &Model<'_>) -> bool {
        // The engine's tables are better for products and the like.
        let tabled = |relation: &Relation<'_>| match relation.primitive {
            Primitive::Cage(cage) if cage.operator() != Operator::Add => cage.cells().len(),
            _ => 0,
        };
        !self.is_engine_only
            && model.size <= Lanes::MAX_SIZE
            && model.relations.iter().map(tabled).sum::<usize>() <= self.few_cells()
    }

    fn lanes(&self, model: &Model<'p>, derived: &Derived) -> Option<Lanes<'p>> {
        let most = self.thresholds.derived_in_lockstep;
        (self.suits_lanes(model)).then(|| Lanes::new(model, derived, most, Path::chosen()))?
    }

    fn allowance(&self, model: &Model<'_>) -> Option<Allowance> {
        let is_sum = |relation: &&Relation<'_>| Equation::of(&relation.primitive, model).is_some();
        let in_sums: usize = model
            .relations
            .iter()
            .filter(is_sum)
            .map(|sum| sum.cells().len())
            .sum();
        match in_sums > self.few_cells() {
            _ if self.is_engine_only => None,
            true => Some(self.thresholds.rival_with_sums),
            false => Some(self.thresholds.rival),
        }
    }

    fn patience_before_learning(&self, model: &Model<'_>) -> u64 {
        if self.is_engine_only {
            NEVER
        } else if self.is_mostly_houses(model) {
            self.thresholds.patience_with_houses
        } else {
            self.thresholds.patience_with_cages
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

    pub(super) fn learning(
        &self,
        remainder: &Remainder<'p>,
        budget: &Budget,
    ) -> Result<Turn<'p>, GaveUp> {
        let search = Learner::new(remainder, self.is_mostly_houses(&remainder.model), budget)?;
        Ok(Turn::new(Stage::Learning, Box::new(search), NEVER))
    }

    /// Clause learning on the whole puzzle, to take turns with another search.
    pub(super) fn rival(&self, allowance: Allowance, budget: &Budget) -> Result<Turn<'p>, GaveUp> {
        let mut model = self.puzzle.model();
        if let Some(open) = engine::narrowed(&model, self.thresholds.lean_listing, budget) {
            model.open = open;
        }
        if !model.can_fill_every_house() {
            model.open[0] = 0;
        }
        let mut turn = self.learning(&model.into(), budget)?;
        turn.terms.allowance = Some(allowance);
        Ok(turn)
    }
}
