//! Generated puzzles are what was asked for.

use std::collections::HashSet;

use kenken::{
    Algorithm, Cage, Cell, Constraint, Format, Generator, Given, Kind, Level, Operator, Puzzle,
    Solver, Symmetry,
};

fn make(generator: &Generator, count: usize) -> Vec<Puzzle> {
    generator
        .puzzles(5)
        .take(count)
        .map(Result::unwrap)
        .collect()
}

fn rules<T: Constraint>(puzzle: &Puzzle) -> impl Iterator<Item = &T> {
    puzzle.constraints().filter_map(|rule| rule.downcast_ref())
}

#[test]
fn every_kind_is_unique_and_at_its_level() {
    for &kind in Kind::ALL {
        for &level in Level::ALL {
            let size = if matches!(kind, Kind::Sudoku | Kind::Killer) {
                9
            } else {
                6
            };
            let puzzle = &make(&Generator::new(kind, size).level(level), 1)[0];
            assert_eq!(
                Solver::new()
                    .algorithm(Algorithm::ExactCover)
                    .count(puzzle, 2)
                    .count(),
                1
            );
            assert_eq!(
                Solver::new().grade(puzzle).unwrap().level(),
                level,
                "{kind:?}"
            );
        }
    }
}

#[test]
fn a_seed_gives_the_same_different_puzzles_on_any_number_of_threads() {
    let texts = |threads| -> Vec<String> {
        let puzzles = make(&Generator::new(Kind::Futoshiki, 3).threads(threads), 150);
        puzzles
            .iter()
            .map(|puzzle| puzzle.to_text(Format::Dat).unwrap())
            .collect()
    };
    assert_eq!(texts(1), texts(3));
    assert_eq!(texts(1).into_iter().collect::<HashSet<_>>().len(), 150);
}

#[test]
fn kenken_options_hold() {
    let tables = Generator::new(Kind::KenKen, 5)
        .operators(&[Operator::Multiply])
        .largest_cage(3)
        .without_single_cells();
    for puzzle in make(&tables, 5) {
        assert!(
            rules::<Cage>(&puzzle).all(|cage| cage.operator() == Operator::Multiply
                && (2..=3).contains(&cage.cells().len()))
        );
        assert_eq!(
            rules::<Cage>(&puzzle)
                .map(|cage| cage.cells().len())
                .sum::<usize>(),
            25
        );
    }
    for puzzle in make(&Generator::new(Kind::KenKen, 5).hide_operators(), 3) {
        assert!(
            rules::<Cage>(&puzzle)
                .all(|cage| cage.operator() == Operator::Hidden || cage.cells().len() == 1)
        );
    }
}

#[test]
fn givens_have_the_symmetry() {
    for puzzle in make(
        &Generator::new(Kind::Sudoku, 6)
            .boxes(3, 2)
            .symmetry(Symmetry::Rotational),
        5,
    ) {
        let cells: HashSet<Cell> = rules(&puzzle).map(Given::cell).collect();
        assert!(
            cells
                .iter()
                .all(|cell| cells.contains(&Cell::new(5 - cell.row(), 5 - cell.column())))
        );
        assert!(puzzle.to_text(Format::Dat).unwrap().contains(". B 3x2"));
    }
}

#[test]
fn an_impossible_request_says_what_is_possible() {
    let refusal = |generator: Generator| {
        let results: Vec<_> = generator.puzzles(0).collect();
        assert_eq!(results.len(), 1);
        results[0].as_ref().unwrap_err().to_string()
    };
    assert!(refusal(Generator::new(Kind::Sudoku, 4).level(Level::Extreme)).contains("; easy"));
    assert!(refusal(Generator::new(Kind::Sudoku, 7)).contains("4, 6, 8, 9"));
    assert!(
        refusal(
            Generator::new(Kind::KenKen, 5)
                .largest_cage(2)
                .without_single_cells()
        )
        .contains("odd size")
    );
}
