//! `book`: its forms, its warnings and its refusals.

use std::fs;

use tempfile::TempDir;

use crate::{Run, command, finish};

/// Easy 4×4 Sudokus: one pattern, with its values in the order that `number` picks.
fn sudoku(number: usize) -> String {
    let mut values = vec![1, 2, 3, 4];
    let [a, b, c, d] =
        [4, 3, 2, 1].map(|left| values.remove(number / [1, 12, 4, 1][left - 1] % left));
    format!("{a}...\n..{b}.\n.{c}..\n...{d}\n\n")
}

struct Desk(TempDir);

impl Desk {
    /// The file `all` has this many puzzles.
    fn new(count: usize) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("all", String::from_iter((0..count).map(sudoku)));
        desk
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        finish(command(arguments).current_dir(&self.0))
    }

    /// The book of `all`, which must come without a message.
    #[track_caller]
    fn book(&self, options: &str) -> Vec<u8> {
        let run = self.run(&format!("book all -o book.pdf {options}"));
        assert_eq!((run.status, run.err.as_str()), (0, ""));
        self.read("book.pdf")
    }

    #[track_caller]
    fn refuses(&self, options: &str, status: i32, message: &str) {
        let run = self.run(&format!("book all -o refused.pdf {options}"));
        assert!(
            run.status == status && run.err.contains(message),
            "{}",
            run.err
        );
        assert!(!self.0.path().join("refused.pdf").exists());
    }
}

fn has(pdf: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(pdf).contains(text)
}

/// What each page paints. The stream of a page comes just before it.
fn pages(pdf: &[u8]) -> Vec<&[u8]> {
    let last_before = |end: usize, word: &[u8]| memchr::memmem::rfind(&pdf[..end], word).unwrap();
    let stream = |page| &pdf[last_before(page, b">>\nstream\n")..last_before(page, b"endstream")];
    memchr::memmem::find_iter(pdf, b"/MediaBox")
        .map(stream)
        .collect()
}

#[test]
fn a_paperback_has_its_size_fonts_and_bookmarks_and_is_reproducible() {
    let (desk, options) = (
        Desk::new(8),
        "--paper 6x9in --author Desk --isbn 978-0-00-000000-2",
    );
    let pdf = desk.book(options);
    for part in [
        "/MediaBox [0 0 432 648]",
        "/FontFile2",
        "/Author (Desk)",
        "/Title (Easy Sudoku)",
        "/Title (Puzzle 8)",
    ] {
        assert!(has(&pdf, part), "{part}");
    }
    assert_eq!(pdf, desk.book(options));
    assert!(has(&desk.book("--paper 152x229mm"), "[0 0 430.87 649.13]"));

    let run = desk.run("book all --press -o press.pdf");
    assert!(run.err.contains("bound with 24 to 828"), "{}", run.err);
    let pdf = desk.read("press.pdf");
    assert!(!has(&pdf, "/Outlines") && !has(&pdf, "/Info"));
}

#[test]
fn a_replacement_changes_only_its_page_and_that_of_its_answer() {
    let desk = Desk::new(20);
    desk.write("same", sudoku(23));

    desk.write("larger", "123456\n456123\n231564\n564231\n312645\n......\n");
    let before = desk.book("--paper 7x10in");
    for file in ["same", "larger"] {
        let after = desk.book(&format!("--paper 7x10in --replace 8={file}"));
        let (before, after) = (pages(&before), pages(&after));
        assert_eq!(before.len(), after.len());
        let changed = (1..=before.len()).filter(|page| before[page - 1] != after[page - 1]);
        assert_eq!(Vec::from_iter(changed), [8, 11], "{file}");
    }
}

#[test]
fn a_replacement_must_belong_where_it_goes() {
    let desk = Desk::new(3);
    desk.write("kenken", include_str!("../../puzzles/kenken4.dat"));
    desk.write("loose", "2\n..\n..\n");
    for (options, status, message) in [
        (
            "--replace 2=kenken",
            2,
            "KenKen, and the section is Easy Sudoku",
        ),
        (
            "--replace 2=kenken --worksheet",
            2,
            "needs the rules of KenKen",
        ),
        ("--replace 4=kenken", 2, "numbered from 1 to 3"),
        ("--replace 0=kenken", 2, "numbered from 1 to 3"),
        ("--replace 2=all", 2, "all has 3 puzzles"),
        (
            "--replace 2=loose",
            1,
            "loose:1: cannot replace puzzle 2: the puzzle is not unique",
        ),
        ("--replace kenken", 2, "as in 37=new.dat"),
    ] {
        desk.refuses(options, status, message);
    }
    assert_ne!(
        desk.book("--plain --replace 2=kenken"),
        desk.book("--plain")
    );
}

#[test]
fn answers_can_be_left_out_or_kept_apart() {
    let desk = Desk::new(4);
    let count = |options| pages(&desk.book(options)).len();
    assert_eq!([count("--plain"), count("--plain --no-answers")], [2, 1]);
    assert_eq!(count("--worksheet --answers key.pdf"), 1);
    assert!(has(&desk.read("key.pdf"), "/Title (Answers)"));
    assert!(has(&desk.book(""), "/Title (Answers)"));
    assert!(!has(&desk.book("--answers key.pdf"), "/Title (Answers)"));
    desk.refuses("--answers refused.pdf", 2, "are the same file");
}

#[test]
fn repeated_puzzles_and_answers_get_a_warning() {
    let desk = Desk::new(0);
    let square = |last: &str| format!("5\n12345\n23451\n34512\n45123\n{last}\n");
    let in_other_words = "4\n....\n..2.\n.3..\n...4\ngiven r1c1 1\n. B 2\n";
    let same_answer = "4\n12..\n..2.\n.3..\n...4\n. B 2\n";
    desk.write("a", sudoku(0));
    desk.write(
        "b",
        [
            in_other_words,
            same_answer,
            &square("....."),
            &square("5...."),
        ]
        .concat(),
    );
    let run = desk.run("book a b --plain -o book.pdf");
    assert_eq!(
        (run.status, run.err.as_str()),
        (
            0,
            "warning: puzzles 1 and 2 are the same\nwarning: puzzles 4 and 5 have the same answer\n"
        )
    );
}

#[test]
fn a_font_is_embedded_for_a_title() {
    let desk = Desk::new(1);
    desk.write("mono.ttf", dejavu::sans_mono::regular());
    assert!(has(
        &desk.book("--plain --font mono.ttf"),
        "+DejaVuSansMono"
    ));
    assert_eq!(
        desk.run("render all --title T --font mono.ttf -o one.pdf")
            .status,
        0
    );
    assert!(has(&desk.read("one.pdf"), "+DejaVuSansMono"));
    assert_eq!(desk.run("render all --font mono.ttf -o one.svg").status, 2);
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    let desk = Desk::new(1);
    for (options, message) in [
        ("--paper 6x9", "such as 6x9in"),
        ("--paper 6x9x2in", "such as 6x9in"),
        ("--paper 0x9in", "from 3.5 to 40 inches"),
        ("--paper 1e30xNaNmm", "from 3.5 to 40 inches"),
        ("--isbn 978-0-00-000000-3", "check digit"),
        ("--isbn none", "13 digits"),
        (
            "--font all",
            "cannot use all as a font: it is not a TrueType",
        ),
        ("--font absent.ttf", "cannot read absent.ttf"),
        ("--worksheet --author Desk", "cannot be used with"),
    ] {
        desk.refuses(options, 2, message);
    }
}
