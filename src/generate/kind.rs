//! The kinds of puzzle that can be made, and the symmetries of their givens.

use std::ops::RangeInclusive;

use crate::grid::squarest_box;

/// A kind of puzzle that can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Arithmetic cages on a Latin square.
    KenKen,
    /// Givens and boxes.
    Sudoku,
    /// Boxes, and sum cages without repeats.
    Killer,
    /// Givens and irregular regions.
    Jigsaw,
    /// Givens and inequality signs.
    Futoshiki,
    /// Givens, and clues that count the towers seen from outside.
    Towers,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::KenKen,
        Self::Sudoku,
        Self::Killer,
        Self::Jigsaw,
        Self::Futoshiki,
        Self::Towers,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        [
            "kenken",
            "sudoku",
            "killer",
            "jigsaw",
            "futoshiki",
            "towers",
        ][self as usize]
    }

    /// The sizes that can be generated. A kind with boxes has no prime size.
    pub fn sizes(self) -> Vec<usize> {
        let range: RangeInclusive<usize> = match self {
            Self::KenKen => 3..=16,
            Self::Sudoku => 4..=25,
            Self::Killer => 4..=12,
            Self::Jigsaw => 4..=9,
            Self::Futoshiki | Self::Towers => 3..=9,
        };
        range
            .filter(|&size| !self.has_boxes() || squarest_box(size).is_some())
            .collect()
    }

    /// The size to offer first.
    pub fn usual_size(self) -> usize {
        match self {
            Self::KenKen => 6,
            Self::Futoshiki | Self::Towers => 5,
            _ => 9,
        }
    }

    pub(crate) fn has_boxes(self) -> bool {
        matches!(self, Self::Sudoku | Self::Killer)
    }

    pub(super) fn has_cages(self) -> bool {
        matches!(self, Self::KenKen | Self::Killer)
    }

    pub(super) fn has_only_givens(self) -> bool {
        matches!(self, Self::Sudoku | Self::Jigsaw)
    }
}

/// A symmetry of the places of the givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Givens may be anywhere.
    #[default]
    None,
    /// A half turn, as most newspapers have it.
    Rotational,
    /// A quarter turn.
    Quarter,
    /// Left and right.
    Mirror,
    /// Across the falling diagonal.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Rotational,
        Self::Quarter,
        Self::Mirror,
        Self::Diagonal,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["none", "rotational", "quarter", "mirror", "diagonal"][self as usize]
    }
}
