//! The variant rules that a puzzle can be made with, and how each is laid on the grid.

use super::shape::Shape::{self, *};
use crate::constraint::{
    ADJACENT, ANTI_KING, ANTI_KNIGHT, APART, ARROW, BETWEEN, BLACK, DIAGONALS, DISJOINT,
    DOUBLE_ARROW, ENTROPIC, EVEN, FALLING, GREATER, LOCKOUT, MAXIMUM, MINIMUM, MODULAR, NABNER,
    NONCONSECUTIVE, ODD, PALINDROME, REGION_SUM, RENBAN, RISING, ROOM, SANDWICH, THERMO, TOWERS, V,
    WHISPER, WHITE, WINDOKU, X, X_SUM, ZIPPER,
};
use crate::grid::Side;

macro_rules! variants {
    ($($variant:ident $name:literal $clues:literal $shape:expr, $about:literal,)*) => {
        /// A rule that [`Generator::rules`](crate::Generator::rules) adds to a kind of puzzle.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $(#[doc = $about] $variant,)*
        }

        impl Variant {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name on the command line, which is mostly the keyword of its rule.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub(super) fn shape(self) -> Shape {
                match self { $(Self::$variant => $shape,)* }
            }

            /// How many of its clues fill a 9×9 grid that has no other.
            pub(super) fn usual_clues(self) -> usize {
                match self { $(Self::$variant => $clues,)* }
            }
        }
    };
}

variants! {
    Diagonals "diagonals" 1 Whole(&DIAGONALS), "Both long diagonals hold every value.",
    RisingDiagonal "diagonal+" 1 Whole(&RISING), "The rising diagonal holds every value.",
    FallingDiagonal "diagonal-" 1 Whole(&FALLING), "The falling diagonal holds every value.",
    Windoku "windoku" 1 Whole(&WINDOKU), "Each window holds every value.",
    Disjoint "disjoint" 1 Whole(&DISJOINT), "Cells at the same place in their boxes differ.",
    AntiKnight "antiknight" 1 Whole(&ANTI_KNIGHT), "Cells a knight's move apart differ.",
    AntiKing "antiking" 1 Whole(&ANTI_KING), "Cells that touch at a corner differ.",
    NonConsecutive "nonconsecutive" 1 Whole(&NONCONSECUTIVE), "No neighbours differ by 1.",
    Index "index" 1 IndexColumn, "The first column says where each row has its 1.",
    Clones "clone" 1 TwinAreas, "Two areas hold the same values.",
    Thermo "thermo" 9 Line(&THERMO, 3..=6), "Thermometers.",
    Arrow "arrow" 10 Line(&ARROW, 3..=5), "Arrows.",
    Pill "pill" 6 PillArrow, "Arrows from a number of two digits.",
    DoubleArrow "doublearrow" 9 Line(&DOUBLE_ARROW, 3..=6), "Double arrows.",
    Whisper "whisper" 8 Line(&WHISPER, 3..=7), "German whispers.",
    Renban "renban" 10 Line(&RENBAN, 3..=5), "Renban lines.",
    Nabner "nabner" 10 Line(&NABNER, 3..=4), "Nabner lines.",
    Palindrome "palindrome" 6 Line(&PALINDROME, 3..=7), "Palindromes.",
    Between "between" 8 Line(&BETWEEN, 3..=6), "Between lines.",
    Lockout "lockout" 8 Line(&LOCKOUT, 3..=5), "Lockout lines.",
    Entropic "entropic" 7 Line(&ENTROPIC, 4..=7), "Entropic lines.",
    Modular "modular" 7 Line(&MODULAR, 4..=7), "Modular lines.",
    RegionSum "regionsum" 8 Line(&REGION_SUM, 3..=7), "Region sum lines.",
    Zipper "zipper" 8 Line(&ZIPPER, 3..=7), "Zipper lines.",
    Cage "cage" 14 SumCage, "Killer cages on a part of the grid.",
    Circles "circles" 1 CountingCircles, "Counting circles.",
    Odd "odd" 14 Spot(&ODD), "Cells that are odd.",
    Even "even" 14 Spot(&EVEN), "Cells that are even.",
    Maximum "maximum" 11 Fortress(&MAXIMUM), "Cells that are above their neighbours.",
    Minimum "minimum" 11 Fortress(&MINIMUM), "Cells that are below their neighbours.",
    Quad "quad" 13 Corner, "Quadruples.",
    Greater "greater" 32 Edge(const { &[&GREATER] }), "Inequality signs.",
    Adjacent "adjacent" 24 Edge(const { &[&ADJACENT] }), "Dots between values that differ by 1.",
    Apart "apart" 32 Edge(const { &[&APART] }), "Crosses between values that do not.",
    Kropki "kropki" 30 Edge(const { &[&WHITE, &BLACK] }), "White and black dots.",
    White "white" 24 Edge(const { &[&WHITE] }), "White dots.",
    Black "black" 15 Edge(const { &[&BLACK] }), "Black dots.",
    Xv "xv" 22 Edge(const { &[&X, &V] }), "Xs and Vs.",
    X "x" 15 Edge(const { &[&X] }), "Xs, between values that add up to 10.",
    V "v" 8 Edge(const { &[&V] }), "Vs, between values that add up to 5.",
    Towers "towers" 20 Outside(&TOWERS, &Side::ALL), "The towers that are seen from outside.",
    Sandwich "sandwich" 18 Outside(&SANDWICH, &[Side::Top, Side::Left]), "Sandwich sums.",
    XSum "xsum" 14 Outside(&X_SUM, &Side::ALL), "X-sums.",
    Room "room" 22 Outside(&ROOM, &Side::ALL), "Numbered rooms.",
    LittleKiller "littlekiller" 12 Slant, "Little killers.",
}

impl Variant {
    /// Why no puzzle is made with both.
    pub(super) fn clash(self, other: Self) -> Option<&'static str> {
        use Variant::*;
        let one_way = |pair| match pair {
            (Thermo, Odd) | (Apart, X | Xv) | (Greater, V | Xv) | (Adjacent, White | Kropki) => {
                Some("look too much alike")
            }
            (NonConsecutive, White | Adjacent) => Some("contradict each other"),
            (NonConsecutive, Apart) | (Diagonals, RisingDiagonal | FallingDiagonal) => {
                Some("cannot both be needed")
            }
            _ => None,
        };
        one_way((self, other)).or(one_way((other, self)))
    }
}
