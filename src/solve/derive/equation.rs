//! Any sum, in one form.

use std::collections::BTreeMap;

use super::rivals::Rivals;
use crate::grid::Mask;
use crate::model::{DigitSum, Model, Operator, Pair, Primitive};

/// A weight or a total past this is left to the primitive's own propagator.
const MAX_NUMBER: i128 = 1 << 40;

/// The digits of some cells, each times its weight, make `total`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solve) struct Equation {
    /// Cells by their index, in order, each with a weight that is not zero.
    pub(in crate::solve) terms: Vec<(usize, i64)>,
    pub(in crate::solve) total: i64,
}

/// Cells that all differ, and have one weight.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solve) struct Group {
    pub(in crate::solve) weight: i64,
    pub(in crate::solve) cells: Vec<usize>,
}

/// An equation whose terms are in groups. A cell may be in several.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Grouped {
    pub(in crate::solve) groups: Vec<Group>,
    pub(in crate::solve) total: i64,
}

impl Equation {
    /// A cell that comes in several terms has the sum of their weights.
    pub(in crate::solve) fn new(terms: impl IntoIterator<Item = (usize, i64)>, total: i64) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        terms.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        terms.retain(|&(_, weight)| weight != 0);
        Self { terms, total }
    }

    /// What the primitive says of a sum, if the values are evenly spaced. That is all that it
    /// says, but that its cells [may have to differ](Primitive::is_distinct).
    pub(in crate::solve) fn of(primitive: &Primitive<'_>, model: &Model<'_>) -> Option<Self> {
        let (weights, total) = match primitive {
            Primitive::Linear(linear) => (linear.weights().to_vec(), linear.total()),
            Primitive::Cage(cage) if cage.operator() == Operator::Add => {
                (vec![1; cage.cells().len()], cage.target().clamped())
            }
            _ => return None,
        };
        let (first, step) = (
            i128::from(model.values.value(0)),
            i128::from(model.values.step()?),
        );
        let total =
            i128::from(total) - first * weights.iter().copied().map(i128::from).sum::<i128>();
        let heaviest = weights
            .iter()
            .map(|&weight| i128::from(weight).abs())
            .max()?;
        if total % step != 0 || total.abs().max(heaviest) > MAX_NUMBER {
            return None;
        }
        let cells = primitive.cells().iter().map(|cell| cell.index(model.size));
        Some(Self::new(cells.zip(weights), (total / step) as i64))
    }

    /// The sums that the relations state, and those that pairs such as an X or an equality imply.
    pub(super) fn all(model: &Model<'_>) -> Vec<Self> {
        let of_pair = |pair: &Pair, weight: i64| {
            let allowed =
                (0..model.size).flat_map(|a| pair.supports_of(0, a).digits().map(move |b| (a, b)));
            let mut totals = allowed.map(|(a, b)| a as i64 + weight * b as i64);
            let (total, [a, b]) = (
                totals.next()?,
                pair.cells().map(|cell| cell.index(model.size)),
            );
            totals
                .all(|other| other == total)
                .then(|| Self::new([(a, 1), (b, weight)], total))
        };
        let equations = model
            .relations
            .iter()
            .filter_map(|relation| match &relation.primitive {
                Primitive::Pair(pair) => of_pair(pair, 1).or_else(|| of_pair(pair, -1)),
                other => Self::of(other, model),
            });
        equations.collect()
    }

    pub(in crate::solve) fn of_sum(sum: &DigitSum, size: usize) -> Self {
        let terms = sum.cells.iter().enumerate();
        let terms = terms.map(|(i, cell)| (cell.index(size), if i < sum.added { 1 } else { -1 }));
        Self::new(terms, sum.total)
    }

    /// The same, in groups that are as large as may be.
    pub(in crate::solve) fn grouped(&self, rivals: &Rivals) -> Grouped {
        let mut by_weight = BTreeMap::<i64, Vec<usize>>::new();
        for &(cell, weight) in &self.terms {
            by_weight.entry(weight).or_default().push(cell);
        }
        let mut groups = Vec::new();
        for (weight, cells) in by_weight {
            groups.extend(
                rivals
                    .groups(&cells)
                    .into_iter()
                    .map(|cells| Group { weight, cells }),
            );
        }
        Grouped {
            groups,
            total: self.total,
        }
    }
}
