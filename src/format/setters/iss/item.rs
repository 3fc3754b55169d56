//! One `.Name~argument~argument` of a string, and the notation of its cells.

use std::str::FromStr;

use crate::format::error::{ParseError, quoted};
use crate::format::text_line::TextLine;
use crate::grid::{Cell, Value};

/// Rows and columns take one character each, with a to g for 10 to 16.
const RADIX: u32 = 17;

pub(super) fn parse_line(sign: char) -> Option<usize> {
    (sign.to_digit(RADIX)? as usize).checked_sub(1)
}

pub(super) fn line_name(line: usize) -> char {
    char::from_digit(line as u32 + 1, RADIX).expect("the grid is at most 16×16")
}

pub(super) fn parse_cell(text: &str) -> Option<Cell> {
    let [b'R' | b'r', row, b'C' | b'c', column] = *text.as_bytes() else {
        return None;
    };
    Some(Cell::new(
        parse_line(row.into())?,
        parse_line(column.into())?,
    ))
}

pub(super) fn cell_name(cell: Cell) -> String {
    format!("R{}C{}", line_name(cell.row()), line_name(cell.column()))
}

pub(super) struct Item<'t> {
    pub(super) line: &'t TextLine,
    pub(super) name: &'t str,
    pub(super) arguments: Vec<&'t str>,
    /// That of the grid.
    pub(super) size: usize,
}

impl<'t> Item<'t> {
    pub(super) fn error(&self, message: impl ToString) -> ParseError {
        self.line.error_at(self.name, message)
    }

    pub(super) fn expected(&self, what: &str, found: &str) -> ParseError {
        let name = if self.name.is_empty() {
            "a given".to_owned()
        } else {
            quoted(self.name)
        };
        (self.line).error_at(
            found,
            format!("{name} needs {what} here, not {}", quoted(found)),
        )
    }

    /// The first argument, and the others.
    pub(super) fn split(&self) -> Result<(&'t str, &[&'t str]), ParseError> {
        let (first, rest) = (self.arguments.split_first())
            .ok_or_else(|| self.error(format!("{} needs arguments", quoted(self.name))))?;
        Ok((first, rest))
    }

    /// The arguments, of which those at the end may be left out.
    pub(super) fn at_most<const N: usize>(&self) -> Result<[&'t str; N], ParseError> {
        match self
            .arguments
            .iter()
            .skip(N)
            .find(|extra| !extra.is_empty())
        {
            Some(extra) => Err(self.expected("no further argument", extra)),
            None => Ok(std::array::from_fn(|index| {
                self.arguments
                    .get(index)
                    .copied()
                    .unwrap_or(&self.name[..0])
            })),
        }
    }

    pub(super) fn number<T: FromStr>(&self, text: &str) -> Result<T, ParseError> {
        text.parse()
            .map_err(|_| self.expected("a whole number", text))
    }

    pub(super) fn values<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<Value>, ParseError> {
        let value = |text: &str| {
            (text
                .parse()
                .ok()
                .filter(|value| (1..=self.size as Value).contains(value)))
            .ok_or_else(|| self.expected(&format!("a value from 1 to {}", self.size), text))
        };
        texts.into_iter().map(value).collect()
    }

    pub(super) fn cell(&self, text: &str) -> Result<Cell, ParseError> {
        (parse_cell(text).filter(|cell| cell.is_inside(self.size)))
            .ok_or_else(|| self.expected(&format!("a cell of the {0}×{0} grid", self.size), text))
    }

    pub(super) fn cells(&self, texts: &[&str]) -> Result<Vec<Cell>, ParseError> {
        texts.iter().map(|text| self.cell(text)).collect()
    }

    /// Lists of cells with `-` between them.
    pub(super) fn parts(&self, texts: &[&str]) -> Result<Vec<Vec<Cell>>, ParseError> {
        (texts
            .split(|&text| text == "-")
            .map(|part| self.cells(part)))
        .collect()
    }
}
