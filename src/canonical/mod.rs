//! One form for all the disguises of a puzzle, and the id that is made from it.
//!
//! A form is always the puzzle itself under one of its symmetries, so two that differ never share
//! one. Ids are published: `docs/data.md` specifies the forms, and nothing may change them.

mod arrangement;
mod board;
mod colouring;
mod rules;
#[cfg(test)]
mod tests;
mod turn;

use std::fmt;

use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_128;

use crate::grid::SudokuLine;
use crate::puzzle::Puzzle;
use board::Board;
use rules::Rules;

/// What a puzzle has in common with its disguises, and with no other puzzle. It prints and
/// serialises as 32 hexadecimal digits, which are the same on any platform and in later versions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleId(u128);

impl PuzzleId {
    fn of(form: &[u8]) -> Self {
        Self(xxh3_128(form))
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Debug for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for PuzzleId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Puzzle {
    /// The id that the puzzle shares with its disguises, or `None` if it has a rule of your own,
    /// whose meaning cannot be compared.
    ///
    /// Any puzzle may be turned or reflected. One with only regions and givens may have its values
    /// renamed, and a Sudoku may also have its bands, its stacks and the lines in each reordered.
    /// The title, the symbols and the order of the rules do not count.
    ///
    /// ```
    /// use kenken::Puzzle;
    ///
    /// let puzzle: Puzzle = "2\nAA\nB.\nA + 3\nB = 2".parse()?;
    /// let mirrored: Puzzle = "2\nXX\n.2\nX + 3".parse()?;
    /// let other: Puzzle = "2\nAA\nB.\nA + 3\nB = 1".parse()?;
    /// assert_eq!(puzzle.id(), mirrored.id());
    /// assert_ne!(puzzle.id(), other.id());
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    pub fn id(&self) -> Option<PuzzleId> {
        Some(PuzzleId::of(&form(self)?))
    }
}

impl SudokuLine {
    /// The [id](Puzzle::id) of the puzzle, without the cost of building it.
    pub fn id(&self) -> PuzzleId {
        PuzzleId::of(&arrangement::form(&Board::from(self)))
    }
}

fn form(puzzle: &Puzzle) -> Option<Vec<u8>> {
    let rules = Rules::of(puzzle)?;
    Some(match rules.board() {
        Some(board) => arrangement::form(&board),
        None => rules.form().into_bytes(),
    })
}
