//! Lists each puzzle's id, and the earlier puzzle that it repeats.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::found::{Found, Sieve};
use crate::PuzzleId;
use crate::cli::message::escaped;
use crate::cli::report::{Report, Shape};

#[derive(Default)]
pub(super) struct Listing {
    /// For each id, the index of the file that had it first, and the line.
    firsts: HashMap<PuzzleId, (usize, u64)>,
    files: Vec<Arc<str>>,
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    line: u64,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", escaped(self.file), self.line)
    }
}

#[derive(Serialize)]
struct Listed<'a> {
    status: &'static str,
    id: PuzzleId,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<Place<'a>>,
}

impl Sieve for Listing {
    fn sift(&mut self, found: Found<'_>, report: &mut Report) -> Option<bool> {
        report.line = found.line;
        let id = (found
            .id
            .inspect_err(|error| report.bad_input(Shape::Line, error)))
        .ok()?;
        (found.warnings.iter()).for_each(|warning| report.warn(warning));
        if self.files.last() != Some(&report.file) {
            self.files.push(report.file.clone());
        }
        let here = (self.files.len() - 1, found.line);
        let first = match self.firsts.entry(id) {
            _ if !found.warnings.is_empty() => None,
            Entry::Occupied(first) => Some(*first.get()),
            Entry::Vacant(first) => {
                first.insert(here);
                None
            }
        };
        let place = |(file, line): (usize, u64)| Place {
            file: &self.files[file],
            line,
        };
        let repeats = first.map(place);
        if report.json {
            let status = if first.is_none() { "new" } else { "repeat" };
            report.answer_json(Listed {
                status,
                id,
                repeats,
            });
        } else {
            let repeats = repeats.map_or(String::new(), |first| format!(" repeats {first}"));
            (report.answer(Shape::Line)).extend(format!("{id} {}{repeats}\n", place(here)).bytes());
        }
        Some(first.is_none())
    }
}
