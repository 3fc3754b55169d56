//! Each technique on a position where it fires, and on a near miss where it must not.

use std::collections::VecDeque;

use crate::explain::slice::Move;
use crate::explain::{Board, techniques, telling};
use crate::grid::{Cell, Mask};
use crate::puzzle::Puzzle;
use crate::solve::{Budget, Solver};
use crate::technique::Technique::{self, *};

const MANUAL: &str = include_str!("../../../docs/levels.md");

/// The first step of `technique` on an empty 4×4 or a 9×9 Sudoku with these `rules`, after the
/// `edits`. `r1c1=12` leaves a cell two values, `r1c1!2` fills it, and `5:r1=14` leaves the 5 of
/// row 1 only in columns 1 and 4.
fn first_step(technique: Technique, size: usize, rules: &str, edits: &str) -> Option<String> {
    let grid = format!("{}\n", ".".repeat(size)).repeat(size);
    let boxes = if size == 9 { ". B 3" } else { "" };
    let puzzle: Puzzle = format!("{size}\n{grid}{boxes}\n{rules}").parse().unwrap();
    let mut board = Board::new(&puzzle);
    board.is_explaining = true;
    let digits = |text: &str| {
        text.bytes()
            .fold(0, |mask, byte| mask | u64::only(usize::from(byte - b'1')))
    };
    for edit in edits.split_whitespace() {
        let (place, kept) = edit.split_once(['=', '!']).unwrap();
        let cell = Cell::parse(place).map(|cell| cell.index(size));
        match place.split_once(":r") {
            Some((value, row)) => (u64::all(size) & !digits(kept))
                .digits()
                .for_each(|column| {
                    board.remove(digits(row).lowest() * size + column, digits(value))
                }),
            None if edit.contains('!') => board.fill(cell.unwrap(), digits(kept).lowest()),
            None => board.remove(cell.unwrap(), !digits(kept)),
        }
    }
    let finding = techniques::find(technique, &mut board, &Budget::unlimited()).unwrap();
    let (wanted, finding) = (finding.as_ref()?.removed.clone(), finding?);
    let told = telling::next(&mut board, &mut VecDeque::from([Move { finding, wanted }]));
    Some(telling::to_step(&board, &told.unwrap()).to_string())
}

/// A technique, a size, rules, the edits on which it fires, and those on which it must not.
#[rustfmt::skip]
const CASES: &[(Technique, usize, &str, &str, &str)] = &[
    (HiddenSingle, 9, "", "5:r1=4", "5:r1=45"),
    (NakedSingle, 9, "", "r2c3=7", "r2c3=78"),
    (CageFillings, 4, "cage + 4 r1c1 r1c2", "", "r1c1=13 r1c2=13"),
    (Inequality, 4, "greater r1c1 r1c2", "r1c2=234", "r1c1=234 r1c2=123"),
    (Adjacency, 4, "adjacent r1c1 r1c2", "r1c1=13", ""),
    (Towers, 4, "towers left 3 . . .", "", "r1c1=1 r1c2=2 r1c3=4 r1c4=3"),
    (Thermometer, 9, "thermo r1c1 r1c2", "r1c1=456 r1c2=123456", "r1c1=456 r1c2=567"),
    (Arrow, 9, "arrow r1c1 r1c2 r1c3 r1c4", "r1c2=123456 r1c3=123456 r1c4=123456", "r1c1=6 r1c2=123 r1c3=123 r1c4=123"),
    (Whisper, 9, "whisper r1c1 r1c2 r1c3", "", "r1c1=12346789 r1c2=12346789 r1c3=12346789"),
    (Renban, 9, "renban r1c1 r1c2 r1c3", "r1c1=12", ""),
    (Dots, 9, "white r1c1 r1c2", "r1c1=248", ""),
    (OtherRule, 4, "palindrome r1c1 r1c2 r2c3", "r1c1=12", ""),
    (RuleOf45, 4, "cage + 7 r1c1 r1c2 r1c3", "", "r1c4!3"),
    (CageInLine, 4, "cage / 2 r1c1 r1c2", "", "2:r1=12"),
    (LineInCage, 4, "cage + 5 r1c1 r1c2", "4:r1=12", "4:r1=123"),
    (ForcedDigit, 9, "renban r1c1 r2c1 r3c1 r4c1 r5c1", "", "5:r6= 5:r7= 5:r8= 5:r9="),
    (LockedCandidates, 9, "", "5:r1=12", "5:r1=14"),
    (NakedPair, 9, "", "r1c1=12 r1c5=12", "r1c1=12 r1c5=13"),
    (HiddenPair, 9, "", "1:r1=15 2:r1=15", "1:r1=15 2:r1=16"),
    (TowerOrders, 4, "towers left 2 . . .", "r1c1!1", "r1c1=123 r1c2=124"),
    (TwoCages, 4, "cage - 1 r1c1 r1c2\ncage + 3 r1c3 r1c4", "r1c3=12 r1c4=12", "r1c1=34 r1c2=34 r1c3=12 r1c4=12"),
    (LineSum, 4, "cage + 3 r1c1 r1c2", "", "r1c3=34 r1c4=34"),
    (LineProduct, 4, "cage * 12 r1c1 r1c2 r1c3", "", "r1c4=2"),
    (Parity, 4, "cage - 1 r1c1 r1c2", "r1c3=13", ""),
    (XWing, 9, "", "5:r1=14 5:r5=14", "5:r1=14 5:r5=15"),
    (NakedTriple, 9, "", "r1c1=12 r1c4=23 r1c7=13", "r1c1=12 r1c4=23 r1c7=14"),
    (Swordfish, 9, "", "5:r1=14 5:r4=47 5:r7=17", "5:r1=14 5:r4=47 5:r7=18"),
    (HiddenTriple, 9, "", "1:r1=14 2:r1=47 3:r1=17", "1:r1=14 2:r1=47 3:r1=18"),
    (TurbotFish, 9, "", "5:r1=14 5:r5=15", "5:r1=14 5:r5=178"),
    (XyWing, 9, "", "r1c1=12 r1c5=13 r5c1=23", "r1c1=12 r1c5=13 r5c1=24"),
    (XyzWing, 9, "", "r1c1=123 r1c5=13 r2c2=23", "r1c1=123 r1c5=13 r5c1=23"),
    (NakedQuad, 9, "", "r1c1=12 r1c4=23 r1c7=34 r1c9=14", "r1c1=12 r1c4=23 r1c7=34 r1c9=15"),
    (Jellyfish, 9, "", "5:r1=14 5:r4=47 5:r7=79 5:r9=19", "5:r1=14 5:r4=47 5:r7=79 5:r9=29"),
    (HiddenQuad, 9, "", "1:r1=14 2:r1=47 3:r1=79 4:r1=19", "1:r1=14 2:r1=47 3:r1=79 4:r1=29"),
    (SingleDigitChain, 9, "", "5:r1=14 5:r4=47 5:r7=27", "5:r1=14 5:r4=47 5:r7=269"),
    (LargeWing, 9, "", "r1c1=12 r1c4=23 r1c7=34 r5c1=14", "r1c1=12 r1c4=23 r1c7=34 r5c1=15"),
    (WWing, 9, "", "r1c1=12 r5c5=12 1:r9=15", "r1c1=12 r5c5=12 1:r9=16"),
    (AlternatingChain, 9, "", "r1c1=12 r1c5=23 r5c5=34 r5c2=41", "r1c1=12 r1c5=23 r5c5=34 r5c2=45"),
    (ForcingChain, 9, "", "r1c1=12 r1c5=23 r5c5=34 r5c2=41", "r1c1=12 r1c5=23 r5c5=34 r5c2=45"),
];

#[test]
fn each_technique_fires_as_the_manual_shows_and_holds_back() {
    let mut wrong = Vec::new();
    for &(technique, size, rules, fires, holds_back) in CASES {
        let [fired, held] =
            [fires, holds_back].map(|edits| first_step(technique, size, rules, edits));
        let row = MANUAL
            .lines()
            .find(|row| row.starts_with(&format!("| `{technique}` |")));
        let is_shown = row
            .zip(fired.as_ref())
            .is_some_and(|(row, step)| row.ends_with(&format!("| {step} |")));
        if !is_shown || held.is_some() {
            wrong.push(format!(
                "{technique}: {fired:?}, and on the near miss {held:?}"
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let covered: Vec<Technique> = CASES.iter().map(|case| case.0).chain([Cases]).collect();
    assert_eq!(covered, Technique::ALL);
}

#[test]
fn chains_have_their_players_names() {
    let name = |edits: &str| first_step(TurbotFish, 9, "", edits).unwrap();
    assert!(name("5:r1=14 5:r5=15").starts_with("A Skyscraper:"));
    let column = "r1c1=1234 r4c1=1234 r5c1=1234 r6c1=1234 r3c1=1234 r8c1=1234 r9c1=1234";
    assert!(name(&format!("5:r1=27 {column}")).starts_with("A 2-String Kite:"));
}

#[test]
fn cases_are_split_only_where_the_solution_is_known() {
    let line = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    assert_eq!(first_step(Cases, 9, "", ""), None);
    let steps = Solver::new().explain(&line.parse().unwrap()).unwrap();
    let split = steps.iter().find(|step| step.technique() == Cases).unwrap();
    assert!(split.to_string().contains("fails in every case"));
}
