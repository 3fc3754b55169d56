//! Local search and exact cover.

use kenken::{Algorithm, Cage, GaveUp, Operator, Puzzle, Solver, Verdict};

fn methods() -> impl Iterator<Item = Solver> {
    let local = Algorithm::ALL
        .iter()
        .filter(|algorithm| !algorithm.is_exact());
    local.map(|&algorithm| Solver::new().algorithm(algorithm))
}

fn easy_sudoku() -> Puzzle {
    include_str!("../../puzzles/sudoku-lines.txt")
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn every_method_solves_a_sudoku_and_a_kenken() {
    for puzzle in [
        easy_sudoku(),
        include_str!("../../puzzles/kenken4.dat").parse().unwrap(),
    ] {
        for solver in methods() {
            puzzle
                .verify(solver.solve(&puzzle).solution().unwrap())
                .unwrap();
        }
    }
}

#[test]
fn every_selection_works() {
    for selection in ["tournament", "roulette", "random"] {
        let solver = Solver::new()
            .algorithm(Algorithm::Genetic)
            .parameter("selection", selection)
            .unwrap();
        assert_eq!(solver.solve(&easy_sudoku()).verdict(), Verdict::Solvable);
    }
}

#[test]
fn a_seed_reproduces_a_run_on_any_number_of_threads() {
    let puzzle = Puzzle::new(6).unwrap();
    for solver in methods() {
        let outcome = solver.clone().seed(3).solve(&puzzle);
        assert_eq!(solver.clone().seed(3).threads(3).solve(&puzzle), outcome);
        assert_ne!(solver.seed(4).solve(&puzzle).solution(), outcome.solution());
    }
}

#[test]
fn a_local_search_never_claims_that_there_is_no_solution() {
    for text in ["3\n11.\n...\n...", "2\n12\n12", "3\nA..\n...\n...\nA = 9"] {
        for solver in methods().flat_map(|solver| [solver.clone(), solver.propagate_first()]) {
            let outcome = solver
                .clone()
                .step_limit(2000)
                .solve(&text.parse().unwrap());
            assert!(
                matches!(
                    outcome.gave_up(),
                    Some(GaveUp::NotFound { best_cost: 1.., .. })
                ),
                "{text}"
            );
            assert!(matches!(
                solver.count(&easy_sudoku(), 2).gave_up(),
                Some(GaveUp::Refused(_))
            ));
        }
    }
}

#[test]
fn propagation_first_is_off_by_default() {
    let solver = Solver::new().algorithm(Algorithm::Anneal);
    assert!(solver.solve(&easy_sudoku()).steps() > 100);
    assert_eq!(solver.propagate_first().solve(&easy_sudoku()).steps(), 0);
}

#[test]
fn exact_cover_refuses_what_it_cannot_list() {
    let mut puzzle = Puzzle::new(9).unwrap();
    puzzle
        .add(Cage::new(
            Operator::Add,
            400,
            crate::random::all_cells(9).into_iter().skip(1),
        ))
        .unwrap();
    let outcome = Solver::new()
        .algorithm(Algorithm::ExactCover)
        .solve(&puzzle);
    assert!(
        outcome
            .gave_up()
            .unwrap()
            .to_string()
            .contains("the 400+ cage at r1c2 has too many fillings")
    );
}
