//! The lines of a cage grid that state no rule, but change the puzzle or all its cages.

use pest::iterators::Pair;

use super::syntax::Production;
use crate::constraint::{Argument, CAGE, Statement};
use crate::format::error::ParseError;
use crate::format::number;
use crate::format::text_line::TextLine;
use crate::grid::{MAX_SIZE, Value};
use crate::model::Operator;
use crate::puzzle::Puzzle;

/// An example of each setting, for messages.
pub(super) const EXAMPLES: &[&str] = &[
    "killer",
    "title Monday",
    "values 0 to 5",
    "symbols ABCD",
    "hidden +*",
];

pub(super) struct SettingLine<'t> {
    pub(super) line: &'t TextLine,
    pub(super) pair: Pair<'t, Production>,
}

/// The settings that change every cage.
pub(super) struct Settings {
    pub(super) killer: bool,
    hides_only_add_or_multiply: bool,
}

impl Settings {
    /// The settings, and the empty puzzle that the lines describe.
    pub(super) fn read(
        size: usize,
        lines: &[SettingLine<'_>],
    ) -> Result<(Puzzle, Self), ParseError> {
        let all = |production| (lines.iter()).filter(move |line| line.pair.as_rule() == production);
        let single = |production| match all(production).nth(1) {
            Some(second) => Err(second.line.error("the puzzle has such a line already")),
            None => Ok(all(production).next()),
        };
        let mut puzzle = match single(Production::values)? {
            Some(setting) => setting.empty_puzzle(size)?,
            None => Puzzle::new(size).expect("the size was checked when it was read"),
        };
        if let Some(setting) = single(Production::symbols)? {
            let symbols: String = setting.parts(Production::value).collect();
            (puzzle.set_symbols(&symbols)).map_err(|error| setting.line.error(error))?;
        }
        if let Some(setting) = single(Production::title)? {
            puzzle.set_title(&setting.parts(Production::text).collect::<String>());
        }
        let settings = Self {
            killer: all(Production::killer).next().is_some(),
            hides_only_add_or_multiply: all(Production::limit_hidden).next().is_some(),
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

    /// Changes a cage on a keyword line as those in the grid are changed.
    pub(super) fn apply(&self, statement: &mut Statement) {
        if statement.is(&CAGE) {
            let stated = statement.operator("operator");
            let operator = self.operator(Some(stated), statement.cells("cells").len());
            statement.set("operator", Argument::Operator(operator));
            if self.killer {
                statement.set("distinct", Argument::Flag(true));
            }
        }
    }
}

impl<'t> SettingLine<'t> {
    fn parts(&self, production: Production) -> impl Iterator<Item = &'t str> + use<'t> {
        let parts = self.pair.clone().into_inner();
        parts
            .filter(move |part| part.as_rule() == production)
            .map(|part| part.as_str())
    }

    fn empty_puzzle(&self, size: usize) -> Result<Puzzle, ParseError> {
        let numbers = (self.parts(Production::integer)).map(|text| number::value(self.line, text));
        let mut values = numbers.collect::<Result<Vec<Value>, _>>()?;
        if self.parts(Production::through).next().is_some() {
            values = (values[0]..=values[1]).take(MAX_SIZE + 1).collect();
        }
        if values.len() != size {
            let message = format!("a grid of size {size} needs {size} values");
            return Err(self.line.error(message));
        }
        Puzzle::with_values(values).map_err(|error| self.line.error(error))
    }
}
