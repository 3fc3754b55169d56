//! Numbers as people type them.

use super::error::{ParseError, quoted};
use super::text_line::TextLine;
use crate::grid::{MAX_SIZE, Value};
use crate::model::Target;

const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '—'];

pub(super) fn is_natural(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_integer(text: &str) -> bool {
    is_natural(text.strip_prefix(MINUS_SIGNS).unwrap_or(text))
}

/// Reads `text`, which is a part of `line`. The other functions here do the same.
pub(super) fn target(line: &TextLine, text: &str) -> Result<Target, ParseError> {
    if !is_integer(text) {
        return Err(line.error_at(text, format!("{} is not a whole number", quoted(text))));
    }
    let digits = text.trim_start_matches(MINUS_SIGNS);
    match digits.parse() {
        Ok(magnitude) => Ok(Target::new(digits.len() < text.len(), magnitude)),
        Err(_) => Err(line.error_at(text, "the number is too large: it must be below 2^128")),
    }
}

pub(super) fn value(line: &TextLine, text: &str) -> Result<Value, ParseError> {
    Value::try_from(target(line, text)?.clamped())
        .map_err(|_| line.error_at(text, format!("{} is too large for a value", quoted(text))))
}

/// `text` has only digits.
pub(super) fn natural(line: &TextLine, text: &str) -> Result<usize, ParseError> {
    (text.parse()).map_err(|_| line.error_at(text, format!("{} is too large", quoted(text))))
}

/// The side of a grid or of a box.
pub(super) fn size(line: &TextLine, text: &str) -> Result<usize, ParseError> {
    match text.parse() {
        Ok(size @ 1..=MAX_SIZE) => Ok(size),
        _ => Err(line.error_at(
            text,
            format!("a size must be from 1 to {MAX_SIZE}, not {}", quoted(text)),
        )),
    }
}
