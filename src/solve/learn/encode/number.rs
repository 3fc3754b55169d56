//! A number with a literal for each "at least so much": the *order encoding*.
//!
//! A sum is a tree of such numbers. Each clause speaks of two bounds and the bound that they imply,
//! so a reason is short however many cells the sum has, and the search can learn about its parts.

use std::ops::RangeInclusive;

use crate::grid::Mask;
use crate::solve::learn::formula::Formula;
use crate::solve::learn::literal::Literal;

/// Adding two numbers takes two clauses for each pair of their values.
const MAX_PAIRS: usize = 20_000;

/// What it can be, from the least, each with the literal that it is at least that.
#[derive(Clone, Debug)]
pub(super) struct Number(Vec<(i64, Literal)>);

impl Number {
    /// One if the literal is true, and otherwise zero.
    pub(super) fn of_literal(literal: Literal) -> Self {
        Self(vec![(0, Literal::TRUE), (1, literal)])
    }

    /// The digit of a cell, which must have one.
    pub(super) fn of_cell(cell: usize, open: u64, formula: &mut Formula<'_>) -> Self {
        let (mut steps, mut above) = (Vec::new(), Literal::FALSE);
        for digit in Vec::from_iter(open.digits()).into_iter().rev() {
            let exactly = formula.cell(cell)[digit];
            formula.add_clause([!exactly, !above]);
            above = match digit == open.lowest() {
                true => {
                    formula.add_clause([exactly, above]);
                    Literal::TRUE
                }
                false => formula.any([exactly, above]),
            };
            steps.push((digit as i64, above));
        }
        steps.reverse();
        Self(steps)
    }

    /// The weight must not be zero.
    pub(super) fn times(&self, weight: i64) -> Self {
        let steps = self.0.iter().map(|&(value, literal)| match weight > 0 {
            true => (weight * value, literal),
            false => (weight * value, self.at_most(value)),
        });
        let mut steps = Vec::from_iter(steps);
        steps.sort_unstable();
        Self(steps)
    }

    pub(super) fn at_least(&self, bound: i64) -> Literal {
        let place = self.0.partition_point(|&(value, _)| value < bound);
        self.0
            .get(place)
            .map_or(Literal::FALSE, |&(_, literal)| literal)
    }

    pub(super) fn at_most(&self, bound: i64) -> Literal {
        !self.at_least(bound + 1)
    }

    /// The sum, which it holds `within` a range, unless that takes too many clauses.
    pub(super) fn plus(
        &self,
        other: &Self,
        within: RangeInclusive<i64>,
        formula: &mut Formula<'_>,
    ) -> Option<Self> {
        if self.0.len() * other.0.len() > MAX_PAIRS || formula.is_large() {
            return None;
        }
        let pairs = self
            .0
            .iter()
            .flat_map(|a| other.0.iter().map(move |b| (a.0, b.0)));
        let mut values = Vec::from_iter(
            pairs
                .clone()
                .map(|(a, b)| a + b)
                .filter(|sum| within.contains(sum)),
        );
        values.sort_unstable();
        values.dedup();
        formula.is_refuted |= values.is_empty();

        let mut sum = Self(vec![(values.first().copied().unwrap_or(0), Literal::TRUE)]);
        for &value in values.iter().skip(1) {
            let literal = formula.add_variable(0.0);
            formula.add_clause([!literal, sum.0[sum.0.len() - 1].1]);
            sum.0.push((value, literal));
        }
        for &(a, _) in &self.0 {
            // Of the clauses with the same bound for the sum, the one that asks least is enough.
            let (mut lower, mut upper) = (Literal::TRUE, Literal::TRUE);
            for (&(b, at_least), &(c, _)) in other.0.iter().zip(other.0.iter().rev()) {
                if std::mem::replace(&mut lower, sum.at_least(a + b)) != lower {
                    formula.add_clause([!self.at_least(a), !at_least, lower]);
                }
                if std::mem::replace(&mut upper, sum.at_most(a + c)) != upper {
                    formula.add_clause([!self.at_most(a), !other.at_most(c), upper]);
                }
            }
        }
        Some(sum)
    }
}
