//! Explanations, hints and grades. Which step is taken, and its wording, may change.

use std::collections::HashSet;

use kenken::{
    Adjacency, Attempt, Cage, Cell, ExplainError, GaveUp, Given, Grade, Hint, Inequality, Level,
    Puzzle, Solver, Step, Technique, Towers, Value,
};

use crate::{NO_SOLUTION, cell, kenken, kenken_solution, stored};

type Explained<T> = Result<T, ExplainError>;

const _: fn(&Solver, &Puzzle) -> Explained<Vec<Step>> = Solver::explain;
const _: fn(&Solver, &Puzzle) -> Explained<Grade> = Solver::grade;
const _: fn(&Solver, &Puzzle, &Attempt) -> Explained<Hint> = Solver::hint;
const _: fn(&Grade) -> f64 = Grade::score;
const _: fn(&Grade) -> Level = Grade::level;
const _: fn(&Grade) -> Technique = Grade::technique;
const _: fn(&Step) -> Technique = Step::technique;
const _: fn(&Step) -> &[Cell] = Step::cells;
const _: fn(&Step) -> &[String] = Step::houses;
const _: fn(&Step) -> &[usize] = Step::constraints;
const _: fn(&Step) -> Option<(Cell, Value)> = Step::placed;
const _: fn(&Step) -> &[(Cell, Value)] = Step::removed;

#[test]
fn steps_keep_to_the_solution_and_fill_each_open_cell_once() {
    for puzzle in stored::all_puzzles() {
        let solution = Solver::new().solve(&puzzle).into_solution().unwrap();
        let mut filled: HashSet<Cell> = (puzzle.constraints())
            .filter_map(|rule| rule.downcast_ref().map(Given::cell))
            .collect();
        for step in Solver::new().explain(&puzzle).unwrap() {
            assert!(step.placed().is_some() || !step.removed().is_empty());
            assert!(
                step.placed()
                    .is_none_or(|(cell, value)| solution[cell] == value && filled.insert(cell)),
                "{step}"
            );
            assert!(
                step.removed()
                    .iter()
                    .all(|&(cell, value)| solution[cell] != value),
                "{step}"
            );
        }
        assert_eq!(filled.len(), solution.values().len());
    }
}

#[test]
fn a_step_names_its_clues_by_their_place_in_constraints() {
    let mut seen = HashSet::new();
    for puzzle in stored::all_puzzles() {
        let rules: Vec<_> = puzzle.constraints().collect();
        for step in Solver::new().explain(&puzzle).unwrap() {
            let clues: Vec<_> = step
                .constraints()
                .iter()
                .map(|&index| rules[index])
                .collect();
            for clue in &clues {
                assert!(
                    clue.cells().iter().all(|cell| step.cells().contains(cell)),
                    "{step}"
                );
            }
            let is_of_its_type = match (step.technique(), &clues[..]) {
                (Technique::CageFillings, [clue]) => clue.downcast_ref::<Cage>().is_some(),
                (Technique::Inequality, [clue]) => clue.downcast_ref::<Inequality>().is_some(),
                (Technique::Adjacency, [clue]) => clue.downcast_ref::<Adjacency>().is_some(),
                (Technique::Towers, [clue]) => clue.downcast_ref::<Towers>().is_some(),
                _ => continue,
            };
            assert!(is_of_its_type, "{step}");
            assert!(
                step.removed()
                    .iter()
                    .all(|(cell, _)| clues[0].cells().contains(cell)),
                "{step}"
            );
            seen.insert(step.technique());
        }
    }
    assert_eq!(seen.len(), 4, "{seen:?}");
}

#[test]
fn givens_and_boxes_count_among_the_places() {
    // The givens leave two solutions, so some step must use the sign. It follows 12 givens and 4 boxes.
    let puzzle: Puzzle = "4\n..34\n3412\n..43\n4321\n. B 2\ngreater r1c2 r1c1"
        .parse()
        .unwrap();
    let steps = Solver::new().explain(&puzzle).unwrap();
    let used: HashSet<usize> = steps.iter().flat_map(Step::constraints).copied().collect();
    assert_eq!(used, HashSet::from([16]));
    for house in steps.iter().flat_map(Step::houses) {
        let (kind, number) = house.split_once(' ').unwrap();
        assert!(["row", "column", "box"].contains(&kind) && ["1", "2", "3", "4"].contains(&number));
    }
}

#[test]
fn hints_lead_to_the_solution_and_a_mistake_comes_first() {
    let (puzzle, solution, solver) = (kenken(), kenken_solution(), Solver::new());
    let mut attempt = Attempt::new(4);
    for _ in 0..16 {
        let Ok(Hint::Next {
            stages,
            cells,
            steps,
            ..
        }) = solver.hint(&puzzle, &attempt)
        else {
            panic!("no hint for {attempt:?}");
        };
        let (stages, cells, steps): ([String; 3], Vec<Cell>, Vec<Step>) = (stages, cells, steps);
        assert!(!cells.is_empty() && stages.iter().all(|stage| !stage.is_empty()));
        let (cell, value) = steps.last().unwrap().placed().unwrap();
        attempt.set(cell, Some(value));
    }
    assert_eq!(attempt, Attempt::from(&solution));
    assert_eq!(solver.hint(&puzzle, &attempt), Ok(Hint::Solved));

    let mut attempt = Attempt::new(4);
    attempt.set(cell("r2c2"), Some(solution[cell("r2c1")]));
    let Ok(Hint::Mistake { cells, message, .. }) = solver.hint(&puzzle, &attempt) else {
        panic!("the mistake was missed");
    };
    let (cells, message): (Vec<Cell>, String) = (cells, message);
    assert!(cells == [cell("r2c2")] && !message.is_empty());
}

#[test]
fn a_grade_prints_its_three_parts() {
    let puzzle = "1...\n..2.\n.3..\n...4".parse().unwrap();
    let grade = Solver::new().grade(&puzzle).unwrap();
    assert_eq!(
        (grade.level(), grade.technique()),
        (Level::Easy, Technique::HiddenSingle)
    );
    assert_eq!(
        (grade.score(), &*grade.to_string()),
        (1.2, "1.20 easy hidden-single")
    );
}

#[test]
fn all_three_need_exactly_one_solution() {
    for (solver, puzzle, error) in [
        (
            Solver::new(),
            NO_SOLUTION.parse().unwrap(),
            ExplainError::NoSolution,
        ),
        (
            Solver::new(),
            Puzzle::new(2).unwrap(),
            ExplainError::NotUnique,
        ),
        (
            Solver::new().step_limit(0),
            kenken(),
            ExplainError::GaveUp(GaveUp::StepLimit),
        ),
    ] {
        assert_eq!(solver.explain(&puzzle), Err(error.clone()));
        assert_eq!(solver.grade(&puzzle), Err(error.clone()));
        assert_eq!(
            solver.hint(&puzzle, &Attempt::new(puzzle.size())),
            Err(error)
        );
    }
}
