//! A cage as a rule. Its arithmetic is a primitive, and so lies in the model.

use std::sync::Arc;

use crate::constraint::typos::one_key_from;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Gist, Glyph, NearMiss, Role, Sealed,
    Statement, Symbol, one_rule,
};
use crate::grid::{Cell, Value};
use crate::model::{Cage, Candidates, Contradiction, Lowering, Operator, Target};
use crate::technique::Technique;

pub(crate) const CAGE: Entry = Entry {
    keyword: "cage",
    name: "Cage",
    formats: Formats::Both,
    fields: &[
        ("operator", FieldKind::Operator),
        ("target", FieldKind::Target),
        ("cells", FieldKind::Cells),
        ("distinct", FieldKind::Flag),
    ],
    example: "cage + 9 r1c1 r1c2",
    meaning: "The values make a number by an operator, as in 12× or 9+. A `cage` line may overlap other cages, and `cage distinct + 9 …` forbids repeats in it",
    build: |statement, _| {
        let (operator, target) = (statement.operator("operator"), statement.target("target"));
        let cage = Cage::new(operator, target, statement.cells("cells").iter().copied());
        match statement.flag("distinct") {
            true => one_rule(cage.distinct()),
            false => one_rule(cage),
        }
    },
};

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

    fn statement(&self) -> Statement {
        let arguments = [
            Argument::Operator(self.operator()),
            Argument::Target(self.target()),
            Argument::Cells(self.cells().to_vec()),
            Argument::Flag(self.is_distinct()),
        ];
        Statement::new(&CAGE, arguments)
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        // An outline cannot show that a cell counts twice.
        vec![match self.revisits() {
            true => Glyph::Note,
            false => Glyph::Cage(self),
        }]
    }

    /// It is no larger than its statement.
    fn weight(&self) -> usize {
        0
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
        let cages = self.variations(self.operator().results(filled), values);
        (cages
            .filter(|cage| cage.holds(filled))
            .map(|cage| self.typed_for(cage)))
        .collect()
    }

    fn slips(&self, values: &[Value]) -> Vec<NearMiss> {
        let cages = self.variations(one_key_from(self.target()), values);
        cages.map(|cage| self.typed_for(cage)).collect()
    }
}

impl Cage {
    /// The cage with each of `targets`, and then with each sign.
    fn variations(&self, targets: Vec<Target>, values: &[Value]) -> impl Iterator<Item = Self> {
        let numbers = (targets.into_iter()).map(|target| self.with_clue(self.operator(), target));
        let signs = (Operator::Hidden.readings(self.cells().len()).iter())
            .filter(|&&operator| operator != self.operator())
            .map(|&operator| self.with_clue(operator, self.target()));
        // A smaller value minus a larger one is no clue that anyone prints.
        let has_negatives = values[0] < 0;
        (numbers.chain(signs)).filter(move |cage| has_negatives || !cage.target().is_negative())
    }

    /// This cage, seen as a slip for the one that was `meant`.
    pub(crate) fn typed_for(&self, meant: Self) -> NearMiss {
        NearMiss {
            meant: meant.clue(),
            typed: Some(self.clue()),
            rule: Arc::new(meant),
        }
    }
}
