//! What a cage means together with a line or another cage.

use crate::explain::board::Board;
use crate::explain::clue::digits_in;
use crate::explain::finding::{Finding, Reading};
use crate::grid::Mask;
use crate::model::Filling;
use crate::technique::Technique;

/// Nobody compares more pairs of fillings than this.
const MAX_PAIRS: usize = 400;

/// Each cage that has a choice of listed fillings, with each house that holds several of its cells.
fn segments<'b>(board: &'b Board<'_>) -> impl Iterator<Item = (usize, usize)> + 'b {
    let open = (board.clues.iter().enumerate()).filter(|(_, clue)| clue.filling_count() > 1);
    open.flat_map(|(index, clue)| clue.segments.iter().map(move |&(house, _)| (index, house)))
}

/// The cells of a house that are not in a clue.
fn outside<'b>(
    board: &'b Board<'_>,
    clue: usize,
    house: usize,
) -> impl Iterator<Item = usize> + 'b {
    (board.houses[house].cells.iter().copied())
        .filter(move |cell| !board.clues[clue].cells.contains(cell))
}

pub(super) fn cage_in_line(board: &mut Board<'_>) -> Option<Finding> {
    board.refresh_clues();
    segments(board).find_map(|(clue, house)| needed_in(board, clue, house))
}

pub(super) fn needed_in(board: &Board<'_>, index: usize, house: usize) -> Option<Finding> {
    let clue = &board.clues[index];
    let members = clue.members_in(house);
    let needed = (clue.fillings.as_ref()?.iter()).try_fold(u64::MAX, |needed, filling| {
        Some(needed & digits_in(filling, members)).filter(|&left| left != 0)
    })?;
    let losses = outside(board, index, house).map(|cell| (cell, needed));
    let finding = Finding::removing(board, Technique::CageInLine, 25 + clue.load(), losses)?;
    Some(finding.read_from(Reading::CageInLine { clue: index, house }))
}

pub(super) fn line_in_cage(board: &mut Board<'_>) -> Option<Finding> {
    board.refresh_clues();
    segments(board).find_map(|(clue, house)| {
        let elsewhere = outside(board, clue, house).fold(0, |all, cell| all | board.open[cell]);
        let mut only_here = (u64::all(board.size) & !elsewhere).digits();
        only_here.find_map(|digit| confined(board, clue, house, digit))
    })
}

pub(super) fn confined(
    board: &Board<'_>,
    index: usize,
    house: usize,
    digit: usize,
) -> Option<Finding> {
    let clue = &board.clues[index];
    let members = clue.members_in(house);
    (outside(board, index, house).all(|cell| !board.open[cell].contains(digit))).then_some(())?;
    let kept = clue.supported(|filling| digits_in(filling, members).contains(digit))?;
    let finding = Finding::keeping(board, Technique::LineInCage, 28 + clue.load(), index, &kept)?;
    Some(finding.read_from(Reading::LineInCage {
        clue: index,
        house,
        digit,
    }))
}

pub(super) fn two_cages(board: &mut Board<'_>) -> Option<Finding> {
    board.refresh_clues();
    let count = |index: usize| board.clues[index].filling_count();
    let mut open: Vec<usize> = (0..board.clues.len())
        .filter(|&index| board.clues[index].is_cage() && count(index) > 1)
        .collect();
    open.sort_by_cached_key(|&index| count(index));
    let (mut fruitless, clues) = (
        std::mem::take(&mut board.fruitless_pairs),
        board.clues.len(),
    );
    // An explanation puts fillings back, so equal numbers would not mean that nothing changed.
    if board.is_explaining {
        fruitless.clear();
    }
    fruitless.resize(clues * clues, 0);
    let mut pairs = (open.iter()).flat_map(|&rival| open.iter().map(move |&clue| (clue, rival)));
    let finding = pairs.find_map(|(clue, rival)| {
        let ways = board.clues[clue].filling_count() * board.clues[rival].filling_count();
        let last = &mut fruitless[clue * clues + rival];
        (ways <= MAX_PAIRS && ways != usize::from(*last)).then_some(())?;
        let finding = clashing(board, clue, rival);
        *last = if finding.is_none() { ways as u16 } else { 0 };
        finding
    });
    board.fruitless_pairs = fruitless;
    finding
}

/// Keeps the fillings of one cage that leave a filling to its rival.
pub(super) fn clashing(board: &Board<'_>, index: usize, other: usize) -> Option<Finding> {
    let (clue, rival) = (&board.clues[index], &board.clues[other]);
    (index != other && clue.filling_count() * rival.filling_count() <= MAX_PAIRS).then_some(())?;
    let answers = rival
        .fillings
        .as_ref()
        .filter(|_| clue.fillings.is_some())?;
    let sights = clue.sights(rival, &board.model);
    (sights.iter().map(|cells| cells.count_ones()).sum::<u32>() > 1).then_some(())?;
    let clash = |a: &Filling, b: &Filling| {
        (a.iter().zip(sights)).any(|(&digit, cells)| digits_in(b, cells).contains(digit.into()))
    };
    let kept = clue.supported(|filling| answers.iter().any(|answer| !clash(filling, answer)))?;
    let rating = 34 + clue.load() + rival.load();
    let finding = Finding::keeping(board, Technique::TwoCages, rating, index, &kept)?;
    Some(finding.read_from(Reading::TwoCages {
        clue: index,
        rival: other,
    }))
}
