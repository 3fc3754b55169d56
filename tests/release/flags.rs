//! Every command takes every flag that it took, and writes the files that it wrote.

use std::fs;

use crate::{KENKEN, command};

const READING: &str = "--from grid, --symbols 1-4, --box 2x2";
const THREADS: &str = "-j 2, --threads 2";
const OUTPUT: &str = "-o out.txt, --output out.txt";
const REPORT: &str = "--json, --stats";
const TIMEOUT: &str = "--timeout 1e9";
const SEARCH: &str = "--algorithm dfs, --seed 1, --propagate-first";
const PARAMETER: &str = "--param tenure=5 --algorithm tabu";

/// A command with what it needs to run, and then one use of each flag.
const COMMANDS: [(&str, &[&str]); 13] = [
    (
        "solve",
        &[
            "-a, --all, --limit 1 --all, --unique, --pretty",
            SEARCH,
            PARAMETER,
            TIMEOUT,
            READING,
            THREADS,
            OUTPUT,
            REPORT,
        ],
    ),
    (
        "count",
        &[
            "--limit 2",
            SEARCH,
            TIMEOUT,
            READING,
            THREADS,
            OUTPUT,
            REPORT,
        ],
    ),
    ("check -", &[TIMEOUT, READING, THREADS, OUTPUT, REPORT]),
    ("convert", &["--to dat, --json"]),
    ("convert --to dat", &["--stats", READING, THREADS, OUTPUT]),
    (
        "explain",
        &["--pretty", TIMEOUT, READING, THREADS, OUTPUT, REPORT],
    ),
    (
        "hint -",
        &[
            "--stage 2, --pretty",
            TIMEOUT,
            READING,
            THREADS,
            OUTPUT,
            REPORT,
        ],
    ),
    ("grade", &[TIMEOUT, READING, THREADS, OUTPUT, REPORT]),
    (
        "generate kenken",
        &[
            "--size 4, --difficulty medium, --count 2, --seed 1, --to tatham, --pretty",
            "--operators -+, --largest-cage 3, --no-single-cells, --hide-operators",
            THREADS,
            OUTPUT,
            REPORT,
        ],
    ),
    (
        "generate sudoku --size 4",
        &[
            "--box 2x2, --symmetry none, --symmetry rotational, --symmetry quarter",
            "--symmetry mirror, --symmetry diagonal",
        ],
    ),
    (
        "render -",
        &[
            "--number 1, --solution, --step 1, --title T, --pretty",
            TIMEOUT,
            READING,
            OUTPUT,
        ],
    ),
    (
        "book -",
        &[
            "--title T, --per-page 1, --per-page 2, --per-page 4, --per-page 6",
            "--paper a4, --paper Letter, -o out.pdf, --output out.pdf",
            TIMEOUT,
            READING,
            THREADS,
        ],
    ),
    (
        "compare",
        &[
            "--runs 2, --plot out.svg",
            SEARCH,
            PARAMETER,
            TIMEOUT,
            READING,
            THREADS,
            OUTPUT,
            REPORT,
        ],
    ),
];

const SUDOKU: &str = "1...\n..2.\n.3..\n...4\n";

#[track_caller]
fn assert_help_lists(name: &str, word: &str) {
    let help = command(&format!("{name} --help")).unwrap().stdout;
    let is_listed = |line: &str| {
        line.split_whitespace()
            .take(2)
            .any(|first| first.trim_end_matches(',') == word)
    };
    assert!(
        String::from_utf8(help).unwrap().lines().any(is_listed),
        "{name} {word}"
    );
}

#[test]
fn every_flag_is_listed_and_accepted() {
    let folder = tempfile::tempdir().unwrap();
    for (start, groups) in COMMANDS {
        let name = start.split(' ').next().unwrap();
        assert_help_lists("", name);
        assert_help_lists(name, "-h");
        for flag in groups.iter().flat_map(|group| group.split(", ")) {
            assert_help_lists(name, flag.split(' ').next().unwrap());
            let needs_seed = name == "generate" && !flag.starts_with("--seed");
            let seed = if needs_seed { "--seed 1" } else { "" };
            command(&format!("{start} {flag} {seed}"))
                .current_dir(&folder)
                .write_stdin(SUDOKU)
                .assert()
                .success();
        }
    }
    // The transcripts run these.
    for (name, word) in [
        ("", "enter"),
        ("", "-V"),
        ("enter", "--pretty"),
        ("enter", "--timeout"),
        ("count", "--param"),
    ] {
        assert_help_lists(name, word);
    }
}

#[test]
fn an_output_file_takes_the_place_of_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    for start in [
        "solve",
        "count",
        "check -",
        "convert --to json",
        "explain",
        "hint -",
        "grade",
        "generate kenken --seed 1",
        "render - --pretty",
    ] {
        let run = |more| {
            command(&format!("{start} {more}"))
                .current_dir(&folder)
                .write_stdin(KENKEN)
                .unwrap()
                .stdout
        };
        assert_eq!(run("-o out.txt"), b"");
        assert_eq!(
            fs::read(folder.path().join("out.txt")).unwrap(),
            run(""),
            "{start}"
        );
    }
}

#[test]
fn pictures_and_books_are_files_of_their_kind() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, start, part) in [
        ("render - -o a.svg", "<svg", ">24×<"),
        ("render - --title Monday -o b.svg", "<svg", ">Monday<"),
        ("render - -o c.pdf", "%PDF-", "%%EOF"),
        ("render - -o d.txt", "┏", "24×"),
        ("book - -o e.pdf", "%PDF-", "/MediaBox [0 0 595"),
        (
            "book - --paper letter -o f.pdf",
            "%PDF-",
            "/MediaBox [0 0 612 792]",
        ),
        (
            "compare --timeout 1e9 --algorithm dfs -o table --plot g.svg",
            "<svg",
            ">dfs",
        ),
    ] {
        command(arguments)
            .current_dir(&folder)
            .write_stdin(KENKEN)
            .assert()
            .success()
            .stdout("");
        let bytes = fs::read(folder.path().join(arguments.rsplit(' ').next().unwrap())).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert!(
            text.starts_with(start) && text.contains(part),
            "{arguments}"
        );
    }
}

#[test]
fn with_no_input_it_reads_puzzle_dat() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("puzzle.dat"), "2\n2.\n..\n").unwrap();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_kenken"))
        .current_dir(&folder)
        .stdin(std::process::Stdio::null())
        .output();
    assert_eq!(output.unwrap().stdout, b"2 1\n1 2\n");
}

#[test]
fn logs_statistics_and_messages_go_to_standard_error() {
    let answer = crate::kenken_solution().to_string();
    for (arguments, filter, stdout, parts) in [
        (
            "kenken.dat",
            "info",
            &*answer,
            &["loading kenken.dat", "Done @ "][..],
        ),
        (
            "kenken.dat",
            "kenken=info",
            &answer,
            &["loading kenken.dat", "Done @ "],
        ),
        ("kenken.dat --stats", "off", &answer, &["steps: "]),
        ("count -", "off", "", &["<stdin>:4:3: "]),
    ] {
        let output = command(arguments)
            .env("RUST_LOG", filter)
            .write_stdin("2\nAA\n..\nA & 3\n")
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.stdout, stdout.as_bytes(), "{arguments}");
        assert!(parts.iter().all(|part| stderr.contains(part)), "{stderr}");
    }
}

#[test]
fn generated_classic_sudokus_are_lines_that_grade_at_their_level() {
    let made = command("generate sudoku --difficulty medium --count 2 --seed 1")
        .unwrap()
        .stdout;
    let lengths: Vec<usize> = made.split(|&byte| byte == b'\n').map(<[u8]>::len).collect();
    assert_eq!(lengths, [81, 81, 0]);
    let grades = command("grade").write_stdin(made).unwrap().stdout;
    assert_eq!(
        String::from_utf8(grades)
            .unwrap()
            .matches(" medium ")
            .count(),
        2
    );
}
