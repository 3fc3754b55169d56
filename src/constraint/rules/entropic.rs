use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Fitted, Formats, Gist, Glyph, RuleText, Sealed,
    Statement, Surroundings, Symbol, Tint, Typo, Weight, fitted, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::{Lowering, all_different};

pub(crate) const ENTROPIC: Entry = Entry {
    keyword: "entropic",
    name: "Entropic line",
    formats: Formats::Both,
    fields: CELLS,
    example: "entropic r1c1 r1c2 r1c3",
    meaning: "Any 3 cells in a row hold a low, a middle and a high value. There are as many low values as high ones, and the middle ones are within one of that",
    build: |statement, _| one_rule(Entropic::new(statement.listed())),
};

/// An entropic line: low, middle and high values come in turn.
///
/// The three bands are thirds of the values of the puzzle that it is added to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entropic {
    cells: Vec<Cell>,
    /// The least and the greatest of the middle values.
    middle: [Value; 2],
}

impl Entropic {
    /// The rule that any three of `cells` in a row, or both if there are two, are in different bands.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            cells: cells.into_iter().collect(),
            middle: [4, 6],
        }
    }
}

impl Constraint for Entropic {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let band = |value: &Value| (*value < self.middle[0], *value > self.middle[1]);
        let bands: Vec<_> = values.iter().map(band).collect();
        bands.windows(bands.len().clamp(1, 3)).all(all_different)
    }

    fn describe(&self) -> String {
        "the entropic line".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        match values.len() {
            ..3 => Err("an entropic line needs at least 3 values, for its three bands".to_owned()),
            _ => Ok(()),
        }
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Entropic {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let [least, most] = self.middle;
        into.in_turn(&self.cells, 3, |a, b| {
            a.max(b) < least || a.min(b) > most || a.min(b) >= least && a.max(b) <= most
        });
    }

    fn statement(&self) -> Statement {
        Statement::on(&ENTROPIC, &self.cells)
    }

    fn layout(&self) -> Gist {
        Gist::line(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Figure(Figure::Line(
            self.cells.clone(),
            Tint::Peach,
            Weight::Thick,
        ))]
    }

    fn text(&self, symbol: Symbol<'_>) -> Option<RuleText> {
        let [least, most] = self.middle.map(symbol);
        let predicate = format!(
            "has a low, a middle ({least} to {most}) and a high value in any 3 cells in a row"
        );
        text("A peach line", predicate)
    }

    fn needs_fitting(&self) -> bool {
        true
    }

    fn fitted(&self, surroundings: &Surroundings<'_>) -> Fitted {
        let (values, size) = (surroundings.values, surroundings.size());
        let outer = (size + 1) / 3;
        fitted(Self {
            middle: [values[outer], values[size - 1 - outer]],
            ..self.clone()
        })
    }

    fn weight(&self) -> usize {
        3 * self.cells.len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Overrun]
    }
}
