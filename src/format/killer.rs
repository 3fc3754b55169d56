//! Killer Sudoku on one line: arrows, and SumoCue.

use std::collections::BTreeMap;

use super::error::{ParseError, quoted};
use super::piece::Claim;
use super::text_line::TextLine;
use crate::constraint::Region;
use crate::grid::Cell;
use crate::model::{Cage, Operator};
use crate::puzzle::Puzzle;

/// The rows and columns that an arrow moves by.
fn step(arrow: u8) -> Option<(isize, isize)> {
    let index = b"`^'<\0>,v.".iter().position(|&other| other == arrow)? as isize;
    Some((index / 3 - 1, index % 3 - 1))
}

fn sum(head: u8) -> Option<u32> {
    match head {
        b'a'..=b'j' => Some(u32::from(head - b'a') + 36),
        b'0'..=b'9' | b'A'..=b'Z' => char::from(head).to_digit(36),
        _ => None,
    }
}

pub(super) fn claim_arrows(line: &TextLine) -> Claim {
    let text = line.trimmed();
    let count = |wanted: &[u8]| text.bytes().filter(|byte| wanted.contains(byte)).count();
    if text.len() < 30
        || memchr::memchr2(b'<', b'>', text.as_bytes()).is_none()
        || count(b"^v") == 0
        || count(b"<>^v") < 10
    {
        Claim::NotMine
    } else if text.len() == 81 && !text.contains(' ') {
        Claim::Mine
    } else {
        Claim::Broken
    }
}

pub(super) fn parse_arrows(line: &TextLine) -> Result<Puzzle, ParseError> {
    let text = line.trimmed();
    if let Some(odd) =
        text.find(|c: char| !c.is_ascii() || step(c as u8).is_none() && sum(c as u8).is_none())
    {
        return Err(line.error_at(&text[odd..], "expected a sum or an arrow"));
    }
    if text.len() != 81 {
        return Err(line.error_at_end(format!(
            "expected 81 sums and arrows, but found {}",
            text.len()
        )));
    }
    let mut cages: BTreeMap<usize, (u32, Vec<Cell>)> = BTreeMap::new();
    for start in 0..81 {
        let (mut head, mut steps) = (start, 0);
        while let Some((down, across)) = step(text.as_bytes()[head]) {
            let next = Cell::new(
                (head / 9).wrapping_add_signed(down),
                (head % 9).wrapping_add_signed(across),
            );
            steps += 1;
            if !next.is_inside(9) || steps > 81 {
                let fault = if steps > 81 {
                    "is part of a loop"
                } else {
                    "points out of the grid"
                };
                return Err(line.error_at(
                    &text[head..],
                    format!("the arrow at {} {fault}", Cell::from_index(head, 9)),
                ));
            }
            head = next.index(9);
        }
        let sum = sum(text.as_bytes()[head]).unwrap_or(0);
        cages
            .entry(head)
            .or_insert((sum, Vec::new()))
            .1
            .push(Cell::from_index(start, 9));
    }
    Ok(killer(cages.into_values()))
}

pub(super) fn claim_sumocue(line: &TextLine) -> Claim {
    let text = line.trimmed();
    if is_sumocue(line) && text.ends_with(|last: char| last == ':' || last.is_ascii_digit()) {
        Claim::Mine
    } else if is_sumocue(line) || text.contains("k:") && text.matches(':').count() > 40 {
        Claim::Broken
    } else {
        Claim::NotMine
    }
}

fn is_sumocue(line: &TextLine) -> bool {
    ["3x3::k:", "3x3:d:k:"]
        .iter()
        .any(|start| line.trimmed().starts_with(start))
}

pub(super) fn parse_sumocue(line: &TextLine) -> Result<Puzzle, ParseError> {
    let Some((heading, cells)) = line.trimmed().split_once("k:").filter(|_| is_sumocue(line))
    else {
        return Err(line.error("expected `3x3::k:` or `3x3:d:k:`"));
    };
    let fields: Vec<&str> = cells.trim_end_matches(':').split(':').collect();
    if fields.len() != 81 {
        return Err(line.error_at_end(format!("expected 81 numbers, but found {}", fields.len())));
    }
    let mut cages: BTreeMap<usize, (u32, Vec<Cell>)> = BTreeMap::new();
    for (index, field) in fields.into_iter().enumerate() {
        let number: u32 = (field.parse()).map_err(|_| {
            line.error_at(field, format!("{} is not a cage's number", quoted(field)))
        })?;
        if number >= 256 {
            cages
                .entry(number as usize)
                .or_insert((number / 256, Vec::new()))
                .1
                .push(Cell::from_index(index, 9));
        }
    }
    let mut puzzle = killer(cages.into_values());
    if heading.contains('d') {
        puzzle.add_diagonals();
    }
    Ok(puzzle)
}

/// A cage with the sum 0 only keeps its cells different.
fn killer(cages: impl Iterator<Item = (u32, Vec<Cell>)>) -> Puzzle {
    let mut puzzle = Puzzle::new(9).expect("9 is a valid size");
    puzzle.add_boxes(3, 3).expect("3×3 boxes tile a 9×9 grid");
    for (sum, cells) in cages {
        let added = match sum {
            0 if cells.len() == 1 => Ok(()),
            0 => puzzle.add(Region::new(cells)),
            _ => puzzle.add(Cage::new(Operator::Add, sum, cells).distinct()),
        };
        added.expect("each cell is in the grid, and in one cage");
    }
    puzzle
}
