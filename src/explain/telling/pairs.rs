//! Tells what a rule between two cells allows, and follows it along a line as one step.

use std::collections::VecDeque;

use super::told::Told;
use crate::constraint::Role;
use crate::explain::account::{Account, Fact};
use crate::explain::board::Board;
use crate::explain::finding::{Basis, Losses, Reading, digits_at, still_open};
use crate::explain::ledger::parity;
use crate::explain::slice::Move;
use crate::grid::Mask;
use crate::model::Primitive;
use crate::technique::Technique;
use crate::words::list;

/// The most pairs in one step.
const MAX_HOPS: usize = 8;

/// The way across a pair, to a cell that then `keeps` these digits.
#[derive(Clone, Copy)]
struct Hop {
    clue: usize,
    from: usize,
    to: usize,
    keeps: u64,
}

impl Hop {
    /// From a cell of the clue that has these `digits`, if the clue is a pair.
    fn new(board: &Board<'_>, clue: usize, from: usize, digits: u64) -> Option<Self> {
        let Primitive::Pair(pair) = &board.clues[clue].relation.primitive else {
            return None;
        };
        let position = board.clues[clue].position(from)?;
        let to = board.clues[clue].cells[1 - position];
        let are_peers = board.model.are_peers(board.cell(from), board.cell(to));
        let partners =
            |digit| pair.supports_of(position, digit) & !u64::only(digit).only_if(are_peers);
        let keeps = digits.digits().fold(0, |all, digit| all | partners(digit));
        Some(Self {
            clue,
            from,
            to,
            keeps,
        })
    }

    fn partners(self, board: &Board<'_>, digits: u64) -> u64 {
        Self::new(board, self.clue, self.from, digits).map_or(0, |hop| hop.keeps)
    }

    /// The sign between its cells, if it only orders them.
    fn sign(self, board: &Board<'_>) -> Option<&'static str> {
        let top = board.size as i64 - 1;
        let fits = |range: &dyn Fn(i64) -> (i64, i64)| {
            (0..board.size).all(|digit| {
                let (low, high) = range(digit as i64);
                self.partners(board, u64::only(digit)) == u64::between(low, high)
            })
        };
        let signs = [
            ("<", fits(&|digit| (digit + 1, top))),
            ("≤", fits(&|digit| (digit, top))),
            (">", fits(&|digit| (0, digit - 1))),
            ("≥", fits(&|digit| (0, digit))),
        ];
        signs
            .into_iter()
            .find_map(|(sign, fits)| fits.then_some(sign))
    }

    fn rises(self, board: &Board<'_>) -> Option<bool> {
        Some(matches!(self.sign(board)?, "<" | "≤"))
    }
}

pub(super) fn tell(
    board: &Board<'_>,
    clue: usize,
    wanted: &Losses,
    route: &VecDeque<Move>,
) -> Option<Told> {
    let (cells, to) = (&board.clues[clue].cells, wanted[0].0);
    let from = *cells.iter().find(|&&cell| cell != to)?;
    let first = Hop::new(board, clue, from, board.open[from])?;
    if first.rises(board).is_none() {
        // A rule that has no words for its pairs must list them.
        board.demand(clue)?;
        if let Some(told) = partnerless(board, clue).and_then(|told| told.showing(wanted)) {
            return Some(told);
        }
    }
    let mut walk = vec![first];
    let mut needs = vec![wanted[0]];
    while walk.len() < MAX_HOPS
        && let Some((hop, digits)) = route.iter().find_map(|later| onward(board, &walk, later))
    {
        walk.push(hop);
        needs.push((hop.to, digits));
    }
    let told = (by_order(board, &walk))
        .or_else(|| by_parity(board, &walk)?.showing(&needs.into()))
        .unwrap_or_else(|| by_partners(board, &walk));
    let with_hop = |account: Account, hop: &Hop| account.with_clue(board, hop.clue);
    Some(told.map(|account| walk.iter().fold(account, with_hop)))
}

/// The hop that does the work of a `later` move from the end of `walk`, and what it is wanted for.
fn onward(board: &Board<'_>, walk: &[Hop], later: &Move) -> Option<(Hop, u64)> {
    let (Basis::Reading(Reading::Clue(clue)), &last) = (&later.finding.basis, walk.last()?) else {
        return None;
    };
    let hop = Hop::new(board, *clue, last.to, last.keeps & board.open[last.to])?;
    let wanted = digits_at(&later.wanted, hop.to) & board.candidates(hop.to);
    let wording = |clue| (board.rule(clue).describe(), board.demand(clue));
    let is_alike = board.clues[hop.clue].technique == board.clues[last.clue].technique
        && hop.rises(board) == last.rises(board)
        && (hop.rises(board).is_some() || wording(hop.clue) == wording(last.clue));
    let is_new = walk.iter().all(|earlier| earlier.from != hop.to);
    (is_alike && is_new && wanted != 0 && wanted & hop.keeps == 0).then_some((hop, wanted))
}

fn losses(board: &Board<'_>, walk: &[Hop]) -> Losses {
    still_open(board, walk.iter().map(|hop| (hop.to, !hop.keeps)))
}

/// The name of the one rule that a walk is on.
fn rule_name(board: &Board<'_>, walk: &[Hop]) -> Option<String> {
    let rule = |hop: &Hop| board.clues[hop.clue].relation.rule;
    (walk.iter().all(|hop| rule(hop) == rule(&walk[0]))).then(|| board.clue_name(walk[0].clue))
}

/// The rule of a walk and what it asks for.
fn statement(board: &Board<'_>, walk: &[Hop]) -> String {
    let subject = rule_name(board, walk).unwrap_or_else(|| {
        let cells = [walk[0].from]
            .into_iter()
            .chain(walk.iter().map(|hop| hop.to));
        let kind = board.rule(walk[0].clue).describe();
        format!(
            "along {}, each {}",
            board.cell_names(cells),
            kind.trim_start_matches("the ")
        )
    });
    format!(
        "{subject} {}",
        board.demand(walk[0].clue).unwrap_or_default()
    )
}

/// A whisper's missing 5: the values that no cell of a line can hold, whatever is beside it.
fn partnerless(board: &Board<'_>, clue: usize) -> Option<Told> {
    let (rule, all) = (board.clues[clue].relation.rule, u64::all(board.size));
    let is_line = board.rule(clue).role() == Role::Clue && board.rule(clue).parts().is_empty();
    let hops = |clue: usize| {
        let cells = board.clues[clue].cells.iter();
        cells.filter_map(move |&from| Hop::new(board, clue, from, all))
    };
    let own = Vec::from_iter(hops(clue));
    let keeps = own.iter().fold(0, |keeps, hop| keeps | hop.keeps);
    let pairs = (0..board.clues.len())
        .filter(|&other| other == clue || is_line && board.clues[other].relation.rule == rule);
    let walk = Vec::from_iter(pairs.flat_map(hops).filter(|hop| hop.keeps & !keeps == 0));
    let removed = still_open(board, walk.iter().map(|hop| (hop.to, !keeps)));
    let lacking = removed.iter().fold(0, |all, (_, digits)| all | digits);
    let account = Account::new(format!(
        "{}, and no value can be the partner of {}",
        statement(board, &own[..1]),
        board.symbols(lacking, "or")
    ));
    Some(Told::new(
        walk.iter()
            .fold(account, |all, hop| all.with(Fact::Clue(hop.clue))),
        removed,
    ))
}

/// `r1c1 < r1c2 < r1c3, where r1c1 is at least 3`
fn by_order(board: &Board<'_>, walk: &[Hop]) -> Option<Told> {
    let (start, open) = (board.cell(walk[0].from), board.open[walk[0].from]);
    let mut chain = start.to_string();
    for hop in walk {
        chain += &format!(" {} {}", hop.sign(board)?, board.cell(hop.to));
    }
    let bound = match walk[0].rises(board)? {
        _ if !open.has_choice() => format!(", where {start} is {}", board.symbol(open.lowest())),
        true if open.contains(0) => String::new(),
        false if open.contains(board.size - 1) => String::new(),
        true => format!(
            ", where {start} is at least {}",
            board.symbol(open.lowest())
        ),
        false => format!(
            ", where {start} is at most {}",
            board.symbol(open.highest())
        ),
    };
    let mut names = Vec::from_iter(walk.iter().map(|hop| board.clue_name(hop.clue)));
    names.dedup();
    let account = Account::new(match board.clues[walk[0].clue].technique {
        Technique::Inequality | Technique::Thermometer => chain + &bound,
        _ => format!("by {}, {chain}{bound}", list(names, "and")),
    });
    Some(Told::new(account.about_bounds(), losses(board, walk)))
}

/// Odd and even along dots.
fn by_parity(board: &Board<'_>, walk: &[Hop]) -> Option<Told> {
    let all = u64::all(board.size);
    let odd = all.filter(|digit| board.value(digit) & 1 == 1);
    let class = |digits: u64| {
        [all & !odd, odd]
            .into_iter()
            .position(|class| digits & !class == 0)
    };
    let start = walk[0].from;
    let mut is_odd = class(board.open[start]).filter(|_| board.open[start].len() > 2)?;
    let (opening, mut claims, mut removed) = (parity(is_odd as i128), Vec::new(), Vec::new());
    for hop in walk {
        is_odd = class(hop.partners(board, [all & !odd, odd][is_odd]))?;
        claims.push(format!("{} {}", board.cell(hop.to), parity(is_odd as i128)));
        removed.push((hop.to, [odd, all & !odd][is_odd]));
    }
    let (statement, start, claims) = (
        statement(board, walk),
        board.cell(start),
        list(claims, "and"),
    );
    let account = Account::new(format!(
        "{statement}: {start} is {opening}, which makes {claims}"
    ));
    Some(Told::new(
        account.named("Parity"),
        still_open(board, removed),
    ))
}

/// `r1c1 is 4`, or `no candidate of r1c1 goes with 6 at r1c2`
fn by_partners(board: &Board<'_>, walk: &[Hop]) -> Told {
    let clause = |(index, hop): (usize, &Hop)| {
        let (from, open) = (board.cell(hop.from), board.open[hop.from]);
        let lost = board.entries(&[(hop.to, board.open[hop.to] & !hop.keeps)]);
        match index {
            0 if walk.len() == 1 && open.len() <= 3 => {
                format!("{from} is {}", board.symbols(open, "or"))
            }
            0 => format!("no candidate of {from} goes with {lost}"),
            _ => format!("then none of {from} with {lost}"),
        }
    };
    let clauses = Vec::from_iter(walk.iter().enumerate().map(clause)).join(", ");
    let account = Account::new(format!("{}, and {clauses}", statement(board, walk)));
    Told::new(account, losses(board, walk))
}
