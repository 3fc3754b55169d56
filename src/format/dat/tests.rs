//! The keyword line of an entry with several lists and flags.

use super::keywords::KeywordLine;
use super::write::keyword_line;
use crate::constraint::{Entry, FieldKind, REGION};
use crate::format::text_line::TextLine;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

const LISTS: Entry = Entry {
    keyword: "lists",
    fields: &[
        ("values", FieldKind::Values),
        ("first", FieldKind::Cells),
        ("slow", FieldKind::Flag),
        ("second", FieldKind::Cells),
        ("total", FieldKind::Target),
        ("exact", FieldKind::Flag),
    ],
    ..REGION
};

#[test]
fn flags_come_first_and_a_slash_ends_a_list() {
    let puzzle = Puzzle::new(4).unwrap();
    let read = |text: &str| {
        let line = TextLine::new(1, text.as_bytes());
        let words = KeywordLine::fit(&line, &LISTS, &line.text["lists".len()..])?;
        Some(words.statement(&puzzle).unwrap())
    };
    for text in [
        "lists exact 1 2 / r1c1 r1c2 / r3c3 / -5",
        "lists slow exact / r1c1 / r3c3 / 0",
    ] {
        let statement = read(text).unwrap();
        assert_eq!(statement.cells("second"), [Cell::new(2, 2)]);
        assert_eq!(keyword_line(&statement, &puzzle), text);
    }
    assert_eq!(read("lists 1 2 r1c1 r3c3 5"), None);
}
