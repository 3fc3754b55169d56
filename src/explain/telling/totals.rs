//! Tells what the total of whole houses leaves for a few cells.

use std::ops::Range;

use super::fillings::{Fillings, by_trial};
use super::told::Told;
use crate::explain::account::{Account, Fact, Measure};
use crate::explain::board::Board;
use crate::explain::finding::{Finding, Losses};
use crate::explain::ledger::{Ledger, parity};
use crate::explain::techniques::totals::{Area, Part, Source};
use crate::grid::Mask;
use crate::words::{capitalised, list};

pub(super) fn tell(
    board: &Board<'_>,
    finding: &Finding,
    houses: Range<usize>,
    cell: usize,
    wanted: &Losses,
) -> Option<Told> {
    let (area, mut known) = (
        Area::new(board, finding.technique, houses.clone()),
        Vec::new(),
    );
    let (split, measure) = (area.split(|part| known.push(part))?, area.measure);
    let target = split
        .unknown
        .iter()
        .find(|part| part.cells.contains(&cell))?;
    let others = Vec::from_iter(
        split
            .unknown
            .iter()
            .filter(|part| !part.cells.contains(&cell)),
    );

    let mut open = Vec::from_iter(
        split
            .unknown
            .iter()
            .flat_map(|part| part.cells.iter().copied()),
    );
    open.sort_unstable();
    let rest = match measure {
        Measure::Sum => (split.goal - split.known).to_string(),
        Measure::Product => (split.goal / split.known).to_string(),
        Measure::Parity => format!("an {} sum", parity(split.goal ^ split.known)),
    };
    let ledger = ledger(board, &area, &known).sentences();
    let mut reason = match known.is_empty() {
        true => format!("{ledger}, in {}", board.cell_names(open)),
        false => format!(
            "{ledger}. That leaves {rest} for {}",
            board.cell_names(open)
        ),
    };
    let fitting = area.fitting(&split, target);
    if !others.is_empty() {
        let options = Vec::from_iter(others.iter().map(|part| options(board, part))).join(", and ");
        reason += &format!(". Of those, {options}");
        if matches!(target.source, Source::Fillings(..)) {
            let (owner, fitting) = (owner(board, target), sorted(&fitting));
            reason += &format!(". The candidates then leave {fitting} for {owner}");
        }
    }
    let told = match target.source {
        Source::Fillings(clue, members) if board.clues[clue].cells.len() > 1 => {
            let subject = format!("{reason}. {} then", capitalised(&board.clue_name(clue)));
            let fits = |digits: &[u8]| {
                let inside = u64::from(members)
                    .digits()
                    .map(|at| board.value(digits[at].into()));
                measure
                    .of(inside)
                    .is_none_or(|total| fitting.contains(&total))
            };
            let left = Fillings::of(board, clue)?.only(fits);
            let is_plain =
                target.cells.len() == 1 && wanted.iter().all(|&(other, _)| other == cell);
            let plain = is_plain.then(|| Told::new(Account::new(reason.clone()), wanted.clone()));

            plain
                .or_else(|| left.as_any_list(&subject, wanted))
                .unwrap_or_else(|| by_trial(board, &subject, wanted))
        }
        _ => Told::new(Account::new(reason), finding.removed.clone()),
    };
    Some(told.map(|account| {
        let account = houses.fold(account, |all, house| all.with(Fact::House(house)));
        let account = with_source(account, board, target);
        known
            .iter()
            .chain(others)
            .fold(account, |account, part| match part.source {
                _ if is_settled(board, part) => {
                    account.with_values(board, part.cells.iter().copied())
                }
                Source::Cell => with_source(account, board, part),
                _ => with_source(account, board, part).with(Fact::Total(
                    measure,
                    part.cells.to_vec(),
                    part.totals.to_vec(),
                )),
            })
    }))
}

fn is_settled(board: &Board<'_>, part: &Part) -> bool {
    part.cells.iter().all(|&cell| board.is_filled[cell])
}

fn with_source(account: Account, board: &Board<'_>, part: &Part) -> Account {
    match part.source {
        Source::Cell => account.with_values(board, part.cells.iter().copied()),
        Source::Target(clue) => account.with(Fact::Clue(clue)),
        Source::Fillings(clue, _) => account.with_clue(board, clue),
    }
}

fn ledger<'b, 'p>(board: &'b Board<'p>, area: &Area<'_, '_>, known: &[Part]) -> Ledger<'b, 'p> {
    let (mut ledger, mut filled) = (
        Ledger::new(board, area.measure, area.houses.clone()),
        Vec::new(),
    );
    for part in known {
        match part.source {
            _ if is_settled(board, part) => filled.extend(&part.cells),
            Source::Target(clue) => ledger.add_cage(clue, part.totals[0]),
            _ => ledger.add(part.totals[0], owner(board, part)),
        }
    }
    ledger.add_filled(&filled);
    ledger
}

fn owner(board: &Board<'_>, part: &Part) -> String {
    let cells = board.cell_names(part.cells.iter().copied());
    match part.source {
        Source::Fillings(clue, _) if part.cells.len() == board.clues[clue].cells.len() => {
            board.clue_name(clue)
        }
        Source::Fillings(clue, _) => format!("{cells} of {}", board.clue_name(clue)),
        _ => cells,
    }
}

fn options(board: &Board<'_>, part: &Part) -> String {
    format!("{} can make {}", owner(board, part), sorted(&part.totals))
}

/// `5, 7 or 9`, or `5 to 9` where none is missing.
fn sorted(totals: &[i128]) -> String {
    let mut totals = totals.to_vec();
    totals.sort_unstable();
    match totals[..] {
        [least, _, _, .., most] if most - least + 1 == totals.len() as i128 => {
            format!("{least} to {most}")
        }
        _ => list(totals, "or"),
    }
}
