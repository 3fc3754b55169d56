//! Which cell to guess in: one with few candidates and a good record. All lanes add to the record.

use super::rules::{Method, Propagator};
use super::stack::Node;
use crate::solve::simd::Vector;

/// The weight that a propagator's cells start with, if it is as tight as can be.
const FIRST_WEIGHT: f32 = 10.0;

/// The candidates that must go for the search to shrink by half.
const HALVING: f32 = 25.0;

/// The share that a cell starts with. It is small, so that every cell gets a try.
const FIRST_SHARE: f32 = 0.1;

/// No share counts as smaller, and no new guess for less of the average.
const FLOOR: f32 = 0.02;

/// With clues on no more than one cell in this many, nearly every failure is in a house.
const FEW_CLUED: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Record {
    /// For dom/wdeg: the failures of its propagators, and of guesses in it.
    weight: f32,
    /// For impact-based search: the average share of the search that placing a digit in it has
    /// left, and how many times that was.
    share: f32,
    placings: f32,
}

/// How a cell's merit is made up. Each power applies to a part of its record.
#[derive(Clone, Copy, Debug)]
struct Blend {
    weight_power: f32,
    share_power: f32,
    /// What each candidate takes from the merit, where 64 is a factor of two.
    penalty: u16,
}

const WITH_CLUES: Blend = Blend {
    weight_power: 0.7,
    share_power: 0.5,
    penalty: 48,
};

/// Houses and differences fail everywhere alike, so their failures say little about a cell.
const WITH_HOUSES: Blend = Blend {
    weight_power: 0.0,
    share_power: 1.0,
    penalty: 100,
};

#[derive(Clone, Debug)]
pub(super) struct Brancher {
    records: Vec<Record>,
    blend: Blend,
    /// For each cell, its record as a [`logarithm`].
    merits: Vec<u16>,
}

impl Brancher {
    pub(super) fn new(cells: usize, propagators: &[Propagator]) -> Self {
        let mut records = vec![
            Record {
                weight: 1.0,
                share: FIRST_SHARE,
                placings: 1.0
            };
            cells
        ];
        for propagator in propagators {
            for &cell in &propagator.cells {
                records[usize::from(cell)].weight += FIRST_WEIGHT * tightness(propagator);
            }
        }
        let in_clues = records.iter().filter(|record| record.weight > 1.0).count();
        let blend = match in_clues * FEW_CLUED > cells {
            true => WITH_CLUES,
            false => WITH_HOUSES,
        };
        Self {
            merits: records.iter().map(|record| blend.merit(record)).collect(),
            records,
            blend,
        }
    }

    /// Learns from a node that failed, in a propagator of these `cells` if there are any.
    pub(super) fn note_failure(&mut self, node: &Node, cells: impl Iterator<Item = u8>) {
        for cell in cells.chain(node.guessed).map(usize::from) {
            self.records[cell].weight += 1.0;
            self.merits[cell] = self.blend.merit(&self.records[cell]);
        }
        self.note_share(node, 0.0);
    }

    /// Learns from a node whose propagation has ended.
    pub(super) fn note_success(&mut self, node: &Node) {
        self.note_share(
            node,
            halved(f32::from(node.inherited - node.candidates) / HALVING),
        );
    }

    fn note_share(&mut self, node: &Node, share: f32) {
        if let Some(cell) = node.guessed.filter(|_| node.has_placed).map(usize::from) {
            let record = &mut self.records[cell];
            record.placings += 1.0;
            record.share += (share - record.share) * record.placings.recip().max(FLOOR);
            self.merits[cell] = self.blend.merit(record);
        }
    }

    /// What [`choose`](Self::choose) goes by, for one cell.
    pub(super) fn score(&self, cell: usize, open: u16) -> u16 {
        self.merits[cell] - open.count_ones() as u16 * self.blend.penalty
    }

    /// The number of candidates in each lane, and its best open cell.
    #[inline(always)]
    pub(super) fn choose<V: Vector>(&self, cells: &[V]) -> (V, V) {
        let (one, penalty) = (V::splat(1), V::splat(self.blend.penalty));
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

impl Blend {
    fn merit(self, record: &Record) -> u16 {
        // Enough that no penalty takes it to zero.
        const BASE: f32 = 16_384.0;
        let [weight, share] = [record.weight, record.share + FLOOR].map(logarithm);
        (BASE + self.weight_power * weight - self.share_power * share) as u16
    }
}

/// A guess at how soon a propagator fails when its cells are filled at random.
fn tightness(propagator: &Propagator) -> f32 {
    let cells = propagator.cells.len() as f32;
    match &propagator.method {
        Method::Sets(sets) => 1.0 / (cells * (sets.count().max(1) as f32).sqrt()),
        Method::Sum(_)
        | Method::Counts(_)
        | Method::NumberOfValues(_)
        | Method::Paths(_)
        | Method::Join
        | Method::Supports(_) => 1.0 / (cells * cells),
        _ => 0.0,
    }
}

// Unlike `log2` and `exp2`, these two use the bits of a float, and are the same on every platform.

/// About 64 log₂ x, plus 8128.
fn logarithm(x: f32) -> f32 {
    (x.to_bits() >> 17) as f32
}

/// About 2⁻ˣ.
fn halved(x: f32) -> f32 {
    f32::from_bits((1_f32.to_bits()).saturating_sub((x * (1 << 23) as f32) as u32))
}
