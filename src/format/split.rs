//! Cuts a stream into puzzles. It does little more, so that other threads can parse them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::detect::{Start, is_whole_puzzle, starts_another};
use super::error::ParseError;
use super::lines::Lines;
use super::notes::{Answer, Notes, Passage, Wanted};
use super::piece::Piece;
use super::record::Record;
use super::saved::{self, opensudoku, sdk};
use super::setters::iss;
use super::start::Context;
use super::sudoku::{beside, candidate_grid, grid, labelled, spaces};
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
    ready: VecDeque<(Record, Notes)>,
    pub(super) wanted: Wanted,
    /// That of the table at hand, if passages are wanted.
    header: Option<Arc<str>>,
    /// The line below the last Sudoku that had its answer beside it.
    answer_due: u64,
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
            wanted: Wanted::default(),
            header: None,
            answer_due: 0,
        }
    }

    pub(super) fn keep_passages(&mut self) {
        self.wanted.passages = true;
        self.lines.transcribe();
    }

    /// Whether the next record has begun to arrive.
    pub(super) fn has_more_ready(&self) -> bool {
        !self.ready.is_empty() || self.lines.has_content_ready()
    }

    /// The next record, which holds at most `limit` puzzles. Their `notes` are added, if any are wanted.
    pub(super) fn next(&mut self, limit: usize, notes: &mut Vec<Notes>) -> Option<Record> {
        self.fill();
        let is_first = !std::mem::replace(&mut self.context.has_started, true);
        if let Some(failure) = self.lines.take_failure() {
            (self.ready, self.container) = (VecDeque::new(), None);
            return Some(Record::Error(failure));
        }
        let mut record = self.pop(notes);
        if let Some(Record::Classic { first_line, lines }) = &mut record {
            self.take_classics(*first_line, lines, limit, notes);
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

    fn pop(&mut self, notes: &mut Vec<Notes>) -> Option<Record> {
        let (record, own) = self.ready.pop_front()?;
        if self.wanted.is_any() {
            notes.push(own);
        }
        Some(record)
    }

    fn fill(&mut self) {
        while self.ready.is_empty() {
            let starts_afresh = self.is_between_passages();
            let Some(pieces) = self.next_pieces() else {
                return;
            };
            pieces.into_iter().for_each(|piece| self.open(piece));
            if self.wanted.passages {
                self.note_passage(starts_afresh);
            }
        }
    }

    fn is_between_passages(&self) -> bool {
        !matches!(self.container, Some(Container::Array(_))) && !self.lines.is_inside_line()
    }

    /// Notes the text from which the records that are ready were cut, if it is whole lines.
    fn note_passage(&mut self, starts_afresh: bool) {
        // A cage grid takes all that stands above the next puzzle, even that one's comments.
        let leaves_comments = self.context.last_format == Some(Format::Dat)
            && matches!(self.ready.front(), Some((Record::Text(text), _)) if !dat::split::may_have_hash_label(&text.lines));
        let text = self.lines.copy_taken(leaves_comments);
        if !starts_afresh || !self.is_between_passages() {
            return;
        }
        let is_in_table = matches!(self.container, Some(Container::Table(_)));
        match (self.ready.make_contiguous(), self.context.last_format) {
            ([], _) if is_in_table => self.header = Some(text.into()),
            // The empty rows of the one are lost, and the other is a whole document.
            (_, Some(Format::Spaces | Format::OpenSudoku)) => {}
            ([(_, notes)], Some(format)) => {
                let header = self.header.clone().filter(|_| is_in_table);
                notes.passage = Some(Passage {
                    text,
                    format,
                    header,
                });
            }
            _ => {}
        }
    }

    /// Adds the classic Sudokus that have arrived on the next lines, which keeps the SIMD lanes full.
    fn take_classics(
        &mut self,
        start: u64,
        batch: &mut Vec<SudokuLine>,
        limit: usize,
        notes: &mut Vec<Notes>,
    ) {
        loop {
            // Plain lines are taken unseen, and so would have no notes.
            let may_skim = self.ready.is_empty() && !self.wanted.is_any();
            if may_skim && self.context.last_format == Some(Format::Line) {
                self.lines.take_plain(batch, limit);
            }
            if batch.len() >= limit || !self.has_more_ready() {
                return;
            }
            self.fill();
            match self.ready.front() {
                Some((Record::Classic { first_line, lines }, _))
                    if *first_line == start + batch.len() as u64 =>
                {
                    batch.extend(lines)
                }
                _ => return,
            }
            self.pop(notes);
        }
    }

    /// Makes records of a piece.
    fn open(&mut self, piece: Piece) {
        let record = match piece {
            Piece::Text(text) => Record::new(text, &self.options),
            Piece::Error(error) => Record::Error(error),
            Piece::List(lines) => return self.ready.extend(self.unwrap(lines)),
            Piece::Noted(noted) => return self.open_noted(noted.0, noted.1),
            Piece::Unwrapped(lines) => {
                let first = lines[0].clone();
                let mut records = self.unwrap(lines);
                let is_error = |(record, _): &(Record, _)| matches!(record, Record::Error(_));
                let index = records.iter().position(is_error);
                match index.or((records.len() == 1).then_some(0)) {
                    Some(index) => return self.ready.push_back(records.swap_remove(index)),
                    None => {
                        Record::Error(first.error("expected one puzzle here, but found several"))
                    }
                }
            }
        };
        self.ready.push_back((record, Notes::default()));
    }

    fn open_noted(&mut self, piece: Piece, outer: Notes) {
        let known = self.ready.len();
        self.open(piece);
        let answer = outer.answer.filter(|_| self.wanted.answers);
        if self.ready.len() == known + 1 {
            let notes = &mut self.ready[known].1;
            notes.answer = answer.or(notes.answer.take());
            notes.passage = outer.passage.filter(|_| self.wanted.passages);
        } else if let Some(Ok(lines)) = answer.map(|answer| answer.lines) {
            let error = lines[0].error("one field with the answers to several puzzles is not read");
            for (_, notes) in self.ready.range_mut(known..) {
                notes.answer = Some(Answer::unreadable(error.clone()));
            }
        }
    }

    /// The records in `lines`, which came out of a wrapping. There is at least one.
    fn unwrap(&self, lines: Vec<TextLine>) -> Vec<(Record, Notes)> {
        let first = lines[0].clone();
        let fail = |message| vec![(Record::Error(first.error(message)), Notes::default())];
        if self.depth == MAX_DEPTH {
            return fail("the puzzle is inside too many wrappings");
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
            wanted: self.wanted,
            context,
            ..Splitter::new(Lines::of(lines), options)
        };
        let mut notes = Vec::new();
        let next = || Some((inner.next(1, &mut notes)?, notes.pop().unwrap_or_default()));
        let records = Vec::from_iter(std::iter::from_fn(next));
        if records.is_empty() {
            return fail("expected a puzzle here");
        }
        records
    }

    /// What comes next, which may be nothing but the start or the end of a container.
    fn next_pieces(&mut self) -> Option<Vec<Piece>> {
        if let Some(container) = &mut self.container {
            let (pieces, has_ended) = match container {
                Container::Table(table) => {
                    let pieces = table.next(&mut self.lines, self.wanted.answers);
                    let has_ended = pieces.is_none();
                    (pieces.unwrap_or_default(), has_ended)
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
        let line = self.lines.next().filter(|_| self.wanted.answers);
        if let Some(piece) = line.and_then(|line| self.answered_sudoku(&line)) {
            self.context.last_format = Some(Format::Line);
            return vec![piece];
        }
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

    /// The Sudoku on a line that has one, and its answer.
    fn answered_sudoku(&mut self, line: &TextLine) -> Option<Piece> {
        let [rest, answer] = beside::cut_answer(line, line.number == self.answer_due)?;
        let [piece] = one_line::read(&rest, self.options.format)
            .pieces
            .try_into()
            .ok()?;
        let is_sudoku = matches!(&piece, Piece::Text(text) if matches!(text.format, Format::Line | Format::JigsawLine));
        is_sudoku.then(|| {
            self.answer_due = line.number + 1;
            piece.answered(Some(Answer::on(vec![answer])))
        })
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
