//! Every entry of the registry, through every writer.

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
        assert!(*keyword == keyword.to_lowercase());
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
        let label = keyword.trim_end_matches(['+', '-']);
        for clue in [" + 3", " 3", " 3+", " ? 3", "+3", "+ 3", "- 1"] {
            let puzzle = read(&format!("2\n{label} {label}\n. .\n{label}{clue}"));
            assert!(
                matches!(&stated(&puzzle)[..], [cage] if cage.is(&CAGE)),
                "{keyword} {clue}"
            );
        }
    }
}
