//! The fields of one clue, in which a number may come as a string.

use serde_json::Value as Json;

use crate::format::error::quoted;
use crate::grid::{Cell, Side};

/// Whether a setting or a list says nothing.
pub(super) fn is_unset(json: &Json) -> bool {
    match json {
        Json::Null | Json::Bool(false) => true,
        Json::String(text) => matches!(text.trim(), "" | "false"),
        Json::Array(items) => items.is_empty(),
        Json::Object(fields) => fields.is_empty(),
        _ => false,
    }
}

pub(super) fn is_on(json: &Json) -> Result<bool, String> {
    if let Json::Bool(is_on) = *json {
        return Ok(is_on);
    }
    match text_of(json).as_str() {
        "true" | "1" => Ok(true),
        text if text == "0" || is_unset(json) => Ok(false),
        text => Err(format!(
            "expected true or false, but found {}",
            quoted(text)
        )),
    }
}

pub(super) fn text_of(json: &Json) -> String {
    json.as_str()
        .map_or_else(|| json.to_string(), |text| text.trim().to_owned())
}

pub(super) fn list(json: &Json) -> Result<&[Json], String> {
    match json {
        Json::Array(items) => Ok(items),
        _ if is_unset(json) => Ok(&[]),
        _ => Err(format!("expected a list, not {}", quoted(&text_of(json)))),
    }
}

/// A whole number, unless it is left out.
pub(super) fn number<T: std::str::FromStr>(json: &Json) -> Result<Option<T>, String> {
    let text = text_of(json);
    let parse = || {
        text.parse()
            .map_err(|_| format!("expected a whole number, not {}", quoted(&text)))
    };
    (!is_unset(json)).then(parse).transpose()
}

/// The row and the column of `R10C2`, where 0 and N+1 are outside the grid.
fn place(json: &Json) -> Result<[usize; 2], String> {
    let text = text_of(json);
    let parse = || {
        let (row, column) = text.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some([row.parse().ok()?, column.parse().ok()?])
    };
    parse().ok_or_else(|| format!("expected a cell such as R1C2, not {}", quoted(&text)))
}

pub(super) fn cell(json: &Json, size: usize) -> Result<Cell, String> {
    let [row, column] = place(json)?.map(|line| line.wrapping_sub(1));
    Some(Cell::new(row, column))
        .filter(|cell| cell.is_inside(size))
        .ok_or_else(|| format!("{} is outside the grid", text_of(json)))
}

pub(super) fn cells(json: &Json, size: usize) -> Result<Vec<Cell>, String> {
    list(json)?.iter().map(|json| cell(json, size)).collect()
}

pub(super) fn cell_name(cell: Cell) -> String {
    cell.to_string().to_ascii_uppercase()
}

/// The side at which a clue stands, and its row or column from zero.
pub(super) fn outside(json: &Json, size: usize) -> Result<(Side, usize), String> {
    let (side, line) = match place(json)? {
        [0, column] => (Side::Top, column),
        [row, 0] => (Side::Left, row),
        [row, column] if row == size + 1 => (Side::Bottom, column),
        [row, column] if column == size + 1 => (Side::Right, row),
        _ => (Side::Top, 0),
    };
    match (1..=size).contains(&line) {
        true => Ok((side, line - 1)),
        false => Err(format!("{} is not beside a row or a column", text_of(json))),
    }
}

/// The cells that lie this `way` from a place outside the grid.
pub(super) fn diagonal(json: &Json, way: [isize; 2], size: usize) -> Result<Vec<Cell>, String> {
    let [row, column] = place(json)?;
    Ok(Cell::new(row, column)
        .moved(way.map(|way| way - 1))
        .ray(way, size)
        .collect())
}

/// The place that lies this `way` before `first`.
pub(super) fn name_before(first: Cell, [rows, columns]: [isize; 2]) -> String {
    format!(
        "R{}C{}",
        first.row() as isize + 1 - rows,
        first.column() as isize + 1 - columns
    )
}
