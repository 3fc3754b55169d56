//! What a link has beside its rules: a title, a solution, and whatever may hide a further rule.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::clue::{is_unset, text_of};
use crate::format::error::quoted;
use crate::grid::{Attempt, Cell, Grid, Value};
use crate::puzzle::Puzzle;
use crate::words::{list, one_line};

/// The most keys that a warning names.
const MAX_NAMED: usize = 8;

/// The first word of our own [`rules_text`].
const OUR_START: &str = "Each";

#[derive(Default)]
pub(super) struct Remarks {
    title: String,
    rules_text: String,
    solution: Json,
    /// The keys of drawings that echo no rule, and those that are not known.
    ignored: BTreeSet<String>,
}

/// The rules in words, as our own links have them.
pub(super) fn rules_text(puzzle: &Puzzle) -> String {
    let symbol = |value: Value| value.to_string();
    let rules = puzzle.constraints().flat_map(|rule| rule.gathered());
    let texts = BTreeSet::from_iter(rules.filter_map(|rule| rule.text(&symbol)));
    let sentences = texts
        .iter()
        .map(|text| format!(" {} {}.", text.subject, text.predicate));
    let houses = match puzzle.model().regions().next() {
        Some(_) => "row, column and outlined region",
        None => "row and column",
    };
    format!("{OUR_START} {houses} holds 1 to {} once.", puzzle.size())
        + &String::from_iter(sentences)
}

impl Remarks {
    /// Takes a field that is no rule, and says whether `key` is that of one.
    pub(super) fn take(&mut self, key: &str, value: &Json) -> bool {
        match key {
            _ if is_unset(value) => {}
            "title" => self.title = text_of(value),
            "ruleset" | "rules" => self.rules_text += &text_of(value),
            "solution" => self.solution = value.clone(),
            "author"
            | "source"
            | "id"
            | "msgcorrect"
            | "msgincorrect"
            | "msgvalid"
            | "msginvalid"
            | "msgunknown"
            | "successMessage"
            | "highlightConflicts"
            | "disabledlogic"
            | "truecandidatesoptions"
            | "fogofwar"
            | "foglight"
            | "triggereffect"
            | "cellSize"
            | "settings" => {}
            _ => return false,
        }
        true
    }

    /// Takes the `value` of a cage such as `title: Spiral`, and says whether it was such a one.
    pub(super) fn take_cage(&mut self, value: &Json) -> bool {
        let text = text_of(value);
        let is_fog = ["fow", "foglight"]
            .iter()
            .any(|fog| text.eq_ignore_ascii_case(fog));
        is_fog
            || text
                .split_once(':')
                .is_some_and(|(key, value)| self.take(key, &value.into()))
    }

    pub(super) fn ignore(&mut self, key: &str) {
        self.ignored.insert(key.to_owned());
    }

    /// Gives a puzzle that has all its rules its title, its stated solution and its warnings.
    pub(super) fn apply(self, mut puzzle: Puzzle) -> Result<Puzzle, String> {
        puzzle.fit().map_err(|(_, error)| error.to_string())?;
        puzzle.set_title(&self.title);
        let mut warnings = Vec::new();
        if !self.ignored.is_empty() {
            let keys = list(
                self.ignored.iter().take(MAX_NAMED).map(|key| quoted(key)),
                "and",
            );
            warnings.push(format!("the link has drawings or fields that may stand for a rule, and the answer ignores them: {keys}"));
        }
        let words = one_line(&self.rules_text);
        let is_usual = [
            "",
            "normal sudoku rules apply",
            "standard sudoku rules apply",
        ]
        .contains(&words.to_lowercase().trim_end_matches('.'));
        let is_ours = words.starts_with(OUR_START) && words == rules_text(&puzzle);
        if !is_usual && !is_ours {
            warnings.push(format!("the link has rules text that may add or change a rule, and the answer ignores it: {}", quoted(&words)));
        }
        let stated = self.stated_solution(&puzzle);
        let values = stated
            .as_ref()
            .and_then(|stated| puzzle.cells().map(|cell| stated.get(cell)).collect());
        match values
            .and_then(Grid::from_values)
            .map(|grid| puzzle.verify(&grid))
        {
            Some(Err(violation)) => warnings.push(format!(
                "the link's solution differs from any that its rules allow: in it, {violation}"
            )),
            _ if stated.is_none() && !is_unset(&self.solution) => warnings
                .push("the link's solution does not fit its grid, and is ignored".to_owned()),
            _ => puzzle.origin.stated_solution = stated.map(Box::new),
        }
        puzzle.origin.warnings = warnings;
        Ok(puzzle)
    }

    /// It is a list, or text with a character for each cell. A cell may be left open.
    fn stated_solution(&self, puzzle: &Puzzle) -> Option<Attempt> {
        let size = puzzle.size();
        let words: Vec<String> = match &self.solution {
            Json::Array(items) => items.iter().map(text_of).collect(),
            other => match text_of(other) {
                text if text.contains(',') => {
                    text.split(',').map(|word| word.trim().to_owned()).collect()
                }
                text => (text.chars())
                    .map(|sign| sign.to_digit(36).unwrap_or(0).to_string())
                    .collect(),
            },
        };
        let mut attempt = Attempt::new(size);
        for (cell, word) in Cell::all(size).zip(&words) {
            attempt.set(cell, puzzle.value_of(word));
        }
        (words.len() == size * size).then_some(attempt)
    }
}
