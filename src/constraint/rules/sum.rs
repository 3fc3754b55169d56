use crate::constraint::parts::HEAVY;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Gist, Glyph, PuzzleError, RuleText,
    Sealed, Statement, Symbol, Typo, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::{Cage, Lowering, Operator, Target};
use crate::words::counted;

pub(crate) const SUM: Entry = Entry {
    keyword: "sum",
    name: "Sum",
    formats: Formats::Both,
    fields: &[("total", FieldKind::Target), ("cells", FieldKind::Cells)],
    example: "sum 7 r1c1 r2c2 r3c3",
    meaning: "The total of any cells, in which values may repeat",
    build: |statement, _| one_rule(Sum::new(statement.target("total"), statement.listed())),
};

pub(crate) const WEIGHTED: Entry = Entry {
    keyword: "weighted",
    name: "Weighted sum",
    formats: Formats::Both,
    fields: &[
        ("total", FieldKind::Target),
        ("weights", FieldKind::Integers),
        ("cells", FieldKind::Cells),
    ],
    example: "weighted 5 2 -1 / r1c1 r2c2",
    meaning: "The total of each value times its weight. With `5 2 -1`, twice the first cell, less the second, is 5",
    build: |statement, _| {
        let (weights, cells) = (statement.integers("weights"), statement.listed());
        if weights.len() != cells.len() {
            let (cells, weights) = (
                counted(cells.len(), "cell"),
                counted(weights.len(), "weight"),
            );
            return Err(PuzzleError::Malformed(format!(
                "the sum has {cells} but {weights}"
            )));
        }
        one_rule(Sum::weighted(
            statement.target("total"),
            cells.into_iter().zip(weights.iter().copied()),
        ))
    },
};

/// Weights up to this size keep every sum of a puzzle's values within 64 bits.
const MAX_WEIGHT_OF_CELL: u32 = 1000;

/// The total of any cells, each of which may have a weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum {
    /// The same without the weights.
    plain: Cage,
    weights: Vec<i32>,
}

impl Sum {
    /// The rule that `cells` add up to `total`. One that is listed twice counts twice.
    pub fn new(total: impl Into<Target>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::weighted(total, cells.into_iter().map(|cell| (cell, 1)))
    }

    /// The rule that the cells of `terms`, each times its weight, add up to `total`.
    pub fn weighted(
        total: impl Into<Target>,
        terms: impl IntoIterator<Item = (Cell, i32)>,
    ) -> Self {
        let (cells, weights): (Vec<Cell>, _) = terms.into_iter().unzip();
        let plain = Cage::new(Operator::Add, total, cells);
        Self { plain, weights }
    }

    fn has_weights(&self) -> bool {
        self.weights.iter().any(|&weight| weight != 1)
    }

    fn terms(&self) -> impl Iterator<Item = (Cell, i32)> {
        self.cells()
            .iter()
            .copied()
            .zip(self.weights.iter().copied())
    }
}

impl Constraint for Sum {
    fn cells(&self) -> &[Cell] {
        self.plain.cells()
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let terms = (self.weights.iter().zip(values))
            .map(|(&weight, &value)| i128::from(weight) * i128::from(value));
        Target::from(terms.sum::<i128>()) == self.plain.target()
    }

    fn describe(&self) -> String {
        format!("the sum {}", self.plain.target())
    }

    fn validate(&self, _: &[Value]) -> Result<(), String> {
        match self
            .weights
            .iter()
            .all(|weight| weight.unsigned_abs() <= MAX_WEIGHT_OF_CELL)
        {
            true => Ok(()),
            false => Err(format!("a weight is at most {MAX_WEIGHT_OF_CELL} in size")),
        }
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Sum {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        match self.has_weights() || self.plain.revisits() {
            true => into.linear(self.terms(), self.plain.target().clamped()),
            false => into.cage(&self.plain),
        }
    }

    fn statement(&self) -> Statement {
        let (total, cells) = (
            Argument::Target(self.plain.target()),
            Argument::Cells(self.cells().to_vec()),
        );
        match self.has_weights() {
            true => Statement::new(
                &WEIGHTED,
                [total, Argument::Integers(self.weights.clone()), cells],
            ),
            false => Statement::new(&SUM, [total, cells]),
        }
    }

    /// Without weights it is a cage in all but its look.
    fn terms(&self) -> String {
        match self.has_weights() {
            true => format!("{} {}", WEIGHTED.keyword, self.plain.target()),
            false => self.plain.terms(),
        }
    }

    fn layout(&self) -> Gist {
        if !self.has_weights() {
            return Gist::bag(self.cells());
        }
        let term = |(weight, &cell): (&i32, &Cell)| {
            Gist::List(vec![Gist::Words(weight.to_string()), Gist::Cell(cell)])
        };
        Gist::Bag(self.weights.iter().zip(self.cells()).map(term).collect())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Area(self.cells())]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        let total = self.plain.target();
        if !self.has_weights() && !self.plain.revisits() {
            return text("A sum", format!("adds up to {total}"));
        }
        let terms: Vec<String> = self
            .terms()
            .map(|(cell, weight)| match weight {
                1 => cell.to_string(),
                -1 => format!("-{cell}"),
                _ => format!("{weight}×{cell}"),
            })
            .collect();
        text(
            "A sum",
            format!("needs {} = {total}", terms.join(" + ").replace("+ -", "− ")),
        )
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells().len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Number("total")]
    }
}
