//! Sums and counts as trees of [`Number`]s. Parts that come again are shared.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::number::Number;
use crate::grid::Mask;
use crate::model::{Model, Quota};
use crate::solve::derive::{Group, Grouped, Rivals};
use crate::solve::learn::formula::Formula;
use crate::solve::learn::literal::Literal;

const ANY: RangeInclusive<i64> = i64::MIN..=i64::MAX;

pub(super) struct Sums<'a> {
    open: &'a [u64],
    rivals: &'a Rivals,
    /// The sum of the digits in some cells that all differ.
    of_groups: BTreeMap<Vec<usize>, Number>,
}

impl<'a> Sums<'a> {
    pub(super) fn new(model: &'a Model<'_>, rivals: &'a Rivals) -> Self {
        Self {
            open: &model.open,
            rivals,
            of_groups: BTreeMap::new(),
        }
    }

    /// The least and the most that cells which all differ can make.
    fn reach(&self, cells: &[usize]) -> RangeInclusive<i64> {
        let digits = cells
            .iter()
            .fold(0, |all, &cell| all | self.open[cell])
            .digits();
        let digits = Vec::from_iter(digits.map(|digit| digit as i64));
        digits.iter().take(cells.len()).sum()..=digits.iter().rev().take(cells.len()).sum()
    }

    fn of_group(&mut self, cells: &[usize], formula: &mut Formula<'_>) -> Option<Number> {
        if !self.of_groups.contains_key(cells) {
            let number = if let [cell] = *cells {
                Number::of_cell(cell, self.open[cell], formula)
            } else {
                let (left, right) = cells.split_at(cells.len() / 2);
                let (left, right) = (
                    self.of_group(left, formula)?,
                    self.of_group(right, formula)?,
                );
                left.plus(&right, self.reach(cells), formula)?
            };
            self.of_groups.insert(cells.to_vec(), number);
        }
        self.of_groups.get(cells).cloned()
    }

    fn of_terms(&mut self, groups: &[Group], formula: &mut Formula<'_>) -> Option<Vec<Number>> {
        (groups
            .iter()
            .map(|group| Some(self.of_group(&group.cells, formula)?.times(group.weight))))
        .collect()
    }

    /// That the equation holds. If it is `required`, that saves many clauses.
    pub(super) fn equation(
        &mut self,
        equation: &Grouped,
        required: bool,
        formula: &mut Formula<'_>,
    ) -> Option<Literal> {
        let terms = self.of_terms(&equation.groups, formula)?;
        let within = if required {
            equation.total..=equation.total
        } else {
            ANY
        };
        let sum = total(&terms, within, formula)?;
        Some(formula.all([sum.at_least(equation.total), sum.at_most(equation.total)]))
    }

    /// That each digit occurs in the cells as its quota says.
    pub(super) fn quotas(
        &mut self,
        cells: &[usize],
        quotas: &[Quota],
        formula: &mut Formula<'_>,
    ) -> Option<Literal> {
        let mut holds = Vec::new();
        for (count, &quota) in self.counts(cells, formula)?.iter().zip(quotas) {
            let (Quota::AtLeast(wanted) | Quota::Exactly(wanted) | Quota::NoneOr(wanted)) = quota;
            let wanted = wanted.min(cells.len() + 1) as i64;
            let [enough, few_enough] = [count.at_least(wanted), count.at_most(wanted)];
            holds.extend(match quota {
                Quota::AtLeast(_) => [enough, Literal::TRUE],
                Quota::Exactly(_) => [enough, few_enough],
                Quota::NoneOr(_) => [formula.any([enough, count.at_most(0)]), few_enough],
            });
        }
        Some(formula.all(holds))
    }

    /// That each part of the list, of this `length`, holds a digit as often as the others do.
    pub(super) fn same_counts(
        &mut self,
        list: &[usize],
        length: usize,
        formula: &mut Formula<'_>,
    ) -> Option<Literal> {
        let (first, mut holds) = (self.counts(&list[..length], formula)?, Vec::new());
        for part in list[length..].chunks(length) {
            for (a, b) in first.iter().zip(self.counts(part, formula)?) {
                for count in 1..=length as i64 {
                    let [a, b] = [a.at_least(count), b.at_least(count)];
                    holds.extend([formula.any([!a, b]), formula.any([a, !b])]);
                }
            }
        }
        Some(formula.all(holds))
    }

    /// That the first cell holds the number of different values in the rest of the list.
    pub(super) fn number_of_values(
        &mut self,
        list: &[usize],
        formula: &mut Formula<'_>,
    ) -> Option<Literal> {
        let counts = self.counts(&list[1..], formula)?;
        let used = Vec::from_iter(
            counts
                .iter()
                .map(|count| Number::of_literal(count.at_least(1))),
        );
        let (number, mut ways) = (total(&used, ANY, formula)?, Vec::new());
        for digit in self.open[list[0]].digits() {
            let (placed, value) = (
                formula.cell(list[0])[digit],
                formula.values.value(digit).into(),
            );
            let is_right = formula.all([number.at_least(value), number.at_most(value)]);
            ways.push((placed, is_right));
        }
        // Both halves say the same, but each lets one side prune the other.
        let implied = Vec::from_iter(
            ways.iter()
                .map(|&(placed, is_right)| formula.any([!placed, is_right])),
        );
        let implying = Vec::from_iter(
            ways.iter()
                .map(|&(placed, is_right)| formula.any([placed, !is_right])),
        );
        Some(formula.all(implied.into_iter().chain(implying)))
    }

    /// How often each digit occurs in the list.
    fn counts(&self, list: &[usize], formula: &mut Formula<'_>) -> Option<Vec<Number>> {
        let (groups, mut counts) = (self.rivals.groups(list), Vec::new());
        for digit in 0..formula.values.len() {
            let in_group = |cells: &Vec<usize>| Number::of_literal(formula.anywhere(cells, digit));
            counts.push(total(
                &Vec::from_iter(groups.iter().map(in_group)),
                ANY,
                formula,
            )?);
        }
        // Clauses about single digits would take exponential time to show this.
        total(&counts, list.len() as i64..=list.len() as i64, formula)?;
        Some(counts)
    }
}

/// The sum of one number or more. Where there are several, it is held `within` a range.
fn total(
    numbers: &[Number],
    within: RangeInclusive<i64>,
    formula: &mut Formula<'_>,
) -> Option<Number> {
    if numbers.len() < 2 {
        return numbers.first().cloned();
    }
    let (left, right) = numbers.split_at(numbers.len() / 2);
    total(left, ANY, formula)?.plus(&total(right, ANY, formula)?, within, formula)
}
