//! How a rule says what it means in primitives.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::automaton::Automaton;
use super::cage::Cage;
use super::candidates::{Candidates, Contradiction};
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
