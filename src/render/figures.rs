//! Lays out the lines, circles and outlines of variant rules, as setters' tools draw them.

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::{Badge, Drawing, Lettered, Slant};
use super::scene::{Anchor, DIGIT_WIDTH, Ink, Point, Scene};
use crate::constraint::{Figure, Spot, Tint, Weight};
use crate::grid::Cell;

pub(super) const CELL: f32 = 60.0;

/// How far inside its cells a dashed cage runs. Each outline that overlaps it runs a step further in.
pub(super) const CAGE_INSET: f32 = 4.5;
const INSET_STEP: f32 = 3.0;
const MAX_STEPS: usize = 4;

/// The size of a letter that ties a figure to its note.
const LETTER: f32 = 11.5;

const RING: f32 = 0.8 * CELL;
const SHAFT: Ink = Ink::new("shaft", 0x8c_8c_8c);

pub(super) struct Easel<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) scene: &'a mut Scene,
    /// The top left corner of the grid.
    pub(super) origin: Point,
}

fn ink(tint: Tint) -> Ink {
    match tint {
        Tint::Black => Ink::BLACK,
        _ => Ink::new("tint", tint.rgb()),
    }
}

/// The tint, halfway to white.
fn pale(tint: Tint) -> Ink {
    Ink::new("tint", ((tint.rgb() & 0xfe_fe_fe) >> 1) + 0x80_80_80)
}

/// The tint, dark enough for thin lines and small text.
fn deep(tint: Tint) -> Ink {
    match tint {
        Tint::Black => Ink::BLACK,
        _ => Ink::new("deep", ((tint.rgb() & 0xfc_fc_fc) >> 2) * 3),
    }
}

fn centre(cell: Cell, origin: Point) -> Point {
    (
        origin.0 + CELL * (cell.column() as f32 + 0.5),
        origin.1 + CELL * (cell.row() as f32 + 0.5),
    )
}

/// The point `along` a direction of length 1 from `from`, and `aside` to its right.
pub(super) fn offset(from: Point, (x, y): Point, along: f32, aside: f32) -> Point {
    (
        from.0 + x * along - y * aside,
        from.1 + y * along + x * aside,
    )
}

fn direction(way: [isize; 2]) -> Point {
    let [down, across] = way.map(|way| way as f32);
    let length = down.hypot(across).max(1.0);
    (across / length, down / length)
}

/// The two barbs of an arrow.
fn head(tip: Point, direction: Point, size: f32) -> Vec<Point> {
    vec![
        offset(tip, direction, -size, -size),
        tip,
        offset(tip, direction, -size, size),
    ]
}

/// The part of an area's outline that runs through one of its cells, `inset` from the edges.
pub(super) fn border(
    cell: Cell,
    is_inside: impl Fn(Cell) -> bool,
    inset: f32,
    origin: Point,
) -> Vec<Vec<Point>> {
    let has = |down: isize, across: isize| is_inside(cell.moved([down, across]));
    let (x, y) = centre(cell, origin);
    let side = |(down, across): (isize, isize)| {
        // A side stops short at an outer corner, and runs on into an inner one.
        let end = |way: isize| {
            let (along_down, along_across) = (way * across.abs(), way * down.abs());
            let reach = match (
                has(along_down, along_across),
                has(along_down + down, along_across + across),
            ) {
                (false, _) => CELL / 2.0 - inset,
                (true, false) => CELL / 2.0,
                (true, true) => CELL / 2.0 + inset,
            };
            let out = CELL / 2.0 - inset;
            (
                x + across as f32 * out + along_across as f32 * reach,
                y + down as f32 * out + along_down as f32 * reach,
            )
        };
        vec![end(-1), end(1)]
    };
    let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter();
    (sides.filter(|&(down, across)| !has(down, across)).map(side)).collect()
}

impl Easel<'_> {
    fn centre(&self, cell: Cell) -> Point {
        centre(cell, self.origin)
    }

    fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    fn square(&mut self, cell: Cell, side: f32, ink: Ink) {
        let (x, y) = self.centre(cell);
        (self.scene).rectangle((x - side / 2.0, y - side / 2.0), (side, side), ink);
    }

    /// The colours behind whole cells.
    pub(super) fn washes(&mut self) {
        for figure in &self.drawing.figures {
            match *figure {
                Figure::Wash(ref cells, tint) => cells
                    .iter()
                    .for_each(|&cell| self.square(cell, CELL, pale(tint))),
                Figure::Spot(cell, Spot::Outward | Spot::Inward) => {
                    self.square(cell, CELL, pale(Tint::Grey))
                }
                _ => {}
            }
        }
    }

    /// What lies under the grid's lines and the digits.
    pub(super) fn underlay(&mut self) {
        let figures = &self.drawing.figures;
        for figure in figures {
            match *figure {
                Figure::Spot(cell, Spot::Disc) => {
                    self.scene
                        .dot(self.centre(cell), 0.37 * CELL, ink(Tint::Grey))
                }
                Figure::Spot(cell, Spot::Square) => self.square(cell, 0.7 * CELL, ink(Tint::Grey)),
                Figure::Spot(cell, Spot::Bulb(tint)) => {
                    self.scene.dot(self.centre(cell), 0.38 * CELL, ink(tint))
                }
                _ => {}
            }
        }
        self.lines();
        for figure in figures {
            match *figure {
                Figure::Arrow(ref cells) => self.arrow(cells),
                Figure::Diagonal(rises) => {
                    let ((x, y), side) = (self.origin, CELL * self.drawing.size as f32);
                    let (left, right) = if rises { (y + side, y) } else { (y, y + side) };
                    (self.scene).stroke(vec![(x, left), (x + side, right)], 2.0, ink(Tint::Blue));
                }
                _ => {}
            }
        }
        for figure in figures {
            match *figure {
                Figure::Ring(ref cells, tint) => {
                    let rim = if tint == Tint::Grey {
                        SHAFT
                    } else {
                        deep(tint)
                    };
                    self.scene.stroke(self.centres(cells), RING, rim);
                    self.scene
                        .stroke(self.centres(cells), RING - 4.4, Ink::PAPER);
                }
                Figure::Spot(cell, Spot::Diamond) => {
                    for (reach, ink) in
                        [(0.46 * CELL, deep(Tint::Slate)), (0.41 * CELL, Ink::PAPER)]
                    {
                        let ways = [[-1, 0], [0, 1], [1, 0], [0, -1]];
                        let corners =
                            ways.map(|way| offset(self.centre(cell), direction(way), reach, 0.0));
                        self.scene.polygon(corners.into(), ink);
                    }
                }
                Figure::Spot(cell, spot @ (Spot::Outward | Spot::Inward)) => {
                    self.chevrons(cell, spot)
                }
                _ => {}
            }
        }
        self.drawing
            .lettered
            .iter()
            .filter(|lettered| lettered.is_path)
            .for_each(|path| self.path(path));
    }

    /// A line is narrower where it runs on top of one in another colour, so that both show.
    fn lines(&mut self) {
        let mut below: BTreeMap<[Cell; 2], Vec<Tint>> = BTreeMap::new();
        for figure in &self.drawing.figures {
            let Figure::Line(ref cells, tint, weight) = *figure else {
                continue;
            };
            let mut layer = 0;
            for step in cells.windows(2) {
                let tints = below
                    .entry([step[0].min(step[1]), step[0].max(step[1])])
                    .or_default();
                if !tints.contains(&tint) {
                    tints.push(tint);
                }
                layer = layer.max(tints.len() - 1);
            }
            let width = match weight {
                Weight::Medium => 0.11 * CELL,
                Weight::Thick => 0.27 * CELL,
            };
            self.scene.stroke(
                self.centres(cells),
                width * 0.55_f32.powi(layer as i32),
                ink(tint),
            );
        }
    }

    fn arrow(&mut self, cells: &[Cell]) {
        let [.., before, last] = *cells else { return };
        let (mut points, way) = (self.centres(cells), direction(before.way_to(last)));
        // It stops short, so that two arrows can end in one cell.
        let tip = offset(self.centre(last), way, -0.1 * CELL, 0.0);
        points[cells.len() - 1] = tip;
        self.scene.stroke(points, 2.4, SHAFT);
        self.scene.stroke(head(tip, way, 0.14 * CELL), 2.4, SHAFT);
    }

    /// One for each neighbour that the cell is compared with.
    fn chevrons(&mut self, cell: Cell, spot: Spot) {
        for other in cell.neighbours(self.drawing.size) {
            if !self.drawing.figures.contains(&Figure::Spot(other, spot)) {
                let way = direction(cell.way_to(other));
                let (tip, back) = if spot == Spot::Outward {
                    (27.0, 22.5)
                } else {
                    (22.5, 27.0)
                };
                let points = [(back, -6.0), (tip, 0.0), (back, 6.0)]
                    .map(|(along, aside)| offset(self.centre(cell), way, along, aside));
                self.scene.stroke(points.into(), 1.6, Ink::MUTED);
            }
        }
    }

    fn path(&mut self, path: &Lettered) {
        let points = self.centres(&path.cells);
        points
            .iter()
            .for_each(|&point| self.scene.dot(point, 4.0, ink(path.tint)));
        self.scene.dot(points[0], 8.0, ink(path.tint));
        self.scene.stroke(points, 3.0, ink(path.tint));
    }

    /// The dashed areas, and the letters.
    pub(super) fn outlines(&mut self) {
        let (drawing, size) = (self.drawing, self.drawing.size);
        let cages = drawing.figures.iter().filter_map(|figure| match figure {
            Figure::Outline(cells, tint) => Some((cells, *tint)),
            _ => None,
        });
        let areas = drawing.lettered.iter().filter(|lettered| !lettered.is_path);
        let mut depths: Vec<usize> = drawing
            .squares
            .iter()
            .map(|square| square.outline.iter().len())
            .collect();
        for (cells, tint) in cages.chain(areas.map(|area| (&area.cells, area.tint))) {
            let cells = BTreeSet::from_iter(cells.iter().copied());
            let depth = cells
                .iter()
                .map(|cell| depths[cell.index(size)])
                .max()
                .unwrap_or(0);
            cells
                .iter()
                .for_each(|cell| depths[cell.index(size)] = depth + 1);
            let inset = CAGE_INSET + INSET_STEP * (depth % MAX_STEPS) as f32;
            let lines = (cells.iter())
                .flat_map(|&cell| border(cell, |other| cells.contains(&other), inset, self.origin));
            let width = if tint == Tint::Black { 1.1 } else { 1.5 };
            self.scene.lines(lines.collect(), width, 3.0, deep(tint));
        }
        self.letters();
    }

    /// Each stands at the bottom of a path's first cell, or of the first cell of each piece of an area.
    fn letters(&mut self) {
        let size = LETTER * self.drawing.growth(LETTER);
        let mut written: BTreeMap<Cell, Vec<&str>> = BTreeMap::new();
        for Lettered {
            cells,
            is_path,
            letter,
            tint,
        } in &self.drawing.lettered
        {
            for cell in Cell::pieces(
                if *is_path { &cells[..1] } else { cells },
                self.drawing.size,
            ) {
                let before = written.entry(cell).or_default();
                let width = |characters: usize| characters as f32 * 1.2 * DIGIT_WIDTH * size;
                let indent = width(before.concat().len());
                if !before.contains(&letter.as_str()) && indent + width(letter.len()) < CELL - 4.0 {
                    let (x, y) = self.centre(cell);
                    let (left, baseline) = (x - CELL / 2.0 + 3.0 + indent, y + CELL / 2.0 - 3.5);
                    (self.scene).rectangle(
                        (left - 0.5, baseline + 1.5 - size),
                        (width(letter.len()) + 1.0, size),
                        Ink::PAPER,
                    );
                    self.scene
                        .text((left, baseline), size, Anchor::Start, letter, deep(*tint));
                    before.push(letter);
                }
            }
        }
    }

    /// What lies on top of the grid's lines, and outside them.
    pub(super) fn overlay(&mut self) {
        for figure in &self.drawing.figures {
            if let Figure::Corner(cell, values) = figure {
                let (x, y) = self.centre(*cell);
                self.quadruple(
                    (x + CELL / 2.0, y + CELL / 2.0),
                    &self.drawing.spelt(values),
                );
            }
        }
        self.drawing
            .slants
            .iter()
            .for_each(|slant| self.slant(slant));
        self.badges();
    }

    /// Each takes the first of its places that it has to itself, if there is one.
    fn badges(&mut self) {
        let drawing = self.drawing;
        // The middle of a place, in half cells. Steps that cross have the same.
        let middle = |[a, b]: [Cell; 2]| (a.row() + b.row(), a.column() + b.column());
        let mut claims: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        for &place in drawing.badges.iter().flat_map(|badge| &badge.places) {
            *claims.entry(middle(place)).or_default() += 1;
        }
        let has_sign = |[a, b]: [Cell; 2]| {
            let square = &drawing.squares[a.min(b).index(drawing.size)];
            let edge = [square.below, square.right][usize::from(a.row() == b.row())];
            a.is_beside(b) && edge.sign.is_some()
        };
        let size = LETTER * drawing.growth(LETTER);
        let mut taken: BTreeMap<(usize, usize), f32> = BTreeMap::new();
        for Badge { places, letter } in &drawing.badges {
            let crowding = |&&place: &&[Cell; 2]| {
                let middle = middle(place);
                (
                    has_sign(place),
                    taken.contains_key(&middle),
                    claims[&middle],
                )
            };
            let Some(&place) = places.iter().min_by_key(crowding) else {
                continue;
            };
            let (width, height) = (size * (0.3 + 0.7 * letter.len() as f32), size + 1.0);
            let [from, to] = place.map(|cell| self.centre(cell));
            let (mut x, mut y) = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
            let indent = taken.entry(middle(place)).or_default();
            x += std::mem::replace(indent, *indent + width);
            if from == to {
                (x, y) = (
                    x - (CELL - width) / 2.0 + 3.0,
                    y + (CELL - height) / 2.0 - 3.0,
                );
            }
            let corner = (x - width / 2.0, y - height / 2.0);
            self.scene.rectangle(corner, (width, height), Ink::MUTED);
            self.scene.centred((x, y), size, letter, Ink::PAPER);
        }
    }

    fn quadruple(&mut self, (x, y): Point, symbols: &[&str]) {
        let growth = self.drawing.growth(12.5);
        self.scene.dot((x, y), 17.0 * growth, Ink::BLACK);
        self.scene.dot((x, y), 15.8 * growth, Ink::PAPER);
        let rows: Vec<String> = symbols.chunks(2).map(|row| row.join(" ")).collect();
        let longest = rows
            .iter()
            .map(|row| row.chars().count())
            .max()
            .unwrap_or(1);
        let size = growth * (24.0 / (longest as f32 * DIGIT_WIDTH)).min(12.5);
        for (index, row) in rows.iter().enumerate() {
            let down = (index as f32 - (rows.len() - 1) as f32 / 2.0) * 11.5 * growth;
            self.scene.centred((x, y + down), size, row, Ink::BLACK);
        }
    }

    /// It stands on its diagonal, close to the grid, and so between the clues of two lines.
    fn slant(&mut self, slant: &Slant) {
        let (start, way) = (self.centre(slant.cell), direction(slant.way));
        let back = |distance: f32| offset(start, way, -distance * CELL, 0.0);
        // Two that start from one place outside the grid each keep to their own half of it.
        let place = |cell: Cell, way: [isize; 2]| {
            (
                cell.row() as isize - way[0],
                cell.column() as isize - way[1],
            )
        };
        let sharing = (self.drawing.slants.iter())
            .filter(|other| place(other.cell, other.way) == place(slant.cell, slant.way));
        let (tail, middle, room) = match sharing.count() {
            1 => (0.97, 1.2, 26.0),
            _ => (0.88, 1.08, 20.0),
        };
        self.scene
            .stroke(vec![back(tail), back(0.76)], 1.6, Ink::BLACK);
        self.scene
            .stroke(head(back(0.76), way, 4.0), 1.6, Ink::BLACK);
        let size = (room / (slant.text.chars().count() as f32 * DIGIT_WIDTH)).min(19.0);
        let size = size * self.drawing.growth(size).min(1.25);
        self.scene
            .centred(back(middle), size, &slant.text, Ink::BLACK);
    }
}
