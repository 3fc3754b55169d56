//! A puzzle in the making.

use super::Rng;
use crate::grid::Grid;
use crate::puzzle::Puzzle;

/// A puzzle that takes more search than this is too hard to be wanted.
pub(super) const SEARCH_STEPS: u64 = 400;

/// A solution with clues that can be changed.
pub(super) trait Design {
    fn solution(&self) -> &Grid;

    /// The puzzle, or the cells that have no valid clue yet.
    fn puzzle(&self) -> Result<Puzzle, Vec<usize>>;

    /// Says more about some of `cells`, and if it can, rules out the `rival` solution.
    fn tighten(&mut self, cells: &[usize], rival: Option<&Grid>, rng: &mut Rng);

    /// Says less about a puzzle whose cells were `filled` in this order. Returns whether that is
    /// worth trying.
    fn loosen(&mut self, filled: &[usize], rng: &mut Rng) -> bool;
}
