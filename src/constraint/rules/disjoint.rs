use crate::constraint::{
    BuiltIn, Constraint, Entry, Fitted, Formats, Gist, Glyph, Role, RuleText, Sealed, Statement,
    Surroundings, Symbol, check_size, fitted, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const DISJOINT: Entry = Entry {
    keyword: "disjoint",
    name: "Disjoint groups",
    formats: Formats::Both,
    fields: &[],
    example: "disjoint",
    meaning: "Cells at the same place in their boxes differ. Without boxes it goes by the reading order of each jigsaw piece",
    build: |_, size| one_rule(Disjoint::new(size)),
};

/// Disjoint groups: cells at the same place in their boxes differ.
///
/// It goes by the boxes of the puzzle that it is added to, or else by the jigsaw's pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disjoint {
    size: usize,
    cells: Vec<Cell>,
    /// Each in reading order.
    regions: Vec<Vec<Cell>>,
}

impl Disjoint {
    /// The rule for a grid of `size`.
    pub fn new(size: usize) -> Self {
        Self {
            size,
            cells: Cell::all(size).collect(),
            regions: Vec::new(),
        }
    }
}

impl Constraint for Disjoint {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let value = |cell: &Cell| values.get(cell.index(self.size));
        let are_disjoint =
            |a: &[Cell], b: &[Cell]| a.iter().zip(b).all(|(a, b)| a == b || value(a) != value(b));
        (self.regions.iter()).all(|a| self.regions.iter().all(|b| are_disjoint(a, b)))
    }

    fn describe(&self) -> String {
        "the rule of disjoint groups".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_size(self, self.size, values)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Disjoint {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        for place in 0..self.regions.first().map_or(0, Vec::len) {
            let cells: Vec<Cell> = self.regions.iter().map(|region| region[place]).collect();
            into.all_different(Cell::deduplicated(&cells).0);
        }
    }

    fn statement(&self) -> Statement {
        Statement::new(&DISJOINT, [])
    }

    fn layout(&self) -> Gist {
        Gist::places(&self.regions)
    }

    fn only_separates(&self) -> bool {
        true
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        Vec::new()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "The grid",
            "allows no equal values at the same place in two regions",
        )
    }

    fn needs_fitting(&self) -> bool {
        true
    }

    fn fitted(&self, surroundings: &Surroundings<'_>) -> Fitted {
        fitted(Self {
            regions: surroundings.houses("the rule of disjoint groups")?,
            ..self.clone()
        })
    }

    fn role(&self) -> Role {
        Role::Global
    }

    fn house_name(&self, first: Cell, _size: usize) -> String {
        format!("the disjoint group of {first}")
    }
}
