//! A saved game of Simon Tatham's: a line of `KEY:LENGTH:VALUE` for each fact and each move.

use super::with_position;
use crate::format::error::{ParseError, quoted};
use crate::format::lines::Lines;
use crate::format::text_line::TextLine;
use crate::format::{number, tatham};
use crate::grid::{Attempt, Cell, Value};
use crate::puzzle::Puzzle;

pub(super) fn is_start(line: &TextLine) -> bool {
    line.trimmed().starts_with("SAVEFILE:")
        || line
            .trimmed()
            .ends_with(":Simon Tatham's Portable Puzzle Collection")
}

struct Entry<'t> {
    line: &'t TextLine,
    key: &'t str,
    length: &'t str,
    value: &'t str,
}

impl<'t> Entry<'t> {
    fn read(line: &'t TextLine) -> Option<Self> {
        let (key, rest) = line.trimmed().split_once(':')?;
        let (key, (length, value)) = (key.trim(), rest.split_once(':')?);
        let is_entry = (1..=8).contains(&key.len())
            && key.bytes().all(|byte| byte.is_ascii_uppercase())
            && number::is_natural(length);
        is_entry.then_some(Self {
            line,
            key,
            length,
            value,
        })
    }

    fn value(&self) -> Result<&'t str, ParseError> {
        match self.length.parse() == Ok(self.value.len()) {
            true => Ok(self.value),
            false => Err(self.line.error_at(
                self.value,
                format!(
                    "expected {} characters, but found {}",
                    self.length,
                    self.value.len()
                ),
            )),
        }
    }
}

/// Takes the lines of one game, with any damaged one among them.
pub(in crate::format) fn split(lines: &mut Lines<'_>) -> Vec<TextLine> {
    let mut taken = Vec::from_iter(lines.next());
    loop {
        let mut is_own = |offset| {
            lines
                .peek(offset)
                .filter(|line| !is_start(line))
                .map(|line| Entry::read(line).is_some())
        };
        if !is_own(0).is_some_and(|is_entry| is_entry || is_own(1) == Some(true)) {
            return taken;
        }
        taken.extend(lines.next().filter(|line| !line.is_blank()));
    }
}

pub(in crate::format) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let entries = lines.iter().map(|line| {
        Entry::read(line).ok_or_else(|| line.error("expected a line such as `GAME    :4:Keen`"))
    });
    let entries = entries.collect::<Result<Vec<_>, _>>()?;
    let find = |key: &str| {
        (entries.iter().find(|entry| entry.key == key))
            .ok_or_else(|| lines[0].error(format!("this saved game has no line `{key}`")))
    };
    let game = find("GAME")?;
    tatham::expect_game(game.line, game.value()?)?;
    // `PARAMS` are those for the next game, which may differ.
    let (parameters, description) = (find("CPARAMS").or_else(|_| find("PARAMS"))?, find("DESC")?);
    let id = format!("{}:{}", parameters.value()?, description.value()?);
    let puzzle = tatham::parse(&description.line.unwrapped(&id))?;

    let mut moves: Vec<&Entry<'_>> = (entries.iter())
        .filter(|entry| matches!(entry.key, "MOVE" | "SOLVE" | "RESTART"))
        .collect();
    // The moves after the current state were undone.
    if let Ok(state) = find("STATEPOS") {
        moves.truncate(number::natural(state.line, state.value()?)?.saturating_sub(1));
    }
    let mut entries = Attempt::new(puzzle.size());
    for entry in &moves {
        play(entry, &puzzle, &mut entries)?;
    }
    // Unequal's hint changes the marks, and the file does not say how.
    let mut since_restart = (moves.iter().rev()).take_while(|entry| entry.key != "RESTART");
    if since_restart.any(|entry| entry.value == "H") {
        puzzle.cells().for_each(|cell| entries.set_marks(cell, []));
    }
    Ok(with_position(puzzle, entries))
}

fn play(entry: &Entry<'_>, puzzle: &Puzzle, entries: &mut Attempt) -> Result<(), ParseError> {
    let (text, size) = (entry.value()?, puzzle.size());
    let unknown = || {
        entry
            .line
            .error_at(text, format!("{} is no move in this puzzle", quoted(text)))
    };
    let value = |number: usize| {
        (number <= size)
            .then_some((number > 0).then_some(number as Value))
            .ok_or_else(unknown)
    };
    let (kind, rest) = text.split_at_checked(1).ok_or_else(unknown)?;
    let numbers: Vec<usize> = rest
        .split(',')
        .map_while(|number| number.parse().ok())
        .collect();
    match (kind, &numbers[..]) {
        _ if entry.key == "RESTART" => *entries = Attempt::new(size),
        // Clearing a cell's pencil marks empties it too.
        ("R", &[column, row, number]) | ("P", &[column, row, number @ 0])
            if row.max(column) < size =>
        {
            entries.set(Cell::new(row, column), value(number)?);
            entries.set_marks(Cell::new(row, column), []);
        }
        ("P", &[column, row, number]) if number <= size => {
            toggle_mark(entries, Cell::new(row, column), number as Value);
        }
        ("M", []) => {
            for cell in puzzle.cells() {
                entries.set_marks(cell, puzzle.values().iter().copied());
            }
        }
        ("R", _) => return Err(unknown()),
        ("S", _) => {
            let digits = || {
                rest.chars()
                    .map_while(|digit| Some(digit.to_digit(36)? as usize))
            };
            // Above 9, Unequal counts its characters from 0.
            let first = usize::from(size > 9);
            let solution = if rest.contains(',') {
                numbers
            } else {
                digits().map(|digit| digit + first).collect()
            };
            for (cell, number) in puzzle.cells().zip(solution) {
                entries.set(cell, value(number)?);
            }
        }
        _ => {}
    }
    Ok(())
}

fn toggle_mark(attempt: &mut Attempt, cell: Cell, value: Value) {
    let mut marks = attempt.marks(cell).to_vec();
    if marks.contains(&value) {
        marks.retain(|&mark| mark != value);
    } else {
        marks.push(value);
    }
    attempt.set_marks(cell, marks);
}
