use crate::constraint::outside::Sightline;
use crate::constraint::{
    BuiltIn, Constraint, Entry, FieldKind, Formats, Glyph, RuleText, Sealed, Statement, Symbol,
    Typo, check_length, check_size, one_rule, text, total,
};
use crate::grid::{Cell, Side, Value};
use crate::model::Lowering;

pub(crate) const X_SUM: Entry = Entry {
    keyword: "xsum",
    name: "X-sum",
    formats: Formats::Both,
    fields: &[
        ("side", FieldKind::Side),
        ("line", FieldKind::Line),
        ("total", FieldKind::Number),
    ],
    example: "xsum top 1 . 6 10",
    meaning: "The total of the first X cells from a side, where the nearest holds X",
    build: |statement, size| {
        let (side, line) = (statement.side("side"), statement.line("line"));
        one_rule(XSum::new(size, side, line, statement.number("total")))
    },
};

/// An X-sum clue: the nearest cell says how many cells make the total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct XSum {
    sight: Sightline,
    total: usize,
}

impl XSum {
    /// The clue at `side` of a grid of `size`, for the row or column numbered `line` from zero.
    pub fn new(size: usize, side: Side, line: usize, total: usize) -> Self {
        let sight = Sightline::new(size, side, line);
        Self { sight, total }
    }
}

impl Constraint for XSum {
    fn cells(&self) -> &[Cell] {
        &self.sight.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let counted =
            (values.first()).and_then(|&count| values.get(..usize::try_from(count).ok()?));
        counted.is_some_and(|counted| i128::from(total(counted)) == self.total as i128)
    }

    fn describe(&self) -> String {
        self.sight.describe("X-sum", self.total)
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_size(self, self.cells().len(), values)?;
        check_length(self, 2)?;
        let size = values.len();
        if values[0] < 0 || values[size - 1] > size as Value {
            return Err(format!(
                "an X-sum reads a value as a number of cells, so each must be from 0 to {size}"
            ));
        }
        match self.total < values[0] as usize {
            true => Err("an X-sum cannot be 0: write `.` for no clue".to_owned()),
            false => Ok(()),
        }
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for XSum {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let (cells, wanted) = (self.cells(), i64::try_from(self.total).unwrap_or(i64::MAX));
        let counts = into
            .values()
            .iter()
            .filter(|&&count| count > 0 || wanted == 0);
        into.choice(counts, |&count, into| {
            into.fix(cells[0], count);
            if count > 0 {
                into.linear(
                    cells[..count as usize].iter().map(|&cell| (cell, 1)),
                    wanted,
                );
            }
        });
    }

    fn statement(&self) -> Statement {
        self.sight.statement(&X_SUM, self.total)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        self.sight.glyphs(self.total, 'x')
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "An X-sum clue",
            "is the total of as many cells from its side as the nearest one says",
        )
    }

    fn weight(&self) -> usize {
        self.cells().len().pow(2)
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Number("total")]
    }
}
