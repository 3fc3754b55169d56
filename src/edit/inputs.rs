//! The arguments that a setter types, to and from their text.

use std::str::FromStr;

use crate::constraint::{Argument, FieldKind};
use crate::grid::Value;
use crate::model::Target;
use crate::puzzle::Puzzle;
use crate::words::list;

/// The argument for the field `name`, or why `text` is none.
pub(super) fn read(
    (name, kind): (&str, FieldKind),
    text: &str,
    puzzle: &Puzzle,
) -> Result<Argument, String> {
    let words = || (text.split([' ', ',', '\t'])).filter(|word| !word.is_empty());
    Ok(match kind {
        FieldKind::Flag => Argument::Flag(!text.is_empty()),
        FieldKind::Optional => Argument::Optional(
            Some(text)
                .filter(|text| !text.is_empty())
                .map(number)
                .transpose()?,
        ),
        FieldKind::Integers => Argument::Integers(words().map(number).collect::<Result<_, _>>()?),
        FieldKind::Tuples => {
            let tuples = words().map(|word| word.split(':').map(number).collect());
            Argument::Tuples(tuples.collect::<Result<_, _>>()?)
        }
        FieldKind::Values => {
            let lists = words().map(|word| values(word, puzzle));
            Argument::Values(lists.collect::<Result<Vec<_>, _>>()?.concat())
        }
        _ if text.is_empty() => return Err(missing(name)),
        FieldKind::Value => Argument::Value(value(text, puzzle)?),
        FieldKind::Number | FieldKind::Count => Argument::Number(number(text)?),
        FieldKind::Target => {
            let digits = text.strip_prefix(['-', '−']).unwrap_or(text);
            Argument::Target(Target::new(digits != text, number(digits)?))
        }
        FieldKind::Word(choices) => {
            let choice = choices.iter().find(|&&choice| choice == text);
            Argument::Word(choice.ok_or_else(|| format!("choose {}", list(choices, "or")))?)
        }
        FieldKind::Text if text.contains(char::is_whitespace) => {
            return Err(format!("the {name} cannot have a space"));
        }
        _ => Argument::Text(text.to_owned()),
    })
}

/// The text from which [`read`] makes `argument` again, if it is one that is typed.
pub(super) fn written(argument: &Argument, puzzle: &Puzzle) -> Option<String> {
    let joined =
        |numbers: &[i32], gap| Vec::from_iter(numbers.iter().map(i32::to_string)).join(gap);
    Some(match argument {
        Argument::Flag(true) => "yes".to_owned(),
        Argument::Number(number) | Argument::Optional(Some(number)) => number.to_string(),
        Argument::Integers(integers) => joined(integers, " "),
        Argument::Tuples(tuples) => {
            Vec::from_iter(tuples.iter().map(|tuple| joined(tuple, ":"))).join(" ")
        }
        Argument::Value(value) => puzzle.symbol(*value),
        Argument::Values(values) => {
            Vec::from_iter(values.iter().map(|&value| puzzle.symbol(value))).join(" ")
        }
        Argument::Target(target) => target.to_string(),
        Argument::Word(word) => (*word).to_owned(),
        Argument::Text(text) => text.clone(),
        _ => return None,
    })
}

pub(super) fn missing(name: &str) -> String {
    format!("type the {name} first")
}

fn number<N: FromStr>(text: &str) -> Result<N, String> {
    (text.replace('−', "-").parse())
        .map_err(|_| format!("`{text}` is no whole number that fits here"))
}

fn value(text: &str, puzzle: &Puzzle) -> Result<Value, String> {
    (puzzle.value_of(text)).ok_or_else(|| format!("`{text}` is not one of the puzzle's values"))
}

/// Where every symbol is one character, they need no spaces between them.
fn values(word: &str, puzzle: &Puzzle) -> Result<Vec<Value>, String> {
    let is_short = |&value: &Value| puzzle.symbol(value).chars().count() == 1;
    match puzzle.values().iter().all(is_short) {
        true => (word
            .chars()
            .map(|symbol| value(&symbol.to_string(), puzzle)))
        .collect(),
        false => Ok(vec![value(word, puzzle)?]),
    }
}
