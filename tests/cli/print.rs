//! `render` and `book`.

use std::fs;

use crate::{command, finish, output};

#[test]
fn a_picture_has_the_clues_and_keeps_its_title_as_text() {
    let svg = finish(command("render puzzles/kenken4.dat --title").arg("<script>&\u{1}")).out;
    assert!(
        svg.contains(">12×</text>") && svg.contains("<title>&#60;script&#62;&#38;</title>"),
        "{svg}"
    );
    assert_eq!(
        output("render puzzles/kenken4.dat --solution", "")
            .matches("fill-entry")
            .count(),
        16
    );
    assert!(output("render puzzles/kenken4.dat --step 1", "").contains("stroke-struck"));
    assert_eq!(
        crate::run("render puzzles/kenken4.dat --step 999", "").status,
        2
    );
}

#[test]
fn a_book_has_its_pages_and_names_missing_characters() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.pdf");
    let book = |input: &str| {
        finish(
            command("book - --plain --per-page 6 --paper letter --title Zoë(数) -o")
                .arg(&path)
                .write_stdin(input),
        )
    };

    let made = book(&output("generate kenken --size 4 --count 13 --seed 1", ""));
    assert!(
        made.status == 0 && made.err.contains("lacks 数 (U+6570);"),
        "{}",
        made.err
    );
    let pdf = fs::read(&path).unwrap();
    let text = String::from_utf8_lossy(&pdf);
    assert!(text.matches("/MediaBox [0 0 612 792]").count() == 4 && text.contains("/FontFile2"));

    let refused = book("2\n..\n..\n");
    assert!(
        refused.status == 1
            && refused
                .err
                .contains("<stdin>:1: puzzle 1 cannot go in a book")
    );
    assert_eq!(fs::read(&path).unwrap(), pdf);
}

#[test]
fn a_numbered_puzzle_is_drawn_whatever_the_others_hold() {
    let line = |given: usize| format!("{given}{}\n", ".".repeat(80));
    let input = [
        line(1),
        line(2),
        line(3),
        line(4)[..70].to_owned() + "\n",
        line(5),
    ]
    .concat();
    for number in [1, 3, 5] {
        let drawn = output(&format!("render --number {number}"), &input);
        assert_eq!(drawn, output("render", &line(number)));
    }
    for (arguments, message) in [
        ("--number 4", "<stdin>:4:"),
        ("--number 6", "has 5 puzzles"),
        ("", "has 5 puzzles"),
    ] {
        let run = crate::run(&format!("render {arguments}"), &input);
        assert!(run.status == 2 && run.err.contains(message), "{}", run.err);
    }
}
