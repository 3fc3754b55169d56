//! `solve` and `count`, and the input and output that every command shares.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::{command, finish, output, run};

const HARD: &str =
    "800000000003600000070090200050007000000045700000100030001000068008500010090000400";
const SOLVED: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kenken"));
    command.args(arguments).env_remove("RUST_LOG");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn the_reference_puzzles_take_fewer_steps_than_a_plain_search() {
    for (name, baseline) in [("puzzle", 1729), ("sudoku", 11_121)] {
        let run = finish(command(&format!("puzzles/{name}.dat")).env("RUST_LOG", "kenken=info"));
        assert_eq!(
            run.out,
            fs::read_to_string(format!("puzzles/{name}.answer")).unwrap()
        );
        assert!(run.err.contains(&format!("loading puzzles/{name}.dat")));
        let steps: u64 = run
            .err
            .split("Done @ ")
            .nth(1)
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        assert!((1..baseline).contains(&steps));
    }
}

#[test]
fn without_piped_input_it_reads_puzzle_dat() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kenken"));
    let output = command
        .current_dir("puzzles")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert_eq!(output.stdout, fs::read("puzzles/puzzle.answer").unwrap());
}

#[test]
fn a_failure_keeps_its_place_in_a_batch() {
    let clash = HARD.replacen("80", "88", 1);
    let input = format!(
        "{HARD}\n{clash}\n{}\n{}\n{HARD}\n",
        &HARD[1..],
        ".".repeat(81)
    );
    let run = run("solve --unique", &input);
    assert_eq!(
        run.out,
        format!("{SOLVED}\nno solution\nerror\nnot unique\n{SOLVED}\n")
    );
    assert_eq!(run.status, 2);
    assert!(
        run.err.contains("<stdin>:2: ") && run.err.contains("<stdin>:3:81: "),
        "{}",
        run.err
    );
}

#[test]
fn grids_have_a_blank_line_between_them() {
    let run = run("", "1\n1\n2\n11\n..\n2\nA\n..\n2\n1.\n..\n");
    assert_eq!(run.out, "1\n\nno solution\n\nerror\n\n1 2\n2 1\n");
}

#[test]
fn answers_are_in_order_and_the_same_on_any_number_of_threads() {
    let blanked = |i: usize| format!("{}{}\n", ".".repeat(i % 70), &SOLVED[i % 70..]);
    let input: String = (0..3000).map(blanked).collect();
    let alone = output("-j 1", &input);
    assert_eq!(alone, output("solve -j 5", &input));
    let is_in_place = |(i, line): (usize, &str)| line.ends_with(&SOLVED[i % 70..]);
    assert_eq!(
        alone
            .lines()
            .enumerate()
            .filter(|&line| is_in_place(line))
            .count(),
        3000
    );
}

#[test]
fn a_waiting_program_gets_each_answer() {
    let mut child = spawn(&[]);
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [(HARD, SOLVED), ("nonsense", "error"), (HARD, SOLVED)] {
        write!(stdin, "{question}\r\n").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn(&["--all"]);
    writeln!(child.stdin.take().unwrap(), "{}", ".".repeat(81)).unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap().len(), 81);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn all_and_count_respect_the_limit() {
    let empty = "3\n...\n...\n...\n";
    assert_eq!(output("--all", empty).split("\n\n").count(), 12);
    assert_eq!(output("-a --limit 5", empty).split("\n\n").count(), 5);
    assert_eq!(output("count", empty), "12\n");
    assert_eq!(output("-j 2 count --limit 7 --algorithm dfs", empty), "7\n");
    assert_eq!(output("count", "2\n11\n..\n"), "0\n");
}

#[test]
fn a_second_solution_of_a_lone_puzzle_is_a_warning() {
    let run = run("", "4\n12..\n....\n....\n....\n");
    assert_eq!((run.status, run.out.lines().count()), (0, 4));
    let warns = run.err.contains("more than one solution") && run.err.contains("`. B 2`");
    assert!(warns, "{}", run.err);
}

#[test]
fn a_timeout_has_status_3() {
    // No machine can count the empty grid, and bad input needs no search.
    let input = format!("{0}\n{1}\n{0}\n", ".".repeat(81), &HARD[1..]);
    let run = run("count --timeout 1e-9", &input);
    assert_eq!(
        (run.status, run.out.as_str()),
        (3, "timeout\nerror\ntimeout\n")
    );
}

#[test]
fn bad_input_prints_only_a_message() {
    for (arguments, input, message) in [
        ("", "2\nAA\n..\nA & 3\n", "<stdin>:4:3: unknown operator"),
        ("count", "", "no puzzle"),
        ("missing.dat", "", "cannot read missing.dat"),
        ("puzzles", "", "cannot read puzzles"),
        ("--timeout 0", "", "above zero"),
    ] {
        let run = run(arguments, input);
        assert_eq!((run.status, run.out.as_str()), (2, ""));
        assert!(run.err.contains(message), "{}", run.err);
    }
}

#[test]
fn json_pretty_and_stats() {
    let json = r#"{"file":"<stdin>","line":1,"status":"solved","solution":[[1,2],[2,1]]}"#;
    assert_eq!(output("--json", "2\n1.\n..\n").trim(), json);
    let drawn = "┏━━━┯━━━┓\n┃3+ │   ┃\n┃ 2 │ 1 ┃\n┣━━━┿━━━┫\n┃   │   ┃\n┃ 1 │ 2 ┃\n┗━━━┷━━━┛\n";
    assert_eq!(output("--pretty", "2\nAA\n1.\nA + 3\n"), drawn);
    assert!(run("--stats", HARD).err.starts_with("puzzles: 1, steps: "));
}

#[test]
fn bad_input_is_a_json_error_from_every_command() {
    let expected = run("solve --json", "2\nA\n").out;
    assert!(expected.starts_with(r#"{"file":"<stdin>","line":2,"status":"error","message":"#));
    for arguments in [
        "count --json",
        "check --json",
        "check --json - puzzles/puzzle.answer",
        "hint --json",
        "explain --json",
        "grade --json",
        "compare --json",
        "convert --json",
        "convert --to json",
    ] {
        let run = run(arguments, "2\nA\n");
        assert_eq!((run.status, &run.out), (2, &expected), "{arguments}");
    }
    let missing = run("solve --json missing", "").out;
    assert!(missing.starts_with(r#"{"file":"missing","line":0,"status":"error""#));
    assert_eq!(
        run("hint --json puzzles/puzzle.dat missing", "").out,
        missing
    );
}
