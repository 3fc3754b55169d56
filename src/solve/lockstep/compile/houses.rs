//! The houses, and the digits that two which overlap must share.

use super::compiler::Compiler;
use crate::grid::Mask;
use crate::solve::lockstep::cells::{indices, without};
use crate::solve::lockstep::rules::Method;

/// Houses that share one cell tell each other no more than that cell does.
const LEAST_OVERLAP: usize = 2;

impl Compiler<'_, '_> {
    /// Returns whether the square boxes, and so the lines, are left to their own sweep.
    pub(super) fn add_houses(&mut self) -> bool {
        let (model, size) = (self.model, self.model.size);
        let boxes = Vec::from_iter(
            model
                .regions()
                .map(|region| region.square_box(size.isqrt())),
        );
        let has_square_boxes = matches!(size, 9 | 16)
            && boxes.iter().flatten().fold(0, |all, bit| all | bit) == u64::all(size);
        let is_swept = |house: usize| {
            has_square_boxes
                && house
                    .checked_sub(2 * size)
                    .is_none_or(|region| boxes[region].is_some())
        };
        let houses =
            Vec::from_iter((0..model.house_count()).map(|house| indices(model.house(house))));
        for (house, cells) in houses
            .iter()
            .enumerate()
            .filter(|&(house, _)| !is_swept(house))
        {
            self.push(cells.clone(), Method::Different);
            for (_, other) in houses
                .iter()
                .enumerate()
                .filter(|&(other, _)| other < house || is_swept(other))
            {
                let mut rests = without(cells, other);
                if (1..=size.saturating_sub(LEAST_OVERLAP)).contains(&rests.len()) {
                    let count = rests.len();
                    rests.extend(without(other, cells));
                    self.push(rests, Method::Shared(count));
                }
            }
        }
        has_square_boxes
    }
}
