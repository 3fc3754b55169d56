//! A cage as a rule. Its arithmetic is a primitive, and so lies in the model.

use std::sync::Arc;

use crate::constraint::{BuiltIn, Constraint, Glyph, NearMiss, Role, Sealed, Symbol};
use crate::grid::{Cell, Value};
use crate::model::{Cage, Candidates, Contradiction, Lowering, Operator};
use crate::technique::Technique;

impl Constraint for Cage {
    fn cells(&self) -> &[Cell] {
        self.cells()
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        self.holds(values)
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        self.propagate(candidates)
    }

    fn describe(&self) -> String {
        format!("the {} cage", self.clue())
    }

    fn validate(&self, _values: &[Value]) -> Result<(), String> {
        self.check_cell_count()
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Cage {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        if !self.revisits() {
            return into.cage(self);
        }
        if self.is_distinct() {
            into.all_different(Cell::deduplicated(self.cells()).0);
        }
        if self.operator() == Operator::Add {
            let terms = self.cells().iter().map(|&cell| (cell, 1));
            into.linear(terms, self.target().clamped());
        } else {
            into.opaque();
        }
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        // An outline cannot show that a cell counts twice.
        vec![match self.revisits() {
            true => Glyph::Note,
            false => Glyph::Cage(self),
        }]
    }

    fn role(&self) -> Role {
        Role::Cage
    }

    fn technique(&self) -> Technique {
        Technique::CageFillings
    }

    fn name(&self, _: Symbol<'_>) -> String {
        format!("{} at {}", self.describe(), self.cells()[0])
    }

    /// Another number with the same sign, or another sign with the same number.
    fn near_misses(&self, filled: &[Value], values: &[Value], _: Symbol<'_>) -> Vec<NearMiss> {
        let numbers = (self.operator().results(filled).into_iter())
            .map(|target| self.with_clue(self.operator(), target));
        let signs = (Operator::Hidden.readings(filled.len()).iter())
            .map(|&operator| self.with_clue(operator, self.target()));
        let mut cages: Vec<Self> = numbers
            .chain(signs)
            .filter(|cage| cage.holds(filled))
            // A smaller value minus a larger one is no clue that anyone prints.
            .filter(|cage| !cage.target().is_negative() || values[0] < 0)
            .collect();
        cages.dedup();
        let near_miss = |cage: Self| NearMiss {
            meant: cage.clue(),
            typed: Some(self.clue()),
            rule: Arc::new(cage),
        };
        cages.into_iter().map(near_miss).collect()
    }
}
