//! A cage grid as it is being read. A keyword may change the meaning of the lines above it, so
//! the constraints are built at the end.

use pest::iterators::Pair;

use super::keywords::{self, Settings};
use super::labels::{Label, Labels};
use super::syntax::{self, Clue, Rule, Statement};
use crate::constraint::{Cage, Given, Operator};
use crate::format::error::{ParseError, quoted};
use crate::format::lines::TextLine;
use crate::format::number;
use crate::puzzle::Puzzle;

pub(in crate::format) struct Draft<'t> {
    labels: Labels<'t>,
    /// The clue of each label.
    clues: Vec<Option<(&'t TextLine, Clue<'t>)>>,
    keywords: Vec<(&'t TextLine, Pair<'t, Rule>)>,
    /// The side of the boxes of a bare `B 3`.
    bare_boxes: Option<(&'t TextLine, usize)>,
}

impl<'t> Draft<'t> {
    pub(in crate::format) fn new(labels: Labels<'t>) -> Self {
        Self {
            clues: vec![None; labels.all.len()],
            labels,
            keywords: Vec::new(),
            bare_boxes: None,
        }
    }

    /// Takes a line that follows the rows: a clue, a keyword or a comment.
    pub(in crate::format) fn read_line(&mut self, line: &'t TextLine) -> Result<(), ParseError> {
        let statement = syntax::statement(line, line.trimmed());
        match statement {
            Ok(Statement::Clue(clue)) if self.find(line, clue.label).is_some() => {
                self.add_clue(line, clue)
            }
            _ if line.is_comment() => Ok(()),
            Ok(Statement::Clue(Clue {
                label: "B",
                operator: None,
                target,
            })) => {
                self.bare_boxes = Some((line, number::size(line, &target.to_string())?));
                Ok(())
            }
            Ok(Statement::Clue(clue)) => self.add_clue(line, clue),
            Ok(Statement::Keyword(pair)) => {
                self.keywords.push((line, pair));
                Ok(())
            }
            Err(error) => Err(error),
        }
    }

    /// The grammar cannot know whether a colon or a quote is part of a label, but the grid does.
    fn find(&self, line: &TextLine, label: &str) -> Option<usize> {
        let first_word = line.text.split_ascii_whitespace().next();
        let with_colon = first_word.filter(|word| word.strip_suffix(':') == Some(label));
        (self.labels.find(label))
            .or_else(|| self.labels.find(with_colon?))
            .or_else(|| self.labels.find(label.strip_prefix('"')?))
    }

    pub(in crate::format) fn add_clue(
        &mut self,
        line: &'t TextLine,
        clue: Clue<'t>,
    ) -> Result<(), ParseError> {
        let fail = |message: String| Err(line.error_at(clue.label, message));
        let Some(index) = self.find(line, clue.label) else {
            return fail(format!("no cell has the label {}", quoted(clue.label)));
        };
        match self.clues[index].replace((line, clue)) {
            None => Ok(()),
            Some((earlier, _)) => fail(format!(
                "{} has a clue already, on line {}",
                quoted(clue.label),
                earlier.number
            )),
        }
    }

    pub(in crate::format) fn finish(self) -> Result<Puzzle, ParseError> {
        let (mut puzzle, settings) = Settings::read(self.labels.row_lines.len(), &self.keywords)?;
        for (label, clue) in self.labels.all.iter().zip(&self.clues) {
            match clue {
                Some((line, clue)) => {
                    let cage = settings.apply(cage(clue, label));
                    (puzzle.add_from(line.number, cage)).map_err(|error| line.error(error))?;
                }
                None => self.add_givens(label, &mut puzzle)?,
            }
        }
        if let Some((line, side)) = self.bare_boxes {
            (puzzle.add_boxes_from(line.number, side, side)).map_err(|error| line.error(error))?;
        }
        for (line, pair) in self.keywords {
            keywords::add_rule(line, pair, &mut puzzle)?;
        }
        Ok(puzzle)
    }

    /// Reads a label that has no clue.
    fn add_givens(&self, label: &Label<'_>, puzzle: &mut Puzzle) -> Result<(), ParseError> {
        let Label { text, line, cells } = label;
        // Sudoku grids write a blank as 0, but among cages it is a mistyped O.
        let is_blank_zero = *text == "0"
            && !puzzle.values().contains(&0)
            && self.clues.iter().all(Option::is_none);
        if matches!(*text, "." | "") || is_blank_zero {
            return Ok(());
        }
        if !number::is_integer(text) {
            return Err(line.error_at(text, format!("the label {} has no clue", quoted(text))));
        }
        let value = number::value(line, text)?;
        cells.iter().try_for_each(|&cell| {
            let added = puzzle.add_from(self.labels.row_lines[cell.row()], Given::new(cell, value));
            added.map_err(|error| line.error_at(text, error))
        })
    }
}

fn cage(clue: &Clue<'_>, label: &Label<'_>) -> Cage {
    let operator = clue.operator.unwrap_or(Operator::unstated(label.cells.len()));
    Cage::new(operator, clue.target, label.cells.iter().copied())
}
