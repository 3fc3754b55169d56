//! One row of a grid, with or without separators and frames.

use super::is_blank;
use crate::format::dat::labels::characters;
use crate::format::lines::Lines;
use crate::format::number;
use crate::format::text_line::TextLine;
use crate::grid::{MAX_SIZE, squarest_box};

pub(in crate::format) fn is_bar(character: char) -> bool {
    matches!(
        character,
        '|' | '!' | '¦' | '[' | ']' | '"' | '\u{2500}'..='\u{257f}'
    )
}

/// The comma, semicolon or tab between a spreadsheet's cells.
pub(super) fn delimiter(line: &TextLine) -> Option<char> {
    ([',', ';', '\t'].into_iter()).find(|&delimiter| line.text.contains(delimiter))
}

/// What programs write for a missing value.
pub(in crate::format) const NULLS: [&str; 7] =
    ["null", "None", "nil", "nan", "NaN", "NA", "undefined"];

/// A cell as a person would write it. A data frame has `NaN` for a blank, and then `9.0` for 9.
pub(in crate::format) fn plain_cell(cell: &str) -> &str {
    match cell.split_once('.') {
        Some((whole, "0" | "00")) if number::is_natural(whole) => whole,
        _ if NULLS.contains(&cell) => &cell[..0],
        _ => cell,
    }
}

/// The ways to cut a row into cells, likeliest first.
fn readings(line: &TextLine) -> Vec<Vec<&str>> {
    let is_gap = |character: char| character == ' ' || character == '\t' || is_bar(character);
    let trim = |field| plain_cell(str::trim_matches(field, is_gap));
    let packed = |text| {
        characters(text)
            .filter(|cell| !cell.starts_with(is_gap) && !matches!(*cell, "," | ";"))
            .collect()
    };
    let text = &line.text;
    let words: Vec<&str> = text
        .split(|character| is_gap(character) || character == ',' || character == ';')
        .filter(|word| !word.is_empty())
        .map(plain_cell)
        .collect();
    let mut readings = Vec::new();
    if let Some(delimiter) = delimiter(line) {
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
    let has_delimiter = delimiter(line).is_some();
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
    let is_stroke = |character: char| is_bar(character) || "-+*=_:.'`’ \t".contains(character);
    let text = line.trimmed();
    let has_rule = text.contains(['-', '*', '=', '+']) || text.contains(['─', '━', '═']);
    has_rule && text.chars().all(is_stroke) && (text.contains("---") || !text.contains(['.', '_']))
}

/// The next lines that could be rows, and are not frames. They stay in `lines`.
pub(super) fn upcoming(lines: &mut Lines<'_>) -> impl Iterator<Item = TextLine> {
    let is_filler = |line: &TextLine| {
        line.is_blank() && !line.text.contains('\t') || line.is_comment() || is_frame(line)
    };
    (0..)
        .map_while(|offset| lines.peek(offset).cloned())
        .filter(move |line| !is_filler(line))
}

/// Whether a line by itself looks like the top of a Sudoku: a frame, or a row without a repeat.
pub(in crate::format) fn may_start_grid(line: &TextLine) -> bool {
    let is_sound = |size: usize| {
        let cells = row(line, size).filter(|_| squarest_box(size).is_some())?;
        let filled: Vec<&str> = cells
            .into_iter()
            .filter(|&cell| !is_blank(cell) && !matches!(cell, "0" | "X" | "x"))
            .collect();
        // A row of eight may be one of nine that has lost a cell.
        let is_value = |cell: &&str| {
            cell.parse()
                .is_ok_and(|value: usize| value <= size + usize::from(size == 8))
        };
        let differ = (1..filled.len()).all(|end| !filled[..end].contains(&filled[end]));
        Some(differ && (filled.iter().all(is_value) || size > 9 && filled.len() < size))
    };
    let size = width(line);
    is_frame(line)
        || size <= MAX_SIZE
            && is_sound(size) == Some(true)
            && (size <= 25 || line.text.contains([' ', ',']))
}
