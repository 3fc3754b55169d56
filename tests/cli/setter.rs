//! `candidates`, `count --estimate`, `check --redundant` and `minimise`.

use serde_json::{Value as Json, json};

use crate::{output, run};

const DRAFT: &str = "3\n...\n...\n...\nthermo r1c1 r1c2\n";
const CROWDED: &str = "3\n1..\n...\n...\nthermo r1c1 r1c2 r1c3\ngiven r2c1 2\nwhite r1c1 r2c1\n";

fn parsed(text: &str) -> Json {
    serde_json::from_str(text).unwrap()
}

#[test]
fn candidates_come_as_groups_marks_and_lists() {
    let groups = "12  23  123\n123 123 123\n123 123 123\n";
    assert_eq!(output("candidates", DRAFT), groups);
    assert!(output("candidates --limit 3", DRAFT).starts_with("1:3,2:2 "));
    assert!(output("candidates --pretty", DRAFT).contains("1 2"));
    assert!(output("render --candidates", DRAFT).contains(">3</text>"));

    let listed = parsed(&output("candidates --json --limit 3", DRAFT));
    assert_eq!(listed["candidates"][0], json!([[1, 2], [2, 3], [1, 2, 3]]));
    assert_eq!(listed["counts"][0], json!([[3, 2], [2, 3], [2, 2, 2]]));
    assert_eq!(
        parsed(&output("candidates --json", DRAFT)).get("counts"),
        None
    );
}

#[test]
fn without_a_solution_there_is_no_candidate() {
    let broken = format!("{DRAFT}given r1c1 3\n");
    assert_eq!(run("candidates", &broken).out, "no solution\n");
    let ran = run("candidates --json", &broken);
    assert_eq!(
        (ran.status, &parsed(&ran.out)["candidates"][1]),
        (1, &json!([[], [], []]))
    );
}

#[test]
fn a_timeout_leaves_candidates_open() {
    let ran = run("candidates --json --timeout 1e-9", DRAFT);
    let listed = parsed(&ran.out);
    assert_eq!((ran.status, &listed["status"]), (3, &json!("timeout")));
    assert_eq!(listed["open"][2][2], json!([1, 2, 3]));
    assert!(
        run("candidates --timeout 1e-9", DRAFT)
            .out
            .contains("(123)")
    );
}

#[test]
fn an_estimate_is_exact_where_it_can_be_and_the_same_on_any_threads() {
    assert_eq!(output("count --estimate", DRAFT), "6 (exact)\n");
    let estimate = output("count --estimate --json -j1 .Shape~9x9", "");
    assert_eq!(
        output("count --estimate --json -j3 .Shape~9x9", ""),
        estimate
    );
    let [low, high] = ["low", "high"].map(|key| parsed(&estimate)[key].as_f64().unwrap());
    assert!(
        (low..high).contains(&6.670_903_752e21) && high < 1.3 * low,
        "{estimate}"
    );
}

#[test]
fn redundant_clues_are_listed_and_taken_out() {
    let listed = "Any one of these clues can go:
  line 2: the given 1 at r1c1
  line 6: the given 2 at r2c1
  line 7: the white dot at r1c1 and r2c1
";
    assert!(output("check --redundant", CROWDED).ends_with(listed));
    let checked = parsed(&output("check --redundant --json", CROWDED));
    assert_eq!(
        (&checked["status"], &checked["redundant"][1]["line"]),
        (&json!("unique"), &json!(6))
    );

    let least = output("minimize", CROWDED);
    assert_eq!(
        least,
        "3\n...\n...\n...\nthermo r1c1 r1c2 r1c3\nwhite r1c1 r2c1\n"
    );
    assert!(output("check --redundant", &least).ends_with("Every clue is needed.\n"));
    let ran = run("minimise", DRAFT);
    assert_eq!((ran.status, ran.out.as_str()), (1, "not unique\n"));
}

#[test]
fn a_sudoku_line_is_minimised_to_a_line() {
    let solved = "1234341221434321\n";
    let least = output("minimise", solved);
    assert!(least.matches('.').count() >= 10, "{least}");
    assert_eq!(output("solve --unique", &least), solved);
}
