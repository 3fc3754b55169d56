//! The rules that ISS has a name for, as the writer spells them.

use std::collections::BTreeSet;

use super::item::{cell_name, line_name};
use super::text::{block, item, joined, line, with_gaps};
use super::{codes, rules};
use crate::constraint::*;
use crate::format::setters::table::name_in;
use crate::grid::{Cell, Side, Value};
use crate::model::Operator;

/// A clue that may stand at either end of its line, at the end that ISS knows.
pub(super) fn as_read(mut statement: Statement, size: usize) -> Statement {
    if statement.is(&SANDWICH) {
        let is_row = matches!(statement.side("side"), Side::Left | Side::Right);
        statement.set(
            "side",
            Argument::Side(if is_row { Side::Left } else { Side::Top }),
        );
    } else if statement.is(&LITTLE_KILLER) {
        let cells = statement.cells("cells");
        // A long diagonal is known only by its upper end.
        let mut ends = [cells[0], cells[cells.len() - 1]];
        ends.sort_unstable();
        let mut known = ends
            .into_iter()
            .filter_map(|end| rules::diagonal_from(end, size));
        let same = known.find(|known| known.len() == cells.len() && cells.contains(&known[1]));
        statement.set("cells", Argument::Cells(same.unwrap_or(cells.to_vec())));
    }
    statement
}

/// The item that has the same meaning as a statement, if there is one. `has_layout` says whether
/// ISS knows the puzzle's boxes or pieces.
pub(super) fn named(statement: &Statement, size: usize, has_layout: bool) -> Option<String> {
    let cells = || statement.cells("cells");
    let key = |allows: &dyn Fn(Value, Value) -> bool| {
        codes::write_set(
            (0..size * size)
                .filter(|bit| allows((bit / size) as Value + 1, (bit % size) as Value + 1)),
        )
    };
    // ISS refuses some lines that come back to a cell, and reads others in its own way.
    let may_revisit = [
        &ARROW,
        &DOUBLE_ARROW,
        &PAIRS,
        &REGEX,
        &SUM,
        &WEIGHTED,
        &WHISPER,
    ];
    let revisits = statement.entry.has(FieldKind::Cells)
        && !statement.is(&PILL)
        && Cell::first_repeat(cells()).is_some();
    if revisits && !may_revisit.iter().any(|entry| statement.is(entry)) {
        return None;
    }
    if let Some(name) = name_in(rules::LINES, statement) {
        let is_same = match name {
            "Between" => cells().len() > 2,
            "Entropic" => size == 9,
            "RegionSumLine" => has_layout,
            "Thermo" => !statement.flag("slow"),
            _ => true,
        };
        return (is_same && cells().len() > 1).then(|| line(name, cells()));
    }
    if let Some(name) = name_in(rules::NUMBERED_LINES, statement) {
        let (field, usual) = match name {
            "Lockout" => ("difference", size / 2),
            "Modular" => ("modulus", 3),
            _ => ("difference", size.div_ceil(2)),
        };
        return (cells().len() > 1)
            .then(|| item(name, [statement.optional(field).unwrap_or(usual)], cells()));
    }
    if let Some(name) = name_in(rules::EDGES, statement) {
        let is_usual =
            !statement.entry.has(FieldKind::Optional) || statement.optional("value").is_none();
        return (is_usual && cells()[0].is_beside(cells()[1])).then(|| line(name, cells()));
    }
    if let [
        Argument::Side(side),
        Argument::Line(index),
        Argument::Number(clue),
    ] = statement.arguments[..]
    {
        let is_row = matches!(side, Side::Left | Side::Right);
        let (place, clue) = (
            format!("{}{}", if is_row { 'R' } else { 'C' }, line_name(index)),
            clue.to_string(),
        );
        return Some(match (name_in(rules::OUTSIDE, statement), side) {
            (None, _) => item("Sandwich", [clue, place], &[]),
            (Some(name), Side::Left | Side::Top) => item(name, [place, clue, String::new()], &[]),
            (Some(name), _) => item(name, [place, String::new(), clue], &[]),
        });
    }
    match statement.entry.keyword {
        "distinct" => Some(item("Cage", [0], cells())),
        "cage" if statement.flag("distinct") && statement.operator("operator") == Operator::Add => {
            let total = statement.target("target").clamped();
            (1..=i64::from(i32::MAX))
                .contains(&total)
                .then(|| item("Cage", [total], cells()))
        }
        "littlekiller" if cells().len() > 1 => {
            let first = as_read(statement.clone(), size).cells("cells")[0];
            Some(item(
                "LittleKiller",
                [statement.target("total").clamped()],
                &[first],
            ))
        }
        "pill" => {
            let pill = statement.cells("pill");
            let is_readable = pill
                .windows(2)
                .all(|step| matches!(step[0].way_to(step[1]), [0, 1] | [1, 0 | 1]));
            (is_readable && pill.len() <= 3).then(|| {
                item(
                    "PillArrow",
                    [pill.len()],
                    &[pill, statement.cells("shaft")].concat(),
                )
            })
        }
        "nabner" if cells().len() > 1 => Some(item(
            "PairX",
            [key(&|a, b| a.abs_diff(b) > 1), "_nabner".into()],
            cells(),
        )),
        "pairs" => {
            let table = BTreeSet::from_iter(
                statement
                    .tuples("pairs")
                    .iter()
                    .map(|pair| (pair[0], pair[1])),
            );
            let is_symmetric = table.iter().all(|&(a, b)| table.contains(&(b, a)));
            let name = if statement.flag("all") {
                "PairX"
            } else {
                "Pair"
            };
            (!revisits && (is_symmetric || name == "Pair"))
                .then(|| item(name, [key(&|a, b| table.contains(&(a, b)))], cells()))
        }
        "index" if statement.word("of") != "box" => Some(item(
            "Indexing",
            [if statement.word("of") == "row" {
                "R"
            } else {
                "C"
            }],
            cells(),
        )),
        "quad" => Some(
            line("Quad", &[statement.cell("cell")])
                + &item("", statement.values("values"), &[])[1..],
        ),
        "contains" => {
            let name = if statement.flag("exactly") {
                "ContainExact"
            } else {
                "ContainAtLeast"
            };
            Some(item(name, [joined(statement.values("values"))], cells()))
        }
        "countdistinct" => Some(item(
            "CountDistinct",
            [cell_name(statement.cell("count"))],
            cells(),
        )),
        "equalsums" => Some(item("EqualSum", [with_gaps(statement.parts("parts"))], &[])),
        "samevalues" if Cell::first_repeat(&statement.parts("parts").concat()).is_none() => {
            Some(item(
                "SameValues",
                [statement.parts("parts").len()],
                &statement.parts("parts").concat(),
            ))
        }
        "regex" => Some(item(
            "Regex",
            [codes::write_pattern(statement.text("pattern"))],
            cells(),
        )),
        "automaton" => Some(match codes::write_automaton(statement, size)? {
            code if code.is_empty() => block("Or", &[]),
            code => item("NFA", [code, with_gaps(statement.parts("parts"))], &[]),
        }),
        _ => None,
    }
}
