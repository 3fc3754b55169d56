//! Builds a puzzle one given or cage at a time.

use std::error::Error;

use super::Request;
use crate::constraint::{Cage, Given, Operator, Region};
use crate::format::CageClue;
use crate::generate::Kind;
use crate::puzzle::{Puzzle, squarest_box};

pub(super) fn blank(request: &Request) -> Result<Puzzle, Box<dyn Error>> {
    let mut puzzle = Puzzle::new(request.size)?;
    if request.kind()? != Kind::KenKen {
        let (rows, columns) = squarest_box(request.size).ok_or("no boxes fit that size")?;
        puzzle.add_boxes(rows, columns)?;
    }
    Ok(puzzle)
}

/// Gives the cells a clue in place of any that they had. An empty clue only clears them.
pub(super) fn edit(puzzle: &Puzzle, request: &Request) -> Result<Puzzle, Box<dyn Error>> {
    let (cells, kind, clue) = (request.cells(puzzle), request.kind()?, request.clue.trim());
    let first = *cells.first().ok_or("pick some cells first")?;
    let stays: Vec<bool> = (puzzle.constraints())
        .map(|rule| rule.is::<Region>() || !rule.cells().iter().any(|cell| cells.contains(cell)))
        .collect();
    let mut edited = puzzle.keeping(|index| stays[index]);
    if clue.is_empty() {
        return Ok(edited);
    }
    if kind == Kind::Sudoku {
        edited.add(Given::new(
            first,
            puzzle
                .value_of(clue)
                .ok_or("that is not a value of the puzzle")?,
        ))?;
        return Ok(edited);
    }
    let clue: CageClue = clue.parse()?;
    let (operator, target) = (clue.operator(), clue.target());
    edited.add(match kind {
        Kind::Killer => Cage::new(operator.unwrap_or(Operator::Add), target, cells).distinct(),
        _ => Cage::new(
            operator.unwrap_or(Operator::unstated(cells.len())),
            target,
            cells,
        ),
    })?;
    Ok(edited)
}
