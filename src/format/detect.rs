//! Tells the formats apart by their content.

use super::dat::{labels, syntax};
use super::lines::Lines;
use super::sudoku::{candidate_grid, csv, grid, labelled, line};
use super::text_line::TextLine;
use super::{Format, cage_lines, killer, label_map, tatham};

/// The format of a line that is a whole puzzle. IDs and Killers come first, since either can be
/// 81 characters with digits among them.
pub(super) fn one_line_format(line: &TextLine) -> Option<Format> {
    type Test = fn(&TextLine) -> bool;
    let tests: [(Format, Test); 6] = [
        (Format::Json, |line| line.trimmed().starts_with('{')),
        (Format::SumoCue, killer::is_sumocue),
        (Format::Tatham, tatham::is_id),
        (Format::Arrows, killer::is_arrows),
        (Format::PencilMarks, |line| {
            line.text.len() >= 729 && line::pencil_marks(line).is_some()
        }),
        (Format::Line, line::is_puzzle),
    ];
    let found = tests.into_iter().find(|(_, is_format)| is_format(line));
    found
        .map(|(format, _)| format)
        .filter(|_| !line.is_comment())
}

/// The format of the puzzle that starts at the next line. It looks no further than it must, so
/// that a program which sends one line and waits gets its answer.
pub(super) fn format(lines: &mut Lines<'_>) -> Option<Format> {
    let first = lines.peek(0)?;
    let is_header = csv::Column::find(first).is_some();
    match one_line_format(first) {
        Some(Format::Line) if is_row_of_large_grid(lines) => return Some(Format::Grid),
        Some(format) => return Some(format),
        None if is_header && is_above_lines(lines) => return Some(Format::Csv),
        None => {}
    }
    let first = lines.peek(0)?;
    if label_map::is_region_csv(first) {
        return Some(Format::RegionCsv);
    }
    let size = syntax::size(first).map(str::len);
    let is_near_line = first
        .text
        .split([' ', ',', ':'])
        .any(|field| field.len() > 64);
    // A damaged puzzle must not pass for a title.
    let is_broken_line = first
        .text
        .split(|cell: char| !cell.is_ascii_digit() && cell != '.')
        .any(|run| run.len() >= 20 && run.contains(|cell| cell != '.'));
    if cage_lines::is_next(lines) {
        Some(Format::CageLines)
    } else if size.is_some_and(|digits| digits <= 3) {
        Some(Format::Dat)
    } else if candidate_grid::is_next(lines) {
        Some(Format::CandidateGrid)
    } else if labelled::layout(lines).is_some() {
        Some(Format::Grid)
    } else if is_near_line {
        Some(Format::Line)
    } else if label_map::is_next(lines) {
        Some(Format::LabelMap)
    } else if grid::size(lines).is_some() && !is_above_size(lines) {
        Some(Format::Grid)
    } else if is_broken_line {
        Some(Format::Line)
    } else {
        size.filter(|_| !is_above_size(lines)).map(|_| Format::Dat)
    }
}

fn next_content<'l>(lines: &'l mut Lines<'_>) -> Option<&'l TextLine> {
    let offset = lines.find_content(1)?;
    lines.peek(offset)
}

fn is_above_size(lines: &mut Lines<'_>) -> bool {
    next_content(lines)
        .and_then(syntax::size)
        .is_some_and(|digits| digits.len() <= 2)
}

fn is_above_lines(lines: &mut Lines<'_>) -> bool {
    next_content(lines).is_some_and(|line| line.text.len() >= 16 && syntax::size(line).is_none())
}

/// Whether the next line is a count of the puzzle lines below it.
pub(super) fn is_count(lines: &mut Lines<'_>) -> bool {
    let Some(count) = lines
        .peek(0)
        .and_then(syntax::size)
        .filter(|digits| digits.len() < 16)
    else {
        return false;
    };
    let size = count.parse().unwrap_or(0);
    // Rows of 16 under the number 16 are a cage grid.
    let is_row = |line: &TextLine| size > 1 && labels::row(line, size).is_ok();
    next_content(lines).is_some_and(|line| {
        one_line_format(line).is_some()
            && !is_row(line)
            && line.text.split_ascii_whitespace().count() < 8
    })
}

/// Sixteen lines of 16 characters are one 16×16, unless they use only four symbols.
fn is_row_of_large_grid(lines: &mut Lines<'_>) -> bool {
    let Some(size) = lines
        .peek(0)
        .map(|line| line.trimmed().chars().count())
        .filter(|&size| size <= 64)
    else {
        return false;
    };
    let (mut symbols, mut offset) = (String::new(), 0);
    for _ in 0..size {
        let Some((next, line)) = lines
            .find_content(offset)
            .and_then(|next| Some((next, lines.peek(next)?)))
        else {
            break;
        };
        if line.trimmed().chars().count() != size {
            break;
        }
        for symbol in line
            .trimmed()
            .chars()
            .filter(|symbol| symbol.is_alphanumeric() && *symbol != '0')
        {
            symbols.extend((!symbols.contains(symbol)).then_some(symbol));
        }
        offset = next + 1;
    }
    let side = size.isqrt();
    let is_large = |symbol: char| {
        symbol
            .to_digit(10)
            .is_some_and(|digit| digit as usize > side)
    };
    offset >= size / 2 && (symbols.chars().count() > side || symbols.contains(is_large))
}
