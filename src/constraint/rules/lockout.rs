use std::cmp::Ordering;

use crate::constraint::parts::HEAVY;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Figure, Formats, Gist, Glyph, RuleText,
    Sealed, Spot, Statement, Symbol, Tint, Typo, Weight, check_length, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const LOCKOUT: Entry = Entry {
    keyword: "lockout",
    name: "Lockout line",
    formats: Formats::Both,
    fields: &[
        ("difference", FieldKind::Optional),
        ("cells", FieldKind::Cells),
    ],
    example: "lockout r1c1 r1c2 r1c3",
    meaning: "The ends differ by half of N or more, rounded down, and the inner values lie strictly outside them. `lockout 3 …` names the least difference",
    build: |statement, size| {
        let difference = statement.optional("difference").unwrap_or(size / 2);
        one_rule(Lockout::new(difference, statement.listed()))
    },
};

/// A lockout line: its inner values lie outside the range of its two diamonds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lockout {
    difference: usize,
    cells: Vec<Cell>,
}

impl Lockout {
    /// The rule that the first and the last of `cells` differ by `difference` or more, and that
    /// the others are below both or above both.
    pub fn new(difference: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { difference, cells }
    }
}

impl Constraint for Lockout {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let [first, inside @ .., last] = values else {
            return false;
        };
        let locked = first.min(last)..=first.max(last);
        first.abs_diff(*last) as usize >= self.difference
            && !inside.iter().any(|value| locked.contains(&value))
    }

    fn describe(&self) -> String {
        "the lockout line".to_owned()
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        if self.difference == 0 {
            return Err("the ends of a lockout line must differ by at least 1".to_owned());
        }
        check_length(self, 2)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Lockout {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let [first, ref inside @ .., last] = self.cells[..] else {
            return;
        };
        into.pair([first, last], |a, b| {
            a.abs_diff(b) as usize >= self.difference
        });
        for &cell in inside {
            into.choice([Ordering::Less, Ordering::Greater], |side, into| {
                for end in [first, last] {
                    into.pair([cell, end], |inner, end| inner.cmp(&end) == side);
                }
            });
        }
    }

    fn statement(&self) -> Statement {
        let difference = Argument::Optional(Some(self.difference));
        Statement::new(&LOCKOUT, [difference, Argument::Cells(self.cells.clone())])
    }

    fn layout(&self) -> Gist {
        Gist::ends_and_inside(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let ends = [self.cells[0], self.cells[self.cells.len() - 1]];
        let [first, last] = ends.map(|end| Figure::Spot(end, Spot::Diamond));
        let line = Figure::Line(self.cells.clone(), Tint::Slate, Weight::Medium);
        [line, first, last].map(Glyph::Figure).into()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        let predicate = format!(
            "has ends that differ by {} or more, and inner values strictly outside them",
            self.difference
        );
        text("A line with two diamonds", predicate)
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Number("difference"), Typo::Overrun]
    }
}
