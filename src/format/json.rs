//! The versioned JSON format: one object for each puzzle.

use serde::{Deserialize, Serialize};

use super::error::{ParseError, WriteError};
use super::lines::{Lines, TextLine};
use super::stated::Stated;
use crate::grid::Value;
use crate::puzzle::{Puzzle, PuzzleError};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    version: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    size: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    values: Option<Vec<Value>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symbols: Option<String>,
    #[serde(default)]
    rules: Vec<Stated>,
}

/// Read first, since another version may have other fields.
#[derive(Deserialize)]
struct Header {
    version: Option<u64>,
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, WriteError> {
    let document = Document {
        version: VERSION,
        title: puzzle.title().map(str::to_owned),
        size: puzzle.size(),
        values: (!puzzle.value_set().is_one_to_n()).then(|| puzzle.values().to_vec()),
        symbols: puzzle.symbols(),
        rules: Stated::all(puzzle)?,
    };
    Ok(serde_json::to_string(&document).expect("a document has only text keys") + "\n")
}

/// Takes the lines of one object. A line that starts another ends a broken one.
pub(super) fn split(lines: &mut Lines<'_>) -> Vec<TextLine> {
    let (mut taken, mut depth) = (Vec::new(), 0);
    let continues = |line: &TextLine| !line.text.starts_with("{\"version\"");
    while let Some(line) = lines.next_if(|line| taken.is_empty() || continues(line)) {
        let (mut is_quoted, mut is_escaped) = (false, false);
        for byte in line.text.bytes() {
            match byte {
                b'"' if !is_escaped => is_quoted = !is_quoted,
                b'{' if !is_quoted => depth += 1,
                b'}' if !is_quoted => depth -= 1,
                _ => {}
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        taken.push(line);
        if depth <= 0 {
            break;
        }
    }
    taken
}

pub(super) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let text: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    let (text, first) = (text.join("\n"), &lines[0]);
    let locate = |error: serde_json::Error| {
        let line = lines.get(error.line().wrapping_sub(1)).unwrap_or(first);
        let part = line
            .text
            .get(error.column().saturating_sub(1)..)
            .unwrap_or(&line.text);
        let message = error.to_string();
        line.error_at(
            part,
            message
                .rsplit_once(" at line ")
                .map_or(&*message, |(cause, _)| cause),
        )
    };
    match serde_json::from_str::<Header>(&text)
        .map_err(locate)?
        .version
    {
        Some(VERSION) => {}
        Some(other) => {
            return Err(first.error(format!(
                "this is version {other} of the JSON format, and only version {VERSION} is known"
            )));
        }
        None => {
            return Err(first
                .error("this JSON has no `version`, so it is not a puzzle from `kenken convert`"));
        }
    }
    let mut document: Document = serde_json::from_str(&text).map_err(locate)?;
    let rules = std::mem::take(&mut document.rules);
    let mut puzzle = document
        .empty_puzzle()
        .map_err(|error| first.error(error))?;
    for (number, rule) in (1..).zip(rules) {
        rule.add_to(&mut puzzle)
            .map_err(|error| first.error(format!("rule {number}: {error}")))?;
    }
    Ok(puzzle)
}

impl Document {
    fn empty_puzzle(self) -> Result<Puzzle, PuzzleError> {
        let mut puzzle = match self.values {
            Some(values) if values.len() != self.size => {
                return Err(PuzzleError::Malformed(format!(
                    "expected {} values",
                    self.size
                )));
            }
            Some(values) => Puzzle::with_values(values)?,
            None => Puzzle::new(self.size)?,
        };
        puzzle.set_title(&self.title.unwrap_or_default());
        self.symbols
            .map_or(Ok(()), |symbols| puzzle.set_symbols(&symbols))?;
        Ok(puzzle)
    }
}

/// Defines a module for `#[serde(with)]` that writes a type as a string.
macro_rules! as_text {
    ($name:ident: $type:ty, $write:expr, $read:expr, $expected:literal) => {
        pub(super) mod $name {
            use serde::de::{Error, Unexpected};
            use serde::{Deserialize, Deserializer, Serializer};

            pub(in crate::format) fn serialize<S: Serializer>(
                item: &$type,
                to: S,
            ) -> Result<S::Ok, S::Error> {
                to.collect_str(&$write(*item))
            }

            pub(in crate::format) fn deserialize<'de, D: Deserializer<'de>>(
                from: D,
            ) -> Result<$type, D::Error> {
                let text = String::deserialize(from)?;
                $read(&text)
                    .ok_or_else(|| D::Error::invalid_value(Unexpected::Str(&text), &$expected))
            }
        }
    };
}

as_text!(cell: crate::Cell, std::convert::identity, crate::Cell::parse, "a cell such as r1c2");
as_text!(side: crate::Side, crate::Side::name, crate::Side::from_name, "top, bottom, left or right");
as_text!(operator: crate::Operator, crate::Operator::typed_sign, crate::Operator::from_typed_sign, "an operator");

pub(super) mod cells {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::grid::Cell;

    #[derive(Deserialize)]
    struct Named(#[serde(with = "super::cell")] Cell);

    pub(in crate::format) fn serialize<S: Serializer>(
        cells: &[Cell],
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(cells.iter().map(Cell::to_string))
    }

    pub(in crate::format) fn deserialize<'de, D: Deserializer<'de>, T: TryFrom<Vec<Cell>>>(
        from: D,
    ) -> Result<T, D::Error> {
        let cells: Vec<Cell> = Vec::<Named>::deserialize(from)?
            .iter()
            .map(|named| named.0)
            .collect();
        cells
            .try_into()
            .map_err(|_| D::Error::custom("expected two cells"))
    }
}

/// A target is a number, or a string where JavaScript would round it.
pub(super) mod target {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use serde_json::Value;

    use crate::model::Target;

    pub(in crate::format) fn serialize<S: Serializer>(
        target: &Target,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        match target.magnitude() < 1 << 53 {
            true => to.serialize_i64(target.clamped()),
            false => to.collect_str(target),
        }
    }

    pub(in crate::format) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Target, D::Error> {
        let text = match Value::deserialize(from)? {
            Value::String(text) => text,
            other => other.to_string(),
        };
        let digits = text.strip_prefix('-').unwrap_or(&text);
        match digits.parse() {
            Ok(magnitude) => Ok(Target::new(digits.len() < text.len(), magnitude)),
            Err(_) => Err(D::Error::custom(
                "a target is a whole number, in quotes if it is very large",
            )),
        }
    }
}
