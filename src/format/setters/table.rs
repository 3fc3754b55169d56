//! The names that another tool has for our entries.

use crate::constraint::{Entry, Statement};

pub(super) type Table = &'static [(&'static str, &'static Entry)];

pub(super) fn entry_of(table: Table, name: &str) -> Option<&'static Entry> {
    (table.iter().find(|(other, _)| *other == name)).map(|&(_, entry)| entry)
}

pub(super) fn name_in(table: Table, statement: &Statement) -> Option<&'static str> {
    (table.iter().find(|(_, entry)| statement.is(entry))).map(|&(name, _)| name)
}
