//! Sudoku lines in a column of a table.

use crate::format::error::ParseError;
use crate::format::text_line::TextLine;

/// What headers call the column of puzzles.
const NAMES: &[&str] = &[
    "puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "board", "grid", "problem",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::format) struct Column {
    delimiter: char,
    index: usize,
}

impl Column {
    /// The column of puzzles, if `line` is a header that has one among others.
    pub(in crate::format) fn find(line: &TextLine) -> Option<Self> {
        let is_header =
            line.text.len() < 1000 && line.text.bytes().filter(u8::is_ascii_digit).count() < 10;
        [',', ';', '\t']
            .into_iter()
            .filter(|&delimiter| is_header && line.text.contains(delimiter))
            .find_map(|delimiter| {
                let names = || fields(&line.text, delimiter);
                let named =
                    |wanted: &&str| names().position(|name| name.eq_ignore_ascii_case(wanted));
                let index = NAMES.iter().find_map(named)?;
                (names().filter(|name| !name.is_empty()).count() > 1)
                    .then_some(Self { delimiter, index })
            })
    }

    pub(in crate::format) fn of(self, line: &TextLine) -> Result<&str, ParseError> {
        (fields(&line.text, self.delimiter).nth(self.index))
            .ok_or_else(|| line.error_at_end(format!("the row has no column {}", self.index + 1)))
    }
}

/// Each field as a slice of the line, so that an error can point into it.
fn fields(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let is_end = move |character: char| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    };
    text.split(is_end)
        .map(|field| match field.trim_matches('"') {
            spaced if spaced.len() == 81 => spaced,
            other => other.trim_matches([' ', '"', '\'']),
        })
}
