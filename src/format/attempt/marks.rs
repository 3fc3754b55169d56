//! An attempt's lines of pencil marks, which are written as a cage grid's: `marks r1c1 2 3 7`.

use crate::constraint::MARKS;
use crate::format::dat::keywords::KeywordLine;
use crate::format::error::ParseError;
use crate::format::sudoku::candidate_grid::{self, groups};
use crate::format::sudoku::fields::names_cell;
use crate::format::text_line::TextLine;
use crate::grid::{Attempt, Cell, Value};
use crate::puzzle::Puzzle;

fn has_keyword(line: &TextLine) -> bool {
    line.first_word().eq_ignore_ascii_case(MARKS.keyword)
}

/// Without a cell, a line that starts with the keyword may be a title or a row of letters.
pub(super) fn is_line(line: &TextLine) -> bool {
    has_keyword(line) && names_cell(&line.text)
}

fn misfit(line: &TextLine) -> ParseError {
    let rest = KeywordLine::misfit(line).unwrap_or(line.trimmed());
    let message = format!("expected a cell and its marks, as in `{}`", MARKS.example);
    line.error_at(rest.trim_start(), message)
}

/// The true cause of an `error` in the `rows`, if it is on a mistyped line of marks.
pub(super) fn blame(error: ParseError, rows: &[TextLine]) -> ParseError {
    let at_fault = rows.iter().find(|line| line.number == error.line());
    (at_fault.filter(|line| has_keyword(line))).map_or(error, misfit)
}

/// The cell and the values of a line as players abbreviate it: `marks r1c1: 256`.
fn abbreviated(line: &TextLine, puzzle: &Puzzle) -> Option<(Cell, Vec<Value>)> {
    let mut words = groups(line)
        .into_iter()
        .skip(1)
        .take_while(|word| !word.starts_with('#'));
    let cell = Cell::parse(words.next()?).filter(|cell| cell.is_inside(puzzle.size()))?;
    // Among longer symbols, a run of characters could be read in two ways.
    let is_short = |&value: &Value| puzzle.symbol(value).chars().count() == 1;
    puzzle.values().iter().all(is_short).then_some(())?;
    let values = words.map(|word| candidate_grid::values(word, |symbol| puzzle.value_of(symbol)));
    Some((cell, values.collect::<Option<Vec<_>>>()?.concat()))
}

fn stated(line: &TextLine, puzzle: &Puzzle) -> Result<(Cell, Vec<Value>), ParseError> {
    let words = KeywordLine::read(line).ok_or_else(|| misfit(line))?;
    let statement = words.statement(puzzle)?;
    Ok((statement.cell("cell"), statement.values("values").to_vec()))
}

pub(super) fn add(
    line: &TextLine,
    puzzle: &Puzzle,
    attempt: &mut Attempt,
) -> Result<(), ParseError> {
    let (cell, values) =
        stated(line, puzzle).or_else(|error| abbreviated(line, puzzle).ok_or(error))?;
    if let Some(entry) = attempt.get(cell) {
        let entry = puzzle.symbol(entry);
        return Err(line.error(format!("{cell} holds {entry}, so it cannot have marks")));
    }
    if !attempt.marks(cell).is_empty() {
        return Err(line.error(format!("{cell} has marks already")));
    }
    attempt.set_marks(cell, values);
    Ok(())
}
