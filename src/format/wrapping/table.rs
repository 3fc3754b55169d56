//! A table with a puzzle in one column of each row, quoted as RFC 4180 has it.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::named::{self, Role};
use crate::format::lines::Lines;
use crate::format::notes::Answer;
use crate::format::piece::Piece;
use crate::format::sudoku::{self, line};
use crate::format::text_line::TextLine;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// A quote that is still open after this many lines was never closed.
const MAX_ROW_LINES: usize = 5000;

pub(in crate::format) struct Table {
    reader: Reader,
    delimiter: u8,
    names: Vec<String>,
    roles: Vec<Role>,
    column: usize,
    /// The column of solutions, if there is one and it is wanted.
    answer_column: Option<usize>,
    is_puzzle: fn(&TextLine) -> bool,
}

/// A field without its quotes.
#[derive(Default)]
struct Field {
    bytes: Vec<u8>,
    /// The line of its row that it starts on, from 0.
    line: usize,
}

impl Field {
    fn text(&self) -> &str {
        let text = std::str::from_utf8(&self.bytes).unwrap_or_default();
        // Spaces may be a Sudoku's blanks.
        if text.len() == 81 || text.contains('\n') {
            text
        } else {
            text.trim()
        }
    }
}

/// Whether a line is Excel's `sep=;`. The header shows the delimiter too.
pub(in crate::format) fn is_separator_line(line: &TextLine) -> bool {
    let rest = line.text.trim_start_matches('"').strip_prefix("sep=");
    rest.is_some_and(|rest| !rest.contains(char::is_alphanumeric))
}

impl Table {
    /// The table whose header is `line`, if that names a column of puzzles.
    pub(in crate::format) fn under(
        line: &TextLine,
        is_puzzle: fn(&TextLine) -> bool,
    ) -> Option<Self> {
        let text = line.trimmed();
        let words = text.split(|letter: char| !letter.is_alphabetic());
        if text.len() > 4000 || text.bytes().filter(u8::is_ascii_digit).count() >= 16 {
            return None;
        }
        named::puzzle_index(words).filter(|_| !is_puzzle(line))?;
        let is_used = |delimiter: &u8| text.contains(char::from(*delimiter));
        DELIMITERS
            .into_iter()
            .filter(is_used)
            .chain([b','])
            .find_map(|delimiter| {
                let mut table = Self {
                    reader: ReaderBuilder::new().delimiter(delimiter).build(),
                    delimiter,
                    names: Vec::new(),
                    roles: Vec::new(),
                    column: 0,
                    answer_column: None,
                    is_puzzle,
                };
                let name = |field: &Field| field.text().trim_matches('\'').to_owned();
                table.names = table.fields_of(line)?.iter().map(name).collect();
                table.roles = table.names.iter().map(|name| Role::of(name)).collect();
                table.column = named::puzzle_index(table.names.iter().map(String::as_str))?;
                Some(table)
            })
    }

    /// Whether the header could be a title.
    pub(in crate::format) fn has_one_column(&self) -> bool {
        self.names.iter().filter(|name| !name.is_empty()).count() == 1
    }

    /// The puzzle in the next row, or nothing if that is a header.
    pub(in crate::format) fn next(
        &mut self,
        lines: &mut Lines<'_>,
        wants_answer: bool,
    ) -> Option<Vec<Piece>> {
        loop {
            lines.begin_puzzle();
            let line = lines.peek(0)?.clone();
            if let Some(table) = Self::under(&line, self.is_puzzle)
                .filter(|table| table.names == self.names || !table.has_one_column())
            {
                *self = table;
                lines.next();
                return Some(Vec::new());
            } else if !(line.is_void()
                || is_separator_line(&line)
                || line.is_comment() && !self.is_row(&line))
            {
                let names = self.names.iter().map(String::as_str);
                self.answer_column = wants_answer.then(|| named::answer_index(names)).flatten();
                return Some(vec![self.take_row(lines, &line)]);
            }
            lines.next();
        }
    }

    /// Whether a line has a puzzle, or most of one, in the column for it.
    pub(in crate::format) fn is_row(&mut self, line: &TextLine) -> bool {
        let mut fields = vec![Field::default()];
        self.reader.reset();
        self.feed(line, 0, &mut fields);
        let text = fields.get(self.column).map_or("", Field::text);
        let is_code = text.len() >= 16
            && !text.contains([' ', '#', '/'])
            && text.contains(|c: char| c.is_ascii_digit());
        is_code || (self.is_puzzle)(&line.unwrapped(text))
    }

    fn fields_of(&mut self, line: &TextLine) -> Option<Vec<Field>> {
        let mut fields = vec![Field::default()];
        self.reader.reset();
        self.feed(line, 0, &mut fields).then_some(fields)
    }

    /// Reads one more line of a row into its `fields`, and returns whether the row has ended.
    fn feed(&mut self, line: &TextLine, offset: usize, fields: &mut Vec<Field>) -> bool {
        let text = [line.text.as_bytes(), b"\n"].concat();
        let (mut input, mut output) = (&text[..], vec![0; text.len()]);
        let mut is_field_start = offset == 0;
        loop {
            // People type a space after the comma, even before a quote.
            let spaces = input.iter().take_while(|&&byte| byte == b' ').count();
            if is_field_start && input.get(spaces) == Some(&b'"') {
                input = &input[spaces..];
            }
            let (result, read, written) = self.reader.read_field(input, &mut output);
            input = &input[read..];
            (fields.last_mut().expect("a row has a field").bytes).extend(&output[..written]);
            match result {
                ReadFieldResult::Field { record_end: false } => fields.push(Field {
                    bytes: Vec::new(),
                    line: offset,
                }),
                ReadFieldResult::Field { record_end: true } => return true,
                _ => return false,
            }
            is_field_start = true;
        }
    }

    fn take_row(&mut self, lines: &mut Lines<'_>, first: &TextLine) -> Piece {
        if let Some(fields) = self.fields_of(first) {
            lines.next();
            return self.piece(&fields, std::slice::from_ref(first));
        }
        // A quote that was never closed must not swallow the rows after it.
        let mut quotes = 1;
        let mut rows = vec![first.clone()];
        while quotes % 2 == 1
            && rows.len() < MAX_ROW_LINES
            && let Some(line) = lines.peek(rows.len()).cloned()
        {
            let count = line.text.matches('"').count();
            if count % 2 == 0 && (self.is_puzzle)(&line) && self.is_row(&line) {
                break;
            }
            quotes += count;
            rows.push(line);
        }
        let mut fields = vec![Field::default()];
        self.reader.reset();
        let last = (rows.iter().enumerate())
            .position(|(offset, line)| self.feed(line, offset, &mut fields));
        for _ in 0..last.map_or(rows.len(), |last| last + 1) {
            lines.next();
        }
        match last {
            Some(_) => self.piece(&fields, &rows),
            None => Piece::Error(first.error_at_end("a quote in this row is never closed")),
        }
    }

    fn piece(&self, fields: &[Field], rows: &[TextLine]) -> Piece {
        let Some(field) = fields.get(self.column) else {
            let message = format!("the row has no column {}", self.column + 1);
            return Piece::Error(rows[0].error_at_end(message));
        };
        if fields.len() < self.names.len()
            && self.column > 0
            && sudoku::fields::is_solution(field.text())
        {
            let message = format!(
                "expected {} fields, but found {}",
                self.names.len(),
                fields.len()
            );
            return Piece::Error(rows[0].error_at_end(message));
        }
        // The commas in a game ID make further fields, unless it is quoted.
        let filled = fields
            .iter()
            .rposition(|field| !field.bytes.is_empty())
            .map_or(0, |last| last + 1);
        let surplus = match filled.checked_sub(self.names.len()) {
            Some(surplus @ 1..) if !line::is_cells(field.text()) => surplus,
            _ => 0,
        };
        let parts: Vec<&str> = fields[self.column..=self.column + surplus]
            .iter()
            .map(Field::text)
            .collect();
        let text = parts.join(&char::from(self.delimiter).to_string());
        let puzzle =
            (text.split('\n').zip(&rows[field.line..])).map(|(text, row)| row.unwrapped(text));
        let others = (self.names.iter().zip(fields).enumerate())
            .filter(|&(index, _)| index != self.column)
            .map(|(index, (name, field))| (self.roles[index], name.as_str(), field.text()));
        named::piece(puzzle.collect(), others).answered(self.answer(fields, rows, surplus))
    }

    /// The answer in a row whose puzzle takes this many `surplus` fields.
    fn answer(&self, fields: &[Field], rows: &[TextLine], surplus: usize) -> Option<Answer> {
        let column = self.answer_column?;
        let field = fields.get(column + if column > self.column { surplus } else { 0 });
        let (text, first) = field.map_or(("", rows.len() - 1), |field| (field.text(), field.line));
        let lines = (text.trim_end().split('\n').zip(&rows[first..]))
            .map(|(text, row)| row.unwrapped(text));
        named::answer(&self.names[column], lines.collect())
    }
}
