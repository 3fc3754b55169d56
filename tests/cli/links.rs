//! Setters' links, in and out.

use serde_json::{Value as Json, json};

use crate::{output, run};

const STRING: &str = ".Shape~4x4.~R2C1_3~R4C4_1.Thermo~R1C1~R1C2~R1C3~R1C4.V~R3C2~R3C3";

/// The JSON of f-puzzles for an empty 4×4 Sudoku, with more `fields`.
fn fpuzzles(fields: Json) -> String {
    let mut object = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    (object.as_object_mut().unwrap()).extend(fields.as_object().unwrap().clone());
    object.to_string()
}

fn packed(json: &str) -> String {
    lz_str::compress_to_base64(json)
}

#[test]
fn each_form_of_link_is_read_as_an_argument_and_from_a_file() {
    let dat = "4\n....\n3...\n....\n...1\n. B 2\nthermo r1c1 r1c2 r1c3 r1c4\nv r3c2 r3c3\n";
    let solutions = output("solve --all", dat);
    for format in ["iss", "iss-link", "fpuzzles", "sudokupad"] {
        let link = output(&format!("convert --to {format}"), dat);
        assert_eq!(output(&format!("solve --all {link}"), ""), solutions);
        assert_eq!(
            output(&format!("solve --all --from {format}"), &link),
            solutions
        );
        assert_eq!(
            output("solve --all", link.trim_start_matches("https://")),
            solutions
        );
    }
}

#[test]
fn a_string_may_have_an_item_on_each_line() {
    let lines = STRING.replace('.', "\n.");
    assert_eq!(
        output("convert --to dat", &lines),
        output("convert --to dat", STRING)
    );
    let wrapped = ".Shape~4x4.~R1C1_1\n.Thermo~R1C1~R1C2~R1C3.~R4C4_1_2_3_4\n";
    assert_eq!(output("count", wrapped), "36\n");
    assert_eq!(
        output("count --limit 99", ".Shape~4x4.~R1C1_1\n.~R9C9_1\n"),
        "72\n99\n"
    );
    let whole = ".Shape~4x4.\n.Shape~4x4.~R1C1_1\n.Shape~3x3.\n";
    assert_eq!(output("count", whole), "288\n72\n12\n");
}

#[test]
fn what_cannot_be_read_or_written_is_refused_by_name() {
    let nested = format!("{}.~R1C1_1{}", ".Or".repeat(40), ".End".repeat(40));
    for (arguments, input, cause) in [
        (
            "solve",
            ".Thermo~R1C1~R1C2.Lunchbox~5~R2C1~R2C2",
            "Lunchbox",
        ),
        ("solve", ".Shape~9x9~0-8", "the digits 1-9"),
        ("solve", &nested, "32 deep"),
        (
            "solve",
            ".Shape~4x4.LittleKiller~3~R4C1",
            "starts a diagonal",
        ),
        (
            "solve",
            &fpuzzles(json!({"antiking": "no"})),
            "true or false",
        ),
        (
            "solve",
            &fpuzzles(json!({"snake": [{"cells": ["R1C1"]}]})),
            "`snake`",
        ),
        ("solve sudokupad.app/abc123", "", "long link"),
        ("solve https://sudokupad.app/abc123", "", "long link"),
        ("solve https://f-puzzles.com/?id=abc123", "", "long link"),
        ("solve https://tinyurl.com/abc123", "", "long link"),
        (
            "convert --to iss",
            "3\nAAA\nA..\n...\nA * 12",
            "the 12× cage",
        ),
        (
            "convert --to fpuzzles",
            ".CountingCircles~R1C1~R2C2",
            "counting circles",
        ),
        (
            "convert --to sudokupad",
            "2\n..\n..\nvalues 0 1",
            "other values",
        ),
    ] {
        let ran = run(arguments, input);
        assert!(
            ran.status == 2 && ran.err.contains(cause),
            "{input} {}",
            ran.err
        );
    }
}

#[test]
fn what_may_hide_a_rule_gets_a_warning() {
    let solution = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    for (fields, warning) in [
        (json!({"ruleset": "Cats are even."}), "Cats are even"),
        (json!({"line": [{"lines": [["R1C1", "R1C2"]]}]}), "`line`"),
        (json!({"snake": "long"}), "`snake`"),
        (
            json!({"killercage": [{"cells": ["R1C1"], "sum": 3}]}),
            "`killercage.sum`",
        ),
        (
            json!({"solution": solution, "even": [{"cell": "R1C1"}]}),
            "differs",
        ),
        (
            json!({"solution": Vec::from_iter(solution.iter().map(|value| value % 4 + 1))}),
            "differs",
        ),
    ] {
        let ran = run(
            &format!("https://f-puzzles.com/?load={}", packed(&fpuzzles(fields))),
            "",
        );
        assert!(ran.status == 0 && ran.err.contains(warning), "{}", ran.err);
    }
    let quiet = json!({"ruleset": "Normal sudoku rules apply.", "antiking": "false", "disabledlogic": ["tuples"]});
    assert_eq!(output("count", &fpuzzles(quiet)), "288\n");
}

#[test]
fn a_drawing_gives_its_givens_regions_and_cages() {
    let drawing =
        "{ce:[[{v:1},,],[,,],[,,]],ca:[{ce:[[0,1],[1,1]],v:3}],l:[{wp:[[0.5,0.5],[1.5,1.5]]}]}";
    let ran = run(&format!("https://sudokupad.app/scl{}", packed(drawing)), "");
    assert_eq!(ran.out, "1 2 3\n3 1 2\n2 3 1\n");
    assert!(ran.err.contains("`lines`"), "{}", ran.err);
}

#[test]
fn a_title_that_is_the_name_of_a_rule_stays_a_title() {
    for title in ["Windoku", "Thermo 3", "AntiKnight", "arrow"] {
        assert_eq!(
            output("count", &format!("{title}\n1...\n....\n....\n....\n")),
            "72\n"
        );
    }
}
