//! Lays out the links of a chain: arrows between ringed pencil marks.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use super::drawing::{Drawing, Square};
use super::figures::{CELL, offset};
use super::interior::Interior;
use super::route::{Disc, Obstacles, direction, distance};
use super::scene::{CAP_HEIGHT, DIGIT_WIDTH, Ink, Point, Scene};
use crate::grid::Cell;

/// A middle tone, which shows on light and on dark paper without a style sheet.
const LINK: Ink = Ink::new("link", 0xa8_4f_e0);

const SHAFT_WIDTH: f32 = 1.6;
const DASH: f32 = 3.5;
const HEAD_LENGTH: f32 = 7.0;
const HEAD_WIDTH: f32 = 6.0;

/// The room that an arrow leaves around what is written, and around another arrow.
const CLEARANCE: f32 = 2.5;

/// How much it harms the picture to run over each thing. A large value stays legible.
const RING_COST: f32 = 10.0;
const SMALL_TEXT_COST: f32 = 1.0;
const ARROW_COST: f32 = 0.7;
const WALL_COST: f32 = 0.5;
const VALUE_COST: f32 = 0.3;

pub(super) struct Arrows<'a> {
    drawing: &'a Drawing,
    interior: Interior,
    /// The top left corner of the grid.
    origin: Point,
}

impl<'a> Arrows<'a> {
    pub(super) fn new(drawing: &'a Drawing, interior: Interior, origin: Point) -> Self {
        Self {
            drawing,
            interior,
            origin,
        }
    }

    /// What goes behind the linked marks.
    pub(super) fn underlay(&self, scene: &mut Scene) {
        for Disc { centre, radius } in self.rings() {
            scene.dot(centre, radius, Ink::PAPER);
        }
    }

    pub(super) fn overlay(&self, scene: &mut Scene) {
        if self.drawing.arrows.is_empty() {
            return;
        }
        let mut obstacles = self.writing();
        self.add_walls(&mut obstacles);
        for ring in self.rings() {
            scene.stroke(rim(ring), 0.9, LINK);
            obstacles.add(ring, RING_COST);
        }
        let ends = |ends: [(Cell, usize); 2]| ends.map(|end| self.end(end));
        let mut arrows = Vec::from_iter(
            (self.drawing.arrows.iter()).map(|arrow| (ends(arrow.ends), arrow.is_strong)),
        );
        // A short arrow has the fewest ways to go, so it chooses first.
        arrows.sort_by_key(|([from, to], _)| distance(from.centre, to.centre) as u32);
        for ([from, to], is_strong) in arrows {
            let Some(points) = obstacles.route(from, to) else {
                continue;
            };
            for &centre in &points {
                let radius = SHAFT_WIDTH + CLEARANCE;
                obstacles.add(Disc { centre, radius }, ARROW_COST);
            }
            paint(points, is_strong, scene);
        }
    }

    fn square(&self, cell: Cell) -> &Square {
        &self.drawing.squares[cell.index(self.drawing.size)]
    }

    fn corner(&self, cell: Cell) -> Point {
        (
            self.origin.0 + CELL * cell.column() as f32,
            self.origin.1 + CELL * cell.row() as f32,
        )
    }

    /// The circle through the corners of a symbol of this size.
    fn around(&self, centre: Point, size: f32) -> Disc {
        let radius = size * CAP_HEIGHT.hypot(self.interior.symbol_length * DIGIT_WIDTH) / 2.0;
        Disc { centre, radius }
    }

    /// The ring around a mark, if the cell shows that mark.
    fn ring(&self, (cell, digit): (Cell, usize)) -> Option<Disc> {
        let square = self.square(cell);
        (square.digit.is_none() && square.marks.contains(&digit)).then(|| {
            let centre = self.interior.mark_centre(self.corner(cell), digit);
            let mark = self.around(centre, self.interior.mark_size);
            let radius = mark.radius + 1.2;
            Disc { centre, radius }
        })
    }

    fn rings(&self) -> impl Iterator<Item = Disc> {
        let ends = BTreeSet::from_iter(self.drawing.arrows.iter().flat_map(|arrow| arrow.ends));
        ends.into_iter().filter_map(|end| self.ring(end))
    }

    /// What an arrow stops short of: the mark's ring, or else the middle of the cell.
    fn end(&self, (cell, digit): (Cell, usize)) -> Disc {
        let Disc { centre, radius } = self.ring((cell, digit)).unwrap_or_else(|| {
            let size = match self.square(cell).digit {
                Some(_) => self.interior.value_size,
                None => self.interior.mark_size,
            };
            self.around(self.interior.value_centre(self.corner(cell)), size)
        });
        let radius = radius + 0.5;
        Disc { centre, radius }
    }

    /// The values, marks and clues in the grid.
    fn writing(&self) -> Obstacles {
        let mut obstacles = Obstacles::new(self.origin, self.drawing.size);
        let mut add = |Disc { centre, radius }, cost| {
            let radius = radius + CLEARANCE;
            obstacles.add(Disc { centre, radius }, cost);
        };
        for cell in Cell::all(self.drawing.size) {
            let (square, corner, interior) = (self.square(cell), self.corner(cell), self.interior);
            if square.digit.is_some() {
                add(
                    self.around(interior.value_centre(corner), interior.value_size),
                    VALUE_COST,
                );
            } else {
                for &digit in &square.marks {
                    let centre = interior.mark_centre(corner, digit);
                    add(self.around(centre, interior.mark_size), SMALL_TEXT_COST);
                }
            }
            let ((x, y), size) = self.interior.clue(corner, &square.clue);
            for place in 0..square.clue.chars().count() {
                let across = (place as f32 + 0.5) * DIGIT_WIDTH * size;
                let (centre, radius) = ((x + across, y - CAP_HEIGHT * size / 2.0), size / 2.0);
                add(Disc { centre, radius }, SMALL_TEXT_COST);
            }
        }
        obstacles
    }

    /// An arrow that ran along a thick line would be lost in it.
    fn add_walls(&self, obstacles: &mut Obstacles) {
        const DISCS: u8 = 12;
        let (last, radius) = (self.drawing.size - 1, CELL / f32::from(DISCS));
        let (across, down) = ((1.0, 0.0), (0.0, 1.0));
        for cell in Cell::all(self.drawing.size) {
            let (square, (x, y)) = (self.square(cell), self.corner(cell));
            let (row, column) = (cell.row(), cell.column());
            let sides = [
                (row == 0, (x, y), across),
                (column == 0, (x, y), down),
                (row == last || square.below.is_wall, (x, y + CELL), across),
                (column == last || square.right.is_wall, (x + CELL, y), down),
            ];
            for (_, start, way) in sides.into_iter().filter(|&(is_wall, ..)| is_wall) {
                for place in 0..DISCS {
                    let centre = offset(start, way, f32::from(place) * radius, 0.0);
                    obstacles.add(Disc { centre, radius }, WALL_COST);
                }
            }
        }
    }
}

fn rim(Disc { centre, radius }: Disc) -> Vec<Point> {
    const SIDES: u8 = 24;
    let corner = |index: u8| {
        let (sine, cosine) = (TAU * f32::from(index) / f32::from(SIDES)).sin_cos();
        offset(centre, (cosine, sine), radius, 0.0)
    };
    (0..=SIDES).map(corner).collect()
}

/// An arrow along two or more points.
fn paint(mut points: Vec<Point>, is_strong: bool, scene: &mut Scene) {
    let tip = points[points.len() - 1];
    // The shaft ends at the head, so that it does not blunt the tip.
    let neck = (points.iter()).rposition(|&point| distance(point, tip) >= HEAD_LENGTH);
    let neck = neck.unwrap_or(0);
    let way = direction(points[neck], tip);
    points.truncate(neck + 1);
    points.push(offset(tip, way, 1.0 - HEAD_LENGTH, 0.0));
    match is_strong {
        true => scene.stroke(points, SHAFT_WIDTH, LINK),
        false => scene.lines(vec![points], SHAFT_WIDTH, DASH, LINK),
    }
    let barb = |side: f32| offset(tip, way, -HEAD_LENGTH, side * HEAD_WIDTH / 2.0);
    scene.polygon(vec![tip, barb(-1.0), barb(1.0)], LINK);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Value;
    use crate::puzzle::Puzzle;
    use crate::render::scene::Shape;

    const SUDOKU: &str = include_str!("../../puzzles/sudoku.dat");
    const KILLER: &str = include_str!("../../puzzles/killer.dat");

    fn mark(cell: &str, value: Value) -> (Cell, Value) {
        (Cell::parse(cell).unwrap(), value)
    }

    /// The puzzle's picture, with these marks in every cell.
    fn marked(puzzle: &Puzzle, values: &[Value]) -> Drawing {
        (puzzle.cells()).fold(Drawing::new(puzzle), |drawing, cell| {
            drawing.marks(cell, values.iter().copied())
        })
    }

    /// The points of each arrow's shaft and then its tip, and whether it is dashed.
    fn drawn(drawing: &Drawing) -> Vec<(Vec<Point>, bool)> {
        let arrow = |pair: &[Shape]| {
            let Shape::Polygon { points, ink: LINK } = &pair[1] else {
                return None;
            };
            let (shaft, is_dashed) = match &pair[0] {
                Shape::Stroke { points, .. } => (points, false),
                Shape::Lines { lines, dash, .. } => (&lines[0], *dash > 0.0),
                other => panic!("{other:?} is no shaft"),
            };
            Some(([shaft, &points[..1]].concat(), is_dashed))
        };
        (drawing.to_scene().shapes.windows(2).filter_map(arrow)).collect()
    }

    /// The middle of each pencil mark in the picture, or `only` of one.
    fn pencilled(drawing: &Drawing, only: Option<(Cell, Value)>) -> Vec<Point> {
        let is_wanted = |(x, y): Point, text: &str| {
            let cell = Cell::new((y / CELL) as usize, (x / CELL) as usize);
            only.is_none_or(|only| only == (cell, text.parse().unwrap()))
        };
        let middle = |shape: Shape| match shape {
            Shape::Text {
                at,
                size,
                ink: Ink::MUTED,
                text,
                ..
            } if text.len() == 1 => Some((at.0, at.1 - size * CAP_HEIGHT / 2.0))
                .filter(|&middle| is_wanted(middle, &text)),
            _ => None,
        };
        Vec::from_iter(drawing.to_scene().shapes.into_iter().filter_map(middle))
    }

    #[test]
    fn an_arrow_joins_any_two_marks_and_stops_short_of_them() {
        for puzzle in [Puzzle::new(9).unwrap(), KILLER.parse().unwrap()] {
            let plain = marked(&puzzle, puzzle.values());
            for (from, cell) in (1..=9).flat_map(|value| {
                ["r1c1", "r1c2", "r2c1", "r9c9"].map(|cell| (mark("r1c1", value), cell))
            }) {
                for to in (1..=9)
                    .map(|value| mark(cell, value))
                    .filter(|&to| to != from)
                {
                    let is_strong = to.1 % 2 == 0;
                    let arrows = drawn(&plain.clone().arrow(from, to, is_strong));
                    let [(points, is_dashed)] = &arrows[..] else {
                        panic!("no arrow from {from:?} to {to:?}");
                    };
                    assert_eq!(*is_dashed, !is_strong);
                    for (end, point) in [(from, points[0]), (to, points[points.len() - 1])] {
                        let gap = distance(pencilled(&plain, Some(end))[0], point);
                        assert!((6.0..12.0).contains(&gap), "{from:?} {to:?}: {gap}");
                    }
                }
            }
        }
    }

    #[test]
    fn arrows_along_a_row_keep_off_the_marks_between_and_each_other() {
        let drawing = marked(&Puzzle::new(9).unwrap(), &[5])
            .arrow(mark("r5c1", 5), mark("r5c9", 5), true)
            .arrow(mark("r5c8", 5), mark("r5c2", 5), false);
        let gap = |these: &[Point], those: &[Point]| {
            let pairs = (these.iter()).flat_map(|&one| those.iter().map(move |&two| (one, two)));
            (pairs.map(|(one, two)| distance(one, two))).fold(f32::MAX, f32::min)
        };
        let (arrows, marks) = (drawn(&drawing), pencilled(&drawing, None));
        assert!(gap(&arrows[0].0, &arrows[1].0) > 3.0);
        assert!(arrows.iter().all(|(points, _)| gap(points, &marks) > 6.0));
    }

    #[test]
    fn an_arrow_points_at_the_middle_of_a_cell_without_the_mark() {
        let puzzle: Puzzle = "1...\n....\n....\n....".parse().unwrap();
        let drawing = marked(&puzzle, &[2]).arrow(mark("r4c4", 3), mark("r1c1", 1), true);
        let (points, _) = &drawn(&drawing)[0];
        assert!(distance(points[0], (214.0, 214.0)) < 12.0);
        assert!(distance(points[points.len() - 1], (34.0, 34.0)) < 22.0);
        assert!(!drawing.to_svg().contains("<circle"));
    }

    #[test]
    fn text_has_no_arrows_and_no_picture_has_one_that_leads_nowhere() {
        let plain = marked(&SUDOKU.parse().unwrap(), &[1, 2]);
        let linked = plain.clone().arrow(mark("r1c1", 1), mark("r5c5", 2), true);
        assert_ne!(linked.to_svg(), plain.to_svg());
        assert_eq!(linked.to_text(), plain.to_text());
        for to in [mark("r10c1", 1), mark("r2c2", 10), mark("r1c1", 1)] {
            assert!(drawn(&plain.clone().arrow(mark("r1c1", 1), to, true)).is_empty());
        }
    }
}
