//! `explain`, `hint`, `grade` and `generate`.

use crate::{output, run};

const SMALL: &str = "1.....2..3.....4\n";

#[test]
fn explain_numbers_its_steps() {
    assert!(
        output("explain", SMALL).starts_with(
            "1. hidden-single: Box 1 has only one place left for 2, so r1c2 is 2.\n2. "
        )
    );
    let json = output("explain --json", SMALL);
    assert!(json.lines().count() == 12 && json.contains(r#""placed":{"cell":"r1c2","value":2}"#));
    assert_eq!(output("explain --pretty", SMALL).matches('┏').count(), 12);
}

#[test]
fn a_hint_comes_in_stages_unless_there_is_a_mistake() {
    assert_eq!(output("hint --stage 1", SMALL), "Look at box 1.\n");
    assert_eq!(
        output("hint", SMALL),
        "Look at box 1.\nOne value has only one place left in box 1.\nr1c2 is 2.\n"
    );
    let wrong = run("hint puzzles/kenken4.dat -", "1...\n....\n....\n....\n");
    assert_eq!(
        (wrong.status, wrong.out.as_str()),
        (
            1,
            "There is a mistake. The 1 at r1c1 cannot lead to the solution.\n"
        )
    );
}

#[test]
fn only_a_unique_puzzle_gets_a_grade() {
    let run = run("grade", &format!("{SMALL}{}\n", ".".repeat(16)));
    assert_eq!(
        (run.status, run.out.as_str()),
        (1, "1.20 easy hidden-single\nnot unique\n")
    );
}

#[test]
fn a_random_seed_is_reported_and_repeats_the_run() {
    let first = run("generate sudoku --difficulty medium --count 3", "");
    assert_eq!(first.out.lines().map(str::len).collect::<Vec<_>>(), [81; 3]);
    let seed = first.err.strip_prefix("seed: ").unwrap();
    assert_eq!(
        output(
            &format!("generate sudoku --difficulty medium --count 3 -j 1 --seed {seed}"),
            ""
        ),
        first.out
    );
    assert_eq!(output("grade", &first.out).matches("medium").count(), 3);
    assert_eq!(run("generate kenken --size 17 --seed 1", "").status, 2);
}

#[test]
fn a_time_limit_ends_the_generator_and_changes_no_puzzle() {
    for kind in ["kenken", "sudoku", "jigsaw", "towers"] {
        let generate = format!("generate {kind} --seed 1 --count 2");
        let late = run(&format!("{generate} --timeout 1e-9"), "");
        assert_eq!((late.status, late.out.as_str()), (3, ""), "{}", late.err);
        assert_eq!(
            output(&format!("{generate} --timeout 1e9"), ""),
            output(&generate, "")
        );
    }
}

#[test]
fn hints_that_are_saved_lead_to_the_solution_and_never_repeat() {
    let folder = tempfile::tempdir().unwrap();
    let [puzzle, attempt] =
        ["puzzle.dat", "attempt.txt"].map(|name| folder.path().join(name).display().to_string());
    let text = output("generate kenken --size 5 --difficulty expert --seed 1", "");
    std::fs::write(&puzzle, &text).unwrap();

    // A hint that is not shown to its end changes nothing, and the puzzle is never written over.
    output(&format!("hint {puzzle} --stage 2 --save {attempt}"), "");
    assert!(!std::path::Path::new(&attempt).exists());
    assert_eq!(run(&format!("hint {puzzle} --save {puzzle}"), "").status, 2);
    assert_eq!(std::fs::read_to_string(&puzzle).unwrap(), text);

    let mut hints = vec![output(&format!("hint {puzzle} --save {attempt}"), "")];
    assert_eq!(
        run(&format!("hint {puzzle} --save {attempt}"), "").status,
        2
    );
    while hints[hints.len() - 1] != "The puzzle is solved.\n" {
        let hint = output(&format!("hint {puzzle} {attempt} --save {attempt}"), "");
        assert!(!hints.contains(&hint), "{hint}");
        hints.push(hint);
    }
    assert!(hints.iter().any(|hint| hint.contains("fills no cell yet")));
    assert!(output(&format!("check {puzzle} {attempt}"), "").starts_with("solved"));
}

#[test]
fn a_hint_is_not_saved_over_a_saved_game() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.sdk").display().to_string();
    let rows = |first: &str| format!("{first}\n{}", ".........\n".repeat(8));
    let text = format!(
        "[Puzzle]\n{}[State]\n{}",
        rows("1........"),
        rows("12.......")
    );
    std::fs::write(&game, &text).unwrap();
    let refused = run(&format!("hint - {game} --save {game}"), &rows("1........"));
    assert!(refused.status == 2 && refused.err.contains("is a saved game"));
    assert_eq!(std::fs::read_to_string(&game).unwrap(), text);
}

#[test]
fn an_explanation_can_start_from_an_attempt() {
    let solution = output("solve puzzles/kenken4.dat", "");
    let steps = output(
        "explain puzzles/kenken4.dat --attempt -",
        &format!(".{}", &solution[1..]),
    );
    assert_eq!(steps.lines().count(), 1, "{steps}");
    assert!(steps.ends_with(&format!("r1c1 is {}.\n", &solution[..1])));
}
