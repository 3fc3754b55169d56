//! OpenSudoku's XML. A game's `data` is 81 digits, or else a version and each cell's value, notes
//! and whether the player may change it.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::with_position;
use crate::format::Format;
use crate::format::error::{ParseError, quoted};
use crate::format::lines::Lines;
use crate::format::piece::Piece;
use crate::format::text_line::TextLine;
use crate::grid::{Attempt, Cell, SudokuLine, Value};
use crate::puzzle::Puzzle;

pub(super) fn is_start(line: &TextLine) -> bool {
    ["<?xml", "<opensudoku", "<game "]
        .iter()
        .any(|start| line.trimmed().starts_with(start))
}

/// The text of a file, and the line that each part of it is on.
struct Document {
    text: String,
    /// Each line, and where it starts in `text`.
    lines: Vec<(usize, TextLine)>,
}

impl Document {
    fn take(lines: &mut Lines<'_>) -> Self {
        let (mut text, mut taken) = (String::new(), Vec::new());
        while let Some(line) =
            lines.next_if(|line| taken.is_empty() || !line.trimmed().starts_with("<?xml"))
        {
            let is_last = line.text.contains("</opensudoku");
            let start = text.len();
            text.extend([&line.text, "\n"]);
            taken.push((start, line));
            if is_last {
                break;
            }
        }
        Self { text, lines: taken }
    }

    /// The rest of the line from a place in `text`.
    fn from(&self, place: usize) -> TextLine {
        let (start, line) =
            &self.lines[self.lines.partition_point(|&(start, _)| start <= place) - 1];
        line.part(line.text.get(place - start..).unwrap_or(&line.text))
    }

    /// Reads the tag or the text at `place`, adds any game there, and returns where it ends.
    fn read(&self, place: usize, pieces: &mut Vec<Piece>) -> usize {
        let rest = &self.text[place..];
        // Only a comment may hold a `<`, so a tag that is never closed swallows no other.
        let next = rest.match_indices('<').find(|&(offset, _)| offset > 0);
        let source = &rest[..next
            .filter(|_| !rest.starts_with("<!"))
            .map_or(rest.len(), |(offset, _)| offset)];
        let error = |offset: usize, message| Piece::Error(self.from(place + offset).error(message));
        if !source.starts_with('<') {
            let strays = source.match_indices("/>");
            pieces.extend(
                strays.map(|(offset, _)| error(offset, "expected `<game data=` before this")),
            );
            return place + source.len();
        }
        let mut reader = Reader::from_str(source);
        reader.config_mut().allow_unmatched_ends = true;
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                pieces.extend(game(&tag, &self.from(place)))
            }
            Ok(_) => {}
            Err(_) => {
                pieces.push(error(0, "this tag is never closed"));
                return place + source.len();
            }
        }
        place + (reader.buffer_position() as usize).max(1)
    }
}

/// The puzzle in a tag, which starts `line`.
fn game(tag: &BytesStart<'_>, line: &TextLine) -> Option<Piece> {
    let data = tag.try_get_attribute("data").ok().flatten();
    match data
        .as_ref()
        .and_then(|data| data.normalized_value(XmlVersion::Implicit1_0).ok())
    {
        Some(data) => {
            let format = if data.contains('|') {
                Format::OpenSudoku
            } else {
                Format::Line
            };
            Some(Piece::of(
                format,
                vec![line.unwrapped(&data.replace('\n', " "))],
            ))
        }
        None => (line.text.starts_with("<game") && !line.text.starts_with("<games")
            || tag.contains("data="))
        .then(|| Piece::Error(line.error("expected a game with `data=\"…\"`"))),
    }
}

/// Takes one file, and returns its games.
pub(in crate::format) fn split(lines: &mut Lines<'_>) -> Vec<Piece> {
    let (document, mut pieces) = (Document::take(lines), Vec::new());
    let mut place = 0;
    while place < document.text.len() {
        place = document.read(place, &mut pieces);
    }
    if let Some((_, first)) = document.lines.first().filter(|_| pieces.is_empty()) {
        pieces.push(Piece::Error(
            first.error("this XML has no `<game data=\"…\">`, as OpenSudoku writes"),
        ));
    }
    pieces
}

/// The digits in a note: a list such as `1,5,` in version 1, and later a bit for each.
fn marks(note: &str, is_list: bool) -> Option<Vec<Value>> {
    if is_list {
        let digit = |text: &str| text.parse().ok().filter(|digit| (1..=9).contains(digit));
        return note.split_terminator(',').map(digit).collect();
    }
    let bits = note.parse::<u16>().ok().filter(|&bits| bits < 1 << 9)?;
    Some(Vec::from_iter(
        (1..=9).filter(|digit| bits >> (digit - 1) & 1 == 1),
    ))
}

/// Reads the `data` of a game that has been played.
pub(in crate::format) fn parse(data: &TextLine) -> Result<Puzzle, ParseError> {
    let text = data.trimmed().trim_end_matches('|');
    let fields: Vec<&str> = text
        .split('|')
        .map(|field| field.rsplit(' ').next().unwrap_or(field))
        .collect();
    // Later versions have more kinds of note between the value and the flag.
    let width = fields.len() / 81;
    if width < 3 || !fields.len().is_multiple_of(81) {
        return Err(data.error(format!(
            "expected three or more fields for each of 81 cells, but found {} in all",
            fields.len()
        )));
    }
    let has_lists = text.starts_with("version: 1 ");
    let (mut givens, mut entries) = ([b'.'; 81], Attempt::new(9));
    for (index, cell) in fields.chunks(width).enumerate() {
        let (value, is_editable) = (cell[0], cell[width - 1]);
        match (value.as_bytes(), is_editable) {
            ([b'0'], "0" | "1") => {
                let notes = cell[1..width - 1].iter().map(|note| marks(note, has_lists));
                let notes = notes.collect::<Option<Vec<_>>>().unwrap_or_default();
                entries.set_marks(Cell::from_index(index, 9), notes.concat());
            }
            (&[digit @ b'1'..=b'9'], "0") => givens[index] = digit,
            (&[digit @ b'1'..=b'9'], "1") => {
                entries.set(Cell::from_index(index, 9), Some(Value::from(digit - b'0')))
            }
            (_, "0" | "1") => {
                return Err(data.error_at(value, format!("{} is not a digit", quoted(value))));
            }
            _ => return Err(data.error_at(is_editable, "expected 0 for a given, or else 1")),
        }
    }
    Ok(with_position(
        Puzzle::from_sudoku_line(data.number, &SudokuLine::new(givens)),
        entries,
    ))
}
