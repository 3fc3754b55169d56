//! The places of a picture that clues take up, so that none crosses or hides another.

use rand::seq::IndexedRandom;

use super::Rng;
use crate::grid::Cell;

/// A point in half cells from the centre of the first cell: a centre, an edge or a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place([isize; 2]);

impl Place {
    pub(super) fn centre(cell: Cell) -> Self {
        Self([2 * cell.row() as isize, 2 * cell.column() as isize])
    }

    /// The place this many half cells down and right.
    pub(super) fn moved(self, [down, right]: [isize; 2]) -> Self {
        Self([self.0[0] + down, self.0[1] + right])
    }

    /// The edge or corner where two cells touch.
    pub(super) fn between(a: Cell, b: Cell) -> Self {
        Self::centre(a).moved(a.way_to(b))
    }

    /// The corner where an area that starts at `cell` has its label.
    pub(super) fn label(cell: Cell) -> Self {
        Self::centre(cell).moved([-1, -1])
    }

    /// Where a clue stands that looks along `line`, which has two cells or more.
    pub(super) fn before(line: &[Cell]) -> Self {
        Self::centre(line[0]).moved(line[1].way_to(line[0]).map(|way| 2 * way))
    }

    /// All that a line through `cells` runs over.
    pub(super) fn along(cells: &[Cell]) -> Vec<Self> {
        let steps = cells.windows(2).map(|step| Self::between(step[0], step[1]));
        cells
            .iter()
            .copied()
            .map(Self::centre)
            .chain(steps)
            .collect()
    }
}

pub(super) const STRAIGHT: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
pub(super) const SLANTING: [[isize; 2]; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

pub(super) struct Canvas {
    size: usize,
    is_taken: Vec<bool>,
}

impl Canvas {
    pub(super) fn new(size: usize) -> Self {
        let is_taken = vec![false; (2 * size + 3).pow(2)];
        Self { size, is_taken }
    }

    fn index(&self, Place([down, right]): Place) -> usize {
        (down + 2) as usize * (2 * self.size + 3) + (right + 2) as usize
    }

    pub(super) fn is_free(&self, place: Place) -> bool {
        !self.is_taken[self.index(place)]
    }

    pub(super) fn take(&mut self, places: &[Place]) {
        for &place in places {
            let index = self.index(place);
            self.is_taken[index] = true;
        }
    }

    /// A random line of up to `length` cells from `start`, over free places. It never crosses
    /// itself or turns sharply, and takes a slanting step only if it `may_slant`.
    pub(super) fn walk(
        &self,
        start: Cell,
        length: usize,
        may_slant: bool,
        rng: &mut Rng,
    ) -> Vec<Cell> {
        let (mut line, mut heading) = (vec![start], [0, 0]);
        let ways = [STRAIGHT, SLANTING];
        let ways = ways[..1 + usize::from(may_slant)].as_flattened();
        while line.len() < length {
            let last = line[line.len() - 1];
            let weight = |&[down, right]: &[isize; 2]| {
                let next = last.moved([down, right]);
                let is_open = down * heading[0] + right * heading[1] >= 0
                    && next.is_inside(self.size)
                    && self.is_free(Place::centre(next))
                    && self.is_free(Place::between(last, next))
                    && !line.contains(&next)
                    && (line.windows(2))
                        .all(|step| Place::between(step[0], step[1]) != Place::between(last, next));
                // Straight steps are easier on the eye.
                u32::from(is_open) * if down == 0 || right == 0 { 3 } else { 1 }
            };
            let Ok(&way) = ways.choose_weighted(rng, weight) else {
                break;
            };
            line.push(last.moved(way));
            heading = way;
        }
        line
    }
}
