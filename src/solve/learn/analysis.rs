//! Turns a conflict into a short clause that asserts one literal: 1-UIP learning.
//!
//! Each step resolves the clause with the reason of one of its literals, so the clause follows from
//! the formula. It stops at the first unique implication point, where one literal of the last level
//! is left, since then going back makes the clause force that literal's opposite.

use super::formula::Formula;
use super::literal::Literal;
use super::trail::{Conflict, Reason};

/// How deep to look for a proof that a literal adds nothing to a clause.
const MAX_DEPTH: usize = 32;

/// A conflict counts more for a digit that was placed than for one that was ruled out, and less
/// for what was settled before the last decision.
const PLACED_WEIGHT: f32 = 2.0;
const EARLIER_WEIGHT: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause, or implied by it.
    Covered,
    Needed,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Analysis {
    /// The asserted literal, then one of the highest level among the rest.
    pub(super) clause: Vec<Literal>,
    /// The number of levels in the clause, which is its LBD.
    pub(super) glue: u32,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// The variables that the clause's literals directly follow from.
    causes: Vec<usize>,
    has_level: Vec<bool>,
}

impl Analysis {
    /// Learns from `conflict`, and returns the level to go back to, or `None` if there is none.
    pub(super) fn run(
        &mut self,
        formula: &mut Formula<'_>,
        conflict: Conflict,
        now: u64,
    ) -> Option<usize> {
        self.marks.resize(formula.trail.causes.len(), Mark::None);
        self.resolve(formula, conflict, now)?;
        self.reward(formula);

        self.has_level.clear();
        self.has_level.resize(formula.level() + 1, false);
        (self.clause.iter())
            .for_each(|&literal| self.has_level[formula.trail.level_of(literal)] = true);
        let mut clause = std::mem::take(&mut self.clause);
        let asserted = clause[0];
        clause.retain(|&literal| literal == asserted || !self.follows(formula, literal, 0));
        self.marked
            .drain(..)
            .for_each(|variable| self.marks[variable] = Mark::None);

        let is_new_level = |literal: &&Literal| {
            std::mem::take(&mut self.has_level[formula.trail.level_of(**literal)])
        };
        self.glue = clause.iter().filter(is_new_level).count() as u32;
        let second = (1..clause.len()).max_by_key(|&index| formula.trail.level_of(clause[index]));
        second.inspect(|&index| clause.swap(1, index));
        self.clause = clause;
        Some(
            self.clause
                .get(1)
                .map_or(0, |&literal| formula.trail.level_of(literal)),
        )
    }

    /// Raises the activity of the variables that led to the conflict.
    fn reward(&mut self, formula: &mut Formula<'_>) {
        for &variable in &self.marked {
            let literal = Literal::positive(variable);
            let by_value = if formula.trail.is_true(literal) {
                PLACED_WEIGHT
            } else {
                1.0
            };
            let is_last = formula.trail.level_of(literal) == formula.level();
            let by_level = if is_last { 1.0 } else { EARLIER_WEIGHT };
            formula.order.bump(variable, by_value * by_level);
        }
        for &literal in &self.clause[1..] {
            let reason = formula.trail.causes[literal.variable()].reason;
            if !matches!(reason, Reason::Propagator(_)) {
                let unused = &mut Vec::new();
                let causes = formula
                    .explain(&reason, !literal, unused)
                    .iter()
                    .map(|cause| cause.variable());
                self.causes
                    .extend(causes.filter(|&cause| self.marks[cause] == Mark::None));
            }
        }
        for variable in self.causes.drain(..) {
            formula.order.bump(variable, EARLIER_WEIGHT);
        }
        formula.order.decay();
    }

    /// Replaces literals of the conflict's level by their reasons until one is left.
    fn resolve(
        &mut self,
        formula: &mut Formula<'_>,
        (mut reason, mut implied): Conflict,
        now: u64,
    ) -> Option<()> {
        let (mut scratch, mut first) = (Vec::new(), Vec::new());
        first.extend(
            formula
                .explain(&reason, implied, &mut scratch)
                .iter()
                .chain([&implied]),
        );
        // A propagator may notice a conflict late.
        let level = first
            .iter()
            .map(|&literal| formula.trail.level_of(literal))
            .max()
            .filter(|&level| level > 0)?;
        self.clause.clear();
        self.clause.push(implied);
        let mut unresolved = self.cover(formula, &first, level);
        for time in (0..formula.trail.literals.len()).rev() {
            if let Reason::Clause(clause) = std::mem::replace(&mut reason, Reason::Decision) {
                formula.clauses.mark_used(clause, now);
            }
            implied = formula.trail.literals[time];
            if self.marks[implied.variable()] == Mark::None {
                continue;
            }
            if unresolved == 1 {
                break;
            }
            reason = formula.trail.causes[implied.variable()].reason;
            unresolved += self.cover(
                formula,
                formula.explain(&reason, implied, &mut scratch),
                level,
            );
            unresolved -= 1;
        }
        self.clause[0] = !implied;
        Some(())
    }

    /// Takes the new `literals` into the clause, and returns how many of them are of `level`.
    fn cover(&mut self, formula: &Formula<'_>, literals: &[Literal], level: usize) -> usize {
        let mut count = 0;
        for &literal in literals {
            let mut literal = literal;
            if self.marks[literal.variable()] != Mark::None || formula.trail.level_of(literal) == 0
            {
                continue;
            }
            // One placed digit rules out many candidates, so it makes a shorter clause than they do.
            if formula.trail.level_of(literal) < level
                && let Reason::Binary(cause) = formula.trail.causes[literal.variable()].reason
            {
                self.mark(literal, Mark::Covered);
                literal = cause;
                if self.marks[literal.variable()] != Mark::None {
                    continue;
                }
            }
            self.mark(literal, Mark::Covered);
            match formula.trail.level_of(literal) == level {
                true => count += 1,
                false => self.clause.push(literal),
            }
        }
        count
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }

    /// Whether the rest of the clause being false makes `literal` false too.
    fn follows(&mut self, formula: &Formula<'_>, literal: Literal, depth: usize) -> bool {
        let reason = formula.trail.causes[literal.variable()].reason;
        if matches!(reason, Reason::Decision | Reason::Propagator(_)) || depth == MAX_DEPTH {
            return false;
        }
        formula
            .explain(&reason, !literal, &mut Vec::new())
            .iter()
            .all(|&cause| {
                let level = formula.trail.level_of(cause);
                match self.marks[cause.variable()] {
                    _ if level == 0 || cause.variable() == literal.variable() => true,
                    Mark::None => {
                        let follows =
                            self.has_level[level] && self.follows(formula, cause, depth + 1);
                        self.mark(cause, if follows { Mark::Covered } else { Mark::Needed });
                        follows
                    }
                    mark => mark == Mark::Covered,
                }
            })
    }
}
