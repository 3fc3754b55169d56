//! Which cell to guess in: one with few candidates and a good record. All lanes add to the record.

use super::Node;
use super::sums::Sum;
use crate::solve::simd::Vector;

/// The weight that a sum's cells start with, if it is as tight as can be.
const FIRST_WEIGHT: f32 = 100.0;

/// The candidates that must go for the search to shrink by half.
const HALVING: f32 = 25.0;

/// The share that a cell starts with. It is small, so that every cell gets a try.
const FIRST_SHARE: f32 = 0.1;

/// No share counts as smaller, and no new guess for less of the average.
const FLOOR: f32 = 0.02;

/// What each candidate takes from a cell's merit, where 64 is a factor of two.
const PENALTY_WITH_SUMS: u16 = 32;
const PENALTY_WITHOUT_SUMS: u16 = 100;

#[derive(Clone, Debug)]
enum Record {
    /// With sums, dom/wdeg: for each cell, the failures of its sums and of guesses in it.
    Weights(Vec<f32>),
    /// With none, impact-based search: for each cell, the average share of the search that
    /// placing a digit there has left, and how many times that was.
    Impacts(Vec<(f32, f32)>),
}

#[derive(Clone, Debug)]
pub(super) struct Brancher {
    record: Record,
    /// For each cell, its record as a [`logarithm`].
    merits: Vec<u16>,
    penalty: u16,
}

impl Brancher {
    pub(super) fn new(cells: usize, sums: &[Sum]) -> Self {
        if sums.is_empty() {
            return Self {
                record: Record::Impacts(vec![(FIRST_SHARE, 1.0); cells]),
                merits: vec![merit_of_share(FIRST_SHARE); cells],
                penalty: PENALTY_WITHOUT_SUMS,
            };
        }
        let mut weights = vec![1.0; cells];
        for sum in sums {
            for &cell in &sum.cells {
                weights[usize::from(cell)] += FIRST_WEIGHT * sum.tightness();
            }
        }
        Self {
            merits: weights.iter().copied().map(logarithm).collect(),
            record: Record::Weights(weights),
            penalty: PENALTY_WITH_SUMS,
        }
    }

    /// Learns from a node that failed, in a sum or a leftover of these `cells` if there are any.
    pub(super) fn note_failure(&mut self, node: &Node, cells: impl Iterator<Item = u8>) {
        let Record::Weights(weights) = &mut self.record else {
            return self.note_share(node, 0.0);
        };
        for cell in cells.chain(node.guessed) {
            weights[usize::from(cell)] += 1.0;
            self.merits[usize::from(cell)] = logarithm(weights[usize::from(cell)]);
        }
    }

    /// Learns from a node whose propagation has ended.
    pub(super) fn note_success(&mut self, node: &Node) {
        self.note_share(
            node,
            halved(f32::from(node.inherited - node.candidates) / HALVING),
        );
    }

    fn note_share(&mut self, node: &Node, share: f32) {
        if let Record::Impacts(shares) = &mut self.record
            && let Some(cell) = node.guessed.filter(|_| node.has_placed)
        {
            let (average, count) = &mut shares[usize::from(cell)];
            *count += 1.0;
            *average += (share - *average) * count.recip().max(FLOOR);
            self.merits[usize::from(cell)] = merit_of_share(*average);
        }
    }

    /// The number of candidates in each lane, and its best open cell.
    #[inline(always)]
    pub(super) fn choose<V: Vector>(&self, cells: &[V]) -> (V, V) {
        let (one, penalty) = (V::splat(1), V::splat(self.penalty));
        let [mut candidates, mut best, mut choice, mut index] = [V::splat(0); 4];
        for (&open, &merit) in cells.iter().zip(&self.merits) {
            let count = open.count_ones();
            let score = (V::splat(merit) - count * penalty).unless_zero(open.without_lowest());
            candidates = candidates + count;
            best = best.max(score);
            choice = choice.max(index.if_zero(best - score));
            index = index + one;
        }
        (candidates, choice)
    }
}

fn merit_of_share(share: f32) -> u16 {
    logarithm((share + FLOOR).recip())
}

// Unlike `log2` and `exp2`, these two use the bits of a float, and are the same on every platform.

/// About 64 log₂ x, plus 8128.
fn logarithm(x: f32) -> u16 {
    (x.to_bits() >> 17) as u16
}

/// About 2⁻ˣ.
fn halved(x: f32) -> f32 {
    f32::from_bits((1_f32.to_bits()).saturating_sub((x * (1 << 23) as f32) as u32))
}
