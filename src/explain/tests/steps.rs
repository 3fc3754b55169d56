//! Whole explanations: each step follows from its premises, is needed, and says something definite.

use std::collections::HashSet;

use rand::SeedableRng;

use super::checker::Checker;
use crate::constraint::samples;
use crate::explain::{Position, Premise, Step};
use crate::generate::{Generator, Kind};
use crate::grid::Attempt;
use crate::model::brute_force::Rng;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::technique::{Level, Technique};

const VAGUE: [&str; 6] = [
    "narrows",
    "the rest makes",
    "sets of values",
    "leave a way",
    "so few",
    "must hold",
];

/// Seeded puzzles of each kind, `count` at each level.
pub(super) fn classics(count: usize) -> Vec<Puzzle> {
    let kinds = [
        (Kind::KenKen, 6),
        (Kind::Sudoku, 9),
        (Kind::Killer, 9),
        (Kind::Jigsaw, 6),
        (Kind::Futoshiki, 5),
        (Kind::Towers, 5),
    ];
    let requests = kinds
        .into_iter()
        .flat_map(|kind| Level::ALL.iter().map(move |&level| (kind, level)));
    // An expert Killer is rare, and so slow to make.
    let requests =
        requests.filter(|&((kind, _), level)| (kind, level) != (Kind::Killer, Level::Expert));
    let puzzles = requests.flat_map(|((kind, size), level)| {
        let generator = Generator::new(kind, size).level(level);
        Vec::from_iter(generator.puzzles(15).take(count).map(Result::unwrap))
    });
    puzzles.collect()
}

fn mixtures(count: usize) -> impl Iterator<Item = Puzzle> {
    let mut rng = Rng::seed_from_u64(5);
    (0..count).map(move |number| samples::unique_mixture(4 + number % 3, &mut rng).0)
}

/// Each step, with the position before it.
fn steps(puzzle: &Puzzle) -> Vec<(Position, Step)> {
    let mut deductions = Solver::new().deductions(puzzle, &Attempt::new(0)).unwrap();
    let steps = Vec::from_iter(std::iter::from_fn(|| {
        Some((deductions.position(), deductions.next()?.unwrap()))
    }));
    assert_eq!(
        deductions.position().filled().entries().count(),
        puzzle.size().pow(2)
    );
    steps
}

/// Returns the techniques of the steps.
fn check_all(puzzles: impl IntoIterator<Item = Puzzle>) -> HashSet<Technique> {
    let mut techniques = HashSet::new();
    for puzzle in puzzles {
        let checker = Checker::new(&puzzle);
        for (before, step) in steps(&puzzle) {
            let (verdict, sentence) = (checker.check(&before, &step), step.to_string());
            // A search has no premises to check.
            assert!(
                verdict.is_ok() || step.technique() == Technique::Cases,
                "{verdict:?}: {step}\n{step:?}\n{puzzle:?}"
            );
            assert!(
                !VAGUE.iter().any(|phrase| sentence.contains(phrase)),
                "{step}"
            );
            if let Some((_, kind)) = sentence
                .split_once(", each ")
                .filter(|_| sentence.starts_with("Along"))
            {
                let is_of_kind =
                    |&rule: &usize| kind.starts_with(&puzzle.rule(rule).describe()["the ".len()..]);
                assert!(step.constraints().iter().all(is_of_kind), "{step}");
            }
            let is_open = |&(cell, value): &_| before.candidates(cell).any(|open| open == value);
            assert!(
                step.removed().iter().chain(&step.placed()).all(is_open),
                "{step}"
            );
            techniques.insert(step.technique());
        }
    }
    techniques
}

#[test]
fn each_step_of_a_classic_follows_from_its_premises() {
    assert!(check_all(classics(4)).len() >= 25);
}

#[test]
fn each_step_through_a_mixture_of_rules_follows_from_its_premises() {
    use Technique::*;
    let used = check_all(mixtures(600));
    assert!(
        [Thermometer, Arrow, Whisper, Renban, Dots, OtherRule]
            .iter()
            .all(|each| used.contains(each))
    );
}

#[test]
#[ignore = "takes minutes"]
fn each_step_of_thousands_of_puzzles_follows_from_its_premises() {
    assert!(check_all(classics(70).into_iter().chain(mixtures(3000))).len() >= 35);
}

#[test]
fn a_step_that_is_tampered_with_is_rejected() {
    let mut rejected = 0;
    for puzzle in classics(1).into_iter().chain(mixtures(60)) {
        let (checker, solution) = (
            Checker::new(&puzzle),
            Solver::new().solve(&puzzle).into_solution().unwrap(),
        );
        for (before, step) in steps(&puzzle) {
            let mut rejects = |what: &str, tamper: &dyn Fn(&mut Step)| {
                let mut forged = step.clone();
                tamper(&mut forged);
                assert!(
                    checker.check(&before, &forged).is_err(),
                    "{what}: {step}\n{forged:?}"
                );
                rejected += 1;
            };
            let (cell, _) = step.placed().unwrap_or_else(|| step.removed()[0]);
            rejects("a true value removed", &|step| {
                step.removed.push((cell, solution[cell]))
            });
            rejects("no premises", &|step| step.premises.clear());
            for index in 0..step.premises().len() {
                rejects("a false premise", &|step| match &mut step.premises[index] {
                    Premise::Values { cell, values } => {
                        values.retain(|&value| value != solution[*cell])
                    }
                    Premise::Places { cells, .. } | Premise::House { cells, .. } => cells.clear(),
                    Premise::Rule { index, .. } => *index += puzzle.constraints().len(),
                    Premise::Sum { totals, .. } | Premise::Product { totals, .. } => {
                        totals.iter_mut().for_each(|total| *total += 1000)
                    }
                    Premise::Parity { odd, .. } => *odd ^= true,
                });
                // A pattern needs each of its premises, where a clue may not need all its cells'.
                if step.constraints().is_empty()
                    && step.placed().is_none()
                    && step.technique().level() < Level::Expert
                {
                    rejects("a premise left out", &|step| {
                        drop(step.premises.remove(index))
                    });
                }
            }
        }
    }
    assert!(rejected > 5000, "{rejected}");
}

#[test]
fn each_elimination_is_followed_by_a_step_that_needs_it() {
    for puzzle in classics(2) {
        let steps = steps(&puzzle);
        for (index, (_, step)) in steps
            .iter()
            .enumerate()
            .filter(|(_, (_, step))| step.placed().is_none())
        {
            let uses = |premise: &Premise, (cell, value)| match premise {
                Premise::Values { cell: own, .. } => *own == cell,
                Premise::Places { value: own, .. } => *own == value,
                _ => false,
            };
            let mut later = steps[index + 1..]
                .iter()
                .flat_map(|(_, later)| later.premises());
            assert!(
                later.any(|premise| step.removed().iter().any(|&removed| uses(premise, removed))),
                "{step}"
            );
        }
    }
}

#[test]
fn a_one_cell_innie_comes_before_any_list_of_combinations() {
    let rows = "6\nAABCCD\nEBBFFD\nEGGFHH\nIJKKLH\nIJMMLH\nNNOOPP\n. B 2x3\nkiller\n";
    let totals = ('A'..).zip([6, 14, 7, 9, 6, 9, 7, 12, 5, 7, 7, 6, 10, 7, 8, 6]);
    let clues = String::from_iter(totals.map(|(label, total)| format!("{label} + {total}\n")));
    assert_eq!(
        steps(&format!("{rows}{clues}").parse().unwrap())[0]
            .1
            .to_string(),
        "By the 21 rule, box 1 adds up to 21. We know 6 (cage at r1c1) + 14 (cage at r1c3) = 20. \
         That leaves only r2c1, so r2c1 is 1."
    );
}
