use crate::constraint::parts::HEAVY;
use crate::constraint::{
    Argument, BuiltIn, CELLS, Constraint, Entry, FieldKind, Figure, Formats, Gist, Glyph,
    PuzzleError, RuleText, Sealed, Statement, Symbol, Tint, Typo, check_length, one_rule, text,
    total,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::technique::Technique;

pub(crate) const ARROW: Entry = Entry {
    keyword: "arrow",
    name: "Arrow",
    formats: Formats::Both,
    fields: CELLS,
    example: "arrow r1c1 r1c2 r1c3",
    meaning: "The first cell holds the total of the others. A circle with several shafts is several arrows",
    build: |statement, _| {
        let (bulb, shaft) = statement
            .cells("cells")
            .split_first()
            .ok_or(PuzzleError::NoCells)?;
        one_rule(Arrow::new(*bulb, shaft.iter().copied()))
    },
};

pub(crate) const PILL: Entry = Entry {
    keyword: "pill",
    name: "Arrow from a pill",
    formats: Formats::Both,
    fields: &[("pill", FieldKind::Cells), ("shaft", FieldKind::Cells)],
    example: "pill r1c1 r1c2 / r2c2 r3c2 r3c3",
    meaning: "An arrow from several cells, whose digits in reading order spell the total of the shaft",
    build: |statement, _| {
        let [pill, shaft] = ["pill", "shaft"].map(|field| statement.cells(field).to_vec());
        one_rule(Arrow::pill(pill, shaft))
    },
};

/// No shaft can total a longer number.
const MAX_PILL: usize = 6;

/// An arrow: its circle or pill holds the total of its shaft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// The circle or the pill, and then the shaft.
    cells: Vec<Cell>,
    pill_length: usize,
}

impl Arrow {
    /// The rule that `circle` holds the total of `shaft`.
    pub fn new(circle: Cell, shaft: impl IntoIterator<Item = Cell>) -> Self {
        Self::pill([circle], shaft)
    }

    /// The rule that `pill` spells the total of `shaft` in decimal, in reading order. Only its first
    /// cell may hold more than 9.
    pub fn pill(
        pill: impl IntoIterator<Item = Cell>,
        shaft: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let mut cells = Vec::from_iter(pill);
        cells.sort_unstable();
        let pill_length = cells.len();
        cells.extend(shaft);
        Self { cells, pill_length }
    }
}

impl Constraint for Arrow {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let Some((pill, shaft)) = values.split_at_checked(self.pill_length) else {
            return false;
        };
        let spelt = (pill.iter()).fold(0_i64, |number, &digit| {
            number.saturating_mul(10).saturating_add(digit.into())
        });
        spelt == total(shaft) && pill.iter().skip(1).all(|&digit| digit <= 9)
    }

    fn describe(&self) -> String {
        "the arrow".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        match self.pill_length {
            length if !(1..=MAX_PILL).contains(&length) => Err(format!(
                "a pill has from 1 to {MAX_PILL} cells, not {length}"
            )),
            2.. if values[0] < 0 => {
                Err("a pill spells a number, so no value may be negative".to_owned())
            }
            length => check_length(self, length + 1),
        }
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Arrow {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let (pill, shaft) = self.cells.split_at(self.pill_length);
        if into.values().last() > Some(&9) {
            pill[1..]
                .iter()
                .for_each(|&cell| into.domain(cell, |digit| digit <= 9));
        }
        let spelt = (pill.iter().rev().zip(0..)).map(|(&cell, power)| (cell, -(10_i32.pow(power))));
        into.linear(spelt.chain(shaft.iter().map(|&cell| (cell, 1))), 0);
    }

    fn statement(&self) -> Statement {
        match self.cells.split_at(self.pill_length) {
            ([_], _) => Statement::on(&ARROW, &self.cells),
            (pill, shaft) => Statement::new(
                &PILL,
                [pill, shaft].map(|cells| Argument::Cells(cells.to_vec())),
            ),
        }
    }

    fn layout(&self) -> Gist {
        Gist::headed(&self.cells, self.pill_length)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let (pill, shaft) = self.cells.split_at(self.pill_length);
        let distance = |cell: &&Cell| {
            cell.way_to(shaft[0])
                .map(|way| way * way)
                .iter()
                .sum::<isize>()
        };
        let path = pill.iter().min_by_key(distance).into_iter().chain(shaft);
        let figures = [
            Figure::Arrow(path.copied().collect()),
            Figure::Ring(pill.to_vec(), Tint::Grey),
        ];
        figures.map(Glyph::Figure).into()
    }

    fn technique(&self) -> Technique {
        Technique::Arrow
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        match self.pill_length {
            1 => text("An arrow", "adds up to the value in its circle"),
            _ => text(
                "An arrow from a pill",
                "adds up to the number that its pill spells",
            ),
        }
    }

    fn weight(&self) -> usize {
        HEAVY * self.cells.len()
    }

    fn typos(&self) -> &'static [Typo] {
        match self.pill_length {
            1 => &[Typo::Reversed, Typo::Overrun],
            _ => &[],
        }
    }
}
