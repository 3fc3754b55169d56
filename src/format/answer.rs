//! An answer as a grid of its puzzle's values.

use super::attempt;
use super::dat::labels::characters;
use super::detect::PLACEHOLDERS;
use super::error::ParseError;
use super::notes::Answer;
use super::text_line::TextLine;
use crate::grid::Attempt;
use crate::puzzle::Puzzle;

impl Answer {
    /// Its entries, which may leave cells empty. It may be rows, or all the values in reading
    /// order: run together, with spaces or commas between them, or as an array.
    pub fn read(&self, puzzle: &Puzzle) -> Result<Attempt, ParseError> {
        let line = match &self.lines.as_ref().map_err(ParseError::clone)?[..] {
            [line] => line,
            rows => return attempt::parse(rows.to_vec(), puzzle),
        };
        let words = line.text.split([' ', '\t', ',', ';', '[', ']', '"', '\'']);
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let (size, text) = (puzzle.size(), line.trimmed());
        let is_row = |word: &&str| word.chars().count() == size;
        let are_run_together =
            size > 1 && (words.len() == 1 || words.len() == size && words.iter().all(is_row));
        let cells = match are_run_together {
            true => words.into_iter().flat_map(characters).collect(),
            false => words,
        };
        match cells.len() {
            _ if PLACEHOLDERS.contains(&text) => {
                Err(line.error(format!("`{text}` stands here in the place of an answer")))
            }
            0 => Err(line.error("the answer is missing")),
            count if count != size * size => Err(wrong_length(line, size, count)),
            _ => attempt::of_cells(cells.into_iter().map(|cell| (line, cell)), puzzle),
        }
    }
}

fn wrong_length(line: &TextLine, size: usize, count: usize) -> ParseError {
    let wanted = size * size;
    line.error(format!(
        "expected an answer of {wanted} values, but found {count}"
    ))
}
