//! Runs the grammar on one line.

use generated::Grammar;
pub(super) use generated::Rule as Production;
use pest::Parser;
use pest::iterators::Pair;

use crate::format::error::{ParseError, quoted};
use crate::format::number;
use crate::format::text_line::TextLine;
use crate::model::{Operator, Target};

mod generated {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/cage_grid.pest"]
    pub(super) struct Grammar;
}

/// No clue comes near this length, and the grammar would take long to refuse a longer one.
const MAX_CLUE: usize = 400;

/// The parts of `text`, if it fits `production`.
pub(super) fn parse(
    production: Production,
    text: &str,
) -> Option<impl Iterator<Item = Pair<'_, Production>>> {
    let parts = parse_start(production, text)?.into_inner();
    Some(parts.filter(|part| part.as_rule() != Production::EOI))
}

/// The start of `text` that fits `production`, if any does.
pub(super) fn parse_start(production: Production, text: &str) -> Option<Pair<'_, Production>> {
    Grammar::parse(production, text).ok()?.next()
}

/// The digits of a size line.
pub(crate) fn size(line: &TextLine) -> Option<&str> {
    let text = line.trimmed();
    // Every line of a file is asked, and few need the grammar.
    if matches!(text.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']) {
        return Some(text);
    }
    Some(
        parse(Production::size, starts_with_number(text).then_some(text)?)?
            .next()?
            .as_str(),
    )
}

/// Whether a line is a size of one or two digits. A longer number may be a row.
pub(crate) fn is_short_size(line: &TextLine) -> bool {
    size(line).is_some_and(|digits| digits.len() <= 2)
}

pub(super) fn read_size(line: &TextLine) -> Result<usize, ParseError> {
    match size(line) {
        Some(digits) => number::size(line, digits),
        None => Err(line.error("expected the size of the grid, such as `6`")),
    }
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches('"')
        .starts_with(|first: char| first.is_ascii_digit())
        && text.len() <= MAX_CLUE
}

/// A cage's clue. Without an operator, it is a given on one cell and hidden on more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clue<'t> {
    pub(crate) label: &'t str,
    pub(crate) operator: Option<Operator>,
    pub(crate) target: Target,
}

/// A line that follows the rows, and is no keyword line.
pub(super) enum ParsedLine<'t> {
    Clue(Clue<'t>),
    /// The digits of their rows and of their columns.
    Boxes([&'t str; 2]),
    Setting(Pair<'t, Production>),
}

/// Reads `text`, which is `line` or a part of it, if it fits the grammar.
pub(super) fn parse_line<'t>(
    line: &TextLine,
    text: &'t str,
) -> Option<Result<ParsedLine<'t>, ParseError>> {
    let production = if text.len() <= MAX_CLUE {
        Production::line
    } else {
        Production::long_line
    };
    let pair = parse(production, text)?.next()?;
    Some(match pair.as_rule() {
        Production::clue => clue(line, pair.into_inner()).map(ParsedLine::Clue),
        Production::boxes => {
            let mut sides = pair.into_inner().map(|side| side.as_str());
            let rows = sides.next()?;
            Ok(ParsedLine::Boxes([rows, sides.next().unwrap_or(rows)]))
        }
        _ => Ok(ParsedLine::Setting(pair)),
    })
}

/// The clue that `text` is, which is `line` or a part of it.
pub(crate) fn labelled_clue<'t>(line: &TextLine, text: &'t str) -> Option<Clue<'t>> {
    match parse_line(line, text) {
        Some(Ok(ParsedLine::Clue(clue))) => Some(clue),
        _ => None,
    }
}

/// Reads `A + 9` many times faster than the grammar does, and nothing else.
pub(super) fn plain_clue(text: &str) -> Option<Clue<'_>> {
    let (label, rest) = text.split_at(text.bytes().position(|byte| byte == b' ')?);
    let [b' ', _, b' ', b'0'..=b'9', ..] = rest.as_bytes() else {
        return None;
    };
    let is_plain = label.len() == 1
        || (!label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphabetic()));
    is_plain.then_some(Clue {
        label,
        operator: Some(Operator::from_typed_sign(&rest[1..2])?),
        target: rest[3..].parse::<u64>().ok()?.into(),
    })
}

/// The operator and target of `9+` or `+ 9`, as someone types a clue for a cage that is known.
pub(crate) fn typed_clue(text: &str) -> Option<(Option<Operator>, Target)> {
    let line = TextLine::new(1, format!("_ {text}").as_bytes());
    labelled_clue(&line, line.trimmed()).map(|clue| (clue.operator, clue.target))
}

/// A whole line such as `9+`. Its label is empty.
pub(super) fn unlabelled_clue(line: &TextLine) -> Option<Result<Clue<'_>, ParseError>> {
    unlabelled_clue_in(line, line.trimmed())
}

pub(crate) fn unlabelled_clue_in<'t>(
    line: &TextLine,
    text: &'t str,
) -> Option<Result<Clue<'t>, ParseError>> {
    Some(clue(
        line,
        parse(
            Production::unlabelled_clue,
            starts_with_number(text).then_some(text)?,
        )?,
    ))
}

fn clue<'t>(
    line: &TextLine,
    parts: impl Iterator<Item = Pair<'t, Production>>,
) -> Result<Clue<'t>, ParseError> {
    let mut clue = Clue {
        label: "",
        operator: None,
        target: 0.into(),
    };
    for part in parts {
        match part.as_rule() {
            Production::label => clue.label = part.as_str(),
            Production::integer => clue.target = number::target(line, part.as_str())?,
            production => clue.operator = operator(production).or(clue.operator),
        }
    }
    Ok(clue)
}

fn operator(production: Production) -> Option<Operator> {
    Some(match production {
        Production::add => Operator::Add,
        Production::subtract => Operator::Subtract,
        Production::multiply => Operator::Multiply,
        Production::divide => Operator::Divide,
        Production::equals => Operator::Equals,
        Production::hidden => Operator::Hidden,
        Production::add_or_multiply => Operator::AddOrMultiply,
        Production::modulo => Operator::Modulo,
        Production::power => Operator::Power,
        Production::or => Operator::Or,
        _ => return None,
    })
}

/// The operator that a whole word stands for.
pub(crate) fn operator_named(word: &str) -> Option<Operator> {
    let pair = parse_start(Production::operator, word)?;
    operator(pair.as_rule()).filter(|_| pair.as_str() == word)
}

/// Says why a line fits no production.
pub(super) fn diagnose(line: &TextLine) -> ParseError {
    let text = line.trimmed();
    let is_operator = |word: &str| word == "B" || operator_named(word).is_some();
    match text.split_ascii_whitespace().take(4).collect::<Vec<_>>()[..] {
        [_, sign] if is_operator(sign) => line.error_at_end("the clue has no number"),
        [_, sign, number] if is_operator(sign) => {
            line.error_at(number, format!("{} is not a whole number", quoted(number)))
        }
        [_, sign, number] | [_, number, sign] if number::is_natural(number) => line.error_at(
            sign,
            format!(
                "unknown operator {}: use one of + - * / = ? % ^ |",
                quoted(sign)
            ),
        ),
        _ => line.error_at(
            text,
            "expected a clue such as `A + 9`, or a rule such as `. B 3`",
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_reads_sizes_as_the_grammar_does() {
        for text in (0..100).flat_map(|size| [format!("{size}"), format!("{size:02}")]) {
            let line = TextLine::new(1, text.as_bytes());
            let slow = parse(Production::size, &line.text).unwrap().next().unwrap();
            assert_eq!(size(&line), Some(slow.as_str()));
        }
    }

    #[test]
    fn the_fast_path_reads_clues_as_the_grammar_does() {
        let singles = ('!'..='~').map(String::from);
        let mut compared = 0;
        for label in singles
            .clone()
            .chain(["AB", "Ax", "ax", "Amod", "or"].map(String::from))
        {
            for (sign, number) in singles
                .clone()
                .zip(["0", "7", "120", "007"].into_iter().cycle())
            {
                let text = format!("{label} {sign} {number}");
                let line = TextLine::new(1, text.as_bytes());
                if let Some(fast) = plain_clue(&line.text) {
                    assert_eq!(
                        labelled_clue(&line, &line.text),
                        Some(fast),
                        "{}",
                        &*line.text
                    );
                    compared += 1;
                }
            }
        }
        assert_eq!(compared, 99 * 9);
    }
}
