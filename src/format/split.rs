//! Cuts a stream into puzzles. It does little more, so that other threads can parse them.

use std::collections::VecDeque;

use super::detect::{Start, is_whole_puzzle, starts_another};
use super::error::ParseError;
use super::lines::Lines;
use super::piece::Piece;
use super::record::Record;
use super::saved::{self, opensudoku, sdk};
use super::setters::iss;
use super::start::Context;
use super::sudoku::{candidate_grid, grid, labelled, spaces};
use super::text_line::TextLine;
use super::wrapping::array::Array;
use super::wrapping::object;
use super::wrapping::table::Table;
use super::{Format, ReadOptions, cage_lines, dat, label_map, one_line};
use crate::grid::SudokuLine;

/// The most wrappings around one puzzle.
const MAX_DEPTH: usize = 4;

/// A wrapping that gives up its puzzles one at a time.
enum Container {
    Table(Box<Table>),
    Array(Array),
}

pub(crate) struct Splitter<'a> {
    lines: Lines<'a>,
    pub(super) options: ReadOptions,
    /// The number of wrappings that `lines` came out of.
    depth: usize,
    context: Context,
    container: Option<Container>,
    /// Cut already, since they came with the last record.
    ready: VecDeque<Record>,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(lines: Lines<'a>, options: ReadOptions) -> Self {
        Self {
            lines,
            options,
            depth: 0,
            context: Context::default(),
            container: None,
            ready: VecDeque::new(),
        }
    }

    /// Whether the next record has begun to arrive.
    pub(super) fn has_more_ready(&self) -> bool {
        !self.ready.is_empty() || self.lines.has_content_ready()
    }

    /// The next record, which holds at most `limit` puzzles.
    pub(super) fn next(&mut self, limit: usize) -> Option<Record> {
        self.fill();
        let is_first = !std::mem::replace(&mut self.context.has_started, true);
        if let Some(failure) = self.lines.take_failure() {
            (self.ready, self.container) = (VecDeque::new(), None);
            return Some(Record::Error(failure));
        }
        let mut record = self.ready.pop_front();
        if let Some(Record::Classic { first_line, lines }) = &mut record {
            self.take_classics(*first_line, lines, limit);
        }
        let empty = || {
            ParseError::new(
                1,
                1,
                "there is no puzzle in the input".into(),
                String::new(),
            )
        };
        record.or_else(|| (is_first && self.depth == 0).then(|| Record::Error(empty())))
    }

    fn fill(&mut self) {
        while self.ready.is_empty()
            && let Some(pieces) = self.next_pieces()
        {
            pieces.into_iter().for_each(|piece| self.open(piece));
        }
    }

    /// Adds the classic Sudokus that have arrived on the next lines, which keeps the SIMD lanes full.
    fn take_classics(&mut self, start: u64, batch: &mut Vec<SudokuLine>, limit: usize) {
        loop {
            if self.context.last_format == Some(Format::Line) && self.ready.is_empty() {
                self.lines.take_plain(batch, limit);
            }
            if batch.len() >= limit || !self.has_more_ready() {
                return;
            }
            self.fill();
            match self.ready.front() {
                Some(Record::Classic { first_line, lines })
                    if *first_line == start + batch.len() as u64 =>
                {
                    batch.extend(lines)
                }
                _ => return,
            }
            self.ready.pop_front();
        }
    }

    /// Makes records of a piece.
    fn open(&mut self, piece: Piece) {
        match piece {
            Piece::Text(text) => self.ready.push_back(Record::new(text, &self.options)),
            Piece::Error(error) => self.ready.push_back(Record::Error(error)),
            Piece::List(lines) => self.ready.extend(self.unwrap(lines)),
            Piece::Unwrapped(lines) => {
                let first = lines[0].clone();
                let mut records = self.unwrap(lines);
                let is_error = |record: &Record| matches!(record, Record::Error(_));
                let index = records.iter().position(is_error);
                self.ready
                    .push_back(match index.or((records.len() == 1).then_some(0)) {
                        Some(index) => records.swap_remove(index),
                        None => Record::Error(
                            first.error("expected one puzzle here, but found several"),
                        ),
                    });
            }
        }
    }

    /// The records in `lines`, which came out of a wrapping. There is at least one.
    fn unwrap(&self, lines: Vec<TextLine>) -> Vec<Record> {
        let first = lines[0].clone();
        if self.depth == MAX_DEPTH {
            return vec![Record::Error(
                first.error("the puzzle is inside too many wrappings"),
            )];
        }
        let options = ReadOptions {
            format: self.options.format.filter(|format| !format.is_wrapping()),
            ..self.options.clone()
        };
        // A lone line is no title, and no comment.
        let context = Context {
            last_format: (lines.len() == 1).then_some(Format::Line),
            ..Context::default()
        };
        let mut inner = Splitter {
            depth: self.depth + 1,
            context,
            ..Splitter::new(Lines::of(lines), options)
        };
        let mut records: Vec<Record> = std::iter::from_fn(|| inner.next(1)).collect();
        if records.is_empty() {
            records.push(Record::Error(first.error("expected a puzzle here")));
        }
        records
    }

    /// What comes next, which may be nothing but the start or the end of a container.
    fn next_pieces(&mut self) -> Option<Vec<Piece>> {
        if let Some(container) = &mut self.container {
            let (pieces, has_ended) = match container {
                Container::Table(table) => {
                    let piece = table.next(&mut self.lines);
                    let has_ended = piece.is_none();
                    (Vec::from_iter(piece), has_ended)
                }
                Container::Array(array) => (array.next(&mut self.lines), array.has_ended()),
            };
            if has_ended {
                self.container = None;
            }
            return Some(pieces);
        }
        self.context.stated = self.options.format;
        let (start, title) = match self.context.find(&mut self.lines)? {
            Ok(found) => found,
            Err(error) => return Some(vec![Piece::Error(error)]),
        };
        let mut pieces = match start {
            Start::Lines(format) => self.take(format)?,
            Start::Line(pieces) => self.take_line(pieces),
        };
        if let Some(Piece::Text(text)) = pieces.first_mut() {
            text.title = title;
        }
        Some(pieces)
    }

    fn take_line(&mut self, mut pieces: Vec<Piece>) -> Vec<Piece> {
        self.lines.next();
        if let [Piece::Text(text)] = &mut pieces[..]
            && text.format == Format::Iss
        {
            iss::take_rest(&mut text.lines, &mut self.lines);
        }
        match pieces.first() {
            Some(Piece::Text(text)) => self.context.last_format = Some(text.format),
            Some(Piece::Error(_)) if self.context.last_format.is_some() => {}
            _ => self.context.last_format = Some(Format::Line),
        }
        pieces
    }

    /// Takes one puzzle of several lines, or opens a container.
    fn take(&mut self, format: Format) -> Option<Vec<Piece>> {
        let last = self.context.last_format.replace(format);
        let (lines, last_title) = (&mut self.lines, self.context.last_title.as_deref());
        let mut size = 0;
        let mut taken = match format {
            Format::Csv => return self.open_table(),
            Format::Array => return self.open_array(),
            Format::Dat => dat::split::split(lines, last_title, starts_another),
            Format::Grid => match labelled::layout(lines) {
                Some(layout) => {
                    size = layout.size;
                    match labelled::split(lines, layout, is_whole_puzzle) {
                        Ok(rows) => rows,
                        Err(error) => return Some(vec![Piece::Error(error)]),
                    }
                }
                None => {
                    size = grid::likeliest_size(lines)?;
                    grid::split(lines, size, is_whole_puzzle)
                }
            },
            Format::CandidateGrid => candidate_grid::split(lines, is_whole_puzzle),
            Format::Json => {
                return Some(vec![object::open(object::take(
                    lines,
                    false,
                    one_line::is_puzzle,
                ))]);
            }
            Format::OpenSudoku => return Some(opensudoku::split(lines)),
            Format::Sdk => sdk::split(lines, is_whole_puzzle),
            Format::TathamSave => saved::tatham::split(lines),
            Format::Spaces => spaces::split(lines, last == Some(format), is_whole_puzzle),
            Format::LabelMap => label_map::split(lines, last_title, starts_another),
            Format::RegionCsv => label_map::split_region_csv(lines, is_whole_puzzle),
            Format::CageLines => cage_lines::split(lines, starts_another),
            _ => Vec::new(),
        };
        if taken.is_empty() {
            taken.push(lines.next()?);
        }
        Some(vec![Piece::sized(format, taken, size)])
    }

    fn open_array(&mut self) -> Option<Vec<Piece>> {
        match Array::open(&mut self.lines, one_line::is_puzzle)? {
            Ok(array) => self.container = Some(Container::Array(array)),
            Err(error) => return Some(vec![Piece::Error(error)]),
        }
        self.next_pieces()
    }

    fn open_table(&mut self) -> Option<Vec<Piece>> {
        let header = self.lines.next()?;
        if let Some(table) = Table::under(&header, one_line::is_puzzle) {
            self.container = Some(Container::Table(Box::new(table)));
            return Some(Vec::new());
        }
        self.options.format = Some(Format::Line);
        Some(vec![Piece::Error(
            header.error("expected a header with a column named `puzzle`"),
        )])
    }
}
