use crate::constraint::{
    BuiltIn, CELLS, Constraint, Entry, Figure, Fitted, Formats, Gist, Glyph, Landmark, RuleText,
    Sealed, Spot, Statement, Surroundings, Symbol, Typo, fitted, group, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const MAXIMUM: Entry = Entry {
    keyword: "maximum",
    name: "Maximum",
    formats: Formats::Both,
    fields: CELLS,
    example: "maximum r2c2 r2c3",
    meaning: "Each of the cells is above every neighbour that is not a maximum too",
    build: |statement, _| group(statement.listed().into_iter().map(Fortress::maximum)),
};

pub(crate) const MINIMUM: Entry = Entry {
    keyword: "minimum",
    name: "Minimum",
    example: "minimum r2c2 r2c3",
    meaning: "Each of the cells is below every neighbour that is not a minimum too",
    build: |statement, _| group(statement.listed().into_iter().map(Fortress::minimum)),
    ..MAXIMUM
};

/// A fortress cell, which is above all its neighbours or below them.
///
/// It spares the neighbours of its own kind in the puzzle that it is added to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fortress {
    /// Its own cell, and then the neighbours that it is compared with.
    cells: Vec<Cell>,
    is_maximum: bool,
}

impl Fortress {
    /// The rule that `cell` holds more than its neighbours.
    pub fn maximum(cell: Cell) -> Self {
        Self {
            cells: vec![cell],
            is_maximum: true,
        }
    }

    /// The rule that `cell` holds less than its neighbours.
    pub fn minimum(cell: Cell) -> Self {
        Self {
            cells: vec![cell],
            is_maximum: false,
        }
    }

    fn landmark(&self, cell: Cell) -> Landmark {
        match self.is_maximum {
            true => Landmark::Maximum(cell),
            false => Landmark::Minimum(cell),
        }
    }
}

impl Constraint for Fortress {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values
            .iter()
            .skip(1)
            .all(|&neighbour| match self.is_maximum {
                true => neighbour < values[0],
                false => neighbour > values[0],
            })
    }

    fn describe(&self) -> String {
        let kind = if self.is_maximum {
            "maximum"
        } else {
            "minimum"
        };
        format!("the {kind} at {}", self.cells[0])
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Fortress {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        for &neighbour in &self.cells[1..] {
            let [greater, lesser] = match self.is_maximum {
                true => [self.cells[0], neighbour],
                false => [neighbour, self.cells[0]],
            };
            into.pair([greater, lesser], |a, b| a > b);
        }
    }

    fn statement(&self) -> Statement {
        Statement::on(
            if self.is_maximum { &MAXIMUM } else { &MINIMUM },
            &self.cells[..1],
        )
    }

    fn layout(&self) -> Gist {
        Gist::headed(self.cells(), 1)
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let spot = if self.is_maximum {
            Spot::Outward
        } else {
            Spot::Inward
        };
        vec![Glyph::Figure(Figure::Spot(self.cells[0], spot))]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        match self.is_maximum {
            true => text(
                "A cell with outward chevrons",
                "is above each neighbour that is not of its kind",
            ),
            false => text(
                "A cell with inward chevrons",
                "is below each neighbour that is not of its kind",
            ),
        }
    }

    fn surround<'p>(&'p self, surroundings: &mut Surroundings<'p>) {
        surroundings.landmarks.insert(self.landmark(self.cells[0]));
    }

    fn needs_fitting(&self) -> bool {
        true
    }

    fn fitted(&self, surroundings: &Surroundings<'_>) -> Fitted {
        let cell = self.cells[0];
        let neighbours = (cell.neighbours(surroundings.size()))
            .filter(|&other| !surroundings.landmarks.contains(&self.landmark(other)));
        fitted(Self {
            cells: [cell].into_iter().chain(neighbours).collect(),
            ..*self
        })
    }

    fn weight(&self) -> usize {
        4
    }

    fn typos(&self) -> &'static [Typo] {
        const TYPOS: &[Typo] = &[Typo::Keyword(&[&MAXIMUM, &MINIMUM])];
        TYPOS
    }
}
