//! A primitive as a part of a model.

use super::cage::Cage;
use super::fillings::{Filling, Scope};
use super::primitive::Primitive;
use crate::grid::{Cell, ValueSet};

/// A primitive that is not a house, and the rule that it comes from.
#[derive(Clone, Debug)]
pub(crate) struct Relation<'p> {
    /// An index into the puzzle's constraints.
    pub(crate) rule: usize,
    pub(crate) primitive: Primitive<'p>,
    /// The primitive again, if it is a cage with plain arithmetic.
    pub(crate) cage: Option<&'p Cage>,
}

impl<'p> Relation<'p> {
    pub(crate) fn new(rule: usize, primitive: Primitive<'p>, values: &ValueSet) -> Self {
        let cage = match primitive {
            Primitive::Cage(cage) if cage.has_plain_arithmetic(values) => Some(cage),
            _ => None,
        };
        Self {
            rule,
            primitive,
            cage,
        }
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        self.primitive.cells()
    }

    /// Passes each way to fill `scope`, which stands for the relation's cells, to `emit`.
    pub(crate) fn fillings(
        &self,
        scope: &Scope,
        values: &ValueSet,
        emit: &mut impl FnMut(&Filling),
    ) {
        match self.cage {
            Some(cage) => scope.of_cage(cage, emit),
            None => scope.each(&mut |filling| {
                if self.primitive.holds(&filling[..scope.len], values) {
                    emit(filling);
                }
            }),
        }
    }

    /// The fillings in order, each once.
    pub(crate) fn distinct_fillings(&self, scope: &Scope, values: &ValueSet) -> Vec<Filling> {
        let mut fillings = Vec::new();
        self.fillings(scope, values, &mut |filling| fillings.push(*filling));
        fillings.sort_unstable_by_key(|&filling| u64::from_be_bytes(filling));
        fillings.dedup();
        fillings
    }
}
