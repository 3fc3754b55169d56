//! The reader's options, and the errors of reading and writing.

use kenken::{Format, ParseError, Puzzle, Reader, WriteError};

use crate::{KENKEN, cells, kenken};

const _: fn(std::fs::File) -> Reader<'static> = Reader::new;
const _: fn(Reader<'static>, Format) -> Reader<'static> = Reader::format;
const _: fn(Reader<'static>, &str) -> Reader<'static> = Reader::symbols;
const _: fn(Reader<'static>, usize, usize) -> Reader<'static> = Reader::boxes;
const _: fn(&Puzzle, Format) -> Result<String, WriteError> = Puzzle::to_text;
const _: fn(&ParseError) -> u64 = ParseError::line;
const _: fn(&ParseError) -> usize = ParseError::column;
const _: [fn(&ParseError) -> &str; 2] = [ParseError::message, ParseError::source_line];

#[test]
fn an_error_has_its_place_and_the_reader_goes_on() {
    let text = format!("2\nAA\n..\nA & 3\n\n{KENKEN}");
    let mut reader = Reader::new(text.as_bytes());
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!(
        (error.line(), error.column(), error.source_line()),
        (4, 3, "A & 3")
    );
    assert_eq!(
        error.to_string(),
        format!("line 4, column 3: {}", error.message())
    );
    assert_eq!(reader.next().unwrap().unwrap().size(), 4);
    assert!(reader.next().is_none());
}

#[test]
fn parse_wants_exactly_one_puzzle() {
    assert!("".parse::<Puzzle>().is_err());
    assert_eq!(KENKEN.repeat(2).parse::<Puzzle>().unwrap_err().line(), 13);
}

#[test]
fn options_settle_the_format_the_alphabet_and_the_boxes() {
    let line = format!("B{}", ".".repeat(35));
    let mut reader = Reader::new(line.as_bytes()).symbols("A-F").boxes(3, 2);
    let puzzle = reader.next().unwrap().unwrap();
    assert_eq!(puzzle.symbol(6), "F");
    assert_eq!(
        puzzle.constraints().next().unwrap().cells(),
        cells("r1c1 r1c2 r2c1 r2c2 r3c1 r3c2")
    );
    let mut reader = Reader::new(KENKEN.as_bytes()).format(Format::Json);
    assert!(reader.next().unwrap().is_err());
}

#[test]
fn a_format_refuses_a_rule_that_it_cannot_hold() {
    for format in [Format::Line, Format::Grid] {
        assert!(kenken().to_text(format).is_err());
    }
}
