//! The page's requests, as JSON. The tests under `web/test` use them through the page.

use kenken::web::Session;
use serde_json::{Value as Json, json};

const SUDOKU: &str = "1.....2..3.....4";

fn ask(request: &Json) -> Result<Json, String> {
    Session::default()
        .handle(&request.to_string())
        .map(|answer| serde_json::from_str(&answer).unwrap())
}

#[test]
fn a_position_that_does_not_fit_its_puzzle_is_still_answered() {
    for action in ["judge", "check", "pencil", "hint", "explain"] {
        let request =
            json!({ "action": action, "text": "1\n.", "entries": [7, 0], "marks": [[9], [0]] });
        assert!(ask(&request).is_ok(), "{action}");
    }
}

#[test]
fn an_edit_of_a_clue_that_is_not_there_is_refused() {
    for request in [
        json!({ "action": "remove", "text": SUDOKU, "clues": [99] }),
        json!({ "action": "draw", "text": SUDOKU, "tool": "or", "clues": [99] }),
        json!({ "action": "draw", "text": SUDOKU, "tool": "odd", "lists": [[1]], "changed": 99 }),
    ] {
        assert_eq!(ask(&request).unwrap_err(), "There is no such clue.");
    }
}

#[test]
fn a_cage_that_is_drawn_as_a_given_is_not_left_to_fill() {
    let request =
        json!({ "action": "judge", "text": "2\nA.\n..\nA = 1", "entries": [null, 1, 1, 0] });
    assert_eq!(ask(&request).unwrap()["isSolved"], true);
}

#[test]
fn no_complaint_names_an_option_of_the_program() {
    let unknown_symbols = format!("XYZ{}", ".".repeat(78));
    let five_rows = "1234\n1...\n..2.\n.3..\n...4";
    for (text, symbols) in [
        ("what is this?", ""),
        (&unknown_symbols, ""),
        (SUDOKU, "12"),
        (five_rows, ""),
    ] {
        let complaint =
            ask(&json!({ "action": "read", "text": text, "symbols": symbols })).unwrap_err();
        assert!(
            complaint.contains("Format") || complaint.contains("Symbols"),
            "{complaint}"
        );
        assert!(!complaint.contains("--"), "{complaint}");
    }
}

#[test]
fn a_hint_draws_its_value_only_at_the_last_stage() {
    let hint = ask(&json!({ "action": "hint", "text": SUDOKU })).unwrap();
    assert!(hint["stages"][1]["picture"].is_null());
    let svg = hint["stages"][2]["picture"]["svg"].as_str().unwrap();
    assert_eq!(svg.matches("fill-entry").count(), 1);
    assert!(
        !svg.contains("fill-muted"),
        "it shows other cells' candidates"
    );
}

#[test]
fn every_repair_makes_the_puzzle_sound() {
    let text = std::fs::read_to_string("puzzles/thermo.dat").unwrap();
    let line = text
        .lines()
        .find(|line| line.starts_with("thermo"))
        .unwrap();
    let cells = Vec::from_iter(
        line.split(' ')
            .skip(1)
            .collect::<Vec<_>>()
            .into_iter()
            .rev(),
    );
    let text = text.replace(line, &format!("thermo {}", cells.join(" ")));
    let report = ask(&json!({ "action": "diagnose", "text": text })).unwrap();
    let repairs = report["repairs"].as_array().unwrap();
    assert!(!repairs.is_empty());
    for repair in repairs {
        let verdict = ask(&json!({ "action": "verdict", "text": repair["text"] }));
        assert_eq!(verdict.unwrap(), "unique");
    }
}
