//! Tells a forcing chain, with the reason for each link.

use super::told::Told;
use crate::explain::account::{Account, Candidate};
use crate::explain::board::Board;
use crate::explain::finding::{Losses, still_open};
use crate::explain::trial::{Consequence, Event, Trial};
use crate::grid::Mask;
use crate::words::list;

pub(super) fn tell(board: &Board<'_>, supposed: Candidate) -> Option<Told> {
    let mut trial = Trial::new(board);
    let chain = &trial.refutes(supposed).then(|| trial.consequences())?;
    let mut teller = Teller {
        board,
        chain,
        open: board.open.clone(),
        settled: Vec::new(),
    };
    let claims = Vec::from_iter(chain.iter().filter_map(|link| teller.claim(link)));
    let reason = format!(
        "a forcing chain: if {}, then {}",
        claims[0],
        claims[1..].join("; ")
    );
    let facts = chain.iter().flat_map(|link| link.event.facts(board));
    let account = (teller.arrows().into_iter()).fold(
        facts.fold(Account::new(reason), Account::with),
        |account, (ends, is_strong)| account.with_link(board, ends, is_strong),
    );
    Some(Told::new(account, by_cell(board, [supposed])))
}

fn by_cell(board: &Board<'_>, candidates: impl IntoIterator<Item = Candidate>) -> Losses {
    still_open(
        board,
        candidates
            .into_iter()
            .map(|(cell, digit)| (cell, u64::only(digit))),
    )
}

struct Teller<'a, 'p> {
    board: &'a Board<'p>,
    chain: &'a [Consequence],
    /// The candidates as the reader has them so far.
    open: Vec<u64>,
    /// The cells whose values a clue has been said to settle.
    settled: Vec<usize>,
}

impl Teller<'_, '_> {
    fn at(&self, time: usize) -> &Consequence {
        &self.chain[self.chain.partition_point(|link| link.time < time)]
    }

    /// What a link says, unless that has been said.
    fn claim(&mut self, link: &Consequence) -> Option<String> {
        let board = self.board;
        for &(cell, digit) in &link.effects {
            self.open[cell] &= !u64::only(digit);
        }
        let is = |cell, digit| format!("{} is {}", board.cell(cell), board.symbol(digit));
        Some(match link.event {
            Event::Cell(cell, Some(_)) | Event::House(_, _, Some(cell))
                if self.settled.contains(&cell) =>
            {
                return None;
            }
            Event::Supposed(cell, digit) => is(cell, digit),
            Event::Cell(cell, Some(digit)) => format!("{} (its last value)", is(cell, digit)),
            Event::House(house, digit, Some(cell)) => {
                format!(
                    "{} (last place in {})",
                    is(cell, digit),
                    board.house_name(house)
                )
            }
            Event::Cell(cell, None) => {
                let (_, (_, digit)) = link.premises.iter().max()?;
                format!(
                    "{} loses {}, and has no value left",
                    board.cell(cell),
                    board.symbol(*digit)
                )
            }
            Event::House(house, digit, None) => {
                format!(
                    "{} has no place for {}",
                    board.house_name(house),
                    board.symbol(digit)
                )
            }
            Event::Clue(clue) if link.effects.is_empty() => {
                let losses = by_cell(board, link.premises.iter().map(|&(_, lost)| lost));
                format!(
                    "{} cannot be filled, as {}",
                    board.clue_name(clue),
                    self.states(&losses)
                )
            }
            Event::Clue(clue) => self.narrowing(link, clue),
        })
    }

    fn narrowing(&mut self, link: &Consequence, clue: usize) -> String {
        let (board, losses) = (
            self.board,
            by_cell(self.board, link.effects.iter().copied()),
        );
        let cells = losses.iter().map(|&(cell, _)| cell);
        self.settled
            .extend(cells.filter(|&cell| self.open[cell].len() == 1));
        // What a value takes from the cells that see it has not been said.
        let is_unsaid = |&&(time, (cell, _)): &&(usize, Candidate)| {
            self.at(time)
                .event
                .placement()
                .is_some_and(|(other, _)| other != cell)
        };
        let unsaid = by_cell(
            board,
            link.premises
                .iter()
                .filter(is_unsaid)
                .map(|&(_, lost)| lost),
        );
        let lack = |&loss: &(usize, u64)| format!("no {}", board.entries(&[loss]));
        let given = match unsaid.is_empty() {
            true => String::new(),
            false => format!(", with {}", list(unsaid.iter().map(lack), "and")),
        };
        format!(
            "{} ({}{given})",
            self.states(&losses),
            board.clue_name(clue)
        )
    }

    /// What some cells are or are not, after these `losses`.
    fn states(&self, losses: &Losses) -> String {
        let board = self.board;
        let state = |&(cell, lost): &(usize, u64)| match self.open[cell] {
            left if (1..=lost.len()).contains(&left.len()) => {
                format!("{} is {}", board.cell(cell), board.symbols(left, "or"))
            }
            _ => format!("{} is not {}", board.cell(cell), board.symbols(lost, "or")),
        };
        list(losses.iter().map(state), "and")
    }

    /// An arrow to each value that is placed, and to the last candidate that goes.
    fn arrows(&self) -> Vec<([Candidate; 2], bool)> {
        let mut arrows = Vec::new();
        for link in self.chain {
            let from = self.origin(link, &mut arrows);
            let last_loss = link
                .premises
                .iter()
                .max()
                .filter(|_| link.effects.is_empty());
            let to = (link.event.placement().map(|placed| (placed, true)))
                .or(last_loss.map(|&(_, lost)| (lost, false)));
            arrows.extend(
                from.zip(to)
                    .map(|(from, (to, is_strong))| ([from, to], is_strong)),
            );
        }
        let mut distinct = Vec::new();
        for arrow @ ([from, to], _) in arrows {
            distinct.extend((from != to && !distinct.contains(&arrow)).then_some(arrow));
        }
        distinct
    }

    /// The last thing that a link follows from: a value that was placed, or a candidate that a
    /// clue removed, which gets an arrow of its own.
    fn origin(
        &self,
        link: &Consequence,
        arrows: &mut Vec<([Candidate; 2], bool)>,
    ) -> Option<Candidate> {
        let &(time, lost) = link.premises.iter().max()?;
        let cause = self.at(time);
        cause.event.placement().or_else(|| {
            let from = self.origin(cause, arrows);
            // A clue that settles a cell is one link.
            if matches!(link.event, Event::Cell(_, Some(_))) {
                return from;
            }
            arrows.extend(from.map(|from| ([from, lost], false)));
            Some(lost)
        })
    }
}
