//! `check` on many puzzles with their answers.

use std::fs;

use serde_json::{Value, json};

use crate::{Run, output, run};

const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn solution() -> String {
    output("solve", PUZZLE).trim().to_owned()
}

/// The exit status, and the first word of each verdict.
fn verdicts(run: &Run) -> (i32, String) {
    let words = run.out.lines().map(|line| line.split(':').next().unwrap());
    (run.status, Vec::from_iter(words).join(" "))
}

/// Checks the `answers`, which are on standard input.
fn check_files(options: &str, puzzles: &str, answers: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, puzzles).unwrap();
    run(
        &format!("check {options} {} -", file.path().display()),
        answers,
    )
}

#[test]
fn each_answer_beside_a_puzzle_gets_a_verdict() {
    let right = solution();
    let empty = ".".repeat(81);
    let cases = [
        (PUZZLE, right.clone(), 0, "solved"),
        (PUZZLE, right.chars().rev().collect(), 1, "wrong"),
        (PUZZLE, "1".repeat(81), 1, "wrong"),
        (PUZZLE, format!("{}.", &right[..80]), 1, "incomplete"),
        (PUZZLE, right.replace('3', "0"), 1, "incomplete"),
        (&empty, right.clone(), 1, "several"),
        (PUZZLE, right[..80].to_owned(), 2, "error"),
        (PUZZLE, right.replacen('3', "x", 1), 2, "error"),
        (PUZZLE, "8.12754E+80".to_owned(), 2, "error"),
        (PUZZLE, String::new(), 2, "error"),
    ];
    let forms = [
        ("", "@p,@s\n"),
        ("", "7 @p\t@s\n"),
        ("quizzes,solutions\n", "@p,@s\n"),
        ("puzzle,solved\n", "@p,@s\n"),
        ("Answer;Question\n", "\"@s\";@p\n"),
        ("", "{\"puzzle\":\"@p\",\"solution\":\"@s\"}\n"),
    ];
    for (header, form) in forms {
        let row = |puzzle, answer: &str| form.replace("@p", puzzle).replace("@s", answer);
        for (puzzle, answer, status, word) in &cases {
            let good = row(PUZZLE, &right);
            let input = format!("{header}{good}{}{good}", row(puzzle, answer));
            let expected = (*status, format!("solved {word} solved"));
            assert_eq!(verdicts(&run("check", &input)), expected, "{input}");
        }
    }
}

#[test]
fn a_verdict_has_its_cause_and_place() {
    let input = format!(
        "puzzle,solution\n{PUZZLE},{0}\n{PUZZLE},1{1}\n",
        solution(),
        &solution()[1..]
    );
    let (text, cause) = (run("check", &input), "row 1 repeats a value");
    assert_eq!(text.out, format!("solved\nwrong: {cause}\n"));
    assert_eq!(text.err, format!("error: <stdin>:3: {cause}\n"));
    let objects = run("check --json", &input).out;
    assert_eq!(
        Vec::from_iter(objects.lines().map(|line| line.parse::<Value>().unwrap())),
        [
            json!({"file": "<stdin>", "line": 2, "status": "solved"}),
            json!({"file": "<stdin>", "line": 3, "status": "wrong", "message": cause}),
        ]
    );
}

#[test]
fn an_answer_may_be_an_array_in_a_list_of_objects() {
    let object = |rows| format!(r#"{{"puzzle":"2\n1.\n..","solution":{rows}}}"#);
    let list = ["[[1,2],[2,1]]", "[2,1,1,2]", "null"]
        .map(object)
        .join(",\n");
    for input in [
        format!("[{list}]"),
        format!(r#"{{"puzzles":[{list}]}}"#).replace('\n', ""),
    ] {
        assert_eq!(
            verdicts(&run("check", &input)),
            (2, "solved wrong error".into())
        );
    }
}

#[test]
fn a_count_a_rating_or_a_second_puzzle_is_no_answer() {
    let (alone, turned) = (
        output("check", PUZZLE),
        String::from_iter(PUZZLE.chars().rev()),
    );
    for (name, value) in [("solutions", "1"), ("solved", "true")] {
        let table = format!("puzzle,{name}\n{PUZZLE},{value}\n");
        assert_eq!(output("check", &table), alone);
    }
    assert_eq!(output("check", &format!("{PUZZLE} 11.9\n")), alone);
    assert_eq!(
        output("check", &format!("{PUZZLE},{turned}\n"))
            .matches("unique")
            .count(),
        2
    );
}

#[test]
fn what_solve_prints_is_read_as_the_answers() {
    let names = [
        "kenken4.dat",
        "sudoku-lines.txt",
        "negative-values.dat",
        "sudoku16-letters.txt",
        "towers.dat",
    ];
    let puzzles = names
        .map(|name| fs::read_to_string(format!("puzzles/{name}")).unwrap())
        .join("\n");
    let (answers, count) = (
        output("solve", &puzzles),
        output("count", &puzzles).lines().count(),
    );
    for answers in [answers.replace("\n\n", "\n"), answers] {
        for options in ["-j 1", "-j 3"] {
            let run = check_files(options, &puzzles, &answers);
            assert_eq!((run.status, run.out), (0, "solved\n".repeat(count)));
        }
    }
    let lines = format!("{PUZZLE}\n").repeat(2);
    assert_eq!(
        check_files("", &lines, &output("solve --json", &lines)).out,
        "solved\nsolved\n"
    );
}

#[test]
fn a_bad_puzzle_or_answer_moves_no_other() {
    let (good, bad) = ("2\n1.\n..\n\n", "2\nA.\n..\n\n");
    let puzzles = [good, good, bad, good, good, good].concat();
    let run = check_files(
        "",
        &puzzles,
        "1 2\n2 1\n\n1 2\n\nerror\n\nno solution\n\n2 1\n1 2\n\n1 2\n2 1\n",
    );
    assert_eq!(
        verdicts(&run),
        (2, "solved error error error wrong solved".into())
    );
    assert!(
        run.err.contains("<stdin>:8:1: `no solution` stands here"),
        "{}",
        run.err
    );
}

#[test]
fn unequal_numbers_are_an_error() {
    for (puzzles, answers) in [(3, 2), (2, 3), (2, 1), (2, 0), (1, 2)] {
        let lines = |line: &str, count| format!("{line}\n").repeat(count);
        let run = check_files("", &lines(PUZZLE, puzzles), &lines(&solution(), answers));
        assert_eq!(run.status, 2);
        for count in [
            format!("it has {answers} answer"),
            format!(" has {puzzles} puzzle"),
        ] {
            assert!(run.err.contains(&count), "{}", run.err);
        }
    }
}
