use crate::constraint::{
    Argument, BuiltIn, Constraint, EdgeSign, Entry, FieldKind, Formats, Gist, Glyph, Landmark,
    RuleText, Sealed, Statement, Surroundings, Symbol, Typo, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::technique::Technique;

pub(crate) const WHITE: Entry = Entry {
    keyword: "white",
    name: "White dot",
    formats: Formats::Both,
    fields: &[
        ("value", FieldKind::Optional),
        ("cells", FieldKind::TwoCells),
    ],
    example: "white r1c1 r1c2",
    meaning: "A white Kropki dot: the values differ by 1. `white 3 …` names another difference",
    build: |statement, _| {
        let [a, b] = statement.two_cells("cells");
        one_rule(Kropki::difference(
            statement.optional("value").unwrap_or(1),
            a,
            b,
        ))
    },
};

pub(crate) const BLACK: Entry = Entry {
    keyword: "black",
    name: "Black dot",
    example: "black r1c1 r1c2",
    meaning: "A black Kropki dot: one value is twice the other. `black 3 …` names another ratio",
    build: |statement, _| {
        let [a, b] = statement.two_cells("cells");
        one_rule(Kropki::ratio(
            statement.optional("value").unwrap_or(2),
            a,
            b,
        ))
    },
    ..WHITE
};

/// A Kropki dot: two cells with a known difference or ratio.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kropki {
    cells: [Cell; 2],
    is_black: bool,
    number: usize,
}

impl Kropki {
    /// A white dot: the values of `a` and `b` differ by `difference`, which is usually 1.
    pub fn difference(difference: usize, a: Cell, b: Cell) -> Self {
        Self {
            cells: [a, b],
            is_black: false,
            number: difference,
        }
    }

    /// A black dot: one of `a` and `b` holds `ratio` times the other, which is usually 2.
    pub fn ratio(ratio: usize, a: Cell, b: Cell) -> Self {
        Self {
            cells: [a, b],
            is_black: true,
            number: ratio,
        }
    }

    /// Its number, unless that goes without saying.
    fn unusual(&self) -> Option<usize> {
        Some(self.number).filter(|&number| number != if self.is_black { 2 } else { 1 })
    }
}

impl Constraint for Kropki {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let number = self.number as i128;
        let leads = |from: Value, to: Value| match self.is_black {
            true => i128::from(from) * number == to.into(),
            false => i128::from(from) + number == to.into(),
        };
        matches!(*values, [a, b] if leads(a, b) || leads(b, a))
    }

    fn describe(&self) -> String {
        let colour = if self.is_black { "black" } else { "white" };
        let number = self
            .unusual()
            .map_or(String::new(), |number| format!(" {number}"));
        format!("the {colour} dot{number}")
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        match (self.is_black, self.number) {
            (true, 0) => Err("a ratio must be at least 1".to_owned()),
            _ => Ok(()),
        }
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Kropki {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.pair(self.cells, |a, b| match self.is_black {
            true => are_in_ratio(self.number, a, b),
            false => a.abs_diff(b) as usize == self.number,
        });
    }

    fn statement(&self) -> Statement {
        let entry = if self.is_black { &BLACK } else { &WHITE };
        Statement::new(
            entry,
            [
                Argument::Optional(self.unusual()),
                Argument::Cells(self.cells.to_vec()),
            ],
        )
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let sign = if self.is_black {
            EdgeSign::Black
        } else {
            EdgeSign::White
        };
        vec![Glyph::Edge(self.cells, sign(self.unusual()))]
    }

    fn demand(&self, symbol: Symbol<'_>) -> Option<String> {
        match (self.is_black, self.unusual()) {
            (_, None) => self.text(symbol).map(|text| text.predicate),
            (false, Some(number)) => Some(format!("joins values that differ by {number}")),
            (true, Some(number)) => Some(format!("joins a value and {number} times it")),
        }
    }

    fn technique(&self) -> Technique {
        Technique::Dots
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        match (self.is_black, self.unusual()) {
            (false, None) => text("A white dot", "joins values that differ by 1"),
            (false, Some(_)) => text(
                "A white dot with a number",
                "joins values that differ by its number",
            ),
            (true, None) => text("A black dot", "joins a value and its double"),
            (true, Some(_)) => text(
                "A black dot with a number",
                "joins values whose ratio is its number",
            ),
        }
    }

    fn surround<'p>(&'p self, surroundings: &mut Surroundings<'p>) {
        let [a, b] = self.cells;
        surroundings
            .landmarks
            .insert(Landmark::Dot([a.min(b), a.max(b)]));
        surroundings
            .landmarks
            .extend(self.is_black.then_some(Landmark::Ratio(self.number)));
    }

    fn may_revisit(&self) -> bool {
        false
    }

    fn typos(&self) -> &'static [Typo] {
        const TYPOS: &[Typo] = &[Typo::Keyword(&[&WHITE, &BLACK]), Typo::Number("value")];
        TYPOS
    }
}

pub(super) fn are_in_ratio(ratio: usize, a: Value, b: Value) -> bool {
    let (small, large) = (
        a.unsigned_abs().min(b.unsigned_abs()),
        a.unsigned_abs().max(b.unsigned_abs()),
    );
    a.signum() == b.signum() && (small as usize).checked_mul(ratio) == Some(large as usize)
}
