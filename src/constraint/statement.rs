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

/// A keyword in the registry.
#[derive(Debug)]
pub(crate) struct Entry {
    /// In lower case. It starts a line of a cage grid, and is the `type` in JSON.
    pub(crate) keyword: &'static str,
    pub(crate) formats: Formats,
    /// In the order of JSON. A keyword line has its flags first, and `/` after a list that another
    /// field follows.
    pub(crate) fields: &'static [Field],
    /// A line of a cage grid, for messages and the docs.
    pub(crate) example: &'static str,
    /// A sentence for the docs, with no full stop at its end.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test holds the docs to it"))]
    pub(crate) meaning: &'static str,
    /// Makes the rules for a grid of the given size. The puzzle then checks their cells and calls
    /// [`Constraint::validate`], so the arguments may be out of range here.
    pub(crate) build: fn(&Statement, usize) -> Result<Rules, PuzzleError>,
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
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
            match &self.arguments[self.position(field)] {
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

    pub(crate) fn is(&self, entry: &Entry) -> bool {
        self.entry.keyword == entry.keyword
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
    }
}

impl PartialEq for Statement {
    fn eq(&self, other: &Self) -> bool {
        self.is(other.entry) && self.arguments == other.arguments
    }
}
