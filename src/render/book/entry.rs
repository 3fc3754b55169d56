//! A puzzle of a book, and the place that it holds there.

use std::collections::{BTreeMap, BTreeSet};

use super::genre::Genre;
use crate::check::ExplainError;
use crate::constraint::Constraint;
use crate::grid::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::render::pdf::BookWarning;
use crate::solve::Solver;
use crate::technique::Level;
use crate::words::capitalised;

/// Smaller grids have at most 576 answers, so a book is bound to repeat some.
const LEAST_VARIED_SIZE: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Grid,
    pub(super) level: Level,
    pub(super) genre: Genre,
}

/// The first puzzle decides the layout, so that its replacement moves nothing else.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) first: Entry,
    pub(super) replacement: Option<Entry>,
}

impl Entry {
    pub(super) fn new(puzzle: Puzzle, solver: &Solver) -> Result<Self, ExplainError> {
        let solver = solver.started();
        Ok(Self {
            level: solver.grade(&puzzle)?.level(),
            solution: solver.only_solution(&puzzle)?,
            genre: Genre::of(&puzzle),
            puzzle,
        })
    }

    /// Such as `Hard Killer Sudoku`.
    pub(super) fn section(&self) -> String {
        format!("{} {}", capitalised(self.level.name()), self.genre.name)
    }
}

impl Place {
    pub(super) fn printed(&self) -> &Entry {
        self.replacement.as_ref().unwrap_or(&self.first)
    }
}

/// What tells apart puzzles with one solution, whatever the order or the notation of their rules.
pub(super) fn clues(puzzle: &Puzzle) -> BTreeSet<(String, BTreeSet<Cell>)> {
    let clue = |(index, rule): (usize, &dyn Constraint)| {
        let name = match puzzle.fixed_by(index) {
            Some(_) => String::new(),
            None => rule.describe(),
        };
        (name, rule.cells().iter().copied().collect())
    };
    puzzle.constraints().enumerate().map(clue).collect()
}

/// The puzzles and the answers that come more than once.
pub(super) fn repeats(places: &[&Place]) -> Vec<BookWarning> {
    let entry = |number: usize| places[number - 1].printed();
    let mut warnings = Vec::new();
    for numbers in groups(1..=places.len(), |number| &entry(number).solution) {
        if numbers.len() == 1 {
            continue;
        }
        let puzzles = groups(numbers.iter().copied(), |at| clues(&entry(at).puzzle));
        if puzzles.len() > 1 && entry(numbers[0]).puzzle.size() >= LEAST_VARIED_SIZE {
            warnings.push(BookWarning::SameAnswer(numbers));
        }
        let copies = puzzles.into_iter().filter(|copies| copies.len() > 1);
        warnings.extend(copies.map(BookWarning::SamePuzzle));
    }
    warnings
}

/// The numbers with each key, in the order of the first of each.
fn groups<K: Ord>(
    numbers: impl Iterator<Item = usize>,
    key: impl Fn(usize) -> K,
) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    numbers.for_each(|number| groups.entry(key(number)).or_default().push(number));
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort();
    groups
}
