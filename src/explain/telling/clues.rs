//! Tells what one clue of any kind allows by itself.

use super::fillings::{Fillings, LONG_LIST, SHORT_LIST, by_trial, few};
use super::told::Told;
use super::{sums, towers};
use crate::explain::account::Account;
use crate::explain::board::Board;
use crate::explain::clue::digits_in;
use crate::explain::finding::{Finding, Losses, all_but};
use crate::grid::Mask;
use crate::model::{Primitive, keep_sets};
use crate::words::list;

pub(super) fn tell(board: &Board<'_>, clue: usize, wanted: &Losses) -> Told {
    let is_cage = board.clues[clue].is_cage();
    let (fillings, subject) = (Fillings::of(board, clue), board.subject(clue));
    let shows = |told: Option<Told>| told?.showing(wanted);
    let listed = |longest| fillings.as_ref()?.as_list(&subject, longest, wanted);
    // A cage's players think in combinations, and an arrow's in bounds.
    let told = (last_cell(board, clue, wanted))
        .or_else(|| is_cage.then(|| listed(SHORT_LIST)).flatten())
        .or_else(|| shows(towers::by_distance(board, clue)))
        .or_else(|| shows(runs(board, clue)))
        .or_else(|| shows(sums::by_bounds(board, clue, wanted)))
        .or_else(|| shows(sums::by_divisors(board, clue)))
        .or_else(|| listed(SHORT_LIST))
        .or_else(|| sums::by_remainders(board, clue, wanted))
        .or_else(|| towers::by_counts(board, clue, wanted))
        .or_else(|| listed(LONG_LIST))
        .unwrap_or_else(|| by_trial(board, &subject, wanted));
    told.map(|account| account.with_clue(board, clue))
}

/// A cage with one open cell needs no list.
fn last_cell(board: &Board<'_>, clue: usize, wanted: &Losses) -> Option<Told> {
    let cells = board.clues[clue].cells.iter();
    let filled = Vec::from_iter(cells.filter(|&&cell| board.is_filled[cell]));
    (board.clues[clue].is_cage() && filled.len() + 1 == board.clues[clue].cells.len())
        .then_some(())?;
    let values = list(
        filled
            .iter()
            .map(|&&cell| board.symbols(board.open[cell], "")),
        "and",
    );
    let account = Account::new(format!("{} already holds {values}", board.clue_name(clue)));
    let removed = all_but(board, clue, &board.clues[clue].supported(|_| true)?);
    Told::new(account, removed)
        .showing(wanted)
        .filter(|_| !filled.is_empty())
}

/// The runs of a renban that the candidates allow.
fn live_runs(board: &Board<'_>, index: usize) -> Option<(Vec<u64>, String)> {
    let clue = &board.clues[index];
    let Primitive::Combination(combination) = &clue.relation.primitive else {
        return None;
    };
    let is_filling = |set: u64| {
        let members = u64::all(clue.cells.len()) as u8;
        (clue.fillings.as_ref())
            .is_none_or(|all| all.iter().any(|filling| digits_in(filling, members) == set))
    };
    let is_live = |&set: &u64| keep_sets(&[set], &mut clue.masks(&board.open)) && is_filling(set);
    let runs = Vec::from_iter(combination.sets().iter().copied().filter(is_live));
    let run = |run: &u64| {
        format!(
            "{} to {}",
            board.symbol(run.lowest()),
            board.symbol(run.highest())
        )
    };
    let names = list(runs.iter().map(run), "or");
    (runs.len() <= LONG_LIST).then(|| {
        (
            runs,
            format!("{} can only hold the run {names}", board.clue_name(index)),
        )
    })
}

fn runs(board: &Board<'_>, clue: usize) -> Option<Told> {
    let (runs, reason) = live_runs(board, clue)?;
    let kept = vec![runs.iter().fold(0, |all, run| all | run); board.clues[clue].cells.len()];
    Some(Told::new(Account::new(reason), all_but(board, clue, &kept)))
}

pub(super) fn forced_digit(
    board: &Board<'_>,
    finding: &Finding,
    clue: usize,
    digit: usize,
) -> Told {
    let (value, places) = (
        board.symbol(digit),
        board.either_cell(board.holders(clue, digit)),
    );
    let sets = || {
        let is_sum = matches!(board.clues[clue].relation.primitive, Primitive::Linear(_));
        let fillings = Fillings::of(board, clue).filter(|_| is_sum)?;
        let sets = few(fillings.sets_at(fillings.every_position()), LONG_LIST)?;
        Some(format!(
            "{} can only hold {}",
            board.clue_name(clue),
            board.sets(&sets)
        ))
    };
    let reason = match live_runs(board, clue)
        .map(|(_, reason)| reason)
        .or_else(sets)
    {
        Some(choices) => format!("{choices}. Each has {value}, which must be at {places}"),
        None => format!(
            "{} cannot do without {value}, which must be at {places}",
            board.subject(clue)
        ),
    };
    Told::new(
        Account::new(reason).with_clue(board, clue),
        finding.removed.clone(),
    )
}
