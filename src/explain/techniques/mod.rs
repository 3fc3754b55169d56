//! The techniques. Each looks at a board, and returns its first finding without applying it.

mod cages;
mod chains;
mod forcing;
mod intersections;
mod sets;
mod singles;
mod totals;
mod wings;

use super::board::Board;
use super::finding::Finding;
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
        CageFillings | Inequality | Adjacency | Towers | OtherRule | TowerOrders => {
            cages::alone(board, technique)
        }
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
