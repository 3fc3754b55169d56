//! The 45 rule at its plainest: sum cages and filled cells leave one cell of whole houses open,
//! or cover them with one cell to spare.

use std::ops::Range;

use smallvec::SmallVec;

use super::totals::{MAX_SUM_HOUSES, runs};
use crate::explain::account::{Account, Fact, Measure};
use crate::explain::board::Board;
use crate::explain::finding::Finding;
use crate::explain::ledger::Ledger;
use crate::technique::Technique;

/// What covers some houses.
#[derive(Default)]
struct Cover {
    /// The sum cages whose open cells are all inside.
    inside: SmallVec<[usize; 16]>,
    /// Those with open cells on both sides.
    crossing: SmallVec<[usize; 2]>,
    /// The open cells inside that the first leave, and those of the second that are outside.
    innies: SmallVec<[usize; 8]>,
    outies: SmallVec<[usize; 8]>,
    has_loose_cell: bool,
}

/// For one house it is the easy rule of 45. For several it is a line sum.
pub(in crate::explain) fn one_cell(board: &Board<'_>, technique: Technique) -> Option<Finding> {
    let longest = if technique == Technique::RuleOf45 {
        1
    } else {
        MAX_SUM_HOUSES
    };
    let cage_of = open_sum_cages(board)?;
    let found = runs(board, longest).filter_map(|houses| {
        let cover = cover(board, &cage_of, houses.clone())?;
        settle(board, &cage_of, houses, cover)
    });
    let cheapest = found.min_by_key(|finding| finding.rating)?;
    Some(Finding {
        technique,
        ..cheapest
    })
}

/// For each cell, its sum cage if that is not yet full. Of cages that overlap, the first counts.
fn open_sum_cages(board: &Board<'_>) -> Option<Vec<Option<usize>>> {
    let mut cage_of = None;
    for (index, clue) in board.clues.iter().enumerate() {
        if clue.sum_cage().is_some() && clue.cells.iter().any(|&cell| !board.is_filled[cell]) {
            let cage_of = cage_of.get_or_insert_with(|| vec![None; board.open.len()]);
            if clue.cells.iter().all(|&cell| cage_of[cell].is_none()) {
                clue.cells
                    .iter()
                    .for_each(|&cell| cage_of[cell] = Some(index));
            }
        }
    }
    cage_of
}

/// How many of `houses` hold a cell.
fn depth(board: &Board<'_>, houses: &Range<usize>, cell: usize) -> usize {
    let own = board.houses_of[cell].iter();
    own.filter(|&&(house, _)| houses.contains(&(house as usize)))
        .count()
}

fn cells_of<'b>(board: &'b Board<'_>, houses: Range<usize>) -> impl Iterator<Item = usize> + 'b {
    (board.houses[houses].iter()).flat_map(|house| house.cells.iter().copied())
}

/// The cover of houses that do not overlap, if it has one innie or one outie.
fn cover(board: &Board<'_>, cage_of: &[Option<usize>], houses: Range<usize>) -> Option<Cover> {
    let mut cover = Cover::default();
    let is_outie = |&cell: &usize| !board.is_filled[cell] && depth(board, &houses, cell) == 0;
    for cell in cells_of(board, houses.clone()).filter(|&cell| !board.is_filled[cell]) {
        match cage_of[cell] {
            None => cover.has_loose_cell = true,
            Some(cage) if cover.inside.contains(&cage) => continue,
            Some(cage) if cover.crossing.contains(&cage) => {}
            Some(cage) if board.clues[cage].cells.iter().any(is_outie) => {
                cover.crossing.push(cage);
                cover
                    .outies
                    .extend(board.clues[cage].cells.iter().copied().filter(is_outie));
            }
            Some(cage) => {
                cover.inside.push(cage);
                continue;
            }
        }
        cover.innies.push(cell);
        if cover.innies.len() > 1 && (cover.has_loose_cell || cover.outies.len() > 1) {
            return None;
        }
    }
    let are_apart = cells_of(board, houses.clone()).all(|cell| depth(board, &houses, cell) == 1);
    (are_apart && !cover.innies.is_empty()).then_some(cover)
}

fn settle(
    board: &Board<'_>,
    cage_of: &[Option<usize>],
    houses: Range<usize>,
    cover: Cover,
) -> Option<Finding> {
    let is_innie = cover.innies.len() == 1;
    let cell = if is_innie {
        cover.innies[0]
    } else {
        cover.outies[0]
    };
    let mut cages = cover.inside.clone();
    cages.extend(cover.crossing.iter().copied().filter(|_| !is_innie));
    let is_caged = |cell: usize| cage_of[cell].is_some_and(|cage| cages.contains(&cage));
    let added = Vec::from_iter(
        cells_of(board, houses.clone()).filter(|&cell| board.is_filled[cell] && !is_caged(cell)),
    );
    let caged = cages
        .iter()
        .flat_map(|&cage| board.clues[cage].cells.iter().copied());
    let beyond = Vec::from_iter(
        caged.filter(|&cell| board.is_filled[cell] && depth(board, &houses, cell) == 0),
    );
    let target = |cage: usize| {
        board.clues[cage]
            .sum_cage()
            .map_or(0, |cage| i128::from(cage.target().clamped()))
    };
    let sum = |cells: &[usize]| board.total_of_filled(Measure::Sum, cells);
    let known = cages.iter().map(|&cage| target(cage)).sum::<i128>() + sum(&added)? - sum(&beyond)?;
    let goal = board.total_of_houses(Measure::Sum, houses.len())?;
    let value = if is_innie { goal - known } else { known - goal };
    let digit = board.model.values.digit(value.try_into().ok()?)?;

    let rating = 12 + 2 * cages.len() + (added.len() + beyond.len()).div_ceil(2);
    let finding = Finding::placing(Technique::RuleOf45, rating.min(40) as u32, (cell, digit));
    Some(finding.told(board, || {
        let mut ledger = Ledger::new(board, Measure::Sum, houses.clone());
        let mut account = houses.clone().fold(Account::default(), |all, house| {
            all.with(Fact::House(house))
        });
        for &cage in &cages {
            ledger.add_cage(cage, target(cage));
            account = account.with(Fact::Clue(cage));
            if cover.inside.contains(&cage) {
                let (inside, outside): (Vec<usize>, Vec<usize>) = (board.clues[cage].cells.iter())
                    .partition(|&&cell| depth(board, &houses, cell) > 0);
                let total = target(cage) - sum(&outside).unwrap_or(0);
                account = account.with(Fact::Total(Measure::Sum, inside, vec![total]));
            }
        }
        ledger.add_filled(&added);
        ledger.subtract_filled(&beyond);
        let (name, rest) = match is_innie {
            true => ("Innie", format!("That leaves only {}", board.cell(cell))),
            false => (
                "Outie",
                format!("The excess is at {}, which sticks out", board.cell(cell)),
            ),
        };
        (account.with_values(board, added.iter().chain(&beyond).copied()))
            .named(name)
            .because(format!("{}. {rest}", ledger.sentences()))
    }))
}
