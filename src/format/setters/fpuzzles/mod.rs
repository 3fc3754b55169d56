//! The packed JSON in the links of f-puzzles and SudokuPad.

mod clue;
mod keys;
mod read;
mod remarks;
mod sudokupad;
mod write;

use serde_json::{Map, Value as Json};
pub(in crate::format) use write::write;

use super::lz;
use crate::format::error::ParseError;
use crate::format::text_line::TextLine;
use crate::puzzle::Puzzle;

/// What SudokuPad puts before packed data, to name its format.
const PREFIXES: [&str; 5] = ["fpuzzles", "fpuz", "scl", "ctc", "scf"];

/// What `{"` packs to, and what `{` does before any other character.
const JSON_START: &str = "N4I";
const OBJECT_START: char = 'N';

/// Shorter data is an id.
const MIN_LENGTH: usize = 40;

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=% -".contains(&byte)
}

/// Whether `text` starts with packed data, with or without a prefix.
pub(in crate::format) fn is_packed(text: &str) -> bool {
    let has_prefix = |prefix: &&str| {
        (text.strip_prefix(prefix))
            .is_some_and(|data| data.starts_with(OBJECT_START) || *prefix == "scf")
    };
    (text.starts_with(JSON_START) || PREFIXES.iter().any(has_prefix))
        && text.bytes().take_while(|&byte| is_base64(byte)).count() >= MIN_LENGTH
}

/// The packed data in a field, which may have spaces for its `+`.
pub(super) fn find(field: &str) -> Option<&str> {
    let is_start = |word: &&str| word.contains(JSON_START) || word.len() >= MIN_LENGTH;
    let first = field
        .split(' ')
        .filter(is_start)
        .find(|word| is_packed(word))?;
    Some(field[first.as_ptr().addr() - field.as_ptr().addr()..].trim_end())
}

/// A link that starts `text`, where `word` is that up to a space. A form may have made spaces of
/// the `+` in its data, which ends by itself and so may be taken too long.
pub(in crate::format) fn with_spaces<'t>(word: &'t str, text: &'t str) -> &'t str {
    if !word.contains(JSON_START) && !word.contains("/sclN") && !word.contains("/ctcN") {
        return word;
    }
    let rest = text[word.len()..].split(['\t', '"']).next().unwrap_or("");
    let is_data = |piece: &&str| {
        piece
            .split('&')
            .next()
            .is_some_and(|data| data.bytes().all(is_base64))
    };
    let length: usize = (rest.split(' ').skip(1).take_while(is_data))
        .map(|piece| piece.len() + 1)
        .sum();
    text[..word.len() + if rest.starts_with(' ') { length } else { 0 }].trim_end()
}

/// Whether a JSON object has a grid of objects, as only these tools do.
pub(in crate::format) fn is_theirs(object: &Map<String, Json>) -> bool {
    let is_grid = |key: &&str| object.get(*key).is_some_and(|grid| grid[0][0].is_object());
    ["grid", "cells"].iter().any(is_grid)
}

pub(in crate::format) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let text = Vec::from_iter(lines.iter().map(TextLine::trimmed)).join("\n");
    parse_text(&text).map_err(|reason| lines[0].error(reason))
}

fn parse_text(text: &str) -> Result<Puzzle, String> {
    let prefix = PREFIXES
        .into_iter()
        .find(|prefix| text.starts_with(prefix))
        .unwrap_or("");
    let mut json = match &text[prefix.len()..] {
        _ if prefix == "scf" => return Err("SudokuPad's `scf` format cannot be read".to_owned()),
        json if json.starts_with('{') => json.to_owned(),
        data if data.starts_with(OBJECT_START) => {
            lz::unpack(&super::percent_decoded(data)).map_err(|fault| fault.to_string())?
        }
        _ => return Err("expected an f-puzzles or SudokuPad link, or the data in one".to_owned()),
    };
    if matches!(prefix, "scl" | "ctc") {
        json = sudokupad::spelt_out(&json);
    }
    let object: Map<String, Json> = serde_json::from_str(&json)
        .map_err(|error| format!("the link's data is damaged: {error}"))?;
    match object.contains_key("grid") {
        true => read::puzzle(&object),
        false => sudokupad::puzzle(&object),
    }
}
