//! Writes a string. A rule that ISS lacks is spelt out in pairs and sums, where it can be.

use std::collections::BTreeSet;

use super::item::{cell_name, line_name};
use super::read::place_of;
use super::{codes, rules};
use crate::constraint::*;
use crate::format::error::WriteError;
use crate::format::setters::expect_digits;
use crate::format::setters::layout::Layout;
use crate::format::statements::statements;
use crate::grid::{Cell, Mask, Side, Value};
use crate::model::{Lowering, Operator, Primitive};
use crate::puzzle::Puzzle;

const ADDRESS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/";

/// ISS takes no larger weight in a sum.
const MAX_FACTOR: i64 = 100;

/// Items with their dots, all of which must hold.
type Items = Vec<String>;

pub(in crate::format) fn write_link(puzzle: &Puzzle) -> Result<String, WriteError> {
    let string = write(puzzle)?;
    Ok(format!("{ADDRESS}?q={}", string.replace('=', "%3D")))
}

pub(in crate::format) fn write(puzzle: &Puzzle) -> Result<String, WriteError> {
    expect_digits(puzzle)?;
    let (size, statements) = (puzzle.size(), statements(puzzle)?);
    let is_plain = |statement: &Statement| {
        let is_dot = statement.is(&WHITE) || statement.is(&BLACK);
        !(is_dot && statement.optional("value").is_some() || statement.entry.has(FieldKind::Rules))
    };
    let mut writer = Writer {
        puzzle,
        layout: Layout::of(puzzle),
        has_plain_marks: statements.iter().all(|statement| is_plain(statement)),
        places: BTreeSet::new(),
    };
    let (none, mut text) = (Layout::none(size), format!(".Shape~{size}x{size}"));
    let layout = writer.layout.as_ref().unwrap_or(&none);
    if *layout != Layout::usual(size) {
        text += if Layout::usual(size) == none {
            ""
        } else {
            ".NoBoxes"
        };
        text += &jigsaw(layout, size)
            .filter(|_| *layout != none)
            .unwrap_or_default();
    }
    let mut givens = String::new();
    let mut others = Vec::new();
    for statement in &statements {
        let items =
            match writer.global(statement) {
                Some(items) => items,
                None => statement
                    .rules()
                    .try_fold(Items::new(), |mut items, rule| {
                        if !writer.layout.as_ref().is_some_and(|layout| {
                            layout.states(rule) && jigsaw(layout, size).is_some()
                        }) {
                            items.extend(writer.rule(rule, false)?);
                        }
                        Ok(items)
                    })?,
            };
        for item in items {
            match item.strip_prefix(".~") {
                Some(given) => givens += &format!("~{given}"),
                None => others.push(item),
            }
        }
    }
    // A bare dot is nothing, and keeps an empty grid apart from the next line.
    Ok(format!("{text}.{givens}{}\n", others.concat()).replace("..", "."))
}

/// The item for a layout, unless its cells with no region would read as one.
fn jigsaw(layout: &Layout, size: usize) -> Option<String> {
    let labels = layout
        .labels
        .iter()
        .map(|label| label.map_or('x', line_name));
    (labels.clone().filter(|&label| label == 'x').count() != size)
        .then(|| format!(".Jigsaw~{}", String::from_iter(labels)))
}

fn item<T: ToString>(name: &str, arguments: impl IntoIterator<Item = T>, cells: &[Cell]) -> String {
    let arguments = arguments.into_iter().map(|argument| argument.to_string());
    let words = arguments.chain(cells.iter().copied().map(cell_name));
    words.fold(format!(".{name}"), |item, word| item + "~" + &word)
}

fn line(name: &str, cells: &[Cell]) -> String {
    item::<&str>(name, [], cells)
}

fn block(opener: &str, items: &[String]) -> String {
    format!(".{opener}{}.End", items.concat())
}

fn joined<T: ToString>(numbers: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join("_")
}

fn with_gaps(parts: &[Vec<Cell>]) -> String {
    let part = |cells: &Vec<Cell>| Vec::from_iter(cells.iter().copied().map(cell_name)).join("~");
    Vec::from_iter(parts.iter().map(part)).join("~-~")
}

fn name_in(table: &[(&'static str, &Entry)], statement: &Statement) -> Option<&'static str> {
    (table.iter().find(|(_, entry)| statement.is(entry))).map(|&(name, _)| name)
}

struct Writer<'p> {
    puzzle: &'p Puzzle,
    layout: Option<Layout>,
    /// Whether ISS's negative constraints would spare what ours do.
    has_plain_marks: bool,
    /// Those of the clues that a later one would replace.
    places: BTreeSet<String>,
}

impl Writer<'_> {
    /// The items for a rule of the whole grid, which ISS allows in no block.
    fn global(&self, statement: &Statement) -> Option<Items> {
        let items: &[&str] = match statement.entry.keyword {
            "diagonals" => &[".Diagonal~-1", ".Diagonal~1"],
            "diagonal+" => &[".Diagonal~1"],
            "diagonal-" => &[".Diagonal~-1"],
            "negative" if self.has_plain_marks && statement.word("of") == "kropki" => {
                &[".StrictKropki"]
            }
            "negative" if self.has_plain_marks && statement.word("of") == "xv" => &[".StrictXV"],
            "disjoint" if self.layout != Some(Layout::usual(self.puzzle.size())) => return None,
            _ => return Some(vec![line(name_in(rules::GLOBAL, statement)?, &[])]),
        };
        Some(items.iter().map(|&item| item.to_owned()).collect())
    }

    /// `is_copied` says whether the rule is inside a `Replicate`.
    fn rule(&mut self, rule: &dyn Constraint, is_copied: bool) -> Result<Items, WriteError> {
        let built_in = rule.built_in().0.expect("a user's own rule was refused");
        let statement = built_in.statement();
        let mut each = |parts: &[std::sync::Arc<dyn Constraint>], is_copied| {
            (parts.iter().map(|part| self.rule(part.as_ref(), is_copied)))
                .collect::<Result<Vec<Items>, _>>()
        };
        if statement.is(&OR) {
            let branch = |items: Items| {
                if items.len() == 1 {
                    items.concat()
                } else {
                    block("And", &items)
                }
            };
            return Ok(vec![block(
                "Or",
                &Vec::from_iter(each(rule.parts(), is_copied)?.into_iter().map(branch)),
            )]);
        }
        // Copies of a rule that depends on its place are not alike.
        if statement.is(&REPLICATE) && !built_in.needs_fitting() {
            let (anchors, size) = (statement.cells("cells"), self.puzzle.size());
            let copies = rule.parts().chunks(statement.rules("rules").len());
            let (origin, first) = anchors
                .iter()
                .zip(copies)
                .min_by_key(|&(anchor, _)| anchor)
                .expect("it has a copy");
            let code = codes::write_set(
                anchors
                    .iter()
                    .map(|anchor| anchor.index(size) - origin.index(size)),
            );
            let items = (first.iter().map(|part| self.rule(part.as_ref(), true)))
                .collect::<Result<Vec<Items>, _>>()?;
            return Ok(vec![block(
                &format!("Replicate~{code}~{}", cell_name(*origin)),
                &items.concat(),
            )]);
        }
        if built_in.is_all_its_parts() {
            return Ok(each(rule.parts(), is_copied)?.concat());
        }
        let refusal =
            || WriteError::new(built_in.obstacle(&statement, &|value| self.puzzle.symbol(value)));
        let named = self
            .named(&statement)
            .filter(|_| !(is_copied && statement.is(&LITTLE_KILLER)));
        let Some(item) = named else {
            return self.spelt_out(rule).ok_or_else(refusal);
        };
        let is_repeat =
            place_of(&self.as_read(statement)).is_some_and(|place| !self.places.insert(place));
        Ok(vec![if is_repeat {
            block("And", &[item])
        } else {
            item
        }])
    }

    /// A clue that may stand at either end of its line, at the end that ISS knows.
    fn as_read(&self, mut statement: Statement) -> Statement {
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
                .filter_map(|end| rules::diagonal_from(end, self.puzzle.size()));
            let same = known.find(|known| known.len() == cells.len() && cells.contains(&known[1]));
            statement.set("cells", Argument::Cells(same.unwrap_or(cells.to_vec())));
        }
        statement
    }

    /// The item that has the same meaning as a statement, if there is one.
    fn named(&self, statement: &Statement) -> Option<String> {
        let (size, cells) = (self.puzzle.size(), || statement.cells("cells"));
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
            let has_layout = self
                .layout
                .as_ref()
                .is_some_and(|layout| jigsaw(layout, size).is_some());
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
                (Some(name), Side::Left | Side::Top) => {
                    item(name, [place, clue, String::new()], &[])
                }
                (Some(name), _) => item(name, [place, String::new(), clue], &[]),
            });
        }
        match statement.entry.keyword {
            "distinct" => Some(item("Cage", [0], cells())),
            "cage"
                if statement.flag("distinct")
                    && statement.operator("operator") == Operator::Add =>
            {
                let total = statement.target("target").clamped();
                (1..=i64::from(i32::MAX))
                    .contains(&total)
                    .then(|| item("Cage", [total], cells()))
            }
            "littlekiller" if cells().len() > 1 => {
                let first = self.as_read(statement.clone()).cells("cells")[0];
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

    /// The items for a rule's primitives, if ISS has each of them.
    fn spelt_out(&self, rule: &dyn Constraint) -> Option<Items> {
        let (values, mut items) = (self.puzzle.value_set(), Some(Items::new()));
        let mut last_key = String::new();
        let sink = &mut |primitive: &Primitive<'_>| {
            let Some((items, mut own)) = items.as_mut().zip(self.primitive(primitive)) else {
                return items = None;
            };
            // Pairs with one table share an item.
            let key = own[0]
                .strip_prefix(".Pair~")
                .and_then(|rest| rest.split('~').next())
                .unwrap_or("")
                .to_owned();
            match items
                .last_mut()
                .filter(|_| !key.is_empty() && key == last_key)
            {
                Some(last) => *last += &format!("~{}", &own[0][".Pair~".len() + key.len()..]),
                None => items.append(&mut own),
            }
            last_key = key;
        };
        rule.state_primitives(&mut Lowering::new(values, &rule, sink));
        items
    }

    fn primitive(&self, primitive: &Primitive<'_>) -> Option<Items> {
        let (size, cells) = (self.puzzle.size(), primitive.cells());
        let sum = |total: i64, weights: &[i64]| {
            let weighted = format!("{total}_=_{}", joined(weights));
            let first = if weights.iter().all(|&weight| weight == 1) {
                total.to_string()
            } else {
                weighted
            };
            let fits = total.abs() <= i32::MAX.into()
                && weights.iter().all(|weight| weight.abs() <= MAX_FACTOR);
            fits.then(|| item("Sum", [first], cells))
        };
        Some(match primitive {
            Primitive::Domain(_, 0) => vec![block("Or", &[])],
            Primitive::Domain(cell, digits) => {
                vec![format!(
                    ".~{}_{}",
                    cell_name(*cell),
                    joined(digits.digits().map(|digit| digit + 1))
                )]
            }
            Primitive::AllDifferent(_) => vec![line("AllDifferent", cells)],
            Primitive::Cage(cage) if cage.operator() == Operator::Add => {
                let distinct = cage.is_distinct().then(|| line("AllDifferent", cells));
                [sum(cage.target().clamped(), &[])?]
                    .into_iter()
                    .chain(distinct)
                    .collect()
            }
            Primitive::Linear(linear) => vec![sum(linear.total(), linear.weights())?],
            _ if cells.len() == 2 => {
                let holds = |bit: &usize| {
                    primitive.holds(
                        &[(bit / size) as u8, (bit % size) as u8],
                        self.puzzle.value_set(),
                    )
                };
                vec![item(
                    "Pair",
                    [codes::write_set((0..size * size).filter(holds))],
                    cells,
                )]
            }
            _ => return None,
        })
    }
}
