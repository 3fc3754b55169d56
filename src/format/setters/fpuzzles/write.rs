//! Writes a link for f-puzzles or SudokuPad.

use serde_json::{Map, Value as Json, json};

use super::clue::{cell_name, name_before};
use super::keys;
use super::read;
use super::remarks::rules_text;
use crate::constraint::*;
use crate::format::Format;
use crate::format::error::WriteError;
use crate::format::setters::layout::Layout;
use crate::format::setters::table::name_in;
use crate::format::setters::{expect_digits, lz};
use crate::format::statements::statements;
use crate::grid::{Cell, Side, squarest_box};
use crate::model::Operator;
use crate::puzzle::Puzzle;

pub(in crate::format) fn write(puzzle: &Puzzle, format: Format) -> Result<String, WriteError> {
    let mut object = object(puzzle)?;
    // Some rules go out as others, and the text must speak of what a player will see.
    let as_read = read::puzzle(&object).map_err(WriteError::new)?;
    object.insert("ruleset".to_owned(), json!(rules_text(&as_read)));
    let data = lz::pack(&Json::from(object).to_string());
    let data = String::from_iter(form_urlencoded::byte_serialize(data.as_bytes()));
    Ok(match format {
        Format::SudokuPad => format!("https://sudokupad.app/fpuzzles{data}\n"),
        _ => format!("https://www.f-puzzles.com/?load={data}\n"),
    })
}

fn object(puzzle: &Puzzle) -> Result<Map<String, Json>, WriteError> {
    expect_digits(puzzle)?;
    let size = puzzle.size();
    let mut writer = Writer {
        puzzle,
        // The rows as regions would read as none.
        layout: Layout::of(puzzle).filter(|layout| *layout != Layout::boxes(size, 1)),
        grid: vec![json!({}); size * size],
        clues: Map::new(),
    };
    for statement in statements(puzzle)? {
        if statement.is(&DIAGONALS) {
            writer
                .clues
                .extend(["diagonal+", "diagonal-"].map(|key| (key.to_owned(), json!(true))));
            continue;
        }
        for rule in statement.rules().flat_map(|rule| rule.gathered()) {
            let built_in = rule.built_in().0.expect("a user's own rule was refused");
            let own = built_in.statement();
            if !writer
                .layout
                .as_ref()
                .is_some_and(|layout| layout.states(rule))
                && writer.rule(&own, built_in).is_none()
            {
                return Err(WriteError::new(
                    built_in.obstacle(&own, &|value| puzzle.symbol(value)),
                ));
            }
        }
    }
    let usual = Layout::boxes(size, squarest_box(size).map_or(1, |(rows, _)| rows));
    let labels = writer.layout.unwrap_or(Layout::none(size)).labels;
    for ((cell, label), usual) in writer.grid.iter_mut().zip(labels).zip(usual.labels) {
        if label != usual {
            cell["region"] = json!(label);
        }
    }
    let mut object = Map::from_iter([("size".to_owned(), json!(size))]);
    object.extend(
        puzzle
            .title()
            .map(|title| ("title".to_owned(), json!(title))),
    );
    object.insert(
        "grid".to_owned(),
        json!(Vec::from_iter(writer.grid.chunks(size))),
    );
    object.append(&mut writer.clues);
    let stated = (puzzle.stated_solution()).and_then(|stated| {
        puzzle
            .cells()
            .map(|cell| stated.get(cell))
            .collect::<Option<Vec<_>>>()
    });
    object.extend(stated.map(|values| ("solution".to_owned(), json!(values))));
    Ok(object)
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(cell_name).collect()
}

struct Writer<'p> {
    puzzle: &'p Puzzle,
    layout: Option<Layout>,
    grid: Vec<Json>,
    clues: Map<String, Json>,
}

impl Writer<'_> {
    fn push(&mut self, key: &str, clue: Json) -> Option<()> {
        self.clues
            .entry(key)
            .or_insert(json!([]))
            .as_array_mut()?
            .push(clue);
        Some(())
    }

    fn switch_on(&mut self, key: &str) -> Option<()> {
        self.clues.insert(key.to_owned(), json!(true));
        Some(())
    }

    /// Adds a rule, unless f-puzzles has nothing with its meaning.
    fn rule(&mut self, statement: &Statement, rule: &dyn BuiltIn) -> Option<()> {
        let (size, cells) = (self.puzzle.size(), rule.cells());
        let needs_layout = [&DISJOINT, &REGION_SUM]
            .iter()
            .any(|entry| statement.is(entry))
            || statement.is(&INDEX) && statement.word("of") == "box";
        if needs_layout && self.layout.is_none() {
            return None;
        }
        if let Some(key) = name_in(keys::SWITCHES, statement) {
            return self.switch_on(key);
        } else if let Some(key) = name_in(keys::LINES, statement) {
            return self.line(key, statement, rule);
        } else if let Some(key) = name_in(keys::CELL_MARKS, statement) {
            return self.push(key, json!({"cell": cell_name(statement.cells("cells")[0])}));
        } else if let Some(key) = name_in(keys::DOTS, statement) {
            let mut clue = json!({"cells": names(cells)});
            if let Some(value) = statement.optional("value") {
                clue["value"] = json!(value.to_string());
            }
            return cells[0].is_beside(cells[1]).then(|| self.push(key, clue))?;
        } else if let Some(key) = name_in(keys::OUTSIDE, statement) {
            return self.outside(key, statement);
        }
        match statement.entry.keyword {
            "given" => {
                let (cell, value) = (
                    &mut self.grid[cells[0].index(size)],
                    statement.value("value"),
                );
                let agrees = cell.get("value").is_none_or(|earlier| *earlier == value);
                agrees.then(|| (cell["value"], cell["given"]) = (json!(value), json!(true)))
            }
            "marks" => {
                let (cell, mut values) = (
                    &mut self.grid[cells[0].index(size)],
                    statement.values("values").to_vec(),
                );
                values.retain(|&value| {
                    cell["givenPencilMarks"]
                        .as_array()
                        .is_none_or(|earlier| earlier.contains(&json!(value)))
                });
                (!values.is_empty()).then(|| cell["givenPencilMarks"] = json!(values))
            }
            "cage" => {
                let (operator, total) =
                    (statement.operator("operator"), statement.target("target"));
                let cannot_repeat = [Cell::row, Cell::column]
                    .iter()
                    .any(|line| cells.iter().all(|&cell| line(cell) == line(cells[0])));
                let is_killer = (operator == Operator::Add || operator == Operator::Equals)
                    && (statement.flag("distinct")
                        || cannot_repeat && Cell::first_repeat(cells).is_none())
                    && (1..i64::from(i32::MAX)).contains(&total.clamped());
                is_killer.then(|| {
                    self.push(
                        "killercage",
                        json!({"cells": names(cells), "value": total.to_string()}),
                    )
                })?
            }
            "distinct" => self.push("killercage", json!({"cells": names(cells)})),
            "region" | "piece" => self.push("extraregion", json!({"cells": names(cells)})),
            "greater" => self.push(
                "thermometer",
                json!({"lines": [names(&[cells[1], cells[0]])]}),
            ),
            keyword @ ("x" | "v") if cells[0].is_beside(cells[1]) => self.push(
                "xv",
                json!({"cells": names(cells), "value": keyword.to_uppercase()}),
            ),
            "arrow" | "pill" => {
                let length = if statement.is(&PILL) {
                    statement.cells("pill").len()
                } else {
                    1
                };
                let (bulb, shaft) = cells.split_at(length);
                let nearest = bulb.iter().min_by_key(|cell| {
                    cell.way_to(shaft[0]).map(isize::abs).iter().sum::<isize>()
                })?;
                self.push(
                    "arrow",
                    json!({"cells": names(bulb), "lines": [names(&[&[*nearest], shaft].concat())]}),
                )
            }
            "littlekiller" => {
                let way = LittleKiller::way(cells);
                let (direction, _) = keys::DIRECTIONS.iter().find(|(_, other)| *other == way)?;
                let total = i32::try_from(statement.target("total").clamped())
                    .ok()?
                    .to_string();
                let clue = json!({
                    "cell": name_before(cells[0], way),
                    "cells": names(cells),
                    "direction": direction,
                    "value": total,
                });
                self.push("littlekillersum", clue)
            }
            "quad" => self.push(
                "quadruple",
                json!({"cells": names(cells), "values": statement.values("values")}),
            ),
            "clone" => {
                let (first, others) = statement.parts("parts").split_first()?;
                (others.iter()).try_for_each(|other| {
                    self.push(
                        "clone",
                        json!({"cells": names(first), "cloneCells": names(other)}),
                    )
                })
            }
            "index" => {
                let (key, _) = keys::INDEXERS
                    .iter()
                    .find(|(_, of)| *of == statement.word("of"))?;
                let cells = names(statement.cells("cells"));
                self.push(
                    "cage",
                    json!({"cells": cells, "outlineC": "#C77C7C", "fontC": "#C77C7C"}),
                )?;
                self.push(key, json!({"cells": cells}))
            }
            "nonconsecutive" => {
                let has_dots = (self.puzzle.surroundings().landmarks.iter())
                    .any(|landmark| matches!(landmark, Landmark::Dot(_)));
                (!has_dots).then(|| self.switch_on("nonconsecutive"))?
            }
            "negative" => match statement.word("of") {
                "white" => self.switch_on("nonconsecutive"),
                "black" => self.push("negative", json!("ratio")),
                "kropki" => self
                    .switch_on("nonconsecutive")
                    .and(self.push("negative", json!("ratio"))),
                _ => self.push("negative", json!("xv")),
            },
            _ => None,
        }
    }

    fn line(&mut self, key: &'static str, statement: &Statement, rule: &dyn BuiltIn) -> Option<()> {
        let (cells, size) = (rule.cells(), self.puzzle.size());
        let mut clue = json!({"lines": [names(cells)]});
        let key = match key {
            _ if cells.len() < 2 => return None,
            "thermometer" if statement.flag("slow") => "slowthermometer",
            "lockout"
                if statement
                    .optional("difference")
                    .is_some_and(|least| least != size / 2) =>
            {
                return None;
            }
            "modularline"
                if statement
                    .optional("modulus")
                    .is_some_and(|modulus| modulus != 3) =>
            {
                return None;
            }
            "whispers" => {
                clue["value"] = json!(
                    statement
                        .optional("difference")
                        .unwrap_or(size.div_ceil(2))
                        .to_string()
                );
                key
            }
            _ => key,
        };
        for glyph in rule.glyphs().into_iter().filter(|_| keys::needs_echo(key)) {
            self.echo(glyph);
        }
        self.push(key, clue)
    }

    /// Adds the drawing for a part of a line's picture.
    fn echo(&mut self, glyph: Glyph<'_>) -> Option<()> {
        let colour = |tint: Tint| format!("#{:06X}", tint.rgb());
        let shape = |cell: Cell, fill: String, edge: Tint, side: f64| {
            json!({
                "cells": [cell_name(cell)],
                "baseC": fill,
                "outlineC": colour(edge),
                "fontC": "#000000",
                "width": side,
                "height": side,
            })
        };
        let white = || "#FFFFFF".to_owned();
        match glyph {
            Glyph::Figure(Figure::Line(cells, tint, weight)) => {
                let width = if weight == Weight::Thick { 0.35 } else { 0.15 };
                self.push(
                    "line",
                    json!({"lines": [names(&cells)], "outlineC": colour(tint), "width": width}),
                )
            }
            Glyph::Figure(Figure::Ring(cells, tint)) => {
                self.push("circle", shape(cells[0], white(), tint, 0.8))
            }
            Glyph::Figure(Figure::Spot(cell, Spot::Bulb(tint))) => {
                self.push("circle", shape(cell, colour(tint), tint, 0.8))
            }
            Glyph::Figure(Figure::Spot(cell, Spot::Diamond)) => {
                let mut diamond = shape(cell, white(), Tint::Blue, 0.55);
                diamond["angle"] = json!(45);
                self.push("rectangle", diamond)
            }
            _ => None,
        }
    }

    fn outside(&mut self, key: &str, statement: &Statement) -> Option<()> {
        let [
            Argument::Side(side),
            Argument::Line(line),
            Argument::Number(value),
        ] = statement.arguments[..]
        else {
            return None;
        };
        let way = match side {
            Side::Top => [1, 0],
            Side::Bottom => [-1, 0],
            Side::Left => [0, 1],
            Side::Right => [0, -1],
        };
        let (place, value) = (
            name_before(side.line_of_sight(self.puzzle.size(), line).next()?, way),
            value.to_string(),
        );
        if keys::needs_echo(key) {
            self.push(
                "text",
                json!({"cells": [place], "value": value, "fontC": "#000000", "size": 0.7}),
            )?;
        }
        self.push(key, json!({"cell": place, "value": value}))
    }
}
