//! Tells what a cage means together with a line or another cage.

use std::collections::BTreeSet;

use super::fillings::{Fillings, LONG_LIST, by_trial, few};
use super::told::Told;
use crate::explain::account::Account;
use crate::explain::board::Board;
use crate::explain::finding::{Finding, Losses, digits_at};
use crate::grid::Mask;
use crate::words::list;

pub(super) fn cage_in_line(
    board: &Board<'_>,
    finding: &Finding,
    clue: usize,
    house: usize,
) -> Told {
    let digits = finding
        .removed
        .iter()
        .fold(0, |all, (_, digits)| all | digits);
    let (name, line) = (board.clue_name(clue), board.house_name(house));
    let (values, members) = (
        board.symbols(digits, "and"),
        board.clues[clue].members_in(house),
    );
    let listed = Fillings::of(board, clue).and_then(|fillings| {
        let sets = board.sets(&few(fillings.sets_at(members.into()), LONG_LIST)?);
        Some(match u64::from(members) == fillings.every_position() {
            true => format!("{name} can only hold {sets}, which puts {values} in {line}"),
            false => format!(
                "the cells of {name} in {line} can only hold {sets}, which puts {values} there"
            ),
        })
    });
    let reason = listed.unwrap_or(format!(
        "every way to fill {name} from the candidates has {values} in {line}"
    ));
    let account = Account::new(reason).with_clue(board, clue).in_house(house);
    Told::new(account, finding.removed.clone())
}

pub(super) fn line_in_cage(
    board: &Board<'_>,
    clue: usize,
    (house, digit): (usize, usize),
    wanted: &Losses,
) -> Told {
    let members = u64::from(board.clues[clue].members_in(house));
    let subject = format!(
        "the {} of {} is at {}, in {}, which then",
        board.symbol(digit),
        board.house_name(house),
        board.either_cell(board.cells_at(house, board.places(house, digit))),
        board.clue_name(clue)
    );
    let has_digit = |filling: &[u8]| members.digits().any(|at| usize::from(filling[at]) == digit);
    let listed = Fillings::of(board, clue)
        .map(|all| all.only(has_digit))
        .and_then(|left| left.as_any_list(&subject, wanted));
    let told = listed.unwrap_or_else(|| by_trial(board, &subject, wanted));
    told.map(|account| {
        account
            .with_places(board, house, digit)
            .with_clue(board, clue)
    })
}

pub(super) fn two_cages(board: &Board<'_>, clue: usize, rival: usize, wanted: &Losses) -> Told {
    let reason = clash(board, clue, rival, wanted).unwrap_or_else(|| {
        format!(
            "each way to fill {} with {} repeats a value, in a row, column or region, with each way to fill {}",
            board.clue_name(clue),
            board.entries(wanted),
            board.clue_name(rival)
        )
    });
    let account = Account::new(reason)
        .with_clue(board, clue)
        .with_clue(board, rival);
    Told::new(account, wanted.clone())
}

/// For each two cells of the lists that share a house, the first that they share.
fn meeting_places(board: &Board<'_>, ours: &[usize], theirs: &[usize]) -> String {
    let pairs = ours
        .iter()
        .flat_map(|&a| theirs.iter().map(move |&b| (a, b)));
    let houses = BTreeSet::from_iter(pairs.filter_map(|(a, b)| board.shared_houses(a, b).next()));
    list(
        houses.into_iter().map(|house| board.house_name(house)),
        "or",
    )
}

/// Lists what each cage puts in the cells that see the other.
fn clash(board: &Board<'_>, index: usize, other: usize, wanted: &Losses) -> Option<String> {
    let (clue, rival) = (&board.clues[index], &board.clues[other]);
    let sights = clue.sights(rival, &board.model);
    let open = |cells: &[usize], positions: u64| positions.filter(|at| !board.is_filled[cells[at]]);
    let theirs = |ours: u64| ours.digits().fold(0, |all, at| all | u64::from(sights[at]));
    let seen = open(
        &rival.cells,
        theirs(open(&clue.cells, u64::all(clue.cells.len()))),
    );
    let seeing = open(&clue.cells, u64::all(clue.cells.len()))
        .filter(|at| u64::from(sights[at]) & seen != 0);

    let is_doomed = |filling: &[u8]| {
        (clue.cells.iter().zip(filling))
            .any(|(&cell, &digit)| digits_at(wanted, cell).contains(digit.into()))
    };
    let (doomed, answers) = (
        Fillings::of(board, index)?.only(is_doomed),
        Fillings::of(board, other)?,
    );
    let ours = Vec::from_iter(seeing.digits().map(|at| clue.cells[at]));
    let theirs = Vec::from_iter(seen.digits().map(|at| rival.cells[at]));
    let holds_all = |&house: &usize| {
        ours.iter()
            .chain(&theirs)
            .all(|&cell| board.is_in(cell, house))
    };
    let house = board
        .shared_houses(*ours.first()?, *theirs.first()?)
        .find(holds_all);
    let longest = 2 * LONG_LIST;
    let (needs, takes, place) = match house {
        Some(house) => (
            board.sets(&few(answers.sets_at(seen), longest)?),
            board.sets(&few(doomed.sets_at(seeing), longest)?),
            board.house_name(house),
        ),
        None => (
            board.orders(&few(answers.orders_at(seen), longest)?),
            board.orders(&few(doomed.orders_at(seeing), longest)?),
            meeting_places(board, &ours, &theirs),
        ),
    };
    Some(format!(
        "{} needs {needs} at {}. With {}, {} could only put {takes} at {}, which always clashes with that in {place}",
        board.clue_name(other),
        board.cell_names(theirs),
        board.entries(wanted),
        board.clue_name(index),
        board.cell_names(ours),
    ))
}
