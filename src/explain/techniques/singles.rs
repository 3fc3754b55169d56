//! The ways in which a cell gets its value at a glance.

use crate::explain::account::{Account, Fact};
use crate::explain::board::Board;
use crate::explain::finding::Finding;
use crate::grid::Mask;
use crate::model::Primitive;
use crate::technique::Technique;

pub(super) fn hidden(board: &mut Board<'_>) -> Option<Finding> {
    board.scan_houses(Technique::HiddenSingle, |board, house| {
        let is_single = |places: u64| places != 0 && !places.has_choice();
        let digit = (0..board.size).find(|&digit| is_single(board.places(house, digit)))?;
        let cell = board.cells_at(house, board.places(house, digit)).next()?;
        let rating = if house < 2 * board.size { 15 } else { 12 };
        let finding = Finding::placing(Technique::HiddenSingle, rating, (cell, digit));
        Some(finding.told(board, || {
            let (name, value) = (board.house_name(house), board.symbol(digit));
            Account::new(format!("{name} has only one place left for {value}"))
                .with_places(board, house, digit)
        }))
    })
}

pub(super) fn naked(board: &Board<'_>) -> Option<Finding> {
    let is_single = |cell: &usize| board.candidates(*cell) != 0 && !board.open[*cell].has_choice();
    let cell = (0..board.open.len()).find(is_single)?;
    let finding = Finding::placing(
        Technique::NakedSingle,
        23,
        (cell, board.open[cell].lowest()),
    );
    Some(finding.told(board, || {
        Account::new(format!(
            "only one candidate is left at {}",
            board.cell(cell)
        ))
        .with_values(board, [cell])
    }))
}

pub(super) fn one_cell_cage(board: &Board<'_>, index: usize) -> Option<Finding> {
    let clue = &board.clues[index];
    let Primitive::Domain(_, digits) = clue.relation.primitive else {
        return None;
    };
    (clue.is_cage() && digits.len() == 1 && !board.is_filled[clue.cells[0]]).then_some(())?;
    let finding = Finding::placing(clue.technique, 10, (clue.cells[0], digits.lowest()));
    Some(finding.told(board, || {
        Account::new(format!("{} has one cell", board.clue_name(index))).with(Fact::Clue(index))
    }))
}
