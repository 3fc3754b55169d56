//! The kernel for one classic Sudoku, where lanes of other puzzles would stand idle.
//!
//! Each digit has a vector of its possible places, with a 32-bit lane for each band. The fourth
//! lane repeats the first, so that rotating the bands is one shuffle.
//!
//! ```text
//! bit   0  1  2 |  3  4  5 |  6  7  8     row 0 of the band
//!       9 10 11 | 12 13 14 | 15 16 17     row 1
//!      18 19 20 | 21 22 23 | 24 25 26     row 2
//! ```

use wide::u32x4;

use crate::grid::{Cell, Grid, Mask};
use crate::model::Contradiction;
use crate::puzzle::Puzzle;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::leftovers::{Domains, Leftovers};
use crate::solve::search::{Boxed, Progress, Search};
use crate::solve::simd::{Kernel, Path, Vector};
use crate::solve::trace;

const BAND: u32 = 0o777_777_777;
const FIRST_COLUMN: u32 = 0o001_001_001;

/// The places of each digit.
type Places = [u32x4; 9];

#[derive(Clone)]
pub(in crate::solve) struct Single<'p> {
    puzzle: &'p Puzzle,
    /// The states that are still to be searched, the next one last.
    stack: Vec<Places>,
    solved: Places,
    leftovers: Leftovers<'p>,
}

impl<'p> Single<'p> {
    /// The search, if the puzzle suits it.
    pub(in crate::solve) fn new(puzzle: &'p Puzzle, mut leftovers: Leftovers<'p>) -> Option<Self> {
        let open = super::candidates(puzzle, &mut leftovers)?;
        let (mut free, mut bands) = ([BAND; 3], [[0; 3]; 9]);
        for (cell, &open) in open.iter().enumerate() {
            if open != u16::all(9) {
                let (band, bit) = (cell / 27, 1 << (cell % 27));
                free[band] ^= bit;
                open.digits().for_each(|digit| bands[digit][band] |= bit);
            }
        }
        let vector = |[a, b, c]: [u32; 3]| u32x4::new([a, b, c, a]);
        let places = bands.map(|bands| vector(bands) | vector(free));
        let mut stack = Vec::with_capacity(16);
        stack.push(places);
        Some(Self {
            puzzle,
            stack,
            solved: places,
            leftovers,
        })
    }

    pub(in crate::solve) fn has_leftovers(&self) -> bool {
        !self.leftovers.is_empty()
    }
}

impl<'p> Search<'p> for Single<'p> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp> {
        while let Some(places) = self.stack.last_mut() {
            budget.step()?;
            let Ok(choice) = settle(places, &self.leftovers) else {
                self.stack.pop();
                if self.stack.is_empty() {
                    break;
                }
                return Ok(Progress::DeadEnds(1));
            };
            trace::grid(self.puzzle.value_set(), || {
                self.puzzle.cells().map(|cell| places.digits(cell))
            });
            let Some((cell, digit)) = choice else {
                self.solved = *places;
                self.stack.pop();
                return Ok(Progress::Solution);
            };
            let mut guess = places.map(|other| other & !cell);
            std::mem::swap(&mut guess[digit], &mut places[digit]);
            self.stack.push(guess);
        }
        Ok(Progress::Exhausted)
    }

    fn solution(&self) -> Grid {
        let mut digits = [0; 81];
        for (digit, places) in self.solved.iter().enumerate() {
            for (band, bits) in places.to_array()[..3].iter().enumerate() {
                bits.digits()
                    .for_each(|bit| digits[27 * band + bit] = digit);
            }
        }
        Grid::from_digits(self.puzzle.value_set(), digits.into_iter())
    }

    fn split(&mut self) -> Option<Boxed<'p>> {
        if self.stack.len() < 2 {
            return None;
        }
        let stack = vec![self.stack.remove(0)];
        Some(Box::new(Self {
            stack,
            leftovers: self.leftovers.clone(),
            ..*self
        }))
    }
}

/// A cell as a bit, and the digit to guess in it. There is none if the grid is full.
type Choice = Option<(u32x4, usize)>;

#[inline]
fn settle(places: &mut Places, leftovers: &Leftovers<'_>) -> Result<Choice, Contradiction> {
    loop {
        let choice = Path::chosen().run(Step(places))?;
        if leftovers.is_empty() || !leftovers.propagate(places).map_err(|_| Contradiction)? {
            return Ok(choice);
        }
    }
}

impl Domains for Places {
    fn digits(&self, cell: Cell) -> u64 {
        let (band, bit) = (cell.index(9) / 27, cell.index(9) % 27);
        let has = |places: &u32x4| u64::from(places.as_array()[band] >> bit & 1);
        (self.iter().rev()).fold(0, |digits, places| digits << 1 | has(places))
    }

    fn keep(&mut self, cell: Cell, digits: u64) -> bool {
        let bit = cell_bit(cell.index(9) / 27, cell.index(9) % 27);
        for digit in (u64::all(9) & !digits).digits() {
            self[digit] &= !bit;
        }
        self.digits(cell) != 0
    }
}

#[inline(always)]
fn cell_bit(band: usize, bit: usize) -> u32x4 {
    u32x4::new([0, 1, 2, 0].map(|lane| u32::from(lane == band) << bit))
}

/// It has vectors of its own, and is a kernel only to use the newer instructions on them.
struct Step<'a>(&'a mut Places);

impl Kernel for Step<'_> {
    const MAX_LANES: usize = 32;

    type Output = Result<Choice, Contradiction>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        match propagate(self.0) {
            true => Ok(choose(self.0)),
            false => Err(Contradiction),
        }
    }
}

fn splat(bits: u32) -> u32x4 {
    u32x4::splat(bits)
}

fn is_zero(bits: u32x4) -> bool {
    bits == splat(0)
}

/// Every cell of the rows in which `bits` has any.
#[inline(always)]
fn rows_with(bits: u32x4) -> u32x4 {
    let low = splat(0o377_377_377);
    let tops = (((bits & low) + low) | bits) & splat(0o400_400_400);
    (tops + tops) - (tops >> 8_u32)
}

/// Keeps the places that fit one of the six ways to put a digit in each row and box of a band.
#[inline(always)]
fn fit_bands(places: u32x4) -> u32x4 {
    let segments = (places | places >> 1_u32 | places >> 2_u32) & splat(0o111_111_111);
    let next_box =
        (segments >> 3_u32 & splat(0o011_011_011)) | (segments << 6_u32 & splat(0o100_100_100));
    let last_box =
        (segments >> 6_u32 & splat(0o001_001_001)) | (segments << 3_u32 & splat(0o110_110_110));
    let next_row = |bits: u32x4| bits >> 9_u32 | bits << 18_u32;
    let kept = segments & next_row(next_box & next_row(last_box) | last_box & next_row(next_box));
    places & ((kept << 3_u32) - kept)
}

/// The same for the columns and boxes of each stack.
#[inline(always)]
fn fit_stacks(places: u32x4) -> u32x4 {
    let columns = places | places >> 9_u32 | places >> 18_u32;
    let next_column = (columns >> 1_u32 & splat(0o333)) | (columns << 2_u32 & splat(0o444));
    let last_column = (columns >> 2_u32 & splat(0o111)) | (columns << 1_u32 & splat(0o666));
    let next_band = |bits: u32x4| {
        let [a, b, c, _] = bits.to_array();
        u32x4::new([b, c, a, b])
    };
    let kept =
        next_band(next_column & next_band(last_column) | last_column & next_band(next_column));
    places & (kept | kept << 9_u32 | kept << 18_u32)
}

/// Returns whether every digit and cell still has a place.
#[inline(always)]
fn propagate(places: &mut Places) -> bool {
    // Each digit's places when it was last fitted, and the cells that are surely its own.
    let mut fitted = [splat(u32::MAX); 9];
    let (mut own, mut taken) = ([splat(0); 9], splat(0));
    loop {
        let (once, twice) = places
            .iter()
            .fold((splat(0), splat(0)), |(once, twice), &bits| {
                (once | bits, twice | once & bits)
            });
        if once != splat(BAND) {
            return false;
        }
        let (mut changed, mut lost) = (splat(0), splat(0));
        // A digit does not wait for the cells of the one before it, so the processor overlaps them.
        let mut taken_earlier = taken;
        for digit in 0..9 {
            let open = places[digit] & (!std::mem::replace(&mut taken_earlier, taken) | own[digit]);
            let naked = open & !twice;
            let open = fit_bands(fit_stacks(naked | open & !rows_with(naked)));
            changed |= open ^ fitted[digit];
            lost |= open.simd_eq(splat(0));
            own[digit] = open & !rows_with(open & (open - splat(FIRST_COLUMN)));
            taken |= own[digit];
            (places[digit], fitted[digit]) = (open, open);
        }
        if !is_zero(lost) || is_zero(changed) {
            return is_zero(lost);
        }
    }
}

/// Prefers a cell with two candidates whose row, column and box are the most open.
#[inline(always)]
fn choose(places: &Places) -> Choice {
    let [mut once, mut twice, mut thrice] = [splat(0); 3];
    for &bits in places {
        thrice |= twice & bits;
        twice |= once & bits;
        once |= bits;
    }
    let pairs = twice & !thrice;
    let [open, choices] = [twice, if is_zero(pairs) { twice } else { pairs }].map(u32x4::to_array);
    let by_column = |bits: u32| {
        [0, 9, 18]
            .map(|row| SPREAD[(bits >> row & 0o777) as usize])
            .iter()
            .sum::<u64>()
    };
    let bands = [0, 1, 2].map(|band| by_column(open[band]));
    let columns: u64 = bands.iter().sum();

    let mut best = None;
    for band in 0..3 {
        for bit in choices[band].digits() {
            let (row, column) = (bit / 9 * 9, bit % 9);
            let in_row = SPREAD[(open[band] >> row & 0o777) as usize] >> 36;
            let in_box = ((bands[band] >> (column / 3 * 12) & 0xfff) * 0x111) >> 8 & 15;
            best = best.max(Some(
                (in_row + in_box + (columns >> (4 * column) & 15)) << 8 | (32 * band + bit) as u64,
            ));
        }
    }
    let cell = cell_bit(best? as usize >> 5 & 3, best? as usize & 31);
    Some((cell, places.iter().position(|&bits| !is_zero(bits & cell))?))
}

/// A row's nine bits, each in four bits of its own, and above them their number.
static SPREAD: [u64; 512] = {
    let (mut table, mut row) = ([0; 512], 1_usize);
    while row < 512 {
        table[row] = table[row & (row - 1)] + (1 << (4 * row.trailing_zeros())) + (1 << 36);
        row += 1;
    }
    table
};
