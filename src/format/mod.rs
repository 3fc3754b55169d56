//! Text to [`Puzzle`] and back, one module a family of formats.

mod answer;
mod answers;
mod attempt;
mod batch;
mod cage_clue;
mod cage_lines;
mod code;
mod dat;
mod decode;
mod detect;
mod error;
mod json;
mod killer;
mod label_map;
mod lines;
mod notes;
mod number;
mod one_line;
mod piece;
mod reader;
mod record;
mod rows;
mod saved;
mod setters;
mod source;
mod split;
mod start;
mod statements;
mod sudoku;
mod tatham;
#[cfg(test)]
mod tests;
mod text_line;
mod transcript;
mod wrapping;

pub use answers::Answers;
pub use batch::Batch;
pub use cage_clue::CageClue;
pub use error::{ParseError, WriteError};
pub use notes::{Answer, Passage};
pub use reader::Reader;
pub(crate) use statements::{PuzzleStatement, statements};

use crate::puzzle::Puzzle;

/// A way to write puzzles down. All can be read, and those in [`WRITABLE`](Self::WRITABLE) can
/// be written, which include the first five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The cage grid, which holds every built-in rule.
    Dat,
    /// A Sudoku on one line, with or without other fields.
    Line,
    /// A Sudoku in rows.
    Grid,
    /// Versioned JSON, which holds every built-in rule.
    Json,
    /// A game ID from Simon Tatham's Keen, Solo, Unequal or Towers.
    Tatham,
    /// A Sudoku in rows, under a title that could be taken for a row.
    TitledGrid,
    /// A 9×9 Sudoku in rows, with spaces for blanks.
    Spaces,
    /// A table with a puzzle in a named column of each row.
    Csv,
    /// The candidates of a 9×9 Sudoku, in 729 characters.
    PencilMarks,
    /// Cage labels and clues with no size line.
    LabelMap,
    /// Comma-separated cage labels, with each clue in its cage's first cell.
    RegionCsv,
    /// A line for each cage, which lists its cells.
    CageLines,
    /// A Killer Sudoku in 81 sums and arrows.
    Arrows,
    /// A Killer Sudoku from SumoCue.
    SumoCue,
    /// Nine rows of nine groups of digits, each the candidates of one cell.
    CandidateGrid,
    /// A line from HoDoKu's library, with the candidates that it removes.
    HoDoKu,
    /// A Sudoku's cells and then the label of each cell's piece, on one line.
    JigsawLine,
    /// A link with a puzzle in its path, query or fragment.
    Link,
    /// A grid or a list of puzzles as a JSON, Python or MiniZinc array.
    Array,
    /// SadMan's file of a Sudoku and the player's position.
    Sdk,
    /// OpenSudoku's XML file of Sudokus and the player's positions.
    OpenSudoku,
    /// A game of Keen, Solo, Unequal or Towers, saved with its moves.
    TathamSave,
    /// A constraint string of the Interactive Sudoku Solver. Its reader also takes the links.
    Iss,
    /// A link that opens such a string.
    IssLink,
    /// An f-puzzles link. Its reader also takes SudokuPad's links, and the JSON inside either.
    Fpuzzles,
    /// A link that opens the same data in SudokuPad.
    SudokuPad,
    /// JSON objects with a `puzzle` among other fields. It reads all that [`Json`](Self::Json) does.
    Records,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Dat,
        Self::Line,
        Self::Grid,
        Self::Json,
        Self::Tatham,
        Self::TitledGrid,
        Self::Spaces,
        Self::Csv,
        Self::PencilMarks,
        Self::LabelMap,
        Self::RegionCsv,
        Self::CageLines,
        Self::Arrows,
        Self::SumoCue,
        Self::CandidateGrid,
        Self::HoDoKu,
        Self::JigsawLine,
        Self::Link,
        Self::Array,
        Self::Sdk,
        Self::OpenSudoku,
        Self::TathamSave,
        Self::Iss,
        Self::IssLink,
        Self::Fpuzzles,
        Self::SudokuPad,
        Self::Records,
    ];

    /// The formats that [`Puzzle::to_text`] writes.
    pub const WRITABLE: &[Self] = &[
        Self::Dat,
        Self::Line,
        Self::Grid,
        Self::Json,
        Self::Tatham,
        Self::Iss,
        Self::IssLink,
        Self::Fpuzzles,
        Self::SudokuPad,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dat => "dat",
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Json => "json",
            Self::Tatham => "tatham",
            Self::TitledGrid => "titled-grid",
            Self::Spaces => "spaces",
            Self::Csv => "csv",
            Self::PencilMarks => "pencil-marks",
            Self::LabelMap => "label-map",
            Self::RegionCsv => "region-csv",
            Self::CageLines => "cage-lines",
            Self::Arrows => "arrows",
            Self::SumoCue => "sumocue",
            Self::CandidateGrid => "candidate-grid",
            Self::HoDoKu => "hodoku",
            Self::JigsawLine => "jigsaw-line",
            Self::Link => "link",
            Self::Array => "array",
            Self::Sdk => "sdk",
            Self::OpenSudoku => "opensudoku",
            Self::TathamSave => "tatham-save",
            Self::Iss => "iss",
            Self::IssLink => "iss-link",
            Self::Fpuzzles => "fpuzzles",
            Self::SudokuPad => "sudokupad",
            Self::Records => "records",
        }
    }

    /// Whether a puzzle takes one line.
    fn is_one_line(self) -> bool {
        use Format::{Arrows, HoDoKu, JigsawLine, Line, Link, PencilMarks, SumoCue, Tatham};
        matches!(
            self,
            Line | Tatham | PencilMarks | Arrows | SumoCue | HoDoKu | JigsawLine | Link
        ) || setters::reader_of(self).is_some()
    }

    /// Whether it holds puzzles in other formats.
    fn is_wrapping(self) -> bool {
        matches!(self, Self::Csv | Self::Json | Self::Link | Self::Array)
    }
}

/// What the user says about the input, where its content may not settle it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) format: Option<Format>,
    /// A Sudoku's alphabet, such as `1-9A-G`.
    pub(crate) symbols: Option<String>,
    /// The rows and columns of a Sudoku's box.
    pub(crate) boxes: Option<(usize, usize)>,
}

impl ReadOptions {
    /// Whether a line of 81 digits is a classic Sudoku.
    fn is_classic(&self) -> bool {
        self.symbols.is_none() && self.boxes.is_none()
    }
}

impl Puzzle {
    /// The puzzle in `format`, or the rule that the format cannot hold.
    ///
    /// ```
    /// use kenken::{Format, Puzzle};
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// assert_eq!(puzzle.to_text(Format::Line)?, "1.....2..3.....4\n");
    /// assert_eq!(puzzle.to_text(Format::Tatham)?, "2x2:1e2b3e4\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        match format {
            Format::Dat => dat::write::write(self),
            Format::Line => sudoku::write::line(self),
            Format::Grid => sudoku::write::grid(self),
            Format::Json => json::write(self),
            Format::Tatham => tatham::write(self),
            Format::Iss => setters::iss::write(self),
            Format::IssLink => setters::iss::write_link(self),
            Format::Fpuzzles | Format::SudokuPad => setters::fpuzzles::write(self, format),
            _ => Err(WriteError::new("any puzzle, since it can only be read")),
        }
    }
}
