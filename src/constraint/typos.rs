//! What someone may have meant when they typed a rule.

use super::built_in::{BuiltIn, NearMiss, Symbol, Typo};
use super::statement::{Argument, Statement};
use crate::grid::{Cell, Value};
use crate::model::Target;

/// A statement, what it has in the place of the typo, and what stands there now if that is a key.
type Change = (Statement, String, Option<String>);

/// The rules of which `rule` is a [typo](BuiltIn::typos), in a puzzle with these `values`.
pub(crate) fn corrections(
    rule: &dyn BuiltIn,
    values: &[Value],
    symbol: Symbol<'_>,
) -> Vec<NearMiss> {
    let mut misses = Vec::new();
    for &typo in rule.typos() {
        for (statement, meant, typed) in changes(&rule.statement(), typo, values, symbol) {
            let Some(rule) = statement
                .build(values.len())
                .ok()
                .and_then(|mut rules| rules.pop())
            else {
                continue;
            };
            let meant = if meant.is_empty() {
                rule.name(symbol)
            } else {
                meant
            };
            misses.push(NearMiss { rule, meant, typed });
        }
    }
    misses
}

/// A change with no words of its own goes by the name of the rule that it makes.
fn changes(statement: &Statement, typo: Typo, values: &[Value], symbol: Symbol<'_>) -> Vec<Change> {
    let with = |field: &str, argument: Argument| {
        let mut changed = statement.clone();
        changed.set(field, argument);
        changed
    };
    let along = |cells: Vec<Cell>| {
        let words = format!("one from {} to {}", cells[0], cells[cells.len() - 1]);
        (with("cells", Argument::Cells(cells)), words, None)
    };
    match typo {
        Typo::Number(field) => {
            let (typed, wrap): (Target, fn(Target) -> Argument) = match *statement.get(field) {
                Argument::Target(target) => (target, Argument::Target),
                Argument::Number(number) => ((number as u64).into(), |meant| {
                    Argument::Number(meant.clamped() as usize)
                }),
                Argument::Optional(Some(number)) => ((number as u64).into(), |meant| {
                    Argument::Optional(Some(meant.clamped() as usize))
                }),
                _ => return Vec::new(),
            };
            let change = |meant| {
                (
                    with(field, wrap(meant)),
                    meant.to_string(),
                    Some(typed.to_string()),
                )
            };
            one_key_from(typed).into_iter().map(change).collect()
        }
        Typo::Value => {
            let typed = statement.values("values");
            let spelt = |values: &[Value]| {
                Vec::from_iter(values.iter().map(|&value| symbol(value))).join(" ")
            };
            let change = |place: usize, value: Value| {
                let mut meant = typed.to_vec();
                meant[place] = value;
                let words = spelt(&meant);
                (
                    with("values", Argument::Values(meant)),
                    words,
                    Some(spelt(typed)),
                )
            };
            let places = (0..typed.len()).filter(|&place| !typed[..place].contains(&typed[place]));
            (places.flat_map(|place| values.iter().map(move |&value| change(place, value))))
                .collect()
        }
        Typo::Reversed => vec![along(statement.listed().into_iter().rev().collect())],
        Typo::Overrun => match statement.cells("cells") {
            cells @ [_, _, _, ..] => Vec::from(
                [&cells[1..], &cells[..cells.len() - 1]].map(|cells| along(cells.to_vec())),
            ),
            _ => Vec::new(),
        },
        Typo::Keyword(entries) => (entries.iter().filter(|entry| !statement.is(entry)))
            .map(|entry| {
                (
                    Statement::new(entry, statement.arguments.clone()),
                    String::new(),
                    None,
                )
            })
            .collect(),
    }
}

/// The numbers with one digit changed, added, left out, or swapped with the next.
pub(super) fn one_key_from(target: Target) -> Vec<Target> {
    let typed = target.magnitude().to_string();
    let mut texts = Vec::new();
    for place in 0..=typed.len() {
        let (before, rest) = typed.split_at(place);
        let (here, after) = rest.split_at(rest.len().min(1));
        let (next, later) = after.split_at(after.len().min(1));
        for digit in 0..10 {
            texts.extend([rest, after].map(|end| format!("{before}{digit}{end}")));
        }
        texts.extend([
            [before, after].concat(),
            [before, next, here, later].concat(),
        ]);
    }
    let mut numbers: Vec<u128> = texts.iter().filter_map(|text| text.parse().ok()).collect();
    numbers.retain(|&number| number != target.magnitude());
    (numbers
        .into_iter()
        .map(|number| Target::new(target.is_negative(), number)))
    .collect()
}
