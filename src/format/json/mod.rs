//! The versioned JSON format: one object for each puzzle.

mod argument;
mod rule;

use serde::{Deserialize, Serialize};

use super::error::{ParseError, WriteError};
use super::statements::statements;
use super::text_line::TextLine;
use crate::constraint::Statement;
use crate::grid::Value;
use crate::puzzle::{Puzzle, PuzzleError};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    version: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    size: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    values: Option<Vec<Value>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symbols: Option<String>,
    #[serde(default)]
    rules: Vec<Statement>,
}

/// Read first, since another version may have other fields.
#[derive(Deserialize)]
struct Header {
    version: Option<u64>,
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, WriteError> {
    let document = Document {
        version: VERSION,
        title: puzzle.title().map(str::to_owned),
        size: puzzle.size(),
        values: (!puzzle.value_set().is_one_to_n()).then(|| puzzle.values().to_vec()),
        symbols: puzzle.symbols(),
        rules: (statements(puzzle)?.iter())
            .map(|statement| Statement::clone(statement))
            .collect(),
    };
    Ok(serde_json::to_string(&document).expect("a document has only text keys") + "\n")
}

pub(super) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let text: Vec<&str> = lines.iter().map(|line| &*line.text).collect();
    let (text, first) = (text.join("\n"), &lines[0]);
    if !first.trimmed().starts_with('{') {
        return Err(first.error("expected the `{` that starts a JSON object"));
    }
    let locate = |error: serde_json::Error| {
        let line = lines.get(error.line().wrapping_sub(1)).unwrap_or(first);
        let part = line
            .text
            .get(error.column().saturating_sub(1)..)
            .unwrap_or(&line.text);
        let message = error.to_string();
        line.error_at(
            part,
            message
                .rsplit_once(" at line ")
                .map_or(&*message, |(cause, _)| cause),
        )
    };
    match serde_json::from_str::<Header>(&text)
        .map_err(locate)?
        .version
    {
        Some(VERSION) => {}
        Some(other) => {
            return Err(first.error(format!(
                "this is version {other} of the JSON format, and only version {VERSION} is known"
            )));
        }
        None => {
            return Err(first
                .error("this JSON has no `version`, so it is not a puzzle from `kenken convert`, and no field named `puzzle`"));
        }
    }
    let mut document: Document = serde_json::from_str(&text).map_err(locate)?;
    let rules = std::mem::take(&mut document.rules);
    let mut puzzle = document
        .empty_puzzle()
        .map_err(|error| first.error(error))?;
    for (number, statement) in (1..).zip(rules) {
        puzzle
            .add_statement(&statement)
            .map_err(|error| first.error(format!("rule {number}: {error}")))?;
    }
    Ok(puzzle)
}

impl Document {
    fn empty_puzzle(self) -> Result<Puzzle, PuzzleError> {
        let mut puzzle = match self.values {
            Some(values) if values.len() != self.size => {
                return Err(PuzzleError::Malformed(format!(
                    "expected {} values",
                    self.size
                )));
            }
            Some(values) => Puzzle::with_values(values)?,
            None => Puzzle::new(self.size)?,
        };
        puzzle.set_title(&self.title.unwrap_or_default());
        self.symbols
            .map_or(Ok(()), |symbols| puzzle.set_symbols(&symbols))?;
        Ok(puzzle)
    }
}
