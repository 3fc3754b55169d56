//! Puts the moves of a route into words, on the board as the reader has it.
//!
//! One reading can often be told in several ways: by a list, by a bound, by a divisor. The first
//! way that shows all the removals that are wanted is taken, and the step claims only what that
//! way shows.

mod cages;
mod clues;
mod conclusion;
mod fillings;
mod forcing;
mod pairs;
mod sums;
mod told;
mod totals;
mod towers;

use std::collections::VecDeque;

use self::told::Told;
use super::account::{Account, Candidate};
use super::board::Board;
use super::finding::{Basis, Finding, Losses, Reading, covers, digits_at, still_open};
use super::slice::Move;
use super::step::Step;
use super::techniques;
use crate::grid::Mask;
use crate::technique::Technique;
use crate::words::capitalised;

/// The most words in a reason that gathers several bounds.
const MAX_GATHERED_WORDS: usize = 45;

/// Takes the first move of `route` that still has work to do, and gives it an account.
pub(super) fn next(board: &mut Board<'_>, route: &mut VecDeque<Move>) -> Option<Finding> {
    let is_done = |each: &Move| each.finding.placed.is_none() && each.open(board).is_empty();
    while route.front().is_some_and(is_done) {
        route.pop_front();
    }
    let mut finding = route.front()?.finding.clone();
    if let Basis::Pattern(account) = &finding.basis {
        finding.removed = still_open(board, account.reach.iter().chain(&finding.removed).copied());
        return Some(with_single(board, finding, true));
    }
    let first = read(board, &route[0], route)?;
    let told = match finding.technique {
        Technique::Inequality | Technique::Thermometer | Technique::Towers => {
            gathered(board, first, route)
        }
        _ => first,
    };
    (finding.removed, finding.basis) = (told.removed, Basis::Pattern(told.account.into()));
    Some(with_single(board, finding, false))
}

/// The bounds that signs, thermometers or towers set are one idea, however many of them the
/// `route` needs. Adds those that hold now to the `first`.
fn gathered(board: &mut Board<'_>, first: Told, route: &VecDeque<Move>) -> Told {
    let technique = route[0].finding.technique;
    let is_plain_bound = |board: &Board<'_>, told: &Told| {
        told.account.is_about_bounds && single(board, &told.removed).is_none()
    };
    let may_gather = is_plain_bound(board, &first);
    let mut all = vec![first];
    for later in route
        .iter()
        .filter(|later| may_gather && later.finding.technique == technique)
    {
        let is_shown = |losses: &Losses| all.iter().any(|told| covers(&told.removed, losses));
        if !is_shown(&later.open(board))
            && let Some(more) = read(board, later, route)
            && is_plain_bound(board, &more)
            && !is_shown(&more.removed)
            && all.iter().chain([&more]).map(Told::words).sum::<usize>() <= MAX_GATHERED_WORDS
        {
            all.retain(|earlier| !covers(&more.removed, &earlier.removed));
            all.push(more);
        }
    }
    let first = all.remove(0);
    let mut told = all
        .into_iter()
        .fold(first, |told, more| told.and(board, more));
    let mut names = Vec::from_iter(told.account.clues().map(|clue| board.clue_name(clue)));
    names.sort_unstable();
    names.dedup();
    let source = match (technique, &names[..]) {
        (Technique::Inequality, [_]) => "the sign",
        (Technique::Inequality, _) => "the signs",
        (Technique::Thermometer, [name]) => name,
        (Technique::Thermometer, _) => "the thermometers",
        _ => return told,
    };
    told.account.reason.insert_str(0, &format!("by {source}, "));
    told
}

/// Tells what a move's reading shows now, if that is some of what it is wanted for.
fn read(board: &mut Board<'_>, planned: &Move, route: &VecDeque<Move>) -> Option<Told> {
    let Basis::Reading(reading) = planned.finding.basis else {
        return None;
    };
    let finding = &techniques::read_again(planned.finding.technique, reading, board)?;
    let shown = |&(cell, digits): &_| (cell, digits & digits_at(&finding.removed, cell));
    let wanted = &still_open(board, planned.wanted.iter().map(shown));
    (!wanted.is_empty()).then_some(())?;
    Some(match reading {
        Reading::Clue(clue) => pairs::tell(board, clue, wanted, route)
            .unwrap_or_else(|| clues::tell(board, clue, wanted)),
        Reading::ForcedDigit { clue, digit } => clues::forced_digit(board, finding, clue, digit),
        Reading::CageInLine { clue, house } => cages::cage_in_line(board, finding, clue, house),
        Reading::LineInCage { clue, house, digit } => {
            cages::line_in_cage(board, clue, (house, digit), wanted)
        }
        Reading::TwoCages { clue, rival } => cages::two_cages(board, clue, rival, wanted),
        Reading::Totals { first, count, cell } => {
            totals::tell(board, finding, first..first + count, cell, wanted)?
        }
        Reading::Trial(supposed) => forcing::tell(board, supposed)?,
    })
}

/// The first cell that the removals leave one digit, and that digit.
fn single(board: &Board<'_>, removed: &Losses) -> Option<Candidate> {
    removed.iter().find_map(|&(cell, lost)| {
        let left = board.open[cell] & !lost;
        (left.len() == 1).then(|| (cell, left.lowest()))
    })
}

/// An elimination that leaves a cell one value fills the cell. A pattern keeps its other removals,
/// where a clue is simpler to read again with the value in it.
fn with_single(board: &Board<'_>, mut finding: Finding, is_pattern: bool) -> Finding {
    if let Some(placed @ (cell, _)) = single(board, &finding.removed) {
        finding.placed = Some(placed);
        finding
            .removed
            .retain(|&mut (other, _)| is_pattern && other != cell);
        if let Basis::Pattern(account) = &mut finding.basis {
            **account = std::mem::take(&mut **account).with_values(board, [cell]);
            account.is_about_losses = is_pattern
                || matches!(
                    finding.technique,
                    Technique::CageInLine | Technique::ForcedDigit | Technique::ForcingChain
                );
        }
    }
    finding
}

/// `board` is as it was before the finding.
pub(super) fn to_step(board: &Board<'_>, finding: &Finding) -> Step {
    let unsaid = Account::default();
    let account = match &finding.basis {
        Basis::Pattern(account) => account,
        _ => &unsaid,
    };
    let entry = |cell, digit| (board.cell(cell), board.value(digit));
    let mut cells = Vec::from_iter(account.facts.iter().flat_map(|fact| fact.cells(board)));
    if cells.is_empty() {
        cells.extend(finding.removed.iter().map(|&(cell, _)| cell));
    }
    cells.sort_unstable();
    cells.dedup();
    let mut constraints = Vec::new();
    for rule in account.clues().map(|clue| board.clues[clue].relation.rule) {
        constraints.extend((!constraints.contains(&rule)).then_some(rule));
    }
    Step {
        technique: finding.technique,
        name: account.name.unwrap_or(finding.technique.title()),
        cells: cells.into_iter().map(|cell| board.cell(cell)).collect(),
        houses: account
            .houses
            .iter()
            .map(|&house| board.house_name(house))
            .collect(),
        clues: constraints
            .iter()
            .map(|&rule| board.puzzle.name_rule(rule))
            .collect(),
        constraints,
        placed: finding.placed.map(|(cell, digit)| entry(cell, digit)),
        removed: (finding.removed.iter())
            .flat_map(|&(cell, digits)| digits.digits().map(move |digit| entry(cell, digit)))
            .collect(),
        premises: account
            .facts
            .iter()
            .map(|fact| fact.to_premise(board))
            .collect(),
        links: account.links.clone(),
        reason: capitalised(&account.reason),
        conclusion: conclusion::of(board, finding, account),
    }
}
