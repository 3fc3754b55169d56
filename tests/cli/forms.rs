//! Wrapped and saved forms, and batches with a bad puzzle in them.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{output, run};

const FORMS: &str = "tests/cli/forms";

#[test]
fn each_form_gives_the_values_beside_it() {
    let values = |text: &str| text.replace(char::is_whitespace, "");
    let mut count = 0;
    for entry in fs::read_dir(FORMS).unwrap() {
        let path = entry.unwrap().path();
        let expected = fs::read_to_string(path.with_extension("expected")).unwrap();
        if path.extension().unwrap() == "expected" {
            continue;
        }
        let run = run(&format!("solve {}", path.display()), "");
        match expected.strip_prefix("error: ") {
            Some(cause) => assert!(run.status == 1 && run.err.contains(cause), "{}", run.err),
            None => assert_eq!(
                (run.status, values(&run.out)),
                (0, values(&expected)),
                "{path:?}"
            ),
        }
        count += 1;
    }
    assert_eq!(count, 21);
}

#[test]
fn check_ignores_pencil_marks() {
    let path = format!("{FORMS}/tatham-save.sgtp");
    let game = fs::read_to_string(&path).unwrap();
    let marked = game.replace("STATEPOS:1:1", "STATEPOS:1:2\nMOVE    :6:P0,0,3");
    assert_eq!(output("check -", &marked), output("check -", &game));

    let (arguments, entries) = (format!("check {path} -"), ".".repeat(16));
    assert_eq!(
        output(&arguments, &format!("{entries}\nmarks r1c1 3")),
        output(&arguments, &entries)
    );
}

#[test]
fn a_saved_position_is_the_attempt() {
    let path = format!("{FORMS}/saved-game.sdk");
    let game = fs::read_to_string(&path).unwrap();
    assert!(
        output("check -", &game).starts_with("correct: no mistake so far, with 51 cells to go")
    );

    let mistaken = game.replace("617452839", "167452839");
    for arguments in [
        "check -",
        "hint -",
        &format!("check {path} -"),
        &format!("hint {path} -"),
    ] {
        let run = run(arguments, &mistaken);
        assert!(
            run.status == 1 && run.out.contains("r1c1"),
            "{arguments}: {}",
            run.out
        );
    }
}

#[test]
fn what_convert_wrote_for_a_bad_puzzle_reads_back_in_its_place() {
    let (good, bad) = ("1.....2..3.....4\n", "1.....2..3.....4.....1.1.1\n");
    for format in ["dat", "json", "line", "grid", "tatham"] {
        for input in [[bad, good, good], [good, bad, good], [good, bad, bad]] {
            let converted = run(&format!("convert --to {format}"), &input.concat()).out;
            let [before, after] = [input.concat(), converted].map(|text| run("count", &text).out);
            assert_eq!((after.lines().count(), &after), (3, &before), "{format}");
        }
    }
}

#[test]
fn a_bad_first_line_is_answered_while_the_pipe_is_open() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kenken"));
    let command = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{}", "12..".repeat(20)).unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "error");
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
