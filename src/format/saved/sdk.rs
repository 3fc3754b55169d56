//! SadMan's `.sdk` file: the grid under `[Puzzle]`, and the position under `[State]`.

use super::with_position;
use crate::format::error::ParseError;
use crate::format::lines::Lines;
use crate::format::sudoku::grid;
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
    let is_near =
        |name: &str, known: &str| known.starts_with(name) || strsim::osa_distance(name, known) <= 2;
    while let Some(offset) = lines.find_content(0)
        && let Some(name) = lines.peek(offset).and_then(section)
        && (taken.is_empty() || !is_near(&name, "puzzle"))
        && let Some(heading) = std::iter::from_fn(|| lines.next()).nth(offset)
    {
        if taken.is_empty() || is_near(&name, "state") {
            taken.push(heading);
            if lines.peek(0).and_then(section).is_none() {
                let size = grid::size(lines).unwrap_or(9);
                taken.extend(grid::split(lines, size, is_whole_puzzle));
            }
        } else {
            while (lines.next_if(|line| !line.is_blank() && section(line).is_none())).is_some() {}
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
        .find(|&index| section(&lines[index]).is_some())
        .unwrap_or(lines.len());
    let (rows, state) = (&lines[1..end], &lines[end..]);
    let Some(size) = grid::likeliest_size(&mut Lines::of(rows.to_vec())) else {
        return Err(lines[0].error_at_end("expected the rows of the grid next"));
    };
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
