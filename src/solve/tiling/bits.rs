//! A filling of a cage as a set of bits, which is a *tile*.
//!
//! ```text
//! word 0:    row 0 | row 1 | …               N bits a line, one for each digit
//! last word: … | last column | … | digits    four bits for the digit of each cell
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::constraint::Filling;
use crate::grid::{Cell, Mask};

/// The most cells of a cage whose digits fit into a tile.
pub(super) const MAX_CELLS: usize = 7;

const DIGITS_START: usize = 64 - 4 * MAX_CELLS;

/// Two words hold a grid up to 7×7, and three up to 9×9.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

macro_rules! operators {
    ($($operator:ident $name:ident),*) => {$(
        impl<const WORDS: usize> $operator for Bits<WORDS> {
            type Output = Self;

            fn $name(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$name(other.0[word])))
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

impl<const WORDS: usize> Bits<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    pub(super) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) == 0
    }

    pub(super) fn only_if(self, condition: bool) -> Self {
        Self(
            self.0
                .map(|word| word & u64::from(condition).wrapping_neg()),
        )
    }

    /// The lowest bit alone.
    pub(super) fn lowest(self) -> Self {
        let mut is_first = true;
        Self(self.0.map(|word| {
            let bit = (word & word.wrapping_neg()).only_if(is_first);
            is_first &= word == 0;
            bit
        }))
    }

    /// The digit that a tile gives the cell at `position` in its cage.
    pub(super) fn digit(self, position: usize) -> usize {
        (self.0[WORDS - 1] >> (DIGITS_START + 4 * position) & 15) as usize
    }
}

/// Where the lines of a grid lie among the bits. No line crosses the end of a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lines<const WORDS: usize> {
    size: usize,
    /// The first bit of each row, and then of each column.
    starts: [u8; 18],
    /// Every digit of every line.
    pub(super) all: Bits<WORDS>,
}

impl<const WORDS: usize> Lines<WORDS> {
    pub(super) const fn new(size: usize) -> Self {
        let (mut starts, mut all, mut line) = ([0; 18], [0; WORDS], 0);
        while line < 2 * size {
            let (word, bit) = (line / (64 / size), line % (64 / size) * size);
            starts[line] = (64 * word + bit) as u8;
            all[word] |= ((1 << size) - 1) << bit;
            line += 1;
        }
        assert!(all[WORDS - 1] >> DIGITS_START == 0);
        Self {
            size,
            starts,
            all: Bits(all),
        }
    }

    fn starts_of(&self, cell: Cell) -> [usize; 2] {
        [cell.row(), self.size + cell.column()].map(|line| self.starts[line].into())
    }

    /// The bits for `digits` in the row and the column of `cell`.
    pub(super) fn spread(&self, cell: Cell, digits: u64) -> Bits<WORDS> {
        let starts = self.starts_of(cell);
        let part = |start: usize, word: usize| (digits << (start % 64)).only_if(start / 64 == word);
        Bits(std::array::from_fn(|word| {
            part(starts[0], word) | part(starts[1], word)
        }))
    }

    /// The digits that `bits` has in the row or the column of `cell`, and some higher bits.
    pub(super) fn gather(&self, cell: Cell, bits: Bits<WORDS>) -> u64 {
        let [row, column] = self
            .starts_of(cell)
            .map(|start| bits.0[start / 64] >> (start % 64));
        row | column
    }

    /// A function that turns a filling of `N` cells into a tile.
    pub(super) fn tiler<const N: usize>(
        &self,
        cells: &[Cell],
    ) -> impl Fn(&Filling) -> Bits<WORDS> + use<N, WORDS> {
        let zeros: [_; N] = std::array::from_fn(|position| self.spread(cells[position], 1));
        move |filling| {
            let mut tile = Bits::EMPTY;
            for (position, (zero, &digit)) in zeros.iter().zip(filling).enumerate() {
                tile = tile | Bits(zero.0.map(|word| word << (digit % 64)));
                tile.0[WORDS - 1] |= u64::from(digit) << (DIGITS_START + 4 * position);
            }
            tile
        }
    }
}
