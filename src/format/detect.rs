//! Tells the formats apart by their content.

use super::dat::{labels, syntax};
use super::lines::Lines;
use super::piece::{Claim, Piece};
use super::sudoku::{candidate_grid, fields, grid, labelled, row, spaces};
use super::text_line::TextLine;
use super::wrapping::table::Table;
use super::wrapping::{array, object};
use super::{Format, cage_lines, label_map, one_line, saved};

/// What a command prints in the place of a puzzle that failed.
pub(super) const PLACEHOLDERS: [&str; 4] = ["error", "no solution", "not unique", "timeout"];

/// What starts at the next line.
pub(super) enum Start {
    /// The puzzles on that line.
    Line(Vec<Piece>),
    /// A puzzle or a wrapping of several lines.
    Lines(Format),
}

/// Whether a line is a puzzle by itself, or stands for one.
pub(super) fn is_whole_puzzle(line: &TextLine) -> bool {
    saved::format(line).is_some()
        || object::is_start(line)
        || PLACEHOLDERS.contains(&line.trimmed())
        || one_line::is_puzzle(line)
}

/// Whether a puzzle starts at the next line, which is no sound line of the puzzle above. It may
/// take several lines only if it `is_set_apart`.
pub(super) fn starts_another(lines: &mut Lines<'_>, is_set_apart: bool) -> bool {
    let Some(line) = lines.peek(0).filter(|line| !line.is_void()).cloned() else {
        return false;
    };
    if line.is_comment() {
        return is_set_apart && cage_lines::is_next(lines);
    }
    label_map::heading(&line).is_some()
        || is_whole_puzzle(&line)
        || one_line::read(&line, None).claim == Claim::Broken
        || is_set_apart
            && (set_apart(lines).is_some()
                || spaces::is_row_with_gap(&line) && spaces::is_next(lines))
}

/// The error for the word that a command printed in a puzzle's place.
pub(super) fn placeholder(lines: &mut Lines<'_>) -> Option<Start> {
    let line = lines
        .peek(0)
        .filter(|line| PLACEHOLDERS.contains(&line.trimmed()))?;
    let error = line.error(format!(
        "`{}` stands here in the place of a puzzle",
        line.trimmed()
    ));
    // Such a word is set apart from a grid, and a title is not.
    let is_title = lines.peek(1).is_some_and(|next| {
        syntax::is_short_size(next) || row::may_start_grid(next) && !one_line::is_puzzle(next)
    });
    (!is_title).then(|| Start::Line(vec![Piece::Error(error)]))
}

/// What starts at the next line. It looks no further than it must, so that a program which sends
/// one line and waits gets its answer.
pub(super) fn start(lines: &mut Lines<'_>) -> Option<Start> {
    if lines
        .peek(0)
        .is_some_and(|line| line.text.len() <= 2 && syntax::size(line).is_some())
    {
        return Some(Start::Lines(if cage_lines::is_next(lines) {
            Format::CageLines
        } else {
            Format::Dat
        }));
    }
    if let Some(format) = announced(lines) {
        return Some(Start::Lines(format));
    }
    let first = lines.peek(0)?.clone();
    let reading = one_line::read(&first, None);
    let is_sure = match reading.claim {
        Claim::Mine if is_row_of_large_grid(lines) => return Some(Start::Lines(Format::Grid)),
        Claim::Mine => true,
        Claim::Broken => fields::is_surely_broken(&first) || first.text.contains(':'),
        Claim::NotMine => false,
    };
    if !is_sure && let Some(format) = of_several_lines(lines) {
        return Some(Start::Lines(format));
    }
    // A damaged puzzle must not pass for a title.
    if reading.claim > Claim::NotMine
        || is_mostly_cells(&first)
        || is_like_next_puzzle(lines, &first)
    {
        return Some(Start::Line(reading.pieces));
    }
    let is_size = syntax::size(&first).is_some_and(|digits| !digits.starts_with('0'));
    (is_size && !is_above_size(lines)).then_some(Start::Lines(Format::Dat))
}

/// What starts at the next line, after a puzzle in the one-line format `last`. A stray line there
/// is a bad puzzle, and must keep its place.
pub(super) fn start_among_lines(
    lines: &mut Lines<'_>,
    last: Format,
    follows_blank: bool,
) -> Option<Start> {
    if let Some(format) = announced(lines) {
        return Some(Start::Lines(format));
    }
    let first = lines.peek(0)?.clone();
    let reading = one_line::read(&first, None);
    if reading.claim == Claim::Mine {
        return Some(match follows_blank && is_row_of_large_grid(lines) {
            true => Start::Lines(Format::Grid),
            false => Start::Line(reading.pieces),
        });
    }
    let is_size = syntax::is_short_size(&first);
    if follows_blank || is_size || row::may_start_grid(&first) || label_map::is_region_csv(&first) {
        if let Some(format) = set_apart(lines) {
            return Some(Start::Lines(format));
        }
        let is_above_puzzle = |lines: &mut Lines<'_>| set_apart(lines).is_some();
        if reading.claim == Claim::NotMine && follows_blank && lines.beyond(1, is_above_puzzle) {
            return None;
        }
    }
    Some(Start::Line(match reading.claim {
        Claim::NotMine => one_line::read(&first, Some(last)).pieces,
        _ => reading.pieces,
    }))
}

/// The format that the next line alone shows.
fn announced(lines: &mut Lines<'_>) -> Option<Format> {
    if let Some(format) = saved::format(lines.peek(0)?) {
        // Above anything but a grid, `[Puzzle]` is a title.
        Some(format).filter(|&format| format != Format::Sdk || lines.beyond(1, is_sdk_grid))
    } else if array::is_next(lines) {
        Some(Format::Array)
    } else {
        object::is_start(lines.peek(0)?).then_some(Format::Json)
    }
}

fn is_sdk_grid(lines: &mut Lines<'_>) -> bool {
    of_several_lines(lines) == Some(Format::Grid)
        || lines.peek(1).and_then(saved::format) == Some(Format::Sdk)
}

fn of_several_lines(lines: &mut Lines<'_>) -> Option<Format> {
    let first = lines.peek(0)?.clone();
    if is_above_table(lines, &first) {
        Some(Format::Csv)
    } else if cage_lines::is_next(lines) {
        Some(Format::CageLines)
    } else if syntax::size(&first).is_some_and(|digits| digits.len() <= 3) {
        Some(if grid::is_whole_sheet(lines) {
            Format::Grid
        } else {
            Format::Dat
        })
    } else if label_map::is_region_csv(&first) {
        Some(Format::RegionCsv)
    } else if candidate_grid::is_next(lines) {
        Some(Format::CandidateGrid)
    } else if labelled::layout(lines).is_some() {
        Some(Format::Grid)
    } else if label_map::is_next(lines) {
        Some(Format::LabelMap)
    } else {
        let is_grid = grid::size(lines).is_some()
            && (!is_above_size(lines) || grid::is_whole_sheet(lines))
            && !lines.beyond(1, is_at_one_line);
        is_grid.then_some(Format::Grid)
    }
}

fn is_at_one_line(lines: &mut Lines<'_>) -> bool {
    lines.peek(0).is_some_and(one_line::is_puzzle) && !is_row_of_large_grid(lines)
}

/// The format of several lines that start here, where a mistyped line of another puzzle may
/// stand. Any two lines of one length could be a grid's rows, so more is asked of a grid.
fn set_apart(lines: &mut Lines<'_>) -> Option<Format> {
    let first = lines.peek(0).filter(|line| !line.is_void())?.clone();
    (announced(lines).or_else(|| of_several_lines(lines))).filter(|&format| {
        format != Format::Grid || row::may_start_grid(&first) || labelled::layout(lines).is_some()
    })
}

fn is_mostly_cells(line: &TextLine) -> bool {
    let count = |is_wanted: fn(&u8) -> bool| line.text.bytes().filter(is_wanted).count();
    let digits = count(u8::is_ascii_digit);
    digits > 16 && digits > 4 * count(u8::is_ascii_alphabetic) && count(|&byte| byte == b',') > 12
}

/// Whether the next line has most of its pairs of characters in common with the puzzle after it.
fn is_like_next_puzzle(lines: &mut Lines<'_>, line: &TextLine) -> bool {
    let folded = |line: &TextLine| {
        line.trimmed()
            .replace(|c: char| c.is_ascii_digit(), "0")
            .into_bytes()
    };
    let own = folded(line);
    let next = (12..2000)
        .contains(&own.len())
        .then(|| lines.content_below())
        .flatten();
    next.filter(|next| one_line::is_puzzle(next))
        .map(folded)
        .is_some_and(|next| {
            let is_shared = |pair: &&[u8]| next.windows(2).take(2000).any(|other| other == *pair);
            10 * own.windows(2).filter(is_shared).count() >= 7 * own.len() && !row::is_frame(line)
        })
}

fn is_above_size(lines: &mut Lines<'_>) -> bool {
    lines.content_below().is_some_and(syntax::is_short_size)
}

fn is_above_table(lines: &mut Lines<'_>, header: &TextLine) -> bool {
    let Some(mut table) = Table::under(header, one_line::is_puzzle) else {
        return false;
    };
    let next = lines.peek(1).filter(|row| table.is_row(row)).cloned();
    let Some(row) = next.or_else(|| lines.content_below().cloned()) else {
        return false;
    };
    // A title such as `Sudoku` or `Sudoku, easy` may stand above a grid.
    let has_open_quote = row.text.matches('"').count() % 2 == 1;
    has_open_quote
        || !table.has_one_column()
            && row.text.len() >= 16
            && (table.is_row(&row) || !row::may_start_grid(&row) && syntax::size(&row).is_none())
}

/// Whether the next line is a count of the puzzle lines below it.
pub(super) fn is_count(lines: &mut Lines<'_>) -> bool {
    let Some(count) = lines
        .peek(0)
        .and_then(syntax::size)
        .filter(|digits| digits.len() < 16 && !(digits.len() > 8 && digits.starts_with('0')))
    else {
        return false;
    };
    let size = count.parse().unwrap_or(0);
    // Rows of 16 under the number 16 are a cage grid.
    let is_row = |line: &TextLine| size > 1 && labels::row(line, size).is_ok();
    lines.content_below().is_some_and(|line| {
        is_whole_puzzle(line) && !is_row(line) && line.text.split_ascii_whitespace().count() < 8
    })
}

/// Sixteen lines of 16 characters are one 16×16, unless they use only four symbols.
fn is_row_of_large_grid(lines: &mut Lines<'_>) -> bool {
    let Some(size) = lines
        .peek(0)
        .filter(|line| !line.text.contains(':'))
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
