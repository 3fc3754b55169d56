//! Each technique on a position where it fires, and on a near miss where it must not.

use std::collections::BTreeSet;

use rand::SeedableRng;

use super::*;
use crate::constraint::samples;
use crate::grid::{Attempt, Cell, Mask};
use crate::model::brute_force::Rng;
use crate::puzzle::Puzzle;
use crate::solve::{Budget, Solver};
use crate::technique::Technique;

/// A board from `text`, with each listed cell narrowed to its values: `r1c1=12 r1c2=12`.
/// `5:r1=14` leaves the 5 of row 1 only in columns 1 and 4.
fn first_step(technique: Technique, text: &str, edits: &str) -> Option<String> {
    let puzzle: Puzzle = text.parse().unwrap();
    let mut board = Board::new(&puzzle);
    board.is_verbose = true;
    let digits = |text: &str| {
        text.bytes()
            .fold(0, |mask, byte| mask | u64::only(usize::from(byte - b'1')))
    };
    for (place, kept) in edits
        .split_whitespace()
        .map(|edit| edit.split_once('=').unwrap())
    {
        match place.split_once(":r") {
            Some((value, row)) => {
                (u64::all(board.size) & !digits(kept))
                    .digits()
                    .for_each(|column| {
                        board.remove(digits(row).lowest() * board.size + column, digits(value))
                    })
            }
            None => board.remove(Cell::parse(place).unwrap().index(board.size), !digits(kept)),
        }
    }
    let finding = techniques::find(technique, &mut board, &Budget::unlimited()).unwrap();
    finding.map(|finding| finding.to_step(&board).to_string())
}

fn four(rows: &str, rules: &str) -> String {
    format!(
        "4\n{}\n{rules}",
        format!("{rows:.<16}")
            .as_bytes()
            .chunks(4)
            .map(String::from_utf8_lossy)
            .collect::<Vec<_>>()
            .join("\n")
    )
}

#[test]
fn each_technique_fires_and_holds_back() {
    use Technique::*;
    let sudoku = || ".".repeat(81);
    let chain = "r1c1=12 r1c5=23 r5c5=34";
    let cases: Vec<(Technique, String, String, String, &str)> = [
        (
            HiddenSingle,
            sudoku(),
            "5:r1=4",
            "5:r1=45",
            "Row 1 has only one place left for 5, so r1c4 is 5.",
        ),
        (NakedSingle, sudoku(), "r2c3=7", "r2c3=78", "so r2c3 is 7."),
        (
            CageFillings,
            four("AA", "A + 4"),
            "",
            "r1c1=13 r1c2=13",
            "can only hold {1, 3}, so r1c1 and r1c2 cannot be 2 or 4.",
        ),
        (
            Inequality,
            four("", "greater r1c1 r1c2"),
            "",
            "r1c1=234 r1c2=123",
            "r1c1 cannot be 1 and r1c2 cannot be 4.",
        ),
        (
            Adjacency,
            four("", "adjacent r1c1 r1c2"),
            "r1c1=13",
            "",
            "so r1c2 cannot be 1 or 3.",
        ),
        (
            Towers,
            four("", "towers left 1 . . ."),
            "",
            "r1c1=4 r1c2=123 r1c3=123 r1c4=123",
            "r1c1 can only be 4",
        ),
        (
            OtherRule,
            four("", "region r1c1 r2c2"),
            "r1c1=2",
            "",
            "so r2c2 cannot be 2.",
        ),
        (
            CageInLine,
            four("AA", "A / 2"),
            "",
            "2:r1=12",
            "The 2÷ cage at r1c1 needs 2 in row 1, so r1c3 and r1c4 cannot be 2.",
        ),
        (
            LineInCage,
            four("AA", "A + 5"),
            "4:r1=12",
            "4:r1=123",
            "so r1c1 and r1c2 cannot be 2 or 3.",
        ),
        (
            LockedCandidates,
            sudoku(),
            "5:r1=12",
            "5:r1=14",
            "The 5 of row 1 must be in box 1",
        ),
        (
            NakedPair,
            sudoku(),
            "r1c1=12 r1c5=12",
            "r1c1=12 r1c5=13",
            "r1c1 and r1c5 hold 1 and 2",
        ),
        (
            HiddenPair,
            sudoku(),
            "1:r1=15 2:r1=15",
            "1:r1=15 2:r1=16",
            "r1c1 and r1c5 can only be 1 or 2.",
        ),
        (
            TowerOrders,
            four("", "towers left 2 . . ."),
            "r1c1=1",
            "r1c1=123 r1c2=124",
            "r1c2 can only be 4",
        ),
        (
            TwoCages,
            four("AABB", "A - 1\nB + 3"),
            "r1c3=12 r1c4=12",
            "r1c1=34 r1c2=34 r1c3=12 r1c4=12",
            "must leave a way to fill",
        ),
        (
            LineSum,
            four("AAA.", "A + 7"),
            "",
            "r1c4=3",
            "leaves 3 for r1c4, so r1c4 can only be 3.",
        ),
        (
            LineProduct,
            four("AAA.", "A * 12"),
            "",
            "r1c4=2",
            "leaves 2 for r1c4, so r1c4 can only be 2.",
        ),
        (
            Parity,
            four("AA..", "A - 1"),
            "r1c3=13",
            "",
            "leaves an even sum for r1c4",
        ),
        (
            XWing,
            sudoku(),
            "5:r1=14 5:r5=14",
            "5:r1=14 5:r5=15",
            "In rows 1 and 5, 5 fits only in columns 1 and 4",
        ),
        (
            NakedTriple,
            sudoku(),
            "r1c1=12 r1c4=23 r1c7=13",
            "r1c1=12 r1c4=23 r1c7=14",
            "hold 1, 2 and 3",
        ),
        (
            Swordfish,
            sudoku(),
            "5:r1=14 5:r4=47 5:r7=17",
            "5:r1=14 5:r4=47 5:r7=18",
            "columns 1, 4 and 7",
        ),
        (
            HiddenTriple,
            sudoku(),
            "1:r1=14 2:r1=47 3:r1=17",
            "1:r1=14 2:r1=47 3:r1=18",
            "1, 2 and 3 fit only in",
        ),
        (
            TurbotFish,
            sudoku(),
            "5:r1=14 5:r5=15",
            "5:r1=14 5:r5=178",
            "so r2c5 cannot be 5.",
        ),
        (
            XyWing,
            sudoku(),
            "r1c1=12 r1c5=13 r5c1=23",
            "r1c1=12 r1c5=13 r5c1=24",
            "so r5c5 cannot be 3.",
        ),
        (
            XyzWing,
            sudoku(),
            "r1c1=123 r1c5=13 r2c2=23",
            "r1c1=123 r1c5=13 r5c1=23",
            "so r1c2 and r1c3 cannot be 3.",
        ),
        (
            NakedQuad,
            sudoku(),
            "r1c1=12 r1c4=23 r1c7=34 r1c9=14",
            "r1c1=12 r1c4=23 r1c7=34 r1c9=15",
            "hold 1, 2, 3 and 4",
        ),
        (
            Jellyfish,
            sudoku(),
            "5:r1=14 5:r4=47 5:r7=79 5:r9=19",
            "5:r1=14 5:r4=47 5:r7=79 5:r9=29",
            "columns 1, 4, 7 and 9",
        ),
        (
            HiddenQuad,
            sudoku(),
            "1:r1=14 2:r1=47 3:r1=79 4:r1=19",
            "1:r1=14 2:r1=47 3:r1=79 4:r1=29",
            "1, 2, 3 and 4 fit only in",
        ),
        (
            SingleDigitChain,
            sudoku(),
            "5:r1=14 5:r4=47 5:r7=27",
            "5:r1=14 5:r4=47 5:r7=269",
            "cannot be 5.",
        ),
        (
            LargeWing,
            sudoku(),
            "r1c1=12 r1c4=23 r1c7=34 r5c1=14",
            "r1c1=12 r1c4=23 r1c7=34 r5c1=15",
            "so r5c7 cannot be 4.",
        ),
        (
            WWing,
            sudoku(),
            "r1c1=12 r5c5=12 1:r9=15",
            "r1c1=12 r5c5=12 1:r9=16",
            "so r1c5 and r5c1 cannot be 2.",
        ),
        (
            AlternatingChain,
            sudoku(),
            &format!("{chain} r5c2=41"),
            &format!("{chain} r5c2=45"),
            "cannot be 1.",
        ),
        (
            ForcingChain,
            sudoku(),
            &format!("{chain} r5c2=41"),
            &format!("{chain} r5c2=45"),
            "cannot be 1.",
        ),
    ]
    .into_iter()
    .map(|(technique, text, fires, holds, said)| {
        (technique, text, fires.to_owned(), holds.to_owned(), said)
    })
    .collect();

    let mut wrong = Vec::new();
    for (technique, text, fires, holds_back, said) in &cases {
        let [fired, held] = [fires, holds_back].map(|edits| first_step(*technique, text, edits));
        if !fired.as_ref().is_some_and(|step| step.contains(said)) || held.is_some() {
            wrong.push(format!(
                "{technique}: {fired:?}, and on the near miss {held:?}"
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let covered: Vec<Technique> = cases.iter().map(|case| case.0).chain([Cases]).collect();
    assert_eq!(covered, Technique::ALL);
}

#[test]
fn cases_are_split_only_where_the_solution_is_known() {
    let line = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    assert_eq!(first_step(Technique::Cases, line, ""), None);
    let steps = Solver::new().explain(&line.parse().unwrap()).unwrap();
    let split = steps
        .iter()
        .find(|step| step.technique() == Technique::Cases)
        .unwrap();
    assert!(split.to_string().contains("a split into cases"));
}

#[test]
fn every_step_through_a_mixture_of_rules_keeps_its_solution() {
    let mut rng = Rng::seed_from_u64(5);
    for number in 0..400 {
        let (puzzle, solution) = samples::unique_mixture(4 + number % 3, &mut rng);
        let mut open = BTreeSet::from_iter(puzzle.cells());
        open.retain(|&cell| puzzle.givens().all(|(given, _)| given != cell));
        let empty = Attempt::new(puzzle.size());
        for step in Solver::new().deductions(&puzzle, &empty).unwrap() {
            let step = step.unwrap();
            let is_sound = step
                .removed()
                .iter()
                .all(|&(cell, value)| solution[cell] != value)
                && (step.placed())
                    .is_none_or(|(cell, value)| solution[cell] == value && open.remove(&cell));
            assert!(is_sound, "{step} {puzzle:?}");
        }
        assert!(open.is_empty(), "{puzzle:?}");
    }
}
