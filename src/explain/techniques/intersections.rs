//! Locked candidates.

use crate::explain::account::Account;
use crate::explain::board::Board;
use crate::explain::finding::Finding;
use crate::grid::Mask;
use crate::technique::Technique;

pub(super) fn locked_candidates(board: &mut Board<'_>) -> Option<Finding> {
    if board.houses.len() == 2 * board.size {
        return None;
    }
    board.scan_houses(Technique::LockedCandidates, |board, house| {
        (0..board.size).find_map(|digit| locked(board, house, digit))
    })
}

fn locked(board: &Board<'_>, house: usize, digit: usize) -> Option<Finding> {
    let cells = board.cells_at(house, board.places(house, digit));
    let others = board.houses_of[cells.clone().next()?]
        .iter()
        .map(|&(other, _)| other as usize);
    let mut covering = others
        .filter(|&other| other != house && cells.clone().all(|cell| board.is_in(cell, other)));
    covering.find_map(|other| {
        let outside = board
            .cells_at(other, board.places(other, digit))
            .filter(|&cell| !board.is_in(cell, house));
        let rating = if house < 2 * board.size { 28 } else { 26 };
        let finding = Finding::removing(
            board,
            Technique::LockedCandidates,
            rating,
            outside.map(|cell| (cell, u64::only(digit))),
        )?;
        Some(finding.told(board, || {
            let name = if house < 2 * board.size {
                "Claiming"
            } else {
                "Pointing"
            };
            Account::new(format!(
                "the {} of {} is at {}, in {}",
                board.symbol(digit),
                board.house_name(house),
                board.either_cell(cells.clone()),
                board.house_name(other)
            ))
            .named(name)
            .with_places(board, house, digit)
            .in_house(other)
            .reaching(
                board.houses[other]
                    .cells
                    .iter()
                    .copied()
                    .filter(|&cell| !board.is_in(cell, house)),
                u64::only(digit),
            )
        }))
    })
}
