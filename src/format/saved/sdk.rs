//! SadMan's `.sdk` file: the grid under `[Puzzle]`, and the position under `[State]`.

use super::with_position;
use crate::format::error::ParseError;
use crate::format::lines::Lines;
use crate::format::sudoku::{grid, row};
use crate::format::text_line::TextLine;
use crate::format::{ReadOptions, attempt};
use crate::puzzle::Puzzle;

/// The name in a line such as `[State]`.
fn section(line: &TextLine) -> Option<String> {
    let name = line.trimmed().strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name.len() > 3
        && name
            .chars()
            .all(|letter| letter.is_alphabetic() || letter == ' ');
    is_name.then(|| name.to_lowercase())
}

pub(super) fn is_start(line: &TextLine) -> bool {
    section(line).is_some_and(|name| name == "puzzle" || name == "state")
}

/// Takes one game. Of its other sections, which hold colours and notes, it keeps nothing.
pub(in crate::format) fn split(
    lines: &mut Lines<'_>,
    is_whole_puzzle: fn(&TextLine) -> bool,
) -> Vec<TextLine> {
    let mut taken = Vec::new();
    while let Some(offset) = lines.find_content(0)
        && let Some(name) = lines.peek(offset).and_then(section)
        && (name != "puzzle" || taken.is_empty())
        && let Some(heading) = std::iter::from_fn(|| lines.next()).nth(offset)
    {
        if is_start(&heading) {
            taken.push(heading);
            let size = grid::size(lines).unwrap_or(9);
            let is_own = |line: &TextLine| {
                section(line).is_none()
                    && (row::row(line, size).is_some() || !is_whole_puzzle(line))
            };
            let rows = std::iter::from_fn(|| lines.next_if(is_own));
            let mut count = 0;
            for line in rows {
                if line.is_blank() && count >= size {
                    break;
                }
                if !(line.is_blank() || line.is_comment() || row::is_frame(&line)) {
                    count += 1;
                    taken.push(line);
                }
            }
        } else {
            while lines
                .next_if(|line| !line.is_blank() && section(line).is_none())
                .is_some()
            {}
        }
    }
    taken
}

pub(in crate::format) fn parse(
    lines: &[TextLine],
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    if section(&lines[0]).is_none_or(|name| name != "puzzle") {
        return Err(lines[0].error("expected the section `[Puzzle]` before this"));
    }
    let end = (1..lines.len())
        .find(|&index| is_start(&lines[index]))
        .unwrap_or(lines.len());
    let (rows, state) = (&lines[1..end], &lines[end..]);
    let Some(first) = rows.first() else {
        return Err(lines[0].error_at_end("expected the rows of the grid next"));
    };
    let size =
        grid::size(&mut Lines::of(rows.to_vec())).unwrap_or_else(|| row::width(first).clamp(1, 64));
    if let Some(extra) = rows.get(size) {
        return Err(extra.error(format!("this row is one more than the grid's {size}")));
    }
    let puzzle = grid::parse(rows, size, options)?;
    match state {
        [] | [_] => Ok(puzzle),
        [_, rows @ ..] => {
            let entries = attempt::parse(rows.to_vec(), &puzzle)?;
            Ok(with_position(puzzle, entries))
        }
    }
}
