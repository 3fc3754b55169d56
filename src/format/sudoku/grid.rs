//! A Sudoku in rows, with or without separators and frames.

use super::{Token, build, is_blank};
use crate::format::ReadOptions;
use crate::format::dat::labels::characters;
use crate::format::error::{ParseError, quoted};
use crate::format::lines::Lines;
use crate::format::text_line::TextLine;
use crate::grid::MAX_SIZE;
use crate::puzzle::Puzzle;

fn is_bar(character: char) -> bool {
    matches!(
        character,
        '|' | '!' | '¦' | '[' | ']' | '"' | '\u{2500}'..='\u{257f}'
    )
}

/// The ways to cut a row into cells, likeliest first.
fn readings(line: &TextLine) -> Vec<Vec<&str>> {
    let is_gap = |character: char| character == ' ' || character == '\t' || is_bar(character);
    let trim = |field| str::trim_matches(field, is_gap);
    let packed = |text| {
        characters(text)
            .filter(|cell| !cell.starts_with(is_gap) && !matches!(*cell, "," | ";"))
            .collect()
    };
    let text = &line.text;
    let words: Vec<&str> = text
        .split(|character| is_gap(character) || character == ',' || character == ';')
        .filter(|word| !word.is_empty())
        .collect();
    let delimiter = [',', ';', '\t']
        .into_iter()
        .find(|&delimiter| text.contains(delimiter));
    let mut readings = Vec::new();
    if let Some(delimiter) = delimiter {
        readings.push(text.split(delimiter).map(trim).collect());
    }
    let bars: Vec<&str> = text.trim().split(is_bar).collect();
    // A bar on both sides of every cell lets a blank be a space.
    if let ["", cells @ .., ""] = &bars[..]
        && cells.len() > 3
        && cells.iter().all(|cell| {
            !cell.is_empty() && cell.trim().chars().count() <= 2 && !cell.trim().contains(' ')
        })
        && cells.iter().any(|cell| cell.trim().chars().count() < 2)
    {
        readings.push(cells.iter().map(|cell| cell.trim()).collect());
    }
    match words.iter().all(|word| word.chars().count() <= 2) && words.len() > 3 {
        true => readings.extend([words, packed(text)]),
        false => readings.extend([packed(text), words]),
    }
    readings
}

/// The cells of a row of a grid of `size`.
pub(in crate::format) fn row(line: &TextLine, size: usize) -> Option<Vec<&str>> {
    let has_delimiter = line.text.contains([',', ';', '\t']);
    let mut readings = readings(line);
    // A spreadsheet pads its rows with empty cells.
    if has_delimiter && readings[0].iter().skip(size).all(|cell| cell.is_empty()) {
        readings[0].truncate(size);
    }
    let is_number =
        |cell: &&str| cell.chars().count() < 2 || cell.len() <= 3 && cell.parse::<i8>().is_ok();
    // Two digits side by side are one number in a large grid, and so a spaced row stays spaced.
    let is_spaced = size > 9 && line.text.split_ascii_whitespace().count() > size / 2 + 1;
    readings.truncate(readings.len() - usize::from(is_spaced));
    readings
        .into_iter()
        .find(|cells| cells.len() == size && cells.iter().all(is_number))
}

/// The number of cells that a line seems to have.
pub(in crate::format) fn width(line: &TextLine) -> usize {
    let readings = readings(line);
    let is_cells = |cells: &&Vec<&str>| cells.iter().all(|cell| cell.chars().count() <= 2);
    readings.iter().find(is_cells).map_or(0, Vec::len)
}

/// Whether a line has only characters that frames are drawn with. `-` and `*` are blanks too.
pub(in crate::format) fn is_frame(line: &TextLine) -> bool {
    let is_stroke = |character: char| is_bar(character) || "-+*=_:.' \t".contains(character);
    let text = line.trimmed();
    let has_rule = text.contains(['-', '*', '=', '+']) || text.contains(['─', '━', '═']);
    has_rule && text.chars().all(is_stroke) && (text.contains("---") || !text.contains(['.', '_']))
}

/// Lines that qqwing prints after a puzzle.
pub(in crate::format) fn is_statistic(line: &TextLine) -> bool {
    const STARTS: &[&str] = &[
        "Number of ",
        "Difficulty:",
        "Time:",
        "There are ",
        "The solution to the puzzle is",
    ];
    let text = line.trimmed();
    STARTS.iter().any(|start| text.starts_with(start))
        || text.contains(" puzzle") && text.ends_with(" seconds.")
}

/// The offsets of the next `count` lines that could be rows, and are not frames.
fn row_offsets(lines: &mut Lines<'_>, count: usize) -> Vec<usize> {
    let (mut offsets, mut offset) = (Vec::new(), 0);
    while offsets.len() < count
        && let Some(line) = lines.peek(offset)
    {
        if !(line.is_blank() && !line.text.contains('\t') || line.is_comment() || is_frame(line)) {
            offsets.push(offset);
        }
        offset += 1;
    }
    offsets
}

/// The size of the grid that starts at the next line, if one does.
pub(in crate::format) fn size(lines: &mut Lines<'_>) -> Option<usize> {
    let offsets = row_offsets(lines, 3);
    let rows: Vec<TextLine> = offsets
        .iter()
        .filter_map(|&offset| lines.peek(offset).cloned())
        .collect();
    let [first, second, rest @ ..] = &rows[..] else {
        return None;
    };
    let fits =
        |line: &TextLine, size: usize| (4..=MAX_SIZE).contains(&size) && row(line, size).is_some();
    let (size, next_size) = (width(first), width(second));
    // A trailing comma adds an empty field to every row.
    let is_padded = size == 10 && rows.iter().all(|row| row.trimmed().ends_with([',', ';']));
    let size = size - usize::from(is_padded);
    if fits(first, size)
        && (fits(second, size) && !second.is_void() || rest.iter().any(|third| fits(third, size)))
    {
        return Some(size);
    }
    // The first row may be the mistyped one.
    let is_cells = !first.text.contains(char::is_alphabetic)
        && first.text.contains(['.', '0', '_'])
        && size.abs_diff(next_size) <= 2;
    (is_cells && rest.iter().all(|third| fits(third, next_size)) && fits(second, next_size))
        .then_some(next_size)
}

/// Whether the next line, which has only separators, is the empty first row of a spreadsheet's
/// grid. It is not if a whole grid follows it.
pub(in crate::format) fn starts_with_empty_row(lines: &mut Lines<'_>) -> bool {
    let Some(size) = size(lines) else {
        return false;
    };
    let is_row = |line: &TextLine| row(line, size).is_some();
    let mut count = (0..=2 * size)
        .take_while(|&offset| lines.peek(offset).is_some_and(is_row))
        .count();
    let is_alone = count <= 2 * size;
    while count > size && lines.peek(count - 1).is_some_and(TextLine::is_void) {
        count -= 1;
    }
    is_alone
        && count == size
        && (0..size).any(|offset| lines.peek(offset).is_some_and(|line| !line.is_void()))
}

/// Takes the rows of one grid, and one more if they run on.
pub(in crate::format) fn split(lines: &mut Lines<'_>, size: usize) -> Vec<TextLine> {
    // A line of `-` or `*` is a row only where other rows use that blank.
    let offsets = row_offsets(lines, size.div_ceil(2));
    let cells: String = offsets
        .iter()
        .filter_map(|&offset| Some(row(lines.peek(offset)?, size)?.concat()))
        .collect();
    let is_row_of_blanks = |line: &TextLine| {
        row(line, size).is_some_and(|row| {
            row.iter()
                .all(|cell| is_blank(cell) && cells.contains(cell))
        })
    };
    let is_filler = |line: &TextLine| {
        (line.is_void() && row(line, size).is_none())
            || line.is_comment()
            || (is_frame(line) && !is_row_of_blanks(line))
    };
    let mut rows = Vec::new();
    while rows.len() < size
        && let Some(line) = lines.next()
    {
        rows.extend((!is_filler(&line)).then_some(line));
    }
    let last = rows.last().map_or(0, |row| row.number);
    let is_row = |line: &TextLine| !is_filler(line) && !line.is_void() && row(line, size).is_some();
    let surplus = (0..size)
        .take_while(|&offset| lines.peek(offset).is_some_and(is_row))
        .count();
    if surplus == 1 {
        rows.extend(lines.next_if(|line| line.number == last + 1));
    }
    while lines
        .next_if(|line| is_frame(line) && !is_row_of_blanks(line))
        .is_some()
    {}
    rows
}

pub(in crate::format) fn parse(
    rows: &[TextLine],
    size: usize,
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    if let Some(extra) = rows.get(size) {
        return Err(match options.format {
            Some(_) => extra.error(format!("this row is one more than the grid's {size}")),
            None => rows[0].error(format!(
                "{} may be a title (`--from titled-grid`) or the first row of a grid with one row too many (`--from grid`)",
                quoted(rows[0].trimmed())
            )),
        });
    }
    let cells = cells(rows, size)?;
    let is_spaced = rows
        .iter()
        .any(|row| row.trimmed().contains([' ', '\t', ',', ';']));
    build(&cells, is_spaced, options)
}

/// The cells of a whole grid, in reading order. There must be a row.
pub(in crate::format) fn cells(
    rows: &[TextLine],
    size: usize,
) -> Result<Vec<Token<'_>>, ParseError> {
    let mut cells = Vec::new();
    for line in rows {
        let Some(row) = row(line, size) else {
            return Err(line.error_at_end(format!(
                "expected a row of {size} cells, but found {}",
                width(line)
            )));
        };
        cells.extend(row.into_iter().map(|cell| (line, cell)));
    }
    match rows {
        [.., last] if rows.len() < size => Err(last.error_at_end(format!(
            "the grid ends after {} of its {size} rows",
            rows.len()
        ))),
        _ => Ok(cells),
    }
}
