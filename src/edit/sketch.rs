//! A clue as a setter draws it, to and from its statement.

use std::collections::BTreeMap;
use std::ops::Range;

use super::inputs;
use super::tool::{CLUE, Gesture, Tool};
use crate::constraint::{Argument, FieldKind, Role, Statement};
use crate::format::{CageClue, PuzzleStatement};
use crate::grid::{Cell, Side};
use crate::model::Operator;
use crate::puzzle::Puzzle;

/// What a setter picks and types to make one clue.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sketch {
    /// The kind of rule.
    pub tool: Tool,
    /// The cells, in the order in which they were picked. Only [`Gesture::Lists`] has several lists.
    pub lists: Vec<Vec<Cell>>,
    /// The text of each of the tool's [inputs](Tool::inputs), by name. One that is absent is empty.
    pub inputs: BTreeMap<String, String>,
    /// For a tool that [gathers clues](Tool::gathers_clues), their places in
    /// [`Editor::clues`](crate::Editor::clues).
    pub clues: Vec<usize>,
}

/// One of [`Editor::clues`](crate::Editor::clues).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawnClue {
    /// What messages call it, such as `the 12× cage at r1c2`.
    pub name: String,
    /// The cells that it is about. A rule of the whole grid has none.
    pub cells: Vec<Cell>,
    /// Its places in [`Puzzle::constraints`]. Boxes are one clue and many rules.
    pub constraints: Range<usize>,
    /// What draws it again, apart from any clues that it is made of.
    pub sketch: Sketch,
}

impl Sketch {
    /// A sketch with one list of cells and no inputs.
    pub fn new(tool: Tool, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            tool,
            lists: vec![cells.into_iter().collect()],
            inputs: BTreeMap::new(),
            clues: Vec::new(),
        }
    }

    /// Gives an input its text.
    #[must_use]
    pub fn with(mut self, name: &str, text: &str) -> Self {
        self.inputs.insert(name.to_owned(), text.to_owned());
        self
    }

    fn input(&self, name: &str) -> &str {
        self.inputs.get(name).map_or("", |text| text.trim())
    }

    /// Its statement in `puzzle`, with these `parts` if it takes any, or what is amiss.
    pub(super) fn statement(
        &self,
        puzzle: &Puzzle,
        parts: &[Statement],
    ) -> Result<Statement, String> {
        let (entry, size) = (self.tool.0, puzzle.size());
        let cells = self.lists.concat();
        self.check_cells(&cells, size)?;
        let lists = Vec::from_iter(self.lists.iter().filter(|list| !list.is_empty()).cloned());
        let fields = entry.fields.iter();
        let wanted = fields.filter(|(_, kind)| *kind == FieldKind::Cells).count();
        if wanted > 1 && lists.len() != wanted {
            return Err(format!("pick {wanted} lists of cells"));
        }
        let mut unused = lists.iter().cloned();
        let mut arguments = Vec::new();
        for &(name, kind) in entry.fields {
            arguments.push(match kind {
                FieldKind::Cell => Argument::Cell(cells[0]),
                FieldKind::Cells if wanted > 1 => {
                    Argument::Cells(unused.next().unwrap_or_default())
                }
                FieldKind::Cells | FieldKind::TwoCells => {
                    Argument::Cells(cells[usize::from(entry.has(FieldKind::Cell))..].to_vec())
                }
                FieldKind::Parts => Argument::Parts(lists.clone()),
                FieldKind::Pieces => Argument::Pieces(pieces(&lists, size)),
                FieldKind::Side => Argument::Side(outside(&cells, size)?.0),
                FieldKind::Line => Argument::Line(outside(&cells, size)?.1),
                FieldKind::Rules if parts.is_empty() => return Err("pick its clues first".into()),
                FieldKind::Rules => Argument::Rules(parts.to_vec()),
                FieldKind::Operator => {
                    let unstated = match self.input("distinct") {
                        "" => Operator::unstated(cells.len()),
                        _ => Operator::Add,
                    };
                    Argument::Operator(self.cage_clue()?.operator().unwrap_or(unstated))
                }
                FieldKind::Target if entry.has(FieldKind::Operator) => {
                    Argument::Target(self.cage_clue()?.target())
                }
                _ => inputs::read((name, kind), self.input(name), puzzle)?,
            });
        }
        Ok(Statement::new(entry, arguments))
    }

    fn check_cells(&self, cells: &[Cell], size: usize) -> Result<(), String> {
        if let Some(cell) = cells.iter().find(|cell| !cell.is_inside(size)) {
            return Err(format!("{cell} is outside the grid"));
        }
        match (self.tool.gesture(), cells.len()) {
            (Gesture::Whole, _) | (Gesture::Cell, 1) | (Gesture::Pair, 2) => Ok(()),
            (Gesture::Cell, _) => Err("pick one cell".to_owned()),
            (Gesture::Pair, _) => Err("pick two cells".to_owned()),
            (_, 0) => Err("pick its cells first".to_owned()),
            _ => Ok(()),
        }
    }

    fn cage_clue(&self) -> Result<CageClue, String> {
        match self.input(CLUE) {
            "" => Err(inputs::missing(CLUE)),
            text => text.parse::<CageClue>().map_err(|error| error.to_string()),
        }
    }

    fn of(statement: &Statement, puzzle: &Puzzle) -> Self {
        let (mut sketch, size) = (Self::new(Tool(statement.entry), []), puzzle.size());
        let mut lists = Vec::new();
        for (&(name, _), argument) in statement.entry.fields.iter().zip(&statement.arguments) {
            match argument {
                Argument::Cell(cell) => lists.push(vec![*cell]),
                Argument::Cells(cells) => lists.push(cells.clone()),
                Argument::Parts(parts) => lists.clone_from(parts),
                Argument::Pieces(pieces) => {
                    lists = vec![Vec::new(); size];
                    (puzzle.cells().zip(pieces)).for_each(|(cell, &piece)| lists[piece].push(cell));
                }
                Argument::Side(side) => {
                    let sight = side.line_of_sight(size, statement.line("line"));
                    lists.push(sight.take(2).collect());
                }
                Argument::Target(target) if statement.entry.has(FieldKind::Operator) => {
                    let sign = statement.operator("operator").typed_sign();
                    sketch = sketch.with(CLUE, &format!("{target}{sign}"));
                }
                typed => (sketch.inputs)
                    .extend(inputs::written(typed, puzzle).map(|text| (name.to_owned(), text))),
            }
        }
        sketch.lists = match sketch.tool.gesture() {
            Gesture::Lists => lists,
            _ => vec![lists.concat()],
        };
        sketch
    }
}

impl DrawnClue {
    pub(super) fn new(statement: &PuzzleStatement<'_>, puzzle: &Puzzle) -> Self {
        let (sketch, first) = (Sketch::of(statement, puzzle), statement.indices.start);
        let is_whole = statement.indices.len() != 1
            || puzzle.rule(first).role() == Role::Global
            || statement.entry.fields.is_empty();
        let (name, cells) = match is_whole {
            true => {
                let words = sketch
                    .inputs
                    .iter()
                    .map(|(name, text)| format!(", {name} {text}"));
                (
                    sketch.tool.name().to_owned() + &String::from_iter(words),
                    Vec::new(),
                )
            }
            false => (
                puzzle.name_rule(first),
                Cell::deduplicated(puzzle.rule(first).cells()).0,
            ),
        };
        Self {
            name,
            cells,
            constraints: statement.indices.clone(),
            sketch,
        }
    }
}

/// The piece of each cell. Those that are in no list make one more.
fn pieces(lists: &[Vec<Cell>], size: usize) -> Vec<usize> {
    let piece = |cell| lists.iter().position(|list| list.contains(&cell));
    (Cell::all(size).map(|cell| piece(cell).unwrap_or(lists.len()))).collect()
}

/// The side and the line whose clue stands before these cells.
fn outside(cells: &[Cell], size: usize) -> Result<(Side, usize), String> {
    let places = Side::ALL.map(|side| match side {
        Side::Top | Side::Bottom => (side, cells[0].column()),
        Side::Left | Side::Right => (side, cells[0].row()),
    });
    let mut fitting = places.into_iter().filter(|&(side, line)| {
        (side.line_of_sight(size, line).take(cells.len())).eq(cells.iter().copied())
    });
    match (fitting.next(), fitting.next()) {
        (Some(place), None) => Ok(place),
        (Some(_), Some(_)) => {
            Err("at a corner, also pick the next cell of the clue's row or column".into())
        }
        (None, _) => Err("pick the cell at the edge, next to where the clue stands".into()),
    }
}
