//! The two ways in which a cell gets its value.

use crate::explain::board::Board;
use crate::explain::finding::Finding;
use crate::grid::Mask;
use crate::technique::Technique;

pub(super) fn hidden(board: &mut Board<'_>) -> Option<Finding> {
    board.scan_houses(Technique::HiddenSingle, |board, house| {
        let is_single = |places: u64| places != 0 && !places.has_choice();
        let digit = (0..board.size).find(|&digit| is_single(board.places(house, digit)))?;
        let cell = board.cells_at(house, board.places(house, digit)).next()?;
        let rating = if house < 2 * board.size { 15 } else { 12 };
        let finding = Finding::placing(Technique::HiddenSingle, rating, cell, digit);
        Some(
            finding
                .with_cells([cell])
                .with_houses([house])
                .because(board, || {
                    format!(
                        "{} has only one place left for {}",
                        board.house_name(house),
                        board.symbol(digit)
                    )
                }),
        )
    })
}

pub(super) fn naked(board: &Board<'_>) -> Option<Finding> {
    let is_single = |cell: &usize| board.candidates(*cell) != 0 && !board.open[*cell].has_choice();
    let cell = (0..board.open.len()).find(is_single)?;
    let finding = Finding::placing(Technique::NakedSingle, 23, cell, board.open[cell].lowest());
    Some(finding.with_cells([cell]).because(board, || {
        format!("every other value is ruled out at {}", board.cell(cell))
    }))
}
