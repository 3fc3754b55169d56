//! Reads the JSON of f-puzzles.

use std::collections::BTreeSet;

use serde_json::{Map, Value as Json};

use super::clue::{self, is_on, is_unset, list, number, text_of};
use super::keys;
use super::remarks::Remarks;
use crate::constraint::*;
use crate::format::error::quoted;
use crate::format::setters::killer_cage;
use crate::format::setters::layout::{Layout, classes};
use crate::format::setters::table::entry_of;
use crate::grid::{Cell, Value, squarest_box};
use crate::puzzle::Puzzle;

/// The keys of what is only drawn.
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The fields of a clue that are read, and then those that only style it.
const CLUE_FIELDS: [&str; 14] = [
    "cell",
    "cells",
    "cloneCells",
    "direction",
    "lines",
    "value",
    "values",
    "angle",
    "baseC",
    "fontC",
    "height",
    "outlineC",
    "size",
    "width",
];

type Statements = Result<Vec<Statement>, String>;

pub(super) fn puzzle(object: &Map<String, Json>) -> Result<Puzzle, String> {
    let rows = list(&object["grid"])?;
    let size = object
        .get("size")
        .map_or(Ok(None), number)?
        .unwrap_or(rows.len());
    let mut puzzle = Puzzle::new(size).map_err(|error| error.to_string())?;
    let mut add = |place: &dyn Fn() -> String, statements: Statements| {
        let add = |statement| {
            puzzle
                .add_statement(statement)
                .map_err(|error| error.to_string())
        };
        (statements
            .as_ref()
            .map_err(String::clone)
            .and_then(|all| all.iter().try_for_each(add)))
        .map_err(|reason| format!("in {}: {reason}", place()))
    };
    add(&|| "`grid`".to_owned(), grid(rows, size))?;
    add(
        &|| "`negative` or `nonconsecutive`".to_owned(),
        negatives(object),
    )?;

    let mut remarks = Remarks::default();
    for (key, value) in object {
        if ["size", "grid", "negative", "nonconsecutive"].contains(&key.as_str())
            || remarks.take(key, value)
        {
            continue;
        }
        if let Some(entry) = entry_of(keys::SWITCHES, key) {
            let switch =
                is_on(value).map(|on| Vec::from_iter(on.then(|| Statement::new(entry, []))));
            add(&|| quoted(key), switch)?;
        } else if DRAWINGS.contains(&key.as_str()) {
            let echoed = echoed_places(object);
            let mut drawings = list(value).unwrap_or(std::slice::from_ref(value)).iter();
            let stray = drawings.by_ref().filter(|drawing| {
                !remarks.take_cage(&drawing["value"]) && !is_echo(drawing, &echoed)
            });
            if stray.count() > 0 {
                remarks.ignore(key);
            }
        } else if let Json::Array(clues) = value {
            for (index, json) in clues.iter().enumerate() {
                match clue_statements(key, json, size, &mut remarks) {
                    Some(statements) => {
                        add(
                            &|| format!("{} number {}", quoted(key), index + 1),
                            statements,
                        )?;
                        let fields = json.as_object().into_iter().flat_map(Map::keys);
                        (fields.filter(|field| !CLUE_FIELDS.contains(&field.as_str())))
                            .for_each(|field| remarks.ignore(&format!("{key}.{field}")));
                    }
                    None if ["cell", "cells", "lines"]
                        .iter()
                        .any(|field| json.get(field).is_some()) =>
                    {
                        return Err(unknown(key));
                    }
                    None => remarks.ignore(key),
                }
            }
        } else if *value == true {
            return Err(unknown(key));
        } else {
            remarks.ignore(key);
        }
    }
    remarks.apply(puzzle)
}

fn unknown(key: &str) -> String {
    format!(
        "the f-puzzles rule {} is not known here, so the puzzle cannot be read",
        quoted(key)
    )
}

/// The regions, givens and pencil marks.
fn grid(rows: &[Json], size: usize) -> Statements {
    let rows: Vec<&[Json]> = rows.iter().map(list).collect::<Result<_, _>>()?;
    if rows.len() != size || rows.iter().any(|row| row.len() != size) {
        return Err(format!("expected {size} rows of {size} cells"));
    }
    // Without boxes, a cell that names no region is in that of its row.
    let usual = Layout::boxes(size, squarest_box(size).map_or(1, |(rows, _)| rows));
    let (mut labels, mut givens) = (usual.labels, Vec::new());
    for (cell, json) in Cell::all(size).zip(rows.iter().copied().flatten()) {
        let mut read =
            || {
                if let Some(region) = json.get("region") {
                    labels[cell.index(size)] = number(region)?;
                }
                if is_on(&json["given"])?
                    && let Some(value) = number(&json["value"])?
                {
                    givens.push(Statement::new(
                        &GIVEN,
                        [Argument::Cell(cell), Argument::Value(value)],
                    ));
                }
                let marks = values(&json["givenPencilMarks"])?;
                givens.extend((!marks.is_empty()).then(|| {
                    Statement::new(&MARKS, [Argument::Cell(cell), Argument::Values(marks)])
                }));
                Ok(())
            };
        read().map_err(|reason: String| format!("at {cell}, {reason}"))?;
    }
    let regions = classes(labels.into_iter(), size);
    let layout = Layout::new(size, &regions).ok_or_else(|| {
        let odd = regions
            .iter()
            .find(|region| region.len() != size)
            .expect("classes do not overlap");
        format!(
            "the region at {} needs {size} cells, not {}",
            odd[0],
            odd.len()
        )
    })?;
    let is_rows = layout == Layout::boxes(size, 1);
    let regions = (!is_rows).then(|| layout.statements());
    Ok(regions.into_iter().flatten().chain(givens).collect())
}

fn values(json: &Json) -> Result<Vec<Value>, String> {
    list(json)?
        .iter()
        .filter_map(|value| number(value).transpose())
        .collect()
}

fn negatives(object: &Map<String, Json>) -> Statements {
    let field = |key: &str| object.get(key).unwrap_or(&Json::Null);
    let names: Vec<String> = list(field("negative"))?.iter().map(text_of).collect();
    if let Some(name) = names
        .iter()
        .find(|name| !["ratio", "xv", "foglight"].contains(&name.as_str()))
    {
        return Err(unknown(name));
    }
    let has = |name: &str| names.iter().any(|other| other == name);
    let negative = |of| Statement::new(&NEGATIVE, [Argument::Word(of)]);
    let has_dots = keys::DOTS.iter().any(|(key, _)| !is_unset(field(key)));
    let of_dots = match (is_on(field("nonconsecutive"))?, has("ratio")) {
        (true, true) => Some(negative("kropki")),
        (true, false) if has_dots => Some(negative("white")),
        (true, false) => Some(Statement::new(&NONCONSECUTIVE, [])),
        (false, true) => Some(negative("black")),
        (false, false) => None,
    };
    Ok(of_dots
        .into_iter()
        .chain(has("xv").then(|| negative("xv")))
        .collect())
}

/// Those of one clue under `key`, if that is a rule.
fn clue_statements(
    key: &str,
    json: &Json,
    size: usize,
    remarks: &mut Remarks,
) -> Option<Statements> {
    let clue = Clue { json, size };
    if let Some(entry) = entry_of(keys::LINES, key) {
        return Some(clue.lines(key, entry));
    } else if let Some(entry) = entry_of(keys::CELL_MARKS, key) {
        return Some(
            clue::cell(&json["cell"], size).map(|cell| vec![Statement::on(entry, &[cell])]),
        );
    } else if let Some(entry) = entry_of(keys::DOTS, key) {
        return Some(clue.dot(entry));
    } else if let Some(entry) = entry_of(keys::OUTSIDE, key) {
        return Some(clue.outside(entry));
    } else if let Some((_, of)) = keys::INDEXERS.iter().find(|(other, _)| *other == key) {
        return Some(clue.on_cells(|cells| {
            Ok(Statement::new(
                &INDEX,
                [Argument::Word(of), Argument::Cells(cells)],
            ))
        }));
    }
    Some(match key {
        "arrow" => clue.arrows(),
        "clone" => clue.on_cells(|cells| {
            Ok(Statement::new(
                &CLONE,
                [Argument::Parts(vec![
                    cells,
                    clue::cells(&json["cloneCells"], size)?,
                ])],
            ))
        }),
        "extraregion" => {
            clue.on_cells(|cells| Ok(Statement::on(&REGION, &Cell::deduplicated(&cells).0)))
        }
        "killercage" if remarks.take_cage(&json["value"]) => Ok(Vec::new()),
        "killercage" => {
            let total = number(&json["value"]).unwrap_or_else(|_| {
                remarks.ignore(&format!("killercage {}", text_of(&json["value"])));
                None
            });
            clue.on_cells(|cells| Ok(killer_cage(total.unwrap_or(0), cells)))
        }
        "littlekillersum" => clue.little_killer(),
        "quadruple" => clue.quad(),
        "xv" => match text_of(&json["value"]).as_str() {
            _ if is_unset(&json["value"]) => Ok(Vec::new()),
            "X" | "x" => clue.pair().map(|pair| vec![Statement::on(&X, &pair)]),
            "V" | "v" => clue.pair().map(|pair| vec![Statement::on(&V, &pair)]),
            other => Err(format!("expected X or V, not {}", quoted(other))),
        },
        _ => return None,
    })
}

struct Clue<'j> {
    json: &'j Json,
    size: usize,
}

impl Clue<'_> {
    /// A field that the clue cannot do without, though it may be empty.
    fn needed(&self, field: &str) -> Result<&Json, String> {
        self.json
            .get(field)
            .ok_or_else(|| format!("the field `{field}` is missing"))
    }

    fn cells(&self) -> Result<Vec<Cell>, String> {
        clue::cells(self.needed("cells")?, self.size)
    }

    fn on_cells(
        &self,
        statement: impl FnOnce(Vec<Cell>) -> Result<Statement, String>,
    ) -> Statements {
        Some(self.cells()?)
            .filter(|cells| !cells.is_empty())
            .map(statement)
            .into_iter()
            .collect()
    }

    fn pair(&self) -> Result<[Cell; 2], String> {
        self.cells()?
            .try_into()
            .map_err(|_| "expected two cells".to_owned())
    }

    /// A line of one cell is a stray click.
    fn paths(&self) -> Result<Vec<Vec<Cell>>, String> {
        let lines = list(self.needed("lines")?)?
            .iter()
            .map(|line| clue::cells(line, self.size));
        lines
            .filter(|line| !line.as_ref().is_ok_and(|cells| cells.len() < 2))
            .collect()
    }

    fn lines(&self, key: &str, entry: &'static Entry) -> Statements {
        let value = number(&self.json["value"])?;
        if value.is_some() && key != "whispers" {
            return Err("a `value` has no known meaning here".to_owned());
        }
        let statement = |cells: Vec<Cell>| {
            let mut statement = Statement::on(entry, &cells);
            match key {
                "slowthermometer" => statement.set("slow", Argument::Flag(true)),
                "whispers" => statement.set("difference", Argument::Optional(value)),
                _ => {}
            }
            statement
        };
        Ok(self.paths()?.into_iter().map(statement).collect())
    }

    fn dot(&self, entry: &'static Entry) -> Statements {
        let (value, pair) = (number(&self.json["value"])?, self.pair()?);
        Ok(vec![Statement::new(
            entry,
            [Argument::Optional(value), Argument::Cells(pair.to_vec())],
        )])
    }

    fn outside(&self, entry: &'static Entry) -> Statements {
        let (side, line) = clue::outside(&self.json["cell"], self.size)?;
        let statement = |value| {
            Statement::new(
                entry,
                [
                    Argument::Side(side),
                    Argument::Line(line),
                    Argument::Number(value),
                ],
            )
        };
        Ok(Vec::from_iter(number(&self.json["value"])?.map(statement)))
    }

    fn arrows(&self) -> Statements {
        let (bulb, paths) = (self.cells()?, self.paths()?);
        if bulb.len() > self.size {
            return Err(format!("a pill of {} cells is too long", bulb.len()));
        }
        let arrow = |path: &Vec<Cell>| {
            Statement::new(
                &PILL,
                [
                    Argument::Cells(bulb.clone()),
                    Argument::Cells(path[1..].to_vec()),
                ],
            )
        };
        Ok(paths.iter().map(arrow).collect())
    }

    fn little_killer(&self) -> Statements {
        let Some(total) = number::<i64>(&self.json["value"])? else {
            return Ok(Vec::new());
        };
        let direction = keys::DIRECTIONS
            .iter()
            .find(|(name, _)| self.json["direction"] == *name);
        let cells = match direction {
            Some(&(_, way)) => clue::diagonal(&self.json["cell"], way, self.size)?,
            None => self.cells()?,
        };
        Ok(vec![Statement::new(
            &LITTLE_KILLER,
            [Argument::Target(total.into()), Argument::Cells(cells)],
        )])
    }

    fn quad(&self) -> Statements {
        let values = values(&self.json["values"])?;
        if values.is_empty() {
            return Ok(Vec::new());
        }
        self.on_cells(|mut cells| {
            cells.sort_unstable();
            let is_square =
                cells == [[0, 0], [0, 1], [1, 0], [1, 1]].map(|way| cells[0].moved(way));
            Ok(match is_square {
                true => Statement::new(&QUAD, [Argument::Cell(cells[0]), Argument::Values(values)]),
                false => Statement::new(
                    &CONTAINS,
                    [
                        Argument::Values(values),
                        Argument::Cells(cells),
                        Argument::Flag(false),
                    ],
                ),
            })
        })
    }
}

/// A line, a set of cells or a place, in any order.
type Place = BTreeSet<String>;

fn places_of(json: &Json) -> Vec<Place> {
    let place = |cells: &Json| list(cells).unwrap_or(&[]).iter().map(text_of).collect();
    let mut places: Vec<Place> = list(&json["lines"])
        .unwrap_or(&[])
        .iter()
        .map(place)
        .collect();
    places.extend([
        place(&json["cells"]),
        json.get("cell").map(text_of).into_iter().collect(),
    ]);
    places.retain(|place| !place.is_empty());
    places
}

/// Where a drawing can be the picture of a rule: on it, or at an end of its line.
fn echoed_places(object: &Map<String, Json>) -> BTreeSet<Place> {
    let mut places = BTreeSet::new();
    for (key, clues) in object.iter().filter(|(key, _)| keys::needs_echo(key)) {
        for json in list(clues).unwrap_or(&[]) {
            places.extend(places_of(json));
            let has_ends = ["slowthermometer", "doublearrow", "lockout"].contains(&key.as_str());
            for line in list(&json["lines"])
                .unwrap_or(&[])
                .iter()
                .filter_map(Json::as_array)
                .filter(|_| has_ends)
            {
                places.extend(
                    [line.first(), line.last()]
                        .into_iter()
                        .flatten()
                        .map(|end| Place::from([text_of(end)])),
                );
            }
        }
    }
    places
}

fn is_echo(drawing: &Json, echoed: &BTreeSet<Place>) -> bool {
    places_of(drawing)
        .iter()
        .all(|place| echoed.contains(place))
}
