use crate::constraint::outside::Sightline;
use crate::constraint::{
    BuiltIn, Constraint, Entry, FieldKind, Formats, Glyph, RuleText, Sealed, Statement, Symbol,
    Typo, check_places, check_size, check_value, one_rule, text,
};
use crate::grid::{Cell, Side, Value};
use crate::model::{Lowering, all_different};

pub(crate) const ROOM: Entry = Entry {
    keyword: "room",
    name: "Numbered room",
    formats: Formats::Both,
    fields: &[
        ("side", FieldKind::Side),
        ("line", FieldKind::Line),
        ("value", FieldKind::Number),
    ],
    example: "room top 1 . 4 3",
    meaning: "A numbered room: the value of the Xth cell from a side, where the nearest holds X",
    build: |statement, size| {
        let (side, line) = (statement.side("side"), statement.line("line"));
        one_rule(NumberedRoom::new(
            size,
            side,
            line,
            statement.number("value"),
        ))
    },
};

/// A numbered room: the nearest cell says which cell holds the clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberedRoom {
    sight: Sightline,
    value: usize,
}

impl NumberedRoom {
    /// The clue at `side` of a grid of `size`, for the row or column numbered `line` from zero.
    pub fn new(size: usize, side: Side, line: usize, value: usize) -> Self {
        let sight = Sightline::new(size, side, line);
        Self { sight, value }
    }
}

impl Constraint for NumberedRoom {
    fn cells(&self) -> &[Cell] {
        &self.sight.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let room =
            (values.first()).and_then(|&number| values.get((number as usize).wrapping_sub(1)));
        all_different(values) && room.is_some_and(|&room| room as usize == self.value)
    }

    fn describe(&self) -> String {
        self.sight.describe("numbered room", self.value)
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_size(self, self.cells().len(), values)?;
        check_places(self, values)?;
        check_value(self.value.try_into().unwrap_or(Value::MAX), values)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for NumberedRoom {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        for (place, &cell) in (1..).zip(self.cells()) {
            // The line has the value only once, so each implies the other.
            into.pair([self.cells()[0], cell], |nearest, other| {
                (nearest == place) == (other as usize == self.value)
            });
        }
    }

    fn statement(&self) -> Statement {
        self.sight.statement(&ROOM, self.value)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        self.sight.glyphs(self.value, 'r')
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A numbered room",
            "is the value of the Xth cell from its side, where the nearest holds X",
        )
    }

    fn weight(&self) -> usize {
        self.cells().len().pow(2)
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Number("value")]
    }
}
