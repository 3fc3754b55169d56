//! Each format that is read, and files as people really save them.

use kenken::{Format, Puzzle, Reader, Solver};

use crate::dat::{answer, assert_error};

/// Not symmetric, so a transposed reading shows.
const KENKEN: &str = "3\nAAB\nCDB\nCDD\nA / 3\nB - 1\nC + 5\nD * 2\n";
const KENKEN_ANSWER: &str = "1 3 2\n2 1 3\n3 2 1\n";

const SUDOKU: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

fn rows(row: impl Fn(usize, &str) -> String) -> String {
    (0..9)
        .map(|index| row(index, &SUDOKU[9 * index..][..9]) + "\n")
        .collect()
}

fn joined(row: &str, gap: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

#[track_caller]
fn assert_is_the_sudoku(text: impl AsRef<[u8]>) {
    let lines: Vec<_> = Reader::new(text.as_ref())
        .map(|puzzle| puzzle.map(|puzzle| puzzle.to_text(Format::Line).unwrap()))
        .collect();
    assert_eq!(
        lines,
        [Ok(format!("{SUDOKU}\n"))],
        "{}",
        String::from_utf8_lossy(text.as_ref())
    );
}

fn kenken_dialects() -> Vec<String> {
    let given = |text: &str| text.to_owned();
    vec![
        format!("{KENKEN}given r1c1 1"),
        given("3\nAAB\nCDB\nCDD\nA÷3\nB 1–\nC+5\nD 2X\nless r1c1 r1c2\n"),
        given("3,,\n1,3,B\nC,D,B\nC,D,D\n,,\nB,-,1\nC,+,5\nD,×,2\n"),
        given("3;;\n\"1\";\"3\";\"B\"\nC;D;B\nC;D;D\n\"B - 1\";;\nC + 5;;\nD * 2;;\n"),
        given("13b\ncdb\ncdd\n\nb: 1-\nc: 5+\nd: 2*\n"),
        given(".KK \"Monday\"\n13B\nCDB\nCDD\n\nB 1-\nC 5+\nD 2x\n"),
        given("3\nEAB\nCDB\nCDD\n3\n1-\n5+\n2*\n1\n"),
        given("# 1.\ne=1 a=3 b=1- c=5+ d=2x\ne a b\nc d b\nc d d\n# 1 3 2\n"),
        given("#kenken 3x3\nr1.1,r2.3,r3.1-\nr4.5+,r5.2*,r3\nr4,r5,r5\n"),
        given("# 3\n! 1 A1\n! 3 A2\n- 1 A3 B3\n+ 5 B1 C1\n* 2 B2 C2 C3\n"),
        given(
            "3\n[(0,0)] add 1\n[(0,1)] add 3\n[(0,2),(1,2)] sub 1\n[(1,0),(2,0)] add 5\n[(1,1),(2,1),(2,2)] mult 2\n",
        ),
        given(
            "3\n[(0,0)] '' 1\n[(0,1)] \"\" 3\n[(0,2),(1,2)] 'sub' 1\n[(1,0),(2,0)] \"add\" 5\n[(1,1),(2,1),(2,2)] '*' 2\n",
        ),
        given("3dk:1,a0,a1,0U,b1,\n"),
        given("# note\nsize=3\n+ 1 1,1\n+ 3 1,2\n- 1 1,3 2,3\n+ 5 2,1 3,1\nx 2 2,2 3,2 3,3\n"),
    ]
}

/// The same text as different programs save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str| text.encode_utf16().collect::<Vec<u16>>();
    let marked = format!("\u{feff}{text}");
    vec![
        text.into(),
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\u{85}").into(),
        text.replace('\n', "\u{2028}").into(),
        text.replace('\n', "\u{2029}").into(),
        text.replace('\n', "\u{b}").into(),
        text.replace('\n', "  \n").into(),
        text.replace(' ', "\u{a0}").into(),
        text.trim_end_matches('\n').into(),
        format!("{text}\n\n").into(),
        format!("Puzzle of the day\n{text}").into(),
        utf16(&marked)
            .into_iter()
            .flat_map(u16::to_le_bytes)
            .collect(),
        utf16(&marked)
            .into_iter()
            .flat_map(u16::to_be_bytes)
            .collect(),
        // Without a mark, only text that is mostly ASCII shows that it is UTF-16.
        utf16(if text.contains('─') { &marked } else { text })
            .into_iter()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ]
}

#[test]
fn every_kenken_dialect_however_it_is_saved() {
    for text in kenken_dialects() {
        for bytes in as_saved(&text) {
            assert_eq!(answer(bytes), KENKEN_ANSWER);
        }
        assert_eq!(answer(text.replace('\n', "\n\n")), KENKEN_ANSWER);
        let twice = format!("{text}\n{text}");
        assert_eq!(
            Reader::new(twice.as_bytes()).map(Result::unwrap).count(),
            2,
            "{text}"
        );
    }
    assert_eq!(
        answer(b"3\n1AB\nCDB\nCDD\nA = 3\nB \x96 1\nC + 5\nD \xd7 2\n"),
        KENKEN_ANSWER
    );
    assert_eq!(
        answer(kenken_dialects()[0].replace(' ', "\t")),
        KENKEN_ANSWER
    );
}

#[test]
fn every_sudoku_form_however_it_is_saved() {
    let solved =
        "987654321246173985351928746128537694634892157795461832519286473472319568863745219";
    let framed = |index: usize, row: &str| {
        let rule = if index.is_multiple_of(3) {
            "+-------+-------+-------+\n"
        } else {
            ""
        };
        format!(
            "{rule}| {} | {} | {} |",
            joined(&row[..3], " "),
            joined(&row[3..6], " "),
            joined(&row[6..], " ")
        )
    };
    let mut forms = vec![
        format!("{SUDOKU}\n"),
        format!("1\n{SUDOKU}\n"),
        format!("{}\n", SUDOKU.replace('.', " ")),
        format!("{}\n", SUDOKU.replace('.', "x")),
        format!("0af3 {SUDOKU}  7.2\n"),
        format!("{SUDOKU}:1:{solved}\n"),
        format!("id,solution,puzzle,clues\n7,{solved},{SUDOKU},17\n"),
        format!(
            "\"quizzes\";\"solutions\"\n\"{}\";\"{solved}\"\n",
            SUDOKU.replace('.', "0")
        ),
        format!(
            "#A me\n#D 2020\n{}+-------+-------+-------+\n",
            rows(framed)
        ),
        rows(framed)
            .replace('|', "│")
            .replace('-', "─")
            .replace('+', "┼"),
        rows(|_, row| row.replace('.', " ")),
        rows(|_, row| row.replace('.', " ").trim_end().to_owned()),
        rows(|_, row| joined(row, ",").replace('.', "")),
        rows(|_, row| joined(row, "\t").replace('.', "")),
        rows(|_, row| joined(row, ",").replace('.', "NA")),
        rows(|_, row| joined(row, " ").replace('.', "X")),
        rows(|_, row| joined(row, ",").replace('.', "X")),
        format!(
            ",,2,3,4,5,6,7,8,9\n{}",
            rows(|index, row| format!("{}.0,{}", index + 1, joined(row, ",")))
        ),
        format!(
            "    0   1   2   3   4   5   6   7   8\n{}",
            rows(|index, row| format!("{index} {}", joined(row, " ").replace('.', "NaN")))
        ),
    ];
    for blank in [".", "0", "_", "-", "*"] {
        forms.extend(
            ["", " ", ",", ";"].map(|gap| rows(|_, row| joined(row, gap).replace('.', blank))),
        );
    }
    for form in forms {
        as_saved(&form).into_iter().for_each(assert_is_the_sudoku);
    }
}

#[test]
fn a_sudoku_is_answered_in_its_own_letters() {
    let puzzle = include_str!("../../puzzles/sudoku16-letters.txt");
    for text in [
        puzzle.to_owned(),
        puzzle.replace(' ', ""),
        puzzle.replace([' ', '\n'], ""),
    ] {
        assert_eq!(
            answer(text),
            include_str!("../../puzzles/sudoku16-letters.answer")
        );
    }
    assert_eq!(
        Reader::new("1.....2..3.....4\n".repeat(16).as_bytes())
            .map(Result::unwrap)
            .count(),
        16
    );
}

#[test]
fn killers_and_pencil_marks() {
    let cage_at = |text: &str, index: usize| {
        let puzzle: Puzzle = text.parse().unwrap();
        let cage = puzzle
            .constraints()
            .filter_map(|rule| rule.downcast_ref::<kenken::Cage>())
            .nth(index)
            .unwrap();
        format!("{} {:?}", cage.target(), kenken::Constraint::cells(cage))
    };
    let arrows = format!("A<vj<<<<<^>7^`^^^^{}", "^".repeat(63));
    assert!(cage_at(&arrows, 0).starts_with("10 [r1c1, r1c2, r2c1, r3c1"));
    assert_error(&arrows.replacen('A', ">", 1), (1, 2), "loop");
    assert_eq!(
        cage_at(&format!("3x3::k:769:769:{}", "2:".repeat(79)), 0),
        "3 [r1c1, r1c2]"
    );

    let marks = |cell: char| "123456789".replace(|mark| cell != '.' && mark != cell, ".");
    assert_is_the_sudoku(SUDOKU.chars().map(marks).collect::<String>());
}

#[test]
fn a_doubt_is_an_error_that_names_the_way_out() {
    let titled = format!("202401011\n{}", rows(|_, row| row.to_owned()));
    assert_error(&titled, (1, 1), "`--from titled-grid`");
    let puzzle = Reader::new(titled.as_bytes())
        .format(Format::TitledGrid)
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(puzzle.to_text(Format::Line).unwrap().trim(), SUDOKU);

    let sparse = format!("12AB{}", ".".repeat(252));
    assert_error(&sparse, (1, 1), "`--symbols 0123456789ABCDEF`");
    assert_eq!(
        Reader::new(sparse.as_bytes())
            .symbols("0-9A-F")
            .next()
            .unwrap()
            .unwrap()
            .symbol(16),
        "F"
    );

    let trimmed = rows(|_, row| row.replace('.', " ").trim_end().to_owned());
    assert_error(&trimmed[1..], (1, 6), "there are 8, not 9");
    assert_error(
        "3\nAA.\n...\n...\nA -1\nvalues -1 to 1",
        (5, 1),
        "`A - 1` or `A ? -1`",
    );
    assert_error("9dx#123456", (1, 1), "seed cannot be decoded");
    assert_error("{\"version\":2}", (1, 1), "version 2");
}

#[test]
fn a_mistyped_rule_is_never_taken_for_a_title() {
    assert_error(&format!("{KENKEN}\nkiler\n{KENKEN}"), (10, 1), "`killer`");
    assert_error(
        &format!("{KENKEN}boxes 3\n{KENKEN}"),
        (9, 1),
        "no cell has the label",
    );
    let titled = format!("Puzzle 1\n{KENKEN}Puzzle 2\n{KENKEN}\nSunday special\n{KENKEN}");
    let titles: Vec<String> = Reader::new(titled.as_bytes())
        .map(|puzzle| puzzle.unwrap().title().unwrap().to_owned())
        .collect();
    assert_eq!(titles, ["Puzzle 1", "Puzzle 2", "Sunday special"]);
}

#[test]
fn a_damaged_first_puzzle_is_never_taken_for_a_title() {
    let id = "4:a_7a__a_aaba,d2s2m8m3d2a6a4s1";
    for damaged in [&SUDOKU[..50], &id.replace('_', " ")] {
        let text = format!("{damaged}\n{id}\n{}\n", id.replace(',', "; "));
        let read: Vec<bool> = Reader::new(text.as_bytes())
            .map(|puzzle| puzzle.is_ok())
            .collect();
        assert_eq!(read, [false, true, true], "{damaged}");
    }
    assert_is_the_sudoku(format!(
        "Nine chars,,,,,,,,\n,,,,,,,,\nid,puzzle\n1,{SUDOKU}\n"
    ));
    assert_is_the_sudoku(format!("```text\n{SUDOKU}\n```\n"));
}

#[test]
fn endless_input_is_refused_at_a_limit() {
    let error = Reader::new(std::io::repeat(b'1'))
        .next()
        .unwrap()
        .unwrap_err();
    assert!(error.message().contains("a line may have at most"));
    let error = format!("1\nA\n{}", "killer\n".repeat(60_000))
        .parse::<Puzzle>()
        .unwrap_err();
    assert!(error.message().contains("a puzzle may have at most"));
}

#[test]
fn every_example_has_one_solution() {
    let mut count = 0;
    for entry in std::fs::read_dir("puzzles").unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() != "answer" {
            for puzzle in Reader::new(std::fs::File::open(&path).unwrap()) {
                assert_eq!(
                    Solver::new().count(&puzzle.unwrap(), 2).count(),
                    1,
                    "{path:?}"
                );
                count += 1;
            }
        }
    }
    assert!(count > 20);
}

/// Stored files use words that a later version may take as keywords.
#[test]
fn the_name_of_a_variant_stays_a_title_and_a_label() {
    for word in ["thermo", "arrow", "whisper", "windoku", "sandwich", "sum"] {
        for title in [
            word.to_owned(),
            format!("{word} 2"),
            format!("{word}s, top 10"),
        ] {
            let text = format!("{title}\n{KENKEN}\n{title}\n{KENKEN}");
            let titles: Vec<String> = Reader::new(text.as_bytes())
                .map(|puzzle| puzzle.unwrap().title().unwrap().to_owned())
                .collect();
            assert_eq!(titles, [title.clone(), title]);
        }
        assert_eq!(answer(format!("2\n{word} .\n. .\n{word} 2")), "2 1\n1 2\n");
    }
}

#[test]
fn a_json_rule_has_each_of_its_fields_once_in_any_order() {
    let with = |rule: &str| format!("{{\"version\":1,\"size\":2,\"rules\":[\n{rule}\n]}}");
    for rule in [
        r#"{"type":"given","cell":"r1c1","value":2}"#,
        r#"{"value":2,"type":"given","cell":"r1c1"}"#,
        r#"["given","r1c1",2]"#,
    ] {
        assert_eq!(answer(with(rule)), "2 1\n1 2\n");
    }
    for (rule, column, cause) in [
        (r#"{"type":"less"}"#, 15, "unknown type `less`"),
        (r#"{"type":"given","cel":1}"#, 21, "unknown field `cel`"),
        (r#"{"cel":1,"type":"given"}"#, 24, "unknown field `cel`"),
        (
            r#"{"value":1,"type":"given","value":1}"#,
            33,
            "duplicate field `value`",
        ),
        (
            r#"{"type":"given","type":"given"}"#,
            22,
            "duplicate field `type`",
        ),
        (r#"{"type":"given","value":1}"#, 26, "missing field `cell`"),
        (r#"{"value":1}"#, 11, "missing field `type`"),
        (r#"{"type":"apart","cells":["r1c1"]}"#, 33, "two cells"),
    ] {
        assert_error(&with(rule), (2, column), cause);
    }
}
