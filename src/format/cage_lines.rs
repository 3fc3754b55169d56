//! A size, and then a line for each cage that lists its cells.

use super::dat::syntax;
use super::error::{ParseError, quoted};
use super::lines::{Boundary, Lines};
use super::number;
use super::text_line::TextLine;
use crate::grid::Cell;
use crate::model::{Cage, Operator};
use crate::puzzle::Puzzle;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// `# 6`, then `+ 11 A1 B1`, where the letter is the row.
    NekNek,
    /// `6`, then `[(0,0),(1,0)] add 11`, from zero.
    Tuples,
    /// `size=6`, then `x 20 1,2 1,3`, from one.
    Pairs,
}

/// The dialect that a header stands for, and its size.
fn header(line: &TextLine) -> Option<(Dialect, &str)> {
    let text = line.trimmed().trim_end_matches([',', ';']);
    let (dialect, size) = match (text.strip_prefix('#'), text.split_once('=')) {
        (Some(size), _) => (Dialect::NekNek, size),
        (_, Some((name, size))) if name.trim().eq_ignore_ascii_case("size") => {
            (Dialect::Pairs, size)
        }
        _ => (Dialect::Tuples, text),
    };
    number::is_natural(size.trim()).then_some((dialect, size.trim()))
}

/// Whether a header is next. Only the line after `# 6` or `6` shows that it is one.
pub(super) fn is_next(lines: &mut Lines<'_>) -> bool {
    let Some((dialect, _)) = lines.peek(0).and_then(header) else {
        return false;
    };
    if dialect == Dialect::Pairs {
        return true;
    }
    let Some(first) = lines.find_content(1) else {
        return false;
    };
    // The first cage may be mistyped.
    let is_cage = |line: &TextLine| is_cage(line, dialect);
    lines.peek(first).is_some_and(is_cage)
        || lines
            .peek(first)
            .is_some_and(|line| line.text.contains([' ', '(']) && header(line).is_none())
            && lines.peek(first + 1).is_some_and(is_cage)
}

fn is_cage(line: &TextLine, dialect: Dialect) -> bool {
    match words(line, dialect)[..] {
        [_, _, _, ..] if dialect == Dialect::Tuples => line.trimmed().starts_with("[("),
        [sign, target, cell, ref more @ ..] => {
            let is_cell = match dialect {
                Dialect::Pairs => more
                    .first()
                    .is_some_and(|column| line.text.contains(&format!(" {cell},{column}"))),
                _ => lettered(cell).is_some(),
            };
            operator(sign).is_some() && number::is_natural(target) && is_cell
        }
        _ => false,
    }
}

/// Whether a line is a cage in any dialect.
pub(super) fn is_any_cage(line: &TextLine) -> bool {
    (5..200).contains(&line.text.len())
        && [Dialect::NekNek, Dialect::Tuples, Dialect::Pairs]
            .into_iter()
            .any(|dialect| is_cage(line, dialect))
}

/// Takes a header and its cages. Once they cover the grid, a blank line ends them.
pub(super) fn split(lines: &mut Lines<'_>, starts_another: Boundary) -> Vec<TextLine> {
    let mut taken: Vec<TextLine> = lines.next().into_iter().collect();
    let (dialect, size) = (taken.first().and_then(header)).unwrap_or((Dialect::Tuples, ""));
    let cell_count = size
        .parse::<u8>()
        .map_or(usize::MAX, |size| usize::from(size).pow(2));
    let (mut covered, mut follows_blank) = (0, false);
    while let Some(line) = lines.peek(0).cloned() {
        if line.is_void() {
            follows_blank = true;
        } else if follows_blank && covered == cell_count
            || !is_cage(&line, dialect) && (is_next(lines) || starts_another(lines, follows_blank))
        {
            break;
        } else if !line.is_comment() {
            let places = words(&line, dialect).len().saturating_sub(2);
            covered += if dialect == Dialect::NekNek {
                places
            } else {
                places.div_ceil(2)
            };
            follows_blank = false;
            taken.push(line);
        }
        lines.next();
    }
    taken
}

fn words(line: &TextLine, dialect: Dialect) -> Vec<&str> {
    let is_gap = |character: char| match character {
        ' ' | '\t' | ',' | ';' | '"' => true,
        '[' | ']' | '(' | ')' => dialect == Dialect::Tuples,
        _ => false,
    };
    line.text
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect()
}

/// A Python program prints its operators in quotes, and none for a given.
fn operator(word: &str) -> Option<Operator> {
    let word = word.trim_matches(['\'', '‘', '’', '“', '”']);
    Some(match &*word.to_lowercase() {
        "add" => Operator::Add,
        "sub" => Operator::Subtract,
        "mult" | "mul" => Operator::Multiply,
        "div" => Operator::Divide,
        "!" | "" => Operator::Equals,
        _ => return syntax::operator_named(word),
    })
}

/// `B1` is the first cell of the second row.
fn lettered(word: &str) -> Option<Cell> {
    let (row, column) = word.split_at_checked(1)?;
    let row = row.chars().next()?.to_digit(36)?.checked_sub(10)?;
    Some(Cell::new(
        row as usize,
        column.parse::<usize>().ok()?.checked_sub(1)?,
    ))
}

pub(super) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let (dialect, size) = header(&lines[0])
        .ok_or_else(|| lines[0].error("expected a size, such as `6`, `# 6` or `size=6`"))?;
    let size = number::size(&lines[0], size)?;
    let mut puzzle = Puzzle::new(size).map_err(|error| lines[0].error(error))?;
    let mut owners = vec![None; size * size];
    for line in &lines[1..] {
        let (sign, target, places) = match (dialect, &words(line, dialect)[..]) {
            (Dialect::Tuples, [row, column, target]) if line.text.contains("\"\"") => {
                ("", *target, vec![*row, *column])
            }
            (Dialect::Tuples, [places @ .., sign, target]) if !places.is_empty() => {
                (*sign, *target, places.to_vec())
            }
            (Dialect::NekNek | Dialect::Pairs, [sign, target, places @ ..])
                if !places.is_empty() =>
            {
                (*sign, *target, places.to_vec())
            }
            _ => return Err(line.error("expected an operator, a number and the cage's cells")),
        };
        let operator = operator(sign)
            .ok_or_else(|| line.error_at(sign, format!("unknown operator {}", quoted(sign))))?;
        let mut cells = Vec::new();
        for place in places.chunks(if dialect == Dialect::NekNek { 1 } else { 2 }) {
            let cell = cell(place, dialect).filter(|cell| cell.is_inside(size));
            let cell = cell.ok_or_else(|| {
                line.error_at(
                    place[0],
                    format!("expected a cell of the {size}×{size} grid"),
                )
            })?;
            if let Some(owner) = owners[cell.index(size)].replace(line.number) {
                return Err(line.error_at(
                    place[0],
                    format!("{cell} is in the cage on line {owner} already"),
                ));
            }
            cells.push(cell);
        }
        let cage = Cage::new(operator, number::target(line, target)?, cells);
        puzzle
            .stating(line.number, |puzzle| puzzle.add(cage))
            .map_err(|error| line.error(error))?;
    }
    Ok(puzzle)
}

fn cell(place: &[&str], dialect: Dialect) -> Option<Cell> {
    let index = |text: &str| {
        text.parse::<usize>()
            .ok()?
            .checked_sub(usize::from(dialect == Dialect::Pairs))
    };
    match *place {
        [word] if dialect == Dialect::NekNek => lettered(word),
        [row, column] => Some(Cell::new(index(row)?, index(column)?)),
        _ => None,
    }
}
