//! A puzzle among named fields, as in a row of a table or a JSON object.

use crate::format::Format;
use crate::format::error::quoted;
use crate::format::piece::Piece;
use crate::format::sudoku::jigsaw;
use crate::format::text_line::TextLine;

/// What people call the puzzle's field, likeliest first.
const PUZZLE_NAMES: &[&str] = &[
    "puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "board", "grid", "problem",
];

/// What they call fields with further clues.
const CLUE_NAMES: &[&str] = &[
    "cages",
    "constraints",
    "thermos",
    "arrows",
    "inequalities",
    "regions",
    "pieces",
    "jigsaw",
];

pub(super) fn puzzle_index<'n>(names: impl Iterator<Item = &'n str> + Clone) -> Option<usize> {
    let named = |wanted: &&str| {
        names
            .clone()
            .position(|name| name.eq_ignore_ascii_case(wanted))
    };
    PUZZLE_NAMES.iter().find_map(named)
}

pub(super) fn is_clue_name(name: &str) -> bool {
    CLUE_NAMES
        .iter()
        .any(|clue| name.eq_ignore_ascii_case(clue))
}

/// The `puzzle`, which has a line, with any piece labels among the names and values of the `others`.
pub(super) fn piece<'f>(
    puzzle: Vec<TextLine>,
    others: impl Iterator<Item = (&'f str, &'f str)>,
) -> Piece {
    let mut labels = None;
    for (name, value) in others {
        let first = &puzzle[0];
        // A short value, such as a count, holds no clue.
        if value.len() == first.trimmed().len() && jigsaw::is_labels(value) {
            labels = Some(first.unwrapped(value));
        } else if is_clue_name(name) && value.len() > 5 {
            let message = format!(
                "the field {} may hold clues, which cannot be read",
                quoted(name)
            );
            return Piece::Error(first.error(message));
        }
    }
    match labels {
        Some(labels) => Piece::of(Format::JigsawLine, vec![puzzle[0].clone(), labels]),
        None => Piece::Unwrapped(puzzle),
    }
}
