//! A user's own `Constraint`, written with the methods of the release and no others.

use kenken::{
    Attempt, Cage, Candidates, Cell, Constraint, Contradiction, Format, Hint, Level, Puzzle,
    PuzzleError, Solver, Step, Technique, Value,
};

use crate::solve::{EXACT, LOCAL};
use crate::{cells, grid};

/// Values that rise along the cells, with only the required methods.
#[derive(Debug)]
struct Bare(Vec<Cell>);

impl Constraint for Bare {
    fn cells(&self) -> &[Cell] {
        &self.0
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values.is_sorted_by(|a, b| a < b)
    }
}

/// The same rule with every method.
#[derive(Debug)]
struct Full(Vec<Cell>);

impl Constraint for Full {
    fn cells(&self) -> &[Cell] {
        &self.0
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values.is_sorted_by(|a, b| a < b)
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        for position in 1..self.0.len() {
            let (least, most) = (candidates.min(position - 1), candidates.max(position));
            candidates.retain(position, |value| value > least)?;
            candidates.retain(position - 1, |value| value < most)?;
        }
        Ok(())
    }

    fn describe(&self) -> String {
        "the staircase".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        match self.0.len() <= values.len() {
            true => Ok(()),
            false => Err(format!("too long for {values:?}")),
        }
    }
}

/// The givens leave two solutions, and the rule picks one. It runs against reading order, so
/// that a reordering of its cells shows.
fn sudoku_with<T: Constraint>(rule: fn(Vec<Cell>) -> T) -> Puzzle {
    let mut puzzle: Puzzle = "....\n2143\n..12\n1234".parse().unwrap();
    puzzle.add(rule(cells("r1c4 r1c3 r1c2 r1c1"))).unwrap();
    puzzle
}

fn is_honoured<T: Constraint>(rule: fn(Vec<Cell>) -> T) {
    let puzzle = sudoku_with(rule);
    let solution = grid(&[4, 3, 2, 1, 2, 1, 4, 3, 3, 4, 1, 2, 1, 2, 3, 4]);
    let index = puzzle.constraints().len() - 1;
    let added = puzzle.constraints().last().unwrap();
    assert!(added.downcast_ref::<T>().is_some() && added.downcast_ref::<Cage>().is_none());

    for algorithm in EXACT {
        let solutions: Vec<_> = Solver::new()
            .algorithm(algorithm)
            .solutions(&puzzle)
            .collect();
        assert_eq!(solutions, [Ok(solution.clone())], "{algorithm:?}");
    }
    for (algorithm, _) in LOCAL {
        let outcome = Solver::new().algorithm(algorithm).solve(&puzzle);
        assert_eq!(outcome.solution(), Some(&solution), "{algorithm:?}");
    }

    assert_eq!(puzzle.verify(&solution), Ok(()));
    let only_this_is_broken = grid(&[3, 4, 2, 1, 2, 1, 4, 3, 4, 3, 1, 2, 1, 2, 3, 4]);
    let violation = puzzle.verify(&only_this_is_broken).unwrap_err();
    assert_eq!(violation.cells(), added.cells());
    assert!(violation.to_string().contains(&added.describe()));

    let steps = Solver::new().explain(&puzzle).unwrap();
    let uses_it =
        |step: &Step| step.technique() == Technique::OtherRule && step.constraints() == [index];
    assert!(steps.iter().any(uses_it));
    assert!(
        steps
            .iter()
            .filter_map(Step::placed)
            .all(|(cell, value)| solution[cell] == value)
    );
    assert_eq!(Solver::new().grade(&puzzle).unwrap().level(), Level::Easy);
    assert!(matches!(
        Solver::new().hint(&puzzle, &Attempt::new(4)),
        Ok(Hint::Next { .. })
    ));

    for format in [
        Format::Dat,
        Format::Line,
        Format::Grid,
        Format::Json,
        Format::Tatham,
    ] {
        assert!(
            puzzle.to_text(format).is_err(),
            "{format:?} dropped the rule"
        );
    }
}

#[test]
fn a_rule_with_only_the_required_methods_is_honoured() {
    is_honoured(Bare);
}

#[test]
fn a_rule_with_every_method_is_honoured() {
    is_honoured(Full);
}

#[test]
fn a_rule_sees_values_and_not_their_ranks() {
    #[derive(Debug)]
    struct Negative([Cell; 1]);
    impl Constraint for Negative {
        fn cells(&self) -> &[Cell] {
            &self.0
        }
        fn is_satisfied(&self, values: &[Value]) -> bool {
            values[0] < 0
        }
    }
    let mut puzzle = Puzzle::with_values([-5, 0, 70]).unwrap();
    puzzle.add(Negative([Cell::new(1, 1)])).unwrap();
    for algorithm in EXACT {
        assert_eq!(
            Solver::new()
                .algorithm(algorithm)
                .count(&puzzle, 99)
                .count(),
            4
        );
    }
}

#[test]
fn a_rule_takes_a_classic_sudoku_off_its_fast_path() {
    let sudoku: Puzzle = include_str!("stored/sudoku-line.txt").parse().unwrap();
    // A pair of cells in a row rises in exactly one direction.
    let puzzles = ["r1c1 r1c2", "r1c2 r1c1"].map(|pair| {
        let mut puzzle = sudoku.clone();
        puzzle.add(Bare(cells(pair))).unwrap();
        puzzle
    });
    let outcomes = Solver::new().threads(2).count_batch(&puzzles, 2);
    assert_eq!(outcomes[0].count() + outcomes[1].count(), 1);
}

#[test]
fn adding_checks_the_cells_and_asks_the_rule() {
    let mut puzzle = Puzzle::with_values([5, 0]).unwrap();
    let three = cells("r1c1 r1c2 r2c1");
    assert_eq!(
        puzzle.add(Full(three.clone())),
        Err(PuzzleError::Malformed("too long for [0, 5]".to_owned()))
    );
    assert_eq!(puzzle.add(Bare(vec![])), Err(PuzzleError::NoCells));
    assert_eq!(
        puzzle.add(Bare(cells("r1c3"))),
        Err(PuzzleError::OutsideGrid(Cell::new(0, 2)))
    );
    assert_eq!(puzzle.add(Bare(three)), Ok(()));
}
