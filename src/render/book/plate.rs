//! Makes a drawing fit to print at some size: small text grows, thin lines thicken, and colours
//! become greys.

use super::settings::Settings;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::render::drawing::{Drawing, Palette};
use crate::render::figures::CELL;
use crate::render::pdf::{Item, Sheet};
use crate::render::scene::{Scene, Shape};

/// The thinnest line that a press holds, in points, and the thinnest in a drawing.
const HAIRLINE: f32 = 0.75;
const THINNEST_DRAWN: f32 = 0.9;

/// For a coloured cell. A press loses a grey that is paler than a tenth of black.
const FILL: u8 = 0xdc;

/// For a thin coloured line, which digits may stand on, and for coloured text and outlines.
const THIN: u8 = 0xa0;
const DARK: u8 = 0x40;

/// For the broad lines of each colour in turn, so that they can be followed where they cross.
const GREYS: [u8; 4] = [0xb0, 0xde, 0x94, 0xc4];

impl Drawing {
    /// The solution, with only the walls and shades of the puzzle. Clues would be specks.
    pub(super) fn answer(puzzle: &Puzzle, solution: &Grid) -> Self {
        let mut drawing = Self::new(puzzle).solution(solution);
        for square in &mut drawing.squares {
            (square.clue, square.outline, square.is_given) = (String::new(), None, true);
            (square.right.sign, square.below.sign) = (None, None);
        }
        drawing.outside.iter_mut().flatten().for_each(String::clear);
        drawing.slants.clear();
        drawing.figures.clear();
        drawing.lettered.clear();
        drawing
    }

    /// The grid, `side` points wide.
    pub(super) fn plate(mut self, side: f32, settings: &Settings) -> Sheet {
        let scale = side / self.side();
        // A little over, so that rounding leaves nothing under the least size.
        self.least_text = 1.002 * settings.least() / scale;
        let mut scene = self.grid_scene();
        for shape in &mut scene.shapes {
            if let Shape::Lines { width, .. } | Shape::Stroke { width, .. } = shape {
                // Heavier lines stay heavier, though by less.
                let least = HAIRLINE * (*width / THINNEST_DRAWN).max(1.0).sqrt() / scale;
                *width = width.max(least.min(CELL / 6.0));
            }
        }
        if settings.palette() == Palette::Grey {
            turn_grey(&mut scene);
        }
        let mut sheet = Sheet::default();
        sheet.picture((0.0, 0.0), scene, scale);
        sheet
    }
}

fn turn_grey(scene: &mut Scene) {
    let mut colours = Vec::new();
    for shape in &mut scene.shapes {
        let is_broad = match *shape {
            Shape::Stroke { width, .. } => width > 0.1 * CELL,
            Shape::Dot { radius, .. } => radius > 0.2 * CELL,
            _ => false,
        };
        let is_fill = matches!(shape, Shape::Rectangle { .. });
        let ink = shape.ink_mut();
        let grey = if ink.is_grey() {
            continue;
        } else if is_fill {
            FILL
        } else if is_broad && ink.role == "tint" {
            let known = colours.iter().position(|&rgb| rgb == ink.rgb);
            let rank = known.unwrap_or(colours.len());
            colours.extend(known.is_none().then_some(ink.rgb));
            GREYS[rank % GREYS.len()]
        } else if ink.role == "tint" {
            THIN
        } else {
            DARK
        };
        ink.rgb = 0x01_01_01 * u32::from(grey);
    }
}

impl Sheet {
    /// The size of its smallest text, in points.
    pub(super) fn smallest_text(&self) -> f32 {
        let size_of = |shape: &Shape| match *shape {
            Shape::Text { size, .. } => size,
            _ => f32::INFINITY,
        };
        let sizes = self.items.iter().map(|(_, item)| match item {
            Item::Text(_, lettering) => lettering.size,
            Item::Picture(scene, scale) => {
                scale * (scene.shapes.iter().map(size_of)).fold(f32::INFINITY, f32::min)
            }
        });
        sizes.fold(f32::INFINITY, f32::min)
    }
}
