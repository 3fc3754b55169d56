//! New puzzles, each with one solution and at the level that was asked for.

mod cages;
mod clues;
mod settle;
mod square;

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::SeedableRng;

use crate::format::Format;
use crate::model::Operator;
use crate::puzzle::{Puzzle, squarest_box};
use crate::technique::Level;
use crate::words::list;

/// A generator that gives the same numbers on every platform.
type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// After this many puzzles in a row that were made before, there are taken to be no more.
const MAX_REPEATS: usize = 300;

/// A kind of puzzle that can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Arithmetic cages on a Latin square.
    KenKen,
    /// Givens and boxes.
    Sudoku,
    /// Boxes, and sum cages without repeats.
    Killer,
    /// Givens and irregular regions.
    Jigsaw,
    /// Givens and inequality signs.
    Futoshiki,
    /// Givens, and clues that count the towers seen from outside.
    Towers,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::KenKen,
        Self::Sudoku,
        Self::Killer,
        Self::Jigsaw,
        Self::Futoshiki,
        Self::Towers,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        [
            "kenken",
            "sudoku",
            "killer",
            "jigsaw",
            "futoshiki",
            "towers",
        ][self as usize]
    }

    /// The sizes that can be generated. A kind with boxes has no prime size.
    pub fn sizes(self) -> Vec<usize> {
        let range: RangeInclusive<usize> = match self {
            Self::KenKen => 3..=16,
            Self::Sudoku => 4..=25,
            Self::Killer => 4..=12,
            Self::Jigsaw => 4..=9,
            Self::Futoshiki | Self::Towers => 3..=9,
        };
        range
            .filter(|&size| !self.has_boxes() || squarest_box(size).is_some())
            .collect()
    }

    /// The size to offer first.
    pub fn usual_size(self) -> usize {
        match self {
            Self::KenKen => 6,
            Self::Futoshiki | Self::Towers => 5,
            _ => 9,
        }
    }

    pub(crate) fn has_boxes(self) -> bool {
        matches!(self, Self::Sudoku | Self::Killer)
    }
}

/// A symmetry of the places of the givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Givens may be anywhere.
    #[default]
    None,
    /// A half turn, as most newspapers have it.
    Rotational,
    /// A quarter turn.
    Quarter,
    /// Left and right.
    Mirror,
    /// Across the falling diagonal.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Rotational,
        Self::Quarter,
        Self::Mirror,
        Self::Diagonal,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["none", "rotational", "quarter", "mirror", "diagonal"][self as usize]
    }
}

/// Why no puzzle, or no further one, can be made. It prints what is possible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GenerateError(String);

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

    /// Puzzles that all differ, without end unless an error ends them.
    pub fn puzzles(&self, seed: u64) -> Puzzles {
        Puzzles {
            generator: self.clone(),
            seed,
            next_index: 0,
            ready: self.check().err().map(Err).into_iter().collect(),
            seen: HashSet::new(),
            wanted: usize::MAX,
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
        Err(GenerateError(reason))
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

    /// The puzzle with this `index` among those of the `seed`.
    fn make(&self, seed: u64, index: u64) -> Result<Puzzle, GenerateError> {
        let mut rng = Rng::seed_from_u64(seed ^ index.wrapping_mul(0xd134_2543_de82_ef95));
        settle::search(self, &mut rng, 1).ok_or_else(|| {
            let is_possible = |&&level: &&Level| {
                level != self.level
                    && settle::search(&self.clone().level(level), &mut rng, 8).is_some()
            };
            let possible: Vec<&Level> = Level::ALL.iter().filter(is_possible).collect();
            let advice = match possible[..] {
                [] => "no other level turned up either, so loosen the options".to_owned(),
                _ => format!("{} can be made", list(possible, "and")),
            };
            GenerateError(format!(
                "found no {} with these options; {advice}",
                self.describe()
            ))
        })
    }

    /// What it makes, such as `hard 6×6 kenken`.
    pub fn describe(&self) -> String {
        format!("{} {1}×{1} {2}", self.level, self.size, self.kind.name())
    }
}

/// The puzzles of one seed, from [`Generator::puzzles`].
#[derive(Debug)]
pub struct Puzzles {
    generator: Generator,
    seed: u64,
    next_index: u64,
    ready: VecDeque<Result<Puzzle, GenerateError>>,
    /// A hash of each puzzle so far.
    seen: HashSet<u64>,
    /// How many more will be taken. Threads make no more than that ahead.
    wanted: usize,
}

impl Puzzles {
    /// Ends after `count` more puzzles. Unlike [`take`](Iterator::take), it also keeps the
    /// threads from making any beyond those.
    #[must_use]
    pub fn limit(mut self, count: usize) -> Self {
        self.wanted = self.wanted.min(count);
        self
    }

    fn make_more(&mut self) {
        let threads = self.generator.threads;
        let ahead = if threads == 1 {
            1
        } else {
            threads * self.seen.len().clamp(1, 16)
        };
        let (next, end) = (
            AtomicU64::new(self.next_index),
            self.next_index + ahead.min(self.wanted) as u64,
        );
        let made = Mutex::new(Vec::new());
        crate::threads::run(threads.min(self.wanted), || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < end
            {
                let puzzle = self.generator.make(self.seed, index);
                if puzzle.is_err() {
                    next.fetch_max(end, Ordering::Relaxed);
                }
                made.lock()
                    .expect("no thread panics while it holds the lock")
                    .push((index, puzzle));
            }
        });
        let mut made = made
            .into_inner()
            .expect("no thread panics while it holds the lock");
        made.sort_by_key(|(index, _)| *index);
        self.ready
            .extend(made.into_iter().map(|(_, puzzle)| puzzle));
        self.next_index = end;
    }

    fn next_new(&mut self) -> Result<Puzzle, GenerateError> {
        for _ in 0..MAX_REPEATS {
            if self.ready.is_empty() {
                self.make_more();
            }
            let puzzle = self
                .ready
                .pop_front()
                .expect("at least one was just made")?;
            let mut hasher = DefaultHasher::new();
            puzzle.to_text(Format::Dat).ok().hash(&mut hasher);
            if self.seen.insert(hasher.finish()) {
                return Ok(puzzle);
            }
        }
        let (count, what) = (self.seen.len(), self.generator.describe());
        Err(GenerateError(format!(
            "only {count} different puzzles of {what} turned up"
        )))
    }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = (self.wanted > 0).then(|| self.next_new())?;
        self.wanted = if next.is_ok() { self.wanted - 1 } else { 0 };
        Some(next)
    }
}
