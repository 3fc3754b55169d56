//! A grid with its rows or columns labelled, as spreadsheets, data frames and forums have them.

use super::row::{self, is_bar, is_frame, row, width};
use crate::format::error::{ParseError, quoted};
use crate::format::lines::Lines;
use crate::format::rows::{self, Kind};
use crate::format::text_line::TextLine;
use crate::grid::MAX_SIZE;

/// Where a grid has labels.
#[derive(Clone, Copy)]
pub(in crate::format) struct Layout {
    pub(in crate::format) size: usize,
    has_header: bool,
    has_row_labels: bool,
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_bar(character)
}

/// The place that a label such as `3`, `C`, `r3` or `Row 3` stands for.
fn ordinal(label: &str) -> Option<u32> {
    let label = label.trim_matches(|character| is_gap(character) || character == ':');
    let label = row::plain_cell(label);
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some((letter & 31).into()),
        _ => {
            let digits = label.trim_start_matches(|c: char| c.is_alphabetic() || "_ ".contains(c));
            digits.parse().ok().filter(|_| digits.len() <= 2)
        }
    }
}

/// Players skip the row I, which looks like a 1.
fn follows(before: u32, after: u32, label: &str) -> bool {
    after == before + 1 || before == 8 && label.contains(['J', 'j'])
}

/// A row's label, and its cells.
fn cut(line: &TextLine) -> Option<(&str, TextLine)> {
    let (label, rest) = match row::delimiter(line) {
        Some(delimiter) => line.text.split_once(delimiter)?,
        None => line.text.trim_start_matches(is_gap).split_once(is_gap)?,
    };
    Some((label, line.part(rest)))
}

/// The number of columns that a line labels, and whether it has a corner before them.
fn header(line: &TextLine) -> Option<(usize, bool)> {
    let labels: Vec<&str> = match row::delimiter(line) {
        Some(delimiter) => (line
            .text
            .trim_end_matches([delimiter, ' '])
            .split(delimiter))
        .collect(),
        None => line
            .text
            .split(is_gap)
            .filter(|word| !word.is_empty())
            .collect(),
    };
    let has_corner = ordinal(labels.first()?).is_none();
    let places = labels[has_corner.into()..]
        .iter()
        .map(|label| ordinal(label));
    let places: Vec<u32> = places.collect::<Option<_>>()?;
    let is_sequence = places.windows(2).all(|pair| pair[1] == pair[0] + 1);
    ((4..=MAX_SIZE).contains(&places.len()) && places[0] <= 1 && is_sequence)
        .then_some((places.len(), has_corner))
}

/// The cells of the next rows, for as long as their labels count up from the start.
fn counted_rows(rows: impl Iterator<Item = TextLine>) -> Vec<TextLine> {
    let mut last = None;
    rows.map_while(|line| {
        let (label, cells) = cut(&line)?;
        let place = ordinal(label)?;
        let is_next = (last.replace(place)).map_or(place <= 1, |last| follows(last, place, label));
        is_next.then_some(cells)
    })
    .take(MAX_SIZE + 1)
    .collect()
}

/// Where the grid that starts at the next line has labels, if it has any.
pub(in crate::format) fn layout(lines: &mut Lines<'_>) -> Option<Layout> {
    let first = row::upcoming(lines).next()?;
    let layout = |size, has_header, has_row_labels| {
        Some(Layout {
            size,
            has_header,
            has_row_labels,
        })
    };
    // Without this, a grid whose rows end in a comma could seem to have a column more.
    let fills_last_column = |cells: &TextLine, size| row(cells, size - 1).is_none();
    if let Some((size, has_corner)) = header(&first) {
        let rows: Vec<TextLine> = row::upcoming(lines).skip(1).take(size).collect();
        let labelled = rows
            .iter()
            .filter_map(cut)
            .filter(|(label, cells)| ordinal(label).is_some() && row(cells, size).is_some());
        let labelled: Vec<TextLine> = labelled.map(|(_, cells)| cells).collect();
        if labelled.len() + 2 >= size
            && (has_corner || labelled.iter().any(|cells| fills_last_column(cells, size)))
        {
            return layout(size, true, true);
        }
        let mut is_row = |offset| {
            (lines.peek(offset)).is_some_and(|line| !line.is_void() && row(line, size).is_some())
        };
        if row::delimiter(&first).is_some() && !has_corner && is_row(size) && !is_row(size + 1) {
            let is_whole = (1..size).all(|offset| {
                lines
                    .peek(offset)
                    .and_then(|line| row(line, size))
                    .is_some()
            });
            return layout(size, true, false).filter(|_| is_whole);
        }
    }
    // A header with a slip in it still has an empty corner.
    let has_header =
        row::delimiter(&first).is_some_and(|delimiter| first.trimmed().starts_with(delimiter));
    let rows = counted_rows(row::upcoming(lines).skip(has_header.into()));
    let size = rows.len();
    let is_square = (4..=MAX_SIZE).contains(&size)
        && rows.iter().all(|cells| width(cells) == size)
        && (!has_header || width(&first) == size + 1)
        && rows.iter().any(|cells| fills_last_column(cells, size));
    // A grid one size larger has one more row.
    (is_square
        && (row::upcoming(lines).nth(size + usize::from(has_header))).is_none_or(|next| {
            next.is_void()
                || row(&next, size + 1).is_none()
                || next.number > rows[size - 1].number + 1
        }))
    .then(|| layout(size, has_header, true))?
}

/// Takes one grid, and returns its rows without their labels.
pub(in crate::format) fn split(
    lines: &mut Lines<'_>,
    layout: Layout,
    is_whole_puzzle: fn(&TextLine) -> bool,
) -> Result<Vec<TextLine>, ParseError> {
    if layout.has_header {
        let header = row::upcoming(lines).next().map(|line| line.number);
        while lines.next().is_some_and(|line| Some(line.number) != header) {}
    }
    let is_row = |line: &TextLine| match layout.has_row_labels {
        true => cut(line).is_some_and(|(label, cells)| {
            ordinal(label).is_some() && row(&cells, layout.size).is_some()
        }),
        false => row(line, layout.size).is_some(),
    };
    let rows = rows::take(lines, layout.size, &|line| match line {
        _ if is_frame(line) => Kind::Frame,
        _ if is_row(line) => Kind::Row,
        _ => Kind::of_other(line, is_whole_puzzle),
    });
    if !layout.has_row_labels {
        return Ok(rows);
    }
    let cells = counted_rows(rows.iter().cloned());
    match rows.get(cells.len()) {
        Some(line) => Err(line.error(format!(
            "expected the label of row {} here, not {}",
            cells.len() + 1,
            quoted(cut(line).map_or(line.trimmed(), |(label, _)| label))
        ))),
        None => Ok(cells),
    }
}
