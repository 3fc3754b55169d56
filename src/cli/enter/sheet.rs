//! What the user has typed so far.

use std::collections::BTreeMap;

use crate::{CageClue, Cell, Editor, Kind, Puzzle, PuzzleError};

const BLANK: &str = ".";

pub(super) struct Sheet {
    kind: Kind,
    pub(super) size: usize,
    /// The cells typed so far, in reading order: a value, a blank, or a cage's label.
    pub(super) cells: Vec<String>,
    clues: BTreeMap<String, CageClue>,
}

impl Sheet {
    pub(super) fn new(kind: Kind, size: usize) -> Self {
        Self {
            kind,
            size,
            cells: Vec::new(),
            clues: BTreeMap::new(),
        }
    }

    pub(super) fn is_sudoku(&self) -> bool {
        self.kind == Kind::Sudoku
    }

    pub(super) fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index / self.size, index % self.size)
    }

    /// One cell as it is stored, or why it cannot be one.
    pub(super) fn read_cell(&self, text: &str) -> Result<String, String> {
        match text.parse::<usize>() {
            _ if matches!(text, "" | "." | "0" | "_" | "-" | "*") => Ok(BLANK.to_owned()),
            Ok(value) if (1..=self.size).contains(&value) => Ok(value.to_string()),
            _ if !self.is_sudoku()
                && text.starts_with(char::is_alphabetic)
                && text.chars().all(char::is_alphanumeric) =>
            {
                Ok(text.to_owned())
            }
            _ if self.is_sudoku() => Err(format!(
                "`{text}` is not a value from 1 to {}, or `.` for a blank.",
                self.size
            )),
            _ => Err(format!(
                "`{text}` is not a cage's letter, or a value from 1 to {}.",
                self.size
            )),
        }
    }

    /// Adds one cell, the rest of a row, or a whole pasted grid. It adds all or nothing.
    pub(super) fn type_cells(&mut self, line: &str) -> Result<(), String> {
        let words: Vec<&str> = line
            .split([' ', '\t', ',', ';', '|'])
            .filter(|word| !word.is_empty())
            .collect();
        let is_number = |word: &str| self.size > 9 && word.len() == 2 && word.parse::<u8>().is_ok();
        let texts: Vec<&str> = match words[..] {
            [] if self.is_sudoku() => vec![BLANK],
            [] => return Err("Type the letter of this cell's cage.".to_owned()),
            _ if words.len() == self.size || words.iter().any(|word| is_number(word)) => words,
            _ => words
                .into_iter()
                .flat_map(|word| word.matches(|_| true))
                .collect(),
        };
        let cells = texts
            .iter()
            .map(|text| self.read_cell(text))
            .collect::<Result<Vec<_>, _>>()?;
        let in_row = self.size - self.cells.len() % self.size;
        if ![1, in_row, self.size * self.size - self.cells.len()].contains(&cells.len()) {
            return Err(format!(
                "That is {} cells. Type one, or the {in_row} that finish this row.",
                cells.len()
            ));
        }
        self.cells.extend(cells);
        Ok(())
    }

    fn is_label(cell: &str) -> bool {
        cell.starts_with(char::is_alphabetic)
    }

    pub(super) fn cells_of(&self, label: &str) -> Vec<Cell> {
        let indices = (0..self.cells.len()).filter(|&index| self.cells[index] == label);
        indices.map(|index| self.cell_at(index)).collect()
    }

    /// The first cage that lacks a clue that suits it.
    pub(super) fn unclued(&self) -> Option<String> {
        let is_clued = |label: &str| {
            let clue = self.clues.get(label);
            clue.is_some_and(|&clue| self.try_clue(label, clue).is_ok())
        };
        let mut labels = self.cells.iter().filter(|cell| Self::is_label(cell));
        labels.find(|label| !is_clued(label)).cloned()
    }

    /// Reads `9+` or `+ 9` as the clue of `label`.
    pub(super) fn set_clue(&mut self, label: &str, text: &str) -> Result<(), String> {
        let clue = text.parse().map_err(|error| format!("{error}."))?;
        self.try_clue(label, clue)
            .map_err(|error| format!("That clue does not fit: {error}."))?;
        self.clues.insert(label.to_owned(), clue);
        Ok(())
    }

    fn try_clue(&self, label: &str, clue: CageClue) -> Result<(), PuzzleError> {
        Editor::new(self.kind, self.size)?.set_cage(&self.cells_of(label), clue)
    }

    /// The puzzle, once every cell and clue is there.
    pub(super) fn puzzle(&self) -> Result<Puzzle, PuzzleError> {
        let mut editor = Editor::new(self.kind, self.size)?;
        for (index, cell) in self.cells.iter().enumerate() {
            if let Ok(value) = cell.parse() {
                editor.set_given(self.cell_at(index), value)?;
            } else if let Some(&clue) = self.clues.get(cell)
                && !self.cells[..index].contains(cell)
            {
                editor.set_cage(&self.cells_of(cell), clue)?;
            }
        }
        Ok(editor.puzzle().clone())
    }

    /// The rows and clues as they were typed.
    pub(super) fn transcript(&self) -> String {
        let rows = self.cells.chunks(self.size).map(|row| row.join(" ") + "\n");
        let clues = self
            .clues
            .iter()
            .filter(|(label, _)| self.cells.contains(label))
            .map(|(label, clue)| format!("{label} {clue}\n"));
        rows.chain(clues).collect()
    }
}
