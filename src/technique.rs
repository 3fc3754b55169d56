//! The rungs of the ladder, and the levels that they define.

use std::fmt;

/// How hard a puzzle is: at least the level of the hardest technique that it needs.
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
    ($($variant:ident $name:literal $title:literal $level:ident $about:literal,)*) => {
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

            /// What its players call it.
            pub(crate) fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }

            /// The lowest level of a puzzle that needs this.
            pub fn level(self) -> Level {
                match self { $(Self::$variant => Level::$level,)* }
            }
        }
    };
}

techniques! {
    HiddenSingle "hidden-single" "Hidden Single" Easy "A value has one place left in a house.",
    NakedSingle "naked-single" "Naked Single" Easy "A cell has one value left.",
    CageFillings "cage-fillings" "Cage Combinations" Easy "No way to fill a cage puts a value in a cell.",
    Inequality "inequality" "Inequality" Easy "A cell must leave room above or below its neighbour.",
    Adjacency "adjacency" "Adjacency" Easy "A value has no partner in the other cell of a pair.",
    Towers "towers" "Towers" Easy "A height would show too many or too few towers.",
    Thermometer "thermometer" "Thermometer" Easy "A cell must leave room for the rest of its thermometer.",
    Arrow "arrow" "Arrow" Easy "An arrow's shaft cannot make a total, or its circle cannot hold one.",
    Whisper "whisper" "Whisper" Easy "A value has no partner far enough away on a whisper.",
    Renban "renban" "Renban" Easy "No run that fits a renban puts a value in a cell.",
    Dots "dots" "Dots" Easy "A value has no partner across a dot, an X or a V.",
    OtherRule "other-rule" "Clue" Easy "Any other rule, such as your own, excludes a value.",
    RuleOf45 "rule-of-45" "Rule of 45" Easy "The sum of one house leaves one cell, inside or outside it.",
    CageInLine "cage-in-line" "Cage in Line" Medium "Every filling of a cage puts a value in one house.",
    LineInCage "line-in-cage" "Line in Cage" Medium "A house has room for a value only inside one cage.",
    ForcedDigit "forced-digit" "Forced Digit" Medium "A renban, quadruple or arrow must hold a value.",
    LockedCandidates "locked-candidates" "Locked Candidates" Medium "A value's places in one house all lie in another.",
    NakedPair "naked-pair" "Naked Pair" Medium "Two cells of a house share two values.",
    HiddenPair "hidden-pair" "Hidden Pair" Medium "Two values of a house share two cells.",
    TowerOrders "tower-orders" "Tower Orders" Hard "No order of a whole line with a height there fits its clue.",
    TwoCages "two-cages" "Conflicting Cages" Hard "A filling of one cage clashes with every filling of another.",
    LineSum "line-sum" "Innies and Outies" Hard "Whole houses have a known sum: innies and outies.",
    LineProduct "line-product" "Line Product" Hard "Whole houses have a known product.",
    Parity "parity" "Parity" Hard "The sum of whole houses is known to be odd or even.",
    XWing "x-wing" "X-Wing" Hard "A value's places in two lines lie in two crossing lines.",
    NakedTriple "naked-triple" "Naked Triple" Hard "Three cells of a house share three values.",
    Swordfish "swordfish" "Swordfish" Hard "A value's places in three lines lie in three crossing lines.",
    HiddenTriple "hidden-triple" "Hidden Triple" Hard "Three values of a house share three cells.",
    TurbotFish "turbot-fish" "Turbot Fish" Hard "The shortest chain in one value: a skyscraper, kite or crane.",
    XyWing "xy-wing" "XY-Wing" Hard "Either value of a cell puts a third value in one of two others.",
    XyzWing "xyz-wing" "XYZ-Wing" Hard "An XY-wing whose middle cell may hold the third value itself.",
    NakedQuad "naked-quad" "Naked Quad" Hard "Four cells of a house share four values.",
    Jellyfish "jellyfish" "Jellyfish" Hard "A value's places in four lines lie in four crossing lines.",
    HiddenQuad "hidden-quad" "Hidden Quad" Hard "Four values of a house share four cells.",
    SingleDigitChain "single-digit-chain" "X-Chain" Expert "A chain of either-or links in one value.",
    LargeWing "large-wing" "WXYZ-Wing" Expert "A cell with two values, and three to five cells with one to spare.",
    WWing "w-wing" "W-Wing" Expert "Two cells with the same two values cannot both hold one of them.",
    AlternatingChain "alternating-chain" "Alternating Inference Chain" Expert "A chain of either-or links in any values.",
    ForcingChain "forcing-chain" "Forcing Chain" Extreme "A value forces others, which end in a contradiction.",
    Cases "cases" "Search" Extreme "A value fails in every case of a further split.",
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
