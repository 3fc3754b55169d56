//! What goes where in a picture of a puzzle.

use crate::constraint::{Figure, Tint};
use crate::grid::{Cell, Value};

/// What lies between two neighbouring cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    /// The thick border of a box, a jigsaw piece or a KenKen cage.
    pub(super) is_wall: bool,
    /// A sign on the edge, as it reads from left to right or from top to bottom.
    pub(super) sign: Option<Sign>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Less,
    Greater,
    Adjacent,
    Apart,
    White(Option<usize>),
    Black(Option<usize>),
    Letter(char),
}

/// Cells that a letter ties to a note.
#[derive(Clone, Debug)]
pub(super) struct Lettered {
    pub(super) cells: Vec<Cell>,
    /// Whether they are joined in order, or else outlined.
    pub(super) is_path: bool,
    pub(super) letter: String,
    pub(super) tint: Tint,
}

/// A letter that stands in for the colour of a figure.
#[derive(Clone, Debug)]
pub(super) struct Badge {
    /// Where it may go: between two cells of a line, or in the corner of a cell that is named twice.
    pub(super) places: Vec<[Cell; 2]>,
    pub(super) letter: String,
}

/// Text outside the grid, with an arrow that points into `cell` and on along `way`.
#[derive(Clone, Debug)]
pub(super) struct Slant {
    pub(super) cell: Cell,
    pub(super) way: [isize; 2],
    pub(super) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Palette {
    Colour,
    /// Letters tell apart the figures that differ only in colour, and no note names a colour.
    Grey,
}

#[derive(Clone, Debug)]
pub(super) struct Note {
    pub(super) sentence: String,
    /// What stands in a terminal for the figures that it speaks of.
    pub(super) tags: Vec<String>,
    /// Whether it is a user's own words.
    #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
    pub(super) is_caption: bool,
}

impl From<String> for Note {
    fn from(sentence: String) -> Self {
        Self {
            sentence,
            tags: Vec::new(),
            is_caption: false,
        }
    }
}

/// A link of a chain, from one pencil mark to another. Each end is a cell and a digit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrow {
    pub(super) ends: [(Cell, usize); 2],
    pub(super) is_strong: bool,
}

/// Why a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Highlight {
    Evidence,
    Focus,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Square {
    /// The clue of the cage that starts here.
    pub(super) clue: String,
    /// The cell's value as a digit: its place among [`Drawing::symbols`].
    pub(super) digit: Option<usize>,
    pub(super) is_given: bool,
    /// Pencil marks, and those of them that are crossed out.
    pub(super) marks: Vec<usize>,
    pub(super) struck: Vec<usize>,
    /// Those of them that are in doubt.
    pub(super) doubtful: Vec<usize>,
    /// What stands in a terminal for the figures on it.
    pub(super) tags: Vec<String>,
    /// Which dashed cage the cell is in.
    pub(super) outline: Option<usize>,
    /// Whether it is on a diagonal or in an extra region.
    pub(super) is_shaded: bool,
    pub(super) highlight: Option<Highlight>,
    pub(super) right: Edge,
    pub(super) below: Edge,
}

/// A picture of a puzzle, to paint as text, SVG or PDF.
///
/// Whatever is added for a cell outside the grid, or as a value that the puzzle lacks, is left out.
///
/// ```
/// use kenken::{Cell, Drawing, Puzzle};
///
/// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
/// let drawing = Drawing::new(&puzzle).highlight([Cell::new(0, 0)]).caption("Start here");
/// assert!(drawing.to_text().contains("[1]"));
/// assert!(drawing.to_svg().contains("Start here"));
/// # Ok::<(), kenken::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    /// What a screen reader calls the picture.
    pub(super) title: String,
    pub(super) size: usize,
    pub(super) values: Vec<Value>,
    pub(super) symbols: Vec<String>,
    /// In reading order.
    pub(super) squares: Vec<Square>,
    /// The clues outside the top, bottom, left and right, or empty strings.
    pub(super) outside: [Vec<String>; 4],
    pub(super) slants: Vec<Slant>,
    pub(super) figures: Vec<Figure>,
    pub(super) lettered: Vec<Lettered>,
    pub(super) badges: Vec<Badge>,
    pub(super) arrows: Vec<Arrow>,
    /// Sentences under the grid: what its marks mean, and the rules that it cannot show.
    pub(super) notes: Vec<Note>,
    /// Whether some rules have no room among the notes.
    pub(super) omits_rules: bool,
    /// Small text grows to this size, as far as it has room, so that it can be printed smaller.
    pub(super) least_text: f32,
}

impl Drawing {
    /// Some of its values, as it writes them.
    pub(super) fn spelt(&self, values: &[Value]) -> Vec<&str> {
        let digits = values
            .iter()
            .filter_map(|value| self.values.binary_search(value).ok());
        digits.map(|digit| self.symbols[digit].as_str()).collect()
    }

    /// How many times larger a small mark is drawn, whose text usually has this `size`.
    pub(super) fn growth(&self, size: f32) -> f32 {
        (self.least_text / size).clamp(1.0, 1.5)
    }

    pub(super) fn at(&mut self, cell: Cell) -> &mut Square {
        &mut self.squares[cell.index(self.size)]
    }
}
