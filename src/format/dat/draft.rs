//! A cage grid as it is being read. A setting may change the meaning of the lines above it, so
//! the constraints are built at the end.

use super::keywords::{self, KeywordLine};
use super::labels::{Label, Labels};
use super::settings::{SettingLine, Settings};
use super::slips::misused_keyword;
use super::syntax::{self, Clue, ParsedLine};
use crate::constraint::{Given, MAX_NESTING};
use crate::format::error::{ParseError, quoted};
use crate::format::number;
use crate::format::text_line::TextLine;
use crate::model::{Cage, Operator};
use crate::puzzle::Puzzle;

pub(in crate::format) struct Draft<'t> {
    labels: Labels<'t>,
    /// The clue of each label.
    clues: Vec<Option<(&'t TextLine, Clue<'t>)>>,
    keywords: Vec<KeywordLine<'t>>,
    settings: Vec<SettingLine<'t>>,
    /// The side of the boxes of a bare `B 3`.
    bare_boxes: Option<(&'t TextLine, usize)>,
}

impl<'t> Draft<'t> {
    pub(in crate::format) fn new(labels: Labels<'t>) -> Self {
        Self {
            clues: vec![None; labels.all.len()],
            labels,
            keywords: Vec::new(),
            settings: Vec::new(),
            bare_boxes: None,
        }
    }

    /// Reads the rows at the start of `lines`, which follow `heading`, and returns the other lines.
    pub(in crate::format) fn from_rows(
        heading: &TextLine,
        lines: &'t [TextLine],
        size: usize,
    ) -> Result<(Self, &'t [TextLine]), ParseError> {
        let (rows, rest) = lines.split_at(size.min(lines.len()));
        let labels = Labels::read(rows, size)?;
        if rows.len() < size {
            let message = format!("the grid ends after {} of its {size} rows", rows.len());
            return Err(rows.last().unwrap_or(heading).error_at_end(message));
        }
        Ok((Self::new(labels), rest))
    }

    /// Gives any clues without labels to the letters in order, and returns the other lines.
    pub(super) fn read_unlabelled_clues(
        &mut self,
        lines: &'t [TextLine],
    ) -> Result<&'t [TextLine], ParseError> {
        let is_letter = |label: &Label<'_>| matches!(label.text.as_bytes(), [byte] if byte.is_ascii_alphabetic());
        if lines.first().and_then(syntax::unlabelled_clue).is_none()
            || !self.labels.all.iter().all(is_letter)
        {
            return Ok(lines);
        }
        let mut letters: Vec<&str> = self.labels.all.iter().map(|label| label.text).collect();
        letters.sort_unstable();
        let mut count = 0;
        for (line, label) in lines.iter().zip(letters) {
            let Some(clue) = syntax::unlabelled_clue(line) else {
                break;
            };
            self.add_clue(line, Clue { label, ..clue? })?;
            count += 1;
        }
        Ok(&lines[count..])
    }

    /// Reads the clues, keywords and comments that follow the rows.
    pub(in crate::format) fn read_lines(
        &mut self,
        mut lines: &'t [TextLine],
    ) -> Result<(), ParseError> {
        let mut blocks: Vec<KeywordLine<'t>> = Vec::new();
        while let [line, rest @ ..] = lines {
            lines = rest;
            if let Some(clue) = syntax::plain_clue(&line.text)
                && blocks.is_empty()
                && self.labels.find(clue.label).is_some()
            {
                self.add_clue(line, clue)?;
            } else if let Some(mut keyword) = KeywordLine::read(line)
                && !self.is_clue_of_first_word(line)
            {
                if keywords::takes_rows(line) {
                    (keyword.rows, lines) = lines.split_at(self.size().min(lines.len()));
                }
                match keyword.opens_block() {
                    true if blocks.len() == MAX_NESTING => {
                        return Err(
                            line.error(format!("rules may nest at most {MAX_NESTING} deep"))
                        );
                    }
                    true => blocks.push(keyword),
                    false => self.add_keyword(keyword, &mut blocks),
                }
            } else if keywords::ends_block(line) {
                let block = blocks.pop().ok_or_else(|| {
                    line.error("this `end` has no `or`, `and` or `replicate` to close")
                })?;
                if block.block.is_empty() {
                    return Err(block.error("there is no rule between this line and its `end`"));
                }
                self.add_keyword(block, &mut blocks);
            } else if blocks.is_empty() {
                self.read_line(line)?;
            } else if !line.is_comment() {
                let unexpected =
                    || line.error("expected a keyword line such as `given r1c1 5`, or `end`");
                return Err(misused_keyword(line).unwrap_or_else(unexpected));
            }
        }
        match blocks.last() {
            Some(block) => Err(block.error("this line needs an `end` below its rules")),
            None => Ok(()),
        }
    }

    /// Adds a line to the innermost of the open `blocks`, or else to the puzzle.
    fn add_keyword(&mut self, keyword: KeywordLine<'t>, blocks: &mut [KeywordLine<'t>]) {
        (blocks
            .last_mut()
            .map_or(&mut self.keywords, |open| &mut open.block))
        .push(keyword);
    }

    /// A label may be any word, so the clues of a stored file must win over a later keyword.
    fn is_clue_of_first_word(&self, line: &TextLine) -> bool {
        let word = line.first_word();
        self.labels.find(word).is_some()
            && syntax::labelled_clue(line, line.trimmed())
                .is_some_and(|clue| clue.label.trim_start_matches('"') == word)
    }

    /// Reads a line that is no keyword line.
    fn read_line(&mut self, line: &'t TextLine) -> Result<(), ParseError> {
        match syntax::parse_line(line, line.trimmed()) {
            Some(Ok(ParsedLine::Clue(clue))) if self.find(line, clue.label).is_some() => {
                self.add_clue(line, clue)?
            }
            _ if line.is_comment() => {}
            Some(Ok(ParsedLine::Clue(Clue {
                label: "B",
                operator: None,
                target,
            }))) => {
                self.bare_boxes = Some((line, number::size(line, &target.to_string())?));
            }
            Some(Ok(ParsedLine::Clue(clue))) => {
                return Err(
                    misused_keyword(line).unwrap_or_else(|| no_such_label(line, clue.label))
                );
            }
            Some(Ok(ParsedLine::Boxes(sides))) => {
                self.keywords.push(KeywordLine::boxes(line, sides))
            }
            Some(Ok(ParsedLine::Setting(pair))) => self.settings.push(SettingLine { line, pair }),
            Some(Err(error)) => return Err(error),
            None => return Err(misused_keyword(line).unwrap_or_else(|| syntax::diagnose(line))),
        }
        Ok(())
    }

    fn size(&self) -> usize {
        self.labels.row_lines.len()
    }

    /// The grammar cannot know whether a colon or a quote is part of a label, but the grid does.
    fn find(&self, line: &TextLine, label: &str) -> Option<usize> {
        let with_colon =
            || Some(line.first_word()).filter(|word| word.strip_suffix(':') == Some(label));
        (self.labels.find(label))
            .or_else(|| self.labels.find(with_colon()?))
            .or_else(|| self.labels.find(label.strip_prefix('"')?))
    }

    pub(in crate::format) fn add_clue(
        &mut self,
        line: &'t TextLine,
        clue: Clue<'t>,
    ) -> Result<(), ParseError> {
        let index = self
            .find(line, clue.label)
            .ok_or_else(|| no_such_label(line, clue.label))?;
        let Some((earlier, _)) = self.clues[index].replace((line, clue)) else {
            return Ok(());
        };
        let (label, number) = (quoted(clue.label), earlier.number);
        let advice = if clue.label == "B" && clue.operator.is_none() {
            "; boxes are written `. B 3`"
        } else {
            ""
        };
        Err(line.error_at(
            clue.label,
            format!("{label} has a clue already, on line {number}{advice}"),
        ))
    }

    pub(in crate::format) fn finish(self) -> Result<Puzzle, ParseError> {
        let (mut puzzle, settings) = Settings::read(self.size(), &self.settings)?;
        puzzle.reserve(self.clues.len());
        for (label, clue) in self.labels.all.iter().zip(&self.clues) {
            let Some((line, clue)) = clue else {
                self.add_givens(label, &mut puzzle)?;
                continue;
            };
            check_touching_minus(line, clue, label, &puzzle)?;
            let operator = settings.operator(clue.operator, label.cells.len());
            let cage = Cage::new(operator, clue.target, label.cells.iter().copied());
            let cage = if settings.killer {
                cage.distinct()
            } else {
                cage
            };
            (puzzle.stating(line.number, |puzzle| puzzle.add(cage)))
                .map_err(|error| line.error(error))?;
        }
        if let Some((line, side)) = self.bare_boxes {
            (puzzle.stating(line.number, |puzzle| puzzle.add_boxes(side, side)))
                .map_err(|error| line.error(error))?;
        }
        for keyword in &self.keywords {
            keyword.add_to(&mut puzzle, &settings)?;
        }
        Ok(puzzle)
    }

    /// Reads a label that has no clue.
    fn add_givens(&self, label: &Label<'_>, puzzle: &mut Puzzle) -> Result<(), ParseError> {
        let Label { text, line, cells } = label;
        let value = puzzle.value_of(text);
        // Sudoku grids write a blank as 0, but among cages it is a mistyped O.
        let is_blank_zero =
            *text == "0" && value.is_none() && self.clues.iter().all(Option::is_none);
        if matches!(*text, "." | "") || is_blank_zero {
            return Ok(());
        }
        if value.is_none() && !number::is_integer(text) {
            return Err(line.error_at(text, format!("the label {} has no clue", quoted(text))));
        }
        let value = keywords::value(line, text, puzzle)?;
        cells.iter().try_for_each(|&cell| {
            let added = puzzle.stating(self.labels.row_lines[cell.row()], |puzzle| {
                puzzle.add(Given::new(cell, value))
            });
            added.map_err(|error| line.error_at(text, error))
        })
    }
}

fn no_such_label(line: &TextLine, label: &str) -> ParseError {
    line.error_at(label, format!("no cell has the label {}", quoted(label)))
}

/// Where values can be negative, `A -2` has two readings.
fn check_touching_minus(
    line: &TextLine,
    clue: &Clue<'_>,
    label: &Label<'_>,
    puzzle: &Puzzle,
) -> Result<(), ParseError> {
    if puzzle.values()[0] >= 0
        || clue.operator != Some(Operator::Subtract)
        || clue.target.is_negative()
    {
        return Ok(());
    }
    let Clue {
        label: name,
        target,
        ..
    } = clue;
    if !["-", "−", "–"]
        .iter()
        .any(|minus| line.trimmed().ends_with(&format!("{minus}{target}")))
    {
        return Ok(());
    }
    let bare = Operator::unstated(label.cells.len()).typed_sign();
    Err(line.error(format!(
        "this may be a difference of {target} or the number -{target}: write `{name} - {target}` or `{name} {bare} -{target}`"
    )))
}
