//! Tells a sum or a product by its arithmetic.

use super::told::Told;
use crate::explain::account::{Account, Measure};
use crate::explain::board::Board;
use crate::explain::equation::{Bound, Equation};
use crate::explain::finding::{Losses, all_but, still_open};
use crate::explain::ledger::bracketed;
use crate::grid::{Mask, Value};
use crate::model::Operator;
use crate::words::list;

/// The most bounds in a sentence, and the most candidates that it tries one by one.
const MAX_BOUNDS: usize = 5;
const MAX_TRIED: usize = 6;

/// `r1c2 and r1c3 make at least 1 + 2 = 3`
pub(super) fn by_bounds(board: &Board<'_>, clue: usize, wanted: &Losses) -> Option<Told> {
    let equation = Equation::of(board, clue)?;
    let (mut clauses, mut removed) = (Vec::new(), Vec::new());
    for (&(cell, digits), is_upper) in wanted.iter().flat_map(|each| [(each, true), (each, false)])
    {
        let Bound {
            beside,
            opposite,
            allowed,
        } = equation.bound(board, cell, is_upper);
        if digits & !allowed == 0 {
            continue;
        }
        removed.push((cell, !allowed));
        // One clause does for a whole side, if it is the same whichever cell is left out.
        let is_alike = |&other: &usize| equation.bound(board, other, is_upper).beside.1 == beside.1;
        let others = match wanted.len() > 1 && beside.0.len() > 1 && beside.0.iter().all(is_alike) {
            true => {
                let side = equation.sides.iter().find(|side| side.contains(&cell))?;
                format!(
                    "any {} of {}",
                    beside.0.len(),
                    board.cell_names(side.iter().copied())
                )
            }
            false => board.cell_names(beside.0),
        };
        let far = extreme(board.cell_names(opposite.0), &opposite.1, !is_upper);
        for clause in far.into_iter().chain(extreme(others, &beside.1, is_upper)) {
            clauses.extend((!clauses.contains(&clause)).then_some(clause));
        }
    }
    (1..=MAX_BOUNDS).contains(&clauses.len()).then_some(())?;
    let (name, clauses) = (board.clue_name(clue), clauses.join(", and "));
    let account = match board.demand(clue) {
        Some(demand) => Account::new(format!("{name} {demand}: {clauses}")),
        None => Account::new(format!("in {name}, {clauses}")),
    };
    Some(Told::new(
        account.about_bounds(),
        still_open(board, removed),
    ))
}

fn extreme(cells: String, values: &[Value], is_least: bool) -> Option<String> {
    let side = if is_least { "least" } else { "most" };
    let terms = Vec::from_iter(values.iter().map(|&value| bracketed(value.into()))).join(" + ");
    match values.len() {
        0 => None,
        1 => Some(format!("{cells} is at {side} {terms}")),
        _ => Some(format!(
            "{cells} make at {side} {terms} = {}",
            Measure::Sum.of(values.iter().copied())?
        )),
    }
}

/// What the open cells of a sum or product cage must make, and those cells.
fn remainder(board: &Board<'_>, clue: usize) -> Option<(Measure, i128, Vec<usize>)> {
    let (clue, cage) = (&board.clues[clue], board.clues[clue].relation.cage?);
    let target = i128::try_from(cage.target().magnitude())
        .ok()
        .filter(|_| !cage.target().is_negative())?;
    let (filled, open): (Vec<usize>, Vec<usize>) =
        clue.cells.iter().partition(|&&cell| board.is_filled[cell]);
    let known = |measure| board.total_of_filled(measure, &filled);
    match cage.operator() {
        Operator::Add => Some((Measure::Sum, target - known(Measure::Sum)?, open)),
        Operator::Multiply => Some((Measure::Product, target / known(Measure::Product)?, open)),
        _ => None,
    }
}

/// `5 does not divide 24`
pub(super) fn by_divisors(board: &Board<'_>, clue: usize) -> Option<Told> {
    let (Measure::Product, rest, open) = remainder(board, clue)? else {
        return None;
    };
    let divisors = u64::all(board.size).filter(|digit| rest % i128::from(board.value(digit)) == 0);
    let removed = all_but(board, clue, &vec![divisors; board.clues[clue].cells.len()]);
    let digits = removed.iter().fold(0, |all, (_, digits)| all | digits);
    let name = board.clue_name(clue);
    let subject = match open.len() == board.clues[clue].cells.len() {
        true => format!("the product in {name} is {rest}"),
        false => format!("the open cells of {name} multiply to {rest}"),
    };
    let reason = format!(
        "{subject}, which is no multiple of {}",
        board.symbols(digits, "or")
    );
    Some(Told::new(Account::new(reason), removed))
}

/// `3 at r1c1 would leave 12 for r1c2 and r1c3`
pub(super) fn by_remainders(board: &Board<'_>, clue: usize, wanted: &Losses) -> Option<Told> {
    let (measure, rest, open) = remainder(board, clue)?;
    let tried: usize = wanted.iter().map(|(_, digits)| digits.len()).sum();
    (tried <= MAX_TRIED && open.len() <= 4).then_some(())?;
    let mut clauses = Vec::new();
    for &(cell, digits) in wanted {
        let left = |digit| match (measure, i128::from(board.value(digit))) {
            (Measure::Sum, value) => (rest - value).to_string(),
            (_, value) if rest % value == 0 => (rest / value).to_string(),
            (_, value) => format!("{rest}/{value}"),
        };
        clauses.push(format!(
            "{} would leave {} for {}",
            board.entries(&[(cell, digits)]),
            list(digits.digits().map(left), "or"),
            board.cell_names(open.iter().copied().filter(|&other| other != cell))
        ));
    }
    let (name, clauses) = (board.clue_name(clue), clauses.join(", and "));
    let account = Account::new(format!(
        "in {name}, {clauses}, which the candidates there cannot make"
    ));
    Some(Told::new(account, wanted.clone()))
}
