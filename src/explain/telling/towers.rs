//! Tells what a Towers clue allows.

use super::told::Told;
use crate::explain::account::Account;
use crate::explain::board::Board;
use crate::explain::finding::{Losses, all_but, digits_at};
use crate::grid::Mask;
use crate::technique::Technique;
use crate::words::{counted, list};

/// The longest line whose views are counted.
const MAX_LINE: usize = 12;

/// The number of a Towers clue.
fn visible(board: &Board<'_>, clue: usize) -> Option<usize> {
    (board.clues[clue].technique == Technique::Towers).then_some(())?;
    Some(board.rule(clue).built_in().0?.statement().number("visible"))
}

/// A tower near the clue must leave room for the taller ones that are seen behind it.
pub(super) fn by_distance(board: &Board<'_>, clue: usize) -> Option<Told> {
    let visible = visible(board, clue)?;
    let (size, cells, name) = (board.size, &board.clues[clue].cells, board.clue_name(clue));
    let mut kept = vec![u64::MAX; size];
    if visible == 1 {
        kept[0] = u64::only(size - 1);
        let account = Account::new(format!(
            "{name} sees only its nearest tower, which must be the tallest"
        ));
        return Some(Told::new(account, all_but(board, clue, &kept)));
    }
    for (distance, kept) in kept.iter_mut().enumerate().take(visible) {
        *kept = u64::all(size + 1 + distance - visible);
    }
    let removed = all_but(board, clue, &kept);
    let mut needs = Vec::new();
    for (distance, &cell) in cells
        .iter()
        .enumerate()
        .filter(|&(_, &cell)| digits_at(&removed, cell) != 0)
    {
        let count = match (visible - 1 - distance, needs.is_empty()) {
            (count, true) => counted(count, "taller tower"),
            (count, false) => count.to_string(),
        };
        needs.push(format!("{count} behind {}", board.cell(cell)));
    }
    let account = Account::new(format!("{name} needs {}", list(needs, "and")));
    Some(Told::new(account.about_bounds(), removed))
}

/// `but would see at most 2 with 4 at r1c2`
pub(super) fn by_counts(board: &Board<'_>, clue: usize, wanted: &Losses) -> Option<Told> {
    let visible = visible(board, clue)?;
    (board.size <= MAX_LINE).then_some(())?;
    let mut clauses = Vec::new();
    for &(cell, digits) in wanted {
        let mut masks = board.clues[clue].masks(&board.open);
        masks[board.clues[clue].position(cell)?] = digits;
        let (counts, entries) = (counts(&masks), board.entries(&[(cell, digits)]));
        clauses.push(match counts {
            0 => return None,
            _ if counts.highest() < visible => {
                format!("at most {} with {entries}", counts.highest())
            }
            _ if counts.lowest() > visible => {
                format!("at least {} with {entries}", counts.lowest())
            }
            _ => return None,
        });
    }
    let (name, clauses) = (board.clue_name(clue), clauses.join(", and "));
    let account = Account::new(format!(
        "{name} must see {}, but would see {clauses}",
        counted(visible, "tower")
    ));
    Some(Told::new(account, wanted.clone()))
}

/// The numbers of towers that can be seen along a line with these heights, one bit each.
fn counts(masks: &[u64]) -> u64 {
    // For each set of heights, the counts of the ways in which the nearest cells can hold it.
    let mut counts = vec![0_u64; 1 << masks.len()];
    counts[0] = 1;
    for used in 0..counts.len() as u64 - 1 {
        for digit in (masks[used.len()] & !used).digits() {
            let is_seen = used >> digit == 0;
            counts[(used | 1 << digit) as usize] |= counts[used as usize] << u8::from(is_seen);
        }
    }
    counts[counts.len() - 1]
}
