//! Runs the grammar on one line.

use pest::Parser;
use pest::iterators::Pair;

use crate::format::error::{ParseError, quoted};
use crate::format::lines::TextLine;
use crate::format::number;
use crate::model::{Operator, Target};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/cage_grid.pest"]
struct Grammar;

/// No clue comes near this length, and the grammar would take long to refuse a longer one.
const MAX_CLUE: usize = 400;

/// The parts of `text`, if it fits `rule`.
pub(super) fn parse(rule: Rule, text: &str) -> Option<impl Iterator<Item = Pair<'_, Rule>>> {
    let parts = Grammar::parse(rule, text).ok()?.next()?.into_inner();
    Some(parts.filter(|part| part.as_rule() != Rule::EOI))
}

/// The digits of a size line.
pub(crate) fn size(line: &TextLine) -> Option<&str> {
    let text = line.trimmed();
    // Every line of a file is asked, and few need the grammar.
    if matches!(text.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']) {
        return Some(text);
    }
    Some(
        parse(Rule::size, starts_with_number(text).then_some(text)?)?
            .next()?
            .as_str(),
    )
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches('"')
        .starts_with(|first: char| first.is_ascii_digit())
        && text.len() <= MAX_CLUE
}

pub(super) fn is_jigsaw(line: &TextLine) -> bool {
    let text = line.trimmed();
    text.trim_start_matches('"').starts_with(['j', 'J'])
        && matches!(statement(line, text), Ok(Statement::Keyword(pair)) if pair.as_rule() == Rule::jigsaw)
}

/// A cage's clue. Without an operator, it is a given on one cell and hidden on more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clue<'t> {
    pub(crate) label: &'t str,
    pub(crate) operator: Option<Operator>,
    pub(crate) target: Target,
}

/// A line that follows the rows.
pub(crate) enum Statement<'t> {
    Clue(Clue<'t>),
    Keyword(Pair<'t, Rule>),
}

/// Reads `text`, which is `line` or a part of it.
pub(crate) fn statement<'t>(line: &TextLine, text: &'t str) -> Result<Statement<'t>, ParseError> {
    let rule = if text.len() <= MAX_CLUE {
        Rule::statement
    } else {
        Rule::long_statement
    };
    match parse(rule, text).and_then(|mut parts| parts.next()) {
        Some(pair) if pair.as_rule() == Rule::clue => {
            clue(line, pair.into_inner()).map(Statement::Clue)
        }
        Some(pair) => Ok(Statement::Keyword(pair)),
        None => Err(misused_keyword(line).unwrap_or_else(|| diagnose(line, text))),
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
    let line = TextLine {
        number: 1,
        text: format!("_ {text}"),
    };
    match statement(&line, line.trimmed()) {
        Ok(Statement::Clue(clue)) => Some((clue.operator, clue.target)),
        _ => None,
    }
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
            Rule::unlabelled_clue,
            starts_with_number(text).then_some(text)?,
        )?,
    ))
}

fn clue<'t>(
    line: &TextLine,
    parts: impl Iterator<Item = Pair<'t, Rule>>,
) -> Result<Clue<'t>, ParseError> {
    let mut clue = Clue {
        label: "",
        operator: None,
        target: 0.into(),
    };
    for part in parts {
        match part.as_rule() {
            Rule::label => clue.label = part.as_str(),
            Rule::integer => clue.target = number::target(line, part.as_str())?,
            rule => clue.operator = operator(rule).or(clue.operator),
        }
    }
    Ok(clue)
}

pub(super) fn operator(rule: Rule) -> Option<Operator> {
    Some(match rule {
        Rule::add => Operator::Add,
        Rule::subtract => Operator::Subtract,
        Rule::multiply => Operator::Multiply,
        Rule::divide => Operator::Divide,
        Rule::equals => Operator::Equals,
        Rule::hidden => Operator::Hidden,
        Rule::add_or_multiply => Operator::AddOrMultiply,
        Rule::modulo => Operator::Modulo,
        Rule::power => Operator::Power,
        Rule::or => Operator::Or,
        _ => return None,
    })
}

/// The operator that a whole word stands for.
pub(crate) fn operator_named(word: &str) -> Option<Operator> {
    let pair = Grammar::parse(Rule::operator, word).ok()?.next()?;
    operator(pair.as_rule()).filter(|_| pair.as_str() == word)
}

pub(super) fn misused_keyword(line: &TextLine) -> Option<ParseError> {
    let example = super::keywords::example_like(line.first_word())?;
    Some(line.error(format!("expected a line such as `{example}`")))
}

/// Says why a line fits no statement.
fn diagnose(line: &TextLine, text: &str) -> ParseError {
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
            let line = TextLine { number: 1, text };
            let slow = parse(Rule::size, &line.text).unwrap().next().unwrap();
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
                let line = TextLine { number: 1, text };
                if let Some(fast) = plain_clue(&line.text) {
                    let slow = statement(&line, &line.text);
                    assert!(
                        matches!(slow, Ok(Statement::Clue(slow)) if slow == fast),
                        "{}",
                        line.text
                    );
                    compared += 1;
                }
            }
        }
        assert_eq!(compared, 99 * 9);
    }
}
