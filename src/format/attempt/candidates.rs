//! An attempt that lists the candidates of every cell: in a grid of groups, or in one line with a
//! place for each. A cell with one candidate is an entry.

use crate::format::error::{ParseError, quoted};
use crate::format::sudoku::candidate_grid::{self, groups};
use crate::format::sudoku::is_blank;
use crate::format::sudoku::line::{pencil_marks, stray_mark};
use crate::format::sudoku::row::{is_bar, is_frame};
use crate::format::text_line::{TextLine, unquoted};
use crate::grid::{Attempt, Cell, Value};
use crate::puzzle::Puzzle;

/// The candidates of each cell, in reading order.
type Cells = Result<Vec<Vec<Value>>, ParseError>;

/// Reads the `lines`, if they look like either form.
pub(super) fn parse(lines: &[TextLine], puzzle: &Puzzle) -> Option<Result<Attempt, ParseError>> {
    // Symbols stand side by side here, so each must be one character.
    let symbol = |&value: &Value| puzzle.symbol(value).parse().ok();
    let symbols: Vec<char> = puzzle.values().iter().map(symbol).collect::<Option<_>>()?;
    let mut rows = lines.to_vec();
    rows.retain(|line| !(line.is_void() || line.is_comment() || is_frame(line)));
    let cells = match &rows[..] {
        [line] => one_line(line, &symbols, puzzle)?,
        _ if symbols.iter().copied().any(is_bar) => return None,
        _ => grid(&rows, puzzle)?,
    };
    Some(cells.map(|cells| attempt(cells, puzzle)))
}

fn attempt(cells: Vec<Vec<Value>>, puzzle: &Puzzle) -> Attempt {
    let mut attempt = Attempt::new(puzzle.size());
    for (cell, values) in puzzle.cells().zip(cells) {
        match values[..] {
            [entry] => attempt.set(cell, Some(entry)),
            _ => attempt.set_marks(cell, values),
        }
    }
    attempt
}

fn one_line(line: &TextLine, symbols: &[char], puzzle: &Puzzle) -> Option<Cells> {
    let uncommented = line.trimmed().split('#').next()?;
    let field = unquoted(uncommented.trim_end_matches([' ', '\t', ',', ';']));
    let (size, count) = (puzzle.size(), field.chars().count());
    if count <= size * size || field.contains([' ', '\t', ',', ';']) {
        return None;
    }
    if count != size.pow(3) {
        return Some(Err(line.error_at_end(format!(
            "expected a line of {} cells or of {} pencil marks, but found {count}",
            size * size,
            size.pow(3)
        ))));
    }
    if let Some((index, stray)) = stray_mark(field, symbols) {
        let (due, cell) = (symbols[index % size], Cell::from_index(index / size, size));
        let message = format!(
            "expected `{due}` or `.` among the pencil marks of {cell}, not {}",
            quoted(stray)
        );
        return Some(Err(line.error_at(stray, message)));
    }
    Some(Ok(pencil_marks(field, symbols, puzzle.values())))
}

fn grid(mut rows: &[TextLine], puzzle: &Puzzle) -> Option<Cells> {
    let size = puzzle.size();
    let candidates = |group: &str| {
        candidate_grid::values(group, |symbol| puzzle.value_of(symbol))
            .or_else(|| (is_blank(group) || group == "0").then(Vec::new))
    };
    let sound_groups = |line| Vec::from_iter(groups(line).into_iter().filter_map(candidates));
    // A size or a title may stand above the rows.
    if rows.len() == size + 1 && sound_groups(&rows[0]).len() <= size / 2 {
        rows = &rows[1..];
    }
    let whole_rows = rows.iter().filter(|line| groups(line).len() == size);
    let open = (whole_rows.flat_map(sound_groups)).filter(|values| values.len() > 1);
    // One long group is more likely a slip in a grid of entries.
    (open.count() > 1).then(|| {
        let cells = candidate_grid::cells(rows, size, "values of the puzzle", candidates)?;
        Ok(cells.into_iter().map(|(_, values)| values).collect())
    })
}
