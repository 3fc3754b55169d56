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
    /// Text beside the grid, at the row or column of this number from zero. The letter tells its
    /// kind from others, in a puzzle that has several.
    Outside(Side, usize, String, char),
    /// Text beside the grid, with an arrow that points into a cell and on by this many rows and
    /// columns.
    Slant(Cell, [isize; 2], String),
    /// Something that is drawn over the cells.
    Figure(Figure),
    /// Cells with no customary picture, which a letter ties to their rule's text. Rules with the
    /// same text share a letter along a path, and each has its own in an area.
    Path(&'r [Cell]),
    Area(&'r [Cell]),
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
    /// A Kropki dot, with its number unless that is the usual one.
    White(Option<usize>),
    Black(Option<usize>),
    Letter(char),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    /// A line through the centres of the cells.
    Line(Vec<Cell>, Tint, Weight),
    /// A thin line with a head at its last cell.
    Arrow(Vec<Cell>),
    /// An empty circle around one cell, or a pill around several.
    Ring(Vec<Cell>, Tint),
    Spot(Cell, Spot),
    /// A colour behind whole cells.
    Wash(Vec<Cell>, Tint),
    /// A dashed line around the cells.
    Outline(Vec<Cell>, Tint),
    /// A small circle with values, at the bottom right corner of the cell.
    Corner(Cell, Vec<Value>),
    /// A thin line from corner to corner, which may rise to the right.
    Diagonal(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Bulb(Tint),
    Disc,
    Square,
    Diamond,
    /// A grey cell with chevrons that point out of it, or into it.
    Outward,
    Inward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Medium,
    Thick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    Black,
    Grey,
    Slate,
    Green,
    Orange,
    Pink,
    Blue,
    Peach,
    Teal,
    Yellow,
    Lavender,
    Red,
}

impl Tint {
    /// It is light enough for black digits to show on it, except for black itself.
    pub(crate) fn rgb(self) -> u32 {
        match self {
            Self::Black => 0x00_00_00,
            Self::Grey => 0xc8_c8_c8,
            Self::Slate => 0xa9_bc_d0,
            Self::Green => 0x7f_dc_7f,
            Self::Orange => 0xff_a9_4d,
            Self::Pink => 0xf0_9c_f0,
            Self::Blue => 0x74_c8_ff,
            Self::Peach => 0xff_cb_a4,
            Self::Teal => 0x5c_cf_c0,
            Self::Yellow => 0xe8_d0_4a,
            Self::Lavender => 0xc4_b2_f5,
            Self::Red => 0xff_8f_8f,
        }
    }
}
