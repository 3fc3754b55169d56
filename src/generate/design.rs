//! A puzzle in the making.

use super::Rng;
use super::frame::Frame;
use crate::grid::Grid;
use crate::puzzle::Puzzle;

/// A frame with clues that can be changed.
pub(super) trait Design {
    fn frame(&self) -> &Frame;

    /// The puzzle, or the cells that have no valid clue yet.
    fn puzzle(&self) -> Result<Puzzle, Vec<usize>>;

    /// Says more about some of `cells`, and if it can, rules out the `rival` solution.
    fn tighten(&mut self, cells: &[usize], rival: Option<&Grid>, rng: &mut Rng);

    /// Says less about a puzzle whose cells were `filled` in this order. Returns whether that is
    /// worth trying.
    fn loosen(&mut self, filled: &[usize], rng: &mut Rng) -> bool;

    /// Gives its `puzzle`, which is at the right level, the look that was asked for, if it can.
    fn finish(&mut self, puzzle: Puzzle, _rng: &mut Rng) -> Option<Puzzle> {
        Some(puzzle)
    }
}
