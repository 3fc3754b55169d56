//! Reads a string: the shape of its grid, and the blocks in which its items nest.

use std::collections::BTreeSet;
use std::slice;

use super::item::Item;
use super::{codes, rules};
use crate::constraint::{
    Argument, LITTLE_KILLER, MARKS, MAX_NESTING, MAX_WEIGHT, OR, QUAD, REGION, REPLICATE,
    Statement, too_heavy,
};
use crate::format::error::{ParseError, quoted};
use crate::format::setters::MAX_SIZE;
use crate::format::setters::layout::{Layout, classes};
use crate::format::text_line::TextLine;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

/// The items that say what the grid is, and the one that only steers ISS's search.
const OF_THE_GRID: [&str; 4] = ["Shape", "NoBoxes", "Jigsaw", "SearchPriority"];

/// An item of a block, and the statements that it makes, all of which must hold.
type Made<'i> = (&'i Item<'i>, Vec<Statement>);

pub(in crate::format) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let without_spaces =
        |line: &TextLine| line.unwrapped(&line.text.split_whitespace().collect::<String>());
    let lines: Vec<TextLine> = lines.iter().map(without_spaces).collect();
    if !lines[0].text.starts_with('.') {
        return Err(lines[0].error("expected an ISS string, which starts with a `.`"));
    }
    let mut items = Vec::new();
    for line in &lines {
        for text in line.text.split('.').filter(|text| !text.is_empty()) {
            let mut words = text.split('~');
            let name = words.next().unwrap_or(text);
            items.push(Item {
                line,
                name,
                arguments: words.collect(),
                size: 0,
            });
        }
    }
    let size = size_of(&items)?;
    items.iter_mut().for_each(|item| item.size = size);

    let mut reader = Blocks {
        items: items.iter(),
        spent: 0,
    };
    let mut made = reader.block(None, 0)?;
    let mut puzzle = Puzzle::new(size).expect("the size was checked");
    let has_boxes = !items.iter().any(|item| item.name == "NoBoxes")
        && Layout::usual(size) != Layout::none(size);
    if has_boxes {
        let boxes = Layout::usual(size).statements();
        puzzle
            .add_statement(&boxes[0])
            .expect("the usual boxes tile the grid");
    }
    for (item, statements) in &mut made {
        match item.name {
            "Jigsaw" if has_boxes => *statements = jigsaw(item)?.pieces(),
            "Jigsaw" => *statements = jigsaw(item)?.statements(),
            "DisjointSets" if !has_boxes => *statements = disjoint_without_boxes(item)?,
            _ => {}
        }
        for statement in statements {
            let added = puzzle.stating(item.line.number, |puzzle| puzzle.add_statement(statement));
            added.map_err(|error| item.error(error))?;
        }
    }
    Ok(puzzle)
}

fn size_of(items: &[Item<'_>]) -> Result<usize, ParseError> {
    let mut size = None;
    for item in items.iter().filter(|item| item.name == "Shape") {
        let [shape, range] = item.at_most()?;
        let sides = if shape.is_empty() {
            Some(("9", "9"))
        } else {
            shape.split_once('x')
        };
        let own = (sides.filter(|(rows, columns)| rows == columns))
            .and_then(|(rows, _)| rows.parse().ok())
            .filter(|own| (1..=MAX_SIZE).contains(own))
            .ok_or_else(|| {
                item.expected(&format!("a square up to {MAX_SIZE}x{MAX_SIZE}"), shape)
            })?;
        if ![String::new(), own.to_string(), format!("1-{own}")].contains(&range.to_owned()) {
            return Err(item.expected(&format!("the digits 1-{own}"), range));
        }
        if size.replace(own).is_some_and(|earlier| earlier != own) {
            return Err(item.error("the string has another `Shape` before this one"));
        }
    }
    Ok(size.unwrap_or(9))
}

fn jigsaw(item: &Item<'_>) -> Result<Layout, ParseError> {
    let (size, labels) = (
        item.size,
        item.arguments.last().copied().unwrap_or(&item.name[..0]),
    );
    let (mut pieces, is_whole) = (
        classes(labels.chars().map(Some), size),
        labels.chars().count() == size * size,
    );
    // One class of another size is the cells with no region.
    if let Some(rest) = pieces.iter().position(|piece| piece.len() != size) {
        pieces.remove(rest);
    }
    (Layout::new(size, &pieces).filter(|_| is_whole)).ok_or_else(|| {
        item.expected(
            &format!("a label for each cell, and {size} cells in each piece"),
            labels,
        )
    })
}

/// ISS goes by the usual boxes even where they are no rule.
fn disjoint_without_boxes(item: &Item<'_>) -> Result<Vec<Statement>, ParseError> {
    let boxes = classes(Layout::usual(item.size).labels.into_iter(), item.size);
    if boxes.is_empty() {
        return Err(item.error("`DisjointSets` needs a size that has boxes"));
    }
    let set = |place: usize| {
        Statement::on(
            &REGION,
            &Vec::from_iter(boxes.iter().map(|cells| cells[place])),
        )
    };
    Ok((0..item.size).map(set).collect())
}

struct Blocks<'i> {
    items: slice::Iter<'i, Item<'i>>,
    /// The size of the statements so far.
    spent: usize,
}

impl<'i> Blocks<'i> {
    /// The items up to the `End` of the `opener`, or of the whole string.
    fn block(
        &mut self,
        opener: Option<&Item<'_>>,
        depth: usize,
    ) -> Result<Vec<Made<'i>>, ParseError> {
        let mut made = Vec::new();
        loop {
            let item = match (self.items.next(), opener) {
                (None, None) => break,
                (None, Some(opener)) => {
                    return Err(opener.error(format!("{} has no `End`", quoted(opener.name))));
                }
                (Some(item), Some(_)) if item.name == "End" => break,
                (Some(item), _) => item,
            };
            let statements = match item.name {
                "End" => return Err(item.error("this `End` closes nothing")),
                "Or" | "And" | "Replicate" if depth == MAX_NESTING => {
                    return Err(item.error(format!("rules may nest at most {MAX_NESTING} deep")));
                }
                "Or" | "And" | "Replicate" => composite(item, self.block(Some(item), depth + 1)?)?,
                name if OF_THE_GRID.contains(&name) && opener.is_some() => {
                    return Err(
                        item.error(format!("{} cannot stand inside another rule", quoted(name)))
                    );
                }
                name if OF_THE_GRID.contains(&name) => Vec::new(),
                _ => self.paid(item, rules::statements(item)?)?,
            };
            made.push((item, statements));
        }
        if opener.is_none_or(|opener| opener.name != "Or") {
            keep_last_clues(&mut made);
        }
        Ok(made)
    }

    /// A short string can make huge statements, long before a puzzle could weigh their rules.
    fn paid(
        &mut self,
        item: &Item<'_>,
        statements: Vec<Statement>,
    ) -> Result<Vec<Statement>, ParseError> {
        let size = |argument: &Argument| match argument {
            Argument::Tuples(tuples) => tuples.len(),
            Argument::Text(text) => text.len(),
            _ => 1,
        };
        self.spent += (statements.iter().flat_map(|statement| &statement.arguments))
            .map(size)
            .sum::<usize>();
        match self.spent <= 4 * MAX_WEIGHT {
            true => Ok(statements),
            false => Err(item.error(too_heavy())),
        }
    }
}

/// What an outside clue or a quad shares with a later one that replaces it.
pub(super) fn place_of(statement: &Statement) -> Option<String> {
    let keyword = statement.entry.keyword;
    match &statement.arguments[..] {
        [Argument::Side(side), Argument::Line(line), _] => {
            Some(format!("{keyword} {side:?} {line}"))
        }
        [Argument::Cell(cell), _] if statement.is(&QUAD) => Some(format!("{keyword} {cell}")),
        [_, Argument::Cells(cells)] if statement.is(&LITTLE_KILLER) => {
            Some(format!("{keyword} {}", cells[0]))
        }
        _ => None,
    }
}

fn keep_last_clues(made: &mut [Made<'_>]) {
    let mut taken = BTreeSet::new();
    for (item, statements) in made.iter_mut().rev() {
        if !matches!(item.name, "Or" | "And" | "Replicate") {
            statements
                .retain(|statement| place_of(statement).is_none_or(|place| taken.insert(place)));
        }
    }
}

/// What a block of `Or`, `And` or `Replicate` says. No statement at all always holds.
fn composite(item: &Item<'_>, made: Vec<Made<'_>>) -> Result<Vec<Statement>, ParseError> {
    let branches = made.into_iter().map(|(_, statements)| statements);
    if item.name != "Replicate" {
        item.at_most::<0>()?;
    }
    if item.name == "Or" {
        let branches = branches.map(|all| (!all.is_empty()).then(|| Statement::all_of(all)));
        return Ok(Vec::from_iter(branches.collect::<Option<Vec<_>>>().map(
            |branches| match branches.is_empty() {
                true => Statement::new(
                    &MARKS,
                    [
                        Argument::Cell(Cell::new(0, 0)),
                        Argument::Values(Vec::new()),
                    ],
                ),
                false => Statement::new(&OR, [Argument::Rules(branches)]),
            },
        )));
    }
    let all: Vec<Statement> = branches.flatten().collect();
    if item.name == "And" || all.is_empty() {
        return Ok(all);
    }
    let (size, [code, origin]) = (item.size, item.at_most()?);
    let origin = if origin.is_empty() {
        Cell::new(0, 0)
    } else {
        item.cell(origin)?
    };
    let anchor =
        |steps: usize| Some(origin.index(size) + steps).filter(|&index| index < size * size);
    let anchors: Vec<Cell> = codes::read_set(code)
        .and_then(|steps| {
            steps
                .into_iter()
                .map(|steps| Some(Cell::from_index(anchor(steps)?, size)))
                .collect()
        })
        .ok_or_else(|| item.expected("a set of cells of the grid", code))?;
    let Some(&first) = anchors.first() else {
        return Ok(Vec::new());
    };
    let moved = all
        .iter()
        .map(|statement| statement.moved(origin.way_to(first), size));
    let rules = moved
        .collect::<Result<_, _>>()
        .map_err(|reason| item.error(format!("in the copy at {first}, {reason}")))?;
    Ok(vec![Statement::new(
        &REPLICATE,
        [Argument::Cells(anchors), Argument::Rules(rules)],
    )])
}
