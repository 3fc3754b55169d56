//! Pictures of puzzles. A [`Drawing`] says what goes where, and each back end only paints it.

mod art;
#[cfg(feature = "cli")]
pub(crate) mod book;
#[cfg(feature = "cli")]
mod font;
#[cfg(feature = "cli")]
pub(crate) mod pdf;
pub(crate) mod plot;
mod rules;
mod scene;
mod svg;
mod text;

use crate::grid::{Attempt, Cell, Grid, Value};
use crate::puzzle::Puzzle;

/// What lies between two neighbouring cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    /// The thick border of a box, a jigsaw piece or a KenKen cage.
    pub(crate) is_wall: bool,
    /// A sign on the edge, as it reads from left to right or from top to bottom.
    pub(crate) sign: Option<Sign>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Less,
    Greater,
    Adjacent,
    Apart,
}

/// Why a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    Evidence,
    Focus,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Square {
    /// The clue of the cage that starts here.
    pub(crate) clue: String,
    /// The cell's value as a digit: its place among [`Drawing::symbols`].
    pub(crate) digit: Option<usize>,
    pub(crate) is_given: bool,
    /// Pencil marks, and those of them that are crossed out.
    pub(crate) marks: Vec<usize>,
    pub(crate) struck: Vec<usize>,
    /// Which dashed cage the cell is in.
    pub(crate) outline: Option<usize>,
    /// Whether it is on a diagonal or in an extra region.
    pub(crate) is_shaded: bool,
    pub(crate) highlight: Option<Highlight>,
    pub(crate) right: Edge,
    pub(crate) below: Edge,
}

/// A picture of a puzzle, to which a solution can be added.
#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(crate) size: usize,
    pub(crate) values: Vec<Value>,
    pub(crate) symbols: Vec<String>,
    /// In reading order.
    pub(crate) squares: Vec<Square>,
    /// The clues outside the top, bottom, left and right, or empty strings.
    pub(crate) outside: [Vec<String>; 4],
    /// Sentences under the grid, for the rules that it cannot show.
    pub(crate) notes: Vec<String>,
}

impl Drawing {
    /// The puzzle as it is set.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut drawing = Self {
            size,
            values: puzzle.values().to_vec(),
            symbols: puzzle
                .values()
                .iter()
                .map(|&value| puzzle.symbol(value))
                .collect(),
            squares: vec![Square::default(); size * size],
            outside: std::array::from_fn(|_| vec![String::new(); size]),
            notes: Vec::new(),
        };
        rules::draw(puzzle, &mut drawing);
        drawing
    }

    /// Fills in the cells.
    #[must_use]
    pub(crate) fn solution(mut self, solution: &Grid) -> Self {
        for (index, &value) in solution.values().iter().enumerate() {
            self.write(Cell::from_index(index, solution.size()), value);
        }
        self
    }

    /// Adds a player's entries. They cover a given that they disagree with.
    #[must_use]
    pub(crate) fn attempt(mut self, attempt: &Attempt) -> Self {
        attempt
            .entries()
            .for_each(|(cell, value)| self.write(cell, value));
        self
    }

    #[must_use]
    pub(crate) fn highlight(
        mut self,
        cells: impl IntoIterator<Item = Cell>,
        highlight: Highlight,
    ) -> Self {
        cells
            .into_iter()
            .for_each(|cell| self.at(cell).highlight = Some(highlight));
        self
    }

    fn write(&mut self, cell: Cell, value: Value) {
        if cell.is_inside(self.size) {
            self.at(cell).digit = self.values.binary_search(&value).ok();
        }
    }

    pub(crate) fn at(&mut self, cell: Cell) -> &mut Square {
        &mut self.squares[cell.index(self.size)]
    }

    /// The drawing in box-drawing characters, for a terminal.
    pub(crate) fn to_text(&self) -> String {
        text::paint(self)
    }
}
