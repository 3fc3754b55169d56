//! The rungs of the ladder, and the levels that they define.

use std::fmt;

/// How hard a puzzle is: the level of the hardest technique that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Singles, and what one clue allows by itself.
    Easy,
    /// Locked candidates, pairs, and a cage together with a line.
    Medium,
    /// Larger sets, fish, small wings, two cages together, and line totals.
    Hard,
    /// Chains and large wings.
    Expert,
    /// Forcing chains, or a split into cases.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
        Self::Extreme,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

macro_rules! techniques {
    ($($variant:ident $name:literal $level:ident $about:literal,)*) => {
        /// A way in which a person makes a deduction.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $about] $variant,)*
        }

        impl Technique {
            /// Every technique, in the order in which the ladder tries them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name, such as `hidden-single`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The level of a puzzle that needs this and nothing harder.
            pub fn level(self) -> Level {
                match self { $(Self::$variant => Level::$level,)* }
            }
        }
    };
}

techniques! {
    HiddenSingle "hidden-single" Easy "A value has one place left in a house.",
    NakedSingle "naked-single" Easy "A cell has one value left.",
    CageFillings "cage-fillings" Easy "No way to fill a cage puts a value in a cell.",
    Inequality "inequality" Easy "A cell must leave room above or below its neighbour.",
    Adjacency "adjacency" Easy "A value has no partner in the other cell of a pair.",
    Towers "towers" Easy "A height would show too many or too few towers.",
    OtherRule "other-rule" Easy "Any other rule, such as your own, excludes a value.",
    CageInLine "cage-in-line" Medium "Every filling of a cage puts a value in one house.",
    LineInCage "line-in-cage" Medium "A house has room for a value only inside one cage.",
    LockedCandidates "locked-candidates" Medium "A value's places in one house all lie in another.",
    NakedPair "naked-pair" Medium "Two cells of a house share two values.",
    HiddenPair "hidden-pair" Medium "Two values of a house share two cells.",
    TowerOrders "tower-orders" Hard "No order of a whole line with a height there fits its clue.",
    TwoCages "two-cages" Hard "A filling of one cage clashes with every filling of another.",
    LineSum "line-sum" Hard "Whole houses have a known sum: innies and outies.",
    LineProduct "line-product" Hard "Whole houses have a known product.",
    Parity "parity" Hard "The sum of whole houses is known to be odd or even.",
    XWing "x-wing" Hard "A value's places in two lines lie in two crossing lines.",
    NakedTriple "naked-triple" Hard "Three cells of a house share three values.",
    Swordfish "swordfish" Hard "A value's places in three lines lie in three crossing lines.",
    HiddenTriple "hidden-triple" Hard "Three values of a house share three cells.",
    TurbotFish "turbot-fish" Hard "The shortest chain in one value: a skyscraper, kite or crane.",
    XyWing "xy-wing" Hard "Either value of a cell puts a third value in one of two others.",
    XyzWing "xyz-wing" Hard "An XY-wing whose middle cell may hold the third value itself.",
    NakedQuad "naked-quad" Hard "Four cells of a house share four values.",
    Jellyfish "jellyfish" Hard "A value's places in four lines lie in four crossing lines.",
    HiddenQuad "hidden-quad" Hard "Four values of a house share four cells.",
    SingleDigitChain "single-digit-chain" Expert "A chain of either-or links in one value.",
    LargeWing "large-wing" Expert "A cell with two values, and three to five cells with one to spare.",
    WWing "w-wing" Expert "Two cells with the same two values cannot both hold one of them.",
    AlternatingChain "alternating-chain" Expert "A chain of either-or links in any values.",
    ForcingChain "forcing-chain" Extreme "A value forces others, which end in a contradiction.",
    Cases "cases" Extreme "A value fails in every case of a further split.",
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
