//! How a puzzle is written and where it came from. None of it affects the solutions.

use super::{Puzzle, PuzzleError};
use crate::grid::{Attempt, Grid, Value};

/// The place in a file that a puzzle was read from. Lines count from 1, and 0 is no line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub(crate) line: u64,
    /// Whether the puzzle was a Sudoku line, whose answer is a line too.
    pub(crate) is_one_line: bool,
    /// The line that stated each constraint.
    pub(crate) rule_lines: Vec<u64>,
    /// The position in a saved game.
    pub(crate) attempt: Option<Box<Attempt>>,
    /// What a link says that the solution is, which may leave cells open.
    pub(crate) stated_solution: Option<Box<Attempt>>,
    pub(crate) warnings: Vec<String>,
}

impl Puzzle {
    /// The puzzle's title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Sets the title. It is one line, so each run of white space becomes a single space.
    pub fn set_title(&mut self, title: &str) {
        self.title = Some(crate::words::one_line(title)).filter(|title| !title.is_empty());
    }

    /// Writes the values, smallest first, as these characters, such as `"ABCD"`.
    pub fn set_symbols(&mut self, symbols: &str) -> Result<(), PuzzleError> {
        let symbols: Vec<char> = symbols.chars().collect();
        let fail = |message: String| Err(PuzzleError::Malformed(message));
        if symbols.len() != self.size() {
            return fail(format!(
                "expected {} symbols, not {}",
                self.size(),
                symbols.len()
            ));
        }
        for (index, &symbol) in symbols.iter().enumerate() {
            if symbols[..index].contains(&symbol) {
                return fail(format!("the symbol `{symbol}` is listed twice"));
            }
            if !symbol.is_alphanumeric() && !"@$&%!?+=~".contains(symbol) {
                return fail(format!("{symbol:?} cannot be a symbol"));
            }
        }
        let is_plain = (symbols.iter().zip(self.values())).all(|(symbol, &value)| {
            symbol
                .to_digit(10)
                .is_some_and(|digit| digit as Value == value)
        });
        self.symbols = if is_plain { Vec::new() } else { symbols };
        Ok(())
    }

    /// The characters that stand for the values, unless the values are written as numbers.
    pub(crate) fn symbols(&self) -> Option<String> {
        (!self.symbols.is_empty()).then(|| self.symbols.iter().collect())
    }

    /// A value as the puzzle writes it.
    pub fn symbol(&self, value: Value) -> String {
        match self
            .values
            .digit(value)
            .and_then(|digit| self.symbols.get(digit))
        {
            Some(symbol) => symbol.to_string(),
            None => value.to_string(),
        }
    }

    /// The value that `text` writes, which is the reverse of [`symbol`](Self::symbol).
    pub fn value_of(&self, text: &str) -> Option<Value> {
        if self.symbols.is_empty() {
            let value = text.replace(['−', '–'], "-").parse().ok()?;
            return self
                .values
                .digit(value)
                .map(|_| value)
                .filter(|_| !text.starts_with('+'));
        }
        let symbol: char = text.parse().ok()?;
        let digit = self.symbols.iter().position(|&other| other == symbol)?;
        Some(self.values.value(digit))
    }

    /// A grid as a line for each row, with single spaces between the puzzle's own symbols.
    pub fn format_grid(&self, grid: &Grid) -> String {
        if self.symbols.is_empty() {
            return grid.to_string();
        }
        let row = |row: &[Value]| {
            row.iter()
                .map(|&value| self.symbol(value))
                .collect::<Vec<_>>()
        };
        grid.rows()
            .map(|values| row(values).join(" ") + "\n")
            .collect()
    }

    /// A grid in the shape that suits the way in which the puzzle was written.
    pub fn format_answer(&self, grid: &Grid) -> String {
        match self.origin.is_one_line {
            true => {
                grid.values()
                    .iter()
                    .map(|&value| self.symbol(value))
                    .collect::<String>()
                    + "\n"
            }
            false => self.format_grid(grid),
        }
    }

    /// What messages call constraint number `index`, with its place: `the 12× cage at r1c2`.
    pub(crate) fn name_rule(&self, index: usize) -> String {
        self.rule(index).name(&|value| self.symbol(value))
    }

    /// Runs `add`, and notes that `line` of the file states the constraints that it adds.
    pub(crate) fn stating<T>(&mut self, line: u64, add: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.constraints.len();
        let result = add(self);
        self.origin.rule_lines[known..].fill(line);
        result
    }
}
