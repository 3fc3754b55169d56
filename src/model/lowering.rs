//! How a rule says what it means in primitives.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::automaton::Automaton;
use super::cage::Cage;
use super::candidates::{Candidates, Contradiction};
use super::census::{Census, Claim};
use super::choice::Choice;
use super::combination::Combination;
use super::count::{Count, Quota};
use super::linear::Linear;
use super::opaque::{BlackBox, Opaque};
use super::pair::Pair;
use super::primitive::Primitive;
use crate::grid::{Cell, Mask, Value, ValueSet};

/// Takes the primitives of one rule. It lends each out at once, so that a kernel can recognise its
/// puzzles without building a model. As with `Sealed`, other crates cannot name it.
pub struct Lowering<'p, 's> {
    values: &'s ValueSet,
    /// What [`opaque`](Self::opaque) stands for.
    rule: Option<&'p dyn BlackBox>,
    sink: &'s mut dyn FnMut(&Primitive<'p>),
}

impl<'p, 's> Lowering<'p, 's> {
    #[inline]
    pub(crate) fn new(
        values: &'s ValueSet,
        rule: &'p dyn BlackBox,
        sink: &'s mut dyn FnMut(&Primitive<'p>),
    ) -> Self {
        let rule = Some(rule);
        Self { values, rule, sink }
    }

    /// The puzzle's values, smallest first.
    pub(crate) fn values(&self) -> &'s [Value] {
        self.values.as_slice()
    }

    /// Nothing satisfies the rule, which has `cell`.
    pub(crate) fn never(&mut self, cell: Cell) {
        (self.sink)(&Primitive::Domain(cell, 0));
    }

    /// `cell` holds `value`.
    #[inline]
    pub(crate) fn fix(&mut self, cell: Cell, value: Value) {
        (self.sink)(&Primitive::Domain(cell, self.values.mask(value)));
    }

    /// `cell` holds a value that `allows` passes.
    pub(crate) fn domain(&mut self, cell: Cell, allows: impl Fn(Value) -> bool) {
        let digits = u64::all(self.values.len()).filter(|digit| allows(self.values.value(digit)));
        (self.sink)(&Primitive::Domain(cell, digits));
    }

    /// The `cells`, of which none is listed twice, all differ.
    #[inline]
    pub(crate) fn all_different(&mut self, cells: impl Into<Cow<'p, [Cell]>>) {
        self.add(Primitive::AllDifferent(cells.into()));
    }

    /// The two cells hold values that `allows` passes, in that order.
    pub(crate) fn pair(&mut self, cells: [Cell; 2], allows: impl Fn(Value, Value) -> bool) {
        match cells {
            [first, second] if first == second => self.domain(first, |value| allows(value, value)),
            _ => (self.sink)(&Primitive::Pair(
                Pair::new(cells, self.values, allows).into(),
            )),
        }
    }

    /// Each of `cells` and the next are such a [`pair`](Self::pair).
    pub(crate) fn steps(&mut self, cells: &[Cell], allows: impl Fn(Value, Value) -> bool) {
        for step in cells.windows(2) {
            self.pair([step[0], step[1]], &allows);
        }
    }

    /// Each of `cells` and every later one are such a [`pair`](Self::pair).
    pub(crate) fn all_pairs(&mut self, cells: &[Cell], allows: impl Fn(Value, Value) -> bool) {
        for (index, &later) in cells.iter().enumerate() {
            for &earlier in &cells[..index] {
                self.pair([earlier, later], &allows);
            }
        }
    }

    /// The values fall into `period` classes or fewer, and no `period` of `cells` in a row have two
    /// that `are_alike`.
    pub(crate) fn in_turn(
        &mut self,
        cells: &[Cell],
        period: usize,
        are_alike: impl Fn(Value, Value) -> bool,
    ) {
        if period.min(cells.len()) > self.values.len() {
            return self.never(cells[0]);
        }
        for (index, &cell) in cells.iter().enumerate() {
            for (distance, &later) in (1..=period).zip(&cells[index + 1..]) {
                // The cells between use up every other class, so a class comes round again.
                self.pair([cell, later], |a, b| {
                    are_alike(a, b) == (distance == period)
                });
            }
        }
    }

    /// The cage, which has no cell twice, makes its target.
    #[inline]
    pub(crate) fn cage(&mut self, cage: &'p Cage) {
        match *cage.cells() {
            [cell] => {
                let digits = cage.only_value().map_or(0, |value| self.values.mask(value));
                (self.sink)(&Primitive::Domain(cell, digits));
            }
            _ => (self.sink)(&Primitive::Cage(cage)),
        }
    }

    /// The values of the cells in `terms`, each times its weight, add up to `total`.
    pub(crate) fn linear(&mut self, terms: impl IntoIterator<Item = (Cell, i32)>, total: i64) {
        self.add(Primitive::Linear(Linear::new(terms, total).into()));
    }

    /// Each of the `parts`, none of them empty, has the same total.
    pub(crate) fn equal_sums(&mut self, parts: &[impl AsRef<[Cell]>]) {
        /// With more parts than this, a sum for every two costs more than it prunes.
        const FEW_PARTS: usize = 8;
        let mut parts: Vec<&[Cell]> = parts.iter().map(AsRef::as_ref).collect();
        parts.sort_by_cached_key(|part| part.len());
        // One cell passes on all that is known of the total. Longer parts pass on only its bounds.
        let is_passed_on = parts.first().is_none_or(|part| part.len() == 1);
        let hubs = if is_passed_on || parts.len() > FEW_PARTS {
            1
        } else {
            parts.len()
        };
        for (index, hub) in parts.iter().enumerate().take(hubs) {
            for part in &parts[index + 1..] {
                let added = part.iter().map(|&cell| (cell, 1));
                self.linear(added.chain(hub.iter().map(|&cell| (cell, -1))), 0);
            }
        }
    }

    /// The `cells`, of which none is listed twice, hold the values of one of the `sets` in any
    /// order. The sets all differ, and each has as many different values as there are cells.
    pub(crate) fn combination<'v>(
        &mut self,
        cells: &[Cell],
        sets: impl IntoIterator<Item = &'v [Value]>,
    ) {
        let digits = |set: &[Value]| set.iter().map(|&value| self.values.mask(value)).sum();
        let combination = Combination::new(cells.to_vec(), sets.into_iter().map(digits).collect());
        self.add(Primitive::Combination(combination.into()));
    }

    /// Among the `cells`, of which none is listed twice, each value occurs as its `quota` says.
    pub(crate) fn count(&mut self, cells: &[Cell], quota: impl Fn(Value) -> Quota) {
        let quotas = self.values().iter().copied().map(quota).collect();
        self.add(Primitive::Count(Count::new(cells.to_vec(), quotas).into()));
    }

    /// The `claim` holds of the `list`, in which a cell that comes twice counts twice.
    pub(crate) fn census(&mut self, claim: Claim, list: &[Cell]) {
        self.add(Primitive::Census(Census::new(claim, list).into()));
    }

    /// What `lower` states holds in at least one of the `cases`. There must be one.
    pub(crate) fn choice<T>(
        &mut self,
        cases: impl IntoIterator<Item = T>,
        lower: impl Fn(T, &mut Lowering<'p, '_>),
    ) {
        let (values, rule) = (self.values, self.rule);
        let branch = |case| {
            let mut primitives = Vec::new();
            let sink = &mut |primitive: &Primitive<'p>| primitives.push(primitive.clone());
            lower(case, &mut Lowering { values, rule, sink });
            primitives
        };
        let branches: Vec<Vec<Primitive<'p>>> = cases.into_iter().map(branch).collect();
        if let [only] = &branches[..] {
            only.iter().for_each(|primitive| (self.sink)(primitive));
        } else if !branches.iter().any(Vec::is_empty) {
            self.add(Primitive::Choice(Choice::new(branches).into()));
        }
    }

    /// The lowering for a `rule` that is a part of this one.
    pub(crate) fn of_part(&mut self, rule: &'p dyn BlackBox) -> Lowering<'p, '_> {
        Lowering::new(self.values, rule, self.sink)
    }

    /// The automaton accepts the digits of its cells.
    pub(crate) fn automaton(&mut self, automaton: Arc<Automaton>) {
        self.add(Primitive::Automaton(automaton));
    }

    /// The rule's own `is_satisfied` holds, and its `prune` may help.
    pub(crate) fn opaque(&mut self) {
        if let Some(rule) = self.rule {
            self.add(Primitive::Opaque(Opaque::new(rule).into()));
        }
    }

    fn add(&mut self, primitive: Primitive<'p>) {
        let [cell] = *primitive.cells() else {
            return (self.sink)(&primitive);
        };
        let mut open = [u64::all(self.values.len())];
        let digits = match primitive.propagate(&mut open, self.values) {
            Ok(()) => open[0].filter(|digit| primitive.holds(&[digit as u8], self.values)),
            Err(Contradiction) => 0,
        };
        (self.sink)(&Primitive::Domain(cell, digits));
    }

    /// Prunes the `candidates` of a rule's `cells` once by each primitive that `lower` states.
    pub(crate) fn prune(
        cells: &[Cell],
        candidates: &mut Candidates<'_>,
        lower: impl FnOnce(&mut Lowering<'p, '_>),
    ) -> Result<(), Contradiction> {
        let (values, mut result) = (candidates.value_set(), Ok(()));
        let sink = &mut |primitive: &Primitive<'p>| {
            let place = |cell| cells.iter().position(|other| other == cell);
            let places: SmallVec<[usize; 16]> =
                primitive.cells().iter().filter_map(place).collect();
            if result.is_ok() {
                result = candidates.through(&places, |own| primitive.prune(own));
            }
        };
        // An opaque primitive would only ask the rule to prune, which is asking this.
        let rule = None;
        lower(&mut Lowering { values, rule, sink });
        result
    }
}
