//! New puzzles, each with one solution and at the level that was asked for.

mod assess;
mod cages;
mod canvas;
mod clues;
mod design;
mod frame;
mod kind;
mod look;
mod record;
mod request;
mod series;
mod settle;
mod shape;
mod square;
mod variant;

use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::time::Duration;

use rand::SeedableRng;
use xxhash_rust::xxh3::xxh3_64;

use frame::Plot;
pub use kind::{Kind, Symmetry};
pub use record::Record;
use request::Request;
pub use series::{Puzzles, Records};
pub use variant::Variant;

use crate::explain::level_needing;
use crate::grid::Value;
use crate::model::Operator;
use crate::puzzle::Puzzle;
use crate::solve::{GaveUp, Solver, Verdict};
use crate::technique::{Level, Technique};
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
    request: Request,
    threads: usize,
    /// It holds the time limit.
    solver: Solver,
}

impl Generator {
    /// A generator of easy puzzles of this kind and size.
    pub fn new(kind: Kind, size: usize) -> Self {
        Self {
            request: Request::new(kind, size),
            threads: 1,
            solver: Solver::new(),
        }
    }

    /// Sets the level that the puzzles grade at.
    #[must_use]
    pub fn level(mut self, level: Level) -> Self {
        self.request.level = level;
        self
    }

    /// Makes this the hardest technique that each puzzle needs, and sets the level to match.
    #[must_use]
    pub fn technique(mut self, technique: Technique) -> Self {
        self.request.technique = Some(technique);
        self.level(level_needing(technique))
    }

    /// Adds variant rules. Without any one of them, a puzzle would have a second solution.
    ///
    /// ```
    /// use kenken::{Format, Generator, Kind, Variant};
    ///
    /// let generator = Generator::new(Kind::Sudoku, 6).rules(&[Variant::Thermo, Variant::Arrow]);
    /// let text = generator.puzzles(1).next().unwrap()?.to_text(Format::Dat)?;
    /// assert!(text.contains("thermo") && text.contains("arrow"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn rules(mut self, rules: &[Variant]) -> Self {
        let all = Variant::ALL.iter().copied();
        self.request.rules = all.filter(|rule| rules.contains(rule)).collect();
        self
    }

    /// Fills the grid with these values, from -999 to 999, in place of 1 to its size.
    #[must_use]
    pub fn values(mut self, values: &[Value]) -> Self {
        self.request.values.insert(values.to_vec()).sort_unstable();
        self
    }

    /// Sets the number of givens, which is otherwise that of published puzzles at the level.
    #[must_use]
    pub fn givens(mut self, givens: RangeInclusive<usize>) -> Self {
        self.request.givens = Some(givens);
        self
    }

    /// Works on this many puzzles at once.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, 256);
        self
    }

    /// Sets the shape of a Sudoku's or Killer's boxes, which is otherwise the squarest.
    #[must_use]
    pub fn boxes(mut self, rows: usize, columns: usize) -> Self {
        self.request.boxes = Some((rows, columns));
        self
    }

    /// Sets the symmetry of the givens of a Sudoku or jigsaw.
    #[must_use]
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.request.symmetry = symmetry;
        self
    }

    /// Limits a KenKen to some of add, subtract, multiply and divide.
    #[must_use]
    pub fn operators(mut self, operators: &[Operator]) -> Self {
        self.request.operators = Some(operators.to_vec());
        self
    }

    /// Sets the most cells in a cage, from 2 to 8.
    #[must_use]
    pub fn largest_cage(mut self, cells: usize) -> Self {
        self.request.largest_cage = Some(cells);
        self
    }

    /// Forbids cages of one cell.
    #[must_use]
    pub fn without_single_cells(mut self) -> Self {
        self.request.has_single_cells = false;
        self
    }

    /// Prints a KenKen's targets without their operators.
    #[must_use]
    pub fn hide_operators(mut self) -> Self {
        self.request.hides_operators = true;
        self
    }

    /// Gives up on a puzzle after this long. The limit never changes which puzzle a seed gives.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.solver = self.solver.timeout(timeout);
        self
    }

    /// Gives up as at a time limit once `must_stop` returns true. See [`Solver::stop_when`].
    #[must_use]
    pub fn stop_when(
        mut self,
        must_stop: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.solver = self.solver.stop_when(must_stop);
        self
    }

    /// What it makes, such as `hard 6×6 kenken`.
    pub fn describe(&self) -> String {
        let Request { level, size, .. } = self.request;
        format!("{level} {size}×{size} {}", self.kind_name())
    }

    /// The kind and its variants, such as `sudoku+thermo+arrow`.
    fn kind_name(&self) -> String {
        let rules = self.request.rules.iter().map(|rule| rule.name());
        Vec::from_iter([self.request.kind.name()].into_iter().chain(rules)).join("+")
    }

    fn check(&self) -> Result<(), GenerateError> {
        if let Some(reason) = self.request.refusal() {
            return Err(GenerateError::new(reason));
        }
        let mut whole = self.request.clone();
        whole.rules.retain(|&rule| rule != Variant::Clones);
        let plot = Plot::new(&whole, &mut Rng::seed_from_u64(0))
            .map_err(|error| GenerateError::new(error.to_string()))?;
        // Another jigsaw, or another pair of clones, may have a solution.
        let is_planted = |rule: &Variant| rule.shape().is_planted();
        if whole.kind == Kind::Jigsaw || !whole.rules.iter().any(is_planted) {
            return Ok(());
        }
        let solver = self.solver((square::FIRST_STEPS * whole.area()) as u64);
        let (outcome, size, name) = (solver.solve(&plot.puzzle), whole.size, self.kind_name());
        let reason = if outcome.verdict() == Verdict::NoSolution {
            format!("no {size}×{size} grid obeys all the rules of {name}")
        } else if outcome.gave_up() == Some(&GaveUp::StepLimit) {
            format!("found no {size}×{size} grid that obeys all the rules of {name}")
        } else {
            return Ok(());
        };
        Err(GenerateError::new(reason))
    }

    /// The puzzle of this seed, index and draft.
    fn make(&self, numbers: [u64; 3]) -> Result<Puzzle, GenerateError> {
        let everything = format!("{numbers:?} {:?}", self.request);
        let mut rng = Rng::seed_from_u64(xxh3_64(everything.as_bytes()));
        let running = Self {
            solver: self.solver.started(),
            ..self.clone()
        };
        let puzzle = settle::search(&running, &mut rng, 1);
        let puzzle = puzzle.ok_or_else(|| running.impossible(&mut rng));
        // A search that was cut short may have led the design astray.
        match running.is_out_of_time() {
            true => Err(self.timed_out()),
            false => puzzle,
        }
    }

    fn timed_out(&self) -> GenerateError {
        GenerateError {
            message: format!(
                "the time limit passed before any {} turned up",
                self.describe()
            ),
            is_timeout: true,
        }
    }

    fn impossible(&self, rng: &mut Rng) -> GenerateError {
        let what = self.describe();
        if let Some(technique) = self.request.technique {
            return GenerateError::new(format!(
                "found no {what} that needs `{technique}`; another size or kind may have one"
            ));
        }
        let is_possible = |&&level: &&Level| {
            level != self.request.level
                && settle::search(&self.clone().level(level), rng, 8).is_some()
        };
        let possible: Vec<&Level> = Level::ALL.iter().filter(is_possible).collect();
        let advice = match possible[..] {
            [] => "no other level turned up either, so loosen the options".to_owned(),
            _ => format!("{} can be made", list(possible, "and")),
        };
        GenerateError::new(format!("found no {what} with these options; {advice}"))
    }

    /// A solver for one of the searches that a puzzle needs.
    fn solver(&self, steps: u64) -> Solver {
        self.solver.clone().step_limit(steps)
    }

    fn is_out_of_time(&self) -> bool {
        self.solver.budget().check_clock().is_err()
    }
}
