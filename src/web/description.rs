//! What the page keeps of a puzzle.

use serde::Serialize;

use super::picture::Picture;
use super::request::{Fallible, Written, digit_of, digits, index_of};
use crate::words::capitalised;
use crate::{Drawing, Format, Puzzle};

#[derive(Serialize)]
pub(super) struct Description {
    text: String,
    /// It may be empty.
    title: String,
    symbols: Vec<String>,
    givens: Vec<Option<usize>>,
    /// The puzzle's own pencil marks. The picture lacks them, since the player writes over them.
    marks: Vec<Vec<usize>>,
    labels: Vec<String>,
    instructions: Vec<String>,
    picture: Picture,
    pub(super) warnings: Vec<String>,
    /// The position in another program's saved game.
    attempt: Option<Written>,
}

impl Description {
    pub(super) fn of(puzzle: &Puzzle) -> Fallible<Self> {
        let mut givens = vec![None; puzzle.size().pow(2)];
        for (cell, value) in puzzle.givens() {
            let given = &mut givens[index_of(cell, puzzle)];
            *given = given.or(digit_of(value, puzzle));
        }
        let drawing = Drawing::new(puzzle);
        let marks = digits(puzzle, &|cell| drawing.marks_at(cell));
        let bare = (puzzle.cells()).fold(drawing, |drawing, cell| drawing.marks(cell, []));
        let symbol = |&value| puzzle.symbol(value);
        Ok(Self {
            text: puzzle.to_text(Format::Dat)?,
            title: puzzle.title().unwrap_or_default().to_owned(),
            symbols: puzzle.values().iter().map(symbol).collect(),
            givens,
            marks,
            labels: puzzle.describe_cells(),
            instructions: puzzle.instructions(),
            picture: Picture::of(bare),
            warnings: (puzzle.warnings().map(|warning| capitalised(warning) + ".")).collect(),
            attempt: (puzzle.saved_attempt()).map(|attempt| Written::of(attempt, puzzle)),
        })
    }
}
