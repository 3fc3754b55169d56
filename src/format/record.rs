//! A piece of the input that is ready to parse, and the parser for each format.

use super::error::ParseError;
use super::piece::Text;
use super::saved::{self, opensudoku, sdk};
use super::setters::{fpuzzles, iss};
use super::sudoku::{candidate_grid, cell_list, grid, hodoku, jigsaw, line, puzzlink, spaces};
use super::{Format, ReadOptions, cage_lines, dat, json, killer, label_map, tatham};
use crate::grid::SudokuLine;
use crate::puzzle::Puzzle;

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
    /// A classic Sudoku line needs no parsing.
    pub(super) fn new(text: Text, options: &ReadOptions) -> Self {
        let first = &text.lines[0];
        let may_be_classic = text.format == Format::Line && options.is_classic();
        match may_be_classic.then(|| line::classic(&first.text)).flatten() {
            Some(cells) => Self::Classic {
                first_line: first.number,
                lines: vec![cells],
            },
            None => Self::Text(text),
        }
    }

    pub(super) fn puzzle_count(&self) -> usize {
        match self {
            Self::Classic { lines, .. } => lines.len(),
            Self::Text(_) | Self::Error(_) => 1,
        }
    }

    pub(super) fn line_number(&self) -> u64 {
        match self {
            Self::Classic { first_line, .. } => *first_line,
            Self::Text(text) => text.lines[0].number,
            Self::Error(error) => error.line(),
        }
    }

    /// Whether its answer would be one line.
    pub(super) fn is_one_line(&self) -> bool {
        match self {
            Self::Text(text) => matches!(
                text.format,
                Format::Line | Format::HoDoKu | Format::OpenSudoku
            ),
            Self::Classic { .. } | Self::Error(_) => true,
        }
    }

    /// The puzzle at `index`, which is below their count.
    pub(super) fn puzzle(&self, index: usize, options: &ReadOptions) -> Result<Puzzle, ParseError> {
        match self {
            Self::Classic { first_line, lines } => Ok(Puzzle::from_sudoku_line(
                first_line + index as u64,
                &lines[index],
            )),
            Self::Text(text) => {
                let mut puzzle = parse(text, options)?;
                puzzle.fit().map_err(|(rule, error)| {
                    let number = puzzle.origin.rule_lines[rule];
                    let line = text.lines.iter().find(|line| line.number == number);
                    line.unwrap_or(&text.lines[0]).error(error)
                })?;
                let origin = &mut puzzle.origin;
                (origin.line, origin.is_one_line) = (self.line_number(), self.is_one_line());
                for line in origin.rule_lines.iter_mut().filter(|line| **line == 0) {
                    *line = origin.line;
                }
                if let Some(title) = text.title.as_ref().filter(|_| puzzle.title().is_none()) {
                    puzzle.set_title(title);
                }
                Ok(puzzle)
            }
            Self::Error(error) => Err(error.clone()),
        }
    }
}

fn parse(text: &Text, options: &ReadOptions) -> Result<Puzzle, ParseError> {
    let (lines, first) = (&text.lines[..], &text.lines[0]);
    match text.format {
        Format::Dat => dat::parse(lines),
        Format::Line | Format::Csv => line::parse(first, options),
        Format::Grid | Format::TitledGrid => grid::parse(lines, text.size, options),
        Format::CandidateGrid => candidate_grid::parse(lines),
        Format::Array => cell_list::parse(lines, options),
        Format::Json | Format::Records => json::parse(lines),
        Format::Tatham => tatham::parse(first),
        Format::Spaces => spaces::parse(lines, options),
        Format::PencilMarks => line::parse_pencil_marks(first),
        Format::HoDoKu => hodoku::parse(first),
        Format::JigsawLine => jigsaw::parse(lines, options),
        // Any other link has been unwrapped.
        Format::Link => puzzlink::parse(first, options),
        Format::LabelMap => label_map::parse(lines),
        Format::RegionCsv => label_map::parse_region_csv(lines),
        Format::CageLines => cage_lines::parse(lines),
        Format::Arrows => killer::parse_arrows(first),
        Format::Sdk => sdk::parse(lines, options),
        Format::OpenSudoku => opensudoku::parse(first),
        Format::TathamSave => saved::tatham::parse(lines),
        Format::Iss | Format::IssLink => iss::parse(lines),
        Format::Fpuzzles | Format::SudokuPad => fpuzzles::parse(lines),
        Format::SumoCue => killer::parse_sumocue(first),
    }
}
