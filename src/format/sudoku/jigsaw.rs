//! A jigsaw Sudoku on one line: its cells, and then the label of each cell's piece.

use super::line::{fields, side};
use super::{Token, add_givens, alphabet};
use crate::format::ReadOptions;
use crate::format::dat::labels::characters;
use crate::format::error::ParseError;
use crate::format::text_line::TextLine;
use crate::puzzle::Puzzle;

/// Whether a field labels pieces, perhaps with a slip. Most of a piece's cells have a neighbour
/// with the same label, and none of a solution's do.
pub(in crate::format) fn is_labels(field: &str) -> bool {
    let Some(size) = side(field).filter(|_| field.is_ascii()) else {
        return false;
    };
    let labels = field.as_bytes();
    let alike = |step: usize| {
        labels
            .iter()
            .zip(&labels[step..])
            .filter(|(a, b)| a == b)
            .count()
    };
    if 2 * (alike(1) + alike(size)) < labels.len() {
        return false;
    }
    let mut counts = [0; 128];
    for &label in labels {
        counts[usize::from(label)] += 1;
    }
    counts.iter().all(|&count| count <= size + size / 2)
        && counts.iter().filter(|&&count| count > 0).count() <= size + 2
}

/// The two halves of a field that is twice as long as a Sudoku.
pub(super) fn halves(field: &str) -> Option<(&str, &str)> {
    let (cells, labels) = field.split_at_checked(field.len() / 2)?;
    (side(cells).is_some() && side(cells) == side(labels)).then_some((cells, labels))
}

/// The cells and the labels are two parts of a line, or else both are in the one.
pub(in crate::format) fn parse(
    parts: &[TextLine],
    options: &ReadOptions,
) -> Result<Puzzle, ParseError> {
    let (line, last) = (&parts[0], &parts[parts.len() - 1]);
    let all = || parts.iter().flat_map(|part| fields(&part.text));
    let grids: Vec<&str> = all().filter(|field| side(field).is_some()).collect();
    let (cells, labels) = match grids[..] {
        [cells, labels] if side(cells) == side(labels) => (cells, labels),
        _ => all().find_map(halves).ok_or_else(|| {
            line.error("expected a Sudoku's cells, and then as many piece labels")
        })?,
    };
    let cells: Vec<Token<'_>> = characters(cells).map(|cell| (line, cell)).collect();
    let mut puzzle = alphabet::empty_puzzle(&cells, false, options.symbols.as_deref())
        .map_err(|message| line.error(message))?;
    (puzzle.add_jigsaw(&Vec::from_iter(labels.chars())))
        .map_err(|error| last.error_at(labels, error))?;
    add_givens(&mut puzzle, &cells)?;
    Ok(puzzle)
}
