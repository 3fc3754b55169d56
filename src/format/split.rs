//! Cuts a stream into puzzles. It does little more, so that other threads can parse them.

use super::error::ParseError;
use super::lines::Lines;
use super::sudoku::csv::Column;
use super::sudoku::{candidate_grid, grid, labelled, line, row, spaces};
use super::text_line::{TextLine, begin_alike};
use super::{Format, ReadOptions, cage_lines, dat, detect, json, killer, label_map, tatham};
use crate::grid::SudokuLine;
use crate::puzzle::Puzzle;

/// The most lines that may stand above a puzzle as its title.
const MAX_TITLE_LINES: usize = 5;

/// A piece of the input.
pub(crate) enum Record {
    /// Classic Sudokus from consecutive lines.
    Classic {
        first_line: u64,
        lines: Vec<SudokuLine>,
    },
    Text(Text),
    Error(ParseError),
}

impl Record {
    pub(crate) fn puzzle_count(&self) -> usize {
        match self {
            Self::Classic { lines, .. } => lines.len(),
            Self::Text(_) | Self::Error(_) => 1,
        }
    }
}

/// The lines of one puzzle. There is at least one.
pub(crate) struct Text {
    format: Format,
    lines: Vec<TextLine>,
    title: Option<String>,
    /// The size of a grid.
    size: usize,
    column: Option<Column>,
}

impl Text {
    pub(super) fn line_number(&self) -> u64 {
        self.lines[0].number
    }

    /// Whether its answer would be one line.
    pub(crate) fn is_one_line(&self) -> bool {
        matches!(self.format, Format::Line | Format::Csv)
    }

    pub(crate) fn parse(&self, options: &ReadOptions) -> Result<Puzzle, ParseError> {
        let (lines, first) = (&self.lines[..], &self.lines[0]);
        let mut puzzle = match self.format {
            Format::Dat => dat::parse(lines),
            Format::Line | Format::Csv => line::parse(
                first,
                self.column
                    .map_or(Ok(&*first.text), |column| column.of(first))?,
                options,
            ),
            Format::Grid | Format::TitledGrid => grid::parse(lines, self.size, options),
            Format::CandidateGrid => candidate_grid::parse(lines),
            Format::Json => json::parse(lines),
            Format::Tatham => tatham::parse(first),
            Format::Spaces => spaces::parse(lines, options),
            Format::PencilMarks => line::parse_pencil_marks(first),
            Format::LabelMap => label_map::parse(lines),
            Format::RegionCsv => label_map::parse_region_csv(lines),
            Format::CageLines => cage_lines::parse(lines),
            Format::Arrows => killer::parse_arrows(first),
            Format::SumoCue => killer::parse_sumocue(first),
        }?;
        puzzle.origin.line = first.number;
        for line in puzzle
            .origin
            .rule_lines
            .iter_mut()
            .filter(|line| **line == 0)
        {
            *line = first.number;
        }
        if let Some(title) = self.title.as_ref().filter(|_| puzzle.title().is_none()) {
            puzzle.set_title(title);
        }
        Ok(puzzle)
    }
}

pub(crate) struct Splitter<'a> {
    lines: Lines<'a>,
    pub(super) options: ReadOptions,
    has_started: bool,
    /// The format of the last puzzle.
    format: Option<Format>,
    last_title: Option<String>,
    column: Option<Column>,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(lines: Lines<'a>, options: ReadOptions) -> Self {
        Self {
            lines,
            options,
            has_started: false,
            format: None,
            last_title: None,
            column: None,
        }
    }

    /// Whether the next record has begun to arrive.
    pub(crate) fn has_more_ready(&self) -> bool {
        self.lines.has_content_ready()
    }

    /// The next record, which holds at most `limit` puzzles.
    pub(crate) fn next(&mut self, limit: usize) -> Option<Record> {
        let record = self.read(limit);
        let is_first = !std::mem::replace(&mut self.has_started, true);
        let empty = || {
            ParseError::new(
                1,
                1,
                "there is no puzzle in the input".into(),
                String::new(),
            )
        };
        match self.lines.take_failure() {
            Some(failure) => Some(Record::Error(failure)),
            None => record.or_else(|| is_first.then(|| Record::Error(empty()))),
        }
    }

    fn read(&mut self, limit: usize) -> Option<Record> {
        let mut titles: Vec<TextLine> = Vec::new();
        let format = loop {
            if let Some(format) = self.find_start(titles.len()) {
                break format;
            }
            let line = self.lines.next();
            if line.is_none() || titles.len() == MAX_TITLE_LINES {
                titles.extend(line);
                return Some(self.unrecognised(titles.first()?));
            }
            titles.extend(line);
        };
        let title = titles.first().map(|line| {
            let text = label_map::heading(line).unwrap_or(line.trimmed());
            text.trim_matches([',', ';', '"', ' ']).to_owned()
        });
        self.last_title = title.clone().or(self.last_title.take());
        self.format = Some(format);
        self.take(format, title, limit)
    }

    /// Skips what means nothing, and returns the format if a puzzle starts there.
    fn find_start(&mut self, title_count: usize) -> Option<Format> {
        let stated = self.options.format;
        let allows = |format| stated.is_none_or(|stated| stated == format);
        let is_in_lines = self.format.is_some_and(is_line_format);
        let mut may_be_spaces =
            !is_in_lines && allows(Format::Spaces) && self.format != Some(Format::Dat);
        loop {
            self.lines.begin_puzzle();
            if may_be_spaces && spaces::is_next(&mut self.lines) {
                return Some(Format::Spaces);
            }
            let line = self.lines.peek(0)?;
            may_be_spaces = !is_in_lines && allows(Format::Spaces) && !line.is_blank();
            let (is_comment, is_void) = (line.is_comment(), line.is_void());
            let is_empty_row = is_void && line.text.len() > 2 && !is_in_lines;
            let is_noise = grid::is_statistic(line)
                || self.column.is_some() && Column::find(line) == self.column;
            if is_comment
                && !is_in_lines
                && allows(Format::CageLines)
                && cage_lines::is_next(&mut self.lines)
            {
                return Some(Format::CageLines);
            }
            if is_empty_row && allows(Format::Grid) && grid::starts_with_empty_row(&mut self.lines)
            {
                return Some(Format::Grid);
            }
            let is_count = !self.has_started
                && stated != Some(Format::Dat)
                && detect::is_count(&mut self.lines);
            if !(is_comment || is_void || is_noise || is_count) {
                break;
            }
            self.lines.next();
        }

        let line = self.lines.peek(0)?;
        if label_map::heading(line).is_some() {
            return None;
        }
        match (stated, self.format) {
            (Some(Format::TitledGrid), _) => (title_count > 0).then_some(Format::Grid),
            (Some(Format::Csv), _) | (None, Some(Format::Csv)) => Some(Format::Csv),
            (Some(format), _) => {
                let is_title = title_count == 0
                    && !self.has_started
                    && is_prose(line)
                    && detect::format(&mut self.lines).is_none();
                (!is_title).then_some(format)
            }
            // Among one-line puzzles a stray line is a bad puzzle, and must keep its place.
            (None, Some(last)) if is_in_lines => match detect::one_line_format(line) {
                Some(Format::Line) if line.text.len() < 81 => Some(Format::Line),
                None if self
                    .last_title
                    .as_ref()
                    .is_some_and(|title| begin_alike(title, &line.text)) =>
                {
                    None
                }
                None if dat::syntax::size(line).is_some_and(|digits| digits.len() <= 2) => {
                    detect::format(&mut self.lines)
                }
                found => found.or(Some(last)),
            },
            (None, _) => detect::format(&mut self.lines),
        }
    }

    /// Reports text that is no puzzle once, and skips to the next that is.
    fn unrecognised(&mut self, first: &TextLine) -> Record {
        while self.find_start(0).is_none() && self.lines.next().is_some() {}
        Record::Error(first.error(
            "this is no puzzle in a known format; a cage grid starts with its size, and --from names another format",
        ))
    }

    fn take(&mut self, format: Format, title: Option<String>, limit: usize) -> Option<Record> {
        if format == Format::Csv && self.column.is_none() {
            let header = self.lines.next()?;
            self.column = Column::find(&header);
            if self.column.is_none() {
                self.options.format = Some(Format::Line);
                return Some(Record::Error(
                    header.error("expected a header with a column named `puzzle`"),
                ));
            }
            return self.read(limit);
        }
        let is_whole_puzzle = |line: &TextLine| detect::one_line_format(line).is_some();
        let mut size = 0;
        let mut lines = match format {
            Format::Dat => dat::split(&mut self.lines, self.last_title.as_deref(), is_whole_puzzle),
            Format::Grid => match labelled::layout(&mut self.lines) {
                Some(layout) => {
                    size = layout.size;
                    match labelled::split(&mut self.lines, layout, is_whole_puzzle) {
                        Ok(rows) => rows,
                        Err(error) => return Some(Record::Error(error)),
                    }
                }
                None => {
                    size = grid::size(&mut self.lines)
                        .or_else(|| Some(row::width(self.lines.peek(0)?).clamp(1, 64)))?;
                    grid::split(&mut self.lines, size, is_whole_puzzle)
                }
            },
            Format::CandidateGrid => candidate_grid::split(&mut self.lines, is_whole_puzzle),
            Format::Json => json::split(&mut self.lines),
            Format::Spaces => spaces::split(&mut self.lines),
            Format::LabelMap => label_map::split(&mut self.lines),
            Format::RegionCsv => label_map::split_region_csv(&mut self.lines),
            Format::CageLines => cage_lines::split(&mut self.lines),
            _ => vec![self.lines.next()?],
        };
        if lines.is_empty() {
            lines.push(self.lines.next()?);
        }
        let text = Text {
            format,
            lines,
            title,
            size,
            column: self.column,
        };
        Some(self.as_classic(&text, limit).unwrap_or(Record::Text(text)))
    }

    /// Plain Sudoku lines skip parsing, and bring along those that follow them.
    fn as_classic(&mut self, text: &Text, limit: usize) -> Option<Record> {
        let first = &text.lines[0];
        if !text.is_one_line() || self.options.symbols.is_some() || self.options.boxes.is_some() {
            return None;
        }
        let cells = self
            .column
            .map_or(Ok(&*first.text), |column| column.of(first))
            .ok()?;
        let mut lines = vec![line::classic(cells)?];
        if self.column.is_none() {
            self.lines.take_plain(&mut lines, limit);
        }
        Some(Record::Classic {
            first_line: first.number,
            lines,
        })
    }
}

fn is_line_format(format: Format) -> bool {
    use Format::{Arrows, Csv, Line, PencilMarks, SumoCue, Tatham};
    matches!(format, Line | Csv | Tatham | PencilMarks | Arrows | SumoCue)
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
