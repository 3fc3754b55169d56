//! The statements that each item stands for.

use super::codes;
use super::item::{Item, parse_line};
use crate::constraint::*;
use crate::format::error::{ParseError, quoted};
use crate::format::setters::killer_cage;
use crate::format::setters::table::{Table, entry_of};
use crate::grid::{Cell, Side, Value};

type Statements = Result<Vec<Statement>, ParseError>;

/// The items that are only a name and a list of cells.
pub(super) const LINES: Table = &[
    ("Arrow", &ARROW),
    ("Between", &BETWEEN),
    ("CountingCircles", &CIRCLES),
    ("DoubleArrow", &DOUBLE_ARROW),
    ("Entropic", &ENTROPIC),
    ("Palindrome", &PALINDROME),
    ("RegionSumLine", &REGION_SUM),
    ("Renban", &RENBAN),
    ("Thermo", &THERMO),
    ("Zipper", &ZIPPER),
];

/// Those with a number before their cells.
pub(super) const NUMBERED_LINES: Table = &[
    ("Lockout", &LOCKOUT),
    ("Modular", &MODULAR),
    ("Whisper", &WHISPER),
];

/// Those that bind every two neighbours in their list.
pub(super) const EDGES: Table = &[
    ("BlackDot", &BLACK),
    ("GreaterThan", &GREATER),
    ("V", &V),
    ("WhiteDot", &WHITE),
    ("X", &X),
];

/// Those with a row or column, and a clue for each of its ends.
pub(super) const OUTSIDE: Table = &[
    ("NumberedRoom", &ROOM),
    ("Skyscraper", &TOWERS),
    ("XSum", &X_SUM),
];

/// Those with no argument.
pub(super) const GLOBAL: Table = &[
    ("AntiConsecutive", &NONCONSECUTIVE),
    ("AntiKing", &ANTI_KING),
    ("AntiKnight", &ANTI_KNIGHT),
    ("DisjointSets", &DISJOINT),
    ("Windoku", &WINDOKU),
];

/// The others that can make a whole string without naming a cell.
const WITHOUT_CELLS: [&str; 7] = [
    "Diagonal",
    "Jigsaw",
    "NoBoxes",
    "Sandwich",
    "Shape",
    "StrictKropki",
    "StrictXV",
];

/// Every two cells of an item in [`EDGES`] are tried.
const MAX_EDGE_CELLS: usize = 512;

/// The most numbers and characters that one code makes when it is copied to each of its lines.
const MAX_COPIED: usize = 1_000_000;

pub(super) fn is_known(name: &str) -> bool {
    WITHOUT_CELLS.contains(&name)
        || [LINES, OUTSIDE, GLOBAL]
            .iter()
            .any(|table| entry_of(table, name).is_some())
}

/// The cells of the little killer that ISS names by its first cell.
pub(super) fn diagonal_from(first: Cell, size: usize) -> Option<Vec<Cell>> {
    let (row, column, last) = (first.row(), first.column(), size - 1);
    let ways = [
        (column == 0, [1, 1]),
        (row == 0, [1, -1]),
        (column == last, [-1, -1]),
        (row == last, [-1, 1]),
    ];
    let (_, way) = ways.into_iter().find(|&(starts, _)| starts)?;
    Some(Vec::from_iter(first.ray(way, size))).filter(|cells| cells.len() > 1)
}

/// Those of an item that holds no others, and says nothing of the grid's shape.
pub(super) fn statements(item: &Item<'_>) -> Statements {
    let (name, arguments) = (item.name, &item.arguments[..]);
    let one = |entry, arguments: Vec<Argument>| Ok(vec![Statement::new(entry, arguments)]);
    let cells = |texts| item.cells(texts).map(Argument::Cells);
    if let Some(entry) = entry_of(LINES, name) {
        return Ok(vec![Statement::on(entry, &item.cells(arguments)?)]);
    } else if let Some(entry) = entry_of(NUMBERED_LINES, name) {
        let (number, rest) = match item.split()? {
            (first, _) if name == "Whisper" && item.cell(first).is_ok() => (5, arguments),
            (first, rest) => (item.number(first)?, rest),
        };
        return one(entry, vec![Argument::Optional(Some(number)), cells(rest)?]);
    } else if let Some(entry) = entry_of(EDGES, name) {
        return edges(item, entry);
    } else if let Some(entry) = entry_of(OUTSIDE, name) {
        let [line, near, far] = item.at_most()?;
        return outside(item, entry, line, [near, far]);
    } else if let Some(entry) = entry_of(GLOBAL, name) {
        return item.at_most::<0>().and_then(|_| one(entry, Vec::new()));
    }
    match name {
        "" | "Given" => arguments
            .iter()
            .filter(|text| !text.is_empty())
            .map(|text| given(item, text))
            .collect(),
        "AllDifferent" => Ok(vec![Statement::on(
            &REGION,
            &Cell::deduplicated(&item.cells(arguments)?).0,
        )]),
        "StrictKropki" => one(&NEGATIVE, vec![Argument::Word("kropki")]),
        "StrictXV" => one(&NEGATIVE, vec![Argument::Word("xv")]),
        "Diagonal" => match item.at_most()? {
            ["1"] => one(&RISING, Vec::new()),
            ["-1"] => one(&FALLING, Vec::new()),
            [other] => Err(item.expected("1 or -1", other)),
        },
        "Sandwich" => {
            let [total, line] = item.at_most()?;
            outside(item, &SANDWICH, line, [total, ""])
        }
        "LittleKiller" => match item.at_most()? {
            ["", _] => Ok(Vec::new()),
            [total, first] => {
                let diagonal = diagonal_from(item.cell(first)?, item.size).ok_or_else(|| {
                    item.expected("a cell at the edge that starts a diagonal", first)
                })?;
                one(
                    &LITTLE_KILLER,
                    vec![
                        Argument::Target(item.number::<i64>(total)?.into()),
                        Argument::Cells(diagonal),
                    ],
                )
            }
        },
        "EqualSum" => one(&EQUAL_SUMS, vec![Argument::Parts(item.parts(arguments)?)]),
        _ => with_first_argument(item),
    }
}

fn with_first_argument(item: &Item<'_>) -> Statements {
    let one = |entry, arguments: Vec<Argument>| Ok(vec![Statement::new(entry, arguments)]);
    let (first, rest) = item.split().unwrap_or((&item.name[..0], &[]));
    let cells = || item.cells(rest);
    match item.name {
        "Cage" => {
            let total = Some(first)
                .filter(|total| !total.is_empty())
                .map_or(Ok(0), |total| item.number(total))?;
            Ok(vec![killer_cage(total, cells()?)])
        }
        "Sum" => {
            let (total, weights) = first
                .split_once("_=_")
                .map_or((first, None), |(total, weights)| (total, Some(weights)));
            let total = Argument::Target(item.number::<i64>(total)?.into());
            let Some(weights) = weights else {
                return one(&SUM, vec![total, Argument::Cells(cells()?)]);
            };
            let weights = weights
                .split('_')
                .map(|weight| item.number(weight))
                .collect::<Result<_, _>>()?;
            one(
                &WEIGHTED,
                vec![
                    total,
                    Argument::Integers(weights),
                    Argument::Cells(cells()?),
                ],
            )
        }
        "PillArrow" => {
            let (length, cells) = (item.number(first)?, cells()?);
            let (pill, shaft) = cells
                .split_at_checked(length)
                .ok_or_else(|| item.expected("the length of its pill", first))?;
            one(
                &PILL,
                Vec::from([pill, shaft].map(|cells| Argument::Cells(cells.to_vec()))),
            )
        }
        "ContainAtLeast" | "ContainExact" => {
            let values = Argument::Values(item.values(first.split('_'))?);
            one(
                &CONTAINS,
                vec![
                    values,
                    Argument::Cells(cells()?),
                    Argument::Flag(item.name == "ContainExact"),
                ],
            )
        }
        "Quad" => one(
            &QUAD,
            vec![
                Argument::Cell(item.cell(first)?),
                Argument::Values(item.values(rest.iter().copied())?),
            ],
        ),
        "CountDistinct" => one(
            &COUNT_DISTINCT,
            vec![Argument::Cell(item.cell(first)?), Argument::Cells(cells()?)],
        ),
        "SameValues" => {
            let (count, cells): (usize, _) = (item.number(first)?, cells()?);
            if cells.is_empty() || !cells.len().is_multiple_of(count) {
                return Err(item.expected("a number of equal parts", first));
            }
            let parts = cells.chunks(cells.len() / count).map(<[Cell]>::to_vec);
            one(&SAME_VALUES, vec![Argument::Parts(parts.collect())])
        }
        "Indexing" => {
            let of = match first {
                "C" => "column",
                "R" => "row",
                _ => return Err(item.expected("C or R", first)),
            };
            one(&INDEX, vec![Argument::Word(of), Argument::Cells(cells()?)])
        }
        "Pair" | "PairX" | "Binary" | "BinaryX" => pairs(item, first, rest),
        "Regex" => {
            let pattern = codes::read_pattern(first)
                .ok_or_else(|| item.expected("a pattern in Base64", first))?;
            on_each_line(item, rest, pattern.len(), |line| {
                Ok(Statement::new(
                    &REGEX,
                    [
                        Argument::Text(pattern.clone()),
                        Argument::Cells(item.cells(line)?),
                    ],
                ))
            })
        }
        "NFA" => {
            let automaton = codes::read_automaton(first, item.size)
                .map_err(|reason| item.line.error_at(first, reason))?;
            on_each_line(item, rest, automaton.tuples("edges").len(), |line| {
                let mut statement = automaton.clone();
                statement.set("parts", Argument::Parts(item.parts(line)?));
                Ok(statement)
            })
        }
        name => Err(item.error(format!(
            "the ISS rule {} is not known here, so the puzzle cannot be read",
            quoted(name)
        ))),
    }
}

fn given(item: &Item<'_>, text: &str) -> Result<Statement, ParseError> {
    let mut words = text.split('_');
    let cell = item.cell(words.next().unwrap_or(text))?;
    let values = item.values(words)?;
    let are_every_other = |first: Value| {
        values
            .iter()
            .copied()
            .eq((first..=item.size as Value).step_by(2))
    };
    Ok(match values[..] {
        [value] => Statement::new(&GIVEN, [Argument::Cell(cell), Argument::Value(value)]),
        [_, ..] if are_every_other(1) => Statement::on(&ODD, &[cell]),
        [_, ..] if are_every_other(2) => Statement::on(&EVEN, &[cell]),
        _ => Statement::new(&MARKS, [Argument::Cell(cell), Argument::Values(values)]),
    })
}

fn edges(item: &Item<'_>, entry: &'static Entry) -> Statements {
    let cells = item.cells(&item.arguments)?;
    if cells.len() > MAX_EDGE_CELLS {
        return Err(item.error(format!(
            "{} takes at most {MAX_EDGE_CELLS} cells",
            quoted(item.name)
        )));
    }
    let mut pairs = Vec::new();
    for (index, &first) in cells.iter().enumerate() {
        pairs.extend(
            (cells[index + 1..]
                .iter()
                .filter(|later| first.is_beside(**later)))
            .map(|&later| [first, later]),
        );
    }
    pairs.sort_unstable();
    pairs.dedup();
    match pairs.is_empty() {
        true => Err(item.error(format!(
            "{} needs two cells that share an edge",
            quoted(item.name)
        ))),
        false => Ok(pairs
            .iter()
            .map(|pair| Statement::on(entry, pair))
            .collect()),
    }
}

/// `clues` are those at the left or top of `line`, and at its other end.
fn outside(item: &Item<'_>, entry: &'static Entry, line: &str, clues: [&str; 2]) -> Statements {
    let (sides, index) = match line.as_bytes() {
        [b'R' | b'r', index] => ([Side::Left, Side::Right], parse_line((*index).into())),
        [b'C' | b'c', index] => ([Side::Top, Side::Bottom], parse_line((*index).into())),
        _ => ([Side::Top; 2], None),
    };
    let index = (index.filter(|&index| index < item.size))
        .ok_or_else(|| item.expected("a row or column of the grid, such as R3", line))?;
    let statement = |(side, clue)| {
        Ok(Statement::new(
            entry,
            [
                Argument::Side(side),
                Argument::Line(index),
                Argument::Number(item.number(clue)?),
            ],
        ))
    };
    (sides
        .into_iter()
        .zip(clues)
        .filter(|(_, clue)| !clue.is_empty())
        .map(statement))
    .collect()
}

fn pairs(item: &Item<'_>, key: &str, lines: &[&str]) -> Statements {
    let size = item.size;
    let swapped = |sign| match sign {
        '-' => '_',
        '_' => '-',
        other => other,
    };
    let is_old = item.name.starts_with("Binary");
    let code: String = key
        .chars()
        .map(|sign| if is_old { swapped(sign) } else { sign })
        .collect();
    let members = (codes::read_set(&code).filter(|members| members.last() < Some(&(size * size))))
        .ok_or_else(|| item.expected(&format!("a key for {size} values"), key))?;
    let table: Vec<Vec<Value>> = (members
        .iter()
        .map(|bit| vec![(bit / size) as Value + 1, (bit % size) as Value + 1]))
    .collect();
    let mut all = on_each_line(item, lines, table.len(), |line| {
        let (cells, binds_all) = (item.cells(line)?, item.name.ends_with('X'));
        Ok(Statement::new(
            &PAIRS,
            [
                Argument::Tuples(table.clone()),
                Argument::Cells(cells),
                Argument::Flag(binds_all),
            ],
        ))
    })?;
    all.retain(|line| line.cells("cells").len() > 1);
    Ok(all)
}

/// An empty argument or a `_label` starts a new line. Each copies a code of this `length`.
fn on_each_line(
    item: &Item<'_>,
    arguments: &[&str],
    length: usize,
    statement: impl Fn(&[&str]) -> Result<Statement, ParseError>,
) -> Statements {
    let lines = (arguments.split(|text| text.is_empty() || text.starts_with('_')))
        .filter(|line| !line.is_empty());
    match lines.clone().count().saturating_mul(length) {
        ..=MAX_COPIED => lines.map(statement).collect(),
        _ => Err(item.error(too_heavy())),
    }
}
