//! Wings: small patterns which show that one of a few cells holds a digit.

use super::sets::find_set;
use crate::explain::board::Board;
use crate::explain::finding::Finding;
use crate::grid::Mask;
use crate::technique::Technique;

fn cells_with(board: &Board<'_>, count: usize) -> Vec<usize> {
    (0..board.open.len())
        .filter(|&cell| board.candidates(cell).len() == count)
        .collect()
}

/// One of `holders` is `digit`, so a cell that sees them all is not.
fn one_of(
    board: &Board<'_>,
    technique: Technique,
    rating: u32,
    holders: &[usize],
    digit: usize,
) -> Option<Finding> {
    let victims = board
        .rivals(holders[0], digit)
        .filter(|&cell| holders[1..].iter().all(|&holder| board.sees(cell, holder)));
    let finding = Finding::removing(
        board,
        technique,
        rating,
        victims.map(|cell| (cell, u64::only(digit))),
    )?;
    Some(finding.with_cells(holders.iter().copied()))
}

/// An XY-wing, or an XYZ-wing, whose pivot has the third digit too.
pub(super) fn xy(board: &Board<'_>, technique: Technique) -> Option<Finding> {
    let has_third = technique == Technique::XyzWing;
    let pairs = cells_with(board, 2);
    cells_with(board, 2 + usize::from(has_third))
        .into_iter()
        .find_map(|pivot| {
            let middle = board.open[pivot];
            let is_wing = |&cell: &usize| {
                (board.open[cell] & middle).len() == 1 + usize::from(has_third)
                    && board.sees(pivot, cell)
            };
            let wings: Vec<usize> = pairs.iter().copied().filter(is_wing).collect();
            let mut choices =
                (0..wings.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
            choices.find_map(|(first, second)| {
                let (a, b) = (wings[first], wings[second]);
                let third = board.open[a] & board.open[b];
                (third.len() == 1 && (board.open[a] ^ board.open[b]) == middle & !third)
                    .then_some(())?;
                let holders = &[a, b, pivot][..2 + usize::from(has_third)];
                let finding = one_of(
                    board,
                    technique,
                    if has_third { 44 } else { 42 },
                    holders,
                    third.lowest(),
                )?;
                Some(finding.with_cells([pivot]).because(board, || {
                    let z = board.symbol(third.lowest());
                    let case = |wing: usize| {
                        format!(
                            "{}, which makes {} {z}",
                            board.symbols(board.open[wing] & !third, ""),
                            board.cell(wing)
                        )
                    };
                    let itself = if has_third {
                        format!("{z}, or ")
                    } else {
                        String::new()
                    };
                    format!(
                        "{} is {itself}{}, or {}",
                        board.cell(pivot),
                        case(a),
                        case(b)
                    )
                }))
            })
        })
}

/// A cell with two digits, and some cells of a house that have one digit more than they need.
/// If the cell takes the digit that it shares with all of them, they need every other.
pub(super) fn large(board: &Board<'_>) -> Option<Finding> {
    let pairs = cells_with(board, 2);
    let mut sets =
        (3..=5).flat_map(|count| (0..board.houses.len()).map(move |house| (count, house)));
    sets.find_map(|(count, house)| {
        let options = board.houses[house].cells.iter().map(|&cell| board.candidates(cell));
        find_set(options, count, count + 1, |places, digits| {
            let set = board.cells_at(house, places);
            let holders = |digit: usize| set.clone().filter(move |&cell| board.open[cell].contains(digit));
            let wings = pairs.iter().copied().filter(|&cell| board.open[cell] & !digits == 0 && !board.is_in(cell, house));
            wings.flat_map(|wing| board.open[wing].digits().map(move |link| (wing, link))).find_map(|(wing, link)| {
                holders(link).all(|cell| board.sees(wing, cell)).then_some(())?;
                let other = (board.open[wing] & !u64::only(link)).lowest();
                let all: Vec<usize> = holders(other).chain([wing]).collect();
                let finding = one_of(board, Technique::LargeWing, [55, 63, 66][count - 3], &all, other)?;
                Some(finding.with_cells(set.clone()).with_houses([house]).because(board, || {
                    let (wing, link, other, set) = (board.cell(wing), board.symbol(link), board.symbol(other), board.cell_names(set.clone()));
                    format!("{wing} is {other}, or it is {link}, which leaves {set} so few values that one of them is {other}")
                }))
            })
        })
    })
}

pub(super) fn w(board: &Board<'_>) -> Option<Finding> {
    let pairs = cells_with(board, 2);
    let twins = (0..pairs.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let mut twins = twins
        .map(|(first, second)| (pairs[first], pairs[second]))
        .filter(|&(a, b)| board.open[a] == board.open[b]);
    twins.find_map(|(a, b)| {
        board.open[a].digits().find_map(|link| {
            let other = (board.open[a] & !u64::only(link)).lowest();
            let finding = one_of(board, Technique::WWing, 68, &[a, b], other)?;
            let places = |house| board.cells_at(house, board.places(house, link));
            let is_emptied = |&house: &usize| board.places(house, link) != 0 && places(house).all(|cell| board.sees(cell, a) || board.sees(cell, b));
            let house = (0..board.houses.len()).find(is_emptied).filter(|_| !board.sees(a, b))?;
            Some(finding.with_cells(places(house)).with_houses([house]).because(board, || {
                let (link, other, name) = (board.symbol(link), board.symbol(other), board.house_name(house));
                format!("if {} were both {link}, {name} would have no place for it; one of them is {other}", board.cell_names([a, b]))
            }))
        })
    })
}
