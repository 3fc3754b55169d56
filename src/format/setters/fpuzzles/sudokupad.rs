//! SudokuPad's own format, which is a drawing. Only its givens, regions and cages have a meaning.

use serde_json::{Map, Value as Json};

use super::clue::{is_on, is_unset, list, number, text_of};
use super::remarks::Remarks;
use crate::constraint::{ANTI_KING, ANTI_KNIGHT, Argument, GIVEN, REGION, SUM, Statement};
use crate::format::error::quoted;
use crate::format::setters::killer_cage;
use crate::format::setters::layout::Layout;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

/// The short keys that matter here.
const SHORT_KEYS: [(&str, &str); 10] = [
    ("a", "arrows"),
    ("ca", "cages"),
    ("ce", "cells"),
    ("cs", "cellSize"),
    ("l", "lines"),
    ("o", "overlays"),
    ("re", "regions"),
    ("t", "title"),
    ("u", "underlays"),
    ("v", "value"),
];

/// JSON for text that may have short and bare keys, bare words, single quotes and empty places in
/// lists. What was broken stays so.
pub(super) fn spelt_out(mut rest: &str) -> String {
    let mut json = String::new();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' => push_string(rest, first, &mut json),
            '{' | '}' | '[' | ']' | ',' | ':' => {
                if first == ',' && json.ends_with(['[', ',']) || first == ']' && json.ends_with(',')
                {
                    json += "{}";
                }
                json.push(first);
                1
            }
            _ => {
                let (word, after) = rest.split_at(
                    rest.find(['{', '}', '[', ']', ',', ':', '\'', '"'])
                        .unwrap_or(rest.len()),
                );
                let long = SHORT_KEYS
                    .iter()
                    .find(|(short, _)| *short == word)
                    .map_or(word, |(_, long)| long);
                json += &match word.trim() {
                    "" => String::new(),
                    _ if after.starts_with(':') => Json::from(long.trim()).to_string(),
                    "t" => "true".to_owned(),
                    "f" => "false".to_owned(),
                    word => serde_json::from_str(word)
                        .unwrap_or(Json::from(word))
                        .to_string(),
                };
                word.len()
            }
        };
        rest = &rest[length..];
    }
    json
}

/// Adds the string that starts `text` in double quotes, and returns its length there.
fn push_string(text: &str, quote: char, json: &mut String) -> usize {
    json.push('"');
    let mut signs = text.char_indices().skip(1);
    while let Some((place, sign)) = signs.next() {
        match sign {
            _ if sign == quote => {
                json.push('"');
                return place + 1;
            }
            '"' => *json += "\\\"",
            '\\' => match signs.next() {
                Some((_, '\'')) => json.push('\''),
                escaped => json.extend([sign].into_iter().chain(escaped.map(|(_, sign)| sign))),
            },
            _ => json.push(sign),
        }
    }
    text.len()
}

pub(super) fn puzzle(object: &Map<String, Json>) -> Result<Puzzle, String> {
    let rows = object
        .get("cells")
        .ok_or("the link's data has neither a `grid` nor `cells`")?;
    let rows: Vec<&[Json]> = list(rows)?.iter().map(list).collect::<Result<_, _>>()?;
    let size = rows.len();
    let mut puzzle = Puzzle::new(size).map_err(|error| error.to_string())?;
    if rows.iter().any(|row| row.len() != size) {
        return Err("the link's grid is not square".to_owned());
    }
    let mut remarks = Remarks::default();
    let mut statements = regions(object.get("regions").unwrap_or(&Json::Null), size)
        .map_err(|reason| format!("in `regions`: {reason}"))?;
    for (cell, json) in Cell::all(size).zip(rows.concat().iter()) {
        let value =
            number(&json["value"]).map_err(|reason| format!("in `cells`: at {cell}, {reason}"))?;
        statements.extend(
            value.map(|value| {
                Statement::new(&GIVEN, [Argument::Cell(cell), Argument::Value(value)])
            }),
        );
        let others = json
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, value)| !["value", "given"].contains(&key.as_str()) && !is_unset(value));
        others.for_each(|(key, _)| remarks.ignore(key));
    }
    let metadata = object
        .get("metadata")
        .and_then(Json::as_object)
        .into_iter()
        .flatten();
    for (key, value) in object.iter().chain(metadata) {
        match key.as_str() {
            "cells" | "regions" | "metadata" => {}
            _ if remarks.take(key, value) => {}
            "antiknight" | "antiking" | "norowcol" if !is_on(value)? => {}
            "antiknight" => statements.push(Statement::new(&ANTI_KNIGHT, [])),
            "antiking" => statements.push(Statement::new(&ANTI_KING, [])),
            "norowcol" => return Err("the link's rows and columns may repeat a value (`norowcol`), which is no Latin square".to_owned()),
            "cages" => {
                for (index, json) in list(value)?.iter().enumerate() {
                    let cage = cage(json, size, &mut remarks);
                    statements.extend(cage.map_err(|reason| format!("in `cages` number {}: {reason}", index + 1))?);
                }
            }
            _ => remarks.ignore(key),
        }
    }
    (statements
        .iter()
        .try_for_each(|statement| puzzle.add_statement(statement)))
    .map_err(|error| error.to_string())?;
    remarks.apply(puzzle)
}

/// Each cell is its row and its column, from zero.
fn cells(json: &Json, size: usize) -> Result<Vec<Cell>, String> {
    let cell = |json: &Json| {
        let place = number(&json[0])?.zip(number(&json[1])?);
        (place
            .map(|(row, column)| Cell::new(row, column))
            .filter(|cell| cell.is_inside(size)))
        .ok_or_else(|| format!("{} is no cell of the grid", quoted(&json.to_string())))
    };
    list(json)?.iter().map(cell).collect()
}

fn regions(json: &Json, size: usize) -> Result<Vec<Statement>, String> {
    let mut regions: Vec<Vec<Cell>> = list(json)?
        .iter()
        .map(|region| cells(region, size))
        .collect::<Result<_, _>>()?;
    // One region around the whole grid is only its border.
    regions.retain(|region| !region.is_empty() && region.len() != size * size);
    let layout = Layout::new(size, &regions).ok_or_else(|| {
        format!("the drawing has {size} rows, so each region needs {size} cells of its own; clues in cells around the grid cannot be read")
    })?;
    Ok(layout.statements())
}

fn cage(json: &Json, size: usize, remarks: &mut Remarks) -> Result<Option<Statement>, String> {
    let label = json.get("sum").unwrap_or(&json["value"]);
    if remarks.take_cage(label) || is_unset(&json["cells"]) || json["type"] == "rowcol" {
        return Ok(None);
    }
    let (cells, is_hidden) = (cells(&json["cells"], size)?, is_on(&json["hidden"])?);
    let total = number::<i64>(label).unwrap_or_else(|_| {
        remarks.ignore(&format!("cage {}", text_of(label)));
        None
    });
    let unique = json.get("unique").filter(|unique| !unique.is_null());
    Ok(match (total, unique.map(is_on).transpose()?) {
        (Some(total), Some(false)) => Some(Statement::new(
            &SUM,
            [Argument::Target(total.into()), Argument::Cells(cells)],
        )),
        (None, Some(true)) if is_hidden => {
            Some(Statement::on(&REGION, &Cell::deduplicated(&cells).0))
        }
        (None, unique) if is_hidden || unique == Some(false) => {
            remarks.ignore("cages");
            None
        }
        _ => Some(killer_cage(total.unwrap_or(0), cells)),
    })
}
