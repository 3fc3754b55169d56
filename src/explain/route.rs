//! Chooses the next value to go for: the one that costs a person least.

use super::account::Fact;
use super::board::Board;
use super::finding::{Finding, Losses};
use super::slice::{Log, Move};
use super::techniques::innies;
use crate::grid::Mask;
use crate::solve::{Budget, GaveUp};
use crate::technique::{Level, Technique};

/// How many of the values that look cheapest are sliced, to see what they really cost.
const SHORTLIST: usize = 6;

/// The eliminations to go on for after the first value shows, besides as many as it took.
const LOOKAHEAD: usize = 30;

/// The cost of seeing a hidden single. A naked one is part of the step that leaves it.
const HIDDEN_COST: u32 = 12;

/// The moves after which a board with no single has one, or has a cell filled.
pub(super) fn to_next_value(board: &mut Board<'_>, budget: &Budget) -> Result<Vec<Move>, GaveUp> {
    board.refresh_clues();
    let innie = [Technique::RuleOf45, Technique::LineSum]
        .into_iter()
        .find_map(|technique| innies::one_cell(board, technique));
    // With an innie in hand, nothing harder than it is worth a look.
    let level = innie.as_ref().map_or(Level::Extreme, |innie| {
        innie.technique.level().min(Level::Medium)
    });
    let (ahead, log) = run_ahead(board, level, budget)?;
    // A hard one must not stand in for an easier way, or the puzzle would seem harder than its grade.
    let innie =
        innie.filter(|innie| innie.technique.level() <= level || singles(&ahead).next().is_none());
    let mut goals = Vec::from_iter(singles(&ahead).map(|fact| {
        let cost = HIDDEN_COST * u32::from(matches!(fact, Fact::Places(..)));
        (cost, fact.absent(board))
    }));
    goals.sort_by_cached_key(|(cost, absent)| log.estimate(absent).saturating_add(*cost));

    let direct = |finding: Finding| {
        (
            0,
            vec![Move {
                finding,
                wanted: Losses::new(),
            }],
        )
    };
    let mut routes = Vec::from_iter(innie.map(direct));
    for (cost, absent) in goals.iter().take(SHORTLIST) {
        budget.check_clock()?;
        routes.push((*cost, log.slice(board, absent)));
    }
    let cheapest = routes.into_iter().min_by_key(|(cost, moves)| {
        cost + moves.iter().map(|each| each.finding.rating).sum::<u32>()
    });
    Ok(cheapest.map_or(Vec::new(), |(_, moves)| moves))
}

/// Makes eliminations up to `level` on a copy of the board until a single shows, and then some more
/// that are no harder, in case another is cheaper.
fn run_ahead<'p>(
    board: &Board<'p>,
    mut level: Level,
    budget: &Budget,
) -> Result<(Board<'p>, Log), GaveUp> {
    let (mut ahead, mut log) = (board.clone(), Log::new(board.size));

    let (mut hardest, mut end) = (Level::Easy, None);
    while end != Some(log.len())
        && let Some(finding) = ahead.cheapest_elimination(level, budget)?
    {
        hardest = hardest.max(finding.technique.level());
        log.record(finding.clone(), &ahead);
        finding.apply(&mut ahead);
        if end.is_none() && leaves_single(&ahead, &finding) {
            // The search for chains is too slow to run for the sake of a choice.
            level = hardest.min(Level::Hard);
            end = Some(2 * log.len() + LOOKAHEAD);
        }
    }
    Ok((ahead, log))
}

fn leaves_single(board: &Board<'_>, finding: &Finding) -> bool {
    finding.removed.iter().any(|&(cell, digits)| {
        let is_last = |digit| {
            (board.houses_of[cell].iter())
                .any(|&(house, _)| board.places(house as usize, digit).len() == 1)
        };
        !board.open[cell].has_choice() || digits.digits().any(is_last)
    })
}

/// Each cell with one candidate, and each digit with one place in a house.
fn singles(board: &Board<'_>) -> impl Iterator<Item = Fact> {
    let naked = (0..board.open.len())
        .filter(|&cell| board.candidates(cell).len() == 1)
        .map(|cell| Fact::Values(cell, board.open[cell]));
    let hidden = (board.places.iter().enumerate())
        .filter(|(_, places)| places.len() == 1)
        .map(|(index, &places)| Fact::Places(index / board.size, index % board.size, places));
    naked.chain(hidden)
}
