//! Any one-line format in any wrapping, and the lines that must not be read in part.

use kenken::{Cell, Format, Puzzle, Reader};
use rand::seq::IndexedRandom;

use crate::dat::assert_error;
use crate::one_line::{MAKERS, rules_of};
use crate::random;

const SUDOKU: &str =
    "...4.28..9...8..56.5.....7.4........8..6.........3.6....4.69..1...1..395..3...7..";
const SOLVED: &str =
    "617452839942783156358916472465278913831694527729531648574369281286147395193825764";
const PIECES: &str =
    "111111222133331222134333255434666255444467275448967775888966675899999675888899775";
const KEEN: &str = "4:abaa_b_a_6a_,d2s1s2m24d2m4a6";

fn encoded(text: &str) -> String {
    let code = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(code).collect()
}

fn wrappings(text: &str) -> Vec<String> {
    let (json, link) = (serde_json::to_string(text).unwrap(), encoded(text));
    let field = format!("\"{}\"", text.replace('"', "\"\""));
    vec![
        text.to_owned(),
        format!("\"{text}\""),
        format!("'{text}',"),
        format!("“{text}”"),
        format!("`{text}`"),
        format!("{text} Monday"),
        format!("Monday {text}"),
        format!("puzzle = \"{text}\";"),
        format!("7,{field},easy"),
        format!("https://example.org/play?level=3&p={link}"),
        format!("<https://example.org/play#{link}>"),
        format!("Try [this](https://example.org/#v=1&puzzle={link}%0A)"),
        format!("id,puzzle,note\n#1,{field},\"two\nlines, \"\"quoted\"\"\"\n"),
        format!("sep=;\nPuzzle;Level\n{field};3\n"),
        format!("level\tquizzes\n3\t{field}\n"),
        format!("[{json}]"),
        format!("puzzles = [\n    {json},  # the first\n]\n"),
        format!("{{\"id\": 7, \"puzzle\": {json}}}"),
        format!("[\n  {{\n    \"puzzle\": {json},\n    \"level\": 3\n  }}\n]"),
        format!("id,puzzle\n1,https://example.org/?s={link}\n"),
    ]
}

fn read(text: &str) -> Vec<Result<Vec<String>, String>> {
    let rules =
        |puzzle: Result<Puzzle, _>| puzzle.as_ref().map(rules_of).map_err(ToString::to_string);
    Reader::new(text.as_bytes()).map(rules).collect()
}

#[test]
fn any_one_line_format_reads_back_from_any_wrapping() {
    for (seed, (_, make)) in (0..120).zip(MAKERS.iter().cycle()) {
        let sample = make(&mut random::seeded(seed));
        for text in wrappings(&sample.text) {
            assert_eq!(read(&text), [Ok(rules_of(&sample.puzzle))], "{text}");
        }
    }
}

#[test]
fn with_one_clue_character_changed_it_is_never_the_same_puzzle() {
    let others: Vec<char> = "0123456789.,:/_ axU\"".chars().collect();
    for (seed, (_, make)) in (0..600).zip(MAKERS.iter().cycle()) {
        let mut rng = random::seeded(seed);
        let sample = make(&mut rng);
        let clues: Vec<_> = sample
            .text
            .match_indices(|c| matches!(c, '1'..='9' | 'A'..='G'))
            .collect();
        let &(place, clue) = clues.choose(&mut rng).unwrap();
        let mut changed = sample.text.clone();
        while changed[place..].starts_with(clue) {
            changed.replace_range(place..=place, &others.choose(&mut rng).unwrap().to_string());
        }
        let same = Ok(rules_of(&sample.puzzle));
        for text in wrappings(&changed) {
            let read = read(&text);
            assert!(!read.is_empty() && !read.contains(&same), "{text}");
        }
    }
}

#[test]
fn a_field_that_could_be_a_clue_is_never_skipped() {
    assert_error(
        &format!("{SUDOKU} thermo:r1c1,r1c2"),
        (1, 90),
        "may be a clue",
    );
    assert_error(
        &format!("{SUDOKU} {}", &PIECES[1..]),
        (1, 83),
        "may be a clue",
    );
    assert_error(
        &format!("{} {SOLVED}", &SUDOKU[..50]),
        (1, 1),
        "damaged puzzle",
    );
    assert_error(
        &format!("{SUDOKU} {}", PIECES.replacen('1', "2", 1)),
        (1, 83),
        "not 10",
    );
    assert_error(
        &format!("{KEEN} {SUDOKU}"),
        (1, 32),
        "`--from tatham` reads one, and `--from line` the other",
    );
    assert_error(&format!("{KEEN} 0"), (1, 32), "the rest of the puzzle");
    assert_error(
        &format!("puzzle,cages\n{SUDOKU},\"[[3,0,1]]\""),
        (2, 1),
        "`cages` may hold further rules",
    );
    assert_error(
        &format!("https://example.org/jigsaw?bd={SUDOKU}"),
        (1, 21),
        "`jigsaw` suggests a variant",
    );

    let link = format!("https://example.org/{}", "eyJz".repeat(30));
    assert_error(&format!("{link} {SUDOKU}"), (1, 21), "no known format");

    let both = format!("{KEEN} {SUDOKU}");
    for (format, size) in [(Format::Tatham, 4), (Format::Line, 9)] {
        assert_eq!(
            Reader::new(both.as_bytes())
                .format(format)
                .only()
                .unwrap()
                .size(),
            size
        );
    }
}

#[test]
fn each_puzzle_on_a_line_is_read_and_a_solution_is_not() {
    let (sudoku, jigsaw) = (
        read(SUDOKU).remove(0),
        read(&format!("{SUDOKU}{PIECES}")).remove(0),
    );
    assert_ne!(sudoku, jigsaw);
    assert_eq!(
        read(&format!("{SUDOKU} {SUDOKU}")),
        [sudoku.clone(), sudoku.clone()]
    );
    assert_eq!(
        read(&format!("{KEEN} {KEEN}")),
        read(&format!("{KEEN}\n{KEEN}"))
    );
    for text in [
        format!("{SOLVED},{SUDOKU}"),
        format!("#1 {SUDOKU}"),
        format!("{SUDOKU} # start at r1c1"),
        format!("{SUDOKU} https://example.org/17"),
        format!("https://example.org/?bd={SUDOKU} {SOLVED}"),
        format!("https://example.org/about\n{SUDOKU}"),
        format!("#{SOLVED}\n{}", SUDOKU.replace('.', "#")),
    ] {
        assert_eq!(read(&text), std::slice::from_ref(&sudoku), "{text}");
    }
    assert_eq!(
        read(&format!("puzzle,regions\n{SUDOKU},{PIECES}")),
        [jigsaw]
    );
}

#[test]
fn a_link_is_read_or_refused_with_its_cause() {
    for link in ["sgtpuzzles:keen:", "https://example.org/js/keen.html#"] {
        assert_eq!(read(&format!("{link}{KEEN}")), read(KEEN));
    }
    assert_eq!(
        read("puzz.link/p?sudoku/4/4/1k2h3k4"),
        read("1.....2..3.....4")
    );
    let large: Puzzle = format!("https://puzz.link/p?sudoku/16/16/-10f{}t", "z".repeat(12))
        .parse()
        .unwrap();
    assert_eq!(
        Vec::from_iter(large.givens()),
        [(Cell::new(0, 0), 16), (Cell::new(0, 1), 15)]
    );

    assert_error("https://puzz.link/p?sudoku/4/4/1k2h3k", (1, 38), "found 15");
    assert_error("https://puzz.link/p?nurikabe/4/4/1u", (1, 21), "`nurikabe`");
    assert_error("sgtpuzzles:pattern:2x2:1/1/1/1", (1, 12), "`pattern`");
    assert_error("https://example.org/#v=3&puzzle=1", (1, 22), "version `3`");
    assert_error(
        &format!("https://example.org/{}", "eyJz".repeat(30)),
        (1, 21),
        "no known format",
    );
}

#[test]
fn a_grid_in_any_array() {
    let cells = |row: &str, blank: &str, gap: &str| {
        Vec::from_iter(row.chars().map(String::from))
            .join(gap)
            .replace('.', blank)
    };
    let rows = |row: &dyn Fn(&str) -> String, gap: &str| {
        Vec::from_iter((0..9).map(|index| row(&SUDOKU[9 * index..][..9]))).join(gap)
    };
    let mut arrays = vec![
        format!("[{}]", rows(&|row| format!("\"{row}\""), ", ")),
        format!(
            "grid = (\n{}\n)",
            rows(&|row| format!("    ({})", cells(row, "0", ", ")), ",\n")
        ),
        format!(
            "import numpy as np\na = np.array([{}], dtype=int)",
            rows(
                &|row| format!("[{}]", cells(row, "0", ",")),
                ",\n              "
            )
        ),
        format!(
            "[{}]",
            rows(&|row| format!("[{}]", cells(row, "0", " ")), "\n ")
        ),
        format!(
            "size = 9;\nstart = [| {} |];",
            rows(&|row| cells(row, "_", ", "), "\n  | ")
        ),
        format!(
            "{{\"board\": [{}]}}",
            rows(&|row| format!("[{}]", cells(row, "null", ",")), ",")
        ),
        format!("[\n  {}\n]", cells(SUDOKU, "0", ",\n  ")),
        rows(&|row| format!("[{}]", cells(row, "0", ", ")), ",\n"),
    ];
    for blank in ["0", ".", "_", "null", "None", "\"\"", "'.'"] {
        arrays.push(format!("[{}]", cells(SUDOKU, blank, ", ")));
        arrays.push(format!(
            "[{}]",
            rows(&|row| format!("[{}]", cells(row, blank, ",")), ",\n")
        ));
    }
    for array in arrays {
        assert_eq!(read(&array), read(SUDOKU), "{array}");
    }
    assert_error(
        "[[1,0,0,0],[0,0,2,0],[0,3,0],[0,0,0,4]]",
        (1, 22),
        "a row of 4 cells, but found 3",
    );
    assert_error(
        "[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]",
        (1, 1),
        "never closed",
    );
}

#[test]
fn a_table_holds_grids_or_a_single_column() {
    let grid = "4\nAABB\n....\n....\n....\nA + 3\nB + 7";
    assert_eq!(
        read(&format!("puzzle,level\n\"{grid}\",1\n{KEEN},2\n")),
        read(&format!("{grid}\n{KEEN}"))
    );
    let column = format!("puzzle\n{SUDOKU}\n\"{KEEN}\"\n");
    let sizes = Reader::new(column.as_bytes())
        .format(Format::Csv)
        .map(|puzzle| puzzle.unwrap().size());
    assert_eq!(Vec::from_iter(sizes), [9, 4]);
}

#[test]
fn a_saved_game_has_the_position_at_its_current_move() {
    let entries = |text: &str| {
        let puzzle: Puzzle = text.parse().unwrap();
        let attempt = puzzle.saved_attempt()?;
        assert_eq!(puzzle.read_attempt(text.as_bytes()).as_ref(), Ok(attempt));
        let is_entered = |&(cell, _): &(Cell, i32)| puzzle.givens().all(|(given, _)| given != cell);
        Some(Vec::from_iter(attempt.entries().filter(is_entered)))
    };
    let keen = |state: usize| {
        let moves =
            ["R1,0,2", "P0,0,3", "R0,3,4", "R1,0,0"].map(|text| format!("MOVE    :6:{text}\n"));
        format!(
            "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :4:Keen\nPARAMS  :3:6dn\nCPARAMS :3:4de\nDESC    :28:{}\nSTATEPOS:1:{state}\n{}",
            &KEEN[2..],
            moves.concat()
        )
    };
    assert_eq!(read(&keen(1)), read(KEEN));
    assert_eq!(entries(&keen(1)), None);
    assert_eq!(
        entries(&keen(4)),
        Some(vec![(Cell::new(0, 1), 2), (Cell::new(3, 0), 4)])
    );
    assert_eq!(entries(&keen(5)), Some(vec![(Cell::new(3, 0), 4)]));
    assert_error(
        &keen(1).replace("a6", "a"),
        (5, 13),
        "expected 28 characters",
    );

    let cell = |(index, digit)| match (index, digit) {
        (0, _) => "6|0|1|".to_owned(),
        (_, '.') => "0|17|1|".to_owned(),
        _ => format!("{digit}|0|0|"),
    };
    let data: String = SUDOKU.chars().enumerate().map(cell).collect();
    let xml = format!(
        "<opensudoku version=\"2\">\n<!-- <game data=\"1\"/> -->\n<game data=\"version: 3\n{data}\"/>\n</opensudoku>"
    );
    assert_eq!(read(&xml), read(SUDOKU));
    assert_eq!(entries(&xml), Some(vec![(Cell::new(0, 0), 6)]));
}

#[test]
fn a_field_beside_the_puzzle_is_skipped_only_if_it_adds_nothing() {
    let other = SUDOKU.replacen('4', ".", 1);
    let object = |field: &str| format!("{{\"puzzle\": \"{SUDOKU}\", {field}}}");
    for field in [
        "\"extra\": \"3=r1c1+r1c2\"",
        "\"diagonal\": true",
        "\"killerCages\": [[3]]",
        "\"type\": \"Anti-Knight\"",
    ] {
        assert_error(&object(field), (1, 13), "may hold further rules");
    }
    assert_error(
        &object(&format!("\"next\": [\"{other}\"]")),
        (1, 13),
        "may hold another puzzle",
    );
    assert_error(
        &format!("id,puzzle,solution\n1{SUDOKU},{SOLVED}"),
        (2, 165),
        "expected 3 fields",
    );
    assert_error(
        &format!("{SUDOKU} {}", &PIECES[..60]),
        (1, 83),
        "may be a clue",
    );
    for text in [
        object("\"diagonal\": false, \"type\": \"classic\", \"shape\": \"9x9\""),
        object(&format!("\"canonical\": \"{other}\"")),
        format!("{{'puzzle': '{SUDOKU}', 'rated': None}}"),
        format!(
            "{}/hard.txt:{SUDOKU} #{}",
            "/collections".repeat(6),
            "-".repeat(70)
        ),
        format!("12:30 on the train\n[code]{SUDOKU}[/code]"),
        format!(
            "{SUDOKU} https://example.org/?s={SUDOKU}&fbclid={}",
            "Iw4R".repeat(20)
        ),
    ] {
        assert_eq!(read(&text), read(SUDOKU), "{text}");
    }
    let [first, second] = [SUDOKU, &other].map(|cells| format!("https://example.org/?s={cells}"));
    for text in [
        format!("{first} {second}"),
        format!("{first},{second}"),
        format!("{first} {other}"),
    ] {
        assert_eq!(read(&text), read(&format!("{SUDOKU}\n{other}")), "{text}");
    }
}

#[test]
fn our_link_opens_whole_or_not_at_all() {
    let text = "4\nAAAA\n....\n....\nBB..\nA + 10\nB * 12\ntitle Zoë_1\n";
    let link = "https://example.org/#v=2&check=9de20a91&puzzle=4%0AAAAA%0A....%0A....%0ABB..%0AA+%2B+10%0AB+%2A+12%0Atitle+Zo%C3%AB%5F1%0A";
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!(puzzle.page_link("https://example.org/").unwrap(), link);
    for whole in [link.to_owned(), format!("Try {link}.")] {
        let opened: Puzzle = whole.parse().unwrap();
        assert_eq!(opened.to_text(Format::Dat).unwrap(), text);
    }
    for end in 0..link.len() {
        assert!(link[..end].parse::<Puzzle>().is_err(), "{}", &link[..end]);
    }
    assert_error(&link.replace("+10", "+1"), (1, 22), "cut short or changed");
}
