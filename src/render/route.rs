//! Finds the curve between two places in a grid that runs over the least.

use super::figures::{CELL, offset};
use super::scene::Point;

/// The distance between the points of a curve, roughly.
const STEP: f32 = 2.0;

/// The least that shows a head and a shaft.
const MIN_LENGTH: f32 = 16.0;

/// How far a curve's control points may lie to one side, in steps of `BOW_STEP`.
const MAX_BOWS: i16 = 12;
const BOW_STEP: f32 = 2.5;

/// What a curve pays for each unit of bow, and for each point outside the grid. The costs of
/// obstacles are in the same unit.
const BOW_COST: f32 = 0.04;
const OUTSIDE_COST: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Disc {
    pub(super) centre: Point,
    pub(super) radius: f32,
}

pub(super) fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The way between two different points, with length 1.
pub(super) fn direction(from: Point, to: Point) -> Point {
    let length = distance(from, to);
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

/// What curves keep off, filed under each cell that it reaches into.
pub(super) struct Obstacles {
    origin: Point,
    size: usize,
    by_cell: Vec<Vec<(Disc, f32)>>,
}

impl Obstacles {
    pub(super) fn new(origin: Point, size: usize) -> Self {
        Self {
            origin,
            size,
            by_cell: vec![Vec::new(); size * size],
        }
    }

    fn cell_at(&self, (x, y): Point) -> Option<usize> {
        let line = |length: f32| {
            Some((length / CELL) as usize).filter(|&line| length >= 0.0 && line < self.size)
        };
        Some(line(y - self.origin.1)? * self.size + line(x - self.origin.0)?)
    }

    /// A curve pays `cost` for a point in the middle of the disc, and nothing at its rim.
    pub(super) fn add(&mut self, disc: Disc, cost: f32) {
        let (Disc { centre, radius }, ways) = (disc, [(-1, -1), (-1, 1), (1, -1), (1, 1)]);
        for (across, down) in ways.map(|(x, y)| (x as f32 * radius, y as f32 * radius)) {
            if let Some(cell) = self.cell_at((centre.0 + across, centre.1 + down))
                && self.by_cell[cell].last() != Some(&(disc, cost))
            {
                self.by_cell[cell].push((disc, cost));
            }
        }
    }

    fn cost_at(&self, point: Point) -> f32 {
        let cost = |(disc, cost): &(Disc, f32)| {
            cost * (1.0 - distance(disc.centre, point) / disc.radius).max(0.0)
        };
        (self.cell_at(point)).map_or(OUTSIDE_COST, |cell| {
            self.by_cell[cell].iter().map(cost).sum()
        })
    }

    /// The points of the best curve from the rim of one disc to that of another, if any has room.
    pub(super) fn route(&self, from: Disc, to: Disc) -> Option<Vec<Point>> {
        if distance(from.centre, to.centre) < STEP {
            return None;
        }
        let bows = (-MAX_BOWS..=MAX_BOWS).map(|steps| f32::from(steps) * BOW_STEP);
        let costed = bows.filter_map(|bow| {
            let points = curve(from, to, bow);
            let steps = points.windows(2).map(|pair| distance(pair[0], pair[1]));
            let overlap: f32 = points.iter().map(|&point| self.cost_at(point)).sum();
            (steps.sum::<f32>() >= MIN_LENGTH).then_some((overlap + BOW_COST * bow.abs(), points))
        });
        let (_, points) = costed.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
        Some(points)
    }
}

/// The part of a cubic curve between two centres that lies outside their discs. Its control points
/// are near its ends, so that a long one soon leaves the line of marks that it starts in.
fn curve(from: Disc, to: Disc, bow: f32) -> Vec<Point> {
    let (start, end) = (from.centre, to.centre);
    let (length, way) = (distance(start, end), direction(start, end));
    // Between close neighbours the control points spread, to make a loop and not a spike.
    let lead = ((length - CELL / 2.0) / 3.0).min(CELL / 4.0);
    let count = ((1.5 * length + 3.0 * bow.abs()) / STEP) as usize;
    let point = |index: usize| {
        let done = index as f32 / count as f32;
        let left = 1.0 - done;
        let pull = 3.0 * done * left;
        let along = pull * (left * lead + done * (length - lead)) + done.powi(3) * length;
        offset(start, way, along, pull * bow)
    };
    let is_outside =
        |&point: &Point| distance(point, start) >= from.radius && distance(point, end) >= to.radius;
    (0..=count).map(point).filter(is_outside).collect()
}
