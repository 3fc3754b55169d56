//! Writes each new puzzle as it stood in the input.

use std::collections::HashSet;

use super::found::{Found, Sieve};
use crate::cli::report::{Report, Shape};
use crate::{Format, Passage, PuzzleId};

const REWRITTEN: &str = "this puzzle cannot be copied as it stands, so it and any like it are \
    written anew, without what stood beside them";
const AFTER_TABLE: &str = "this puzzle follows a table that it is no row of, so the output cannot \
    be read back as one file";

#[derive(Default)]
pub(super) struct Copies {
    seen: HashSet<PuzzleId>,
    /// The names of the columns, if a row of a table was written last.
    columns: Option<String>,
    has_rewritten: bool,
}

impl Sieve for Copies {
    fn sift(&mut self, found: Found<'_>, report: &mut Report) -> Option<bool> {
        report.line = found.line;
        if let Ok(id) = found.id
            && found.warnings.is_empty()
            && !self.seen.insert(id)
        {
            return Some(false);
        }
        let header = found.passage.and_then(Passage::header);
        if let Some(header) = header {
            self.open_table(header, report);
        }
        if let Err(error) = &found.id {
            let is_in_lines = found.is_one_line || found.passage.is_some_and(is_object);
            report.bad_input(shape(header.is_some(), is_in_lines), error);
            return None;
        }
        (found.warnings.iter()).for_each(|warning| report.warn(warning));
        if header.is_none() && self.columns.take().is_some() {
            report.warn(AFTER_TABLE);
        }
        if found.rewritten.is_some() && !std::mem::replace(&mut self.has_rewritten, true) {
            report.warn(REWRITTEN);
        }
        let text = found
            .passage
            .map(Passage::text)
            .or(found.rewritten.as_deref());
        let text = text.expect("a puzzle with no passage is rewritten");
        // Two strings of ISS with nothing between them may be one puzzle.
        let is_iss = (found.passage).is_some_and(|passage| passage.format() == Format::Iss);
        let is_in_lines = found.is_one_line && found.rewritten.is_none()
            || found.passage.is_some_and(is_object)
            || !text.contains('\n') && !is_iss;
        write_line(report.answer(shape(header.is_some(), is_in_lines)), text);
        Some(true)
    }
}

impl Copies {
    /// Writes the header, unless the rows above have the same.
    fn open_table(&mut self, header: &str, report: &mut Report) {
        let columns = header.rsplit('\n').next();
        if self.columns.as_deref() != columns {
            self.columns = columns.map(str::to_owned);
            write_line(report.entry(Shape::Block), header);
        }
    }
}

fn is_object(passage: &Passage) -> bool {
    passage.format() == Format::Json
}

fn shape(is_row: bool, is_in_lines: bool) -> Shape {
    match (is_row, is_in_lines) {
        (true, _) => Shape::Rest,
        (false, true) => Shape::Line,
        (false, false) => Shape::Block,
    }
}

fn write_line(output: &mut Vec<u8>, text: &str) {
    output.extend_from_slice(text.as_bytes());
    output.push(b'\n');
}
