//! Writes a string.

use std::collections::BTreeSet;

use super::item::{cell_name, line_name};
use super::named::{as_read, named};
use super::read::place_of;
use super::spelt::spelt_out;
use super::text::{Items, block, line};
use super::{codes, rules};
use crate::constraint::*;
use crate::format::error::WriteError;
use crate::format::setters::expect_digits;
use crate::format::setters::layout::Layout;
use crate::format::setters::table::name_in;
use crate::format::statements::statements;
use crate::puzzle::Puzzle;

const ADDRESS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/";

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
        let size = self.puzzle.size();
        let has_layout =
            (self.layout.as_ref()).is_some_and(|layout| jigsaw(layout, size).is_some());
        let named = named(&statement, size, has_layout)
            .filter(|_| !(is_copied && statement.is(&LITTLE_KILLER)));
        let Some(item) = named else {
            return spelt_out(rule, self.puzzle.value_set()).ok_or_else(refusal);
        };
        let is_repeat =
            place_of(&as_read(statement, size)).is_some_and(|place| !self.places.insert(place));
        Ok(vec![if is_repeat {
            block("And", &[item])
        } else {
            item
        }])
    }
}
