//! The lines of a cage grid that are not clues.

use pest::iterators::Pair;

use super::syntax::Rule;
use crate::constraint::Cage;
use crate::format::error::ParseError;
use crate::format::lines::TextLine;
use crate::format::number;
use crate::puzzle::Puzzle;

/// The keywords that change every cage.
#[derive(Default)]
pub(super) struct Settings {
    killer: bool,
}

impl Settings {
    /// The settings, and the empty puzzle that the keywords describe.
    pub(super) fn read(
        size: usize,
        keywords: &[(&TextLine, Pair<'_, Rule>)],
    ) -> Result<(Puzzle, Self), ParseError> {
        let puzzle = Puzzle::new(size).expect("the size was checked when it was read");
        let killer = keywords.iter().any(|(_, pair)| pair.as_rule() == Rule::killer);
        Ok((puzzle, Self { killer }))
    }

    pub(super) fn apply(&self, cage: Cage) -> Cage {
        if self.killer { cage.distinct() } else { cage }
    }
}

/// Adds the rule that a keyword line states, if it states one.
pub(super) fn add_rule(
    line: &TextLine,
    pair: Pair<'_, Rule>,
    puzzle: &mut Puzzle,
) -> Result<(), ParseError> {
    if pair.as_rule() == Rule::boxes {
        let sides: Vec<&str> = pair.into_inner().map(|side| side.as_str()).collect();
        let rows = number::size(line, sides[0])?;
        let columns = number::size(line, sides[sides.len() - 1])?;
        let added = puzzle.add_boxes_from(line.number, rows, columns);
        added.map_err(|error| line.error_at(sides[0], error))?;
    }
    Ok(())
}
