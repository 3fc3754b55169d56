//! Every writer against its reader.

use kenken::{Algorithm, Cage, Cell, Format, Given, Operator, Puzzle, Reader, Region};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::differential::all_solutions;
use crate::random;

fn sudoku(seed: u64, size: usize) -> Puzzle {
    let rows = (2..=size.isqrt())
        .rfind(|rows| size.is_multiple_of(*rows))
        .unwrap();
    let mut rng = random::seeded(seed);
    let mut puzzle = Puzzle::new(size).unwrap();
    puzzle.add_boxes(rows, size / rows).unwrap();
    let grid = random::square(&mut rng, puzzle.values(), rows);
    for cell in random::all_cells(size)
        .into_iter()
        .filter(|_| rng.random_bool(0.7))
    {
        puzzle.add(Given::new(cell, grid[cell])).unwrap();
    }
    puzzle
}

/// Two copies in one file both read back, and write the same text again.
#[track_caller]
fn read_back(puzzle: &Puzzle, format: Format) -> Puzzle {
    let text = puzzle.to_text(format).unwrap();
    let file = format!("{text}\n{text}");
    let mut copies: Vec<Puzzle> = Reader::new(file.as_bytes())
        .map(|copy| copy.unwrap_or_else(|error| panic!("{error}\n{text}")))
        .collect();
    assert_eq!(copies.len(), 2, "{text}");
    assert_eq!(copies[0].to_text(format), copies[1].to_text(format));
    copies.remove(0)
}

#[test]
fn dat_and_json_hold_every_rule() {
    for seed in 0..400 {
        let mut rng = random::seeded(seed);
        let mut puzzle = random::puzzle(&mut rng, 1 + seed as usize % 4, 4);
        if seed % 3 == 0 {
            puzzle
                .set_symbols(&["WORD", "0123", "4321"][seed as usize / 3 % 3][..puzzle.size()])
                .unwrap();
            puzzle.set_title(["+ 3", "# 1, \"two\" <b>", "9"].choose(&mut rng).unwrap());
        }
        let solutions = all_solutions(&puzzle, Algorithm::Auto);
        for format in [Format::Dat, Format::Json] {
            let copy = read_back(&puzzle, format);
            assert_eq!(
                all_solutions(&copy, Algorithm::Auto),
                solutions,
                "seed {seed}"
            );
            assert_eq!(copy.constraints().len(), puzzle.constraints().len());
            assert_eq!(
                (copy.title(), copy.symbol(1)),
                (puzzle.title(), puzzle.symbol(1))
            );
        }
        assert_eq!(
            read_back(&puzzle, Format::Json).to_text(Format::Json),
            puzzle.to_text(Format::Json)
        );
    }
}

#[test]
fn large_grids_get_long_labels_and_keep_huge_targets() {
    let mut puzzle = Puzzle::new(40).unwrap();
    for cells in random::all_cells(40).chunks(2) {
        puzzle
            .add(Cage::new(
                Operator::Multiply,
                u128::MAX,
                cells.iter().copied(),
            ))
            .unwrap();
    }
    for format in [Format::Dat, Format::Json] {
        assert_eq!(
            read_back(&puzzle, format).to_text(Format::Json),
            puzzle.to_text(Format::Json)
        );
    }
}

#[test]
fn sudokus_of_any_size_survive_every_format() {
    for (seed, size) in (0..).zip([4, 6, 8, 9, 10, 12, 16, 25, 36, 64].repeat(2)) {
        let puzzle = sudoku(seed, size);
        for format in [
            Format::Dat,
            Format::Json,
            Format::Line,
            Format::Grid,
            Format::Tatham,
        ] {
            if format != Format::Tatham || size < 32 {
                assert_eq!(
                    read_back(&puzzle, format).to_text(Format::Line),
                    puzzle.to_text(Format::Line),
                    "{size} {format:?}"
                );
            }
        }
    }
}

#[test]
fn random_puzzles_are_refused_or_written_whole_as_game_ids() {
    let mut written = 0;
    for seed in 0..3000 {
        let puzzle = random::puzzle(
            &mut random::seeded(seed),
            3 + seed as usize % 2,
            1 + seed as usize % 3,
        );
        if puzzle.to_text(Format::Tatham).is_ok() {
            written += 1;
            let copy = read_back(&puzzle, Format::Tatham);
            assert_eq!(
                all_solutions(&copy, Algorithm::Auto),
                all_solutions(&puzzle, Algorithm::Auto),
                "seed {seed}"
            );
        }
    }
    assert!(written > 100, "only {written} were written");
}

#[test]
fn game_ids_are_unique_and_survive_a_round_trip() {
    for puzzle in Reader::new(include_bytes!("../../puzzles/tatham.txt").as_slice()) {
        let puzzle = puzzle.unwrap();
        let solutions = all_solutions(&puzzle, Algorithm::Auto);
        assert_eq!(solutions.len(), 1);
        assert_eq!(
            all_solutions(&read_back(&puzzle, Format::Tatham), Algorithm::Auto),
            solutions
        );
    }
}

#[test]
fn a_refusal_names_the_rule() {
    let mut puzzle = sudoku(0, 4);
    puzzle.add_diagonals();
    assert_eq!(
        puzzle.to_text(Format::Line).unwrap_err().to_string(),
        "the format cannot hold diagonals"
    );
    puzzle
        .add(Cage::new(
            Operator::Modulo,
            1,
            [Cell::new(0, 0), Cell::new(0, 1)],
        ))
        .unwrap();
    assert!(
        puzzle
            .to_text(Format::Tatham)
            .unwrap_err()
            .to_string()
            .contains("the 1mod cage at r1c1")
    );
}

#[test]
fn one_mark_is_a_given_only_where_marks_cannot_be_written() {
    let text = "4\n....\n....\n....\n....\n. B 2\nmarks r1c2 3\n";
    let puzzle: Puzzle = text.parse().unwrap();
    for format in [Format::Dat, Format::Json] {
        assert_eq!(
            read_back(&puzzle, format).to_text(Format::Dat).unwrap(),
            text
        );
    }
    for format in [Format::Line, Format::Grid, Format::Tatham] {
        assert!(
            read_back(&puzzle, format)
                .givens()
                .eq([(Cell::new(0, 1), 3)])
        );
    }
}

#[test]
fn a_cage_with_a_cell_twice_needs_a_keyword_line() {
    for (rest, last) in [("", ""), (". B 2\n", "killer\n")] {
        let text = format!(
            "4\n..AA\nAAAA\nBBBB\nBBBB\nA + 17\nB + 20\ncage + 4 r1c1 r1c2 r1c1\n{rest}{last}"
        );
        let puzzle: Puzzle = text.parse().unwrap();
        for format in [Format::Dat, Format::Json] {
            assert_eq!(
                read_back(&puzzle, format).to_text(Format::Dat).unwrap(),
                text
            );
        }
        let alone = format!("4\n....\n....\n....\n....\ncage + 4 r1c1 r1c2 r1c1\n{rest}{last}");
        for format in [Format::Line, Format::Grid, Format::Tatham] {
            let error = alone
                .parse::<Puzzle>()
                .unwrap()
                .to_text(format)
                .unwrap_err();
            assert_eq!(error.obstacle(), "the 4+ cage at r1c1");
        }
    }
}

#[test]
fn a_part_of_a_group_is_written_as_regions() {
    let (whole, mut part) = (sudoku(0, 4), Puzzle::new(4).unwrap());
    for rule in whole.constraints().take(3) {
        part.add(rule.downcast_ref::<Region>().unwrap().clone())
            .unwrap();
    }
    assert_eq!(
        part.to_text(Format::Dat).unwrap().matches("region").count(),
        3
    );
    let error = part.to_text(Format::Line).unwrap_err();
    assert_eq!(error.obstacle(), "the extra region at r1c1");
}
