use crate::constraint::outside::Sightline;
use crate::constraint::{
    BuiltIn, Constraint, Entry, FieldKind, Formats, Gist, Glyph, RuleText, Sealed, Statement,
    Symbol, Typo, check_length, check_size, one_rule, text, total,
};
use crate::grid::{Cell, Side, Value};
use crate::model::{Lowering, all_different};

pub(crate) const SANDWICH: Entry = Entry {
    keyword: "sandwich",
    name: "Sandwich",
    formats: Formats::Both,
    fields: &[
        ("side", FieldKind::Side),
        ("line", FieldKind::Line),
        ("total", FieldKind::Number),
    ],
    example: "sandwich top 5 . 0 3",
    meaning: "The total of the values between the least and the greatest in each row or column of a side. 0 is a clue",
    build: |statement, size| {
        let (side, line) = (statement.side("side"), statement.line("line"));
        one_rule(Sandwich::new(size, side, line, statement.number("total")))
    },
};

/// A sandwich clue: the total between the least and the greatest value of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sandwich {
    sight: Sightline,
    total: usize,
}

impl Sandwich {
    /// The clue at `side` of a grid of `size`, for the row or column numbered `line` from zero.
    pub fn new(size: usize, side: Side, line: usize, total: usize) -> Self {
        let sight = Sightline::new(size, side, line);
        Self { sight, total }
    }
}

impl Constraint for Sandwich {
    fn cells(&self) -> &[Cell] {
        &self.sight.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let crusts = [values.iter().min(), values.iter().max()];
        let [Some(a), Some(b)] =
            crusts.map(|crust| values.iter().position(|value| Some(value) == crust))
        else {
            return false;
        };
        all_different(values)
            && a != b
            && i128::from(total(&values[a.min(b) + 1..a.max(b)])) == self.total as i128
    }

    fn describe(&self) -> String {
        self.sight.describe("sandwich", self.total)
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_size(self, self.cells().len(), values)?;
        check_length(self, 2)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Sandwich {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let (cells, values) = (self.cells(), into.values());
        let [least, ref fillers @ .., greatest] = *values else {
            return into.never(cells[0]);
        };
        let wanted = i64::try_from(self.total).unwrap_or(i64::MAX);
        let may_fill = |&count: &usize| {
            (total(&fillers[..count])..=total(&fillers[fillers.len() - count..])).contains(&wanted)
        };
        let lengths = (0..=fillers.len()).filter(may_fill);
        let sandwiches: Vec<&[Cell]> = lengths
            .flat_map(|length| cells.windows(length + 2))
            .collect();
        if sandwiches.is_empty() {
            return into.never(cells[0]);
        }
        let is_crust = |value: Value| value == least || value == greatest;
        into.choice(sandwiches, |sandwich, into| {
            let (ends, filling) = (
                [sandwich[0], sandwich[sandwich.len() - 1]],
                &sandwich[1..sandwich.len() - 1],
            );
            into.pair(ends, |a, b| a != b && is_crust(a) && is_crust(b));
            for &cell in cells.iter().filter(|cell| !ends.contains(cell)) {
                into.domain(cell, |value| !is_crust(value));
            }
            if !filling.is_empty() {
                into.linear(filling.iter().map(|&cell| (cell, 1)), wanted);
            }
        });
    }

    fn statement(&self) -> Statement {
        self.sight.statement(&SANDWICH, self.total)
    }

    fn layout(&self) -> Gist {
        Gist::line(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        self.sight.glyphs(self.total, 's')
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A sandwich clue",
            "is the total between the least and the greatest value of its line",
        )
    }

    fn weight(&self) -> usize {
        self.cells().len().pow(2)
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Number("total")]
    }
}
