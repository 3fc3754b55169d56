//! The words for what is on a board.

use std::collections::BTreeSet;

use super::board::Board;
use crate::grid::Mask;
use crate::model::Primitive;
use crate::words::list;

impl Board<'_> {
    pub(super) fn symbol(&self, digit: usize) -> String {
        self.puzzle.symbol(self.value(digit))
    }

    pub(super) fn symbols(&self, digits: u64, conjunction: &str) -> String {
        list(digits.digits().map(|digit| self.symbol(digit)), conjunction)
    }

    /// `{1, 3} or {2, 2}`
    pub(super) fn sets(&self, sets: &BTreeSet<Vec<u8>>) -> String {
        let set = |digits: &Vec<u8>| format!("{{{}}}", self.spell(digits, ", "));
        list(sets.iter().map(set), "or")
    }

    /// `(3, 1) or (2, 2)`
    pub(super) fn orders(&self, orders: &BTreeSet<Vec<u8>>) -> String {
        let order = |digits: &Vec<u8>| match digits[..] {
            [digit] => self.symbol(digit.into()),
            _ => format!("({})", self.spell(digits, ", ")),
        };
        list(orders.iter().map(order), "or")
    }

    pub(super) fn spell(&self, digits: &[u8], separator: &str) -> String {
        Vec::from_iter(digits.iter().map(|&digit| self.symbol(digit.into()))).join(separator)
    }

    /// `3 or 4 at r1c1, or 5 at r1c2`
    pub(super) fn entries(&self, entries: &[(usize, u64)]) -> String {
        let entry =
            |&(cell, digits): &_| format!("{} at {}", self.symbols(digits, "or"), self.cell(cell));
        Vec::from_iter(entries.iter().map(entry)).join(", or ")
    }

    pub(super) fn cell_names(&self, cells: impl IntoIterator<Item = usize>) -> String {
        list(cells.into_iter().map(|cell| self.cell(cell)), "and")
    }

    pub(super) fn either_cell(&self, cells: impl IntoIterator<Item = usize>) -> String {
        list(cells.into_iter().map(|cell| self.cell(cell)), "or")
    }

    pub(super) fn clue_name(&self, clue: usize) -> String {
        self.puzzle.name_rule(self.clues[clue].relation.rule)
    }

    /// What a clue's rule asks for, to follow its name, unless the name says it.
    pub(super) fn demand(&self, clue: usize) -> Option<String> {
        if let Primitive::AllDifferent(_) = self.clues[clue].relation.primitive {
            return Some("repeats no value".to_owned());
        }
        (self.rule(clue).built_in().0?).demand(&|value| self.puzzle.symbol(value))
    }

    /// A clue's name and demand, as the subject of a verb that follows.
    pub(super) fn subject(&self, clue: usize) -> String {
        match self.demand(clue) {
            Some(demand) => format!("{} {demand}. It", self.clue_name(clue)),
            None => self.clue_name(clue),
        }
    }

    pub(super) fn house_name(&self, house: usize) -> String {
        let size = self.size;
        let rule = self.model.rule_of_house(house);
        match rule.and_then(|rule| self.puzzle.rule(rule).built_in().0) {
            Some(rule) => rule.house_name(self.cell(self.houses[house].cells[0]), size),
            None if house < size => format!("row {}", house + 1),
            None => format!("column {}", house - size + 1),
        }
    }

    /// `rows 1, 2 and 5`, where the houses are all rows or all columns.
    pub(super) fn house_names(&self, houses: impl IntoIterator<Item = usize>) -> String {
        let houses = Vec::from_iter(houses);
        let kind = houses[0] / self.size;
        let are_lines = kind < 2 && houses.iter().all(|house| house / self.size == kind);
        if are_lines && houses.len() > 1 {
            let numbers = houses.iter().map(|house| house % self.size + 1);
            return format!("{} {}", ["rows", "columns"][kind], list(numbers, "and"));
        }
        list(houses.iter().map(|&house| self.house_name(house)), "and")
    }
}
