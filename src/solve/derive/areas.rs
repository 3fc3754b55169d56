//! The parts of the grid whose digits are known, since whole houses make them up.

use crate::model::Model;

/// A larger grid has only single houses, and runs of lines from an edge.
const MAX_SIZE_FOR_ALL: usize = 16;

/// Houses that do not overlap.
pub(super) struct Area {
    pub(super) houses: usize,
    pub(super) cells: Vec<usize>,
    pub(super) contains: Vec<bool>,
}

impl Area {
    pub(super) fn digit_total(&self, size: usize) -> i64 {
        (self.houses * size * (size - 1) / 2) as i64
    }

    fn clear(&mut self) {
        self.houses = 0;
        self.cells.clear();
        self.contains.fill(false);
    }

    /// Adds a house, and says whether it is clear of the others.
    fn add(&mut self, model: &Model<'_>, house: usize) -> bool {
        let first = self.cells.len();
        self.houses += 1;
        self.cells.extend(model.house(house));
        (self.cells[first..].iter()).all(|&cell| !std::mem::replace(&mut self.contains[cell], true))
    }
}

/// Visits runs of rows and of columns, and regions alone and in pairs.
pub(super) fn for_each_area(model: &Model<'_>, mut visit: impl FnMut(&Area)) {
    let (size, is_small) = (model.size, model.size <= MAX_SIZE_FOR_ALL);
    let mut area = Area {
        houses: 0,
        cells: Vec::with_capacity(model.open.len()),
        contains: vec![false; model.open.len()],
    };
    for first in 0..size {
        for lines in [0, size] {
            area.clear();
            for last in first..size {
                area.add(model, lines + last);
                if is_small || first == 0 || last == size - 1 || last == first {
                    visit(&area);
                }
            }
        }
    }
    for last in 2 * size..model.house_count().min(3 * size) {
        let partners = (2 * size..last).filter(|_| is_small).map(Some);
        for first in [None].into_iter().chain(partners) {
            area.clear();
            if (first.into_iter().chain([last])).all(|house| area.add(model, house)) {
                visit(&area);
            }
        }
    }
}
