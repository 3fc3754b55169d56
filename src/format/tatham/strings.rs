//! The codes in game IDs: their letters, and the run lengths of a grid's values and of its walls.

use std::fmt::Write;

use crate::format::error::ParseError;
use crate::format::text_line::TextLine;
use crate::grid::Cell;
use crate::model::Operator;

/// The letters of an Unequal cell, with the rows and columns that each steps by.
pub(super) const DIRECTIONS: [(char, isize, isize); 4] =
    [('U', -1, 0), ('R', 0, 1), ('D', 1, 0), ('L', 0, -1)];

/// Keen's letters for its operators.
pub(super) const OPERATORS: [(char, Operator); 4] = [
    ('a', Operator::Add),
    ('s', Operator::Subtract),
    ('m', Operator::Multiply),
    ('d', Operator::Divide),
];

/// The two games disagree on the letter for a run of open edges with no wall after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Game {
    Keen = 25,
    Solo = 26,
}

/// Splits off the digits at the start of `text`.
pub(super) fn leading_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn letter(count: usize) -> char {
    if count == 0 {
        '_'
    } else {
        char::from(b'a' + count as u8 - 1)
    }
}

/// Each cell's number, in reading order, where 0 is none.
pub(super) fn read_grid(line: &TextLine, text: &str, size: usize) -> Result<Vec<i32>, ParseError> {
    let (mut numbers, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.bytes().next()
        && numbers.len() <= size * size
    {
        let (digits, after) = leading_digits(rest);
        match first {
            b'0'..=b'9' => numbers.push(crate::format::number::value(line, digits)?),
            b'a'..=b'z' => numbers.resize(numbers.len() + usize::from(first - b'a') + 1, 0),
            b'_' => {}
            _ => return Err(line.error_at(rest, "expected a number, a small letter or `_`")),
        }
        rest = if digits.is_empty() { &rest[1..] } else { after };
    }
    match numbers.len() == size * size {
        true => Ok(numbers),
        false => Err(line.error_at(
            text,
            format!("this part does not describe {} cells", size * size),
        )),
    }
}

pub(super) fn write_grid(numbers: impl IntoIterator<Item = Option<i64>>) -> String {
    let (mut text, mut skipped) = (String::new(), 0);
    let skip = |text: &mut String, count: usize| {
        text.extend(
            std::iter::repeat_n('z', count / 26)
                .chain((!count.is_multiple_of(26)).then(|| letter(count % 26))),
        );
    };
    for number in numbers {
        let Some(number) = number else {
            skipped += 1;
            continue;
        };
        let gap = if skipped == 0 && !text.is_empty() {
            "_"
        } else {
            ""
        };
        skip(&mut text, std::mem::take(&mut skipped));
        let _ = write!(text, "{gap}{number}");
    }
    skip(&mut text, skipped);
    text
}

/// The inner edges, as pairs of cells: across each row, and then down each column.
fn edges(size: usize) -> impl Iterator<Item = (usize, usize)> {
    let steps = move || (0..size).flat_map(move |line| (1..size).map(move |i| (line, i)));
    let across = steps().map(move |(row, i)| (row * size + i - 1, row * size + i));
    across.chain(steps().map(move |(column, i)| ((i - 1) * size + column, i * size + column)))
}

/// For each cell, the first cell of the block that open edges join it to.
fn blocks(size: usize, is_open: impl IntoIterator<Item = bool>) -> Vec<usize> {
    let mut firsts: Vec<usize> = (0..size * size).collect();
    for ((a, b), _) in edges(size).zip(is_open).filter(|(_, is_open)| *is_open) {
        let (kept, joined) = (firsts[a].min(firsts[b]), firsts[a].max(firsts[b]));
        firsts
            .iter_mut()
            .filter(|first| **first == joined)
            .for_each(|first| *first = kept);
    }
    firsts
}

/// The cells of each block, in order of first cell.
pub(super) fn read_blocks(
    line: &TextLine,
    text: &str,
    size: usize,
    game: Game,
) -> Result<Vec<Vec<Cell>>, ParseError> {
    let count = 2 * size * (size - 1) + 1;
    let (mut is_open, mut rest) = (Vec::new(), text);
    while let Some(symbol) = rest.bytes().next()
        && is_open.len() <= count
    {
        let run = match symbol {
            b'_' => 0,
            b'a'..=b'z' => usize::from(symbol - b'a') + 1,
            _ => return Err(line.error_at(rest, "expected a small letter or `_`")),
        };
        let digits;
        (digits, rest) = leading_digits(&rest[1..]);
        let repeats = if digits.is_empty() {
            1
        } else {
            digits.parse().unwrap_or(usize::MAX)
        };
        for _ in 0..repeats.min(count + 1) {
            is_open.extend(
                std::iter::repeat_n(true, run).chain((run != game as usize).then_some(false)),
            );
        }
    }
    if is_open.len() != count {
        return Err(line.error_at(
            text,
            format!("this part does not describe the walls of a {size}×{size} grid"),
        ));
    }
    let firsts = blocks(size, is_open);
    let cells_of = |first: usize| {
        (first..size * size)
            .filter(|&cell| firsts[cell] == first)
            .map(|cell| Cell::from_index(cell, size))
            .collect()
    };
    Ok((0..size * size)
        .filter(|&cell| firsts[cell] == cell)
        .map(cells_of)
        .collect())
}

/// The walls between cells with different `owners`. Fails with a cell that the walls would cut
/// off from the rest of its block.
pub(super) fn write_blocks(owners: &[usize], size: usize, game: Game) -> Result<String, Cell> {
    let is_open = || edges(size).map(|(a, b)| owners[a] == owners[b]);
    let firsts = blocks(size, is_open());
    if let Some(cut) = (0..size * size).find(|&cell| owners[..firsts[cell]].contains(&owners[cell]))
    {
        return Err(Cell::from_index(cut, size));
    }
    let (mut text, mut run) = (String::new(), 0);
    for is_open in is_open().chain([false]) {
        run += usize::from(is_open);
        if !is_open || run == game as usize {
            text.push(letter(std::mem::take(&mut run)));
        }
    }
    Ok(text)
}
