//! A random case for one primitive, and what can be said of it before propagation.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::grid::{Cell, Mask, Value, ValueSet};
use crate::model::brute_force::{
    Rng, fillings, masks_around, random_filling, random_values, supported, values_of,
};
use crate::model::linear::Linear;
use crate::model::{Automaton, Cage, Operator, Primitive, Quota, Transition};

pub(super) const CASES: u64 = 1000;

/// Some different cells, a filling of them to build a primitive around, and their open digits.
#[derive(Debug)]
pub(super) struct Case {
    pub(super) rng: Rng,
    pub(super) values: ValueSet,
    pub(super) cells: Vec<Cell>,
    pub(super) filled: Vec<Value>,
    pub(super) before: Vec<u64>,
}

/// Cases with one of these numbers of cells. In a third, the masks have no regard to the filling.
pub(super) fn cases(lengths: &[usize]) -> impl Iterator<Item = Case> {
    (0..CASES).map(move |seed| {
        let mut rng = Rng::seed_from_u64(seed);
        let (size, length) = (rng.random_range(4..=7), *lengths.choose(&mut rng).unwrap());
        let values = random_values(&mut rng, size);
        let mut cells: Vec<Cell> = (0..size * size)
            .map(|i| Cell::from_index(i, size))
            .collect();
        cells.shuffle(&mut rng);
        cells.truncate(length);
        let [filling, other] = [(); 2].map(|()| random_filling(&mut rng, &cells, size));
        let before = masks_around(
            &mut rng,
            if seed % 3 == 0 { &other } else { &filling },
            size,
        );
        Case {
            filled: values_of(&filling, &values),
            rng,
            values,
            cells,
            before,
        }
    })
}

impl Case {
    pub(super) fn holding(&self, primitive: &Primitive<'_>) -> Vec<Vec<u8>> {
        let mut all = fillings(&self.before);
        all.retain(|filling| primitive.holds(filling, &self.values));
        all
    }

    /// Propagates, which must be sound, and exact on filled cells. A failure leaves nothing open.
    fn propagate(&self, primitive: &Primitive<'_>) -> Vec<u64> {
        for filling in fillings(&self.before).iter().step_by(7) {
            let mut open: Vec<u64> = filling.iter().map(|&digit| 1 << digit).collect();
            let passes = primitive.propagate(&mut open, &self.values).is_ok();
            assert_eq!(
                passes,
                primitive.holds(filling, &self.values),
                "{primitive:?} {filling:?}"
            );
        }
        let mut after = self.before.clone();
        if primitive.propagate(&mut after, &self.values).is_err() {
            after.fill(0);
        }
        let needed = supported(&self.holding(primitive), after.len());
        for (i, after) in after.iter().enumerate() {
            assert_eq!(
                needed[i] & !after,
                0,
                "{primitive:?} lost a digit in {self:?}"
            );
            assert_eq!(
                after & !self.before[i],
                0,
                "{primitive:?} gained a digit in {self:?}"
            );
        }
        after
    }

    /// Checks that each value that is left passes `may_stay`, with its position. Returns 1 if that
    /// asked for something, so that a test can count the cases that bite.
    pub(super) fn keeps_only(
        &self,
        primitive: &Primitive<'_>,
        may_stay: impl Fn(usize, Value) -> bool,
    ) -> u64 {
        let mut bites = false;
        for (i, after) in self.propagate(primitive).into_iter().enumerate() {
            let allowed = self.before[i].filter(|digit| may_stay(i, self.values.value(digit)));
            assert_eq!(
                after & !allowed,
                0,
                "{primitive:?} kept too much at {i} in {self:?}"
            );
            bites |= allowed != self.before[i];
        }
        bites.into()
    }

    pub(super) fn keeps_only_supported(&self, primitive: &Primitive<'_>) -> u64 {
        let needed = supported(&self.holding(primitive), self.cells.len());
        self.keeps_only(primitive, |i, value| {
            needed[i] & self.values.mask(value) != 0
        })
    }

    pub(super) fn open(&self, position: usize) -> impl Iterator<Item = Value> + Clone {
        (self.before[position].digits()).map(|digit| self.values.value(digit))
    }

    pub(super) fn others(&self, position: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(move |&other| other != position)
    }

    pub(super) fn placed(&self, position: usize) -> Option<Value> {
        (self.open(position).next()).filter(|_| !self.before[position].has_choice())
    }

    /// The least and the most that the sum of the terms can be with `value` at `position`.
    pub(super) fn sum_bounds(&self, weights: &[i32], position: usize, value: Value) -> (i32, i32) {
        let terms = |i: usize| self.open(i).map(move |value| weights[i] * value);
        let least: i32 = self.others(position).filter_map(|i| terms(i).min()).sum();
        let most: i32 = self.others(position).filter_map(|i| terms(i).max()).sum();
        (
            least + weights[position] * value,
            most + weights[position] * value,
        )
    }

    /// Whether some cell can have a `wanted` value while `position` has `value`.
    pub(super) fn has_room_for(
        &self,
        position: usize,
        value: Value,
        wanted: impl Fn(Value) -> bool,
    ) -> bool {
        wanted(value) || self.others(position).any(|i| self.open(i).any(&wanted))
    }

    /// Whether `value` is placed in no other cell, and there are as many digits as cells.
    pub(super) fn may_differ(&self, position: usize, value: Value) -> bool {
        let digits = self.before.iter().fold(0, |all, open| all | open);
        digits.len() >= self.cells.len()
            && self.others(position).all(|i| self.placed(i) != Some(value))
    }

    /// A cage that the filling makes, if the operator allows one.
    pub(super) fn cage(&mut self, operator: Operator) -> Cage {
        let mut targets = operator.results(&self.filled);
        targets.retain(|target| target.magnitude() < 1 << 30);
        let target = targets.choose(&mut self.rng).copied();
        Cage::new(operator, target.unwrap_or(2.into()), self.cells.clone())
    }

    /// A quota for each digit, which the filling meets.
    pub(super) fn quotas(&mut self) -> Vec<Quota> {
        let quota = |value: &Value| {
            let count = self.filled.iter().filter(|&other| other == value).count();
            let none_or = Quota::NoneOr(if count == 0 { 2 } else { count });
            let quotas = [
                Quota::AtLeast(0),
                Quota::AtLeast(count),
                Quota::Exactly(count),
                none_or,
            ];
            *quotas.choose(&mut self.rng).unwrap()
        };
        self.values.as_slice().iter().map(quota).collect()
    }

    /// An automaton with a few random states.
    pub(super) fn automaton(&mut self) -> Primitive<'static> {
        let (rng, size) = (&mut self.rng, self.values.len());
        let mut automaton = Automaton::new(self.cells.clone());
        for _ in 0..3 {
            let transitions = [(); 3].map(|()| Transition {
                digits: rng.random::<u64>() & rng.random::<u64>() & u64::all(size),
                to: rng.random_range(0..3),
                within: *[2, u16::MAX, u16::MAX, u16::MAX].choose(rng).unwrap(),
                counts: rng.random_bool(0.3),
            });
            automaton.add_state(rng.random(), transitions);
        }
        Primitive::Automaton(automaton.into())
    }

    /// A sum that the filling makes, with its weights and total. Its first cell comes twice.
    pub(super) fn linear(&mut self) -> (Primitive<'static>, Vec<i32>, i32) {
        // It sorts its cells, and puts those with negative weights last.
        self.cells.sort_unstable();
        let mut weights: Vec<i32> =
            (self.cells.iter().map(|_| self.rng.random_range(-3..=3))).collect();
        weights.sort_by_key(|&weight| weight < 0);
        let total = weights
            .iter()
            .zip(&self.filled)
            .map(|(weight, value)| weight * value)
            .sum();
        let mut terms: Vec<(Cell, i32)> = self.cells.iter().copied().zip(weights.clone()).collect();
        terms[0].1 -= 1;
        terms.push((self.cells[0], 1));
        (
            Primitive::Linear(Linear::new(terms, i64::from(total)).into()),
            weights,
            total,
        )
    }
}
