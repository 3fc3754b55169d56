//! Guesses and backs up in every lane at once, without copying a board.
//!
//! Each candidate has a *stamp*: the depth of its lane while it is open, and afterwards the depth
//! at which it was lost. Backing up from a depth reopens the candidates that have its stamp. The
//! stamps are sliced into *planes*, one for each bit, so a vector treats all digits together.

use super::choice::SEGMENT_COUNT;
use super::transpose::{lane, lane_mut};
use crate::grid::Mask;
use crate::solve::simd::Vector;

pub(super) const MAX_LANES: usize = 32;

/// Two guesses settle a digit in a band or a stack.
const MAX_DEPTH: usize = 2 * 9 * 6;
const MAX_PLANES: usize = MAX_DEPTH.ilog2() as usize + 1;

/// One of the three cells of a segment.
const fn cell_of(segment: usize, i: usize) -> usize {
    let (line, along) = (segment / 3 % 9, segment % 3 * 3 + i);
    if segment < 27 {
        9 * line + along
    } else {
        line + 9 * along
    }
}

/// For each segment, its own three cells and then the other six of its line.
static LINES: [[u8; 9]; SEGMENT_COUNT] = {
    let (mut lines, mut index) = ([[0; 9]; SEGMENT_COUNT], 0);
    while index < 9 * SEGMENT_COUNT {
        let (segment, place) = (index / 9, index % 9);
        let other = segment / 3 * 3 + (segment + place / 3) % 3;
        lines[segment][place] = cell_of(other, place % 3) as u8;
        index += 1;
    }
    lines
};

#[derive(Clone, Copy, Default)]
struct Guess {
    segment: u16,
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

    /// A guess puts the lane's digit in its segment. Backing up rules it out there.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        cells: &mut [V; 81],
        moves: &Moves<V>,
        (segments, digits): (V, V),
    ) {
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
            let (segment, digit) = (lane(&segments, index), lane(&digits, index));
            self.guesses[usize::from(lane(&self.depths, index))][index] = Guess { segment, digit };
            for &cell in &LINES[usize::from(segment)][3..] {
                *lane_mut(&mut cells[usize::from(cell)], index) &= !digit;
            }
        }
        for index in moves.back_up.lanes().digits() {
            let Guess { segment, digit } = self.guesses[usize::from(lane(&depths, index))][index];
            for &cell in &LINES[usize::from(segment)][..3] {
                *lane_mut(&mut cells[usize::from(cell)], index) &= !digit;
            }
        }
        self.depths = depths;
    }

    /// Reopens what was lost at the old depth of the lanes that back up, and stamps every open
    /// candidate with the new one.
    #[inline(always)]
    fn restamp<const PLANES: usize>(&mut self, cells: &mut [V; 81], moves: &Moves<V>, depths: V) {
        // A lane that ends reopens what has all the bits of zero, which is everything.
        let (ones, old_depths) = (V::splat(u16::MAX), self.depths.without(moves.end));
        let [mut old_zeros, mut new_ones] = [[ones; PLANES]; 2];
        for bit in 0..PLANES {
            old_zeros[bit] = ones.if_zero(old_depths & V::splat(1 << bit));
            new_ones[bit] = ones.unless_zero(depths & V::splat(1 << bit));
        }
        let planes = &mut self.planes[..PLANES];
        for (cell, open) in cells.iter_mut().enumerate() {
            // No stamp is above its depth, so one that has all the depth's bits equals it.
            let mut reopened = moves.back_up | moves.end;
            for bit in 0..PLANES {
                reopened = reopened & (planes[bit][cell] | old_zeros[bit]);
            }
            *open = *open | reopened;
            for bit in 0..PLANES {
                planes[bit][cell] = planes[bit][cell].without(*open) | new_ones[bit] & *open;
            }
        }
    }
}
