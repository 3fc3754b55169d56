//! `check` and `convert`.

use std::fs;

use serde_json::{Value, json};

use crate::{output, run};

fn puzzle() -> String {
    fs::read_to_string("puzzles/puzzle.dat").unwrap()
}

fn check_json(arguments: &str, input: &str) -> (i32, Value) {
    let run = run(&format!("check --json {arguments}"), input);
    (run.status, serde_json::from_str(&run.out).unwrap())
}

#[test]
fn a_sound_puzzle_is_drawn() {
    let out = output("check", &puzzle());
    assert!(out.starts_with("unique") && out.contains("┃126×"), "{out}");
}

#[test]
fn two_solutions_show_where_they_differ() {
    let (status, found) = check_json("", "4\n1234\n2143\n34..\n43..\n");
    assert_eq!((status, &found["status"]), (1, &json!("several")));
    assert_eq!(found["differing"], json!(["r3c3", "r3c4", "r4c3", "r4c4"]));
}

#[test]
fn a_clash_is_minimal_and_has_its_lines() {
    let (status, found) = check_json("", "4\n1..2\n.3..\n....\n1..4\n. B 2\n");
    let lines: Vec<&Value> = found["clash"]
        .as_array()
        .unwrap()
        .iter()
        .map(|clue| &clue["line"])
        .collect();
    assert_eq!((status, json!(lines)), (1, json!([2, 5])));
}

#[test]
fn the_true_repair_comes_first() {
    for (right, typed, repair) in [
        (
            "B * 84",
            "B * 48",
            "line 10: change the 48× cage at r1c3 to 84×",
        ),
        (
            "J + 18",
            "J * 18",
            "line 18: change the 18× cage at r3c3 to 18+",
        ),
    ] {
        let out = run("check", &puzzle().replace(right, typed)).out;
        assert_eq!(
            out.split("likeliest first:\n")
                .nth(1)
                .unwrap()
                .lines()
                .next()
                .unwrap()
                .trim(),
            repair
        );
    }
}

#[test]
fn an_attempt_is_right_so_far_or_has_its_mistakes_named() {
    let answer = fs::read_to_string("puzzles/puzzle.answer").unwrap();
    assert!(output("check puzzles/puzzle.dat -", &answer).starts_with("solved"));
    let blank = ". . . . . . .\n";
    let first_row = format!("{}{}", &answer[..14], blank.repeat(6));
    assert!(output("check puzzles/puzzle.dat -", &first_row).contains("42 cells to go"));

    let (status, found) = check_json(
        "puzzles/puzzle.dat -",
        &format!("1 1 . . . . .\n{}", blank.repeat(6)),
    );
    let messages: Vec<&str> = found["mistakes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|mistake| mistake["message"].as_str().unwrap())
        .collect();
    assert_eq!(status, 1);
    assert_eq!(
        messages[..2],
        [
            "Row 1 repeats 1 at r1c1 and r1c2.",
            "The 3− cage at r1c1 is broken by 1 at r1c1 and 1 at r1c2."
        ]
    );
    assert!(messages[2].contains("cannot lead to the solution"));
    assert_eq!(run("check puzzles/puzzle.dat -", "1 2 3\n").status, 2);
}

#[test]
fn the_givens_are_not_left_to_fill_in() {
    let out = output("check puzzles/sudoku.dat -", &".........\n".repeat(9));
    assert!(out.contains("55 cells to go"), "{out}");
}

#[test]
fn convert_goes_there_and_back_or_names_the_obstacle() {
    let id = output("convert --to tatham", &puzzle());
    assert_eq!(
        output("", &id),
        fs::read_to_string("puzzles/puzzle.answer").unwrap()
    );
    let refused = run("convert --to line", &puzzle());
    assert_eq!((refused.status, refused.out.as_str()), (2, ""));
    assert!(
        refused
            .err
            .contains("the line format cannot hold the 3− cage at r1c1")
    );
    assert!(output("convert --to dat --box 3x2", &".".repeat(36)).ends_with(". B 3x2\n"));
}

#[test]
fn json_says_when_repairs_may_be_missing() {
    let typo = puzzle().replace("B * 84", "B * 48");
    assert_eq!(check_json("", &typo).1.get("incomplete"), None);
    let open = format!("6\n{}cage * 101 r1c1 r1c2 r1c3 r2c1", "......\n".repeat(6));
    assert_eq!(check_json("", &open).1["incomplete"], true);
    assert!(
        run("check", &open)
            .out
            .ends_with("the search gave up early.\n")
    );
}

#[test]
fn diagnoses_that_print_as_they_go_keep_their_order() {
    let typos = ["B * 48", "B * 84", "B + 84"].map(|clue| puzzle().replace("B * 84", clue));
    let input = typos.concat().repeat(8);
    let alone = run("check -j 1", &input).out;
    assert_eq!(alone.split("\n\n").count(), 24);
    assert_eq!(run("check -j 4", &input).out, alone);
}
