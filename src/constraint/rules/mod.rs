//! The built-in rules, one file each, and the registry of their keywords.
//!
//! The readers and writers of the cage grid and JSON, the table in `docs/formats.md` and the tests
//! of every rule all follow the registry.

mod adjacency;
mod cage;
mod given;
mod inequality;
mod marks;
mod region;
mod towers;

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
    region::Region => BOXES, JIGSAW, DIAGONALS, DIAGONAL, REGION;
    inequality::Inequality => GREATER, LESS;
    adjacency::Adjacency => ADJACENT, APART;
    towers::Towers => TOWERS;
}
