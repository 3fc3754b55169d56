//! Line sums, line products and parity: whole houses have a known total.
//!
//! The houses fall into parts, one for each cage that reaches in and one for each other cell.
//! When nearly every part's total is known, the few others must make up the rest.

use smallvec::SmallVec;

use crate::explain::board::Board;
use crate::explain::finding::Finding;
use crate::grid::{Mask, Value};
use crate::model::{Filling, Operator};
use crate::technique::Technique;
use crate::words::list;

/// A part with more totals than this says nothing that a person could use.
const MAX_TOTALS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Sum,
    Product,
    Parity,
}

impl Measure {
    fn join(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Sum => a.checked_add(b),
            Self::Product => a.checked_mul(b),
            Self::Parity => Some((a ^ b) & 1),
        }
    }

    fn of(self, mut values: impl Iterator<Item = Value>) -> Option<i128> {
        values.try_fold((self == Self::Product).into(), |total, value| {
            self.join(total, value.into())
        })
    }

    /// The most parts whose totals may be unknown.
    fn max_unknown(self) -> usize {
        match self {
            Self::Sum => 3,
            Self::Product => 2,
            Self::Parity => 1,
        }
    }
}

struct Part {
    /// The cage, and which of its cells are in the houses. Without one, the part is a cell.
    cage: Option<(usize, u8)>,
    cells: SmallVec<[usize; 8]>,
    totals: SmallVec<[i128; 4]>,
}

struct Area<'b, 'p> {
    board: &'b Board<'p>,
    measure: Measure,
    houses: &'b [usize],
}

pub(super) fn find(board: &mut Board<'_>, technique: Technique) -> Option<Finding> {
    board
        .clues
        .iter()
        .any(|clue| clue.is_cage())
        .then_some(())?;
    board.refresh_clues();
    let (size, has_zero) = (board.size, board.model.values.digit(0).is_some());
    let (measure, longest) = match technique {
        Technique::LineProduct => (Measure::Product, usize::from(!has_zero) * 2),
        Technique::Parity => (Measure::Parity, 2),
        _ => (Measure::Sum, 4),
    };
    let all: Vec<usize> = (0..board.houses.len()).collect();
    let kinds = [&all[..size], &all[size..2 * size], &all[2 * size..]];
    let mut runs = (1..=longest).flat_map(|length| {
        kinds
            .into_iter()
            .flat_map(move |houses| houses.windows(length))
    });
    runs.find_map(|houses| {
        Area {
            board,
            measure,
            houses,
        }
        .find(technique)
    })
}

impl Area<'_, '_> {
    fn total_of(&self, filling: &Filling, members: u8) -> Option<i128> {
        let digits = u64::from(members)
            .digits()
            .map(|position| usize::from(filling[position]));
        self.measure
            .of(digits.map(|digit| self.board.model.values.value(digit)))
    }

    /// The part that starts at the first of the cells that are `left`.
    fn take_part(&self, cell: usize, left: &mut [bool], is_inside: &[bool]) -> Option<Part> {
        let board = self.board;
        let mut part = Part {
            cage: None,
            cells: SmallVec::from_slice(&[cell]),
            totals: SmallVec::new(),
        };
        let clues = board.clues_of[cell]
            .iter()
            .map(|&index| (index as usize, &board.clues[index as usize]));
        let mut cages = clues.filter(|(_, clue)| {
            clue.is_cage() && clue.cells.iter().all(|&cell| left[cell] == is_inside[cell])
        });
        let states_total = |operator| {
            [
                (Measure::Sum, Operator::Add),
                (Measure::Product, Operator::Multiply),
            ]
            .contains(&(self.measure, operator))
        };
        match cages.next() {
            Some((_, clue))
                if clue.cells.iter().all(|&cell| is_inside[cell])
                    && clue
                        .relation
                        .cage
                        .is_some_and(|cage| states_total(cage.operator())) =>
            {
                part.cells = clue.cells.clone();
                part.totals
                    .push(clue.relation.cage?.target().magnitude().try_into().ok()?);
            }
            Some((index, clue)) if clue.fillings.is_some() => {
                let members = (clue.cells.iter().rev())
                    .fold(0, |bits, &cell| bits << 1 | u8::from(is_inside[cell]));
                (part.cage, part.cells) = (
                    Some((index, members)),
                    clue.cells
                        .iter()
                        .copied()
                        .filter(|&cell| is_inside[cell])
                        .collect(),
                );
                for filling in clue.fillings.iter().flatten() {
                    let total = self
                        .total_of(filling, members)
                        .filter(|_| part.totals.len() <= MAX_TOTALS)?;
                    part.totals
                        .extend((!part.totals.contains(&total)).then_some(total));
                }
            }
            _ => {
                let totals = board.open[cell]
                    .digits()
                    .filter_map(|digit| self.total_of(&[digit as u8; 8], 1));
                part.totals = totals.collect();
                part.totals.sort_unstable();
                part.totals.dedup();
            }
        }
        part.cells.iter().for_each(|&cell| left[cell] = false);
        Some(part)
    }

    /// The total of the known parts, and the unknown parts if they are few.
    fn parts(&self) -> Option<(i128, Vec<Part>)> {
        let cells = || {
            self.houses
                .iter()
                .flat_map(|&house| self.board.houses[house].cells.iter().copied())
        };
        let mut is_inside = vec![false; self.board.open.len()];
        cells()
            .all(|cell| !std::mem::replace(&mut is_inside[cell], true))
            .then_some(())?;
        let mut left = is_inside.clone();
        let (mut known, mut unknown) = (self.measure.of(std::iter::empty())?, Vec::new());
        for cell in cells() {
            if left[cell] {
                let part = self.take_part(cell, &mut left, &is_inside)?;
                match part.totals[..] {
                    [total] => known = self.measure.join(known, total)?,
                    _ if unknown.len() == self.measure.max_unknown() => return None,
                    _ => unknown.push(part),
                }
            }
        }
        Some((known, unknown))
    }

    /// Whether `parts` can bring `total` up to `goal`. On overflow it cannot say no.
    fn reaches(&self, total: Option<i128>, parts: &[&Part], goal: i128) -> bool {
        match (total, parts) {
            (None, _) => true,
            (Some(total), []) => total == goal,
            (Some(total), [part, rest @ ..]) => part
                .totals
                .iter()
                .any(|&more| self.reaches(self.measure.join(total, more), rest, goal)),
        }
    }

    fn find(&self, technique: Technique) -> Option<Finding> {
        let (board, measure) = (self.board, self.measure);
        let goal = measure.of(self
            .houses
            .iter()
            .flat_map(|_| board.model.values.as_slice())
            .copied())?;
        let (known, unknown) = self.parts()?;
        let rating = 34 + 2 * (self.houses.len() + unknown.len()) as u32 + 4 * measure as u32;
        let finding = unknown.iter().find_map(|part| {
            let others: SmallVec<[&Part; 2]> = unknown
                .iter()
                .filter(|other| other.cells != part.cells)
                .collect();
            let fitting: SmallVec<[i128; 8]> = (part.totals.iter().copied())
                .filter(|&total| self.reaches(measure.join(known, total), &others, goal))
                .collect();
            let fits = |filling: &Filling, members| {
                self.total_of(filling, members)
                    .is_none_or(|total| fitting.contains(&total))
            };
            match part.cage {
                _ if fitting.len() == part.totals.len() => None,
                Some((clue, members)) => Finding::keeping(
                    board,
                    technique,
                    rating,
                    clue,
                    &board.clues[clue].supported(|filling| fits(filling, members))?,
                ),
                None => Finding::removing(
                    board,
                    technique,
                    rating,
                    [(
                        part.cells[0],
                        board.open[part.cells[0]].filter(|digit| !fits(&[digit as u8; 8], 1)),
                    )],
                ),
            }
        })?;
        let cells = unknown.iter().flat_map(|part| part.cells.iter().copied());
        Some(finding.with_cells(cells.clone()).with_houses(self.houses.iter().copied()).because(board, || {
            let houses = list(self.houses.iter().map(|&house| board.house_name(house)), "and");
            let mut cells: Vec<usize> = cells.collect();
            cells.sort_unstable();
            let (cells, parity) = (board.cell_names(cells), |total: i128| ["even", "odd"][(total & 1) as usize]);
            match measure {
                Measure::Sum => format!("the sum of {houses} is {goal}, and the rest makes {known}, which leaves {} for {cells}", goal - known),
                Measure::Product => format!("the product of {houses} is {goal}, and the rest makes {known}, which leaves {} for {cells}", goal / known),
                Measure::Parity => format!("the sum of {houses} is {}, and the rest is {}, which leaves an {} sum for {cells}", parity(goal), parity(known), parity(goal ^ known)),
            }
        }))
    }
}
