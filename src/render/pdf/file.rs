//! A finished PDF, and what its maker should know of it.

use std::fmt;

use crate::words::{counted, list};

/// A message names no more puzzles than this.
const MAX_NAMED: usize = 10;

/// A finished PDF.
#[derive(Clone, Debug)]
pub struct PdfFile {
    pub(super) bytes: Vec<u8>,
    pub(super) missing: Vec<char>,
    pub(crate) warnings: Vec<BookWarning>,
}

impl PdfFile {
    /// What to write to the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The characters that show as empty boxes, because every font lacks them.
    pub fn missing_characters(&self) -> &[char] {
        &self.missing
    }

    /// What to look at before a book is printed.
    pub fn warnings(&self) -> &[BookWarning] {
        &self.warnings
    }
}

/// A flaw in a book. It names puzzles by the numbers that are printed above them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BookWarning {
    /// These puzzles are the same.
    SamePuzzle(Vec<usize>),
    /// These puzzles have the same answer, and are 5×5 or larger.
    SameAnswer(Vec<usize>),
    /// Some puzzles, or their answers, have too little room.
    #[non_exhaustive]
    SmallClues {
        /// Their numbers.
        puzzles: Vec<usize>,
        /// The size of their smallest clue, in points.
        smallest: f32,
        /// The size that it should have had.
        wanted: f32,
    },
    /// These puzzles have rules that their pages do not state in full, such as an automaton.
    UnstatedRules(Vec<usize>),
    /// The book has this many pages, which is too few or too many to bind.
    PageCount(usize),
}

/// `puzzle 3`, or `puzzles 3 and 5`.
fn named(numbers: &[usize]) -> String {
    let hidden = numbers.len().saturating_sub(MAX_NAMED);
    let shown = numbers.iter().take(MAX_NAMED).map(usize::to_string);
    let names = shown.chain((hidden > 0).then(|| format!("{hidden} more")));
    let ending = if numbers.len() == 1 { "" } else { "s" };
    format!("puzzle{ending} {}", list(names, "and"))
}

impl fmt::Display for BookWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SamePuzzle(puzzles) => write!(f, "{} are the same", named(puzzles)),
            Self::SameAnswer(puzzles) => write!(f, "{} have the same answer", named(puzzles)),
            Self::SmallClues {
                puzzles,
                smallest,
                wanted,
            } => write!(
                f,
                "clues are under {wanted} pt in {}, down to {:.1} pt; \
                 try larger paper or fewer puzzles a page",
                named(puzzles),
                (smallest * 10.0).floor() / 10.0
            ),
            Self::UnstatedRules(puzzles) => write!(
                f,
                "some rules of {} cannot be printed in full, so a reader would be stuck",
                named(puzzles)
            ),
            Self::PageCount(count) => write!(
                f,
                "the book has {}, and a paperback is bound with 24 to 828",
                counted(*count, "page")
            ),
        }
    }
}
