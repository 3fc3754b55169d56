//! Puts an alternating chain into words, with the house or clue of each link.

use crate::explain::account::{Account, Candidate, Fact};
use crate::explain::board::Board;
use crate::grid::Mask;
use crate::words::list;

const GENERAL: (&str, &str) = ("an", "Alternating Inference Chain");

/// Where a link lies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Cell,
    House(usize),
    Clue(usize),
}

/// The `chain` runs false, true, false, true and so on, and both its ends rule out `victim`.
pub(super) fn tell(
    board: &Board<'_>,
    chain: &[Candidate],
    victim: Candidate,
    sees_both: bool,
) -> Account {
    let claim = |(cell, digit): Candidate, verb: &str| {
        format!("{} {verb} {}", board.cell(cell), board.symbol(digit))
    };
    let (mut account, mut media, mut claims) = (Account::default(), Vec::new(), Vec::new());
    for (index, pair) in chain.windows(2).enumerate() {
        let (ends, is_strong) = ([pair[0], pair[1]], index % 2 == 0);
        let medium = medium(board, ends, is_strong);
        account = with_link(account, board, ends, medium, is_strong);
        let verb = if is_strong { "is" } else { "is not" };
        claims.push(format!(
            "{} ({})",
            claim(ends[1], verb),
            place(board, medium)
        ));
        media.push(medium);
    }
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let closing = [first, last].map(|end| medium(board, [end, victim], false));
    for (end, medium) in [first, last].into_iter().zip(closing) {
        account = with_link(account, board, [end, victim], medium, false);
    }
    let mut places = closing.map(|medium| place(board, medium)).to_vec();
    places.dedup();
    let either = match sees_both {
        true => format!(
            "One of {} is {}",
            board.cell_names([first.0, last.0]),
            board.symbol(first.1)
        ),
        false => format!(
            "Either {} or {}, and each rules out {} ({})",
            claim(first, "is"),
            claim(last, "is"),
            board.entries(&[(victim.0, u64::only(victim.1))]),
            places.join("; ")
        ),
    };
    let is_by_houses = sees_both
        && !media
            .iter()
            .any(|medium| matches!(medium, Medium::Clue(clue) if !board.clues[*clue].is_distinct));
    let (article, name) = if is_by_houses {
        name(board, chain, &media)
    } else {
        GENERAL
    };
    account.named(name).because(format!(
        "{article} {name}: if {}, then {}. {either}",
        claim(first, "is not"),
        list(claims, "and")
    ))
}

fn medium(board: &Board<'_>, [from, to]: [Candidate; 2], is_strong: bool) -> Medium {
    if from.0 == to.0 {
        return Medium::Cell;
    }
    let is_link =
        |&house: &usize| from.1 == to.1 && (!is_strong || board.places(house, to.1).len() == 2);
    if let Some(house) = board.shared_houses(from.0, to.0).find(is_link) {
        return Medium::House(house);
    }
    let excludes = |&index: &usize| {
        let clue = &board.clues[index];
        let has = |filling: &[u8], (cell, digit): Candidate| {
            clue.position(cell)
                .is_some_and(|at| usize::from(filling[at]) == digit)
        };
        clue.is_distinct && from.1 == to.1
            || (clue.fillings.as_ref()).is_some_and(|all| {
                !all.iter()
                    .any(|filling| has(filling, from) && has(filling, to))
            })
    };
    (board.shared_clues(from.0, to.0).find(excludes)).map_or(Medium::Cell, Medium::Clue)
}

fn with_link(
    account: Account,
    board: &Board<'_>,
    ends @ [from, to]: [Candidate; 2],
    medium: Medium,
    is_strong: bool,
) -> Account {
    let account = account.with_link(board, ends, is_strong);
    match medium {
        Medium::Cell if is_strong => account.with_values(board, [to.0]),
        Medium::House(house) if is_strong => account.with_places(board, house, to.1),
        Medium::Cell | Medium::House(_) => account,
        Medium::Clue(clue) if board.clues[clue].is_distinct && from.1 == to.1 => {
            account.with(Fact::Clue(clue))
        }
        Medium::Clue(clue) => account.with_clue(board, clue),
    }
}

fn place(board: &Board<'_>, medium: Medium) -> String {
    match medium {
        Medium::Cell => "same cell".to_owned(),
        Medium::House(house) => board.house_name(house),
        Medium::Clue(clue) => board.clue_name(clue),
    }
}

/// The article and the name of a chain whose ends are one digit.
fn name(board: &Board<'_>, chain: &[Candidate], media: &[Medium]) -> (&'static str, &'static str) {
    if chain.iter().any(|&(_, digit)| digit != chain[0].1) {
        let is_xy = media
            .iter()
            .step_by(2)
            .all(|&strong| strong == Medium::Cell)
            && chain[1..]
                .chunks_exact(2)
                .all(|weak| weak[0].1 == weak[1].1);
        return if is_xy { ("an", "XY-Chain") } else { GENERAL };
    }
    // Rows are of kind 0, and columns of kind 1.
    let kind = |medium: &Medium| match *medium {
        Medium::House(house) => (house / board.size).min(2),
        _ => 3,
    };
    match Vec::from_iter(media.iter().map(kind))[..] {
        [0, 1, 0] | [1, 0, 1] => ("a", "Skyscraper"),
        [0, 2, 1] | [1, 2, 0] => ("a", "2-String Kite"),
        [_, _, _] => ("a", "Turbot Fish"),
        _ => ("an", "X-Chain"),
    }
}
