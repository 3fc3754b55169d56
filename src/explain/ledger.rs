//! Shows the arithmetic of the 45 rule: what whole houses make, and what is known of that.

use std::ops::Range;

use super::account::Measure;
use super::board::Board;
use crate::grid::Mask;
use crate::words::list;

/// More filled cells than this are one term.
const MAX_NAMED_CELLS: usize = 3;

pub(super) struct Ledger<'b, 'p> {
    board: &'b Board<'p>,
    measure: Measure,
    houses: Range<usize>,
    /// Each total, whether it is taken away, and whose it is.
    terms: Vec<(i128, bool, String)>,
}

impl Board<'_> {
    pub(super) fn total_of_filled(&self, measure: Measure, cells: &[usize]) -> Option<i128> {
        measure.of(cells
            .iter()
            .map(|&cell| self.value(self.open[cell].lowest())))
    }

    pub(super) fn total_of_houses(&self, measure: Measure, count: usize) -> Option<i128> {
        measure.of((0..count)
            .flat_map(|_| self.model.values.as_slice())
            .copied())
    }
}

impl<'b, 'p> Ledger<'b, 'p> {
    pub(super) fn new(board: &'b Board<'p>, measure: Measure, houses: Range<usize>) -> Self {
        Self {
            board,
            measure,
            houses,
            terms: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, total: i128, owner: String) {
        self.terms.push((total, false, owner));
    }

    /// Adds a cage whose target is its total.
    pub(super) fn add_cage(&mut self, clue: usize, target: i128) {
        let board = self.board;
        self.add(
            target,
            match board.clues[clue].is_cage() {
                true => format!("cage at {}", board.cell(board.clues[clue].cells[0])),
                false => board.clue_name(clue),
            },
        );
    }

    /// Adds cells that have one digit each.
    pub(super) fn add_filled(&mut self, cells: &[usize]) {
        let board = self.board;
        let total = |cells: &[usize]| board.total_of_filled(self.measure, cells).unwrap_or(0);
        let terms = match cells.len() > MAX_NAMED_CELLS {
            true => {
                let digits =
                    Vec::from_iter(cells.iter().map(|&cell| board.open[cell].lowest() as u8));
                let others = if self.terms.is_empty() {
                    "filled"
                } else {
                    "other filled"
                };
                vec![(
                    total(cells),
                    format!("{others} cells: {}", board.spell(&digits, ", ")),
                )]
            }
            false => Vec::from_iter(
                cells
                    .iter()
                    .map(|&cell| (total(&[cell]), board.cell(cell).to_string())),
            ),
        };
        terms
            .into_iter()
            .for_each(|(total, owner)| self.add(total, owner));
    }

    /// Takes away filled cells of the cages that lie outside the houses.
    pub(super) fn subtract_filled(&mut self, cells: &[usize]) {
        for &cell in cells {
            let value = self.board.value(self.board.open[cell].lowest());
            self.terms.push((
                value.into(),
                true,
                format!("{}, outside", self.board.cell(cell)),
            ));
        }
    }

    /// What the houses make, and what the terms do, without the last full stop.
    pub(super) fn sentences(&self) -> String {
        let (board, count) = (self.board, self.houses.len());
        let measure = if self.measure == Measure::Product {
            Measure::Product
        } else {
            Measure::Sum
        };
        let [one, all] = [1, count].map(|count| board.total_of_houses(measure, count).unwrap_or(0));
        let houses = board.house_names(self.houses.clone());
        let rule = match board.model.values.is_one_to_n() {
            true => format!("by the {one} rule, "),
            false => String::new(),
        };
        let one = bracketed(one);
        let whole = match (measure, count == 1) {
            (Measure::Product, true) => format!("{houses} multiplies to {all}"),
            (Measure::Product, false) => format!("{houses} multiply to {one} × {one} = {all}"),
            (_, true) => format!("{rule}{houses} adds up to {all}"),
            (_, false) => format!("{rule}{houses} add up to {count} × {one} = {all}"),
        };
        match self.measure {
            _ if self.terms.is_empty() => whole,
            Measure::Parity => format!("{whole}. {}", self.parities()),
            _ => format!("{whole}. We know {}", self.arithmetic()),
        }
    }

    fn arithmetic(&self) -> String {
        let (mut text, mut result) = (String::new(), i128::from(self.measure == Measure::Product));
        for (total, is_taken_away, owner) in &self.terms {
            let (sign, term) = match (self.measure, is_taken_away) {
                (Measure::Product, _) => (" × ", *total),
                (_, false) => (" + ", *total),
                (_, true) => (" − ", -total),
            };
            let total = bracketed(*total);
            text += &format!(
                "{}{total} ({owner})",
                if text.is_empty() { "" } else { sign }
            );
            result = self.measure.join(result, term).unwrap_or(0);
        }
        match self.terms.len() {
            1 => text,
            _ => format!("{text} = {result}"),
        }
    }

    fn parities(&self) -> String {
        let term =
            |(total, _, owner): &(i128, bool, String)| format!("{} ({owner})", parity(*total));
        format!(
            "The known sums are {}",
            list(self.terms.iter().map(term), "and")
        )
    }
}

/// A number as it stands after a sign.
pub(super) fn bracketed(number: i128) -> String {
    if number < 0 {
        format!("({number})")
    } else {
        number.to_string()
    }
}

pub(super) fn parity(total: i128) -> &'static str {
    ["even", "odd"][(total & 1) as usize]
}
