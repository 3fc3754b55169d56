use crate::constraint::parts::HEAVY;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Gist, Glyph, RuleText, Sealed,
    Statement, Symbol, Typo, one_rule, text, total,
};
use crate::grid::{Cell, Value};
use crate::model::{Cage, Lowering, Operator, Target};

pub(crate) const LITTLE_KILLER: Entry = Entry {
    keyword: "littlekiller",
    name: "Little killer",
    formats: Formats::Both,
    fields: &[("total", FieldKind::Target), ("cells", FieldKind::Cells)],
    example: "littlekiller 7 r1c3 r2c2",
    meaning: "The total of a diagonal from edge to edge, in which values may repeat. Its first two cells are enough",
    build: |statement, size| {
        let mut cells = statement.listed();
        while let [.., before, last] = cells[..]
            && let next = last.moved(before.way_to(last))
            && next != last
            && next.is_inside(size)
        {
            cells.push(next);
        }
        one_rule(LittleKiller::new(statement.target("total"), cells))
    },
};

/// A little killer: the total of a diagonal, which stands outside the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LittleKiller {
    sum: Cage,
}

impl LittleKiller {
    /// The rule that the cells of a whole `diagonal` add up to `total`. The clue stands before the first.
    pub fn new(total: impl Into<Target>, diagonal: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            sum: Cage::new(Operator::Add, total, diagonal),
        }
    }

    /// The rows and columns from each cell to the next. A corner by itself is met from above or below.
    pub(crate) fn way(diagonal: &[Cell]) -> [isize; 2] {
        match *diagonal {
            [first, second, ..] => first.way_to(second),
            _ => [
                if diagonal[0].row() == 0 { 1 } else { -1 },
                if diagonal[0].column() == 0 { -1 } else { 1 },
            ],
        }
    }
}

impl Constraint for LittleKiller {
    fn cells(&self) -> &[Cell] {
        self.sum.cells()
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        Target::from(total(values)) == self.sum.target()
    }

    fn describe(&self) -> String {
        format!("the little killer {}", self.sum.target())
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        let (cells, way) = (self.cells(), Self::way(self.cells()));
        let beyond = [
            cells[0].moved(way.map(|way| -way)),
            cells[cells.len() - 1].moved(way),
        ];
        let is_whole = way.map(isize::abs) == [1, 1]
            && cells.windows(2).all(|step| step[0].way_to(step[1]) == way)
            && !beyond.iter().any(|cell| cell.is_inside(values.len()));
        match is_whole {
            true => Ok(()),
            false => Err(
                "a little killer runs along a diagonal from edge to edge; `sum` takes any cells"
                    .to_owned(),
            ),
        }
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for LittleKiller {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.cage(&self.sum);
    }

    fn statement(&self) -> Statement {
        let cells = Argument::Cells(self.cells().to_vec());
        Statement::new(&LITTLE_KILLER, [Argument::Target(self.sum.target()), cells])
    }

    fn layout(&self) -> Gist {
        Gist::bag(self.cells())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Slant(
            self.cells()[0],
            Self::way(self.cells()),
            self.sum.target().to_string(),
        )]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A number with a slanted arrow",
            "is the total of its diagonal",
        )
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells().len()
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Number("total")]
    }
}
