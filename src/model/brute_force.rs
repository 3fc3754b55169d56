//! Small random cases, and all their fillings, for tests to hold propagators against.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::grid::{Cell, Mask, Value, ValueSet};

pub(crate) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// The most fillings in one case.
const MOST_FILLINGS: usize = 300;

/// Often 1 to `size`, and otherwise with zero, negative values or gaps.
pub(crate) fn random_values(rng: &mut Rng, size: usize) -> ValueSet {
    let kinds: [(Value, usize); 6] = [(1, 1), (1, 1), (1, 1), (0, 1), (-2, 1), (-3, 2)];
    let (first, step) = *kinds.choose(rng).unwrap();
    ValueSet::new((first..).step_by(step).take(size)).unwrap()
}

/// The digits that a random Latin square has in `cells`.
pub(crate) fn random_filling(rng: &mut Rng, cells: &[Cell], size: usize) -> Vec<u8> {
    let [rows, columns, digits] = [(); 3].map(|()| {
        let mut order: Vec<usize> = (0..size).collect();
        order.shuffle(rng);
        order
    });
    let digit = |cell: &Cell| digits[(rows[cell.row()] + columns[cell.column()]) % size] as u8;
    cells.iter().map(digit).collect()
}

/// Masks with the digits of `filling` and some others.
pub(crate) fn masks_around(rng: &mut Rng, filling: &[u8], size: usize) -> Vec<u64> {
    let mut masks: Vec<u64> = filling.iter().map(|&digit| 1 << digit).collect();
    for _ in 0..rng.random_range(0..=size * masks.len()) {
        let mut wider = masks.clone();
        wider[rng.random_range(0..masks.len())] |= 1 << rng.random_range(0..size);
        if wider.iter().map(|mask| mask.len()).product::<usize>() <= MOST_FILLINGS {
            masks = wider;
        }
    }
    masks
}

/// Every choice of one digit from each mask, in order.
pub(crate) fn fillings(masks: &[u64]) -> Vec<Vec<u8>> {
    let mut all = vec![Vec::new()];
    for mask in masks {
        for start in std::mem::take(&mut all) {
            all.extend((mask.digits()).map(|digit| [&start[..], &[digit as u8]].concat()));
        }
    }
    all
}

/// The digits that each of `len` cells has in any of the `fillings`.
pub(crate) fn supported(fillings: &[Vec<u8>], len: usize) -> Vec<u64> {
    let digits_at = |i: usize| {
        fillings
            .iter()
            .fold(0, |all, filling| all | 1 << filling[i])
    };
    (0..len).map(digits_at).collect()
}

/// Whether the cells that share a row or a column differ.
pub(crate) fn is_latin(cells: &[Cell], filling: &[u8]) -> bool {
    let clash =
        |i: usize, j: usize| filling[i] == filling[j] && cells[i].shares_line_with(cells[j]);
    !(1..cells.len()).any(|i| (0..i).any(|j| clash(i, j)))
}

pub(crate) fn values_of(filling: &[u8], values: &ValueSet) -> Vec<Value> {
    (filling.iter().map(|&digit| values.value(digit.into()))).collect()
}
