//! A random walk down the search tree that estimates its number of solutions without bias.
//!
//! It is Knuth's estimate with many walkers, which Rubinstein calls stochastic enumeration. Each
//! level keeps at most so many of its nodes, and each that is kept stands for those that are not.

use rand::{Rng, RngExt};

use super::network::Network;
use super::propagator::Limits;
use crate::grid::Mask;
use crate::model::Model;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::derive::Derived;

/// The root of a search tree.
pub(in crate::solve) struct Sampler<'p> {
    /// None if propagation alone leaves no solution.
    root: Option<Network<'p, u64>>,
}

impl<'p> Sampler<'p> {
    pub(in crate::solve) fn new(
        model: Model<'p>,
        derived: Derived,
        limits: Limits,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let is_open = !model.open.contains(&0);
        let mut root = Network::new(model, derived, limits);
        let holds = is_open && root.propagate(budget)?.is_none();
        root.leave_root();
        Ok(Self {
            root: holds.then_some(root),
        })
    }

    /// The natural logarithm of one estimate, since that may be past the range of a float.
    pub(in crate::solve) fn walk(
        &self,
        walkers: usize,
        rng: &mut impl Rng,
        budget: &mut Budget,
    ) -> Result<f64, GaveUp> {
        let Some(mut network) = self.root.clone() else {
            return Ok(f64::NEG_INFINITY);
        };
        let area = network.cells().len();
        // The masks of each node in turn, and the nodes that each stands for.
        let (mut level, mut log_weight) = (network.cells().to_vec(), 0.0);
        let mut log_total = f64::NEG_INFINITY;
        while !level.is_empty() {
            // What all the nodes share is propagated once.
            let shared = |cell| (level.chunks(area)).fold(0, |open, node| open | node[cell]);
            if !enter(&mut network, (0..area).map(shared).enumerate(), budget)? {
                break;
            }
            let (mut children, mut solutions) = (Vec::new(), 0_u32);
            for node in level.chunks(area) {
                solutions += u32::from(expand(&mut network, node, &mut children, budget)?);
            }
            log_total = log_sum(log_total, log_weight + f64::from(solutions).ln());

            // Evenly spaced picks from a random start give each child the same chance.
            let count = children.len() / area;
            let kept = count.min(walkers);
            let start = rng.random_range(0..count.max(1));
            let picks = (0..kept).map(|pick| (pick * count + start) / kept);
            level = (picks
                .flat_map(|child| &children[child * area..][..area])
                .copied())
            .collect();
            log_weight += (count as f64 / kept as f64).ln();
        }
        Ok(log_total)
    }
}

/// Narrows these cells and propagates. Returns whether that holds.
fn enter(
    network: &mut Network<'_, u64>,
    cells: impl IntoIterator<Item = (usize, u64)>,
    budget: &mut Budget,
) -> Result<bool, GaveUp> {
    budget.step()?;
    let holds = (cells.into_iter()).all(|(cell, keep)| network.narrow(cell, keep));
    Ok(holds && network.propagate(budget)?.is_none())
}

/// Adds the masks of a node's `children`, and returns whether it is a solution.
fn expand(
    network: &mut Network<'_, u64>,
    node: &[u64],
    children: &mut Vec<u64>,
    budget: &mut Budget,
) -> Result<bool, GaveUp> {
    let outside = network.checkpoint();
    let holds = enter(network, node.iter().copied().enumerate(), budget)?;
    let choices =
        (network.cells().iter().copied().enumerate()).filter(|(_, open)| open.has_choice());
    let narrowest = choices.min_by_key(|(_, open)| open.len());
    if let Some((cell, open)) = narrowest.filter(|_| holds) {
        let inside = network.checkpoint();
        for digit in open.digits() {
            if enter(network, [(cell, u64::only(digit))], budget)? {
                children.extend(network.cells());
            }
            network.restore(inside);
        }
    }
    network.restore(outside);
    Ok(holds && narrowest.is_none())
}

/// The logarithm of a sum, from those of its terms.
fn log_sum(a: f64, b: f64) -> f64 {
    match a.max(b) {
        f64::NEG_INFINITY => f64::NEG_INFINITY,
        larger => larger + (a.min(b) - larger).exp().ln_1p(),
    }
}
