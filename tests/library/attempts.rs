//! Attempts with pencil marks: their forms, their faults, and what ignores them.

use kenken::{Attempt, Cell, Drawing, Puzzle, Solver, Value};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::random;

const ROWS: &str = "1...\n..2.\n.3..\n...4\n";
const KILLER: &str = include_str!("../../puzzles/killer.dat");

fn small() -> Puzzle {
    ROWS.parse().unwrap()
}

fn cell(name: &str) -> Cell {
    Cell::parse(name).unwrap()
}

/// The attempt, which reads the same as an editor on Windows might save it.
#[track_caller]
fn read(puzzle: &Puzzle, text: &str) -> Attempt {
    let read = |text: &str| {
        (puzzle.read_attempt(text.as_bytes())).unwrap_or_else(|error| panic!("{error}\n{text}"))
    };
    let untidy = format!("\u{feff}# mine\r\n{}\r\n\r\n", text.replace('\n', " \r\n"));
    assert_eq!(read(&untidy), read(text), "{text}");
    read(text)
}

#[track_caller]
fn assert_error(puzzle: &Puzzle, text: &str, place: (u64, usize), cause: &str) {
    let error = puzzle.read_attempt(text.as_bytes()).unwrap_err();
    assert!(error.message().contains(cause), "{error}");
    assert_eq!((error.line(), error.column()), place, "{error}");
}

fn with_symbols(symbols: &str) -> Puzzle {
    let mut puzzle = Puzzle::new(symbols.chars().count()).unwrap();
    puzzle.set_symbols(symbols).unwrap();
    puzzle
}

/// Each cell has an entry, or else a number of marks that is one of `counts`.
fn random_attempt(seed: u64, puzzle: &Puzzle, counts: &[usize]) -> Attempt {
    let (mut rng, mut attempt) = (random::seeded(seed), Attempt::new(puzzle.size()));
    let share = [0.0, 0.4, 1.0][seed as usize % 3];
    for cell in puzzle.cells() {
        let count = *counts.choose(&mut rng).unwrap();
        attempt.set_marks(cell, puzzle.values().sample(&mut rng, count).copied());
        if rng.random_bool(share) {
            attempt.set(cell, puzzle.values().choose(&mut rng).copied());
        }
    }
    attempt
}

fn candidates(attempt: &Attempt, cell: Cell) -> Vec<Value> {
    (attempt.get(cell)).map_or(attempt.marks(cell).to_vec(), |entry| vec![entry])
}

#[test]
fn attempts_that_mean_the_same_are_equal() {
    let (mut attempt, first) = (Attempt::new(4), cell("r1c1"));
    attempt.set_marks(cell("r1c5"), [1]);
    attempt.set_marks(first, [3, 1]);
    attempt.set(first, None);
    assert_eq!(attempt.marks(first), [1, 3]);
    attempt.set_marks(first, []);
    assert_eq!(attempt, Attempt::new(4));

    attempt.set_marks(first, [2]);
    attempt.set(first, Some(1));
    attempt.set_marks(first, [3]);
    assert_eq!(attempt.get(first), Some(1));
    attempt.set(first, None);
    assert_eq!(attempt, Attempt::new(4));
}

#[test]
fn any_attempt_reads_back() {
    let sizes = [1, 2, 3, 4, 5, 9, 10, 12, 16, 25, 64].map(|size| Puzzle::new(size).unwrap());
    let values = [
        vec![0],
        vec![-7],
        vec![Value::MIN, 0, Value::MAX],
        Vec::from_iter(0..9),
        Vec::from_iter(-2..2),
        Vec::from_iter(-12..4),
        Vec::from_iter(98..108),
    ];
    let values = values.map(|values| Puzzle::with_values(values).unwrap());
    let symbols = [
        "!",
        "+=",
        "x0X",
        "4321",
        "marks",
        "@$&%!?+=~",
        "0123456789ABCDEF",
        "αβγδ",
    ];
    for puzzle in sizes
        .iter()
        .chain(&values)
        .chain(&symbols.map(with_symbols))
    {
        for seed in 0..if puzzle.size() > 16 { 3 } else { 24 } {
            let counts = &[0, 1, 2, puzzle.size().min(16)][..=seed as usize % 4];
            let attempt = random_attempt(seed, puzzle, counts);
            assert_eq!(read(puzzle, &puzzle.format_attempt(&attempt)), attempt);
        }
    }
}

#[test]
fn lines_of_marks_follow_any_form_of_entries_or_stand_alone() {
    let (puzzle, marks) = (small(), "marks r1c2 4 2\nMARKS,R4C1,2 # sure\nmarks r4c2\n");
    for entries in [
        ROWS,
        "1.....2..3.....4\n\n",
        &format!("Marks for Monday\n{ROWS}"),
        "",
    ] {
        let mut expected = match entries {
            "" => Attempt::new(4),
            _ => read(&puzzle, ROWS),
        };
        expected.set_marks(cell("r1c2"), [2, 4]);
        expected.set_marks(cell("r4c1"), [2]);
        assert_eq!(read(&puzzle, &format!("{entries}{marks}")), expected);
    }

    let spaces = format!("1 3\n{}  5\n\nmarks r1c2 2 4\n", "\n".repeat(7));
    let attempt = Puzzle::new(9).unwrap().read_attempt(spaces.as_bytes());
    let attempt = attempt.unwrap();
    assert_eq!(attempt.get(cell("r9c3")), Some(5));
    assert_eq!(attempt.marks(cell("r1c2")), [2, 4]);
}

#[test]
fn a_faulty_line_of_marks_is_an_error_at_its_place() {
    for (marks, place, cause) in [
        ("marks r1c2 2 5", (5, 14), "`5` is not one of the puzzle's"),
        ("marks r1c2 25", (5, 12), "`25` is not one of the puzzle's"),
        ("marks r5c1 2", (5, 7), "outside the grid"),
        ("marks r1c1 2 3", (5, 1), "r1c1 holds 1"),
        ("marks r1c2 2\nmarks r1c2 3", (6, 1), "has marks already"),
        ("marks 1,2 2 3", (5, 7), "expected a cell and its marks"),
        ("marks r1c2: ?", (5, 11), "expected a cell and its marks"),
        ("mark r1c2 2 3", (5, 1), "only 4 rows"),
    ] {
        assert_error(&small(), &format!("{ROWS}{marks}"), place, cause);
    }
    assert_error(&small(), "1...\nmarks r1c2 2", (1, 5), "after 1 of its 4");
}

#[test]
fn candidates_are_read_from_a_grid_or_a_line() {
    for puzzle in [
        KILLER.parse().unwrap(),
        small(),
        Puzzle::with_values(0..6).unwrap(),
        with_symbols("0123456789ABCDEF"),
        with_symbols("αβγδ"),
    ] {
        let size = puzzle.size();
        for seed in 0..12 {
            let attempt = random_attempt(seed, &puzzle, &[0, 2, 3, size]);
            let group = |cell| {
                let symbols = candidates(&attempt, cell).into_iter();
                let group: String = symbols.map(|value| puzzle.symbol(value)).collect();
                format!("{:size$}", if group.is_empty() { "." } else { &group })
            };
            let groups = Vec::from_iter(puzzle.cells().map(group));
            let row = |row: &[String]| {
                let (left, right) = row.split_at(size / 2);
                format!("| {} | {} |\n", left.join(" "), right.join(" "))
            };
            let rows = Vec::from_iter(groups.chunks(size).map(row));
            let (top, bottom) = (rows[..2].concat(), rows[2..].concat());
            let grid = format!(".------.------.\n{top}:------+------:\n{bottom}'------'------'\n");
            assert_eq!(read(&puzzle, &grid), attempt);
            assert_eq!(read(&puzzle, &format!("Monday's\n{grid}")), attempt);

            let mut line = String::new();
            for cell in puzzle.cells() {
                for &value in puzzle.values() {
                    match candidates(&attempt, cell).contains(&value) {
                        true => line += &puzzle.symbol(value),
                        false => line += ".",
                    }
                }
            }
            assert_eq!(read(&puzzle, &line), attempt);
            assert_eq!(read(&puzzle, &format!("\"{line}\" # stuck\n")), attempt);
        }
    }
}

#[test]
fn faulty_candidates_are_an_error_at_their_place() {
    let grid = "1 24 34 23\n34 4 2 13\n24 3 1 12\n2 12 13 4\n";
    let line = "1....2.4..34.23.".repeat(4);
    for (text, place, cause) in [
        (grid.replace("4 2 13", "4 2 15"), (2, 8), "different values"),
        (grid.replace("4 2 13", "4 2 11"), (2, 8), "different values"),
        (grid.replace("4 2 13", "4 213"), (2, 9), "but found 3"),
        (grid.replace("2 12 13 4\n", ""), (3, 10), "after 3 of its 4"),
        (format!("{grid}1 2 3 4"), (5, 1), "one more than"),
        (format!("{grid}marks r1c2 2"), (5, 1), "has marks already"),
        (format!("{grid}marks 2"), (5, 7), "a cell and its marks"),
        (ROWS.replace("..2.", ". . 23 ."), (2, 5), "`23` is not one"),
        (
            line[1..].to_owned(),
            (1, 64),
            "64 pencil marks, but found 63",
        ),
        (
            line.replacen(".2", "2.", 1),
            (1, 5),
            "marks of r1c2, not `2`",
        ),
    ] {
        assert_error(&small(), &text, place, cause);
    }
}

#[test]
fn a_saved_game_keeps_its_marks() {
    let marks = |text: &str, name: &str| {
        let puzzle: Puzzle = text.parse().unwrap();
        let attempt = puzzle.read_attempt(text.as_bytes()).unwrap();
        assert!(puzzle.saved_attempt().is_none_or(|saved| *saved == attempt));
        attempt.marks(cell(name)).to_vec()
    };
    let keen = |moves: &str| {
        let line = |text: &str| format!("MOVE    :{}:{text}\n", text.len());
        let start = include_str!("../cli/forms/tatham-save.sgtp").replace("STATEPOS:1:1", "");
        start.trim_end().to_owned() + "\n" + &String::from_iter(moves.split(' ').map(line))
    };
    for (moves, expected) in [
        ("P1,0,3 P1,0,1 P1,0,4 P1,0,3", &[1, 4][..]),
        ("M P1,0,2", &[1, 3, 4]),
        ("P1,0,3 R1,0,0", &[]),
        ("P1,0,3 R1,0,2 M", &[]),
        ("M H P1,0,2", &[]),
    ] {
        assert_eq!(marks(&keen(moves), "r1c2"), expected, "{moves}");
    }
    for (version, cell, expected) in [
        (1, "0|1,5,|1|", &[1, 5][..]),
        (1, "0|-|1|", &[]),
        (3, "0|17|1|", &[1, 5]),
        (3, "4|17|1|", &[]),
        (4, "0|1|256|1|", &[1, 9]),
    ] {
        let xml = format!("<game data=\"version: {version}\n{}\"/>", cell.repeat(81));
        assert_eq!(marks(&xml, "r9c9"), expected, "{cell}");
    }
}

#[test]
fn marks_are_drawn_but_not_reviewed() {
    let puzzle = small();
    let attempt = read(&puzzle, "marks r1c2 1 3");
    let drawing = Drawing::new(&puzzle);
    assert_eq!(
        drawing.clone().attempt(&attempt).to_svg(),
        drawing.marks(cell("r1c2"), [1, 3]).to_svg()
    );
    let review = Solver::new().review(&puzzle, &attempt).unwrap();
    assert!(review.mistakes().is_empty());
}

#[test]
fn marks_may_be_run_together() {
    for line in [
        "marks r1c2 24",
        "marks r1c2: 2, 4",
        "marks R1C2: 42 # maybe",
    ] {
        assert_eq!(read(&small(), line), read(&small(), "marks r1c2 2 4"));
    }
}
