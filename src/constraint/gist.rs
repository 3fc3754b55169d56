//! What a rule says, apart from how it was written. Ids are made from it, so it must not change.

use super::statement::{Argument, Statement};
use crate::grid::Cell;

/// Words and cells, in groups that show which orders mean the same.
#[derive(Clone, Debug)]
pub(crate) enum Gist {
    Words(String),
    Cell(Cell),
    /// The order matters.
    List(Vec<Self>),
    /// It reads the same both ways.
    Line(Vec<Self>),
    /// Any order will do.
    Bag(Vec<Self>),
}

impl Gist {
    pub(crate) fn list(cells: &[Cell]) -> Self {
        Self::List(Self::each(cells))
    }

    pub(crate) fn line(cells: &[Cell]) -> Self {
        Self::Line(Self::each(cells))
    }

    pub(crate) fn bag(cells: &[Cell]) -> Self {
        Self::Bag(Self::each(cells))
    }

    pub(super) fn bags(parts: &[Vec<Cell>]) -> Self {
        Self::Bag(parts.iter().map(|part| Self::bag(part)).collect())
    }

    /// A bag for each place in the `parts`, with the cells that are at that place.
    pub(super) fn places(parts: &[Vec<Cell>]) -> Self {
        let at = |place| Vec::from_iter(parts.iter().map(|part| part[place]));
        let length = parts.first().map_or(0, Vec::len);
        Self::bags(&Vec::from_iter((0..length).map(at)))
    }

    /// The first `count` cells in order, and the rest in any.
    pub(super) fn headed(cells: &[Cell], count: usize) -> Self {
        let (head, rest) = cells.split_at(count);
        Self::List(vec![Self::list(head), Self::bag(rest)])
    }

    /// The two ends of a line and its inner cells, each in any order.
    pub(super) fn ends_and_inside(line: &[Cell]) -> Self {
        let last = line.len() - 1;
        let ends = Self::bag(&[line[0], line[last]]);
        Self::List(vec![ends, Self::bag(&line[1..last])])
    }

    fn each(cells: &[Cell]) -> Vec<Self> {
        cells.iter().copied().map(Self::Cell).collect()
    }
}

impl Statement {
    /// Its keyword, and those of its arguments that name no place.
    pub(crate) fn terms(&self) -> String {
        let joined =
            |numbers: &[i32], gap| Vec::from_iter(numbers.iter().map(i32::to_string)).join(gap);
        let term = |(&(field, _), argument): (&(&str, _), &Argument)| match argument {
            Argument::Value(value) => Some(value.to_string()),
            Argument::Number(number) => Some(number.to_string()),
            Argument::Optional(number) => number.map(|number| number.to_string()),
            Argument::Target(target) => Some(target.to_string()),
            Argument::Operator(operator) => Some(operator.typed_sign().to_owned()),
            Argument::Flag(is_on) => is_on.then(|| field.to_owned()),
            Argument::Word(word) => Some((*word).to_owned()),
            Argument::Text(text) => Some(format!("{}:{text}", text.len())),
            Argument::Values(numbers) | Argument::Integers(numbers) => {
                Some(format!("[{}]", joined(numbers, ",")))
            }
            Argument::Tuples(tuples) => {
                let tuples = Vec::from_iter(tuples.iter().map(|tuple| joined(tuple, ":")));
                Some(format!("[{}]", tuples.join(",")))
            }
            Argument::Cell(_)
            | Argument::Cells(_)
            | Argument::Side(_)
            | Argument::Line(_)
            | Argument::Pieces(_)
            | Argument::Parts(_)
            | Argument::Rules(_) => None,
        };
        let arguments = (self.entry.fields.iter().zip(&self.arguments)).filter_map(term);
        arguments.fold(self.entry.keyword.to_owned(), |all, term| all + " " + &term)
    }
}
