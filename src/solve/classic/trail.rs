//! Guesses and backs up in every lane at once, without copying a board.
//!
//! Each candidate has a *stamp*: the depth of its lane while it is open, and afterwards the depth
//! at which it was lost. Backing up from a depth reopens the candidates that have its stamp. The
//! stamps are sliced into *planes*, one for each bit, so a vector treats all digits together.

use super::transpose::{lane, lane_mut};
use crate::grid::Mask;
use crate::solve::simd::Vector;

pub(super) const MAX_LANES: usize = 32;

/// Each guess fills a cell.
const MAX_DEPTH: usize = 81;
const MAX_PLANES: usize = MAX_DEPTH.ilog2() as usize + 1;

#[derive(Clone, Copy, Default)]
struct Guess {
    cell: u16,
    digit: u16,
}

pub(super) struct Trail<V> {
    /// The number of guesses that each lane has not taken back.
    depths: V,
    planes: Vec<[V; 81]>,
    /// By depth, and then by lane.
    guesses: Vec<[Guess; MAX_LANES]>,
}

/// What the lanes do next. Each field is all ones in the lanes that it applies to.
pub(super) struct Moves<V> {
    pub(super) guess: V,
    pub(super) back_up: V,
    /// These lanes return to depth zero, and their cells mean nothing afterwards.
    pub(super) end: V,
}

impl<V: Vector> Trail<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            depths: V::splat(0),
            planes: vec![[V::splat(0); 81]; MAX_PLANES],
            guesses: vec![[Guess::default(); MAX_LANES]; MAX_DEPTH],
        }
    }

    #[inline(always)]
    pub(super) fn depths(&self) -> V {
        self.depths
    }

    /// A guess tries the lowest digit of the lane's cell in `choices`. Backing up rules it out.
    #[inline(always)]
    pub(super) fn follow(&mut self, cells: &mut [V; 81], moves: &Moves<V>, choices: V) {
        // All ones is minus one.
        let depths = (self.depths - moves.guess + moves.back_up).without(moves.end);
        let deepest = self.depths.max(depths);
        // The planes of higher bits are blank, and stay so.
        match () {
            _ if deepest.lanes() == 0 => return,
            _ if deepest.shift_right(3).lanes() == 0 => self.restamp::<3>(cells, moves, depths),
            _ if deepest.shift_right(4).lanes() == 0 => self.restamp::<4>(cells, moves, depths),
            _ => self.restamp::<MAX_PLANES>(cells, moves, depths),
        }
        for index in moves.guess.lanes().digits() {
            let cell = lane(&choices, index);
            let open = lane_mut(&mut cells[usize::from(cell)], index);
            *open ^= open.without_lowest();
            self.guesses[usize::from(lane(&self.depths, index))][index] =
                Guess { cell, digit: *open };
        }
        for index in moves.back_up.lanes().digits() {
            let Guess { cell, digit } = self.guesses[usize::from(lane(&depths, index))][index];
            *lane_mut(&mut cells[usize::from(cell)], index) ^= digit;
        }
        self.depths = depths;
    }

    /// Reopens what was lost at the old depth of the lanes that back up, and stamps every open
    /// candidate with the new one.
    #[inline(always)]
    fn restamp<const PLANES: usize>(&mut self, cells: &mut [V; 81], moves: &Moves<V>, depths: V) {
        let ones = V::splat(u16::MAX);
        let [mut old_zeros, mut new_ones] = [[ones; PLANES]; 2];
        for bit in 0..PLANES {
            old_zeros[bit] = ones.if_zero(self.depths & V::splat(1 << bit));
            new_ones[bit] = ones.unless_zero(depths & V::splat(1 << bit));
        }
        let planes = &mut self.planes[..PLANES];
        for (cell, open) in cells.iter_mut().enumerate() {
            // No stamp is above its depth, so one that has all the depth's bits equals it.
            let mut reopened = moves.back_up;
            for bit in 0..PLANES {
                reopened = reopened & (planes[bit][cell] | old_zeros[bit]);
            }
            *open = *open | reopened | moves.end;
            for bit in 0..PLANES {
                planes[bit][cell] = planes[bit][cell].without(*open) | new_ones[bit] & *open;
            }
        }
    }
}
