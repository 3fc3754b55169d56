//! Which digit of a cell is likeliest, by belief propagation over the groups.
//!
//! A literal's odds are the product of a factor from each of its groups. A group sets that factor
//! low when the literal's rivals have high odds on other grounds.

use super::formula::Formula;
use super::groups::Groups;
use super::literal::Literal;
use crate::model::Model;

/// With more candidates to a cell than this, the odds cost much and say little.
const MAX_MEAN_CANDIDATES: usize = 5;

/// The odds are brought up to date for the first few decisions, which matter most.
const FRESH_LEVELS: usize = 6;
const SWEEPS: usize = 3;

/// The share of a group's odds that is held against every member. Without it the loops in the grid
/// feed a belief back into itself, until it is sure and wrong.
const DOUBT: f32 = 0.08;

/// This keeps a product of factors within the range of a float.
const MAX_FACTOR: f32 = 1e4;

#[derive(Clone, Debug)]
pub(super) struct Beliefs {
    /// For each edge between a group and a member.
    factors: Vec<f32>,
    /// For each literal.
    odds: Vec<f32>,
}

impl Beliefs {
    /// The beliefs for a puzzle that is well filled.
    pub(super) fn new(model: &Model<'_>, formula: &Formula<'_>) -> Option<Self> {
        let variables = formula.trail.causes.len();
        let is_filled = variables <= MAX_MEAN_CANDIDATES * model.open.len();
        is_filled.then(|| Self {
            factors: vec![1.0; formula.groups.edge_count()],
            odds: vec![1.0; 2 * variables],
        })
    }

    /// The open literal with the best odds in the cell of `literal`, which is open itself.
    pub(super) fn likeliest_beside(&mut self, literal: Literal, formula: &Formula<'_>) -> Literal {
        if formula.level() < FRESH_LEVELS {
            (0..SWEEPS).for_each(|_| self.sweep(&formula.groups));
        }
        let odds = |literal: &Literal| self.odds[literal.index()];
        (formula.groups.first_with(literal).iter().copied())
            .filter(|&member| formula.trail.is_open(member))
            .max_by(|a, b| odds(a).total_cmp(&odds(b)))
            .unwrap_or(literal)
    }

    fn sweep(&mut self, groups: &Groups) {
        for edges in groups.undecided() {
            let mut total = 0.0;
            for (edge, member) in edges.clone() {
                self.odds[member.index()] /= self.factors[edge];
                total += self.odds[member.index()];
            }
            for (edge, member) in edges {
                let rivals = total * (1.0 + DOUBT) - self.odds[member.index()];
                self.factors[edge] = rivals.recip().clamp(MAX_FACTOR.recip(), MAX_FACTOR);
                self.odds[member.index()] *= self.factors[edge];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Value};
    use crate::solve::budget::Budget;
    use crate::solve::engine;
    use crate::solve::learn::encode::encode;
    use crate::solve::plan::TUNED;
    use crate::{Generator, Kind, Solver};

    #[test]
    fn the_likeliest_digit_is_in_more_solutions_than_a_random_one() {
        let (mut believed, mut by_chance) = (0.0, 0.0);
        for whole in Generator::new(Kind::Sudoku, 9).puzzles(1).take(10) {
            let whole = whole.unwrap();
            let kept = whole.constraints().len() - 2;
            let puzzle = whole.keeping(|index| index < kept);
            let solutions: Vec<Grid> = Solver::new()
                .solutions(&puzzle)
                .map(Result::unwrap)
                .collect();
            let mut model = puzzle.model();
            model.open =
                engine::narrowed(&model, TUNED.lean_listing, &Budget::unlimited()).unwrap();
            let formula = encode(&model, &Budget::unlimited()).unwrap();
            let mut beliefs = Beliefs::new(&model, &formula).unwrap();
            for cell in (0..81).filter(|&cell| model.open[cell].count_ones() > 1) {
                let literals = formula.cell(cell);
                let first = literals[model.open[cell].trailing_zeros() as usize];
                let likeliest = beliefs.likeliest_beside(first, &formula);
                let digit = literals
                    .iter()
                    .position(|&literal| literal == likeliest)
                    .unwrap();
                let agreeing = solutions
                    .iter()
                    .filter(|grid| grid.values()[cell] == digit as Value + 1);
                believed += agreeing.count() as f64 / solutions.len() as f64;
                by_chance += 1.0 / f64::from(model.open[cell].count_ones());
            }
        }
        assert!(
            believed > 1.25 * by_chance,
            "{believed} against {by_chance}"
        );
    }
}
