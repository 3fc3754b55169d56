//! The constraint strings of sigh's Interactive Sudoku Solver: a run of `.Name~argument~argument`.

mod codes;
mod item;
mod named;
mod read;
mod rules;
mod spelt;
mod text;
mod write;

pub(in crate::format) use read::parse;
pub(in crate::format) use write::{write, write_link};

use crate::format::lines::Lines;
use crate::format::text_line::TextLine;

/// A line with this many givens and nothing else is a whole Sudoku.
const WHOLE_GIVENS: usize = 4;

fn items(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('.')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

fn name_of(item: &str) -> &str {
    item.split('~').next().unwrap_or("")
}

/// Whether `word` surely starts a string. A row of labels or symbols may have dots and tildes too.
fn is_start(word: &str) -> bool {
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_sure = |item: &str| {
        let has_cell =
            |argument: &str| item::parse_cell(argument.split('_').next().unwrap_or("")).is_some();
        let name = name_of(item);
        item.split('~').skip(1).any(has_cell) || name.len() > 3 && rules::is_known(name)
    };
    word.starts_with('.')
        && !word.starts_with("...")
        && items(word)
            .next()
            .is_some_and(|first| is_name(name_of(first)))
        && items(word).any(is_sure)
}

/// The string in a field. It goes on over spaces for as long as the words could be part of it.
pub(super) fn find(field: &str) -> Option<&str> {
    let offset = |word: &str| word.as_ptr().addr() - field.as_ptr().addr();
    let mut words = field
        .split_ascii_whitespace()
        .skip_while(|word| !is_start(word));
    let first = words.next()?;
    let mut last = first;
    for word in words {
        let names_cell = word.get(..4).and_then(item::parse_cell).is_some();
        if !(word.starts_with('.') || word.contains('~') || last.ends_with('~') || names_cell) {
            break;
        }
        last = word;
    }
    Some(&field[offset(first)..offset(last) + last.len()])
}

/// The size that a `Shape` in `text` states, if that is below the usual.
fn small_size(text: &str) -> Option<usize> {
    let (rows, _) = text.split_once(".Shape~")?.1.split_once('x')?;
    rows.parse().ok().filter(|&size| size < 9)
}

/// Adds to the first line of a string those that go on with it.
///
/// A file has one puzzle on each line, unless it has one item on each line. Then a blank line, a
/// second `Shape` or a second set of givens starts the next puzzle. A line with no `Shape` would be a
/// 9×9, so one that stays inside a smaller grid above it goes on with that.
pub(in crate::format) fn take_rest(taken: &mut Vec<TextLine>, lines: &mut Lines<'_>) {
    let depth_of = |line: &TextLine| {
        let change = |item| match name_of(item) {
            "Or" | "And" | "Replicate" => 1,
            "End" => -1,
            _ => 0,
        };
        items(&line.text).map(change).sum::<isize>()
    };
    let is_single = |line: &TextLine| items(&line.text).count() == 1;
    let is_shape = |line: &TextLine| line.trimmed().starts_with(".Shape");
    let is_sudoku = |line: &TextLine| {
        line.trimmed().starts_with(".~") && line.text.matches('~').count() >= WHOLE_GIVENS
    };
    let first = &taken[0];
    let (mut depth, mut has_shape, mut has_givens) =
        (depth_of(first), is_shape(first), is_sudoku(first));
    let (is_list, small_size) = (is_single(first) || depth > 0, small_size(&first.text));
    if !first.is_first() || !is_list && small_size.is_none() {
        return;
    }
    let is_for_small_grid = |line: &TextLine| {
        let mut cells = line
            .text
            .split(['.', '~', '_'])
            .filter_map(item::parse_cell);
        !line.text.contains(".Shape")
            && small_size.is_some_and(|size| cells.all(|cell| cell.is_inside(size)))
    };
    while let Some(line) = lines.next_if(|line| {
        let is_again = has_shape && is_shape(line) || has_givens && is_sudoku(line);
        let is_block = matches!(
            items(&line.text).next().map(name_of),
            Some("Or" | "And" | "Replicate")
        );
        line.is_comment()
            || line.trimmed().starts_with('.')
                && line.text.contains(char::is_alphabetic)
                && (depth > 0
                    || is_for_small_grid(line)
                    || is_list && (is_block || is_single(line) && !is_again))
    }) {
        if !line.is_comment() {
            depth += depth_of(&line);
            has_shape |= is_shape(&line);
            has_givens |= is_sudoku(&line);
            taken.push(line);
        }
    }
}
