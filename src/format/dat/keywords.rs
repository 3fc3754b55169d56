//! The lines of a cage grid that are not clues.

use pest::iterators::Pair;

use super::labels;
use super::syntax::{self, Rule};
use crate::format::error::{ParseError, quoted};
use crate::format::lines::TextLine;
use crate::format::number;
use crate::format::stated::Stated;
use crate::grid::{Cell, MAX_SIZE, Side, Value};
use crate::model::Operator;
use crate::puzzle::Puzzle;

/// An example of each keyword, for messages.
const EXAMPLES: &[&str] = &[
    "killer",
    "diagonals",
    "jigsaw",
    "title Monday",
    "values 0 to 5",
    "symbols ABCD",
    "hidden +*",
    "region r1c1 r2c3 r3c2",
    "given r1c1 5",
    "marks r1c1 2 3 7",
    "greater r1c1 r1c2",
    "less r1c1 r1c2",
    "adjacent r1c1 r1c2",
    "apart r1c1 r1c2",
    "towers top 2 . 1 3",
    "cage + 9 r1c1 r1c2",
];

/// An example of the keyword that `word` is, or is a slip for.
pub(super) fn example_like(word: &str) -> Option<&'static str> {
    let word = word.get(..word.len().min(20))?.to_lowercase();
    let distance =
        |example: &str| strsim::osa_distance(example.split(' ').next().unwrap_or(""), &word);
    let nearest = EXAMPLES
        .iter()
        .copied()
        .min_by_key(|example| distance(example))?;
    (word.len() > 3 && distance(nearest) <= word.len() / 4).then_some(nearest)
}

pub(super) struct Keyword<'t> {
    pub(super) line: &'t TextLine,
    pub(super) pair: Pair<'t, Rule>,
    /// The rows that follow `jigsaw`.
    pub(super) rows: &'t [TextLine],
}

/// The keywords that change every cage.
pub(super) struct Settings {
    pub(super) killer: bool,
    hides_only_add_or_multiply: bool,
}

impl Settings {
    /// The settings, and the empty puzzle that the keywords describe.
    pub(super) fn read(
        size: usize,
        keywords: &[Keyword<'_>],
    ) -> Result<(Puzzle, Self), ParseError> {
        let all = |rule| {
            keywords
                .iter()
                .filter(move |keyword| keyword.pair.as_rule() == rule)
        };
        let single = |rule| match all(rule).nth(1) {
            Some(second) => Err(second.line.error("the puzzle has such a line already")),
            None => Ok(all(rule).next()),
        };
        let mut puzzle = match single(Rule::values)? {
            Some(keyword) => keyword.empty_puzzle(size)?,
            None => Puzzle::new(size).expect("the size was checked when it was read"),
        };
        if let Some(keyword) = single(Rule::symbols)? {
            let symbols = keyword.words().concat();
            puzzle
                .set_symbols(&symbols)
                .map_err(|error| keyword.line.error(error))?;
        }
        if let Some(keyword) = single(Rule::title)? {
            puzzle.set_title(&keyword.words().concat());
        }
        let settings = Self {
            killer: all(Rule::killer).next().is_some(),
            hides_only_add_or_multiply: all(Rule::limit_hidden).next().is_some(),
        };
        Ok((puzzle, settings))
    }

    /// What a stated or absent operator means on this many cells.
    pub(super) fn operator(&self, stated: Option<Operator>, cell_count: usize) -> Operator {
        match stated.unwrap_or(Operator::unstated(cell_count)) {
            Operator::Hidden if self.hides_only_add_or_multiply && cell_count > 2 => {
                Operator::AddOrMultiply
            }
            operator => operator,
        }
    }
}

impl<'t> Keyword<'t> {
    fn words(&self) -> Vec<&'t str> {
        self.pair
            .clone()
            .into_inner()
            .map(|part| part.as_str())
            .collect()
    }

    fn parts(&self, rule: Rule) -> impl Iterator<Item = &'t str> + use<'t> {
        let parts = self.pair.clone().into_inner();
        parts
            .filter(move |part| part.as_rule() == rule)
            .map(|part| part.as_str())
    }

    fn empty_puzzle(&self, size: usize) -> Result<Puzzle, ParseError> {
        let numbers = self
            .parts(Rule::integer)
            .map(|text| number::value(self.line, text));
        let mut values = numbers.collect::<Result<Vec<Value>, _>>()?;
        if self.parts(Rule::through).next().is_some() {
            values = (values[0]..=values[1]).take(MAX_SIZE + 1).collect();
        }
        if values.len() != size {
            return Err(self
                .line
                .error(format!("a grid of size {size} needs {size} values")));
        }
        Puzzle::with_values(values).map_err(|error| self.line.error(error))
    }

    /// Adds the rules that the line states, if it states any.
    pub(super) fn add_to(
        &self,
        puzzle: &mut Puzzle,
        settings: &Settings,
    ) -> Result<(), ParseError> {
        let first_word = self.words().first().copied().unwrap_or(self.line.trimmed());
        for rule in self.rules(puzzle, settings)? {
            let added = puzzle.stating(self.line.number, |puzzle| rule.add_to(puzzle));
            added.map_err(|error| self.line.error_at(first_word, error))?;
        }
        Ok(())
    }

    fn rules(&self, puzzle: &Puzzle, settings: &Settings) -> Result<Vec<Stated>, ParseError> {
        let (line, words) = (self.line, self.words());
        let cells = self
            .parts(Rule::cell)
            .map(|text| cell(line, text, puzzle.size()));
        let cells = cells.collect::<Result<Vec<Cell>, _>>()?;
        let values = self
            .parts(Rule::value)
            .filter(|_| !cells.is_empty())
            .map(|text| value(line, text, puzzle));
        let values = values.collect::<Result<Vec<Value>, _>>()?;
        let pair = || [cells[0], cells[1]];
        let stated = match self.pair.as_rule() {
            Rule::boxes => Stated::Boxes {
                rows: number::size(line, words[0])?,
                columns: number::size(line, words[words.len() - 1])?,
            },
            Rule::diagonals => Stated::Diagonals {},
            Rule::jigsaw => self.jigsaw(puzzle.size())?,
            Rule::region => Stated::Region { cells },
            Rule::given => Stated::Given {
                cell: cells[0],
                value: values[0],
            },
            Rule::marks => Stated::Marks {
                cell: cells[0],
                values,
            },
            Rule::greater => Stated::Greater { cells: pair() },
            Rule::less => Stated::Greater {
                cells: [cells[1], cells[0]],
            },
            Rule::adjacent => Stated::Adjacent { cells: pair() },
            Rule::apart => Stated::Apart { cells: pair() },
            Rule::towers => return self.towers(puzzle.size()),
            Rule::cage => {
                let stated = self
                    .pair
                    .clone()
                    .into_inner()
                    .find_map(|part| syntax::operator(part.as_rule()));
                Stated::Cage {
                    operator: settings.operator(stated, cells.len()),
                    target: number::target(line, self.parts(Rule::integer).next().unwrap_or(""))?,
                    distinct: settings.killer || self.parts(Rule::distinct).next().is_some(),
                    cells,
                }
            }
            _ => return Ok(Vec::new()),
        };
        Ok(vec![stated])
    }

    fn jigsaw(&self, size: usize) -> Result<Stated, ParseError> {
        let labels = labels::Labels::read(self.rows, size)?;
        if self.rows.len() < size {
            return Err(self.line.error(format!(
                "`jigsaw` needs {size} rows of piece labels after it"
            )));
        }
        let mut pieces = vec![0; size * size];
        for (piece, label) in labels.all.iter().enumerate() {
            label
                .cells
                .iter()
                .for_each(|cell| pieces[cell.index(size)] = piece);
        }
        Ok(Stated::Jigsaw { pieces })
    }

    fn towers(&self, size: usize) -> Result<Vec<Stated>, ParseError> {
        let words = self.words();
        let (side, clues) = (Side::from_name(words[0]), &words[1..]);
        let Some(side) = side.filter(|_| clues.len() == size) else {
            let message = format!(
                "expected {size} clues, with `.` for none, but found {}",
                clues.len()
            );
            return Err(self.line.error_at_end(message));
        };
        let present = (1..)
            .zip(clues)
            .filter(|(_, clue)| !matches!(**clue, "." | "0"));
        present
            .map(|(line, clue)| {
                let visible = number::size(self.line, clue)?;
                Ok(Stated::Towers {
                    side,
                    line,
                    visible,
                })
            })
            .collect()
    }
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
