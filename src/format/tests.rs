//! Every entry of the registry, through every writer and in the docs.

use super::Format;
use super::statements::statements;
use crate::constraint::{Argument, CAGE, Entry, FieldKind, Formats, REGISTRY, Statement, samples};
use crate::puzzle::Puzzle;

/// A cage in a cage grid has its cells in reading order.
fn stated(puzzle: &Puzzle) -> Vec<Statement> {
    let mut all = Vec::new();
    for statement in statements(puzzle).unwrap() {
        let mut statement = Statement::clone(&statement);
        if statement.is(&CAGE) {
            let mut cells = statement.cells("cells").to_vec();
            cells.sort_unstable();
            statement.set("cells", Argument::Cells(cells));
        }
        all.push(statement);
    }
    all
}

fn read(text: &str) -> Puzzle {
    (text.parse()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn every_entry_has_a_shape_that_the_formats_can_hold() {
    for (index, entry) in REGISTRY.iter().enumerate() {
        let Entry {
            keyword, fields, ..
        } = entry;
        assert!(keyword.len() > 1 && *keyword == keyword.to_lowercase());
        assert!(
            REGISTRY[..index]
                .iter()
                .all(|other| other.keyword != *keyword),
            "{keyword}"
        );
        let starts_example = entry.example.split(' ').next() == Some(keyword);
        assert_eq!(starts_example, entry.formats != Formats::Json, "{keyword}");
        let kinds: Vec<FieldKind> = fields.iter().map(|&(_, kind)| kind).collect();
        let is_outside = matches!(
            kinds[..],
            [
                ..,
                FieldKind::Side,
                FieldKind::Line,
                FieldKind::Number | FieldKind::Count
            ]
        );
        assert_eq!(kinds.contains(&FieldKind::Line), is_outside, "{keyword}");
    }
}

#[test]
fn dat_and_json_keep_every_rule_as_it_was_stated() {
    for entry in REGISTRY {
        for (number, mut puzzle) in samples::puzzles(entry).into_iter().enumerate() {
            if number % 4 == 1 {
                (puzzle.set_symbols(&"x+3=rB?1w"[..puzzle.size()])).unwrap();
            }
            for format in [Format::Dat, Format::Json] {
                let text = puzzle.to_text(format).unwrap();
                let copy = read(&text);
                assert_eq!(stated(&copy), stated(&puzzle), "{text}");
                assert_eq!(copy.to_text(format).unwrap(), text);
            }
        }
    }
}

#[test]
fn the_other_formats_hold_a_rule_or_refuse_it_by_name() {
    for entry in REGISTRY {
        let mut puzzles = samples::puzzles(entry);
        puzzles.retain(|puzzle| puzzle.size() == 4 && puzzle.value_set().is_one_to_n());
        assert!(!puzzles.is_empty(), "{}", entry.keyword);
        for mut puzzle in puzzles {
            let refusal = statements(&puzzle).unwrap()[0].refusal();
            assert!(
                !refusal.obstacle().contains("custom"),
                "`{}` needs `describe`",
                entry.keyword
            );
            if puzzle.constraints().len() == 1 {
                puzzle.add_boxes(2, 2).unwrap();
            }
            for format in [Format::Line, Format::Grid, Format::Tatham] {
                match puzzle.to_text(format) {
                    Ok(text) => {
                        let counts = [&read(&text), &puzzle].map(|of| of.constraints().len());
                        assert_eq!(counts[0], counts[1], "{text}");
                    }
                    // A game has limits of its own, which may come first.
                    Err(_) if format == Format::Tatham => {}
                    Err(error) => assert_eq!(error, refusal),
                }
            }
        }
    }
}

#[test]
fn a_keyword_may_be_a_label() {
    for Entry { keyword, .. } in REGISTRY {
        for clue in ["+ 3", "3", "3+", "? 3"] {
            let puzzle = read(&format!("2\n{keyword} {keyword}\n. .\n{keyword} {clue}"));
            assert!(
                matches!(&stated(&puzzle)[..], [cage] if cage.is(&CAGE)),
                "{keyword} {clue}"
            );
        }
    }
}

fn row_in_docs(entry: &Entry) -> String {
    let fields: Vec<String> = (entry.fields.iter().map(|(name, _)| format!("`{name}`"))).collect();
    let json = match entry.formats {
        Formats::Dat => String::new(),
        _ if fields.is_empty() => format!("`{}` ", entry.keyword),
        _ => format!("`{}`: {} ", entry.keyword, fields.join(", ")),
    };
    format!("| `{}` | {json}| {}. |", entry.example, entry.meaning)
}

#[test]
fn the_docs_have_a_row_for_each_entry() {
    let docs = include_str!("../../docs/formats.md").lines();
    let rows: Vec<&str> = docs
        .skip_while(|line| !line.starts_with("| Line | JSON"))
        .skip(2)
        .take_while(|line| line.starts_with('|'))
        .collect();
    let expected: Vec<String> = REGISTRY.iter().map(|entry| row_in_docs(entry)).collect();
    for row in &expected {
        assert!(
            rows.contains(&row.as_str()),
            "docs/formats.md needs the row\n{row}"
        );
    }
    assert_eq!(
        rows.len(),
        expected.len(),
        "docs/formats.md has a row too many"
    );
}
