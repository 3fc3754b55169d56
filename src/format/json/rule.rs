//! A statement in JSON: its keyword as the `type`, and then the fields of its entry.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use super::argument::JsonText;
use crate::constraint::{Argument, Entry, FieldKind, Formats, REGISTRY, Statement};
use crate::format::error::quoted;
use crate::words::list;

const TYPE: &str = "type";

impl Serialize for Statement {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Statement { entry, arguments } = self;
        let mut object = to.serialize_map(None)?;
        object.serialize_entry(TYPE, entry.keyword)?;
        for ((name, _), argument) in entry.fields.iter().zip(arguments) {
            if !matches!(argument, Argument::Flag(false) | Argument::Optional(None)) {
                object.serialize_entry(name, argument)?;
            }
        }
        object.end()
    }
}

impl<'de> Deserialize<'de> for Statement {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(RuleVisitor)
    }
}

struct RuleVisitor;

impl<'de> Visitor<'de> for RuleVisitor {
    type Value = Statement;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rule, which is an object with a `type`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Statement, A::Error> {
        // The type says what the other fields are, so any that come before it must wait.
        let mut early = Vec::new();
        let mut fields = loop {
            match object.next_key()? {
                Some(JsonText(name)) if name == TYPE => {
                    break Fields::of(&object.next_value::<JsonText<'_>>()?.0)?;
                }
                Some(JsonText(name)) => early.push((name, object.next_value::<Json>()?)),
                None => return Err(Error::missing_field(TYPE)),
            }
        };
        for (name, json) in early {
            let (kind, slot) = fields.vacancy(&name)?;
            *slot = Some(kind.deserialize(json).map_err(Error::custom)?);
        }
        while let Some(JsonText(name)) = object.next_key()? {
            let (kind, slot) = fields.vacancy(&name)?;
            *slot = Some(object.next_value_seed(kind)?);
        }
        fields.finish()
    }

    /// Version 1 also opens a rule that is a list of its type and its fields.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Statement, A::Error> {
        let Some(JsonText(keyword)) = items.next_element()? else {
            return Err(Error::missing_field(TYPE));
        };
        let mut fields = Fields::of(&keyword)?;
        for (&(_, kind), slot) in fields.entry.fields.iter().zip(&mut fields.arguments) {
            *slot = items.next_element_seed(kind)?;
        }
        fields.finish()
    }
}

/// The arguments of an entry that have been read so far.
struct Fields {
    entry: &'static Entry,
    arguments: Vec<Option<Argument>>,
}

impl Fields {
    fn of<E: Error>(keyword: &str) -> Result<Self, E> {
        let known = || (REGISTRY.iter()).filter(|entry| entry.formats != Formats::Dat);
        let Some(&entry) = known().find(|entry| entry.keyword == keyword) else {
            return Err(unknown(TYPE, keyword, known().map(|entry| entry.keyword)));
        };
        let arguments = vec![None; entry.fields.len()];
        Ok(Self { entry, arguments })
    }

    /// The kind of the field `name`, and the place for its argument.
    fn vacancy<E: Error>(&mut self, name: &str) -> Result<(FieldKind, &mut Option<Argument>), E> {
        let fields = self.entry.fields;
        match fields.iter().position(|&(other, _)| other == name) {
            Some(index) if self.arguments[index].is_some() => {
                Err(E::duplicate_field(fields[index].0))
            }
            Some(index) => Ok((fields[index].1, &mut self.arguments[index])),
            None if name == TYPE => Err(E::duplicate_field(TYPE)),
            None => Err(unknown("field", name, fields.iter().map(|&(name, _)| name))),
        }
    }

    fn finish<E: Error>(self) -> Result<Statement, E> {
        let mut arguments = Vec::with_capacity(self.arguments.len());
        for (&(name, kind), argument) in self.entry.fields.iter().zip(self.arguments) {
            arguments.push(match argument {
                Some(argument) => argument,
                None if kind == FieldKind::Flag => Argument::Flag(false),
                None if kind == FieldKind::Optional => Argument::Optional(None),
                None => return Err(E::missing_field(name)),
            });
        }
        Ok(Statement::new(self.entry, arguments))
    }
}

fn unknown<E: Error>(what: &str, name: &str, known: impl Iterator<Item = &'static str>) -> E {
    let (name, known) = (quoted(name), list(known.map(quoted), "or"));
    match known.is_empty() {
        true => E::custom(format!("unknown {what} {name}, there are no {what}s")),
        false => E::custom(format!("unknown {what} {name}, expected {known}")),
    }
}
