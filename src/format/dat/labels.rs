//! The rows of a cage grid: which cells carry each label.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::syntax::{self, Production};
use crate::format::error::ParseError;
use crate::format::text_line::TextLine;
use crate::grid::Cell;

pub(crate) type Row<'t> = SmallVec<[&'t str; 16]>;

/// Splits a row of `size` labels. An empty spreadsheet cell is an empty label.
pub(crate) fn row(line: &TextLine, size: usize) -> Result<Row<'_>, ParseError> {
    let text = line.trimmed();
    let words: Row<'_> = match text.contains([' ', '\t']) {
        true => parts(Production::row, text).collect(),
        false => characters(text).collect(),
    };
    if words.len() == size && !(size > 1 && words[..size - 1].iter().all(is_separated)) {
        return Ok(words);
    }
    if size == 1 && !text.contains([' ', '\t', ',', ';']) {
        return Ok(Row::from_slice(&[text]));
    }

    let unquote = |field| str::trim_matches(field, [' ', '"']);
    let mut fields: Row<'_> = parts(Production::sheet_row, &line.text)
        .map(unquote)
        .collect();
    let filled = fields
        .iter()
        .rposition(|field| !field.is_empty())
        .map_or(0, |last| last + 1);
    if fields.len() >= size && filled <= size && fields.iter().all(|field| !field.contains(' ')) {
        let is_packed = filled == 1 && size > 1 && fields[0].chars().count() == size;
        fields.truncate(size);
        return Ok(if is_packed {
            characters(fields[0]).collect()
        } else {
            fields
        });
    }
    // A spreadsheet may hold the whole row in its first cell.
    if filled == 1 {
        let inner: [Row<'_>; 2] = [
            characters(fields[0]).collect(),
            parts(Production::row, fields[0]).collect(),
        ];
        if let Some(row) = (inner.into_iter()).find(|row| row.len() == size && !row.contains(&" "))
        {
            return Ok(row);
        }
    }

    let found = if filled > 1 {
        &fields[..filled]
    } else {
        &words
    };
    let message = format!("expected a row of {size} labels, but found {}", found.len());
    Err(match found.get(size) {
        Some(extra) => line.error_at(extra, message),
        None => line.error_at_end(message),
    })
}

/// Whether a word is a label with a list's comma after it, as in `A, A, B`.
fn is_separated(word: &&str) -> bool {
    word.len() > 1 && word.ends_with([',', ';'])
}

fn parts(production: Production, text: &str) -> impl Iterator<Item = &str> {
    (syntax::parse(production, text).into_iter().flatten()).map(|part| part.as_str())
}

pub(crate) fn characters(text: &str) -> impl Iterator<Item = &str> {
    (text.char_indices()).map(|(start, character)| &text[start..start + character.len_utf8()])
}

#[derive(Debug)]
pub(crate) struct Label<'t> {
    /// The label where it first appears in `line`.
    pub(crate) text: &'t str,
    pub(crate) line: &'t TextLine,
    pub(crate) cells: SmallVec<[Cell; 6]>,
}

/// The labels of a grid, in order of first appearance.
#[derive(Debug)]
pub(crate) struct Labels<'t> {
    pub(crate) all: Vec<Label<'t>>,
    /// The number of each row's line.
    pub(crate) row_lines: Vec<u64>,
    by_byte: [Option<u16>; 128],
    by_text: HashMap<&'t str, u16>,
}

impl<'t> Labels<'t> {
    pub(crate) fn new(size: usize) -> Self {
        Self {
            all: Vec::with_capacity(size.min(16).pow(2) / 2 + 2),
            row_lines: Vec::with_capacity(size),
            by_byte: [None; 128],
            by_text: HashMap::new(),
        }
    }

    /// Reads one row from each line.
    pub(crate) fn read(lines: &'t [TextLine], size: usize) -> Result<Self, ParseError> {
        let mut labels = Self::new(size);
        for line in lines {
            labels.push_row(line, &row(line, size)?);
        }
        Ok(labels)
    }

    pub(crate) fn push_row(&mut self, line: &'t TextLine, row: &[&'t str]) {
        for (column, &text) in row.iter().enumerate() {
            let fresh = self.all.len() as u16;
            let index = *match text.as_bytes() {
                [byte] => self.by_byte[usize::from(*byte)].get_or_insert(fresh),
                _ => self.by_text.entry(text).or_insert(fresh),
            };
            if index == fresh {
                let cells = SmallVec::new();
                self.all.push(Label { text, line, cells });
            }
            (self.all[usize::from(index)].cells).push(Cell::new(self.row_lines.len(), column));
        }
        self.row_lines.push(line.number);
    }

    /// The place of a label in [`all`](Self::all).
    pub(crate) fn find(&self, text: &str) -> Option<usize> {
        let index = match text.as_bytes() {
            [byte] => self.by_byte[usize::from(*byte)],
            _ => self.by_text.get(text).copied(),
        };
        index.map(usize::from)
    }
}
