//! New puzzles, each with one solution and at the level that was asked for.

mod cages;
mod clues;
mod design;
mod kind;
mod series;
mod settle;
mod square;

use std::time::Duration;

use rand::SeedableRng;

pub use kind::{Kind, Symmetry};
pub use series::Puzzles;

use crate::model::Operator;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::technique::Level;
use crate::words::list;

/// A generator that gives the same numbers on every platform.
type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// Why no puzzle, or no further one, can be made. It prints what is possible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct GenerateError {
    message: String,
    is_timeout: bool,
}

impl GenerateError {
    fn new(message: String) -> Self {
        Self {
            message,
            is_timeout: false,
        }
    }

    /// Whether the [time limit](Generator::timeout) passed. If so, the puzzle may well exist.
    pub fn is_timeout(&self) -> bool {
        self.is_timeout
    }
}

/// Makes puzzles. A seed gives the same ones on any processor and any number of threads.
///
/// ```
/// use kenken::{Generator, Kind, Level, Solver};
///
/// let generator = Generator::new(Kind::KenKen, 6).level(Level::Hard);
/// for puzzle in generator.puzzles(2024).take(3) {
///     assert_eq!(Solver::new().grade(&puzzle?)?.level(), Level::Hard);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    kind: Kind,
    size: usize,
    level: Level,
    threads: usize,
    boxes: Option<(usize, usize)>,
    symmetry: Symmetry,
    operators: Option<Vec<Operator>>,
    largest_cage: Option<usize>,
    has_single_cells: bool,
    hides_operators: bool,
    /// It holds the time limit.
    solver: Solver,
}

impl Generator {
    /// A generator of easy puzzles of this kind and size.
    pub fn new(kind: Kind, size: usize) -> Self {
        Self {
            kind,
            size,
            level: Level::Easy,
            threads: 1,
            boxes: None,
            symmetry: Symmetry::None,
            operators: None,
            largest_cage: None,
            has_single_cells: true,
            hides_operators: false,
            solver: Solver::new(),
        }
    }

    /// Sets the level that the puzzles grade at.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Works on this many puzzles at once.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: threads.clamp(1, 256),
            ..self
        }
    }

    /// Sets the shape of a Sudoku's or Killer's boxes, which is otherwise the squarest.
    #[must_use]
    pub fn boxes(self, rows: usize, columns: usize) -> Self {
        Self {
            boxes: Some((rows, columns)),
            ..self
        }
    }

    /// Sets the symmetry of the givens of a Sudoku or jigsaw.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Limits a KenKen to some of add, subtract, multiply and divide.
    #[must_use]
    pub fn operators(self, operators: &[Operator]) -> Self {
        Self {
            operators: Some(operators.to_vec()),
            ..self
        }
    }

    /// Sets the most cells in a cage, from 2 to 8.
    #[must_use]
    pub fn largest_cage(self, cells: usize) -> Self {
        Self {
            largest_cage: Some(cells),
            ..self
        }
    }

    /// Forbids cages of one cell.
    #[must_use]
    pub fn without_single_cells(self) -> Self {
        Self {
            has_single_cells: false,
            ..self
        }
    }

    /// Prints a KenKen's targets without their operators.
    #[must_use]
    pub fn hide_operators(self) -> Self {
        Self {
            hides_operators: true,
            ..self
        }
    }

    fn check(&self) -> Result<(), GenerateError> {
        let (kind, size, name) = (self.kind, self.size, self.kind.name());
        let has_cages = matches!(kind, Kind::KenKen | Kind::Killer);
        let basic = Operator::Hidden.readings(2);
        let reason = if !kind.sizes().contains(&size) {
            format!(
                "{name} can be generated in the sizes {}",
                list(kind.sizes(), "and")
            )
        } else if self.boxes.is_some() && !kind.has_boxes() {
            format!("{name} has no boxes")
        } else if self.boxes.is_some_and(|(rows, columns)| {
            rows.checked_mul(columns) != Some(size) || rows.min(columns) < 2
        }) {
            format!("the boxes of this {name} need {size} cells, and at least two rows and columns")
        } else if self.symmetry != Symmetry::None && !matches!(kind, Kind::Sudoku | Kind::Jigsaw) {
            "only sudoku and jigsaw can have a symmetry".to_owned()
        } else if (self.operators.is_some() || self.hides_operators) && kind != Kind::KenKen {
            "only kenken has a choice of operators".to_owned()
        } else if self.operators.as_ref().is_some_and(|chosen| {
            chosen.is_empty() || !chosen.iter().all(|operator| basic.contains(operator))
        }) {
            "the operators must be some of + - * /".to_owned()
        } else if (self.largest_cage.is_some() || !self.has_single_cells) && !has_cages {
            format!("{name} has no cages")
        } else if self
            .largest_cage
            .is_some_and(|cells| !(2..=8).contains(&cells))
        {
            "the largest cage must have from 2 to 8 cells".to_owned()
        } else if has_cages && !self.has_single_cells && self.cage_limit() == 2 && size % 2 == 1 {
            "cages of two cells cannot cover a grid of odd size: allow larger cages, or single cells".to_owned()
        } else {
            return Ok(());
        };
        Err(GenerateError::new(reason))
    }

    /// Gives up on a puzzle after this long. The limit never changes which puzzle a seed gives.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.solver = self.solver.timeout(timeout);
        self
    }

    /// The most cells in a cage. Only sums and products take more than two.
    fn cage_limit(&self) -> usize {
        let is_for_many =
            |operator: &Operator| matches!(operator, Operator::Add | Operator::Multiply);
        match self
            .operators
            .as_ref()
            .is_none_or(|operators| operators.iter().any(is_for_many))
        {
            true => self.largest_cage.unwrap_or(if self.size < 4 {
                3
            } else {
                4 + usize::from(self.kind == Kind::Killer)
            }),
            false => 2,
        }
    }

    /// Every option that shapes a puzzle is in the seed, so that no two requests share an answer.
    fn rng(&self, seed: u64, index: u64) -> Rng {
        let options = (
            (self.kind, self.size, self.level, self.boxes, self.symmetry),
            (&self.operators, self.largest_cage),
            (self.has_single_cells, self.hides_operators),
        );
        let request = format!("{seed} {index} {options:?}");
        Rng::seed_from_u64(xxhash_rust::xxh3::xxh3_64(request.as_bytes()))
    }

    /// The puzzle with this `index` among those of the `seed`.
    fn make(&self, seed: u64, index: u64) -> Result<Puzzle, GenerateError> {
        let mut rng = self.rng(seed, index);
        let running = Self {
            solver: self.solver.started(),
            ..self.clone()
        };
        let puzzle = settle::search(&running, &mut rng, 1);
        let puzzle = puzzle.ok_or_else(|| running.impossible(&mut rng));
        // A search that was cut short may have led the design astray.
        if running.is_out_of_time() {
            return Err(GenerateError {
                message: format!(
                    "the time limit passed before any {} turned up",
                    self.describe()
                ),
                is_timeout: true,
            });
        }
        puzzle
    }

    fn impossible(&self, rng: &mut Rng) -> GenerateError {
        let is_possible = |&&level: &&Level| {
            level != self.level && settle::search(&self.clone().level(level), rng, 8).is_some()
        };
        let possible: Vec<&Level> = Level::ALL.iter().filter(is_possible).collect();
        let advice = match possible[..] {
            [] => "no other level turned up either, so loosen the options".to_owned(),
            _ => format!("{} can be made", list(possible, "and")),
        };
        let what = self.describe();
        GenerateError::new(format!("found no {what} with these options; {advice}"))
    }

    /// A solver for one of the searches that a puzzle needs.
    fn solver(&self, steps: u64) -> Solver {
        self.solver.clone().step_limit(steps)
    }

    fn is_out_of_time(&self) -> bool {
        self.solver.budget().check_clock().is_err()
    }

    /// What it makes, such as `hard 6×6 kenken`.
    pub fn describe(&self) -> String {
        format!("{} {1}×{1} {2}", self.level, self.size, self.kind.name())
    }
}
