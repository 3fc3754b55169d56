use crate::constraint::{
    BuiltIn, Constraint, Entry, Formats, Gist, Glyph, Role, RuleText, Sealed, Statement, Symbol,
    check_size, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const ANTI_KNIGHT: Entry = Entry {
    keyword: "antiknight",
    name: "Anti-knight",
    formats: Formats::Both,
    fields: &[],
    example: "antiknight",
    meaning: "Cells that are a knight's move apart differ",
    build: |_, size| one_rule(Chess::knight(size)),
};

pub(crate) const ANTI_KING: Entry = Entry {
    keyword: "antiking",
    name: "Anti-king",
    example: "antiking",
    meaning: "Cells that touch at a corner differ",
    build: |_, size| one_rule(Chess::king(size)),
    ..ANTI_KNIGHT
};

/// Anti-knight or anti-king: cells that are a chess move apart differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chess {
    is_knight: bool,
    size: usize,
    cells: Vec<Cell>,
}

impl Chess {
    /// The anti-knight rule for a grid of `size`.
    pub fn knight(size: usize) -> Self {
        Self {
            is_knight: true,
            size,
            cells: Cell::all(size).collect(),
        }
    }

    /// The anti-king rule for a grid of `size`.
    pub fn king(size: usize) -> Self {
        Self {
            is_knight: false,
            ..Self::knight(size)
        }
    }
}

impl Constraint for Chess {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let area = if self.is_knight { 2 } else { 1 };
        let filled = || self.cells.iter().zip(values);
        filled().all(|(a, value)| {
            let is_move =
                |b: &Cell| a.row().abs_diff(b.row()) * a.column().abs_diff(b.column()) == area;
            !filled().any(|(b, other)| other == value && is_move(b))
        })
    }

    fn describe(&self) -> String {
        format!(
            "the anti-{} rule",
            if self.is_knight { "knight" } else { "king" }
        )
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_size(self, self.size, values)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Chess {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        // The Latin square sees to a king's other moves.
        let moves: &[[isize; 2]] = match self.is_knight {
            true => &[[1, -2], [1, 2], [2, -1], [2, 1]],
            false => &[[1, -1], [1, 1]],
        };
        Cell::pairs(self.size, moves).for_each(|pair| into.all_different(pair.to_vec()));
    }

    fn statement(&self) -> Statement {
        Statement::new(
            if self.is_knight {
                &ANTI_KNIGHT
            } else {
                &ANTI_KING
            },
            [],
        )
    }

    fn layout(&self) -> Gist {
        Gist::bag(&[])
    }

    fn only_separates(&self) -> bool {
        true
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        Vec::new()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        let piece = if self.is_knight { "knight" } else { "king" };
        text(
            "The grid",
            format!("allows no equal values a {piece}'s move apart"),
        )
    }

    fn role(&self) -> Role {
        Role::Global
    }

    fn weight(&self) -> usize {
        4 * self.cells.len()
    }
}
