//! What one clue allows by itself, and the digits that it must hold.

use super::singles;
use crate::explain::board::Board;
use crate::explain::clue::{Masks, digits_in};
use crate::explain::equation::Equation;
use crate::explain::finding::{Finding, Reading};
use crate::grid::Mask;
use crate::model::Primitive;
use crate::technique::Technique;

/// Applies one clue. Of those that allow less than their cells hold, it takes the simplest.
pub(super) fn alone(board: &mut Board<'_>, technique: Technique) -> Option<Finding> {
    let reads = match technique {
        Technique::TowerOrders => Technique::Towers,
        _ => technique,
    };
    board.readers.contains(reads).then_some(())?;
    loop {
        let mut simplest = None;
        for (index, clue) in board.clues.iter_mut().enumerate() {
            if clue.technique == reads && !clue.seen.contains(technique) {
                if technique != Technique::Towers {
                    clue.refresh(&board.open, board.model.values);
                }
                let key = (clue.fillings.as_ref().map_or(usize::MAX, Vec::len), index);
                simplest = Some(simplest.map_or(key, |simplest| key.min(simplest)));
            }
        }
        let (_, index) = simplest?;
        let finding =
            singles::one_cell_cage(board, index).or_else(|| read(board, index, technique));
        if finding.is_some() {
            return finding;
        }
        board.clues[index].seen.add(technique);
    }
}

pub(super) fn read(board: &Board<'_>, index: usize, technique: Technique) -> Option<Finding> {
    let clue = &board.clues[index];
    let listed = (technique != Technique::Towers).then(|| clue.supported(|_| true));
    let kept = listed.flatten().or_else(|| bounded(board, index))?;
    let rating = match technique {
        Technique::CageFillings => 15 + clue.load(),
        Technique::TowerOrders => 36 + clue.load(),
        Technique::Towers => 22,
        _ => 18,
    };
    Some(Finding::keeping(board, technique, rating, index, &kept)?.read_from(Reading::Clue(index)))
}

/// What is left to a clue that has too many fillings to list.
fn bounded(board: &Board<'_>, index: usize) -> Option<Masks> {
    let clue = &board.clues[index];
    let mut kept = (clue.pruned(clue.masks(&board.open), board.model.values)).ok()?;
    if let Some(equation) = Equation::of(board, index) {
        let within = equation.kept(board, &clue.cells);
        kept.iter_mut()
            .zip(within)
            .for_each(|(kept, within)| *kept &= within);
    }
    Some(kept)
}

pub(super) fn forced_digit(board: &mut Board<'_>) -> Option<Finding> {
    for index in 0..board.clues.len() {
        let clue = &mut board.clues[index];
        let may_force = matches!(
            clue.relation.primitive,
            Primitive::Combination(_) | Primitive::Count(_) | Primitive::Linear(_)
        );
        if may_force && !clue.seen.contains(Technique::ForcedDigit) {
            clue.refresh(&board.open, board.model.values);
            if let Some(finding) = (0..board.size).find_map(|digit| forced(board, index, digit)) {
                return Some(finding);
            }
            board.clues[index].seen.add(Technique::ForcedDigit);
        }
    }
    None
}

/// If a clue cannot do without `digit`, a cell that sees all its places there does not hold it.
pub(super) fn forced(board: &Board<'_>, index: usize, digit: usize) -> Option<Finding> {
    let clue = &board.clues[index];
    let holders = board.holders(index, digit);
    (!holders.is_empty()).then_some(())?;
    let losses = board
        .common_rivals(&holders, digit)
        .map(|cell| (cell, u64::only(digit)));
    let finding = Finding::removing(board, Technique::ForcedDigit, 28, losses)?;
    let is_forced = match &clue.fillings {
        Some(fillings) => {
            let members = u64::all(clue.cells.len()) as u8;
            fillings
                .iter()
                .all(|filling| digits_in(filling, members).contains(digit))
        }
        None => {
            let without = clue
                .cells
                .iter()
                .map(|&cell| board.open[cell] & !u64::only(digit));
            clue.pruned(without.collect(), board.model.values).is_err()
        }
    };
    is_forced.then(|| finding.read_from(Reading::ForcedDigit { clue: index, digit }))
}
