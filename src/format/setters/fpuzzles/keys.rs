//! The keys of f-puzzles that stand for one of our entries.

use crate::constraint::*;
use crate::format::setters::table::{Table, entry_of};

/// Each is `true` or absent.
pub(super) const SWITCHES: Table = &[
    ("antiking", &ANTI_KING),
    ("antiknight", &ANTI_KNIGHT),
    ("diagonal+", &RISING),
    ("diagonal-", &FALLING),
    ("disjointgroups", &DISJOINT),
];

/// Each clue has `lines`. Both tools draw the first [`DRAWN_LINES`] by themselves, and the others
/// need an echo among the drawings.
pub(super) const LINES: Table = &[
    ("thermometer", &THERMO),
    ("betweenline", &BETWEEN),
    ("palindrome", &PALINDROME),
    ("slowthermometer", &THERMO),
    ("doublearrow", &DOUBLE_ARROW),
    ("entropicline", &ENTROPIC),
    ("lockout", &LOCKOUT),
    ("modularline", &MODULAR),
    ("nabner", &NABNER),
    ("regionsumline", &REGION_SUM),
    ("renban", &RENBAN),
    ("whispers", &WHISPER),
    ("zipperline", &ZIPPER),
];
const DRAWN_LINES: usize = 3;

/// Each clue has a `cell`.
pub(super) const CELL_MARKS: Table = &[
    ("even", &EVEN),
    ("maximum", &MAXIMUM),
    ("minimum", &MINIMUM),
    ("odd", &ODD),
];

/// Each clue has two `cells`, and may have a `value`.
pub(super) const DOTS: Table = &[("difference", &WHITE), ("ratio", &BLACK)];

/// Each clue has a `cell` outside the grid, and a `value`.
pub(super) const OUTSIDE: Table = &[
    ("sandwichsum", &SANDWICH),
    ("skyscraper", &TOWERS),
    ("xsum", &X_SUM),
];

pub(super) const INDEXERS: [(&str, &str); 3] = [
    ("boxindexer", "box"),
    ("columnindexer", "column"),
    ("rowindexer", "row"),
];

pub(super) const DIRECTIONS: [(&str, [isize; 2]); 4] = [
    ("UL", [-1, -1]),
    ("UR", [-1, 1]),
    ("DL", [1, -1]),
    ("DR", [1, 1]),
];

/// Whether the clues under `key` show only if drawings echo them.
pub(super) fn needs_echo(key: &str) -> bool {
    entry_of(&LINES[DRAWN_LINES..], key).is_some()
        || ["skyscraper", "xsum"].contains(&key)
        || key.ends_with("indexer")
}
