//! The last resorts: a forcing chain, or a search.

use crate::explain::account::{Account, Candidate};
use crate::explain::board::Board;
use crate::explain::finding::{Finding, Reading};
use crate::explain::trial::Trial;
use crate::grid::Mask;
use crate::solve::{Budget, GaveUp};
use crate::technique::Technique;

/// The most candidates to try, starting with the cells that have the fewest. A 9×9 has fewer.
const MAX_TRIALS: usize = 750;

/// The candidates that may be false, from the cells with the fewest.
fn suspects(board: &Board<'_>) -> Vec<(usize, usize)> {
    let mut cells = board.unfilled_cells();
    cells.sort_by_cached_key(|&cell| board.open[cell].len());
    let candidates = cells
        .into_iter()
        .flat_map(|cell| board.open[cell].digits().map(move |digit| (cell, digit)));
    candidates
        .filter(|&(cell, digit)| board.solution.get(cell) != Some(&digit))
        .take(MAX_TRIALS)
        .collect()
}

pub(super) fn shortest(board: &mut Board<'_>, budget: &Budget) -> Result<Option<Finding>, GaveUp> {
    board.refresh_clues();
    let (mut trial, mut best) = (Trial::new(board), None);
    for supposed in suspects(board) {
        budget.check_clock()?;
        let found =
            (trial.refutes(supposed)).then(|| (trial.length() + board.detour(supposed), supposed));
        best = best.into_iter().chain(found).min_by_key(|&(cost, _)| cost);
    }
    Ok(best.and_then(|(_, supposed)| refuted(board, supposed)))
}

pub(super) fn refuted(board: &Board<'_>, supposed @ (cell, digit): Candidate) -> Option<Finding> {
    let mut trial = Trial::new(board);
    (board.candidates(cell).contains(digit) && trial.refutes(supposed)).then_some(())?;
    let rating = (56 + (trial.length() as u128).saturating_pow(10).ilog2()).max(76);
    let finding = Finding::removing(
        board,
        Technique::ForcingChain,
        rating,
        [(cell, u64::only(digit))],
    )?;
    Some(finding.read_from(Reading::Trial(supposed)))
}

/// The search that showed the solution to be the only one has been through these cases.
pub(super) fn cases(board: &Board<'_>) -> Option<Finding> {
    let (cell, digit) = suspects(board)
        .into_iter()
        .next()
        .filter(|_| !board.solution.is_empty())?;
    let finding = Finding::removing(board, Technique::Cases, 95, [(cell, u64::only(digit))])?;
    Some(finding.told(board, || {
        let (cell, value) = (board.cell(cell), board.symbol(digit));
        Account::new(format!(
            "no technique decides this, but a search with {value} at {cell} fails in every case"
        ))
    }))
}
