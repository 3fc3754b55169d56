//! Runs the grammar on one line.

use pest::Parser;
use pest::iterators::Pair;

use crate::constraint::{Operator, Target};
use crate::format::error::{ParseError, quoted};
use crate::format::lines::TextLine;
use crate::format::number;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/cage_grid.pest"]
struct Grammar;

/// No label or target comes near this, and the grammar backtracks over a longer word.
const MAX_WORD: usize = 200;

/// The parts of `text`, if it fits `rule`.
pub(super) fn parse(rule: Rule, text: &str) -> Option<impl Iterator<Item = Pair<'_, Rule>>> {
    let parts = Grammar::parse(rule, text).ok()?.next()?.into_inner();
    Some(parts.filter(|part| part.as_rule() != Rule::EOI))
}

/// The digits of a size line.
pub(in crate::format) fn size(line: &TextLine) -> Option<&str> {
    let text = line.trimmed();
    // Every line of a file is asked, and few get past this.
    let may_be = text.starts_with(|first: char| first.is_ascii_digit() || first == '"');
    Some(parse(Rule::size, may_be.then_some(text)?)?.next()?.as_str())
}

/// A cage's clue. Without an operator, it is a given on one cell and hidden on more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::format) struct Clue<'t> {
    pub(in crate::format) label: &'t str,
    pub(in crate::format) operator: Option<Operator>,
    pub(in crate::format) target: Target,
}

/// A line that follows the rows.
pub(super) enum Statement<'t> {
    Clue(Clue<'t>),
    Keyword(Pair<'t, Rule>),
}

/// Reads `text`, which is `line` or a part of it.
pub(super) fn statement<'t>(line: &TextLine, text: &'t str) -> Result<Statement<'t>, ParseError> {
    let first_word = text.split_ascii_whitespace().next().unwrap_or(text);
    let parts = parse(Rule::statement, text).filter(|_| first_word.len() <= MAX_WORD);
    match parts.and_then(|mut parts| parts.next()) {
        Some(pair) if pair.as_rule() == Rule::clue => clue(line, pair).map(Statement::Clue),
        Some(pair) => Ok(Statement::Keyword(pair)),
        None => Err(diagnose(line, text)),
    }
}

fn clue<'t>(line: &TextLine, pair: Pair<'t, Rule>) -> Result<Clue<'t>, ParseError> {
    let mut clue = Clue {
        label: "",
        operator: None,
        target: 0.into(),
    };
    for part in pair.into_inner() {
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
        _ => return None,
    })
}

/// Says why a line fits no statement.
fn diagnose(line: &TextLine, text: &str) -> ParseError {
    let is_operator = |word: &str| {
        word == "B" || Grammar::parse(Rule::operator, word).is_ok_and(|pairs| pairs.as_str() == word)
    };
    match text.split_ascii_whitespace().take(4).collect::<Vec<_>>()[..] {
        [_, sign] if is_operator(sign) => line.error_at_end("the clue has no number"),
        [_, sign, number] if is_operator(sign) => {
            line.error_at(number, format!("{} is not a whole number", quoted(number)))
        }
        [_, sign, number] | [_, number, sign] if number::is_natural(number) => line.error_at(
            sign,
            format!("unknown operator {}: use one of + - * / = ?", quoted(sign)),
        ),
        _ => line.error_at(text, "expected a clue such as `A + 9`, or a rule such as `. B 3`"),
    }
}
