//! Explanations and hints are sound on every kind of puzzle.

use std::collections::HashSet;

use kenken::{
    Attempt, Cell, ExplainError, Generator, Given, Hint, Kind, Level, Puzzle, Solver, Technique,
};

use crate::random;

/// No step removes a true value, and the steps fill every cell that is not given.
#[track_caller]
fn check_steps(puzzle: &Puzzle, used: &mut HashSet<Technique>) {
    let solution = Solver::new().solve(puzzle).into_solution().unwrap();
    let printed = puzzle.constraints().filter(|rule| rule.cells().len() == 1);
    let mut filled: HashSet<Cell> = printed.map(|rule| rule.cells()[0]).collect();
    for step in Solver::new().explain(puzzle).unwrap() {
        assert!(
            step.removed()
                .iter()
                .all(|&(cell, value)| solution[cell] != value),
            "{step}"
        );
        assert!(
            step.placed()
                .is_none_or(|(cell, value)| solution[cell] == value),
            "{step}"
        );
        filled.extend(step.placed().map(|(cell, _)| cell));
        used.insert(step.technique());
    }
    assert_eq!(filled.len(), puzzle.size().pow(2));
}

#[test]
fn no_step_removes_the_true_value_under_random_rules() {
    let mut used = HashSet::new();
    for seed in 0..250 {
        let mut puzzle = random::puzzle(
            &mut random::seeded(seed),
            3 + seed as usize % 4,
            2 + seed as usize % 5,
        );
        let two = |puzzle: &Puzzle| {
            Solver::new()
                .solutions(puzzle)
                .take(2)
                .map(Result::unwrap)
                .collect::<Vec<_>>()
        };
        while let [first, second] = &two(&puzzle)[..] {
            let cell = random::all_cells(puzzle.size())
                .into_iter()
                .find(|&cell| first[cell] != second[cell])
                .unwrap();
            puzzle.add(Given::new(cell, first[cell])).unwrap();
        }
        match two(&puzzle).len() {
            0 => assert_eq!(Solver::new().grade(&puzzle), Err(ExplainError::NoSolution)),
            _ => check_steps(&puzzle, &mut used),
        }
    }
    assert!(used.len() >= 15, "{used:?}");
}

#[test]
fn no_step_removes_the_true_value_in_hard_puzzles() {
    let mut used = HashSet::new();
    for (kind, size) in [
        (Kind::Sudoku, 9),
        (Kind::KenKen, 7),
        (Kind::Jigsaw, 7),
        (Kind::Killer, 8),
        (Kind::Futoshiki, 6),
        (Kind::Towers, 6),
    ] {
        for puzzle in Generator::new(kind, size)
            .level(Level::Extreme)
            .puzzles(1)
            .take(5)
        {
            check_steps(&puzzle.unwrap(), &mut used);
        }
    }
    assert!(used.len() >= 24, "{used:?}");
}

#[test]
fn hints_lead_from_an_empty_grid_to_the_solution() {
    let puzzle: Puzzle = include_str!("../../puzzles/puzzle.dat").parse().unwrap();
    let mut attempt = Attempt::new(7);
    while let Hint::Next {
        stages,
        steps,
        told,
        ..
    } = Solver::new().hint(&puzzle, &attempt).unwrap()
    {
        let (cell, value) = steps.last().unwrap().placed().unwrap();
        assert_eq!(
            stages[2].contains(&format!("{cell} is {value}")),
            told == steps.len()
        );
        assert_eq!(attempt.get(cell), None);
        attempt.set(cell, Some(value));
    }
    assert_eq!(
        attempt,
        Attempt::from(Solver::new().solve(&puzzle).solution().unwrap())
    );
    assert_eq!(Solver::new().hint(&puzzle, &attempt), Ok(Hint::Solved));
    assert_eq!(
        Solver::new().hint(&Puzzle::new(2).unwrap(), &attempt),
        Err(ExplainError::NotUnique)
    );
}

#[test]
fn an_indexer_is_named_by_its_own_cell() {
    let puzzle: Puzzle = "3\n...\n...\n...\nindex column r1c3".parse().unwrap();
    let attempt = puzzle.read_attempt("312\n...\n...".as_bytes()).unwrap();
    let review = Solver::new().review(&puzzle, &attempt).unwrap();
    assert!(
        review.mistakes()[0]
            .to_string()
            .starts_with("The column indexer at r1c3 is broken")
    );
}

#[test]
fn a_level_can_be_above_that_of_the_hardest_technique() {
    let grades = |kind, size, level| {
        let puzzles = Generator::new(kind, size).level(level).puzzles(1).take(30);
        Vec::from_iter(puzzles.map(|puzzle| Solver::new().grade(&puzzle.unwrap()).unwrap()))
    };
    for (kind, size, level, below) in [
        (Kind::KenKen, 7, Level::Hard, Level::Medium),
        (Kind::Killer, 6, Level::Medium, Level::Easy),
    ] {
        let grades = grades(kind, size, level);
        assert!(grades.iter().all(|grade| grade.level() == level));
        assert!(
            grades
                .iter()
                .any(|grade| grade.technique().level() == below)
        );
    }
}
