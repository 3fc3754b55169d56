use crate::constraint::{
    BuiltIn, Constraint, EdgeSign, Entry, FieldKind, Formats, Gist, Glyph, Sealed, Statement,
    Symbol, one_rule,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::technique::Technique;

pub(crate) const ADJACENT: Entry = Entry {
    keyword: "adjacent",
    name: "Consecutive pair",
    formats: Formats::Both,
    fields: &[("cells", FieldKind::TwoCells)],
    example: "adjacent r1c1 r1c2",
    meaning: "The two values differ by 1",
    build: |statement, _| {
        let [a, b] = statement.two_cells("cells");
        one_rule(Adjacency::adjacent(a, b))
    },
};

pub(crate) const APART: Entry = Entry {
    keyword: "apart",
    name: "Non-consecutive pair",
    formats: Formats::Both,
    fields: &[("cells", FieldKind::TwoCells)],
    example: "apart r1c1 r1c2",
    meaning: "The two values do not differ by 1",
    build: |statement, _| {
        let [a, b] = statement.two_cells("cells");
        one_rule(Adjacency::apart(a, b))
    },
};

/// Two cells whose values differ by exactly 1, or whose values do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adjacency {
    cells: [Cell; 2],
    is_adjacent: bool,
}

impl Adjacency {
    /// The rule that the values of `a` and `b` differ by 1.
    pub fn adjacent(a: Cell, b: Cell) -> Self {
        Self {
            cells: [a, b],
            is_adjacent: true,
        }
    }

    /// The rule that the values of `a` and `b` do not differ by 1.
    pub fn apart(a: Cell, b: Cell) -> Self {
        Self {
            cells: [a, b],
            is_adjacent: false,
        }
    }

    /// Whether the values must differ by 1.
    pub fn is_adjacent(&self) -> bool {
        self.is_adjacent
    }
}

impl Constraint for Adjacency {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        matches!(*values, [a, b] if (a.abs_diff(b) == 1) == self.is_adjacent)
    }

    fn describe(&self) -> String {
        let kind = if self.is_adjacent {
            "adjacent"
        } else {
            "apart"
        };
        format!("the {kind} pair")
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Adjacency {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.pair(self.cells, |a, b| (a.abs_diff(b) == 1) == self.is_adjacent);
    }

    fn statement(&self) -> Statement {
        let entry = if self.is_adjacent { &ADJACENT } else { &APART };
        Statement::on(entry, &self.cells)
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn obstacle(&self, _: &Statement, _: Symbol<'_>) -> String {
        let [a, b] = self.cells;
        format!("the adjacency rule on {a} and {b}")
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let sign = match self.is_adjacent {
            true => EdgeSign::Dot,
            false => EdgeSign::Cross,
        };
        vec![Glyph::Edge(self.cells, sign)]
    }

    fn demand(&self, _: Symbol<'_>) -> Option<String> {
        let verb = if self.is_adjacent {
            "differs"
        } else {
            "does not differ"
        };
        Some(format!("{verb} by 1"))
    }

    fn technique(&self) -> Technique {
        Technique::Adjacency
    }

    fn may_revisit(&self) -> bool {
        false
    }
}
