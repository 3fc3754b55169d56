//! How many givens and one-cell cages published puzzles have, at each level.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::request::Request;
use super::{Kind, Rng};
use crate::technique::Level;

impl Request {
    /// The number of givens that one puzzle aims for. It gets more if it needs them.
    pub(super) fn aim_for_givens(&self, rng: &mut Rng) -> usize {
        match &self.givens {
            Some(givens) => {
                rng.random_range(*givens.start()..=(*givens.end()).min(self.area() - 1))
            }
            None => (self.area() * rng.random_range(self.percent_given()) + 50) / 100,
        }
    }

    fn percent_given(&self) -> RangeInclusive<usize> {
        match (self.kind, self.level) {
            (Kind::Towers, _) => 0..=0,
            (Kind::Futoshiki, Level::Easy) => 10..=16,
            (Kind::Futoshiki, _) => 4..=12,
            (_, Level::Easy) if !self.is_plain() => 20..=26,
            (_, Level::Medium) if !self.is_plain() => 10..=16,
            (Kind::Sudoku, Level::Easy) => 42..=47,
            (Kind::Sudoku, Level::Medium) => 36..=40,
            (Kind::Sudoku, Level::Hard) if self.is_plain() => 32..=35,
            (Kind::Jigsaw, Level::Easy) => 36..=41,
            (Kind::Jigsaw, Level::Medium) => 28..=33,
            _ => 0..=0,
        }
    }

    /// A few one-cell cages give a start. More give the puzzle away.
    pub(super) fn most_single_cells(&self) -> usize {
        match (self.kind, self.level) {
            _ if self.cage_limit() == 2 => 1 + self.area() / 2,
            (Kind::Killer, Level::Easy) => 1 + self.area() / 20,
            (Kind::Killer, Level::Medium) => 1 + self.area() / 64,
            (Kind::Killer, _) => self.area() / 81,
            (_, Level::Easy) => 1 + self.area() / 8,
            _ => 1 + self.area() / 16,
        }
    }
}
