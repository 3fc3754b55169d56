//! Rows of groups of symbols, each the candidates of one cell. As a puzzle it is 9×9, in digits.

use super::row::{self, is_bar, is_frame};
use super::with_candidates;
use crate::format::dat::labels::characters;
use crate::format::error::ParseError;
use crate::format::lines::Lines;
use crate::format::rows::{self, Kind};
use crate::format::text_line::TextLine;
use crate::grid::Value;
use crate::puzzle::Puzzle;

pub(in crate::format) fn groups(line: &TextLine) -> Vec<&str> {
    (line
        .text
        .split(|character| is_bar(character) || " \t,;:".contains(character)))
    .filter(|group| !group.is_empty())
    .collect()
}

/// The values of a group, if each of its characters is one and they differ.
pub(in crate::format) fn values(
    group: &str,
    value_of: impl Fn(&str) -> Option<Value>,
) -> Option<Vec<Value>> {
    let mut values = Vec::new();
    for character in characters(group) {
        values.push(value_of(character).filter(|value| !values.contains(value))?);
    }
    values.sort_unstable();
    Some(values)
}

/// The digits of a group, if they are from 1 to 9 and differ.
fn candidates(group: &str) -> Option<Vec<Value>> {
    values(group, |digit| digit.parse().ok().filter(|&value| value > 0))
}

fn is_row(line: &TextLine) -> bool {
    let groups = groups(line);
    groups.len() == 9 && groups.into_iter().all(|group| candidates(group).is_some())
}

/// Whether such a grid starts at the next line. It may have a mistyped row.
pub(in crate::format) fn is_next(lines: &mut Lines<'_>) -> bool {
    let is_like_row = |line: &TextLine| {
        let groups = groups(line);
        let sound = groups
            .iter()
            .filter(|group| candidates(group).is_some())
            .count();
        sound >= 5 && groups.len() <= 10 && line.text.matches(['.', '0']).count() <= 1
    };
    let rows: Vec<TextLine> = row::upcoming(lines)
        .take(9)
        .take_while(is_like_row)
        .collect();
    let open = (rows.iter().flat_map(groups)).filter(|group| group.len() > 1);
    // One long group is more likely a slip, and no puzzle leaves just one cell open.
    rows.iter().any(is_row) && rows.len() > 1 && open.count() > 1
}

pub(in crate::format) fn split(
    lines: &mut Lines<'_>,
    is_whole_puzzle: fn(&TextLine) -> bool,
) -> Vec<TextLine> {
    rows::take(lines, 9, &|line| match line {
        _ if is_frame(line) => Kind::Frame,
        _ if is_row(line) => Kind::Row,
        _ if groups(line).len() > 6 && !line.is_comment() => Kind::Damaged,
        _ => Kind::of_other(line, is_whole_puzzle),
    })
}

pub(in crate::format) fn parse(rows: &[TextLine]) -> Result<Puzzle, ParseError> {
    with_candidates(cells(rows, 9, "digits from 1 to 9", candidates)?)
}

/// Each cell's line and `candidates`, in reading order. Errors call those `symbols`.
pub(in crate::format) fn cells<'t>(
    rows: &'t [TextLine],
    size: usize,
    symbols: &str,
    candidates: impl Fn(&str) -> Option<Vec<Value>>,
) -> Result<Vec<(&'t TextLine, Vec<Value>)>, ParseError> {
    let mut cells = Vec::new();
    for line in rows {
        let groups = groups(line);
        for group in &groups {
            let values = candidates(group).ok_or_else(|| {
                line.error_at(
                    group,
                    format!("expected a cell's candidates: different {symbols}"),
                )
            })?;
            cells.push((line, values));
        }
        if groups.len() != size {
            return Err(line.error_at_end(format!(
                "expected the candidates of {size} cells, but found {}",
                groups.len()
            )));
        }
    }
    rows::expect_all(rows, size)?;
    match rows.get(size) {
        Some(extra) => Err(extra.error(format!("this row is one more than the grid's {size}"))),
        None => Ok(cells),
    }
}
