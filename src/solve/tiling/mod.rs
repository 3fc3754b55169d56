//! The kernel for KenKen up to 9×9, where setting up the engine would take longer than solving.
//!
//! It has no cells. Each filling of a cage is a [tile](bits): the digits that it puts in each row
//! and column. A solution is a tile for each cage, and together they have each bit once.

mod bits;
mod board;
mod cells;
mod pieces;

use bits::{Bits, Lines};
pub(super) use board::Tries;
use board::{Board, Checkpoint, Failure};
use cells::{Cells, Owners};
pub(super) use pieces::Pieces;
use pieces::{MAX_SIZE, Piece};

use super::budget::{Budget, GaveUp};
use super::leftovers::Leftovers;
use super::search::{Boxed, Progress, Search};
use super::trace;
use crate::grid::{Grid, Mask};
use crate::puzzle::Puzzle;

/// The lines of each size from 2 on.
static SMALL: [Lines<1>; 6] = [
    Lines::new(2),
    Lines::new(3),
    Lines::new(4),
    Lines::new(5),
    Lines::new(6),
    Lines::new(7),
];
static LARGE: [Lines<2>; 2] = [Lines::new(8), Lines::new(MAX_SIZE)];

impl<'p> Pieces<'p> {
    /// The kernel for the puzzle's size.
    pub(super) fn into_search(self, tries: &'static Tries) -> Boxed<'p> {
        match self.puzzle.size() {
            size @ ..8 => Box::new(Tiling::new(self, tries, &SMALL[size - 2])),
            size => Box::new(Tiling::new(self, tries, &LARGE[size - 8])),
        }
    }
}

/// A guess that a piece's tile has a bit. When that is exhausted, the search tries that it has not.
#[derive(Clone, Copy, Debug)]
struct Guess<const PAIRS: usize> {
    piece: usize,
    bit: Bits<PAIRS>,
    before: Checkpoint<PAIRS>,
}

/// The step that the search takes next.
#[derive(Clone, Copy, Debug)]
enum Next {
    Start,
    /// In this piece.
    Guess(usize),
    BackUp,
}

#[derive(Clone, Debug)]
struct Tiling<'p, const PAIRS: usize> {
    puzzle: &'p Puzzle,
    pieces: Vec<Piece<'p>>,
    board: Board<PAIRS>,
    next: Next,
    guesses: Vec<Guess<PAIRS>>,
    /// For each piece, one more than its failures. Empty until the first guess.
    weights: Vec<f32>,
    tries: &'static Tries,
    leftovers: Leftovers<'p>,
    /// Empty without leftovers.
    owners: Owners,
}

impl<'p, const PAIRS: usize> Tiling<'p, PAIRS> {
    fn new(
        Pieces {
            puzzle,
            pieces,
            leftovers,
        }: Pieces<'p>,
        tries: &'static Tries,
        lines: &'static Lines<PAIRS>,
    ) -> Self {
        Self {
            puzzle,
            board: Board::new(lines, pieces.len()),
            owners: match leftovers.is_empty() {
                true => Owners::default(),
                false => Owners::new(puzzle.size(), &pieces),
            },
            leftovers,
            pieces,
            next: Next::Start,
            guesses: Vec::new(),
            weights: Vec::new(),
            tries,
        }
    }

    /// The open piece with the most failures and the fewest tiles: dom/wdeg.
    fn choose(&mut self) -> Option<usize> {
        if self.board.open() == 0 {
            return None;
        }
        self.weights.resize(self.pieces.len(), 1.0);
        let score = |piece: usize| {
            let tiles = self.board.options[piece].count as f32;
            (self.weights[piece] / tiles.sqrt()).to_bits()
        };
        self.board.open().digits().max_by_key(|&piece| score(piece))
    }

    fn guess(&mut self, piece: usize) -> Result<(), Failure> {
        let options = &self.board.options[piece];
        let bit = (options.may ^ options.must).lowest();
        debug_assert!(!bit.is_empty(), "a guess needs a choice");
        let before = self.board.save();
        self.guesses.push(Guess { piece, bit, before });
        self.board.narrow(piece, bit, Bits::EMPTY)?;
        self.board.propagate()
    }

    fn rule_out(&mut self, guess: Guess<PAIRS>) -> Result<(), Failure> {
        self.board.restore(guess.before);
        self.board.narrow(guess.piece, Bits::EMPTY, guess.bit)?;
        self.board.propagate()
    }

    /// Takes turns with the board until the leftovers remove nothing.
    #[inline(never)]
    fn propagate_leftovers(&mut self) -> Result<(), Failure> {
        loop {
            let (board, owners) = (&mut self.board, &self.owners);
            match self.leftovers.propagate(&mut Cells { board, owners }) {
                Ok(true) => self.board.propagate()?,
                Ok(false) => return Ok(()),
                Err(cells) => {
                    for &cell in cells {
                        bump(&mut self.weights, owners.of(cell).0);
                    }
                    return Err(Failure(None));
                }
            }
        }
    }

    fn fail(&mut self, Failure(culprit): Failure) {
        let guessed = self.guesses.last().map(|guess| guess.piece);
        for piece in [culprit, guessed].into_iter().flatten() {
            bump(&mut self.weights, piece);
        }
    }

    /// Each cell's open digits, for the log.
    fn candidates(&self) -> impl Iterator<Item = u64> {
        let owners = Owners::new(self.puzzle.size(), &self.pieces);
        self.puzzle.cells().map(move |cell| {
            let (piece, position) = owners.of(cell);
            self.board.digits(piece, position)
        })
    }
}

fn bump(weights: &mut [f32], piece: usize) {
    if let Some(weight) = weights.get_mut(piece) {
        *weight += 1.0;
    }
}

impl<'p, const PAIRS: usize> Search<'p> for Tiling<'p, PAIRS> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp> {
        while !matches!(self.next, Next::BackUp) || !self.guesses.is_empty() {
            budget.step()?;
            let mut result = match std::mem::replace(&mut self.next, Next::BackUp) {
                Next::Start => match self.board.start(&self.pieces, self.tries) {
                    Ok(false) => return Ok(Progress::Unsuited),
                    result => result.map(drop),
                },
                Next::Guess(piece) => self.guess(piece),
                Next::BackUp => (self.guesses.pop()).map_or(Ok(()), |guess| self.rule_out(guess)),
            };
            if result.is_ok() && !self.leftovers.is_empty() {
                result = self.propagate_leftovers();
            }
            if let Err(failure) = result {
                if self.guesses.is_empty() {
                    break;
                }
                self.fail(failure);
                return Ok(Progress::DeadEnds(1));
            }
            trace::grid(self.puzzle.value_set(), || self.candidates());
            match self.choose() {
                Some(piece) => self.next = Next::Guess(piece),
                None => return Ok(Progress::Solution),
            }
        }
        Ok(Progress::Exhausted)
    }

    fn solution(&self) -> Grid {
        let (size, mut digits) = (self.puzzle.size(), [0_u8; MAX_SIZE * MAX_SIZE]);
        for (piece, options) in self.pieces.iter().zip(&self.board.options) {
            for (cell, digit) in piece.cells().iter().zip(options.must.digits()) {
                digits[cell.index(size)] = digit;
            }
        }
        let digits = digits[..size * size].iter().map(|&digit| digit.into());
        Grid::from_digits(self.puzzle.value_set(), digits)
    }

    /// The first guess becomes a fact here, and its opposite a fact in the other search.
    fn split(&mut self) -> Option<Boxed<'p>> {
        self.guesses.first()?;
        let mut other = self.clone();
        for guess in other.guesses.drain(1..).rev() {
            other.board.restore(guess.before);
        }
        other.next = Next::BackUp;
        self.guesses.remove(0);
        Some(Box::new(other))
    }
}
