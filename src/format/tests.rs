//! Every entry of the registry, through every writer.

use std::collections::BTreeSet;

use rand::SeedableRng;

use super::Format;
use super::statements::statements;
use crate::constraint::{Argument, CAGE, Entry, FieldKind, Formats, REGISTRY, Statement, samples};
use crate::model::brute_force::Rng;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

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
        // The grammar reads `index 3` as `inde x 3`.
        if label.len() > 1 && label.ends_with('x') {
            continue;
        }
        for clue in [" + 3", " 3", " 3+", " ? 3", "+3", "+ 3", "- 1"] {
            let puzzle = read(&format!("2\n{label} {label}\n. .\n{label}{clue}"));
            assert!(
                matches!(&stated(&puzzle)[..], [cage] if cage.is(&CAGE)),
                "{keyword} {clue}"
            );
        }
    }
}

#[test]
fn a_link_has_the_same_solutions_or_is_refused_by_name() {
    let mut rng = Rng::seed_from_u64(4);
    let alone = REGISTRY.iter().flat_map(|entry| samples::puzzles(entry));
    let mixed = (0..600).map(|_| samples::mixture(4, &mut rng));
    let mut puzzles: Vec<Puzzle> = alone.step_by(3).chain(mixed).collect();
    puzzles.retain(|puzzle| puzzle.size() <= 4 && puzzle.value_set().is_one_to_n());
    let solutions = |puzzle: &Puzzle| {
        let all = Solver::new().solutions(puzzle);
        BTreeSet::from_iter(all.map(|solution| solution.unwrap().values().to_vec()))
    };
    let mut written = [0; 4];
    for (number, puzzle) in puzzles.iter().enumerate() {
        let formats = [
            Format::Iss,
            Format::Fpuzzles,
            Format::IssLink,
            Format::SudokuPad,
        ];
        for (place, format) in formats.into_iter().enumerate().skip(number % 2 * 2).take(2) {
            match puzzle.to_text(format) {
                Ok(text) => {
                    let copy = read(&text);
                    assert_eq!(copy.warnings().next(), None, "{text}");
                    let dat = puzzle.to_text(Format::Dat).unwrap();
                    assert!(solutions(&copy) == solutions(puzzle), "{dat}{text}");
                    written[place] += 1;
                }
                Err(error) => assert!(!error.obstacle().contains("custom"), "{error}"),
            }
        }
    }
    assert!(
        written.iter().all(|count| 6 * count > puzzles.len()),
        "{written:?} of {}",
        puzzles.len()
    );
}
