//! What one clue allows, and what a cage means together with a line or another cage.

use std::collections::BTreeSet;

use crate::explain::board::Board;
use crate::explain::clue::{Clue, digits_in};
use crate::explain::finding::Finding;
use crate::grid::Mask;
use crate::model::Filling;
use crate::technique::Technique;
use crate::words::list;

/// Nobody compares more pairs of fillings than this.
const MAX_PAIRS: usize = 400;

/// A step is harder the more fillings there are to keep in mind.
fn load(clue: &Clue<'_>) -> u32 {
    clue.fillings
        .as_ref()
        .map_or(6, |fillings| fillings.len().max(1).ilog2().min(9))
}

/// Applies one clue. Of those that allow less than their cells hold, it takes the simplest.
pub(super) fn alone(board: &mut Board<'_>, technique: Technique) -> Option<Finding> {
    let reads = if technique == Technique::TowerOrders {
        Technique::Towers
    } else {
        technique
    };
    let uses_fillings = technique != Technique::Towers;
    loop {
        let mut simplest = None;
        for (index, clue) in board.clues.iter_mut().enumerate() {
            if clue.technique == reads && !clue.seen.by(technique) {
                if uses_fillings {
                    clue.refresh(&board.open, board.model.values);
                }
                let key = (clue.fillings.as_ref().map_or(usize::MAX, Vec::len), index);
                simplest = Some(simplest.map_or(key, |simplest| key.min(simplest)));
            }
        }
        let (_, index) = simplest?;
        if let Some(finding) = read_clue(board, index, technique, uses_fillings) {
            return Some(finding);
        }
        board.clues[index].seen.add(technique);
    }
}

fn read_clue(
    board: &Board<'_>,
    index: usize,
    technique: Technique,
    uses_fillings: bool,
) -> Option<Finding> {
    let clue = &board.clues[index];
    let listed = uses_fillings.then(|| clue.supported(|_| true)).flatten();
    let kept = listed.or_else(|| {
        clue.pruned(clue.masks(&board.open), board.model.values)
            .ok()
    })?;
    let rating = match technique {
        Technique::CageFillings => 15 + load(clue),
        Technique::TowerOrders => 36 + load(clue),
        Technique::Towers => 22,
        _ => 18,
    };
    let name = || board.clue_name(index);
    if let ([cell], [digit], true) = (&clue.cells[..], &kept[..], clue.is_cage()) {
        let finding = (!board.is_filled[*cell])
            .then(|| Finding::placing(technique, 10, *cell, digit.lowest()))?;
        return Some(
            finding
                .with_clue(board, index)
                .because(board, || format!("{} has one cell", name())),
        );
    }
    Some(
        Finding::keeping(board, technique, rating, index, &kept)?.because(
            board,
            || match technique {
                Technique::CageFillings => format!("{} {}", name(), describe_fillings(board, clue)),
                Technique::Inequality => format!(
                    "{} is greater than {}",
                    board.cell(clue.cells[0]),
                    board.cell(clue.cells[1])
                ),
                Technique::Towers => format!("{} limits the heights that it looks at", name()),
                Technique::TowerOrders => format!("only some orders of the line fit {}", name()),
                _ => format!("{} {}", name(), board.demand(index)),
            },
        ),
    )
}

fn describe_fillings(board: &Board<'_>, clue: &Clue<'_>) -> String {
    let Some(fillings) = &clue.fillings else {
        return "must still reach its target".to_owned();
    };
    let sorted = |filling: &Filling| {
        let mut digits = filling[..clue.cells.len()].to_vec();
        digits.sort_unstable();
        digits
    };
    let sets: BTreeSet<Vec<u8>> = fillings.iter().map(sorted).collect();
    let spell = |set: &Vec<u8>| {
        format!(
            "{{{}}}",
            set.iter()
                .map(|&digit| board.symbol(digit.into()))
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    match sets.len() {
        ..=4 => format!("can only hold {}", list(sets.iter().map(spell), "or")),
        count => format!("has {count} sets of values that still fit"),
    }
}

/// Each listed cage with each house that holds several of its cells, and which those are.
fn segments<'b>(board: &'b Board<'_>) -> impl Iterator<Item = (usize, &'b [Filling], usize, u8)> {
    let listed = board
        .clues
        .iter()
        .enumerate()
        .filter_map(|(index, clue)| Some((index, clue, clue.fillings.as_ref()?)));
    let open = listed.filter(|(_, _, fillings)| fillings.len() > 1);
    open.flat_map(|(index, clue, fillings)| {
        clue.segments
            .iter()
            .map(move |&(house, members)| (index, &fillings[..], house, members))
    })
}

pub(super) fn cage_in_line(board: &mut Board<'_>) -> Option<Finding> {
    board.refresh_clues();
    segments(board).find_map(|(index, fillings, house, members)| {
        let clue = &board.clues[index];
        let needed = fillings.iter().try_fold(u64::MAX, |needed, filling| {
            Some(needed & digits_in(filling, members)).filter(|&left| left != 0)
        })?;
        let outside = board.houses[house]
            .cells
            .iter()
            .filter(|cell| !clue.cells.contains(cell));
        let finding = Finding::removing(
            board,
            Technique::CageInLine,
            25 + load(clue),
            outside.map(|&cell| (cell, needed)),
        )?;
        let digits = finding
            .removed
            .iter()
            .fold(0, |all, (_, digits)| all | digits);
        Some(
            finding
                .with_clue(board, index)
                .with_houses([house])
                .because(board, || {
                    format!(
                        "{} needs {} in {}",
                        board.clue_name(index),
                        board.symbols(digits, "and"),
                        board.house_name(house)
                    )
                }),
        )
    })
}

pub(super) fn line_in_cage(board: &mut Board<'_>) -> Option<Finding> {
    board.refresh_clues();
    segments(board).find_map(|(index, _, house, members)| {
        let clue = &board.clues[index];
        let outside = board.houses[house]
            .cells
            .iter()
            .filter(|cell| !clue.cells.contains(cell));
        let confined = outside.fold(u64::all(board.size), |digits, &cell| {
            digits & !board.open[cell]
        });
        confined.digits().find_map(|digit| {
            let kept = clue.supported(|filling| digits_in(filling, members).contains(digit))?;
            let finding =
                Finding::keeping(board, Technique::LineInCage, 28 + load(clue), index, &kept)?;
            Some(finding.with_houses([house]).because(board, || {
                format!(
                    "{} has room for {} only in {}",
                    board.house_name(house),
                    board.symbol(digit),
                    board.clue_name(index)
                )
            }))
        })
    })
}

pub(super) fn two_cages(board: &mut Board<'_>) -> Option<Finding> {
    board.refresh_clues();
    let count = |index: usize| board.clues[index].fillings.as_ref().map_or(0, Vec::len);
    let mut open: Vec<usize> = (0..board.clues.len())
        .filter(|&index| board.clues[index].is_cage() && count(index) > 1)
        .collect();
    open.sort_by_cached_key(|&index| count(index));
    let pairs = open
        .iter()
        .flat_map(|&other| open.iter().map(move |&index| (index, other)));
    let mut pairs =
        pairs.filter(|&(index, other)| index != other && count(index) * count(other) <= MAX_PAIRS);
    pairs.find_map(|(index, other)| {
        let (clue, rival) = (&board.clues[index], &board.clues[other]);
        // For each cell, the cells of the other cage that it sees.
        let mut seen = [0; 8];
        for (seen, &cell) in seen.iter_mut().zip(clue.relation.cells()) {
            *seen = (rival.relation.cells().iter().rev()).fold(0, |bits, &other| {
                bits << 1 | u8::from(cell != other && board.model.are_peers(cell, other))
            });
        }
        (seen.iter().map(|cells| cells.count_ones()).sum::<u32>() > 1).then_some(())?;
        let clash = |a: &Filling, b: &Filling| {
            a.iter()
                .zip(seen)
                .any(|(&digit, cells)| digits_in(b, cells).contains(digit.into()))
        };
        let answers = rival.fillings.as_ref()?;
        let kept =
            clue.supported(|filling| answers.iter().any(|answer| !clash(filling, answer)))?;
        let finding = Finding::keeping(
            board,
            Technique::TwoCages,
            34 + load(clue) + load(rival),
            index,
            &kept,
        )?;
        Some(finding.with_clue(board, other).because(board, || {
            format!(
                "{} must leave a way to fill {}",
                board.clue_name(index),
                board.clue_name(other)
            )
        }))
    })
}
