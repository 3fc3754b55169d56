//! Cuts a stream into puzzles. It does little more, so that other threads can parse them.

use std::collections::VecDeque;

use super::detect::{self, Start, is_whole_puzzle, starts_another};
use super::error::ParseError;
use super::lines::Lines;
use super::piece::{Claim, Piece};
use super::record::Record;
use super::saved::{self, opensudoku, sdk};
use super::sudoku::{candidate_grid, grid, labelled, row, spaces};
use super::text_line::{TextLine, begin_alike};
use super::wrapping::array::{self, Array};
use super::wrapping::object;
use super::wrapping::table::{self, Table};
use super::{Format, ReadOptions, cage_lines, dat, label_map, one_line};
use crate::grid::SudokuLine;

/// The most lines that may stand above a puzzle as its title.
const MAX_TITLE_LINES: usize = 5;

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
    has_started: bool,
    /// The format of the last puzzle.
    format: Option<Format>,
    last_title: Option<String>,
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
            has_started: false,
            format: None,
            last_title: None,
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
        let is_first = !std::mem::replace(&mut self.has_started, true);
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
            if self.format == Some(Format::Line) && self.ready.is_empty() {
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
        let format = (lines.len() == 1).then_some(Format::Line);
        let mut inner = Splitter {
            depth: self.depth + 1,
            format,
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
        let mut titles: Vec<TextLine> = Vec::new();
        let start = loop {
            if let Some(start) = self.find_start(titles.len()) {
                break start;
            }
            let line = self.lines.next();
            if line.is_none() || titles.len() == MAX_TITLE_LINES {
                titles.extend(line);
                // Text that is no puzzle is reported once, however long it is.
                while self.find_start(1).is_none() && self.lines.next().is_some() {}
                return Some(vec![unrecognised(titles.first()?)]);
            }
            titles.extend(line);
        };
        if detect::is_debris(&titles) {
            return Some(vec![unrecognised(&titles[0])]);
        }
        let title = titles.first().map(|line| {
            let text = label_map::heading(line).unwrap_or(line.trimmed());
            text.trim_matches([',', ';', '"', ' ']).to_owned()
        });
        self.last_title = title.clone().or(self.last_title.take());
        let mut pieces = match start {
            Start::Lines(format) => self.take(format)?,
            Start::Line(pieces) => self.take_line(pieces),
        };
        if let Some(Piece::Text(text)) = pieces.first_mut() {
            text.title = title;
        }
        Some(pieces)
    }

    /// Skips what means nothing, and returns what starts there, unless that is a title.
    fn find_start(&mut self, title_count: usize) -> Option<Start> {
        let stated = self.options.format;
        let allows = |format| stated.is_none_or(|stated| stated == format);
        let last_line_format = self.format.filter(|format| format.is_one_line());
        let is_in_lines = last_line_format.is_some();
        let mut may_be_spaces = !is_in_lines && self.format != Some(Format::Dat);
        let mut follows_blank = false;
        loop {
            self.lines.begin_puzzle();
            let line = self.lines.peek(0)?.clone();
            may_be_spaces |= spaces::is_row_with_gap(&line);
            if may_be_spaces && allows(Format::Spaces) && spaces::is_next(&mut self.lines) {
                return Some(Start::Lines(Format::Spaces));
            }
            may_be_spaces = !is_in_lines && !line.is_blank();
            let (is_comment, is_void) = (line.is_comment(), line.is_void());
            let may_be_rows = !is_in_lines || follows_blank;
            if is_comment
                && may_be_rows
                && allows(Format::CageLines)
                && cage_lines::is_next(&mut self.lines)
            {
                return Some(Start::Lines(Format::CageLines));
            }
            let is_empty_row = is_void && line.text.len() > 2 && !is_in_lines;
            if is_empty_row && allows(Format::Grid) && grid::starts_with_empty_row(&mut self.lines)
            {
                return Some(Start::Lines(Format::Grid));
            }
            let is_noise = grid::is_statistic(&line)
                || table::is_separator_line(&line)
                || array::is_aside(&line)
                    && (self.format == Some(Format::Array)
                        || !is_in_lines && array::is_below_asides(&mut self.lines));
            let is_count = !self.has_started
                && stated != Some(Format::Dat)
                && detect::is_count(&mut self.lines);
            if !(is_comment || is_void || is_noise || is_count) {
                break;
            }
            follows_blank |= is_void;
            self.lines.next();
        }

        let line = self.lines.peek(0)?.clone();
        if label_map::heading(&line).is_some()
            || stated.is_none() && !is_in_lines && cage_lines::is_any_cage(&line)
        {
            return None;
        }
        if let Some(start) = detect::placeholder(&mut self.lines) {
            return Some(start);
        }
        match (stated, last_line_format) {
            (Some(format), _) => self.stated_start(&line, format, title_count),
            (None, Some(last)) if title_count == 0 => {
                let is_title = (self.last_title.as_ref())
                    .is_some_and(|title| begin_alike(title, &line.text))
                    && one_line::read(&line, None).claim == Claim::NotMine;
                (!is_title)
                    .then(|| detect::start_among_lines(&mut self.lines, last, follows_blank))?
            }
            (None, _) => detect::start(&mut self.lines),
        }
    }

    fn stated_start(
        &mut self,
        line: &TextLine,
        format: Format,
        title_count: usize,
    ) -> Option<Start> {
        if format == Format::TitledGrid {
            return (title_count > 0).then_some(Start::Lines(Format::Grid));
        }
        let may_be_title = title_count == 0 && !self.has_started && format != Format::Csv;
        if may_be_title && is_prose(line) && detect::start(&mut self.lines).is_none() {
            return None;
        }
        Some(match format.is_one_line() {
            true => Start::Line(one_line::read(line, Some(format)).pieces),
            false => Start::Lines(format),
        })
    }

    fn take_line(&mut self, pieces: Vec<Piece>) -> Vec<Piece> {
        self.lines.next();
        match pieces.first() {
            Some(Piece::Text(text)) => self.format = Some(text.format),
            Some(Piece::Error(_)) if self.format.is_some() => {}
            _ => self.format = Some(Format::Line),
        }
        pieces
    }

    /// Takes one puzzle of several lines, or opens a container.
    fn take(&mut self, format: Format) -> Option<Vec<Piece>> {
        let last = self.format.replace(format);
        let (lines, last_title) = (&mut self.lines, self.last_title.as_deref());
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
                    size = grid::size(lines)
                        .or_else(|| Some(row::width(lines.peek(0)?).clamp(1, 64)))?;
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

fn unrecognised(first: &TextLine) -> Piece {
    Piece::Error(first.error(
        "this is no puzzle in a known format; a cage grid starts with its size, and --from names another format",
    ))
}

fn is_prose(line: &TextLine) -> bool {
    line.text.len() < 80
        && line
            .text
            .chars()
            .filter(|letter| letter.is_lowercase())
            .count()
            > 2
        && line.trimmed().contains(' ')
}
