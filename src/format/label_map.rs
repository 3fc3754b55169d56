//! The dialects of the cage grid that have no size line: `.ken`, ghfbsd, CanCan and region CSV.

use super::dat::Draft;
use super::dat::labels::{self, Labels, Row};
use super::dat::split::Cutter;
use super::dat::syntax::{self, Clue};
use super::error::{ParseError, quoted};
use super::lines::{Boundary, Lines};
use super::rows::{self, Kind};
use super::text_line::TextLine;
use crate::grid::MAX_SIZE;
use crate::model::Operator;
use crate::puzzle::Puzzle;

/// Whether a line is surely a clue, and no row.
pub(super) fn is_clue(line: &TextLine) -> bool {
    let text = line.trimmed();
    let is_set_apart = |clue: Clue<'_>| {
        let rest = &text[clue.label.len()..];
        let is_short = clue.label.trim_start_matches('"').chars().count() == 1;
        clue.label.contains(char::is_alphabetic)
            && !clue.label.contains([',', ';'])
            && match clue.operator {
                Some(_) => {
                    rest.starts_with([' ', '\t', ':', ',', ';', '"'])
                        || is_short && text.contains(['+', '/', '×', '÷'])
                }
                None => rest.starts_with(':') && is_short,
            }
    };
    text.len() < 60
        && text.contains(char::is_alphabetic)
        && syntax::labelled_clue(line, text).is_some_and(is_set_apart)
}

/// CanCan puts all its clues on one line above the rows: `a=60x b=4+`.
fn is_clue_list(line: &TextLine) -> bool {
    let is_item = |word: &str| {
        word.split_once('=').is_some_and(|(label, rest)| {
            !label.is_empty() && rest.starts_with(|first: char| first.is_ascii_digit())
        })
    };
    line.text
        .split_ascii_whitespace()
        .take(2)
        .filter(|word| is_item(word))
        .count()
        == 2
}

/// The title of a line such as `.KK "Monday"`.
pub(super) fn heading(line: &TextLine) -> Option<&str> {
    Some(
        line.trimmed()
            .strip_prefix(".KK ")?
            .trim_matches([' ', '"', '“', '”']),
    )
}

fn width(line: &TextLine) -> usize {
    let words = line
        .text
        .split([' ', '\t', ',', ';'])
        .filter(|word| !word.is_empty())
        .count();
    if words > 1 {
        words
    } else {
        line.first_word().chars().count()
    }
}

/// Whether rows of labels start at the next line, with clues before or after them.
pub(super) fn is_next(lines: &mut Lines<'_>) -> bool {
    let Some(first) = lines.peek(0) else {
        return false;
    };
    let (size, is_list) = (width(first), is_clue_list(first));
    if is_list || is_clue(first) || size < 2 {
        return is_list;
    }
    let (mut offset, mut widths, mut has_letters) = (0, Vec::new(), false);
    let most = (usual_width(lines, width).max(size) + 1).min(MAX_SIZE);
    while widths.len() <= most
        && let Some(next) = lines.find_content(offset)
        && let Some(line) = lines.peek(next).filter(|line| !syntax::is_short_size(line))
    {
        if is_clue(line) {
            // One row may be mistyped, but a title above the rows makes one too many.
            let alike = widths.iter().filter(|&&width| width == size).count();
            let is_square = widths.get(1) == Some(&widths.len());
            // Below a Sudoku, `Puzzle - 2` is the next title.
            let is_title = !has_letters
                && !line
                    .first_word()
                    .trim_end_matches(':')
                    .eq_ignore_ascii_case("x");
            return !is_title && (is_square || alike > 1 && alike + 1 >= widths.len());
        }
        let is_letter = |label: char| label.is_alphabetic() && !"xX".contains(label);
        has_letters |= widths.len() < size && line.text.contains(is_letter);
        widths.push(width(line));
        offset = next + 1;
    }
    false
}

pub(super) fn split(
    lines: &mut Lines<'_>,
    last_title: Option<&str>,
    starts_another: Boundary,
) -> Vec<TextLine> {
    let lists = Vec::from_iter(std::iter::from_fn(|| lines.next_if(is_clue_list)));
    let size = usual_width(lines, width);
    let mut cutter = Cutter::new(lines, size.min(MAX_SIZE), starts_another);
    cutter.take_rows();
    if lists.is_empty() {
        cutter.take_statements(last_title);
    }
    [lists, cutter.taken].concat()
}

/// The width of the next rows, of which the first may be mistyped.
fn usual_width(lines: &mut Lines<'_>, width: fn(&TextLine) -> usize) -> usize {
    let mut offset = 0;
    let mut next = || {
        offset = lines.find_content(offset)? + 1;
        lines.peek(offset - 1).map(width)
    };
    match next() {
        Some(first @ 2..) => match next() {
            Some(second) if second != first && next() == Some(second) => second,
            _ => first,
        },
        first => first.unwrap_or(0),
    }
}

pub(super) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let (lists, rest) = lines.split_at(lines.iter().take_while(|line| is_clue_list(line)).count());
    let size = rest.first().map_or(0, width);
    if !(1..=MAX_SIZE).contains(&size) {
        let line = rest.first().unwrap_or(&lines[0]);
        return Err(line.error(format!("expected a row of 1 to {MAX_SIZE} cage labels")));
    }
    let (mut draft, below) = Draft::from_rows(&lines[0], rest, size)?;
    for line in lists {
        for word in line.text.split_ascii_whitespace() {
            let mut clue = syntax::labelled_clue(line, word).ok_or_else(|| {
                line.error_at(
                    word,
                    format!("expected a clue such as `a=9+`, not {}", quoted(word)),
                )
            })?;
            // Here `=` only separates.
            clue.operator = clue
                .operator
                .filter(|&operator| operator != Operator::Equals);
            draft.add_clue(line, clue)?;
        }
    }
    draft.read_lines(below)?;
    draft.finish()
}

fn region_fields(line: &TextLine) -> Row<'_> {
    (line
        .text
        .split([',', ';', '\t'])
        .map(|field| field.trim_matches([' ', '"'])))
    .filter(|field| !field.is_empty())
    .collect()
}

/// Whether a line is a row of such cells, with a clue such as `r1.10+` in the first or in another.
pub(super) fn is_region_csv(line: &TextLine) -> bool {
    let is_digits = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let has_clue = |field: &str| {
        (field
            .strip_prefix('r')
            .and_then(|rest| rest.split_once('.')))
        .is_some_and(|(number, clue)| is_digits(number) && is_digits(clue))
    };
    has_clue(line.first_word())
        || line.text.contains(",r")
            && is_region_row(line)
            && region_fields(line).into_iter().any(has_clue)
}

fn is_region_row(line: &TextLine) -> bool {
    let fields = region_fields(line);
    2 * fields.iter().filter(|field| field.starts_with('r')).count() > fields.len()
}

pub(super) fn split_region_csv(
    lines: &mut Lines<'_>,
    is_whole_puzzle: fn(&TextLine) -> bool,
) -> Vec<TextLine> {
    let size = usual_width(lines, |row| region_fields(row).len());
    rows::take(
        lines,
        size.clamp(1, MAX_SIZE),
        &|line| match is_region_row(line) {
            true => Kind::Row,
            false => Kind::of_other(line, is_whole_puzzle),
        },
    )
}

pub(super) fn parse_region_csv(rows: &[TextLine]) -> Result<Puzzle, ParseError> {
    let size = region_fields(&rows[0]).len();
    if rows.len() != size {
        let message = format!("the grid has {size} columns, but {} rows", rows.len());
        return Err(rows[rows.len() - 1].error_at_end(message));
    }
    let (mut labels, mut clues) = (Labels::new(size), Vec::new());
    for line in rows {
        let mut row: labels::Row<'_> = region_fields(line);
        if row.len() != size {
            return Err(line.error_at_end(format!(
                "expected a row of {size} cells, but found {}",
                row.len()
            )));
        }
        for field in &mut row {
            if let Some((label, text)) = field.split_once('.') {
                let clue = syntax::unlabelled_clue_in(line, text).ok_or_else(|| {
                    line.error_at(
                        text,
                        format!("expected a clue such as `9+`, not {}", quoted(text)),
                    )
                })?;
                clues.push((line, Clue { label, ..clue? }));
                *field = label;
            }
        }
        labels.push_row(line, &row);
    }
    let mut draft = Draft::new(labels);
    clues
        .into_iter()
        .try_for_each(|(line, clue)| draft.add_clue(line, clue))?;
    draft.finish()
}
