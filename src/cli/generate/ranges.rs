//! Options that take a range, such as `4-9`, or a list of them, such as `4,6-9`.

use std::ops::RangeInclusive;

use crate::words::list;
use crate::{Level, MAX_SIZE, Value};

/// A list is one value of its option. Clap would take a bare `Vec` for a repeated option.
#[derive(Clone)]
pub(super) struct Choices<T>(pub(super) Vec<T>);

/// `None` unless both ends parse and are in order. A sign may start either.
fn range<T: PartialOrd>(
    text: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Option<RangeInclusive<T>> {
    let text = text.trim().replace("..", "-").replace(['–', '−'], "-");
    let dash = text.match_indices('-').find(|&(place, _)| place > 0);
    let (low, high) = dash.map_or((&*text, &*text), |(at, _)| (&text[..at], &text[at + 1..]));
    Some(parse(low.trim())?..=parse(high.trim())?).filter(|range| !range.is_empty())
}

/// Those of `all` that are in one of the listed ranges.
fn among<T: PartialOrd>(
    text: &str,
    all: impl Iterator<Item = T>,
    parse: impl Fn(&str) -> Option<T>,
) -> Option<Choices<T>> {
    let ranges: Vec<_> =
        (text.split(',').map(|item| range(item, &parse))).collect::<Option<_>>()?;
    let chosen = all.filter(|item| ranges.iter().any(|range| range.contains(item)));
    Some(Choices(chosen.collect()))
}

pub(super) fn sizes(text: &str) -> Result<Choices<usize>, String> {
    let size = |word: &str| word.parse().ok().filter(|&size| size <= MAX_SIZE);
    among(text, 0..=MAX_SIZE, size)
        .ok_or_else(|| "expected a size such as 6, or a rising range such as 4-9".to_owned())
}

pub(super) fn levels(text: &str) -> Result<Choices<Level>, String> {
    let all = Level::ALL.iter().copied();
    let level = |word: &str| all.clone().find(|level| level.name() == word);
    among(text, all.clone(), level).ok_or_else(|| {
        let names = list(Level::ALL, "or");
        format!("expected {names}, or a rising range such as easy-hard")
    })
}

pub(super) fn givens(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    range(text, |word| word.parse().ok())
        .ok_or("expected a number such as 36, or a rising range such as 30-34")
}

/// A value that is listed twice stays so, and the generator refuses it.
pub(super) fn values(text: &str) -> Result<Choices<Value>, &'static str> {
    let items = (text.split(',')).map(|item| range(item, |word| word.parse::<Value>().ok()));
    let ranges: Option<Vec<_>> = items.collect();
    let ranges = ranges.ok_or("expected whole numbers such as 6,7,8,9, or a range such as 0-5")?;
    Ok(Choices(
        ranges.into_iter().flatten().take(MAX_SIZE + 1).collect(),
    ))
}
