//! The end of a step's sentence.

use crate::explain::account::Account;
use crate::explain::board::Board;
use crate::explain::finding::Finding;
use crate::grid::Mask;

pub(super) fn of(board: &Board<'_>, finding: &Finding, account: &Account) -> String {
    // Cells with the same wording go together.
    let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
    for &(cell, lost) in &finding.removed {
        let wording = wording(
            board,
            board.open[cell] & !lost,
            lost,
            account.is_about_bounds,
        );
        match groups.iter_mut().find(|(other, _)| *other == wording) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((wording, vec![cell])),
        }
    }
    let placed = finding.placed.iter().map(|&(cell, digit)| {
        let claim = format!("{} is {}", board.cell(cell), board.symbol(digit));
        let lost = board.open[cell] & !u64::only(digit);
        match account.is_about_losses && lost != 0 {
            true => format!("{claim}, not {}", board.symbols(lost, "or")),
            false => claim,
        }
    });
    let removed = groups
        .into_iter()
        .map(|(wording, cells)| format!("{} {wording}", board.cell_names(cells)));
    let clauses = Vec::from_iter(removed.chain(placed));
    // Each clause may have an "and" or an "or" of its own.
    clauses.join(if clauses.len() == 2 { ", and " } else { "; " })
}

fn wording(board: &Board<'_>, left: u64, lost: u64, is_about_bounds: bool) -> String {
    if is_about_bounds && lost.highest() < left.lowest() {
        format!("must be at least {}", board.symbol(left.lowest()))
    } else if is_about_bounds && lost.lowest() > left.highest() {
        format!("can be at most {}", board.symbol(left.highest()))
    } else if left.len() < lost.len() {
        format!("can only be {}", board.symbols(left, "or"))
    } else {
        format!("cannot be {}", board.symbols(lost, "or"))
    }
}
