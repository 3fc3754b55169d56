//! The techniques. Each looks at a board, and returns its first finding without applying it.

mod cages;
mod chain_account;
mod chains;
mod clues;
mod forcing;
pub(super) mod innies;
mod intersections;
mod sets;
mod singles;
pub(super) mod totals;
mod wings;

use super::board::Board;
use super::finding::{Finding, Reading};
use super::trial::Trial;
use crate::grid::Mask;
use crate::solve::{Budget, GaveUp};
use crate::technique::Technique;

pub(super) fn find(
    technique: Technique,
    board: &mut Board<'_>,
    budget: &Budget,
) -> Result<Option<Finding>, GaveUp> {
    use Technique::*;
    Ok(match technique {
        HiddenSingle => singles::hidden(board),
        NakedSingle => singles::naked(board),
        CageFillings | Inequality | Adjacency | Towers | Thermometer | Arrow | Whisper | Renban
        | Dots | OtherRule | TowerOrders => clues::alone(board, technique),
        RuleOf45 => innies::one_cell(board, technique),
        ForcedDigit => clues::forced_digit(board),
        CageInLine => cages::cage_in_line(board),
        LineInCage => cages::line_in_cage(board),
        TwoCages => cages::two_cages(board),
        LockedCandidates => intersections::locked_candidates(board),
        NakedPair => sets::naked(board, technique, 2),
        NakedTriple => sets::naked(board, technique, 3),
        NakedQuad => sets::naked(board, technique, 4),
        HiddenPair => sets::hidden(board, technique, 2),
        HiddenTriple => sets::hidden(board, technique, 3),
        HiddenQuad => sets::hidden(board, technique, 4),
        XWing => sets::fish(board, technique, 2),
        Swordfish => sets::fish(board, technique, 3),
        Jellyfish => sets::fish(board, technique, 4),
        LineSum | LineProduct | Parity => totals::find(board, technique),
        XyWing | XyzWing => wings::xy(board, technique),
        LargeWing => wings::large(board),
        WWing => wings::w(board),
        TurbotFish | SingleDigitChain | AlternatingChain => {
            chains::shortest(board, technique, budget)?
        }
        ForcingChain => forcing::shortest(board, budget)?,
        Cases => forcing::cases(board),
    })
}

/// A cell that can be filled with no elimination first.
pub(super) fn single(board: &mut Board<'_>) -> Option<Finding> {
    ((0..board.clues.len()).find_map(|clue| singles::one_cell_cage(board, clue)))
        .or_else(|| singles::hidden(board))
        .or_else(|| singles::naked(board))
}

/// What `technique` finds now in the place of an earlier `reading`.
pub(super) fn read_again(
    technique: Technique,
    reading: Reading,
    board: &mut Board<'_>,
) -> Option<Finding> {
    board.refresh_clues();
    match reading {
        Reading::Clue(clue) => clues::read(board, clue, technique),
        Reading::ForcedDigit { clue, digit } => clues::forced(board, clue, digit),
        Reading::CageInLine { clue, house } => cages::needed_in(board, clue, house),
        Reading::LineInCage { clue, house, digit } => cages::confined(board, clue, house, digit),
        Reading::TwoCages { clue, rival } => cages::clashing(board, clue, rival),
        Reading::Totals { first, count, cell } => {
            totals::Area::new(board, technique, first..first + count).narrow(Some(cell))
        }
        Reading::Trial(supposed) => forcing::refuted(board, supposed),
    }
}

/// The candidates whose absence a `reading` may rest on.
pub(super) fn scope(reading: Reading, board: &Board<'_>) -> Vec<(usize, u64)> {
    let whole = |clue: usize| board.clues[clue].cells.iter().map(|&cell| (cell, u64::MAX));
    match reading {
        Reading::Clue(clue)
        | Reading::ForcedDigit { clue, .. }
        | Reading::CageInLine { clue, .. } => whole(clue).collect(),
        Reading::LineInCage { clue, house, digit } => (board.houses[house].cells.iter())
            .map(|&cell| (cell, u64::only(digit)))
            .chain(whole(clue))
            .collect(),
        Reading::Trial(supposed) => Trial::new(board).scope(supposed),
        Reading::TwoCages { clue, rival } => whole(clue).chain(whole(rival)).collect(),
        Reading::Totals { first, count, .. } => (board.houses[first..first + count].iter())
            .flat_map(|house| &house.cells)
            .flat_map(|&cell| {
                let clues = board.clues_of[cell].iter().map(|&clue| clue as usize);
                let cages = clues.filter(|&clue| board.clues[clue].is_cage());
                cages.flat_map(whole).chain([(cell, u64::MAX)])
            })
            .collect(),
    }
}
