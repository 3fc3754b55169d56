//! Each kind of argument in JSON.

use std::borrow::Cow;

use serde::de::{DeserializeSeed, Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use crate::constraint::{Argument, FieldKind};
use crate::grid::{Cell, Side};
use crate::model::{Operator, Target};
use crate::words::list;

impl Serialize for Argument {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cell(cell) => cell.serialize(to),
            Self::Cells(cells) => cells.serialize(to),
            Self::Value(value) => value.serialize(to),
            Self::Values(values) => values.serialize(to),
            Self::Number(number) => number.serialize(to),
            Self::Operator(operator) => operator.typed_sign().serialize(to),
            // JavaScript would round a larger number.
            Self::Target(target) if target.magnitude() < 1 << 53 => target.clamped().serialize(to),
            Self::Target(target) => to.collect_str(target),
            Self::Flag(flag) => flag.serialize(to),
            Self::Side(side) => side.name().serialize(to),
            Self::Line(line) => (line + 1).serialize(to),
            Self::Pieces(pieces) => pieces.serialize(to),
            Self::Optional(number) => number.serialize(to),
            Self::Word(word) => word.serialize(to),
            Self::Text(text) => text.serialize(to),
            Self::Integers(integers) => integers.serialize(to),
            Self::Tuples(tuples) => tuples.serialize(to),
            Self::Parts(parts) => parts.serialize(to),
            Self::Rules(rules) => rules.serialize(to),
        }
    }
}

impl<'de> DeserializeSeed<'de> for FieldKind {
    type Value = Argument;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Argument, D::Error> {
        Ok(match self {
            Self::Cell => Argument::Cell(JsonCell::deserialize(from)?.0),
            Self::Cells | Self::TwoCells => {
                let cells = Vec::<JsonCell>::deserialize(from)?;
                if self == Self::TwoCells && cells.len() != 2 {
                    return Err(Error::custom("expected two cells"));
                }
                Argument::Cells(cells.into_iter().map(|cell| cell.0).collect())
            }
            Self::Value => Argument::Value(Deserialize::deserialize(from)?),
            Self::Values => Argument::Values(Vec::deserialize(from)?),
            Self::Number | Self::Count => Argument::Number(usize::deserialize(from)?),
            Self::Operator => {
                Argument::Operator(word(from, Operator::from_typed_sign, "an operator")?)
            }
            Self::Target => Argument::Target(target(from)?),
            Self::Flag => Argument::Flag(bool::deserialize(from)?),
            Self::Side => {
                Argument::Side(word(from, Side::from_name, "top, bottom, left or right")?)
            }
            // Line 0 wraps to one that is outside every grid.
            Self::Line => Argument::Line(usize::deserialize(from)?.wrapping_sub(1)),
            Self::Pieces => Argument::Pieces(Vec::deserialize(from)?),
            Self::Optional => Argument::Optional(Option::deserialize(from)?),
            Self::Word(choices) => {
                let find = |word: &str| choices.iter().copied().find(|&choice| choice == word);
                Argument::Word(word(from, find, &list(choices, "or"))?)
            }
            Self::Text => Argument::Text(String::deserialize(from)?),
            Self::Integers => Argument::Integers(Vec::deserialize(from)?),
            Self::Tuples => Argument::Tuples(Vec::deserialize(from)?),
            Self::Parts => {
                let parts = Vec::<Vec<JsonCell>>::deserialize(from)?;
                Argument::Parts(
                    (parts
                        .iter()
                        .map(|part| part.iter().map(|cell| cell.0).collect()))
                    .collect(),
                )
            }
            Self::Rules => Argument::Rules(Vec::deserialize(from)?),
        })
    }
}

/// A string that is borrowed from the input, unless it has an escape.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct JsonText<'t>(#[serde(borrow)] pub(super) Cow<'t, str>);

struct JsonCell(Cell);

impl<'de> Deserialize<'de> for JsonCell {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        word(from, Cell::parse, "a cell such as r1c2").map(Self)
    }
}

/// A string that `read` knows.
fn word<'de, D: Deserializer<'de>, T>(
    from: D,
    read: impl Fn(&str) -> Option<T>,
    expected: &str,
) -> Result<T, D::Error> {
    let JsonText(text) = JsonText::deserialize(from)?;
    read(&text).ok_or_else(|| Error::invalid_value(Unexpected::Str(&text), &expected))
}

fn target<'de, D: Deserializer<'de>>(from: D) -> Result<Target, D::Error> {
    let text = match Json::deserialize(from)? {
        Json::String(text) => text,
        other => other.to_string(),
    };
    let digits = text.strip_prefix('-').unwrap_or(&text);
    match digits.parse() {
        Ok(magnitude) => Ok(Target::new(digits.len() < text.len(), magnitude)),
        Err(_) => Err(Error::custom(
            "a target is a whole number, in quotes if it is very large",
        )),
    }
}
