//! Where a clue, a value and pencil marks stand inside a cell of vector art.

use super::figures::CELL;
use super::scene::{CAP_HEIGHT, DIGIT_WIDTH, Point};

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
}

impl Interior {
    /// Each cell's square is drawn `inset` inside its place.
    pub(super) fn new(symbols: &[String], has_clues: bool, inset: f32) -> Self {
        let lengths = symbols.iter().map(|symbol| symbol.chars().count() as f32);
        let symbol_length = lengths.fold(1.0, f32::max);
        let top = if has_clues { 15.0 } else { inset + 2.0 };
        let bottom = CELL - inset - if has_clues { 6.0 } else { 2.0 };
        let side = CELL - 2.0 * (inset + 4.0);
        let columns = (symbols.len() - 1).isqrt() + 1;
        let width = side / columns as f32;
        let height = (bottom - top) / symbols.len().div_ceil(columns) as f32;
        Self {
            top,
            bottom,
            side,
            columns,
            pitch: (width, height),
            value_size: (0.66 * side).min(0.8 * side / (symbol_length * DIGIT_WIDTH)),
            mark_size: (0.9 * height)
                .min(0.92 * width / (symbol_length * DIGIT_WIDTH))
                .min(14.0),
            symbol_length,
        }
    }

    /// The start of a clue's baseline in the cell with this top left corner, and its size.
    pub(super) fn clue((x, y): Point, clue: &str) -> (Point, f32) {
        let length = clue.chars().count() as f32;
        let size = 14.5_f32.min((CELL - 9.0) / (length * 1.06 * DIGIT_WIDTH));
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
