//! Sums that are tighter together than apart.
//!
//! Several little killers may each be a little high, and together need nearly the most that the
//! houses allow. Adding or subtracting each equation, or leaving it out, is a small optimisation,
//! and a local search does it: for the rows, the columns and the regions in turn.

use super::equation::{Equation, Group, Grouped};
use super::rivals::Rivals;
use crate::model::{Model, SCOPE_CELLS};

/// A heavier term would need too many layers, and a merged one is cut off here too.
const MAX_WEIGHT: i64 = 2;
const MAX_MERGED_WEIGHT: i64 = 8;

/// A total prunes once it is this many percent of the way from the middle to what houses allow.
const TIGHT_PERCENT: i64 = 70;

/// Some equations, each times -1, 0 or 1, over houses that cover the grid once. All amounts are
/// doubled, and measured from the sum with the middle digit in every cell.
struct Merger<'a> {
    size: usize,
    equations: &'a [&'a Equation],
    house_of: &'a [usize],
    factors: Vec<i64>,
    weights: Vec<i64>,
    /// For each house and each weight, the cells that have that weight or more: a *layer*.
    layers: Vec<[i64; 2 * MAX_MERGED_WEIGHT as usize + 1]>,
    /// The total, and the most that the houses allow.
    excess: i64,
    spread: i64,
}

fn excess(equation: &Equation, size: usize) -> i64 {
    let weights: i64 = equation.terms.iter().map(|&(_, weight)| weight).sum();
    2 * equation.total - weights * (size as i64 - 1)
}

/// The most that so many cells which all differ can make.
fn spread(cells: i64, size: usize) -> i64 {
    cells * (size as i64 - cells)
}

impl<'a> Merger<'a> {
    fn new(size: usize, equations: &'a [&'a Equation], house_of: &'a [usize]) -> Self {
        let layers =
            std::array::from_fn(|layer| i64::from(layer as i64 <= MAX_MERGED_WEIGHT) * size as i64);
        Self {
            size,
            equations,
            house_of,
            factors: vec![0; equations.len()],
            weights: vec![0; house_of.len()],
            layers: vec![layers; size],
            excess: 0,
            spread: 0,
        }
    }

    /// Gives an equation a new factor, unless a cell would get too heavy.
    fn set(&mut self, index: usize, factor: i64) {
        let (equation, change) = (self.equations[index], factor - self.factors[index]);
        let is_light = |&(cell, weight): &(usize, i64)| {
            (self.weights[cell] + change * weight).abs() <= MAX_MERGED_WEIGHT
        };
        if change == 0 || !equation.terms.iter().all(is_light) {
            return;
        }
        self.factors[index] = factor;
        self.excess += change * excess(equation, self.size);
        for &(cell, weight) in &equation.terms {
            let (old, new) = (self.weights[cell], self.weights[cell] + change * weight);
            self.weights[cell] = new;
            for layer in old.min(new) + 1..=old.max(new) {
                let count =
                    &mut self.layers[self.house_of[cell]][(layer + MAX_MERGED_WEIGHT) as usize];
                self.spread -= spread(*count, self.size);
                *count += (new - old).signum();
                self.spread += spread(*count, self.size);
            }
        }
    }

    /// Above zero where the total is tight enough to prune.
    fn score(&self) -> i64 {
        100 * self.excess - TIGHT_PERCENT * self.spread
    }

    fn improve(&mut self) {
        loop {
            let before = self.score();
            for index in 0..self.equations.len() {
                let mut best = (self.score(), self.factors[index]);
                for factor in [0, 1, -1] {
                    self.set(index, factor);
                    if self.score() > best.0 {
                        best = (self.score(), factor);
                    }
                }
                self.set(index, best.1);
            }
            if self.score() <= before {
                return;
            }
        }
    }

    /// The spread of the same equations, each by itself.
    fn spread_apart(&self, rivals: &Rivals) -> i64 {
        let used = self
            .equations
            .iter()
            .zip(&self.factors)
            .filter(|(_, factor)| **factor != 0);
        let groups = used.flat_map(|(equation, _)| equation.grouped(rivals).groups);
        (groups.map(|group| group.weight.abs() * spread(group.cells.len() as i64, self.size))).sum()
    }

    fn grouped(&self) -> Grouped {
        let mut groups = Vec::new();
        for house in 0..self.size {
            let cells = Vec::from_iter(
                (0..self.weights.len()).filter(|&cell| self.house_of[cell] == house),
            );
            for weight in [1, -1] {
                let layer = |depth: i64| {
                    Vec::from_iter(
                        cells
                            .iter()
                            .copied()
                            .filter(|&cell| weight * self.weights[cell] >= depth),
                    )
                };
                let layers = (1..).map(layer).take_while(|cells| !cells.is_empty());
                groups.extend(layers.map(|cells| Group { weight, cells }));
            }
        }
        let total = self
            .equations
            .iter()
            .zip(&self.factors)
            .map(|(equation, factor)| factor * equation.total)
            .sum();
        Grouped { groups, total }
    }
}

/// For each cell, its house among those of one `kind`, if they cover the grid.
fn partition(model: &Model<'_>, kind: usize) -> Option<Vec<usize>> {
    let mut house_of = vec![None; model.open.len()];
    for house in (0..model.size).filter(|house| kind * model.size + house < model.house_count()) {
        (model.house(kind * model.size + house)).for_each(|cell| house_of[cell] = Some(house));
    }
    house_of.into_iter().collect()
}

/// The best merged sum for each kind of house, where there is a tight one.
pub(super) fn merged_sums(
    model: &Model<'_>,
    equations: &[Equation],
    rivals: &Rivals,
) -> Vec<Grouped> {
    let is_light = |equation: &&Equation| {
        equation
            .terms
            .iter()
            .all(|(_, weight)| weight.abs() <= MAX_WEIGHT)
    };
    let (size, equations) = (
        model.size,
        Vec::from_iter(equations.iter().filter(is_light)),
    );
    let best_for = |house_of: Vec<usize>| {
        let from_start = |signs: [i64; 2]| {
            let mut merger = Merger::new(size, &equations, &house_of);
            for (index, equation) in equations.iter().enumerate() {
                let sign = excess(equation, size).signum();
                merger.set(index, sign * i64::from(signs.contains(&sign)));
            }
            merger.improve();
            merger
        };
        let best = ([[1, 1], [-1, -1], [1, -1]].map(from_start).into_iter())
            .max_by_key(|merger| merger.score())?;
        // Fewer cells are a table's work.
        let is_long = best.weights.iter().filter(|&&weight| weight != 0).count() > SCOPE_CELLS;
        let (slack, gain) = (
            best.spread - best.excess,
            best.spread_apart(rivals) - best.spread,
        );
        (is_long && best.score() > 0 && gain > slack).then(|| best.grouped())
    };
    (0..3)
        .filter_map(|kind| best_for(partition(model, kind)?))
        .collect()
}
