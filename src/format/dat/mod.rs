//! The cage-grid format: a size, rows of cage labels, and a line for each clue or further rule.
//! Its grammar is `grammar/cage_grid.pest`.

mod draft;
pub(super) mod keywords;
pub(crate) mod labels;
mod settings;
mod slips;
pub(super) mod split;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
pub(super) mod write;

pub(super) use draft::Draft;

use super::error::ParseError;
use super::text_line::TextLine;
use crate::puzzle::Puzzle;

pub(super) fn parse(lines: &[TextLine]) -> Result<Puzzle, ParseError> {
    let size = syntax::read_size(&lines[0])?;
    let (mut draft, rest) = Draft::from_rows(&lines[0], &lines[1..], size)?;
    let rest = draft.read_unlabelled_clues(rest)?;
    draft.read_lines(rest)?;
    draft.finish()
}
