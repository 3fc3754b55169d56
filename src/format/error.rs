//! What is wrong with some input, and where.

use std::fmt;

/// Input that is not a puzzle. It prints as `line 3, column 5: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: u64,
    column: usize,
    message: String,
    source_line: String,
}

impl ParseError {
    pub(crate) fn new(line: u64, column: usize, message: String, source_line: String) -> Self {
        Self {
            line,
            column,
            message,
            source_line,
        }
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The text of the line, which is empty if it could not be read.
    pub fn source_line(&self) -> &str {
        &self.source_line
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.message
        )
    }
}

impl std::error::Error for ParseError {}

/// Some input in backticks, cut short if it would swamp a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// A format cannot hold a puzzle. It prints the rule that is in the way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the format cannot hold {obstacle}")]
pub struct WriteError {
    obstacle: String,
}

impl WriteError {
    /// What the format cannot hold, as a phrase.
    pub fn obstacle(&self) -> &str {
        &self.obstacle
    }

    pub(crate) fn new(obstacle: impl Into<String>) -> Self {
        Self {
            obstacle: obstacle.into(),
        }
    }
}
