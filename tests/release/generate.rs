//! What each option of `Generator` guarantees. The puzzles of a seed may change.

use std::collections::HashSet;

use kenken::{
    Cage, Cell, Constraint, Format, Generator, Given, Inequality, Kind, Level, Operator, Puzzle,
    Puzzles, Region, Solver, Symmetry, Towers,
};

const _: fn(Kind, usize) -> Generator = Generator::new;
const _: fn(Generator, Level) -> Generator = Generator::level;
const _: [fn(Generator, usize) -> Generator; 2] = [Generator::threads, Generator::largest_cage];
const _: fn(Generator, usize, usize) -> Generator = Generator::boxes;
const _: fn(Generator, Symmetry) -> Generator = Generator::symmetry;
const _: fn(Generator, &[Operator]) -> Generator = Generator::operators;
const _: [fn(Generator) -> Generator; 2] =
    [Generator::without_single_cells, Generator::hide_operators];
const _: fn(&Generator, u64) -> Puzzles = Generator::puzzles;

fn first(generator: Generator) -> Puzzle {
    generator.puzzles(1).next().unwrap().unwrap()
}

fn rules<T: Constraint>(puzzle: &Puzzle) -> Vec<&T> {
    puzzle
        .constraints()
        .filter_map(|rule| rule.downcast_ref())
        .collect()
}

#[test]
fn each_kind_has_its_own_rules_and_one_easy_solution() {
    for (kind, regions, has_cages, has_signs, has_towers) in [
        (Kind::KenKen, 0, true, false, false),
        (Kind::Sudoku, 6, false, false, false),
        (Kind::Killer, 6, true, false, false),
        (Kind::Jigsaw, 6, false, false, false),
        (Kind::Futoshiki, 0, false, true, false),
        (Kind::Towers, 0, false, false, true),
    ] {
        let puzzle = first(Generator::new(kind, 6));
        assert_eq!(
            (puzzle.size(), rules::<Region>(&puzzle).len()),
            (6, regions)
        );
        assert_eq!(!rules::<Cage>(&puzzle).is_empty(), has_cages, "{kind:?}");
        assert_eq!(
            !rules::<Inequality>(&puzzle).is_empty(),
            has_signs,
            "{kind:?}"
        );
        assert_eq!(!rules::<Towers>(&puzzle).is_empty(), has_towers, "{kind:?}");
        assert_eq!(Solver::new().grade(&puzzle).unwrap().level(), Level::Easy);
    }
}

#[test]
fn a_seed_gives_different_puzzles_at_the_level_on_any_number_of_threads() {
    let series = |threads| -> Vec<String> {
        let generator = Generator::new(Kind::KenKen, 5)
            .level(Level::Medium)
            .threads(threads);
        let text = |puzzle: Puzzle| {
            assert_eq!(Solver::new().grade(&puzzle).unwrap().level(), Level::Medium);
            puzzle.to_text(Format::Dat).unwrap()
        };
        generator
            .puzzles(7)
            .take(4)
            .map(Result::unwrap)
            .map(text)
            .collect()
    };
    let alone = series(1);
    assert_eq!(alone, series(3));
    assert_eq!(alone.iter().collect::<HashSet<_>>().len(), 4);
}

#[test]
fn cages_follow_the_options() {
    let generator = Generator::new(Kind::KenKen, 5)
        .largest_cage(3)
        .without_single_cells();
    for (generator, operator) in [
        (
            generator.clone().operators(&[Operator::Multiply]),
            Operator::Multiply,
        ),
        (generator.hide_operators(), Operator::Hidden),
    ] {
        for rule in first(generator).constraints() {
            assert_eq!(rule.downcast_ref().map(Cage::operator), Some(operator));
            assert!((2..=3).contains(&rule.cells().len()));
        }
    }
}

#[test]
fn boxes_and_givens_follow_the_options() {
    let images: [fn(usize, usize) -> Cell; 5] = [
        Cell::new,
        |row, column| Cell::new(5 - row, 5 - column),
        |row, column| Cell::new(column, 5 - row),
        |row, column| Cell::new(row, 5 - column),
        |row, column| Cell::new(column, row),
    ];
    let symmetries = [
        Symmetry::None,
        Symmetry::Rotational,
        Symmetry::Quarter,
        Symmetry::Mirror,
        Symmetry::Diagonal,
    ];
    for (symmetry, image) in symmetries.into_iter().zip(images) {
        let puzzle = first(
            Generator::new(Kind::Sudoku, 6)
                .boxes(3, 2)
                .symmetry(symmetry),
        );
        assert_eq!(
            rules::<Region>(&puzzle)[0].cells().last(),
            Some(&Cell::new(2, 1))
        );
        let given: HashSet<Cell> = rules(&puzzle).into_iter().map(Given::cell).collect();
        let images: HashSet<Cell> = given
            .iter()
            .map(|cell| image(cell.row(), cell.column()))
            .collect();
        assert!(!given.is_empty() && given == images, "{symmetry:?}");
    }
}

#[test]
fn an_impossible_request_is_one_error() {
    let mut puzzles = Generator::new(Kind::Sudoku, 0).puzzles(1);
    assert!(puzzles.next().unwrap().is_err() && puzzles.next().is_none());
}
