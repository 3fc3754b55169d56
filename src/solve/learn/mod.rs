//! Conflict-driven clause learning (CDCL) with restarts, for puzzles on which a tree search stalls.
//!
//! Restarts must not find a solution twice. The first few solutions are each ruled out by a
//! clause. That would take memory without bound, so later ones are local like a tree: their
//! decisions become a `path` that every restart follows, and its last open branch is flipped.

mod analysis;
mod beliefs;
mod clauses;
mod encode;
mod formula;
mod groups;
mod literal;
mod order;
mod target;
mod trail;

use analysis::Analysis;
use beliefs::Beliefs;
use formula::Formula;
use literal::Literal;
use target::Target;
use trail::{Conflict, Reason};

use super::budget::{Budget, GaveUp};
use super::search::{Boxed, Placement, Progress, Remainder, Search, Work};
use super::trace;
use crate::grid::{Grid, Mask};

/// The solutions to rule out by clauses.
const MAX_BLOCKED: u32 = 8;

/// Learned clauses are halved when they reach a number that starts here, or this many literals.
const FIRST_CAPACITY: usize = 4000;
const CAPACITY_STEP: usize = 300;
const MAX_CAPACITY: usize = 100_000;
const MAX_LEARNED_LITERALS: usize = 8 << 20;

/// The conflicts in the shortest run between restarts.
const RESTART_UNIT: u64 = 128;

/// For this many conflicts every decision places a digit, which finds an easy solution soonest.
/// After that it follows the target. Without one it rules a digit out, which leads to shorter
/// clauses and a shorter proof.
const BOLD_CONFLICTS: u64 = 3000;

#[derive(Clone, Copy, Debug)]
struct Branch {
    literal: Literal,
    /// Whether its opposite is still to be searched.
    is_open: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Learner<'p> {
    formula: Formula<'p>,
    analysis: Analysis,
    beliefs: Option<Beliefs>,
    target: Option<Target>,
    /// Branch number k is the decision of level k + 1.
    path: Vec<Branch>,
    is_at_solution: bool,
    blocked: u32,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    capacity: usize,
}

impl<'p> Learner<'p> {
    /// Searches the remainder's model outside its nogoods. [Beliefs](beliefs) see only houses, so
    /// they are of use only where those are nearly all that there is. A [target] is not of use there.
    pub(super) fn new(
        Remainder { model, nogoods, .. }: &Remainder<'p>,
        is_mostly_houses: bool,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let mut formula = encode::encode(model, budget)?;
        for nogood in nogoods {
            let absent = |&(cell, digit): &Placement| !formula.cell(cell)[digit];
            formula.add_clause(nogood.iter().map(absent).collect::<Vec<_>>());
        }
        Ok(Self {
            beliefs: is_mostly_houses
                .then(|| Beliefs::new(model, &formula))
                .flatten(),
            target: (!is_mostly_houses).then(|| Target::new(formula.order.variable_count())),
            formula,
            analysis: Analysis::default(),
            path: Vec::new(),
            is_at_solution: false,
            blocked: 0,
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            capacity: FIRST_CAPACITY,
        })
    }

    fn learn(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        if let Some(target) = &mut self.target {
            target.note_conflict(&self.formula.trail);
        }
        let Some(level) = self
            .analysis
            .run(&mut self.formula, conflict, self.conflicts)
        else {
            self.formula.is_refuted = true;
            return;
        };
        self.formula.backtrack(level);
        let clause = &self.analysis.clause;
        let reason = match clause.len() {
            1 => Reason::Decision,
            _ => self
                .formula
                .clauses
                .add(clause, self.analysis.glue, self.conflicts),
        };
        let trail = &mut self.formula.trail;
        debug_assert!(trail.is_open(clause[0]));
        debug_assert!(clause[1..].iter().all(|&literal| trail.is_false(literal)));
        let _ = trail.assign(clause[0], reason);
    }

    /// Restarts to drop clauses once there are too many, and otherwise after runs of conflicts
    /// whose lengths follow Luby's sequence: 1, 1, 2, 1, 1, 2, 4…
    fn restart_if_due(&mut self) {
        let (count, literals) = self.formula.clauses.learned;
        if count >= self.capacity || literals >= MAX_LEARNED_LITERALS {
            self.formula.backtrack(0);
            self.formula
                .clauses
                .reduce(&self.formula.trail, self.conflicts);
            self.capacity = (self.capacity + CAPACITY_STEP).min(MAX_CAPACITY);
        } else if self.conflicts >= self.next_restart {
            self.formula.backtrack(self.path.len());
            self.restarts += 1;
            let mut index = self.restarts;
            while !(index + 1).is_power_of_two() {
                index -= (1 << index.ilog2()) - 1;
            }
            self.next_restart = self.conflicts + RESTART_UNIT * index.div_ceil(2);
        }
    }

    fn choose(&mut self) -> Option<Literal> {
        let Formula { order, trail, .. } = &mut self.formula;
        let literal = order.best(|literal| trail.is_open(literal))?;
        let is_bold = self.conflicts < BOLD_CONFLICTS;
        Some(match (&mut self.beliefs, &self.target) {
            (Some(beliefs), _) if is_bold => beliefs.likeliest_beside(literal, &self.formula),
            _ if is_bold => literal,
            (_, Some(target)) => target.side_of(literal),
            _ => !literal,
        })
    }

    fn block_solution(&mut self) {
        let trail = &self.formula.trail;
        if let Some(target) = &mut self.target {
            target.offer(&trail.literals);
        }
        let decisions: Vec<Literal> = trail.levels[self.path.len()..]
            .iter()
            .map(|&start| trail.literals[start])
            .collect();
        if self.blocked < MAX_BLOCKED && self.path.is_empty() {
            self.blocked += 1;
            self.formula.backtrack(0);
            self.formula
                .add_clause(decisions.into_iter().rev().map(|literal| !literal));
        } else {
            self.path
                .extend(decisions.into_iter().map(|literal| Branch {
                    literal,
                    is_open: true,
                }));
            self.flip_last_open_branch();
        }
    }

    fn flip_last_open_branch(&mut self) {
        let Some(last) = self.path.iter().rposition(|branch| branch.is_open) else {
            self.formula.is_refuted = true;
            return;
        };
        self.path.truncate(last + 1);
        self.path[last] = Branch {
            literal: !self.path[last].literal,
            is_open: false,
        };
        self.formula.backtrack(last);
    }

    fn digits(&self) -> impl Iterator<Item = u64> {
        (0..self.formula.values.len().pow(2)).map(|cell| self.formula.open_digits(cell))
    }
}

impl<'p> Search<'p> for Learner<'p> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp> {
        if std::mem::take(&mut self.is_at_solution) {
            self.block_solution();
        }
        while !self.formula.is_refuted {
            budget.step()?;
            if let Some(conflict) = self.formula.propagate(budget)? {
                self.learn(conflict);
                if self.formula.is_refuted {
                    break;
                }
                return Ok(Progress::DeadEnds(1));
            }
            trace::grid(self.formula.values, || self.digits());
            self.restart_if_due();
            let level = self.formula.level();
            let next = self.path.get(level).map(|branch| branch.literal);
            match next.or_else(|| self.choose()) {
                Some(literal) if self.formula.trail.is_false(literal) => {
                    self.path.truncate(level + 1);
                    self.flip_last_open_branch();
                }
                Some(literal) => self.formula.decide(literal),
                None => {
                    self.is_at_solution = true;
                    return Ok(Progress::Solution);
                }
            }
        }
        Ok(Progress::Exhausted)
    }

    fn solution(&self) -> Grid {
        Grid::from_digits(self.formula.values, self.digits().map(Mask::lowest))
    }

    fn take_work(&mut self) -> Work {
        Work {
            effort: std::mem::take(&mut self.formula.effort),
            share: 0.0,
        }
    }

    fn split(&mut self) -> Option<Boxed<'p>> {
        if self.is_at_solution || self.formula.is_refuted {
            return None;
        }
        let Some(first) = self.path.iter().position(|branch| branch.is_open) else {
            // With no branch to give away, the first free decision divides the rest.
            let start = *self.formula.trail.levels.get(self.path.len())?;
            let literal = self.formula.trail.literals[start];
            self.formula.backtrack(0);
            self.path
                .drain(..)
                .for_each(|branch| self.formula.add_clause([branch.literal]));
            let mut other = self.clone();
            self.formula.add_clause([literal]);
            other.formula.add_clause([!literal]);
            return Some(Box::new(other));
        };
        let mut other = self.clone();
        other.path.truncate(first + 1);
        other.flip_last_open_branch();
        self.path[first].is_open = false;
        Some(Box::new(other))
    }
}
