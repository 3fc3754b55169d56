//! The cage-grid format: a size, rows of cage labels, and a line for each clue or further rule.
//! Its grammar is `grammar/cage_grid.pest`.

mod draft;
mod keywords;
pub(crate) mod labels;
mod settings;
mod slips;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
pub(super) mod write;

pub(super) use draft::Draft;

use super::error::ParseError;
use super::lines::Lines;
use super::number;
use super::text_line::{TextLine, begin_alike};
use crate::puzzle::Puzzle;

/// Takes the lines of one puzzle: its size, its rows, and all that comes before the next puzzle.
/// That may be a line of another format, which only the caller can tell.
pub(super) fn split(
    lines: &mut Lines<'_>,
    last_title: Option<&str>,
    is_whole_puzzle: fn(&TextLine) -> bool,
) -> Vec<TextLine> {
    let first = lines.next();
    let size = (first.as_ref().and_then(|line| read_size(line).ok())).unwrap_or(0);
    let mut taken = Vec::with_capacity(size * size / 2 + size + 4);
    taken.extend(first);
    take_rows(lines, size, &mut taken);
    take_unlabelled_clues(lines, &mut taken);

    let mut follows_blank = false;
    while lines
        .peek(0)
        .is_some_and(|line| !starts_next(line, size, is_whole_puzzle))
        && !is_next_title(
            lines,
            &taken[..taken.len().min(size + 1)],
            follows_blank,
            last_title,
        )
        && let Some(line) = lines.next()
    {
        follows_blank = line.is_void();
        let has_rows = keywords::takes_rows(&line);
        taken.extend((!follows_blank).then_some(line));
        if has_rows {
            take_rows(lines, size, &mut taken);
        }
    }
    taken
}

pub(super) fn take_rows(lines: &mut Lines<'_>, size: usize, taken: &mut Vec<TextLine>) {
    let end = taken.len() + size;
    while taken.len() < end
        && let Some(line) = lines.next()
    {
        let is_filler = line.is_comment() || line.is_void();
        if !line.is_blank() && (!is_filler || labels::row(&line, size).is_ok()) {
            taken.push(line);
        }
    }
}

/// One dialect lists clues without labels, in alphabetical order. A bare `4` there is no size.
fn take_unlabelled_clues(lines: &mut Lines<'_>, taken: &mut Vec<TextLine>) {
    let mut clue_at = |offset| {
        let offset = lines.find_content(offset)?;
        Some((
            offset,
            syntax::unlabelled_clue(lines.peek(offset)?)?.ok()?.operator,
        ))
    };
    let is_dialect = clue_at(0)
        .is_some_and(|(offset, operator)| operator.is_some() || clue_at(offset + 1).is_some());
    let characters = || taken[1..].iter().flat_map(|row| row.text.bytes());
    if !is_dialect || characters().any(|byte| byte.is_ascii_digit() || byte == b'.') {
        return;
    }
    let letters = characters()
        .filter(u8::is_ascii_alphabetic)
        .fold(0_u128, |set, letter| set | 1 << letter);
    for _ in 0..letters.count_ones() {
        while lines
            .next_if(|line| line.is_void() || line.is_comment())
            .is_some()
        {}
        taken.extend(lines.next_if(|line| syntax::unlabelled_clue(line).is_some()));
    }
}

fn starts_next(line: &TextLine, size: usize, is_whole_puzzle: fn(&TextLine) -> bool) -> bool {
    match syntax::size(line) {
        // A long number is more likely to be one row too many.
        Some(digits) => digits.len() < size.max(3) || size < 3,
        None => line.text.len() >= 81 && !line.text.contains(' ') && is_whole_puzzle(line),
    }
}

/// A stray line before the next size may be its title, or a mistyped rule that must not be lost.
/// It is a title only if it stands with the next puzzle, or begins as the last title did.
fn is_next_title(
    lines: &mut Lines<'_>,
    grid: &[TextLine],
    follows_blank: bool,
    last_title: Option<&str>,
) -> bool {
    let Some(line) = lines
        .peek(0)
        .filter(|_| follows_blank || last_title.is_some())
    else {
        return false;
    };
    let word = line.first_word();
    let is_like_last = last_title.is_some_and(|title| begin_alike(title, &line.text));
    let is_heading = word
        .chars()
        .take(3)
        .filter(|letter| letter.is_alphabetic())
        .count()
        == 3
        && !slips::is_no_title(line)
        && !grid.iter().any(|row| {
            row.text
                .split([' ', '\t', ',', ';'])
                .any(|label| label == word)
        });
    let next = if is_like_last {
        lines.find_content(1)
    } else {
        follows_blank.then_some(1)
    };
    is_heading
        && next
            .and_then(|offset| lines.peek(offset))
            .is_some_and(|line| syntax::size(line).is_some())
}

fn read_size(line: &TextLine) -> Result<usize, ParseError> {
    match syntax::size(line) {
        Some(digits) => number::size(line, digits),
        None => Err(line.error("expected the size of the grid, such as `6`")),
    }
}

pub(super) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let size = read_size(&lines[0])?;
    let (mut draft, rest) = Draft::from_rows(&lines[0], &lines[1..], size)?;
    let rest = draft.read_unlabelled_clues(rest)?;
    draft.read_lines(rest)?;
    draft.finish()
}
