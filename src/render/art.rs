//! Lays a drawing out as vector art, in the style of a newspaper.

use super::arrows::Arrows;
use super::drawing::{Drawing, Highlight, Sign, Square};
use super::figures::{CAGE_INSET, CELL, Easel, border};
use super::interior::{CLUE_ROOM, Interior};
use super::scene::{Anchor, CAP_HEIGHT, DIGIT_WIDTH, Ink, Point, Scene, Shape};
use crate::grid::Cell;

/// How far inside their cells a Futoshiki's separate squares are.
const SQUARE_INSET: f32 = 9.0;

const SHADE: Ink = Ink::new("shade", 0xe2_e2_e2);
const EVIDENCE: Ink = Ink::new("evidence", 0xd6_e8_ff);
const FOCUS: Ink = Ink::new("focus", 0xff_e9_a8);
const ENTRY: Ink = Ink::new("entry", 0x1a_4f_a8);
const STRUCK: Ink = Ink::new("struck", 0xc6_28_28);
/// A Kropki dot's colour is its meaning, so a dark style sheet must not swap these as it does ink
/// and paper.
const WHITE_DOT: Ink = Ink::new("white", 0xff_ff_ff);
const BLACK_DOT: Ink = Ink::new("black", 0x00_00_00);

struct Artist<'a> {
    drawing: &'a Drawing,
    scene: Scene,
    /// The top left corner of the grid.
    origin: Point,
    interior: Interior,
    /// How far each cell's square is drawn inside its place.
    inset: f32,
}

fn length(text: &str) -> f32 {
    text.chars().count() as f32
}

impl Drawing {
    /// The margin around the grid.
    pub(super) fn margin(&self) -> f32 {
        if !self.slants.is_empty() {
            CELL
        } else if self.outside.iter().flatten().all(String::is_empty) {
            4.0
        } else {
            0.75 * CELL
        }
    }

    /// The width and height of its scene, without the notes.
    pub(super) fn side(&self) -> f32 {
        CELL * self.size as f32 + 2.0 * self.margin()
    }

    /// The drawing as an SVG file. Each shape's class names its job, for a style sheet.
    pub fn to_svg(&self) -> String {
        self.to_scene().to_svg()
    }

    /// The left, top, width and height of the grid, each as a share of the SVG's width or
    /// height. With them a page can tell which cell was clicked.
    pub fn grid_frame(&self) -> [f32; 4] {
        let scene = self.to_scene();
        let (margin, side) = (self.margin(), CELL * self.size as f32);
        [
            margin / scene.width,
            margin / scene.height,
            side / scene.width,
            side / scene.height,
        ]
    }

    pub(super) fn to_scene(&self) -> Scene {
        let mut scene = self.grid_scene();
        self.write_notes(&mut scene);
        scene
    }

    /// The left, top, width and height of the part of each cell that is free for a value or pencil
    /// marks, as shares of the cell. With them a page can write over the picture.
    pub fn writing_frame(&self) -> [f32; 4] {
        self.interior().frame().map(|length| length / CELL)
    }

    fn has_clues(&self) -> bool {
        self.squares.iter().any(|square| !square.clue.is_empty())
    }

    /// Whether it has signs and nothing else, and so is drawn as separate squares.
    fn is_futoshiki(&self) -> bool {
        let edges = || (self.squares.iter()).flat_map(|square| [square.right, square.below]);
        let signs = || edges().filter_map(|edge| edge.sign);
        let is_sudoku_mark =
            |sign| matches!(sign, Sign::White(_) | Sign::Black(_) | Sign::Letter(_));
        signs().next().is_some()
            && !signs().any(is_sudoku_mark)
            && self.figures.is_empty()
            && self.lettered.is_empty()
            && !edges().any(|edge| edge.is_wall)
            && !self.has_clues()
    }

    fn inset(&self) -> f32 {
        if self.is_futoshiki() {
            SQUARE_INSET
        } else {
            0.0
        }
    }

    fn interior(&self) -> Interior {
        Interior::new(self, self.has_clues(), self.inset())
    }

    /// All but the notes.
    pub(super) fn grid_scene(&self) -> Scene {
        let (margin, side) = (self.margin(), self.side());
        let mut artist = Artist {
            drawing: self,
            scene: Scene::new(side, side, &self.title),
            origin: (margin, margin),
            interior: self.interior(),
            inset: self.inset(),
        };
        let arrows = Arrows::new(self, artist.interior, artist.origin);
        artist.easel().washes();
        artist.for_each_square(Artist::background);
        artist.easel().underlay();
        if self.is_futoshiki() {
            artist.separate_squares()
        } else {
            artist.grid()
        }
        artist.outlines();
        artist.easel().outlines();
        arrows.underlay(&mut artist.scene);
        artist.for_each_square(Artist::contents);
        artist.for_each_square(Artist::signs);
        artist.easel().overlay();
        arrows.overlay(&mut artist.scene);
        artist.outside_clues();
        artist.scene
    }

    fn write_notes(&self, scene: &mut Scene) {
        let size = (scene.width / 34.0).max(9.0);
        let room = (scene.width / (0.58 * size)) as usize;
        for note in &self.notes {
            let mut lines: Vec<String> = Vec::new();
            for word in note.sentence.split(' ') {
                match lines
                    .last_mut()
                    .filter(|line| line.chars().count() + word.chars().count() < room)
                {
                    Some(line) => *line += &format!(" {word}"),
                    None => lines.push(word.to_owned()),
                }
            }
            for line in lines {
                scene.height += 1.45 * size;
                scene.text(
                    (4.0, scene.height - 0.35 * size),
                    size,
                    Anchor::Start,
                    &line,
                    Ink::MUTED,
                );
            }
        }
    }
}

fn fill_of(square: &Square) -> Ink {
    match square.highlight {
        Some(Highlight::Focus) => FOCUS,
        Some(Highlight::Evidence) => EVIDENCE,
        None if square.is_shaded => SHADE,
        None => Ink::PAPER,
    }
}

impl Artist<'_> {
    fn easel(&mut self) -> Easel<'_> {
        Easel {
            drawing: self.drawing,
            scene: &mut self.scene,
            origin: self.origin,
        }
    }

    /// The point this many cells right and down from the grid's corner.
    fn at(&self, across: f32, down: f32) -> Point {
        (self.origin.0 + CELL * across, self.origin.1 + CELL * down)
    }

    fn corner_of(&self, index: usize) -> Point {
        self.at(
            (index % self.drawing.size) as f32,
            (index / self.drawing.size) as f32,
        )
    }

    fn for_each_square(&mut self, draw: fn(&mut Self, &Square, Point)) {
        for (index, square) in self.drawing.squares.iter().enumerate() {
            draw(self, square, self.corner_of(index));
        }
    }

    fn background(&mut self, square: &Square, (x, y): Point) {
        let (ink, side) = (fill_of(square), CELL - 2.0 * self.inset);
        if ink != Ink::PAPER {
            self.scene
                .rectangle((x + self.inset, y + self.inset), (side, side), ink);
        }
    }

    fn grid(&mut self) {
        let size = self.drawing.size as f32;
        let inner = (1..self.drawing.size).map(|line| line as f32);
        let rules = inner.flat_map(|line| {
            [
                vec![self.at(line, 0.0), self.at(line, size)],
                vec![self.at(0.0, line), self.at(size, line)],
            ]
        });
        self.scene.lines(rules.collect(), 0.9, 0.0, Ink::RULE);

        let mut walls = vec![ring(self.origin, CELL * size)];
        for (index, square) in self.drawing.squares.iter().enumerate() {
            let (x, y) = self.corner_of(index);
            walls.extend(
                square
                    .right
                    .is_wall
                    .then(|| vec![(x + CELL, y), (x + CELL, y + CELL)]),
            );
            walls.extend(
                square
                    .below
                    .is_wall
                    .then(|| vec![(x, y + CELL), (x + CELL, y + CELL)]),
            );
        }
        // A large grid is printed smaller, so its walls need more weight.
        self.scene
            .lines(walls, (2.8 + 0.16 * size).min(5.5), 0.0, Ink::BLACK);
    }

    fn separate_squares(&mut self) {
        let corners = (0..self.drawing.squares.len()).map(|index| self.corner_of(index));
        let rings =
            corners.map(|(x, y)| ring((x + self.inset, y + self.inset), CELL - 2.0 * self.inset));
        self.scene.lines(rings.collect(), 1.6, 0.0, Ink::BLACK);
    }

    /// The dashed line just inside each Killer cage.
    fn outlines(&mut self) {
        let size = self.drawing.size;
        let cage_at = |cell: Cell| {
            (cell.is_inside(size)).then(|| self.drawing.squares[cell.index(size)].outline)?
        };
        let mut lines = Vec::new();
        for cell in Cell::all(size).filter(|&cell| cage_at(cell).is_some()) {
            let is_inside = |other| cage_at(other) == cage_at(cell);
            lines.extend(border(cell, is_inside, CAGE_INSET, self.origin));
        }
        self.scene.lines(lines, 1.1, 3.0, Ink::BLACK);
    }

    fn contents(&mut self, square: &Square, (x, y): Point) {
        if !square.clue.is_empty() {
            let (start, size) = self.interior.clue((x, y), &square.clue);
            // A dashed cage, a ring or a line would strike it through.
            if square.outline.is_some() || !self.drawing.figures.is_empty() {
                let gap = (
                    (length(&square.clue) * DIGIT_WIDTH * size).min(CLUE_ROOM) + 4.0,
                    CAP_HEIGHT * size + 5.0,
                );
                self.scene
                    .rectangle((x + 2.0, y + 2.0), gap, fill_of(square));
            }
            self.scene.shapes.push(Shape::Text {
                at: start,
                size,
                anchor: Anchor::Start,
                text: square.clue.clone(),
                ink: Ink::BLACK,
                room: Some(CLUE_ROOM),
            });
        }
        if let Some(digit) = square.digit {
            let ink = if square.is_given { Ink::BLACK } else { ENTRY };
            return self.scene.centred(
                self.interior.value_centre((x, y)),
                self.interior.value_size,
                &self.drawing.symbols[digit],
                ink,
            );
        }
        let size = self.interior.mark_size;
        for &digit in &square.marks {
            let centre = self.interior.mark_centre((x, y), digit);
            let is_struck = square.struck.contains(&digit);
            let is_doubtful = square.doubtful.contains(&digit);
            let ink = if is_struck || is_doubtful {
                STRUCK
            } else {
                Ink::MUTED
            };
            let symbol = self.drawing.symbols[digit].clone() + if is_doubtful { "?" } else { "" };
            self.scene.centred(
                centre,
                if is_doubtful { 0.8 * size } else { size },
                &symbol,
                ink,
            );
            if is_struck {
                let half = 0.45 * size;
                self.scene.lines(
                    vec![vec![
                        (centre.0 - half, centre.1 + half),
                        (centre.0 + half, centre.1 - half),
                    ]],
                    1.0,
                    0.0,
                    STRUCK,
                );
            }
        }
    }

    fn signs(&mut self, square: &Square, (x, y): Point) {
        for (edge, is_below) in [(square.right, false), (square.below, true)] {
            let Some(sign) = edge.sign else { continue };
            let centre = if is_below {
                (x + CELL / 2.0, y + CELL)
            } else {
                (x + CELL, y + CELL / 2.0)
            };
            let at = |&(along, aside): &Point| {
                if is_below {
                    (centre.0 + aside, centre.1 + along)
                } else {
                    (centre.0 + along, centre.1 + aside)
                }
            };
            if self.inset == 0.0 && !matches!(sign, Sign::White(_) | Sign::Black(_)) {
                self.scene.dot(centre, 8.5, Ink::PAPER);
            }
            let strokes: &[&[Point]] = match sign {
                Sign::Less => &[&[(3.5, -5.5), (-3.5, 0.0), (3.5, 5.5)]],
                Sign::Greater => &[&[(-3.5, -5.5), (3.5, 0.0), (-3.5, 5.5)]],
                Sign::Apart => &[&[(-3.5, -3.5), (3.5, 3.5)], &[(-3.5, 3.5), (3.5, -3.5)]],
                _ => {
                    self.dot_or_letter(sign, centre);
                    &[]
                }
            };
            self.scene.lines(
                strokes
                    .iter()
                    .map(|points| points.iter().map(at).collect())
                    .collect(),
                1.9,
                0.0,
                Ink::BLACK,
            );
        }
    }

    fn dot_or_letter(&mut self, sign: Sign, centre: Point) {
        let (number, inside, ink) = match sign {
            Sign::White(number) => (number, WHITE_DOT, BLACK_DOT),
            Sign::Black(number) => (number, BLACK_DOT, WHITE_DOT),
            Sign::Letter(letter) => {
                let size = self.drawing.least_text.clamp(17.0, 21.0);
                return self
                    .scene
                    .centred(centre, size, &letter.to_string(), Ink::BLACK);
            }
            _ => return self.scene.dot(centre, 4.5, Ink::BLACK),
        };
        let growth = self.drawing.growth(13.0);
        let radius = if number.is_some() { 9.5 * growth } else { 7.0 };
        self.scene.dot(centre, radius, Ink::BLACK);
        self.scene.dot(centre, radius - 1.3, inside);
        let text = number.map_or(String::new(), |number| number.to_string());
        let size = growth * (19.0 / length(&text)).min(13.0);
        self.scene.centred(centre, size, &text, ink);
    }

    fn outside_clues(&mut self) {
        let (near, far) = (-0.38, self.drawing.size as f32 + 0.38);
        for (side, clues) in self.drawing.outside.iter().enumerate() {
            for (line, clue) in clues.iter().enumerate() {
                let middle = line as f32 + 0.5;
                let (across, down) =
                    [(middle, near), (middle, far), (near, middle), (far, middle)][side];
                // Clues that share a place each end in a letter, and stand one above the other.
                let rows = Vec::from_iter(clue.split_inclusive(char::is_alphabetic));
                let ((x, y), count) = (self.at(across, down), rows.len() as f32);
                let height = 0.65 * CELL / count;
                for (index, row) in rows.into_iter().enumerate() {
                    let size = (0.62 * CELL / (length(row) * DIGIT_WIDTH)).min(height.min(26.0));
                    let lower = (index as f32 - (count - 1.0) / 2.0) * height;
                    self.scene.centred((x, y + lower), size, row, Ink::BLACK);
                }
            }
        }
    }
}

/// A square's outline. It laps its start, so that the corner is joined.
fn ring((x, y): Point, side: f32) -> Vec<Point> {
    vec![
        (x, y),
        (x + side, y),
        (x + side, y + side),
        (x, y + side),
        (x, y),
        (x + side, y),
    ]
}
