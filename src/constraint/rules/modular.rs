use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Figure, Formats, Gist, Glyph, RuleText,
    Sealed, Statement, Symbol, Tint, Typo, Weight, one_rule, text,
};
use crate::grid::{Cell, MAX_SIZE, Value};
use crate::model::{Lowering, all_different};

pub(crate) const MODULAR: Entry = Entry {
    keyword: "modular",
    name: "Modular line",
    formats: Formats::Both,
    fields: &[
        ("modulus", FieldKind::Optional),
        ("cells", FieldKind::Cells),
    ],
    example: "modular r1c1 r1c2 r1c3",
    meaning: "Any 3 cells in a row leave different remainders on division by 3. `modular 2 …` names another modulus",
    build: |statement, _| {
        let modulus = statement.optional("modulus").unwrap_or(3);
        one_rule(Modular::new(modulus, statement.listed()))
    },
};

/// A modular line: the remainders of its values come in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modular {
    modulus: usize,
    cells: Vec<Cell>,
}

impl Modular {
    /// The rule that any `modulus` of `cells` in a row, or all of them if they are fewer, leave
    /// different remainders.
    pub fn new(modulus: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { modulus, cells }
    }
}

impl Constraint for Modular {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let remainders: Vec<_> = (values.iter())
            .map(|&value| i128::from(value).checked_rem_euclid(self.modulus as i128))
            .collect();
        (remainders.windows(self.modulus.min(values.len()).max(1))).all(all_different)
    }

    fn describe(&self) -> String {
        "the modular line".to_owned()
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        match self.modulus {
            0 => Err("a modulus must be at least 1".to_owned()),
            _ => Ok(()),
        }
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Modular {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.in_turn(&self.cells, self.modulus, |a, b| {
            (a.abs_diff(b) as usize).is_multiple_of(self.modulus)
        });
    }

    fn statement(&self) -> Statement {
        let modulus = Argument::Optional(Some(self.modulus));
        Statement::new(&MODULAR, [modulus, Argument::Cells(self.cells.clone())])
    }

    fn layout(&self) -> Gist {
        Gist::line(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        match self.modulus {
            3 => vec![Glyph::Figure(Figure::Line(
                self.cells.clone(),
                Tint::Teal,
                Weight::Thick,
            ))],
            _ => vec![Glyph::Path(&self.cells)],
        }
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        let modulus = self.modulus;
        let subject = if modulus == 3 {
            "A teal line"
        } else {
            "A modular line"
        };
        text(
            subject,
            format!("has different remainders mod {modulus} in any {modulus} cells in a row"),
        )
    }

    fn weight(&self) -> usize {
        self.cells.len() * self.modulus.min(MAX_SIZE)
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Number("modulus"), Typo::Overrun]
    }
}
