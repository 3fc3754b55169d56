//! Tells a forcing chain, with the reason for each link.

use super::told::Told;
use crate::explain::account::{Account, Candidate};
use crate::explain::board::Board;
use crate::explain::finding::still_open;
use crate::explain::trial::{Consequence, Event, Trial};
use crate::grid::Mask;

pub(super) fn tell(board: &Board<'_>, supposed: Candidate) -> Option<Told> {
    let mut trial = Trial::new(board);
    let chain = &trial.refutes(supposed).then(|| trial.consequences())?;
    let (mut account, mut claims) = (Account::default(), Vec::new());
    // The candidates as the reader has them, and the cells that have been said to be settled.
    let (mut open, mut settled) = (board.open.clone(), Vec::new());
    let mut anchors: Vec<(usize, Candidate)> = Vec::new();
    for Consequence {
        event,
        time,
        causes,
        effects,
    } in chain
    {
        for &(cell, digit) in effects {
            open[cell] &= !u64::only(digit);
        }
        account = event.facts(board).into_iter().fold(account, Account::with);
        let mut anchor = event.placement().map(|placed| (placed, true));
        let is = |cell, digit| format!("{} is {}", board.cell(cell), board.symbol(digit));
        match *event {
            Event::Supposed(cell, digit) => claims.push(is(cell, digit)),
            Event::Cell(cell, digit) => {
                claims.extend(match digit {
                    Some(_) if settled.contains(&cell) => None,
                    Some(digit) => Some(format!("{} (its last value)", is(cell, digit))),
                    None => Some(format!("{} has no value left", board.cell(cell))),
                });
            }
            Event::House(house, digit, cell) => {
                let name = board.house_name(house);
                claims.push(match cell {
                    Some(cell) => format!("{} (last place in {name})", is(cell, digit)),
                    None => format!("{name} has no place for {}", board.symbol(digit)),
                });
            }
            Event::Clue(clue) => {
                let losses = still_open(
                    board,
                    effects
                        .iter()
                        .map(|&(cell, digit)| (cell, u64::only(digit))),
                );
                let mut narrowed = Vec::new();
                for (cell, lost) in losses {
                    let (left, name) = (open[cell], board.cell(cell));
                    if left.len() == 1 {
                        settled.push(cell);
                        anchor = anchor.or(Some(((cell, left.lowest()), true)));
                    }
                    narrowed.push(match (1..=lost.len()).contains(&left.len()) {
                        true => format!("{name} is {}", board.symbols(left, "or")),
                        false => format!("{name} is not {}", board.symbols(lost, "or")),
                    });
                }
                anchor = anchor.or(effects.first().map(|&lost| (lost, false)));
                claims.push(match narrowed.is_empty() {
                    true => format!("what is left cannot fill {}", board.clue_name(clue)),
                    false => format!("{} ({})", narrowed.join(" and "), board.clue_name(clue)),
                });
            }
        }
        if let Some((to, is_strong)) = anchor {
            let from = anchors
                .iter()
                .rfind(|(earlier, _)| causes.contains(earlier));
            if let Some(&(_, from)) = from.filter(|&&(_, from)| from != to) {
                account = account.with_link(board, [from, to], is_strong);
            }
            anchors.push((*time, to));
        }
    }
    let (first, later) = (claims.remove(0), claims.join("; "));
    let account = account.because(format!("a forcing chain: if {first}, then {later}"));
    Some(Told::new(
        account,
        still_open(board, [(supposed.0, u64::only(supposed.1))]),
    ))
}
