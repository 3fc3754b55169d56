//! A filling of a cage as a set of bits, which is a *tile*.
//!
//! ```text
//! word 0:    row 0 | row 1 | …               N bits a line, one for each digit
//! last word: … | last column | … | digits    four bits for the digit of each cell
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{cast_slice, cast_slice_mut};
use wide::u64x2;

use crate::grid::{Cell, Mask};
use crate::model::Filling;

/// The most cells of a cage whose digits fit into a tile.
pub(super) const MAX_CELLS: usize = 7;

const DIGITS_START: usize = 64 - 4 * MAX_CELLS;

/// A pair of words is a vector on every target. One pair holds a grid up to 7×7, and two
/// pairs one up to 9×9.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const PAIRS: usize>([u64x2; PAIRS]);

macro_rules! operators {
    ($($operator:ident $name:ident),*) => {$(
        impl<const PAIRS: usize> $operator for Bits<PAIRS> {
            type Output = Self;

            fn $name(self, other: Self) -> Self {
                Self(std::array::from_fn(|pair| self.0[pair].$name(other.0[pair])))
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const PAIRS: usize> Not for Bits<PAIRS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(std::array::from_fn(|pair| !self.0[pair]))
    }
}

impl<const PAIRS: usize> Bits<PAIRS> {
    pub(super) const EMPTY: Self = Self([u64x2::ZERO; PAIRS]);

    fn words(&self) -> &[u64] {
        cast_slice(&self.0)
    }

    pub(super) fn is_empty(self) -> bool {
        let any = self.0.into_iter().fold(u64x2::ZERO, u64x2::bitor);
        bytemuck::cast::<_, wide::u32x4>(any) == wide::u32x4::ZERO
    }

    pub(super) fn only_if(self, condition: bool) -> Self {
        self & Self([u64x2::splat(u64::from(condition).wrapping_neg()); PAIRS])
    }

    /// The lowest bit alone.
    pub(super) fn lowest(mut self) -> Self {
        let mut is_first = true;
        for word in cast_slice_mut::<_, u64>(&mut self.0) {
            *word = (*word & word.wrapping_neg()).only_if(is_first);
            is_first &= *word == 0;
        }
        self
    }

    /// The digit that a tile gives the cell at `position` in its cage.
    pub(super) fn digit(&self, position: usize) -> usize {
        (self.words()[2 * PAIRS - 1] >> (DIGITS_START + 4 * position) & 15) as usize
    }

    /// The digits that a tile gives the cells of its cage, in order.
    pub(super) fn digits(&self) -> impl Iterator<Item = u8> + use<PAIRS> {
        let packed = self.words()[2 * PAIRS - 1] >> DIGITS_START;
        (0..MAX_CELLS).map(move |position| (packed >> (4 * position) & 15) as u8)
    }

    fn shifted(self, distance: u8) -> Self {
        Self(std::array::from_fn(|pair| {
            self.0[pair] << u32::from(distance)
        }))
    }
}

/// Where the lines of a grid lie among the bits. No line crosses the end of a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lines<const PAIRS: usize> {
    size: usize,
    /// The first bit of each row, and then of each column, as a number and by itself.
    starts: [u8; 18],
    firsts: [Bits<PAIRS>; 18],
    /// Every digit of every line.
    pub(super) all: Bits<PAIRS>,
}

impl<const PAIRS: usize> Lines<PAIRS> {
    pub(super) const fn new(size: usize) -> Self {
        let (mut starts, mut firsts) = ([0; 18], [Bits::EMPTY; 18]);
        let (mut all, mut line) = ([[0; 2]; PAIRS], 0);
        while line < 2 * size {
            let (word, bit) = (line / (64 / size), line % (64 / size) * size);
            let mut first = [[0; 2]; PAIRS];
            first[word / 2][word % 2] = 1 << bit;
            all[word / 2][word % 2] |= ((1 << size) - 1) << bit;
            (starts[line], firsts[line]) = ((64 * word + bit) as u8, from_words(first));
            line += 1;
        }
        assert!(all[PAIRS - 1][1] >> DIGITS_START == 0);
        Self {
            size,
            starts,
            firsts,
            all: from_words(all),
        }
    }

    fn lines_of(&self, cell: Cell) -> [usize; 2] {
        [cell.row(), self.size + cell.column()]
    }

    /// The bits for the first digit in the row and the column of `cell`.
    fn first_digit(&self, cell: Cell) -> Bits<PAIRS> {
        let [row, column] = self.lines_of(cell);
        self.firsts[row] | self.firsts[column]
    }

    /// The bits for `digits` in the row and the column of `cell`.
    pub(super) fn spread(&self, cell: Cell, digits: u64) -> Bits<PAIRS> {
        let mut bits = self.first_digit(cell);
        cast_slice_mut::<_, u64>(&mut bits.0)
            .iter_mut()
            .for_each(|word| *word *= digits);
        bits
    }

    /// The digits that `bits` has in the row or the column of `cell`, and some higher bits.
    pub(super) fn gather(&self, cell: Cell, bits: &Bits<PAIRS>) -> u64 {
        let part = |start: u8| bits.words()[usize::from(start / 64)] >> (start % 64);
        let [row, column] = self.lines_of(cell);
        part(self.starts[row]) | part(self.starts[column])
    }

    /// A function that turns a filling of `N` cells into a tile.
    #[inline(always)]
    pub(super) fn tiler<const N: usize>(
        &self,
        cells: &[Cell],
    ) -> impl Fn(&Filling) -> Bits<PAIRS> + use<N, PAIRS> {
        let firsts: [_; N] = std::array::from_fn(|position| self.first_digit(cells[position]));
        move |filling| {
            let (mut tile, mut digits) = (Bits::EMPTY, 0);
            for (position, (first, &digit)) in firsts.iter().zip(filling).enumerate() {
                tile = tile | first.shifted(digit);
                digits |= u64::from(digit) << (DIGITS_START + 4 * position);
            }
            tile.0[PAIRS - 1] |= u64x2::new([0, digits]);
            tile
        }
    }
}

const fn from_words<const PAIRS: usize>(words: [[u64; 2]; PAIRS]) -> Bits<PAIRS> {
    let (mut bits, mut pair) = (Bits::EMPTY, 0);
    while pair < PAIRS {
        bits.0[pair] = u64x2::new(words[pair]);
        pair += 1;
    }
    bits
}
