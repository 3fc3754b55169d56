//! Wings: small patterns which show that one of a few cells holds a digit.

use super::sets::find_set;
use crate::explain::account::Account;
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
    let victims = board.common_rivals(holders, digit);
    Finding::removing(
        board,
        technique,
        rating,
        victims.map(|cell| (cell, u64::only(digit))),
    )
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
                Some(finding.told(board, || tell_xy(board, technique, pivot, [a, b])))
            })
        })
}

fn tell_xy(board: &Board<'_>, technique: Technique, pivot: usize, wings: [usize; 2]) -> Account {
    let third = (board.open[wings[0]] & board.open[wings[1]]).lowest();
    let mut account = Account::default().with_values(board, [pivot, wings[0], wings[1]]);
    let mut cases = Vec::new();
    for wing in wings {
        let shared = (board.open[wing] & !u64::only(third)).lowest();
        let (value, result) = (board.symbol(shared), board.symbol(third));
        cases.push(format!("it is {value}, {} is {result}", board.cell(wing)));
        account = account
            .with_link(board, [(pivot, shared), (wing, shared)], false)
            .with_link(board, [(wing, shared), (wing, third)], true);
    }
    let (title, name) = (technique.title(), board.cell(pivot));
    let values = board.symbols(board.open[pivot], "or");
    account.because(format!(
        "an {title}: {name} is {values}. If {}",
        cases.join(", and if ")
    ))
}

/// A cell with two digits, and some cells of a house that have one digit more than they need.
/// If the cell takes the digit that it shares with all of them, they need every other.
pub(super) fn large(board: &Board<'_>) -> Option<Finding> {
    let pairs = cells_with(board, 2);
    let mut sets =
        (3..=5).flat_map(|count| (0..board.houses.len()).map(move |house| (count, house)));
    sets.find_map(|(count, house)| {
        let cells = board.houses[house].cells.iter();
        let options = cells.map(|&cell| board.candidates(cell));
        find_set(options, count, count + 1, |places, digits| {
            let is_wing =
                |&&cell: &&usize| board.open[cell] & !digits == 0 && !board.is_in(cell, house);
            pairs.iter().filter(is_wing).find_map(|&wing| {
                let set = LooseSet {
                    house,
                    places,
                    digits,
                };
                (board.open[wing].digits()).find_map(|link| set.with_wing(board, wing, link))
            })
        })
    })
}

/// Some places of a house, and their digits, of which at most one is spare.
struct LooseSet {
    house: usize,
    places: u64,
    digits: u64,
}

impl LooseSet {
    fn with_wing(&self, board: &Board<'_>, wing: usize, link: usize) -> Option<Finding> {
        let set = board.cells_at(self.house, self.places);
        let holders = |digit| {
            set.clone()
                .filter(move |&cell| board.open[cell].contains(digit))
        };
        holders(link)
            .all(|cell| board.sees(wing, cell))
            .then_some(())?;
        let other = (board.open[wing] & !u64::only(link)).lowest();
        let all: Vec<usize> = holders(other).chain([wing]).collect();
        let count = self.places.len();
        let finding = one_of(
            board,
            Technique::LargeWing,
            [57, 63, 72][count - 3],
            &all,
            other,
        )?;
        Some(finding.told(board, || {
            let name = ["WXYZ-Wing", "VWXYZ-Wing", "UVWXYZ-Wing"][count - 3];
            let left = self.digits & !u64::only(link);
            let kind = match left.len() == count {
                true => ["the triple", "the quad", "the quint"][count - 3],
                false => "only",
            };
            let account = Account::new(format!(
                "a {name}: {} is {}, or it is {}, which leaves {kind} {} for {} in {}. One of {} is {}",
                board.cell(wing),
                board.symbol(other),
                board.symbol(link),
                board.symbols(left, "and"),
                board.cell_names(set.clone()),
                board.house_name(self.house),
                board.cell_names(all.iter().copied()),
                board.symbol(other),
            ));
            let account = (account.named(name).in_house(self.house))
                .with_values(board, set.clone().chain([wing]))
                .with_link(board, [(wing, other), (wing, link)], true);
            holders(link).fold(account, |account, cell| {
                account.with_link(board, [(wing, link), (cell, link)], false)
            })
        }))
    }
}

pub(super) fn w(board: &Board<'_>) -> Option<Finding> {
    let pairs = cells_with(board, 2);
    let twins = (0..pairs.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let mut twins = twins
        .map(|(first, second)| (pairs[first], pairs[second]))
        .filter(|&(a, b)| board.open[a] == board.open[b]);
    twins.find_map(|(a, b)| (board.open[a].digits()).find_map(|link| w_on(board, [a, b], link)))
}

fn w_on(board: &Board<'_>, twins @ [a, b]: [usize; 2], link: usize) -> Option<Finding> {
    let other = (board.open[a] & !u64::only(link)).lowest();
    let finding = one_of(board, Technique::WWing, 66, &twins, other)?;
    let places = |house| board.cells_at(house, board.places(house, link));
    let seer = |cell| twins.into_iter().find(|&twin| board.sees(cell, twin));
    let is_emptied = |&house: &usize| {
        board.places(house, link) != 0 && places(house).all(|cell| seer(cell).is_some())
    };
    let house = (0..board.houses.len())
        .find(is_emptied)
        .filter(|_| !board.sees(a, b))?;
    Some(finding.told(board, || {
        let account = Account::new(format!(
            "a W-Wing: {} are each {}. If both were {}, {} would lose its places for it at {}. One of them is {}",
            board.cell_names(twins),
            board.symbols(board.open[a], "or"),
            board.symbol(link),
            board.house_name(house),
            board.cell_names(places(house)),
            board.symbol(other)
        ));
        let account = account.with_values(board, twins).with_places(board, house, link);
        let sights = places(house).filter_map(|cell| Some([(seer(cell)?, link), (cell, link)]));
        sights.fold(account, |account, ends| account.with_link(board, ends, false))
    }))
}
