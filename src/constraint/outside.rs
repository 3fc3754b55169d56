//! The place of a clue that stands outside the grid and looks along a line.

use super::glyph::Glyph;
use super::statement::{Argument, Entry, Statement};
use crate::grid::{Cell, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sightline {
    side: Side,
    line: usize,
    /// The nearest first.
    pub(super) cells: Vec<Cell>,
}

impl Sightline {
    pub(super) fn new(size: usize, side: Side, line: usize) -> Self {
        let cells = side.line_of_sight(size, line).collect();
        Self { side, line, cells }
    }

    pub(super) fn statement(&self, entry: &'static Entry, clue: usize) -> Statement {
        Statement::new(
            entry,
            [
                Argument::Side(self.side),
                Argument::Line(self.line),
                Argument::Number(clue),
            ],
        )
    }

    pub(super) fn glyphs(&self, clue: usize, letter: char) -> Vec<Glyph<'static>> {
        vec![Glyph::Outside(
            self.side,
            self.line,
            clue.to_string(),
            letter,
        )]
    }

    /// `the top sandwich 12`
    pub(super) fn describe(&self, kind: &str, clue: usize) -> String {
        format!("the {} {kind} {clue}", self.side.name())
    }
}
