//! The solution that stands beside a Sudoku on its line.

use super::fields::{blank_count, claim_cells, uncommented};
use super::jigsaw::is_labels;
use super::line::{cells_field, is_path};
use crate::format::piece::Claim;
use crate::format::text_line::TextLine;

/// A shorter number may be an id.
const MIN_CUT_SOLUTION: usize = 40;

/// The line with spaces in the place of its answer, and that answer, however wrong it is. Where
/// one `is_expected`, it is whatever follows the puzzle.
pub(in crate::format) fn cut_answer(line: &TextLine, is_expected: bool) -> Option<[TextLine; 2]> {
    let length = cells_field(&line.text)?.chars().count();
    let fields = uncommented(line).filter(|field| !is_path(field) && !is_labels(field));
    let fields = Vec::from_iter(fields);
    let is_grid = |field: &&str| {
        field.chars().count() == length && (length >= 81 || claim_cells(field) == Claim::Mine)
    };
    let grids = || fields.iter().copied().filter(is_grid);
    let puzzle = grids().rev().max_by_key(|grid| blank_count(grid))?;
    let is_cut = |field: &&str| {
        field.len() >= MIN_CUT_SOLUTION
            && field.len() != length
            && field.bytes().all(|cell| cell.is_ascii_digit())
    };
    let follower = || {
        let mut after = fields
            .iter()
            .skip_while(|&&field| !std::ptr::eq(field, puzzle));
        after
            .nth(1)
            .copied()
            .unwrap_or(&line.text[line.text.len()..])
    };
    let answer = (grids().find(|grid| fills_in(grid, puzzle)))
        .or_else(|| fields.iter().copied().find(is_cut))
        .or_else(|| (is_expected && line.trimmed() != puzzle).then(follower))?;
    let (before, after) = line.around(answer);
    let rest = format!("{before}{}{after}", " ".repeat(answer.chars().count()));
    Some([
        TextLine::new(line.number, rest.as_bytes()),
        line.part(answer),
    ])
}

/// Whether a `grid` is fuller than the `puzzle`, and is no second puzzle: it is all but full, or
/// has most of the same givens.
fn fills_in(grid: &str, puzzle: &str) -> bool {
    let (left, blanks) = (blank_count(grid), blank_count(puzzle));
    let is_given = |cell: char| cell.is_alphanumeric() && cell != '0';
    let givens = || (puzzle.chars().zip(grid.chars())).filter(|&(given, _)| is_given(given));
    let kept = || givens().filter(|(given, entry)| given == entry).count();
    left < blanks && (left < 3 || 4 * kept() >= 3 * givens().count())
}
