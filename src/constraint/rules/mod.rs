//! The built-in rules, one file each, and the registry of their keywords.
//!
//! The readers and writers of the cage grid and JSON, the table in `docs/rules.md` and the tests
//! of every rule all follow the registry.

mod adjacency;
mod and;
mod arrow;
mod between;
mod cage;
mod chess;
mod circles;
mod clones;
mod contains;
mod count_distinct;
mod disjoint;
mod double_arrow;
mod entropic;
mod equal_sums;
mod fortress;
mod given;
mod indexer;
mod inequality;
mod kropki;
mod little_killer;
mod lockout;
mod marks;
mod modular;
mod nabner;
mod negative;
mod or;
mod pair_table;
mod palindrome;
mod parity;
mod regex;
mod region;
mod region_sum;
mod renban;
mod replicate;
mod room;
mod same_values;
mod sandwich;
mod state_machine;
mod sum;
mod thermo;
mod towers;
mod whisper;
mod x_sum;
mod xv;
mod zipper;

use super::statement::Entry;

/// Takes a line `file::Type => ENTRY, …;` for each rule, and exports the type from the library.
macro_rules! registry {
    ($($file:ident $(::$type:ident)? => $($entry:ident),+;)*) => {
        $($(pub use $file::$type;)?)*
        $(pub(crate) use $file::{$($entry),+};)*

        pub(crate) const REGISTRY: &[&Entry] = &[$($(&$entry),+),*];
    };
}

registry! {
    cage => CAGE;
    given::Given => GIVEN;
    marks::Marks => MARKS;
    region::Region => BOXES, JIGSAW, PIECE, DIAGONALS, DIAGONAL, RISING, FALLING, WINDOKU, REGION, DISTINCT;
    disjoint::Disjoint => DISJOINT;
    chess::Chess => ANTI_KNIGHT, ANTI_KING;
    parity::Parity => ODD, EVEN;
    fortress::Fortress => MAXIMUM, MINIMUM;
    indexer::Indexer => INDEX;
    inequality::Inequality => GREATER, LESS;
    adjacency::Adjacency => ADJACENT, APART;
    kropki::Kropki => WHITE, BLACK;
    xv::Xv => X, V;
    negative::Negative => NEGATIVE, NONCONSECUTIVE;
    thermo::Thermo => THERMO;
    arrow::Arrow => ARROW, PILL;
    double_arrow::DoubleArrow => DOUBLE_ARROW;
    whisper::Whisper => WHISPER;
    renban::Renban => RENBAN;
    nabner::Nabner => NABNER;
    palindrome::Palindrome => PALINDROME;
    between::Between => BETWEEN;
    lockout::Lockout => LOCKOUT;
    entropic::Entropic => ENTROPIC;
    modular::Modular => MODULAR;
    region_sum::RegionSum => REGION_SUM;
    zipper::Zipper => ZIPPER;
    towers::Towers => TOWERS, SKYSCRAPER;
    sandwich::Sandwich => SANDWICH;
    x_sum::XSum => X_SUM;
    room::NumberedRoom => ROOM;
    little_killer::LittleKiller => LITTLE_KILLER;
    sum::Sum => SUM, WEIGHTED;
    equal_sums::EqualSums => EQUAL_SUMS;
    contains::Contains => QUAD, CONTAINS;
    clones::Clones => CLONE;
    same_values::SameValues => SAME_VALUES;
    circles::Circles => CIRCLES;
    count_distinct::CountDistinct => COUNT_DISTINCT;
    pair_table::PairTable => PAIRS;
    regex::Regex => REGEX;
    state_machine::StateMachine => AUTOMATON;
    or::Or => OR;
    and::And => AND;
    replicate::Replicate => REPLICATE;
}
