//! Writes a puzzle as a cage grid, which holds every built-in rule.

use std::collections::BTreeMap;

use crate::constraint::{Argument, BOXES, CAGE, FieldKind, GIVEN, Statement};
use crate::format::error::WriteError;
use crate::format::statements::statements;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

pub(in crate::format) fn write(puzzle: &Puzzle) -> Result<String, WriteError> {
    let (size, statements) = (puzzle.size(), statements(puzzle)?);
    let (cages, others): (Vec<_>, Vec<_>) = statements.iter().partition(|rule| rule.is(&CAGE));
    let is_killer =
        !cages.is_empty() && !statements.iter().any(|rule| allows_repeats_in_cage(rule));

    // A rule goes in the grid if its cells are still free there, and otherwise on a keyword line.
    let mut grid = vec![String::new(); size * size];
    let mut labels = labels(puzzle, cages.len());
    let (mut clues, mut keywords) = (Vec::new(), Vec::new());
    for cage in cages {
        let cells = cage.cells("cells");
        if cage.flag("distinct") == is_killer
            && cells.iter().all(|cell| grid[cell.index(size)].is_empty())
            && Cell::first_repeat(cells).is_none()
        {
            let label = labels.next().expect("there is a label for every cage");
            for cell in cells {
                grid[cell.index(size)].clone_from(&label);
            }
            let sign = cage.operator("operator").typed_sign();
            clues.push(format!("{label} {sign} {}", cage.target("target")));
        } else {
            let mut cage = Statement::clone(cage);
            if is_killer {
                cage.set("distinct", Argument::Flag(false));
            }
            keywords.push(keyword_line(&cage, puzzle));
        }
    }
    // The clues along one side share a line. The side is in the key only to sort them.
    let mut sides: BTreeMap<(&str, usize, String), Vec<String>> = BTreeMap::new();
    for rule in others {
        if rule.is(&GIVEN) && grid[rule.cell("cell").index(size)].is_empty() {
            grid[rule.cell("cell").index(size)] = puzzle.symbol(rule.value("value"));
        } else if let [
            ..,
            Argument::Side(side),
            Argument::Line(line),
            Argument::Number(clue),
        ] = rule.arguments[..]
        {
            let (start, mut alone) = (keyword_line(rule, puzzle), vec![".".to_owned(); size]);
            let key = (rule.entry.keyword, side as usize, start.clone());
            let shared = sides.entry(key).or_insert_with(|| alone.clone());
            if shared[line] == "." {
                shared[line] = clue.to_string();
            } else {
                alone[line] = clue.to_string();
                keywords.push(format!("{start} {}", alone.join(" ")));
            }
        } else if rule.is(&BOXES) {
            keywords.push(match (rule.number("rows"), rule.number("columns")) {
                (rows, columns) if rows == columns => format!(". B {rows}"),
                (rows, columns) => format!(". B {rows}x{columns}"),
            });
        } else {
            keywords.push(keyword_line(rule, puzzle));
        }
    }

    let mut lines = vec![size.to_string()];
    lines.extend(rows(&grid, size));
    lines.extend(clues.into_iter().chain(keywords));
    for ((.., start), clues) in sides {
        lines.push(format!("{start} {}", clues.join(" ")));
    }
    lines.extend(is_killer.then(|| "killer".to_owned()));
    lines.extend(
        (!puzzle.value_set().is_one_to_n()).then(|| format!("values {}", spaced(puzzle.values()))),
    );
    lines.extend(puzzle.symbols().map(|symbols| format!("symbols {symbols}")));
    lines.extend(puzzle.title().map(|title| format!("title {title}")));
    Ok(lines.join("\n") + "\n")
}

/// Whether it is or holds a cage that the `killer` setting would change.
fn allows_repeats_in_cage(statement: &Statement) -> bool {
    match statement.arguments.last() {
        Some(Argument::Rules(rules)) => rules.iter().any(allows_repeats_in_cage),
        _ => statement.is(&CAGE) && !statement.flag("distinct"),
    }
}

/// A statement inside a block, where an outside clue has a line to itself.
fn part_lines(statement: &Statement, puzzle: &Puzzle) -> String {
    let mut lines = keyword_line(statement, puzzle);
    if let [.., Argument::Line(line), Argument::Number(clue)] = statement.arguments[..] {
        let clues = (0..puzzle.size()).map(|other| {
            if other == line {
                clue.to_string()
            } else {
                ".".to_owned()
            }
        });
        lines = format!("{lines} {}", spaced(clues));
    }
    format!("  {}", lines.replace('\n', "\n  "))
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

/// The keyword and its arguments, short of any outside clues, and then any lines that it takes.
pub(super) fn keyword_line(statement: &Statement, puzzle: &Puzzle) -> String {
    let mut flags = vec![statement.entry.keyword];
    let (mut words, mut below, mut follows_list) = (Vec::new(), Vec::new(), false);
    for (&(name, kind), argument) in statement.entry.fields.iter().zip(&statement.arguments) {
        if !matches!(kind, FieldKind::Flag | FieldKind::Pieces | FieldKind::Rules) {
            if follows_list {
                words.push("/".to_owned());
            }
            follows_list = kind.is_list();
        }
        match argument {
            Argument::Cell(cell) => words.push(cell.to_string()),
            Argument::Cells(cells) => words.extend(cells.iter().map(Cell::to_string)),
            Argument::Value(value) => words.push(puzzle.symbol(*value)),
            Argument::Values(values) => {
                words.extend(values.iter().map(|&value| puzzle.symbol(value)))
            }
            Argument::Number(number) => words.push(number.to_string()),
            Argument::Operator(operator) => words.push(operator.typed_sign().to_owned()),
            Argument::Target(target) => words.push(target.to_string()),
            Argument::Flag(true) => flags.push(name),
            Argument::Flag(false) => {}
            Argument::Side(side) => words.push(side.name().to_owned()),
            Argument::Line(_) => break,
            Argument::Optional(number) => words.extend(number.iter().map(usize::to_string)),
            Argument::Word(word) => words.push((*word).to_owned()),
            Argument::Text(text) => words.push(text.clone()),
            Argument::Integers(integers) => words.extend(integers.iter().map(i32::to_string)),
            Argument::Tuples(tuples) => {
                words.extend(tuples.iter().map(|tuple| spaced(tuple).replace(' ', ":")))
            }
            Argument::Parts(parts) => {
                words.push(Vec::from_iter(parts.iter().map(spaced)).join(" / "))
            }
            Argument::Rules(rules) => {
                below.extend(rules.iter().map(|rule| part_lines(rule, puzzle)));
                below.push("end".to_owned());
            }
            Argument::Pieces(pieces) => {
                let names: Vec<String> = labels(puzzle, puzzle.size()).collect();
                let cells: Vec<String> = pieces.iter().map(|&piece| names[piece].clone()).collect();
                below = rows(&cells, puzzle.size());
            }
        }
    }
    words.insert(0, flags.join(" "));
    below.insert(0, words.join(" "));
    below.join("\n")
}
