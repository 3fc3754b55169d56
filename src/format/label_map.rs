//! The dialects of the cage grid that have no size line: `.ken`, ghfbsd, CanCan and region CSV.

use super::dat::labels::{self, Labels, Row};
use super::dat::syntax::{self, Clue};
use super::dat::{self, Draft};
use super::error::{ParseError, quoted};
use super::lines::Lines;
use super::text_line::TextLine;
use crate::grid::MAX_SIZE;
use crate::model::Operator;
use crate::puzzle::Puzzle;

/// Whether a line is surely a clue, and no row.
fn is_clue(line: &TextLine) -> bool {
    let text = line.trimmed();
    let is_set_apart = |clue: Clue<'_>| {
        let rest = &text[clue.label.len()..];
        let is_short = clue.label.trim_start_matches('"').chars().count() == 1;
        clue.label.contains(char::is_alphabetic)
            && match clue.operator {
                Some(_) => {
                    rest.starts_with([' ', '\t', ':', ',', ';', '"'])
                        || is_short && text.contains(['+', '/', '×', '÷'])
                }
                None => rest.starts_with(':') && is_short,
            }
    };
    text.len() < 60 && syntax::labelled_clue(line, text).is_some_and(is_set_apart)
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
    let (mut offset, mut widths) = (0, Vec::new());
    while widths.len() <= (size + 1).min(MAX_SIZE)
        && let Some(next) = lines.find_content(offset)
        && let Some(line) = lines
            .peek(next)
            .filter(|line| syntax::size(line).is_none_or(|digits| digits.len() > 2))
    {
        if is_clue(line) {
            // One row may be mistyped, but a title above the rows makes one too many.
            let alike = widths.iter().filter(|&&width| width == size).count();
            let is_square = widths.get(1) == Some(&widths.len());
            return is_square || alike > 1 && alike + 1 >= widths.len();
        }
        widths.push(width(line));
        offset = next + 1;
    }
    false
}

pub(super) fn split(lines: &mut Lines<'_>) -> Vec<TextLine> {
    let mut taken = Vec::new();
    while let Some(list) = lines.next_if(is_clue_list) {
        taken.push(list);
    }
    let has_list = !taken.is_empty();
    let size = lines
        .find_content(0)
        .and_then(|offset| lines.peek(offset))
        .map_or(0, width);
    dat::take_rows(lines, size.min(MAX_SIZE), &mut taken);
    while !has_list && lines.peek(0).is_some_and(|line| heading(line).is_none()) {
        let is_content = lines
            .peek(0)
            .is_some_and(|line| !line.is_void() && !line.is_comment());
        if is_content && is_next(lines) {
            break;
        }
        taken.extend(lines.next().filter(|line| !line.is_void()));
    }
    taken.extend(taken.is_empty().then(|| lines.next()).flatten());
    taken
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

/// The first cell of a region CSV always has a clue: `r1.10+`.
pub(super) fn is_region_csv(line: &TextLine) -> bool {
    let is_digits = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    (line
        .first_word()
        .strip_prefix('r')
        .and_then(|rest| rest.split_once('.')))
    .is_some_and(|(number, clue)| is_digits(number) && is_digits(clue))
}

pub(super) fn split_region_csv(lines: &mut Lines<'_>) -> Vec<TextLine> {
    let mut rows: Vec<TextLine> = lines.next().into_iter().collect();
    let size = rows.first().map_or(0, |row| region_fields(row).len());
    while rows.len() < size.min(MAX_SIZE)
        && let Some(line) = lines.next_if(|line| !line.is_comment())
    {
        rows.extend((!line.is_void()).then_some(line));
    }
    rows
}

pub(super) fn parse_region_csv(rows: &[TextLine]) -> Result<Puzzle, ParseError> {
    let size = region_fields(&rows[0]).len();
    if rows.len() != size {
        let message = format!(
            "the grid has {size} columns, but ends after {} rows",
            rows.len()
        );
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
