use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Figure, Formats, Gist, Glyph, RuleText,
    Sealed, Statement, Symbol, Tint, Typo, Weight, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::technique::Technique;

pub(crate) const WHISPER: Entry = Entry {
    keyword: "whisper",
    name: "Whisper",
    formats: Formats::Both,
    fields: &[
        ("difference", FieldKind::Optional),
        ("cells", FieldKind::Cells),
    ],
    example: "whisper r1c1 r1c2 r1c3",
    meaning: "Each step along the line is half of N or more, rounded up. `whisper 4 …` names the least step",
    build: |statement, size| {
        let difference = statement.optional("difference").unwrap_or(size.div_ceil(2));
        one_rule(Whisper {
            size,
            ..Whisper::new(difference, statement.listed())
        })
    },
};

/// A whisper line: neighbours on it are far apart in value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whisper {
    difference: usize,
    cells: Vec<Cell>,
    /// That of the grid whose customs give it a colour.
    size: usize,
}

impl Whisper {
    /// The rule that each of `cells` and the next differ by `difference` or more. A German
    /// whisper has 5, and a Dutch one 4.
    pub fn new(difference: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self {
            difference,
            cells,
            size: 9,
        }
    }
}

impl Constraint for Whisper {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        (values.windows(2)).all(|step| step[0].abs_diff(step[1]) as usize >= self.difference)
    }

    fn describe(&self) -> String {
        "the whisper".to_owned()
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Whisper {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.steps(&self.cells, |a, b| {
            a.abs_diff(b) as usize >= self.difference
        });
    }

    fn statement(&self) -> Statement {
        let difference = Argument::Optional(Some(self.difference));
        Statement::new(&WHISPER, [difference, Argument::Cells(self.cells.clone())])
    }

    fn layout(&self) -> Gist {
        Gist::line(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        match self.look() {
            Some((_, tint)) => vec![Glyph::Figure(Figure::Line(
                self.cells.clone(),
                tint,
                Weight::Thick,
            ))],
            None => vec![Glyph::Path(&self.cells)],
        }
    }

    fn technique(&self) -> Technique {
        Technique::Whisper
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        let subject = self.look().map_or("A whisper", |(subject, _)| subject);
        text(
            subject,
            format!("steps by {} or more from cell to cell", self.difference),
        )
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Number("difference"), Typo::Overrun]
    }
}

impl Whisper {
    /// The customary colours, which only the two common steps have.
    fn look(&self) -> Option<(&'static str, Tint)> {
        match self.difference {
            half if half == self.size.div_ceil(2) => Some(("A green line", Tint::Green)),
            4 if self.size == 9 => Some(("An orange line", Tint::Orange)),
            _ => None,
        }
    }
}
