//! Hints are short, and following them gets somewhere.

use std::collections::HashSet;

use super::steps::classics;
use crate::explain::Hint;
use crate::grid::{Attempt, Cell};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

#[test]
fn a_player_who_follows_hints_gets_short_ones_and_none_twice() {
    let mut eliminations = 0;
    for puzzle in classics(1) {
        let (mut attempt, mut seen) = (Attempt::new(puzzle.size()), HashSet::new());
        while let Hint::Next {
            stages,
            steps,
            told,
            reached,
            ..
        } = Solver::new().hint(&puzzle, &attempt).unwrap()
        {
            assert!(
                stages.join(" ").split_whitespace().count() <= 150,
                "{stages:?}"
            );
            assert!(steps.last().unwrap().placed().is_some());
            assert!(
                steps[..told]
                    .iter()
                    .all(|step| seen.insert(step.to_string())),
                "{stages:?}"
            );
            assert_eq!(stages[2].contains("fills no cell yet"), told < steps.len());
            eliminations += usize::from(told < steps.len());
            attempt = reached;
        }
        assert_eq!(Solver::new().hint(&puzzle, &attempt), Ok(Hint::Solved));
    }
    assert!(eliminations > 20);
}

#[test]
fn a_hint_starts_from_the_marks_and_points_out_a_lost_value() {
    let puzzle: Puzzle =
        "4\nAAAB\nCCDB\nEFDG\nEFGG\nA * 24\nB / 2\nC * 4\nD - 1\nE / 2\nF - 2\nG + 8"
            .parse()
            .unwrap();
    let (mut attempt, cell) = (Attempt::new(4), Cell::new(3, 3));
    attempt.set_marks(cell, [4]);
    let Ok(Hint::Next { stages, .. }) = Solver::new().hint(&puzzle, &attempt) else {
        panic!()
    };
    assert_eq!(stages[2], "r4c4 is 4.");

    attempt.set_marks(cell, [1, 2]);
    let Ok(Hint::Mistake { cells, message }) = Solver::new().hint(&puzzle, &attempt) else {
        panic!()
    };
    assert_eq!(cells, [cell]);
    assert_eq!(
        message,
        "The pencil marks at r4c4 have lost the right value: it is not 1 or 2."
    );
}
