//! A stored file of each format opens to the same puzzle.
//!
//! For each file in `stored/`, one in `stored/opened/` has its solutions, and its text as the
//! release wrote it in each format that could hold it.

use std::fs;

use kenken::{
    Adjacency, Cage, Cell, Constraint, Format, Given, Inequality, Marks, Operator, Puzzle, Reader,
    Region, Solver, Towers,
};
use serde_json::{Value as Json, json};

use crate::stored_folder;

/// The file, its format, and its name in `opened/`.
const FILES: [(&str, Format, &str); 22] = [
    ("kenken.dat", Format::Dat, "kenken"),
    ("operators.dat", Format::Dat, "operators"),
    ("keywords.dat", Format::Dat, "keywords"),
    ("values.dat", Format::Dat, "values"),
    ("symbols.dat", Format::Dat, "symbols"),
    ("jigsaw.dat", Format::Dat, "jigsaw"),
    ("long-labels.dat", Format::Dat, "long-labels"),
    ("unlabelled.dat", Format::Dat, "unlabelled"),
    ("typed.json", Format::Json, "typed"),
    ("tatham.txt", Format::Tatham, "tatham"),
    ("sudoku-line.txt", Format::Line, "sudoku-line"),
    ("sudoku-grid.txt", Format::Grid, "sudoku-line"),
    ("sudoku-spaces.txt", Format::Spaces, "sudoku-line"),
    ("sudoku.csv", Format::Csv, "sudoku-line"),
    ("sudoku-titled.txt", Format::TitledGrid, "sudoku-titled"),
    ("sudoku-marks.txt", Format::PencilMarks, "sudoku-marks"),
    ("sudoku-letters.txt", Format::Grid, "sudoku-letters"),
    ("label-map.ken", Format::LabelMap, "label-map"),
    ("regions.csv", Format::RegionCsv, "regions"),
    ("cage-lines.txt", Format::CageLines, "cage-lines"),
    ("killer-arrows.txt", Format::Arrows, "killer-arrows"),
    ("killer-sumocue.txt", Format::SumoCue, "killer-sumocue"),
];

fn load(name: &str) -> String {
    fs::read_to_string(stored_folder().join(name)).unwrap()
}

fn open(file: &str, format: Format) -> Vec<Puzzle> {
    match format {
        // That title could be a row, so the format must be named.
        Format::TitledGrid => open_as(file, format),
        _ => detect(load(file).as_bytes()),
    }
}

fn open_as(file: &str, format: Format) -> Vec<Puzzle> {
    Reader::new(load(file).as_bytes())
        .format(format)
        .collect::<Result<_, _>>()
        .expect(file)
}

fn detect(text: &[u8]) -> Vec<Puzzle> {
    Reader::new(text)
        .collect::<Result<_, _>>()
        .expect("the format is detected")
}

pub fn all_puzzles() -> impl Iterator<Item = Puzzle> {
    FILES
        .into_iter()
        .flat_map(|(file, format, _)| open(file, format))
}

/// The lines under `== heading`.
fn section(opened: &str, heading: &str) -> Option<String> {
    let text = load(&format!("opened/{opened}.txt"));
    let (_, rest) = text.split_once(&format!("== {heading}\n"))?;
    rest.split("== ").next().map(str::to_owned)
}

fn write(puzzles: &[Puzzle], format: Format) -> String {
    let texts: Vec<String> = puzzles
        .iter()
        .map(|puzzle| puzzle.to_text(format).unwrap())
        .collect();
    texts.join(if matches!(format, Format::Dat | Format::Grid) {
        "\n"
    } else {
        ""
    })
}

/// Every solution of every puzzle, a line each.
fn solutions(puzzles: &[Puzzle]) -> String {
    (puzzles
        .iter()
        .flat_map(|puzzle| Solver::new().solutions(puzzle).take(2)))
    .map(|grid| format!("{}\n", json!(grid.unwrap().rows().collect::<Vec<_>>())))
    .collect()
}

/// A rule in the shape of JSON version 1, as a user sees it through `downcast_ref`.
fn seen(rule: &dyn Constraint) -> Json {
    let cells = names(rule.cells().iter().copied());
    if let Some(cage) = rule.downcast_ref::<Cage>() {
        let sign = match cage.operator() {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Equals => "=",
            Operator::Hidden => "?",
            Operator::AddOrMultiply => "?+*",
            Operator::Modulo => "%",
            Operator::Power => "^",
            Operator::Or => "|",
            other => panic!("{other:?} was not released"),
        };
        let text = cage.target().to_string();
        let target = text.parse::<i32>().map_or(json!(text), Json::from);
        let mut seen =
            json!({ "type": "cage", "operator": sign, "target": target, "cells": cells });
        if cage.is_distinct() {
            seen["distinct"] = true.into();
        }
        seen
    } else if let Some(given) = rule.downcast_ref::<Given>() {
        json!({ "type": "given", "cell": cells[0], "value": given.value() })
    } else if let Some(marks) = rule.downcast_ref::<Marks>() {
        json!({ "type": "marks", "cell": cells[0], "values": marks.values() })
    } else if let Some(pair) = rule.downcast_ref::<Adjacency>() {
        json!({ "type": if pair.is_adjacent() { "adjacent" } else { "apart" }, "cells": cells })
    } else if let Some(towers) = rule.downcast_ref::<Towers>() {
        let side = format!("{:?}", towers.side()).to_lowercase();
        json!({ "type": "towers", "side": side, "line": towers.line() + 1, "visible": towers.visible() })
    } else if rule.downcast_ref::<Inequality>().is_some() {
        json!({ "type": "greater", "cells": cells })
    } else {
        assert!(
            rule.downcast_ref::<Region>().is_some(),
            "{rule:?} was not released"
        );
        json!({ "type": "region", "cells": cells })
    }
}

fn names(cells: impl Iterator<Item = Cell>) -> Vec<String> {
    cells.map(|cell| cell.to_string()).collect()
}

/// A stored rule, or the regions that it stands for.
fn expand(rule: &Json, size: usize) -> Vec<Json> {
    let number = |json: &Json| json.as_u64().unwrap() as usize;
    let regions = |count, holds: &dyn Fn(usize, usize, usize) -> bool| {
        let region = |index| {
            let all = (0..size * size).map(|i| Cell::new(i / size, i % size));
            let inside = all.filter(|cell| holds(index, cell.row(), cell.column()));
            json!({ "type": "region", "cells": names(inside) })
        };
        (0..count).map(region).collect()
    };
    match rule["type"].as_str().unwrap() {
        "boxes" => {
            let (rows, columns) = (number(&rule["rows"]), number(&rule["columns"]));
            regions(size * size / (rows * columns), &|index, row, column| {
                row / rows * (size / columns) + column / columns == index
            })
        }
        "jigsaw" => regions(size, &|index, row, column| {
            number(&rule["pieces"][row * size + column]) == index
        }),
        "diagonals" => regions(2, &|index, row, column| {
            column == [row, size - 1 - row][index]
        }),
        _ => vec![rule.clone()],
    }
}

/// The puzzles have the rules of the stored JSON, as the same types and in the same order.
#[track_caller]
fn assert_rules(puzzles: &[Puzzle], opened: &str) {
    let documents = section(opened, "json").unwrap();
    assert_eq!(puzzles.len(), documents.lines().count(), "{opened}");
    for (puzzle, document) in puzzles.iter().zip(documents.lines()) {
        let document: Json = serde_json::from_str(document).unwrap();
        let rules = document["rules"].as_array().unwrap().iter();
        let expected: Vec<Json> = rules.flat_map(|rule| expand(rule, puzzle.size())).collect();
        assert_eq!(
            puzzle.constraints().map(seen).collect::<Vec<_>>(),
            expected,
            "{opened}"
        );
    }
}

#[test]
fn each_file_has_the_same_rules_and_solutions() {
    for (file, format, opened) in FILES {
        let puzzles = open(file, format);
        assert_rules(&puzzles, opened);
        assert_eq!(
            Some(solutions(&puzzles)),
            section(opened, "solutions"),
            "{file}"
        );
    }
}

#[test]
fn each_file_opens_under_the_name_of_its_format() {
    for (file, format, opened) in FILES {
        // A title above a cage grid is found only by detection.
        if file != "long-labels.dat" {
            assert_rules(&open_as(file, format), opened);
        }
    }
}

#[test]
fn each_written_file_is_the_same_and_opens_and_is_written_back() {
    for (file, stored_as, opened) in FILES {
        for format in [
            Format::Dat,
            Format::Line,
            Format::Grid,
            Format::Json,
            Format::Tatham,
        ] {
            let Some(written) = section(opened, format.name()) else {
                continue;
            };
            assert_eq!(write(&open(file, stored_as), format), written, "{file}");
            let reopened = detect(written.as_bytes());
            // Reading a cage grid puts its cages in reading order, which relabels these two.
            if format != Format::Dat || !["keywords", "killer-sumocue"].contains(&opened) {
                assert_eq!(write(&reopened, format), written, "{file}");
            }
            assert_eq!(
                Some(solutions(&reopened)),
                section(opened, "solutions"),
                "{file} as {format:?}"
            );
            if format == Format::Json {
                assert_rules(&reopened, opened);
            }
        }
    }
}

#[test]
fn a_file_opens_as_other_systems_save_it() {
    let text = load("operators.dat").replace('−', "–");
    let utf16 = || [0xfeff].into_iter().chain(text.encode_utf16());
    let windows_1252 = |character| {
        if character == '–' {
            0x96
        } else {
            character as u8
        }
    };
    for bytes in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16().flat_map(u16::to_le_bytes).collect(),
        utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(windows_1252).collect(),
    ] {
        assert_rules(&detect(&bytes), "operators");
    }
}
