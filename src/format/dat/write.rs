//! Writes a puzzle as a cage grid, which holds every built-in rule.

use crate::format::error::WriteError;
use crate::format::stated::Stated;
use crate::grid::{Cell, Side};
use crate::puzzle::Puzzle;

pub(in crate::format) fn write(puzzle: &Puzzle) -> Result<String, WriteError> {
    let (size, rules) = (puzzle.size(), Stated::all(puzzle)?);
    let distinctness = || {
        rules.iter().filter_map(|rule| match rule {
            Stated::Cage { distinct, .. } => Some(*distinct),
            _ => None,
        })
    };
    let is_killer = distinctness().next().is_some() && distinctness().all(|distinct| distinct);

    // A rule goes in the grid if its cells are still free there, and otherwise on a keyword line.
    let mut grid = vec![String::new(); size * size];
    let mut labels = labels(puzzle, distinctness().count());
    let (mut clues, mut keywords) = (Vec::new(), Vec::new());
    let mut towers: [Vec<String>; 4] = Default::default();
    let (cages, others) = rules
        .iter()
        .partition::<Vec<_>, _>(|rule| matches!(rule, Stated::Cage { .. }));
    for rule in cages.into_iter().chain(others) {
        match rule {
            Stated::Cage {
                operator,
                target,
                cells,
                distinct,
            } if *distinct == is_killer
                && cells.iter().all(|cell| grid[cell.index(size)].is_empty()) =>
            {
                let label = labels.next().expect("there is a label for every cage");
                cells
                    .iter()
                    .for_each(|cell| grid[cell.index(size)].clone_from(&label));
                clues.push(format!("{label} {} {target}", operator.typed_sign()));
            }
            Stated::Given { cell, value } if grid[cell.index(size)].is_empty() => {
                grid[cell.index(size)] = puzzle.symbol(*value);
            }
            Stated::Towers {
                side,
                line,
                visible,
            } if towers[*side as usize]
                .get(line - 1)
                .is_none_or(|clue| clue == ".") =>
            {
                towers[*side as usize].resize(size, ".".to_owned());
                towers[*side as usize][line - 1] = visible.to_string();
            }
            _ => keywords.push(keyword(rule, puzzle, is_killer)),
        }
    }

    let mut lines = vec![size.to_string()];
    lines.extend(rows(&grid, size));
    lines.extend(clues.into_iter().chain(keywords));
    for (side, clues) in Side::ALL
        .iter()
        .zip(towers)
        .filter(|(_, clues)| !clues.is_empty())
    {
        lines.push(format!("towers {} {}", side.name(), clues.join(" ")));
    }
    lines.extend(is_killer.then(|| "killer".to_owned()));
    lines.extend(
        (!puzzle.value_set().is_one_to_n()).then(|| format!("values {}", spaced(puzzle.values()))),
    );
    lines.extend(puzzle.symbols().map(|symbols| format!("symbols {symbols}")));
    lines.extend(puzzle.title().map(|title| format!("title {title}")));
    Ok(lines.join("\n") + "\n")
}

/// Enough labels for `count` cages, none of them a symbol: single letters if those suffice.
fn labels(puzzle: &Puzzle, count: usize) -> impl Iterator<Item = String> + use<> {
    let symbols = puzzle.symbols().unwrap_or_default();
    let letters = ('A'..='Z')
        .chain('a'..='z')
        .filter(|&letter| !symbols.contains(letter));
    let letters: Vec<char> = letters.collect();
    (0..count).map(move |index| match letters.len() >= count {
        true => letters[index].to_string(),
        false => two_or_more_letters(index),
    })
}

fn two_or_more_letters(index: usize) -> String {
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        high @ ..26 => format!("{}{}", letter(high), letter(index)),
        high => format!("{}{}", two_or_more_letters(high - 26), letter(index)),
    }
}

/// Rows of cells in columns, where an empty cell is `.`. One-character cells need no spaces.
pub(in crate::format) fn rows(cells: &[String], size: usize) -> Vec<String> {
    let width = cells
        .iter()
        .map(|cell| cell.chars().count())
        .max()
        .unwrap_or(0)
        .max(1);
    let padded = |cell: &String| format!("{:>width$}", if cell.is_empty() { "." } else { cell });
    let gap = if width > 1 { " " } else { "" };
    (cells
        .chunks(size)
        .map(|row| row.iter().map(padded).collect::<Vec<_>>().join(gap)))
    .collect()
}

fn spaced(items: impl IntoIterator<Item: ToString>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn keyword(rule: &Stated, puzzle: &Puzzle, is_killer: bool) -> String {
    let with_cells = |keyword: &str, cells: &[Cell]| format!("{keyword} {}", spaced(cells));
    match rule {
        Stated::Cage {
            operator,
            target,
            cells,
            distinct,
        } => {
            let distinct = if *distinct && !is_killer {
                " distinct"
            } else {
                ""
            };
            with_cells(
                &format!("cage{distinct} {} {target}", operator.typed_sign()),
                cells,
            )
        }
        Stated::Given { cell, value } => format!("given {cell} {}", puzzle.symbol(*value)),
        Stated::Marks { cell, values } => {
            let symbols = values.iter().map(|&value| puzzle.symbol(value));
            spaced([format!("marks {cell}")].into_iter().chain(symbols))
        }
        Stated::Boxes { rows, columns } if rows == columns => format!(". B {rows}"),
        Stated::Boxes { rows, columns } => format!(". B {rows}x{columns}"),
        Stated::Jigsaw { pieces } => {
            let names: Vec<String> = labels(puzzle, puzzle.size()).collect();
            let cells: Vec<String> = pieces.iter().map(|&piece| names[piece].clone()).collect();
            format!("jigsaw\n{}", rows(&cells, puzzle.size()).join("\n"))
        }
        Stated::Diagonals {} => "diagonals".to_owned(),
        Stated::Region { cells } => with_cells("region", cells),
        Stated::Greater { cells } => with_cells("greater", cells),
        Stated::Adjacent { cells } => with_cells("adjacent", cells),
        Stated::Apart { cells } => with_cells("apart", cells),
        Stated::Towers {
            side,
            line,
            visible,
        } => {
            let clue = |other| {
                if other == *line {
                    visible.to_string()
                } else {
                    ".".to_owned()
                }
            };
            format!(
                "towers {} {}",
                side.name(),
                spaced((1..=puzzle.size()).map(clue))
            )
        }
    }
}
