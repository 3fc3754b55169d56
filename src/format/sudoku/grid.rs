//! A Sudoku in rows, with or without separators and frames.

use super::row::{self, is_frame, row, width};
use super::{Token, build, is_blank};
use crate::format::ReadOptions;
use crate::format::error::{ParseError, quoted};
use crate::format::lines::Lines;
use crate::format::rows::{self, Kind};
use crate::format::text_line::TextLine;
use crate::grid::{MAX_SIZE, squarest_box};
use crate::puzzle::Puzzle;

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

/// Whether `first` is a title, though it could be cut into as many cells as the rows `below`.
fn is_title(first: &TextLine, below: &[TextLine]) -> bool {
    let letters = |line: &TextLine| {
        let is_letter = |symbol: &char| symbol.is_alphabetic() && !"xX".contains(*symbol);
        line.text.chars().filter(is_letter).count()
    };
    let is_in_digits = |line: &TextLine| letters(line) == 0 && width(line) <= 10;
    let filled = |line: &TextLine| {
        let fields = line.text.split([',', ';', '\t']);
        fields.filter(|field| !field.trim().is_empty()).count()
    };
    let has_digits = |line: &TextLine| line.text.contains(|cell| matches!(cell, '1'..='9'));
    let is_words =
        letters(first) > 2 && below.iter().all(is_in_digits) && below.iter().any(has_digits);
    let is_one_cell = filled(first) == 1
        && row::plain_cell(first.trimmed().trim_matches([',', ';', '"'])).len() > 2
        && below.iter().all(|line| row::delimiter(line).is_some())
        && below.iter().any(|line| filled(line) > 1);
    let word = first.trimmed().trim_start_matches('[').as_bytes();
    let is_name = matches!(
        word,
        [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', ..]
    ) && width(first) <= 25;
    is_words || is_one_cell || is_name
}

/// The size of the grid that starts at the next line, if one does.
pub(in crate::format) fn size(lines: &mut Lines<'_>) -> Option<usize> {
    let rows: Vec<TextLine> = row::upcoming(lines).take(3).collect();
    let [first, second, rest @ ..] = &rows[..] else {
        return None;
    };
    if is_title(first, &rows[1..]) {
        return None;
    }
    let fits =
        |line: &TextLine, size: usize| (4..=MAX_SIZE).contains(&size) && row(line, size).is_some();
    // A trailing comma adds an empty field to every row.
    let unpadded = |rows: &[TextLine]| {
        let size = width(&rows[0]);
        size - usize::from(size == 10 && rows.iter().all(|row| row.trimmed().ends_with([',', ';'])))
    };
    let (size, next_size) = (unpadded(&rows), unpadded(&rows[1..]));
    let is_second_sound =
        rest.iter().all(|third| fits(third, next_size)) && fits(second, next_size);
    let is_cut_short = (next_size / 2..next_size).contains(&width(first))
        && rest.iter().any(|third| width(third) == width(second))
        && squarest_box(next_size).is_some()
        && match row::delimiter(first) {
            Some(_) => {
                squarest_box(size).is_none()
                    || row::upcoming(lines)
                        .take(size)
                        .any(|line| !fits(&line, size))
            }
            // A title has one more row below it.
            None => {
                (row::upcoming(lines).nth(next_size)).is_none_or(|line| !fits(&line, next_size))
                    || lines.peek(next_size).is_some_and(TextLine::is_blank)
                        && lines.peek(1).is_some_and(|line| !line.is_blank())
            }
        };
    if fits(first, size)
        && !is_cut_short
        && (fits(second, size) && !second.is_void() || rest.iter().any(|third| fits(third, size)))
    {
        return Some(size);
    }
    // The first row may be the mistyped one.
    let is_cells = !first.text.contains(char::is_alphabetic)
        && (is_cut_short || first.text.contains(['.', '0', '_']) && size.abs_diff(next_size) <= 2);
    (is_cells && is_second_sound).then_some(next_size)
}

/// The size of what is known to be a grid. Where its rows disagree, the first decides.
pub(in crate::format) fn likeliest_size(lines: &mut Lines<'_>) -> Option<usize> {
    size(lines).or_else(|| Some(width(lines.peek(0)?).clamp(1, MAX_SIZE)))
}

/// Whether exactly a spreadsheet's Sudoku is next. Its first or second row may have only its first
/// cell filled, and so look like the size above a cage grid.
pub(in crate::format) fn is_whole_sheet(lines: &mut Lines<'_>) -> bool {
    let Some(size) = lines
        .peek(0)
        .filter(|line| row::delimiter(line).is_some())
        .map(width)
    else {
        return false;
    };
    let has_cells = |line: &TextLine| {
        row::delimiter(line).is_some() && line.text.matches(char::is_alphabetic).count() <= 1
    };
    let rows: Vec<TextLine> = (0..=size)
        .map_while(|offset| lines.peek(offset).filter(|line| has_cells(line)).cloned())
        .collect();
    let sound = rows
        .iter()
        .filter(|line| width(line) == size && row::may_start_grid(line))
        .count();
    // A cage grid has a line more than its size, and a spreadsheet pads it with empty cells.
    let is_cage_grid = rows
        .first()
        .is_some_and(|first| first.first_word().parse() == Ok(rows.len() - 1))
        && rows.iter().all(|line| row(line, rows.len() - 1).is_some());
    rows.len() <= size && sound + 1 >= size && !is_cage_grid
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
pub(in crate::format) fn split(
    lines: &mut Lines<'_>,
    size: usize,
    is_whole_puzzle: fn(&TextLine) -> bool,
) -> Vec<TextLine> {
    // A line of `-` or `*` is a row only where other rows use that blank.
    let cells: String = (row::upcoming(lines).take(size.div_ceil(2)))
        .filter_map(|line| Some(row(&line, size)?.concat()))
        .collect();
    let is_blanks = |row: &[&str]| (row.iter()).all(|cell| is_blank(cell) && cells.contains(cell));
    rows::take(lines, size, &|line| match row(line, size) {
        _ if line.is_comment() => Kind::Gap,
        Some(row) if !is_frame(line) || is_blanks(&row) => Kind::Row,
        _ if is_frame(line) => Kind::Frame,
        _ => Kind::of_other(line, is_whole_puzzle),
    })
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
    let cells = cells(rows, size, |line| row(line, size))?;
    let is_spaced = rows
        .iter()
        .any(|row| row.trimmed().contains([' ', '\t', ',', ';']));
    build(&cells, is_spaced, options)
}

/// The cells of a whole grid in reading order, as `row` cuts its lines. There must be a row.
pub(in crate::format) fn cells<'t>(
    rows: &'t [TextLine],
    size: usize,
    row: impl Fn(&'t TextLine) -> Option<Vec<&'t str>>,
) -> Result<Vec<Token<'t>>, ParseError> {
    let mut cells = Vec::new();
    for line in rows {
        let Some(row) = row(line) else {
            return Err(line.error_at_end(format!(
                "expected a row of {size} cells, but found {}",
                width(line)
            )));
        };
        cells.extend(row.into_iter().map(|cell| (line, cell)));
    }
    rows::expect_all(rows, size)?;
    Ok(cells)
}
