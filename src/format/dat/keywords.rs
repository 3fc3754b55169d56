//! Reads a keyword line of a cage grid, as the keyword's entry in the registry describes it.

use smallvec::{SmallVec, smallvec};

use super::labels::Labels;
use super::settings::Settings;
use super::syntax::{self, Production};
use crate::constraint::{Argument, BOXES, Entry, FieldKind, Formats, REGISTRY, Statement};
use crate::format::error::{ParseError, quoted};
use crate::format::number;
use crate::format::text_line::TextLine;
use crate::grid::{Cell, Side, Value};
use crate::model::Operator;
use crate::puzzle::Puzzle;

/// A line whose words fit an entry. What they mean waits for the puzzle's values and symbols.
pub(in crate::format) struct KeywordLine<'t> {
    line: &'t TextLine,
    entry: &'static Entry,
    /// Each word after the keyword, with the index of its field.
    words: SmallVec<[(usize, &'t str); 4]>,
    /// The rows that follow the line, if it [takes them](takes_rows).
    pub(super) rows: &'t [TextLine],
    /// The lines up to its `end`, if it [opens a block](Self::opens_block).
    pub(super) block: Vec<Self>,
}

/// The entries that a keyword line may name.
pub(super) fn entries() -> impl Iterator<Item = &'static Entry> {
    (REGISTRY.iter().copied()).filter(|entry| entry.formats != Formats::Json)
}

/// The entry that the line starts with, and the rest of the line.
fn find_entry(line: &TextLine) -> Option<(&'static Entry, &str)> {
    let text = line.trimmed();
    let text = text.strip_prefix('"').unwrap_or(text);
    let is_gap = |byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"');
    let (word, rest) = text.split_at(text.bytes().position(is_gap).unwrap_or(text.len()));
    // Every line of a file is asked, and most start with a label of one letter.
    if word.len() < 2
        && !rest
            .trim_start_matches([' ', '\t', ',', ';', '"'])
            .starts_with(['r', 'R'])
    {
        return None;
    }
    let entry = entries().find(|entry| entry.keyword.eq_ignore_ascii_case(word))?;
    Some((entry, rest))
}

/// Whether it is a keyword line that a row of labels follows for each row of the grid.
pub(super) fn takes_rows(line: &TextLine) -> bool {
    find_entry(line).is_some_and(|(entry, rest)| {
        entry.has(FieldKind::Pieces) && KeywordLine::fit(line, entry, rest).is_some()
    })
}

pub(super) fn ends_block(line: &TextLine) -> bool {
    line.first_word().eq_ignore_ascii_case("end")
        && syntax::parse_start(Production::block_end, &line.text).is_some()
}

impl<'t> KeywordLine<'t> {
    /// The line, if it starts with a keyword and has that keyword's arguments.
    pub(in crate::format) fn read(line: &'t TextLine) -> Option<Self> {
        let (entry, rest) = find_entry(line)?;
        Self::fit(line, entry, rest)
    }

    pub(super) fn boxes(line: &'t TextLine, [rows, columns]: [&'t str; 2]) -> Self {
        Self {
            line,
            entry: &BOXES,
            words: smallvec![(0, rows), (1, columns)],
            rows: &[],
            block: Vec::new(),
        }
    }

    /// What is left of a line with a keyword, from where it stops fitting.
    pub(in crate::format) fn misfit(line: &'t TextLine) -> Option<&'t str> {
        let (entry, mut rest) = find_entry(line)?;
        Self::take_fields(line, entry, &mut rest)
            .is_none()
            .then_some(rest)
    }

    /// Shares the `rest` of the line, after its keyword, among the entry's fields.
    pub(super) fn fit(
        line: &'t TextLine,
        entry: &'static Entry,
        mut rest: &'t str,
    ) -> Option<Self> {
        Self::take_fields(line, entry, &mut rest)
    }

    fn take_fields(line: &'t TextLine, entry: &'static Entry, rest: &mut &'t str) -> Option<Self> {
        let mut words = SmallVec::new();
        for (field, &(name, kind)) in entry.fields.iter().enumerate() {
            if kind == FieldKind::Flag {
                let pair = syntax::parse_start(Production::flag_field, rest)?;
                let length = pair.as_str().len();
                if let Some(word) = pair.into_inner().next()
                    && word.as_str().eq_ignore_ascii_case(name)
                {
                    words.push((field, word.as_str()));
                    *rest = &rest[length..];
                }
            }
        }
        let mut previous = None;
        for (field, &(_, kind)) in entry.fields.iter().enumerate() {
            let production = match kind {
                FieldKind::Flag | FieldKind::Pieces | FieldKind::Rules => continue,
                // It is among the outside clues.
                _ if previous == Some(FieldKind::Line) => continue,
                FieldKind::Line => Production::outside_clues,
                FieldKind::Cell => Production::cell_field,
                FieldKind::Cells => Production::cells_field,
                FieldKind::TwoCells => Production::two_cells_field,
                FieldKind::Value => Production::value_field,
                FieldKind::Values => Production::values_field,
                FieldKind::Number | FieldKind::Count => Production::number_field,
                FieldKind::Operator => Production::operator_field,
                FieldKind::Target => Production::target_field,
                FieldKind::Side => Production::side_field,
                FieldKind::Optional => Production::optional_field,
                FieldKind::Word(_) => Production::word_field,
                FieldKind::Text => Production::text_field,
                FieldKind::Integers => Production::integers_field,
                FieldKind::Tuples => Production::tuples_field,
                FieldKind::Parts => Production::parts_field,
            };
            if previous.is_some_and(FieldKind::is_list) {
                *rest = &rest[syntax::parse_start(Production::list_end, rest)?
                    .as_str()
                    .len()..];
            }
            let pair = syntax::parse_start(production, rest)?;
            let length = pair.as_str().len();
            words.extend(pair.into_inner().map(|word| (field, word.as_str())));
            if let (FieldKind::Word(choices), Some(&(_, word))) = (kind, words.last()) {
                choice(choices, word)?;
            }
            (*rest, previous) = (&rest[length..], Some(kind));
        }
        if !rest.is_empty() {
            syntax::parse_start(Production::line_end, rest)?;
        }
        Some(Self {
            line,
            entry,
            words,
            rows: &[],
            block: Vec::new(),
        })
    }

    /// Whether it has what no title has: a cell, or several arguments.
    pub(super) fn is_unlike_title(&self) -> bool {
        self.words.len() > 1
            || self
                .words
                .iter()
                .any(|&(_, word)| Cell::parse(word).is_some())
    }

    pub(super) fn opens_block(&self) -> bool {
        self.entry.has(FieldKind::Rules)
    }

    pub(super) fn error(&self, message: impl ToString) -> ParseError {
        self.line.error(message)
    }

    /// Adds the rules that the line states.
    pub(super) fn add_to(
        &self,
        puzzle: &mut Puzzle,
        settings: &Settings,
    ) -> Result<(), ParseError> {
        for (statement, place) in self.statements(puzzle, settings)? {
            let added = puzzle.stating(self.line.number, |puzzle| puzzle.add_statement(&statement));
            added.map_err(|error| self.line.error_at(place, error))?;
        }
        Ok(())
    }

    /// The line's statement, or one for each of its outside clues. Each comes with its place.
    fn statements(
        &self,
        puzzle: &Puzzle,
        settings: &Settings,
    ) -> Result<Vec<(Statement, &'t str)>, ParseError> {
        let mut statement = self.statement(puzzle)?;
        settings.apply(&mut statement);
        if self.opens_block() {
            let parts = self.block.iter().map(|part| part.as_part(puzzle, settings));
            statement.set("rules", Argument::Rules(parts.collect::<Result<_, _>>()?));
        }
        let [.., (line_name, FieldKind::Line), (clue_name, clue_kind)] = *self.entry.fields else {
            let first_word = (self.words.first()).map_or(self.line.trimmed(), |&(_, word)| word);
            return Ok(vec![(statement, first_word)]);
        };

        let (size, clues) = (puzzle.size(), self.words_of(self.entry.fields.len() - 2));
        let count = clues.clone().count();
        if count != size {
            let message = format!("expected {size} clues, with `.` for none, but found {count}");
            return Err(self.line.error_at_end(message));
        }
        let mut all = Vec::new();
        for (index, clue) in clues.enumerate() {
            if clue != "." && (clue != "0" || clue_kind != FieldKind::Count) {
                statement.set(line_name, Argument::Line(index));
                statement.set(
                    clue_name,
                    Argument::Number(number::natural(self.line, clue)?),
                );
                all.push((statement.clone(), clue));
            }
        }
        Ok(all)
    }

    /// The one statement that the line is inside a block.
    fn as_part(&self, puzzle: &Puzzle, settings: &Settings) -> Result<Statement, ParseError> {
        let mut all = Vec::new();
        for (statement, place) in self.statements(puzzle, settings)? {
            // The whole block is checked later, but an error there could not name this line.
            if !self.opens_block() {
                let checked = statement.build(puzzle.size()).and_then(|rules| {
                    rules
                        .iter()
                        .try_for_each(|rule| rule.check(puzzle.values()))
                });
                checked.map_err(|error| self.line.error_at(place, error))?;
            }
            all.push(statement);
        }
        Ok(Statement::all_of(all))
    }

    /// The line's statement. A `Line` and its clue are left at zero, since they come many times,
    /// and a block is left empty.
    pub(in crate::format) fn statement(&self, puzzle: &Puzzle) -> Result<Statement, ParseError> {
        let (line, size) = (self.line, puzzle.size());
        let mut arguments = Vec::with_capacity(self.entry.fields.len());
        for (field, &(_, kind)) in self.entry.fields.iter().enumerate() {
            let words = self.words_of(field);
            let word = words.clone().next().unwrap_or("");
            arguments.push(match kind {
                _ if matches!(arguments.last(), Some(Argument::Line(_))) => Argument::Number(0),
                FieldKind::Line => Argument::Line(0),
                FieldKind::Cell => Argument::Cell(cell(line, word, size)?),
                FieldKind::Cells | FieldKind::TwoCells => {
                    let cells = words.map(|word| cell(line, word, size));
                    Argument::Cells(cells.collect::<Result<_, _>>()?)
                }
                FieldKind::Value => Argument::Value(value(line, word, puzzle)?),
                FieldKind::Values => {
                    let values = words.map(|word| value(line, word, puzzle));
                    Argument::Values(values.collect::<Result<_, _>>()?)
                }
                FieldKind::Number | FieldKind::Count => {
                    Argument::Number(number::natural(line, word)?)
                }
                FieldKind::Operator => {
                    let operator =
                        Operator::from_typed_sign(word).or_else(|| syntax::operator_named(word));
                    Argument::Operator(operator.expect("the grammar read an operator"))
                }
                FieldKind::Target => Argument::Target(number::target(line, word)?),
                FieldKind::Flag => Argument::Flag(!word.is_empty()),
                FieldKind::Side => {
                    Argument::Side(Side::from_name(word).expect("the grammar read a side"))
                }
                FieldKind::Pieces => Argument::Pieces(self.pieces(size)?),
                FieldKind::Optional => Argument::Optional(
                    words
                        .map(|word| number::natural(line, word))
                        .next()
                        .transpose()?,
                ),
                FieldKind::Word(choices) => {
                    Argument::Word(choice(choices, word).expect("the line fits"))
                }
                FieldKind::Text => Argument::Text(word.to_owned()),
                FieldKind::Integers => Argument::Integers(integers(line, words)?),
                FieldKind::Tuples => {
                    let tuples = words.map(|word| integers(line, word.split(':')));
                    Argument::Tuples(tuples.collect::<Result<_, _>>()?)
                }
                FieldKind::Parts => {
                    let words: Vec<&str> = words.collect();
                    let part =
                        |words: &[&str]| words.iter().map(|word| cell(line, word, size)).collect();
                    Argument::Parts(
                        words
                            .split(|&word| word == "/")
                            .map(part)
                            .collect::<Result<_, _>>()?,
                    )
                }
                FieldKind::Rules => Argument::Rules(Vec::new()),
            });
        }
        Ok(Statement::new(self.entry, arguments))
    }

    fn words_of(&self, field: usize) -> impl Iterator<Item = &'t str> + Clone {
        (self.words.iter())
            .filter(move |&&(other, _)| other == field)
            .map(|&(_, word)| word)
    }

    fn pieces(&self, size: usize) -> Result<Vec<usize>, ParseError> {
        let labels = Labels::read(self.rows, size)?;
        if self.rows.len() < size {
            let keyword = self.entry.keyword;
            let message = format!("`{keyword}` needs {size} rows of piece labels after it");
            return Err(self.line.error(message));
        }
        let mut pieces = vec![0; size * size];
        for (piece, label) in labels.all.iter().enumerate() {
            for cell in &label.cells {
                pieces[cell.index(size)] = piece;
            }
        }
        Ok(pieces)
    }
}

fn choice(choices: &[&'static str], word: &str) -> Option<&'static str> {
    (choices.iter().copied()).find(|choice| choice.eq_ignore_ascii_case(word))
}

fn integers<'t>(
    line: &TextLine,
    words: impl Iterator<Item = &'t str>,
) -> Result<Vec<i32>, ParseError> {
    words.map(|word| number::value(line, word)).collect()
}

fn cell(line: &TextLine, text: &str, size: usize) -> Result<Cell, ParseError> {
    (Cell::parse(text).filter(|cell| cell.is_inside(size)))
        .ok_or_else(|| line.error_at(text, format!("{} is outside the grid", quoted(text))))
}

pub(super) fn value(line: &TextLine, text: &str, puzzle: &Puzzle) -> Result<Value, ParseError> {
    let message = || format!("{} is not one of the puzzle's values", quoted(text));
    puzzle
        .value_of(text)
        .ok_or_else(|| line.error_at(text, message()))
}
