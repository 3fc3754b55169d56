//! The cage-grid format.

use kenken::{Puzzle, Reader, Solver};

const PUZZLE: &str = include_str!("../../puzzles/puzzle.dat");
const ANSWER: &str = include_str!("../../puzzles/puzzle.answer");

/// The text's puzzle's only solution.
pub fn answer(text: impl AsRef<[u8]>) -> String {
    let puzzles: Vec<_> = Reader::new(text.as_ref()).collect();
    let [Ok(puzzle)] = &puzzles[..] else {
        panic!("{}\n{puzzles:?}", String::from_utf8_lossy(text.as_ref()));
    };
    let outcome = Solver::new().count(puzzle, 2);
    assert_eq!(outcome.count(), 1);
    puzzle.format_grid(outcome.solution().unwrap())
}

pub fn count(text: &str) -> u64 {
    Solver::new()
        .count(&text.parse().unwrap(), u64::MAX)
        .count()
}

#[track_caller]
pub fn assert_error(text: &str, place: (u64, usize), cause: &str) {
    let error = text.parse::<Puzzle>().unwrap_err();
    assert!(error.message().contains(cause), "{error}");
    assert_eq!((error.line(), error.column()), place, "{error}");
}

#[test]
fn any_character_is_a_label() {
    for label in [
        '#', '+', '.', '7', 'B', 'x', ':', ',', '"', '-', '=', 'é', '*',
    ] {
        let text = format!(
            "3\n{label}{label}a\n{label}bb\nccc\n# note\n{label} * 9\na = 2\nb + 3\nc + 6\n"
        );
        assert_eq!(answer(text), "1 3 2\n3 2 1\n2 1 3\n", "{label}");
    }
}

#[test]
fn spaced_labels_have_any_length() {
    assert_eq!(
        answer("2\ntop top\n1 killer\ntop + 3\nkiller = 2\n"),
        "2 1\n1 2\n"
    );
    assert_eq!(answer("1\nall\nall = 1\n"), "1\n");
}

#[test]
fn a_colon_divides_unless_it_touches_the_label() {
    let with = |clue: &str| count(&format!("3\naa.\n...\n...\n{clue}"));
    for clue in ["a / 3", "a : 3", "a 3:", "a \\ 3", "a ÷ 3", "a: 3/", "a/3"] {
        assert_eq!(with(clue), 4, "{clue}");
    }
    assert_eq!(with("a: 3"), with("a ? 3"));
    assert_eq!(with("a ? 3"), 8);
}

#[test]
fn boxes_are_rows_by_columns() {
    let grid = "6\n1.....\n..1...\n......\n......\n......\n......\n";
    let is_solvable = |boxes: &str| {
        Solver::new()
            .solve(&format!("{grid}{boxes}").parse().unwrap())
            .count()
            == 1
    };
    assert!(!is_solvable(". B 2x3") && !is_solvable("B 2x3") && !is_solvable("Z B 2 × 3"));
    assert!(is_solvable(". B 3x2") && is_solvable(". B 2") && is_solvable("B 2"));
}

#[test]
fn killer_forbids_repeats_in_every_cage() {
    let text = "3\nA..\n.A.\n...\nA + 4\n";
    assert_eq!((count(text), count(&format!("{text}killer"))), (4, 2));
}

#[test]
fn a_file_holds_many_puzzles() {
    let text = format!("{PUZZLE}{PUZZLE}\n\n# last\n1\n.\n");
    let sizes: Vec<usize> = Reader::new(text.as_bytes())
        .map(|puzzle| puzzle.unwrap().size())
        .collect();
    assert_eq!(sizes, [7, 7, 1]);
    assert_eq!(answer(PUZZLE), ANSWER);
}

#[test]
fn errors_have_a_place_and_a_cause() {
    assert_error("2\nAA\nA\nA + 3", (3, 2), "row of 2 labels, but found 1");
    assert_error("2\nAA\nAAA\nA + 3", (3, 3), "row of 2 labels, but found 3");
    assert_error("2\nAA", (2, 3), "ends after 1 of its 2 rows");
    assert_error("2\nAA\nAB\nA + 4", (3, 2), "`B` has no clue");
    assert_error(
        "2\nAA\n..\nA + 3\nC + 1",
        (5, 1),
        "no cell has the label `C`",
    );
    assert_error(
        "2\nAA\n..\nA + 3\nA * 2",
        (5, 1),
        "has a clue already, on line 4",
    );
    assert_error("2\nAA\n..\nA & 3", (4, 3), "unknown operator `&`");
    assert_error("2\nAA\n..\nA + 3.5", (4, 5), "not a whole number");
    assert_error("2\nAA\n..\nA = 3", (4, 1), "takes one cell");
    assert_error("3\n...\n...\n...\n. B 2", (5, 5), "do not tile");
    assert_error("2\n3.\n..", (2, 1), "not one of the puzzle's values");
    assert_error("65\n", (1, 1), "from 1 to 64");
    assert_error("0\n", (1, 1), "from 1 to 64");
    assert_error(&format!("1\nA\nA * {}0", u128::MAX), (3, 5), "too large");
    assert_error("", (1, 1), "no puzzle");
    assert_error("\x7fELF\x02\x01\x01\0\0\0", (1, 1), "binary");
}

#[test]
fn a_keyword_line_is_checked_word_by_word() {
    for (line, column, cause) in [
        ("given r1c1", 11, "such as `given r1c1 5`"),
        ("greater r1c1 r1c2 r2c1", 19, "such as `greater r1c1 r1c2`"),
        ("regoin r1c1", 1, "such as `region r1c1"),
        ("boxes 2 2 2", 1, "such as `. B 3`"),
        ("region r1c1 r3c1", 13, "`r3c1` is outside the grid"),
        ("region r1c1 r1c1", 8, "listed twice"),
        (
            "marks r1c1 1 3",
            14,
            "`3` is not one of the puzzle's values",
        ),
        ("towers top 1", 13, "expected 2 clues"),
        ("towers top 0 3", 14, "from 1 to 2, not 3"),
        ("jigsaw", 1, "needs 2 rows"),
        ("thermo r1c1 r1c2 r1x3", 18, "found `r1x3`"),
        ("sandwich up 5 .", 10, "found `up`"),
        ("room top 0 .", 10, "0 is not one of"),
        ("diagonal +", 1, "`diagonal+`"),
        ("anti knight", 1, "`antiknight`"),
        ("little killer 3 r1c2 r2c1", 1, "`littlekiller 7"),
        ("killer 3 r1c1 r1c2", 1, "`cage distinct + 9"),
        ("thermometer r1c1 r1c2", 1, "`thermo r1c1"),
    ] {
        assert_error(&format!("2\n..\n..\n{line}"), (4, column), cause);
    }
}
