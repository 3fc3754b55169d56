//! Lines that were meant as a rule or a setting, but are mistyped.

use super::keywords::{self, KeywordLine};
use super::settings;
use crate::format::error::{ParseError, quoted};
use crate::format::text_line::TextLine;
use crate::grid::Cell;

/// No title between two puzzles has ever started with one of these, or with a slip for one. Any
/// other word may start a title in a stored file, so this list must not grow with the registry.
const NEVER_TITLES: &str = "killer diagonals jigsaw title values symbols hidden region given marks \
    greater less adjacent apart towers cage";

/// How a line with cells may start, with its spaces left out, and the line that is meant.
const OTHER_NAMES: [(&str, &str); 6] = [
    ("cagedistinct", "cage distinct + 9 r1c1 r1c2"),
    ("german", "whisper r1c1 r1c2 r1c3"),
    ("killer", "cage distinct + 9 r1c1 r1c2"),
    ("kropki", "white r1c1 r1c2"),
    ("slow", "thermo slow r1c1 r1c2 r1c3"),
    ("thermometer", "thermo r1c1 r1c2 r1c3"),
];

/// The line among `lines` whose first word is `word`, or is one that `word` is a slip for.
fn nearest(word: &str, lines: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let word = word.get(..word.len().min(20))?.to_lowercase();
    let distance = |line: &str| strsim::osa_distance(line.split(' ').next().unwrap_or(""), &word);
    let nearest = lines.min_by_key(|line| distance(line))?;
    (word.len() > 3 && distance(nearest) <= word.len() / 4).then_some(nearest)
}

fn starts_with_word(example: &str, word: &str) -> bool {
    (example.split(' ').next()).is_some_and(|first| first.eq_ignore_ascii_case(word))
}

/// An example of the keyword or setting that `word` is, or is a slip for.
fn example_like(word: &str) -> Option<&'static str> {
    let examples = || {
        let keywords = keywords::entries().map(|entry| entry.example);
        settings::EXAMPLES.iter().copied().chain(keywords)
    };
    // A short word is too like any other to have slips.
    examples()
        .find(|example| starts_with_word(example, word))
        .or_else(|| nearest(word, examples()))
}

pub(super) fn misused_keyword(line: &TextLine) -> Option<ParseError> {
    // One letter is more likely to be a label than `x` or `v`.
    let word = Some(line.first_word()).filter(|word| word.len() > 1 || names_cell(line))?;
    let example = example_for_other_name(line).or_else(|| example_like(word))?;
    let expected = format!("expected a line such as `{example}`");
    let Some(rest) = KeywordLine::misfit(line).filter(|_| starts_with_word(example, word)) else {
        return Some(line.error(expected));
    };
    Some(match rest.split_whitespace().next() {
        Some(word) => line.error_at(word, format!("{expected}, but found {}", quoted(word))),
        None => line.error_at_end(format!("{expected}, but this one ends too soon")),
    })
}

/// The example for a line that calls a rule what people do, or puts a space in its keyword.
fn example_for_other_name(line: &TextLine) -> Option<&'static str> {
    let words = Vec::from_iter(line.text.split_whitespace().take(2).map(str::to_lowercase));
    let (both, has_cell) = (words.concat(), names_cell(line));
    let mut keywords = keywords::entries().map(|entry| (entry.keyword, entry.example));
    let joined = keywords.find(|(keyword, _)| words.len() == 2 && *keyword == both);
    let other = || (OTHER_NAMES.into_iter()).find(|(name, _)| has_cell && both.starts_with(name));
    Some(joined.or_else(other)?.1)
}

/// Whether a line that stands where a title may is meant as a rule or a setting.
///
/// A stored title such as `Thermo 3` must stay one when that word becomes a keyword. So a later
/// keyword counts only with what no title has: a cell, or several arguments that fit.
pub(super) fn is_no_title(line: &TextLine) -> bool {
    let word = line.first_word();
    nearest(word, NEVER_TITLES.split(' ')).is_some()
        || names_cell(line) && example_like(word).is_some()
        || KeywordLine::read(line).is_some_and(|line| line.is_unlike_title())
}

fn names_cell(line: &TextLine) -> bool {
    (line.text.split([' ', '\t', ',', ';', '"'])).any(|word| Cell::parse(word).is_some())
}
