//! `dedupe`.

use std::fs;

use serde_json::{Value, json};

use crate::{output, run};

const FIRST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SECOND: &str =
    "1................................................................................";

/// The Sudoku after half a turn, with two digits exchanged.
fn disguised(line: &str) -> String {
    let exchange = |cell| match cell {
        '1' => '8',
        '8' => '1',
        other => other,
    };
    line.chars().rev().map(exchange).collect()
}

/// `text` with `@1` and `@2` for two Sudokus, and `@x` for the first in disguise.
fn filled(text: &str) -> String {
    (text.replace("@1", FIRST).replace("@2", SECOND)).replace("@x", &disguised(FIRST))
}

#[track_caller]
fn assert_keeps(input: &str, kept: &str) {
    let run = run("dedupe", &filled(input));
    let summary = "kept 2 puzzles, and dropped 1 repeat\n";
    assert_eq!((run.status, run.out, &*run.err), (0, filled(kept), summary));
}

#[test]
fn a_line_keeps_what_stands_beside_it() {
    assert_keeps("@1\n@x\n@2\n", "@1\n@2\n");
    assert_keeps(
        "3\n# a\n@1 ED=9.1\n# b\n@x ED=9.2\n# c\n@2 ED=1.0\n",
        "# a\n@1 ED=9.1\n# c\n@2 ED=1.0\n",
    );
}

#[test]
fn a_table_keeps_its_fields_and_one_header() {
    assert_keeps(
        "# set\nid,puzzle,note\r\n1,@1,\"a, \"\"b\"\"\nc\u{a0}d\"\r\nid,puzzle,note\n2,@x,e\n3,@2,f\n",
        "# set\nid,puzzle,note\n1,@1,\"a, \"\"b\"\"\nc\u{a0}d\"\n3,@2,f\n",
    );
    assert_keeps(
        "id,puzzle\n1,@1\npuzzle,rating\n@x,2\n@2,3\n",
        "id,puzzle\n1,@1\n\npuzzle,rating\n@2,3\n",
    );
}

#[test]
fn an_object_keeps_its_fields_even_in_a_list() {
    let [a, b, c] =
        ["@1", "@x", "@2"].map(|line| format!(r#"{{"puzzle":"{line}", "score":1.50}}"#));
    for input in [
        format!("{a}\n{b}\n{c}\n"),
        format!("[{a},\n{b}, {c}]"),
        format!("[\n {a},\n {b},\n {c}\n]\n"),
    ] {
        assert_keeps(&input, &format!("{a}\n{c}\n"));
    }
}

#[test]
fn a_cage_grid_keeps_its_title_labels_and_comments() {
    let (first, mirrored) = (
        "# one\n2\nxx\n2.\nx + 3\ntitle One\n",
        "# two\n2\nAA\n.2\nA + 3\n",
    );
    let third = "# three\n2\n#.\n#1\n# * 2\n";
    assert_keeps(
        &format!("{first}\n{mirrored}\n{third}"),
        &format!("{first}\n{third}"),
    );
    assert_keeps(
        &format!("{third}{}{mirrored}", &first[6..]),
        &format!("{third}\n{}", &first[6..]),
    );
}

#[test]
fn a_puzzle_that_shares_its_line_is_written_anew_with_a_warning() {
    let run = run("dedupe", &filled(r#"["@1", "@x", "@2"]"#));
    assert_eq!((run.status, run.out), (0, filled("@1\n@2\n")));
    assert_eq!(run.err.matches("written anew").count(), 1, "{}", run.err);
}

#[test]
fn a_link_whose_text_may_hide_a_rule_repeats_nothing() {
    let link = |rules| format!(r#"{{"size":1,"ruleset":"{rules}","grid":[[{{}}]]}}"#) + "\n";
    let input = link("Cats and dogs differ.") + &link("Dogs and cats agree.");
    assert_eq!(run("dedupe", &input).out, input);
}

#[test]
fn a_bad_puzzle_keeps_its_place() {
    let run = run(
        "dedupe",
        &filled(&format!("id,puzzle\n1,{}\n2,@1\n3,@x\n", &FIRST[1..])),
    );
    assert_eq!(
        (run.status, run.out),
        (2, filled("id,puzzle\nerror\n2,@1\n"))
    );
    assert!(run.err.starts_with("error: <stdin>:2:"), "{}", run.err);
}

#[test]
fn the_listing_says_which_puzzle_repeats_which() {
    let (input, id) = (
        filled("@1\n@x\n"),
        FIRST.parse::<kenken::Puzzle>().unwrap().id().unwrap(),
    );
    assert_eq!(
        run("dedupe --ids", &input).out,
        format!("{id} <stdin>:1\n{id} <stdin>:2 repeats <stdin>:1\n")
    );
    let listed = run("dedupe --json", &input).out;
    let listed = Vec::from_iter(listed.lines().map(|line| line.parse::<Value>().unwrap()));
    let first = json!({"file": "<stdin>", "line": 1});
    assert_eq!(
        listed,
        [
            json!({"file": "<stdin>", "line": 1, "status": "new", "id": id}),
            json!({"file": "<stdin>", "line": 2, "status": "repeat", "id": id, "repeats": first}),
        ]
    );
}

#[test]
fn the_first_of_each_is_kept_on_any_number_of_threads() {
    let puzzles = output(
        "generate sudoku --size 4 --count 600 --seed 1 --to line",
        "",
    );
    let mut seen = std::collections::HashSet::new();
    let firsts = (puzzles.split_inclusive('\n'))
        .filter(|line| seen.insert(line.parse::<kenken::Puzzle>().unwrap().id()));
    let firsts = String::from_iter(firsts);
    assert!(firsts.len() < puzzles.len());
    for threads in [1, 2, 7] {
        assert_eq!(
            run(&format!("dedupe --from line -j {threads}"), &puzzles).out,
            firsts
        );
    }
}

#[test]
fn a_file_that_is_named_as_json_gets_json() {
    let folder = tempfile::tempdir().unwrap();
    let (path, record) = (
        folder.path().join("kept.jsonl"),
        filled("{\"puzzle\":\"@1\",\"seed\":1}\n"),
    );
    let run = run(
        &format!("dedupe -o {}", path.display()),
        &filled(&format!("{record}@x\n@2\n")),
    );
    let converted = output("convert --to json", SECOND);
    assert_eq!(
        (run.status, fs::read_to_string(path).unwrap()),
        (0, record + &converted)
    );
}
