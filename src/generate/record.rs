//! A generated puzzle with what a data set says of it.

use serde::Serialize;
use serde_json::Value as Json;

use super::{GenerateError, Generator};
use crate::canonical::PuzzleId;
use crate::explain::Grade;
use crate::format::Format;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::technique::Level;

/// A generated puzzle with its id, grade and solution, and its place in its series.
///
/// It serialises as the fields of [`CSV_HEADER`](Self::CSV_HEADER). A [`Reader`](crate::Reader)
/// reads the puzzles back from such objects and rows.
///
/// ```
/// use kenken::{Generator, Kind, Puzzle};
///
/// let record = Generator::new(Kind::KenKen, 4).puzzles(7).records().next().unwrap()?;
/// let puzzle: Puzzle = serde_json::to_string(&record)?.parse()?;
/// puzzle.verify(record.solution())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Record {
    #[serde(flatten)]
    fields: Fields,
    #[serde(skip)]
    puzzle: Puzzle,
    #[serde(skip)]
    solution: Grid,
    #[serde(skip)]
    grade: Grade,
}

#[derive(Clone, Debug, Serialize)]
struct Fields {
    id: Option<PuzzleId>,
    kind: String,
    size: usize,
    level: Level,
    score: f64,
    seed: u64,
    index: u64,
    puzzle: String,
    solution: String,
}

impl Record {
    /// The line that goes above rows from [`to_csv`](Self::to_csv).
    pub const CSV_HEADER: &str = "id,kind,size,level,score,seed,index,puzzle,solution\n";

    pub(super) fn new(
        generator: &Generator,
        seed: u64,
        index: u64,
        puzzle: Puzzle,
    ) -> Result<Self, GenerateError> {
        // The puzzle has one solution, so only the time limit can stop these.
        let late = || generator.timed_out();
        let grade = generator.solver.grade(&puzzle).map_err(|_| late())?;
        let solution = generator
            .solver
            .solve(&puzzle)
            .into_solution()
            .ok_or_else(late)?;
        let text = (puzzle.to_text(generator.format()))
            .map_err(|error| GenerateError::new(error.to_string()))?;
        let values = Vec::from_iter(solution.values().iter().map(ToString::to_string));
        let are_digits = values.iter().all(|value| value.len() == 1);
        let fields = Fields {
            id: puzzle.id(),
            kind: generator.kind_name(),
            size: puzzle.size(),
            level: grade.level(),
            score: grade.score(),
            seed,
            index,
            puzzle: text.trim_end().to_owned(),
            solution: values.join(if are_digits { "" } else { " " }),
        };
        Ok(Self {
            fields,
            puzzle,
            solution,
            grade,
        })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its one solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// Its score and level.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// Its place in the series of its seed, from 0.
    pub fn index(&self) -> u64 {
        self.fields.index
    }

    /// One row of a table, with its line end. A cage grid is a quoted field of several lines.
    pub fn to_csv(&self) -> String {
        let object = serde_json::to_value(&self.fields).unwrap_or_default();
        let fields = object.as_object().into_iter().flat_map(|all| all.values());
        let written = fields.map(|field| match field {
            Json::String(text) if text.contains([',', '"', '\n']) => {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            Json::String(text) => text.clone(),
            number => number.to_string(),
        });
        Vec::from_iter(written).join(",") + "\n"
    }
}

impl Generator {
    /// The usual format for its puzzles: a line for a classic Sudoku, and otherwise the cage grid.
    pub fn format(&self) -> Format {
        match self.request.is_classic_sudoku() && self.request.values.is_none() {
            true => Format::Line,
            false => Format::Dat,
        }
    }
}
