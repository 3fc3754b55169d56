//! A puzzle among named fields, as in a row of a table or a JSON object.

use crate::format::Format;
use crate::format::error::quoted;
use crate::format::notes::Answer;
use crate::format::piece::Piece;
use crate::format::sudoku::{fields, jigsaw, line};
use crate::format::text_line::TextLine;

/// What people call the puzzle's field, likeliest first.
const PUZZLE_NAMES: &[&str] = &[
    "puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "board", "grid", "problem",
];

/// What they call its solution.
const ANSWER_NAMES: &[&str] = &["solution", "answer"];

/// What they call either its solution, or a count or a flag.
const LOOSE_ANSWER_NAMES: &[&str] = &[
    "solutions",
    "answers",
    "solution_grid",
    "solution_board",
    "solved_grid",
    "solved_board",
    "solved_puzzle",
    "solved",
    "soln",
    "sol",
];

/// Words for rules that a Sudoku's cells cannot show.
const VARIANTS: &str = "jigsaw killer sudokux sudoku-x sudoku_x xsudoku x-sudoku windoku hyper shape= \
    diagonal colour kenken kendoku futoshiki thermo knight antiking anti_king anti-king cage irregular squiggly";

/// What people call other fields with clues. A short value there, such as `9x9`, holds none.
const CLUE_NAMES: &str = "constraint arrow inequalit region piece shape layout sums rules";

/// What they call a field that says which variant it is.
const KIND_NAMES: &str = "variant type kind rules";

/// What they call another form of the same puzzle, or a remark on it.
const REMARK_NAMES: &str = "canon minlex normal orig state current attempt progress solution answer url \
    link hint step path move techniq backdoor note comment title name";

/// The first of `words` that is a part of `text`, in any case.
fn find_any<'t>(words: &str, text: &'t str) -> Option<&'t str> {
    let lower = text.to_ascii_lowercase();
    words
        .split(' ')
        .find_map(|word| Some(&text[lower.find(word)?..][..word.len()]))
}

pub(super) fn variant_in(text: &str) -> Option<&str> {
    find_any(VARIANTS, text)
}

/// What a field's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Variant,
    Clues,
    Kind,
    Remark,
    Other,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        if answer_index([name].into_iter()).is_some() {
            return Self::Remark;
        }
        let roles = [
            (VARIANTS, Self::Variant),
            (KIND_NAMES, Self::Kind),
            (CLUE_NAMES, Self::Clues),
            (REMARK_NAMES, Self::Remark),
        ];
        let found = roles
            .into_iter()
            .find(|(words, _)| find_any(words, name).is_some());
        found.map_or(Self::Other, |(_, role)| role)
    }

    /// Whether a field with this `value` says more about the puzzle than its cells do.
    fn has_clues(self, value: &str) -> bool {
        let is_nothing = || {
            ["", "0", "false", "no", "none", "null", "[]", "{}"]
                .iter()
                .any(|word| value.eq_ignore_ascii_case(word))
        };
        match self {
            Self::Variant => !is_nothing(),
            Self::Clues => value.len() > 8,
            Self::Kind => variant_in(value).is_some(),
            Self::Remark => false,
            Self::Other => fields::names_cell(value),
        }
    }
}

pub(super) fn puzzle_index<'n>(names: impl Iterator<Item = &'n str> + Clone) -> Option<usize> {
    likeliest(PUZZLE_NAMES, names)
}

pub(super) fn answer_index<'n>(names: impl Iterator<Item = &'n str> + Clone) -> Option<usize> {
    likeliest(ANSWER_NAMES, names.clone()).or_else(|| likeliest(LOOSE_ANSWER_NAMES, names))
}

fn likeliest<'n>(wanted: &[&str], names: impl Iterator<Item = &'n str> + Clone) -> Option<usize> {
    let named = |wanted: &&str| (names.clone()).position(|name| name.eq_ignore_ascii_case(wanted));
    wanted.iter().find_map(named)
}

/// The answer in a field of this `name`. A short value under `solutions` or `solved` is none.
pub(super) fn answer(name: &str, lines: Vec<TextLine>) -> Option<Answer> {
    let is_short = matches!(&lines[..], [line] if (1..9).contains(&line.trimmed().len()));
    let is_surely_one = likeliest(ANSWER_NAMES, [name].into_iter()).is_some();
    (is_surely_one || !is_short).then(|| Answer::on(lines))
}

/// The `puzzle`, which has a line, if the roles, names and values of the `others` leave it whole.
/// Piece labels among them make it a jigsaw.
pub(super) fn piece<'f>(
    puzzle: Vec<TextLine>,
    others: impl Iterator<Item = (Role, &'f str, &'f str)> + Clone,
) -> Piece {
    let first = &puzzle[0];
    let refuse = |name, what| {
        Piece::Error(first.error(format!(
            "the field {} may hold {what}, and is not read",
            quoted(name)
        )))
    };
    let is_labels = |value: &str| value.len() == first.trimmed().len() && jigsaw::is_labels(value);
    let labels = others
        .clone()
        .map(|(_, _, value)| value)
        .find(|value| is_labels(value));
    // Any other format states its own rules.
    let is_bare = || line::is_cells(first.trimmed()) || first.trimmed().starts_with('[');
    for (role, name, value) in others.filter(|&(_, _, value)| Some(value) != labels) {
        if role.has_clues(value) && is_bare() && !(role == Role::Kind && labels.is_some()) {
            return refuse(name, "further rules");
        }
        let is_other = |field: &str| {
            field.len() >= 81 && field != first.trimmed() && fields::is_unfinished(field)
        };
        if role != Role::Remark && value.len() >= 81 && line::fields(value).any(is_other) {
            return refuse(name, "another puzzle");
        }
    }
    match labels {
        Some(labels) => Piece::of(
            Format::JigsawLine,
            vec![first.clone(), first.unwrapped(labels)],
        ),
        None => Piece::Unwrapped(puzzle),
    }
}
