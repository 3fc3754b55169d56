use std::collections::BTreeSet;

use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Gist, Glyph, PuzzleError, RuleText,
    Sealed, Statement, Symbol, Typo, check_length, check_value, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const PAIRS: Entry = Entry {
    keyword: "pairs",
    name: "Allowed pairs",
    formats: Formats::Both,
    fields: &[
        ("pairs", FieldKind::Tuples),
        ("cells", FieldKind::Cells),
        ("all", FieldKind::Flag),
    ],
    example: "pairs 1:2 2:4 4:1 / r1c1 r1c2 r1c3",
    meaning: "Each cell and the next hold one of these pairs of values, in that order. After `pairs all`, so do each cell and every later one",
    build: |statement, _| {
        let pair = |tuple: &Vec<Value>| match tuple[..] {
            [first, second] => Ok((first, second)),
            _ => Err(PuzzleError::Malformed(
                "a pair has two values, such as 1:2".to_owned(),
            )),
        };
        let pairs: Vec<_> = statement
            .tuples("pairs")
            .iter()
            .map(pair)
            .collect::<Result<_, _>>()?;
        match statement.flag("all") {
            true => one_rule(PairTable::all(pairs, statement.listed())),
            false => one_rule(PairTable::steps(pairs, statement.listed())),
        }
    },
};

/// Any relation between two values, on the steps of a line or on all its pairs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairTable {
    pairs: BTreeSet<(Value, Value)>,
    cells: Vec<Cell>,
    binds_all: bool,
}

impl PairTable {
    /// The rule that each of `cells` and the next hold one of `pairs`, in that order.
    pub fn steps(
        pairs: impl IntoIterator<Item = (Value, Value)>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        Self {
            pairs: pairs.into_iter().collect(),
            cells: cells.into_iter().collect(),
            binds_all: false,
        }
    }

    /// The rule that each of `cells` and every later one hold one of `pairs`, in that order.
    pub fn all(
        pairs: impl IntoIterator<Item = (Value, Value)>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        Self {
            binds_all: true,
            ..Self::steps(pairs, cells)
        }
    }
}

impl Constraint for PairTable {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let reach = if self.binds_all { values.len() } else { 1 };
        values.iter().enumerate().all(|(index, &first)| {
            (values[index + 1..].iter().take(reach))
                .all(|&second| self.pairs.contains(&(first, second)))
        })
    }

    fn describe(&self) -> String {
        "the pair table".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_length(self, 2)?;
        (self
            .pairs
            .iter()
            .flat_map(|&(first, second)| [first, second]))
        .try_for_each(|value| check_value(value, values))
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for PairTable {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let allows = |first, second| self.pairs.contains(&(first, second));
        match self.binds_all {
            true => into.all_pairs(&self.cells, allows),
            false => into.steps(&self.cells, allows),
        }
    }

    fn statement(&self) -> Statement {
        let pairs = self
            .pairs
            .iter()
            .map(|&(first, second)| vec![first, second]);
        Statement::new(
            &PAIRS,
            [
                Argument::Tuples(pairs.collect()),
                Argument::Cells(self.cells.clone()),
                Argument::Flag(self.binds_all),
            ],
        )
    }

    fn layout(&self) -> Gist {
        match (self.pairs.iter()).all(|&(a, b)| self.pairs.contains(&(b, a))) {
            true if self.binds_all => Gist::bag(&self.cells),
            true => Gist::line(&self.cells),
            false => Gist::list(&self.cells),
        }
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Path(&self.cells)]
    }

    fn text(&self, symbol: Symbol<'_>) -> Option<RuleText> {
        let pairs = Vec::from_iter(self.pairs.iter().copied());
        let row = |row: &[(Value, Value)]| {
            let seconds: Vec<String> = row.iter().map(|&(_, second)| symbol(second)).collect();
            format!("{}→{}", symbol(row[0].0), seconds.join(","))
        };
        let rows: Vec<String> = pairs.chunk_by(|a, b| a.0 == b.0).map(row).collect();
        let later = if self.binds_all {
            "any later one"
        } else {
            "the next"
        };
        let table = if rows.is_empty() {
            "nothing".to_owned()
        } else {
            rows.join("; ")
        };
        text(
            "A line",
            format!("allows from a cell to {later} only {table}"),
        )
    }

    fn weight(&self) -> usize {
        let length = self.cells.len();
        self.pairs.len() / 8
            + if self.binds_all {
                length.saturating_pow(2) / 2
            } else {
                length
            }
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Reversed, Typo::Overrun]
    }
}
