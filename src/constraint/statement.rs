//! A rule as files state it: a keyword and its arguments.
//!
//! The readers and writers know each [`FieldKind`], and so need not know the rules.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::Constraint;
use super::error::PuzzleError;
use crate::grid::{Cell, Side, Value};
use crate::model::{Operator, Target};

/// What one statement makes: a rule, or a group of them such as a Sudoku's boxes.
pub(crate) type Rules = SmallVec<[Arc<dyn Constraint>; 1]>;

pub(crate) fn one_rule(rule: impl Constraint) -> Result<Rules, PuzzleError> {
    Ok(smallvec![Arc::new(rule) as _])
}

pub(crate) fn group(rules: impl IntoIterator<Item: Constraint>) -> Result<Rules, PuzzleError> {
    Ok((rules.into_iter().map(|rule| Arc::new(rule) as _)).collect())
}

/// The fields of a rule that has nothing but its cells.
pub(crate) const CELLS: &[Field] = &[("cells", FieldKind::Cells)];

/// The deepest that rules may lie inside others.
pub(crate) const MAX_NESTING: usize = 32;

/// A keyword in the registry.
#[derive(Debug)]
pub(crate) struct Entry {
    /// In lower case. It starts a line of a cage grid, and is the `type` in JSON.
    pub(crate) keyword: &'static str,
    /// What setters call it, on its tool.
    pub(crate) name: &'static str,
    pub(crate) formats: Formats,
    /// In the order of JSON. A keyword line has its flags first, and `/` after a list that another
    /// field follows.
    pub(crate) fields: &'static [Field],
    /// A line of a cage grid, for messages and the docs.
    pub(crate) example: &'static str,
    /// Sentences for the docs, with no full stop at the end. Its tool shows those that quote no
    /// keyword line, which is to say those with no backtick.
    pub(crate) meaning: &'static str,
    /// Makes the rules for a grid of the given size. The puzzle then checks their cells and calls
    /// [`Constraint::validate`], so the arguments may be out of range here.
    pub(crate) build: fn(&Statement, usize) -> Result<Rules, PuzzleError>,
}

impl Entry {
    pub(crate) fn has(&self, kind: FieldKind) -> bool {
        self.fields.iter().any(|&(_, other)| other == kind)
    }
}

/// The formats that know a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Formats {
    Both,
    /// It is another way to type a rule, and is never written.
    Dat,
    /// The cage grid has a notation of its own for it.
    Json,
}

/// An argument's name in JSON, and its kind.
type Field = (&'static str, FieldKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldKind {
    Cell,
    /// One or more.
    Cells,
    TwoCells,
    /// One of the puzzle's values, which a keyword line writes in the puzzle's symbols.
    Value,
    /// None or more.
    Values,
    /// A whole number from 0.
    Number,
    /// A number that cannot be 0, so that `0` may stand for no clue after a `Line`.
    Count,
    Operator,
    /// Any integer below 2¹²⁸ in size.
    Target,
    /// Off unless it is stated. On a keyword line it is the field's name.
    Flag,
    Side,
    /// A row or column. It comes between a `Side` and a last `Number` or `Count`, and a keyword
    /// line lists that clue for the whole side: `towers top 2 . 1 3`.
    Line,
    /// A piece for each cell, in reading order. It is the rows below a keyword line.
    Pieces,
    /// A `Number` that may be left out. Cells must follow it.
    Optional,
    /// One of these.
    Word(&'static [&'static str]),
    /// Any characters but spaces.
    Text,
    /// None or more, each with or without a sign.
    Integers,
    /// None or more lists of integers. A keyword line joins those of one list by colons: `1:3 2:4`.
    Tuples,
    /// One or more lists of cells, with `/` between them on a keyword line. It is the last field.
    Parts,
    /// Other statements. They are the lines below a keyword line, up to its `end`.
    Rules,
}

impl FieldKind {
    /// Whether a keyword line needs `/` to show where it ends.
    pub(crate) fn is_list(self) -> bool {
        matches!(
            self,
            Self::Cells | Self::Values | Self::Integers | Self::Tuples
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Argument {
    Cell(Cell),
    /// Also for `TwoCells`.
    Cells(Vec<Cell>),
    Value(Value),
    Values(Vec<Value>),
    /// Also for a `Count`.
    Number(usize),
    Operator(Operator),
    Target(Target),
    Flag(bool),
    Side(Side),
    /// From zero.
    Line(usize),
    Pieces(Vec<usize>),
    Optional(Option<usize>),
    Word(&'static str),
    Text(String),
    Integers(Vec<i32>),
    Tuples(Vec<Vec<i32>>),
    Parts(Vec<Vec<Cell>>),
    Rules(Vec<Statement>),
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) entry: &'static Entry,
    /// One for each of the entry's fields.
    pub(crate) arguments: Vec<Argument>,
}

/// Defines a method for each kind of argument, which takes the name of its field.
macro_rules! getters {
    ($($name:ident: $variant:ident($argument:ident) -> $type:ty = $result:expr;)*) => {$(
        pub(crate) fn $name(&self, field: &str) -> $type {
            match self.get(field) {
                Argument::$variant($argument) => $result,
                other => panic!("`{field}` of `{}` is {other:?}", self.entry.keyword),
            }
        }
    )*};
}

impl Statement {
    pub(crate) fn new(entry: &'static Entry, arguments: impl Into<Vec<Argument>>) -> Self {
        let arguments = arguments.into();
        debug_assert_eq!(arguments.len(), entry.fields.len(), "{}", entry.keyword);
        Self { entry, arguments }
    }

    /// The statement of an entry that needs only its cells.
    pub(crate) fn on(entry: &'static Entry, cells: &[Cell]) -> Self {
        let argument = |&(_, kind): &Field| match kind {
            FieldKind::Flag => Argument::Flag(false),
            FieldKind::Optional => Argument::Optional(None),
            _ => Argument::Cells(cells.to_vec()),
        };
        Self::new(entry, Vec::from_iter(entry.fields.iter().map(argument)))
    }

    /// Its rules, for a grid of this size.
    pub(crate) fn build(&self, size: usize) -> Result<Rules, PuzzleError> {
        (self.entry.build)(self, size)
    }

    /// The same statement this many rows down and columns right, or why a grid of `size` has none.
    pub(crate) fn moved(&self, way: [isize; 2], size: usize) -> Result<Self, String> {
        let keyword = self.entry.keyword;
        let shift = |cell: &mut Cell| {
            *cell = cell.moved(way);
            cell.is_inside(size)
        };
        let (mut moved, mut has_place) = (self.clone(), false);
        for argument in &mut moved.arguments {
            let is_inside = match argument {
                Argument::Cell(cell) => shift(cell),
                Argument::Cells(cells) => cells.iter_mut().all(shift),
                Argument::Parts(parts) => parts.iter_mut().flatten().all(shift),
                Argument::Rules(rules) => {
                    *rules = rules
                        .iter()
                        .map(|rule| rule.moved(way, size))
                        .collect::<Result<_, _>>()?;
                    true
                }
                _ => continue,
            };
            if !is_inside {
                return Err(format!("`{keyword}` leaves the grid"));
            }
            has_place = true;
        }
        match has_place {
            true => Ok(moved),
            false => Err(format!("`{keyword}` names no cells to move")),
        }
    }

    /// The field `cells`, for a constructor.
    pub(super) fn listed(&self) -> Vec<Cell> {
        self.cells("cells").to_vec()
    }

    pub(crate) fn is(&self, entry: &Entry) -> bool {
        self.entry.keyword == entry.keyword
    }

    pub(super) fn get(&self, field: &str) -> &Argument {
        &self.arguments[self.position(field)]
    }

    pub(crate) fn set(&mut self, field: &str, argument: Argument) {
        let position = self.position(field);
        self.arguments[position] = argument;
    }

    fn position(&self, field: &str) -> usize {
        let position = (self.entry.fields.iter()).position(|&(name, _)| name == field);
        position.unwrap_or_else(|| panic!("`{}` has no field `{field}`", self.entry.keyword))
    }

    getters! {
        cell: Cell(cell) -> Cell = *cell;
        cells: Cells(cells) -> &[Cell] = cells;
        two_cells: Cells(cells) -> [Cell; 2] = [cells[0], cells[1]];
        value: Value(value) -> Value = *value;
        values: Values(values) -> &[Value] = values;
        number: Number(number) -> usize = *number;
        operator: Operator(operator) -> Operator = *operator;
        target: Target(target) -> Target = *target;
        flag: Flag(flag) -> bool = *flag;
        side: Side(side) -> Side = *side;
        line: Line(line) -> usize = *line;
        pieces: Pieces(pieces) -> &[usize] = pieces;
        optional: Optional(number) -> Option<usize> = *number;
        word: Word(word) -> &'static str = word;
        text: Text(text) -> &str = text;
        integers: Integers(integers) -> &[i32] = integers;
        tuples: Tuples(tuples) -> &[Vec<i32>] = tuples;
        parts: Parts(parts) -> &[Vec<Cell>] = parts;
        rules: Rules(statements) -> &[Statement] = statements;
    }
}

impl PartialEq for Statement {
    fn eq(&self, other: &Self) -> bool {
        self.is(other.entry) && self.arguments == other.arguments
    }
}

impl Eq for Statement {}
