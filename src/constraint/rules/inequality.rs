use std::sync::Arc;

use super::thermo::THERMO;
use crate::constraint::{
    BuiltIn, Constraint, EdgeSign, Entry, FieldKind, Formats, Gist, Glyph, NearMiss, Sealed,
    Statement, Symbol, one_rule,
};
use crate::grid::{Cell, Value};
use crate::model::{Candidates, Contradiction, Lowering};
use crate::technique::Technique;

pub(crate) const GREATER: Entry = Entry {
    keyword: "greater",
    name: "Greater than",
    formats: Formats::Both,
    fields: &[("cells", FieldKind::TwoCells)],
    example: "greater r1c1 r1c2",
    meaning: "The first cell holds more than the second",
    build: |statement, _| {
        let [greater, lesser] = statement.two_cells("cells");
        one_rule(Inequality::new(greater, lesser))
    },
};

pub(crate) const LESS: Entry = Entry {
    keyword: "less",
    name: "Less than",
    formats: Formats::Dat,
    fields: &[("cells", FieldKind::TwoCells)],
    example: "less r1c1 r1c2",
    meaning: "The first cell holds less than the second",
    build: |statement, _| {
        let [lesser, greater] = statement.two_cells("cells");
        one_rule(Inequality::new(greater, lesser))
    },
};

/// A Futoshiki sign: one cell is greater than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inequality {
    cells: [Cell; 2],
}

impl Inequality {
    /// The rule that `greater` holds more than `lesser`. Its cells are in that order.
    pub fn new(greater: Cell, lesser: Cell) -> Self {
        Self {
            cells: [greater, lesser],
        }
    }
}

impl Constraint for Inequality {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        matches!(values, [greater, lesser] if greater > lesser)
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        let (most, least) = (candidates.max(0), candidates.min(1));
        candidates.retain(0, |value| value > least)?;
        candidates.retain(1, |value| value < most)
    }

    fn describe(&self) -> String {
        format!("the sign {} > {}", self.cells[0], self.cells[1])
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Inequality {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.pair(self.cells, |greater, lesser| greater > lesser);
    }

    fn statement(&self) -> Statement {
        Statement::on(&GREATER, &self.cells)
    }

    /// A link states it as a thermometer of two cells.
    fn terms(&self) -> String {
        THERMO.keyword.to_owned()
    }

    fn layout(&self) -> Gist {
        Gist::list(&[self.cells[1], self.cells[0]])
    }

    fn obstacle(&self, _: &Statement, _: Symbol<'_>) -> String {
        format!("the inequality {} > {}", self.cells[0], self.cells[1])
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Edge(self.cells, EdgeSign::Greater)]
    }

    fn technique(&self) -> Technique {
        Technique::Inequality
    }

    fn may_revisit(&self) -> bool {
        false
    }

    fn near_misses(&self, filled: &[Value], _: &[Value], _: Symbol<'_>) -> Vec<NearMiss> {
        if filled[0] >= filled[1] {
            return Vec::new();
        }
        let [lesser, greater] = self.cells;
        vec![NearMiss {
            rule: Arc::new(Self::new(greater, lesser)),
            meant: format!("{greater} > {lesser}"),
            typed: None,
        }]
    }
}
