//! What a rule looks like, in terms that any drawing can paint.

use crate::grid::{Cell, Side, Value};
use crate::model::Cage;

#[derive(Clone, Debug)]
pub(crate) enum Glyph<'r> {
    /// Pencil marks.
    Marks(Cell, &'r [Value]),
    /// An outline with a clue in its corner.
    Cage(&'r Cage),
    /// A thick border around the cells.
    Walls(&'r [Cell]),
    Shade(&'r [Cell]),
    /// Text beside the grid, at the row or column of this number from zero.
    Outside(Side, usize, String),
    /// A sign on the edge between two cells, if they share one.
    Edge([Cell; 2], EdgeSign),
    /// A sentence under the grid that names the rule and its cells. A rule also gets one where
    /// the grid has no room for one of its other glyphs.
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeSign {
    /// It opens towards the first cell.
    Greater,
    /// The values differ by 1.
    Dot,
    /// They do not.
    Cross,
}
