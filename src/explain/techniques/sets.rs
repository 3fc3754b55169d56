//! Naked sets, hidden sets and fish. Each is k things that have only k options between them.

use smallvec::SmallVec;

use crate::explain::account::Account;
use crate::explain::board::Board;
use crate::explain::finding::Finding;
use crate::grid::Mask;
use crate::technique::Technique;

/// Passes each choice of `count` of the `options` whose union has at most `room` members to
/// `try_set`, as the chosen indices and the union, until it finds something.
pub(super) fn find_set(
    options: impl Iterator<Item = u64>,
    count: usize,
    room: usize,
    try_set: impl Fn(u64, u64) -> Option<Finding>,
) -> Option<Finding> {
    fn extend(
        rest: &[(usize, u64)],
        (chosen, union): (u64, u64),
        (count, room): (usize, usize),
        try_set: &impl Fn(u64, u64) -> Option<Finding>,
    ) -> Option<Finding> {
        if count == 0 {
            return try_set(chosen, union);
        }
        (rest.iter().enumerate())
            .filter(|(_, (_, options))| (union | options).len() <= room)
            .find_map(|(at, (index, options))| {
                extend(
                    &rest[at + 1..],
                    (chosen | 1 << index, union | options),
                    (count - 1, room),
                    try_set,
                )
            })
    }
    let small: SmallVec<[(usize, u64); 16]> = options
        .enumerate()
        .filter(|(_, options)| (2..=room).contains(&options.len()))
        .collect();
    extend(&small, (0, 0), (count, room), &try_set)
}

pub(super) fn naked(board: &mut Board<'_>, technique: Technique, count: usize) -> Option<Finding> {
    board.scan_houses(technique, |board, house| {
        let options = board.houses[house]
            .cells
            .iter()
            .map(|&cell| board.candidates(cell));
        find_set(options, count, count, |places, digits| {
            let others = board.cells_at(house, u64::all(board.size) & !places);
            let finding = Finding::removing(
                board,
                technique,
                [30, 36, 50][count - 2],
                others.clone().map(|cell| (cell, digits)),
            )?;
            let cells = board.cells_at(house, places);
            Some(finding.told(board, || {
                Account::new(format!(
                    "in {}, {} are a {} of {}",
                    board.house_name(house),
                    board.cell_names(cells.clone()),
                    technique.title().to_lowercase(),
                    board.symbols(digits, "and")
                ))
                .in_house(house)
                .with_values(board, cells)
                .reaching(others, digits)
            }))
        })
    })
}

pub(super) fn hidden(board: &mut Board<'_>, technique: Technique, count: usize) -> Option<Finding> {
    board.scan_houses(technique, |board, house| {
        find_set(
            (0..board.size).map(|digit| board.places(house, digit)),
            count,
            count,
            |digits, places| {
                let cells = board.cells_at(house, places);
                let finding = Finding::removing(
                    board,
                    technique,
                    [34, 40, 54][count - 2],
                    cells.clone().map(|cell| (cell, !digits)),
                )?;
                Some(finding.told(board, || {
                    let account = Account::new(format!(
                        "{} has room for {} only at {}, a {}",
                        board.house_name(house),
                        board.symbols(digits, "and"),
                        board.cell_names(cells.clone()),
                        technique.title().to_lowercase()
                    ))
                    .reaching(cells, !digits);
                    (digits.digits())
                        .fold(account, |all, digit| all.with_places(board, house, digit))
                }))
            },
        )
    })
}

pub(super) fn fish(board: &Board<'_>, technique: Technique, count: usize) -> Option<Finding> {
    let size = board.size;
    // The first house of the lines that hold the fish, and of those that cross it.
    let mut views = (0..size).flat_map(|digit| [(digit, 0, size), (digit, size, 0)]);
    views.find_map(|(digit, base, cover)| {
        find_set(
            (0..size).map(|line| board.places(base + line, digit)),
            count,
            count,
            |lines, crossing| {
                let outside = crossing.digits().flat_map(|line| {
                    board.cells_at(cover + line, board.places(cover + line, digit) & !lines)
                });
                let finding = Finding::removing(
                    board,
                    technique,
                    [32, 38, 52][count - 2],
                    outside.map(|cell| (cell, u64::only(digit))),
                )?;
                Some(finding.told(board, || {
                    let others = crossing
                        .digits()
                        .flat_map(|line| board.cells_at(cover + line, u64::all(size) & !lines));
                    let lines = lines.digits().map(|line| base + line);
                    let account = Account::new(format!(
                        "{} {}: in {}, the {} fits only in {}",
                        if count == 2 { "an" } else { "a" },
                        technique.title(),
                        board.house_names(lines.clone()),
                        board.symbol(digit),
                        board.house_names(crossing.digits().map(|line| cover + line))
                    ))
                    .reaching(others, u64::only(digit));
                    lines.fold(account, |all, line| all.with_places(board, line, digit))
                }))
            },
        )
    })
}
