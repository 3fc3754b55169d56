//! The page's requests, as JSON.

use kenken::web::Session;
use serde_json::{Value as Json, json};

fn ask(request: &Json) -> Result<Json, String> {
    Session::default()
        .handle(&request.to_string())
        .map(|answer| serde_json::from_str(&answer).unwrap())
}

#[test]
fn a_drawn_cage_replaces_those_that_it_overlaps() {
    let mut text =
        ask(&json!({ "action": "blank", "kind": "kenken", "size": 3 })).unwrap()["text"].take();
    for (cells, clue) in [
        (json!([0, 1]), "3+"),
        (json!([1, 2]), "6x"),
        (json!([8]), "2"),
    ] {
        text = ask(&json!({ "action": "edit", "kind": "kenken", "text": text, "cells": cells, "clue": clue })).unwrap()["text"].take();
    }
    assert_eq!(text, "3\n.AA\n...\n..B\nA * 6\nB = 2\n");
    let refusal = ask(
        &json!({ "action": "edit", "kind": "kenken", "text": text, "cells": [0], "clue": "six" }),
    );
    assert!(refusal.unwrap_err().contains("is not a clue"));
}

#[test]
fn a_game_that_does_not_fit_its_puzzle_still_draws() {
    let request = json!({ "action": "draw", "text": "1\n.", "entries": [7, 0], "marks": [[9], [0]], "cells": [5] });
    assert!(
        ask(&request).unwrap()["svg"]
            .as_str()
            .unwrap()
            .starts_with("<svg")
    );
}

#[test]
fn an_edit_keeps_the_rules_that_span_several_cells() {
    let text = std::fs::read_to_string("puzzles/towers.dat").unwrap();
    let rule_count = |text: &str| text.parse::<kenken::Puzzle>().unwrap().constraints().len();
    let request = json!({ "action": "edit", "kind": "kenken", "text": text, "cells": [15, 16], "clue": "5+" });
    let edited = ask(&request).unwrap();
    assert_eq!(
        rule_count(edited["text"].as_str().unwrap()),
        rule_count(&text) + 1
    );
}

#[test]
fn a_cage_that_is_drawn_as_a_given_is_not_left_to_fill() {
    let request =
        json!({ "action": "check", "text": "2\nA.\n..\nA = 1", "entries": [null, 1, 1, 0] });
    assert_eq!(ask(&request).unwrap()["status"], "solved");
}
