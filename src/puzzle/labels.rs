//! What a front end shows of where a puzzle came from, and of what is in each cell.

use super::Puzzle;
use crate::constraint::Role;
use crate::grid::{Attempt, Cell};

impl Puzzle {
    /// The line of the input that the puzzle starts on, from 1, if it was read.
    pub fn line_number(&self) -> Option<u64> {
        Some(self.origin.line).filter(|&line| line > 0)
    }

    /// Whether it was read as a Sudoku on one line, so that
    /// [`format_answer`](Self::format_answer) writes one line too.
    pub fn is_one_line(&self) -> bool {
        self.origin.is_one_line
    }

    /// The player's position, if the puzzle was read from a saved game in which a cell has been
    /// filled in or given pencil marks.
    ///
    /// ```
    /// use kenken::{Cell, Puzzle};
    ///
    /// let game = "[Puzzle]\n1...\n..2.\n.3..\n...4\n[State]\n12..\n..2.\n.3..\n...4";
    /// let puzzle: Puzzle = game.parse()?;
    /// assert_eq!(puzzle.saved_attempt().unwrap().get(Cell::new(0, 1)), Some(2));
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    pub fn saved_attempt(&self) -> Option<&Attempt> {
        self.origin.attempt.as_deref()
    }

    /// The solution that the puzzle's link states, which may leave cells open. One that breaks a
    /// rule is among the [`warnings`](Self::warnings) instead.
    pub fn stated_solution(&self) -> Option<&Attempt> {
        self.origin.stated_solution.as_deref()
    }

    /// What the reader met that may make an answer wrong, such as a link's rules text. Show these.
    ///
    /// ```
    /// let json = r#"{"size":1,"ruleset":"Cats and dogs differ.","grid":[[{}]]}"#;
    /// let puzzle: kenken::Puzzle = json.parse()?;
    /// assert!(puzzle.warnings().any(|warning| warning.contains("rules text")));
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.origin.warnings.iter().map(String::as_str)
    }

    /// Each cell's place and clues in words, in reading order, for a screen reader:
    /// `row 1, column 2, the 12× cage at r1c1`.
    pub fn describe_cells(&self) -> Vec<String> {
        let mut labels: Vec<String> = self
            .cells()
            .map(|cell| format!("row {}, column {}", cell.row() + 1, cell.column() + 1))
            .collect();
        for (index, rule) in self.constraints().enumerate() {
            if self.is_region(index) && rule.text(&|value| self.symbol(value)).is_none()
                || rule.role() == Role::Global
            {
                continue;
            }
            let name = format!(", {}", self.name_rule(index));
            for cell in Cell::deduplicated(rule.cells()).0 {
                labels[cell.index(self.size())] += &name;
            }
        }
        labels
    }
}
