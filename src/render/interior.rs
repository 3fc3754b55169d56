//! Where a clue, a value and pencil marks stand inside a cell of vector art.

use super::drawing::Drawing;
use super::figures::CELL;
use super::scene::{CAP_HEIGHT, DIGIT_WIDTH, Point};

/// The usual size of a cage's clue, and the most that it may grow to.
const CLUE: f32 = 14.5;
const LARGEST_CLUE: f32 = 19.0;

/// The width that a clue may take.
pub(super) const CLUE_ROOM: f32 = CELL - 9.0;

/// A clue that has grown is narrowed to fit, to no less than this share of its width.
const NARROWEST: f32 = 0.62;

#[derive(Clone, Copy)]
pub(super) struct Interior {
    /// What is left of the cell below the clue.
    top: f32,
    bottom: f32,
    side: f32,
    /// The marks in each row.
    columns: usize,
    /// The width and height of each mark's place.
    pitch: Point,
    pub(super) value_size: f32,
    pub(super) mark_size: f32,
    /// The characters in the longest symbol.
    pub(super) symbol_length: f32,
    least_text: f32,
}

impl Interior {
    /// Each cell's square is drawn `inset` inside its place.
    pub(super) fn new(drawing: &Drawing, has_clues: bool, inset: f32) -> Self {
        let (symbols, least_text) = (&drawing.symbols, drawing.least_text);
        let lengths = symbols.iter().map(|symbol| symbol.chars().count() as f32);
        let symbol_length = lengths.fold(1.0, f32::max);
        let top = if has_clues { 15.0 } else { inset + 2.0 };
        let bottom = CELL - inset - if has_clues { 6.0 } else { 2.0 };
        let side = CELL - 2.0 * (inset + 4.0);
        let columns = (symbols.len() - 1).isqrt() + 1;
        let width = side / columns as f32;
        let height = (bottom - top) / symbols.len().div_ceil(columns) as f32;
        let filling =
            |high: f32, wide: f32| (high * side).min(wide * side / (symbol_length * DIGIT_WIDTH));
        Self {
            top,
            bottom,
            side,
            columns,
            pitch: (width, height),
            value_size: least_text.clamp(filling(0.66, 0.8), filling(0.85, 0.95)),
            mark_size: (0.9 * height)
                .min(0.92 * width / (symbol_length * DIGIT_WIDTH))
                .min(least_text.max(14.0)),
            symbol_length,
            least_text,
        }
    }

    /// The left, top, width and height of the room for a value or marks.
    pub(super) fn frame(&self) -> [f32; 4] {
        [
            (CELL - self.side) / 2.0,
            self.top,
            self.side,
            self.bottom - self.top,
        ]
    }

    /// The start of a clue's baseline in the cell with this top left corner, and its size.
    pub(super) fn clue(&self, (x, y): Point, clue: &str) -> (Point, f32) {
        let length = clue.chars().count() as f32;
        let fitting = CLUE_ROOM / (length * 1.06 * DIGIT_WIDTH);
        let largest = LARGEST_CLUE.min(fitting / NARROWEST);
        let size = self.least_text.clamp(CLUE.min(fitting), largest);
        ((x + 4.0, y + 4.6 + CAP_HEIGHT * size), size)
    }

    pub(super) fn value_centre(&self, (x, y): Point) -> Point {
        (x + CELL / 2.0, y + (self.top + self.bottom) / 2.0)
    }

    pub(super) fn mark_centre(&self, (x, y): Point, digit: usize) -> Point {
        let across = (digit % self.columns) as f32 + 0.5;
        let down = (digit / self.columns) as f32 + 0.5;
        (
            x + (CELL - self.side) / 2.0 + across * self.pitch.0,
            y + self.top + down * self.pitch.1,
        )
    }
}
