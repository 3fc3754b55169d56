//! Finds a small puzzle whose first steps show a rule at work, and that gives away none in the book.

use std::cmp::Reverse;
use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::entry::{Place, clues};
use super::topics::Sample;
use crate::constraint::Given;
use crate::explain::Step;
use crate::generate::Generator;
use crate::grid::{Attempt, Grid, Value, squarest_box};
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::technique::Level;

/// The puzzles to choose from.
const TRIES: usize = 32;

/// An example starts with two values, unless the second would take more steps than this.
const MAX_STEPS: usize = 3;

pub(super) struct Example {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Grid,
    pub(super) steps: Vec<Step>,
    pub(super) rule_use: RuleUse,
}

/// How an example shows its rule, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RuleUse {
    /// The first step names it.
    Named,
    /// The cell that the first step fills could hold this other value without it.
    Needed(Value),
    /// It does not, as where the rule is the kind of puzzle itself.
    Implied,
}

impl Example {
    /// The clearest one that is not among `places`. It has the solution of one of them only if
    /// every choice has.
    pub(super) fn new(sample: Sample, has_boxes: bool, places: &[&Place]) -> Option<Self> {
        let examples: Vec<Self> = match sample {
            Sample::Generated(kind, size) => {
                let generator = Generator::new(kind, size).level(Level::Easy).threads(1);
                let puzzles = generator.puzzles(0).limit(TRIES).flatten();
                puzzles.filter_map(|it| Self::of(it, 0..0)).collect()
            }
            Sample::Clues(size, lines) => {
                Self::around(lines, size, has_boxes).or_else(|| Self::around(lines, size, true))?
            }
            Sample::Unboxed(lines) => Self::around(lines, 4, false)?,
        };
        let is_printed = |example: &Self| {
            (places.iter().map(|place| place.printed())).any(|entry| {
                entry.solution == example.solution && clues(&entry.puzzle) == clues(&example.puzzle)
            })
        };
        let flaws = |example: &Self| {
            let is_shared = |place: &&Place| place.first.solution == example.solution;
            let steps = || example.steps.iter();
            (
                places.iter().any(is_shared),
                steps().any(|step| step.technique().level() > Level::Medium),
                example.rule_use == RuleUse::Implied,
                steps().map(|step| step.technique().level()).max(),
                example.rule_use != RuleUse::Named,
                Reverse(steps().filter_map(Step::placed).count()),
                steps().map(|step| step.to_string().len()).sum::<usize>(),
            )
        };
        let unseen = examples.into_iter().filter(|example| !is_printed(example));
        unseen.min_by_key(flaws)
    }

    /// Puzzles with these rules and some givens, unless the rules need boxes that they do not get.
    fn around(lines: &str, size: usize, has_boxes: bool) -> Option<Vec<Self>> {
        let mut text = format!("{size}\n") + &format!("{}\n", ".".repeat(size)).repeat(size);
        if let Some((rows, columns)) = squarest_box(size).filter(|_| has_boxes) {
            text += &format!(". B {rows}x{columns}\n");
        }
        let bare: Puzzle = (text + lines).parse().ok()?;
        let rules = if has_boxes { size } else { 0 }..bare.constraints().len();
        let solutions = Vec::from_iter(Solver::new().solutions(&bare).take(TRIES).flatten());
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let example = |solution| Self::of(with_givens(&bare, solution, &mut rng)?, rules.clone());
        let solutions = solutions.iter().cycle().take(TRIES);
        Some(solutions.filter_map(example).collect())
    }

    /// The `rules` are the constraints that it would be an ordinary puzzle without.
    fn of(puzzle: Puzzle, rules: Range<usize>) -> Option<Self> {
        let solver = Solver::new();
        let deductions = solver.deductions(&puzzle, &Attempt::new(0)).ok()?;
        let mut steps = Vec::from_iter(deductions.take(MAX_STEPS).flatten());
        let placing = (0..steps.len()).filter(|&index| steps[index].placed().is_some());
        steps.truncate(placing.take(2).last().unwrap_or(1) + 1);
        Some(Self {
            solution: solver.only_solution(&puzzle).ok()?,
            rule_use: RuleUse::of(steps.first()?, &puzzle, rules),
            puzzle,
            steps,
        })
    }

    /// A paragraph for each step.
    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.steps.iter().map(Step::to_string));
        if let (RuleUse::Needed(other), Some((cell, _))) = (self.rule_use, self.steps[0].placed()) {
            sentences[0] += &format!(" Without the rule above, {cell} could be {other}.");
        }
        sentences
    }
}

impl RuleUse {
    fn of(step: &Step, puzzle: &Puzzle, rules: Range<usize>) -> Self {
        let is_clue = |&rule: &usize| rule >= rules.start && puzzle.rule(rule).cells().len() > 1;
        if step.constraints().iter().any(is_clue) {
            return Self::Named;
        }
        let Some((cell, value)) = step.placed() else {
            return Self::Implied;
        };
        let ordinary = puzzle.keeping(|rule| !rules.contains(&rule));
        let fits = |&other: &Value| {
            let held = ordinary.narrowed([(cell, puzzle.value_set().mask(other))]);
            other != value && Solver::new().solve(&held).count() > 0
        };
        (puzzle.values().iter().copied().find(fits)).map_or(Self::Implied, Self::Needed)
    }
}

/// Random givens that leave only this solution, and of which none can go.
fn with_givens(bare: &Puzzle, solution: &Grid, rng: &mut Xoshiro256PlusPlus) -> Option<Puzzle> {
    let rival = |puzzle: &Puzzle| {
        (Solver::new().solutions(puzzle).flatten()).find(|other| other != solution)
    };
    let (mut puzzle, mut cells) = (bare.clone(), Vec::from_iter(bare.cells()));
    cells.shuffle(rng);
    while let Some(other) = rival(&puzzle) {
        let &cell = cells.iter().find(|&&cell| other[cell] != solution[cell])?;
        puzzle.add(Given::new(cell, solution[cell])).ok()?;
    }
    let givens = bare.constraints().len()..puzzle.constraints().len();
    for given in givens.rev() {
        let fewer = puzzle.keeping(|rule| rule != given);
        if rival(&fewer).is_none() {
            puzzle = fewer;
        }
    }
    Some(puzzle)
}
