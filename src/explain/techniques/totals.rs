//! Line sums, line products and parity: whole houses have a known total.
//!
//! The houses fall into parts, one for each cage that reaches in and one for each other cell.
//! When nearly every part's total is known, the few others must make up the rest.

use std::ops::Range;

use smallvec::SmallVec;

use crate::explain::account::Measure;
use crate::explain::board::Board;
use crate::explain::finding::{Finding, Reading};
use crate::grid::Mask;
use crate::model::{Filling, Operator};
use crate::technique::Technique;

/// A part with more totals than this says nothing that a person could use.
const MAX_TOTALS: usize = 16;

/// The most houses to add up.
pub(super) const MAX_SUM_HOUSES: usize = 4;

/// The most parts whose totals may be unknown.
fn max_unknown(measure: Measure) -> usize {
    match measure {
        Measure::Sum => 3,
        Measure::Product => 2,
        Measure::Parity => 1,
    }
}

pub(in crate::explain) struct Part {
    pub(in crate::explain) source: Source,
    pub(in crate::explain) cells: SmallVec<[usize; 8]>,
    pub(in crate::explain) totals: SmallVec<[i128; 4]>,
}

/// What gives a part its totals.
#[derive(Clone, Copy)]
pub(in crate::explain) enum Source {
    /// The candidates of its one cell.
    Cell,
    /// The target of a cage that lies inside.
    Target(usize),
    /// The fillings of a cage, and which of its cells are inside.
    Fillings(usize, u8),
}

pub(in crate::explain) struct Area<'b, 'p> {
    board: &'b Board<'p>,
    technique: Technique,
    pub(in crate::explain) measure: Measure,
    pub(in crate::explain) houses: Range<usize>,
}

/// An area in parts.
pub(in crate::explain) struct Split {
    pub(in crate::explain) goal: i128,
    /// The total of the parts that have only one.
    pub(in crate::explain) known: i128,
    pub(in crate::explain) unknown: Vec<Part>,
}

/// Each run of up to `longest` rows, columns or regions, the shortest first.
pub(super) fn runs(
    board: &Board<'_>,
    longest: usize,
) -> impl Iterator<Item = Range<usize>> + use<> {
    let (size, count) = (board.size, board.houses.len());
    (1..=longest).flat_map(move |length| {
        let kinds = [0..size, size..2 * size, 2 * size..count].into_iter();
        kinds.flat_map(move |kind| {
            (kind.start + length..=kind.end).map(move |end| end - length..end)
        })
    })
}

pub(super) fn find(board: &mut Board<'_>, technique: Technique) -> Option<Finding> {
    board
        .readers
        .contains(Technique::CageFillings)
        .then_some(())?;
    board.refresh_clues();
    let longest = match technique {
        Technique::LineProduct if board.model.values.digit(0).is_some() => 0,
        Technique::LineSum => MAX_SUM_HOUSES,
        _ => 2,
    };
    runs(board, longest).find_map(|houses| Area::new(board, technique, houses).narrow(None))
}

impl<'b, 'p> Area<'b, 'p> {
    pub(in crate::explain) fn new(
        board: &'b Board<'p>,
        technique: Technique,
        houses: Range<usize>,
    ) -> Self {
        let measure = match technique {
            Technique::LineProduct => Measure::Product,
            Technique::Parity => Measure::Parity,
            _ => Measure::Sum,
        };
        Self {
            board,
            technique,
            measure,
            houses,
        }
    }

    pub(in crate::explain) fn total_of(&self, filling: &Filling, members: u8) -> Option<i128> {
        let digits = u64::from(members)
            .digits()
            .map(|position| usize::from(filling[position]));
        self.measure
            .of(digits.map(|digit| self.board.model.values.value(digit)))
    }

    /// The part that starts at the first of the cells that are `left`, with enough of its totals to
    /// show whether it has several. Most areas have too many such parts to need the rest.
    fn take_part(&self, cell: usize, left: &mut [bool], is_inside: &[bool]) -> Option<Part> {
        let board = self.board;
        let mut part = Part {
            source: Source::Cell,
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
            Some((index, clue))
                if clue.cells.iter().all(|&cell| is_inside[cell])
                    && clue
                        .relation
                        .cage
                        .is_some_and(|cage| states_total(cage.operator())) =>
            {
                (part.source, part.cells) = (Source::Target(index), clue.cells.clone());
                part.totals
                    .push(clue.relation.cage?.target().magnitude().try_into().ok()?);
            }
            Some((index, clue)) if clue.fillings.is_some() => {
                let members = (clue.cells.iter().rev())
                    .fold(0, |bits, &cell| bits << 1 | u8::from(is_inside[cell]));
                (part.source, part.cells) = (
                    Source::Fillings(index, members),
                    clue.cells
                        .iter()
                        .copied()
                        .filter(|&cell| is_inside[cell])
                        .collect(),
                );
            }
            _ => {}
        }
        self.find_totals(&mut part, 2)?;
        part.cells.iter().for_each(|&cell| left[cell] = false);
        Some(part)
    }

    /// Lists a part's totals, and stops once it has `enough`.
    fn find_totals(&self, part: &mut Part, enough: usize) -> Option<()> {
        match part.source {
            Source::Target(_) => {}
            Source::Fillings(clue, members) => {
                for filling in self.board.clues[clue].fillings.iter().flatten() {
                    let total = self.total_of(filling, members)?;
                    (part.totals).extend((!part.totals.contains(&total)).then_some(total));
                    if part.totals.len() >= enough {
                        break;
                    }
                }
            }
            Source::Cell => {
                let digits = self.board.open[part.cells[0]].digits();
                part.totals =
                    (digits.filter_map(|digit| self.total_of(&[digit as u8; 8], 1))).collect();
                part.totals.sort_unstable();
                part.totals.dedup();
            }
        }
        Some(())
    }

    /// The area in parts, if few are unknown. Each of the others goes to `take_known`.
    pub(in crate::explain) fn split(&self, mut take_known: impl FnMut(Part)) -> Option<Split> {
        let houses = &self.board.houses[self.houses.clone()];
        let cells = || houses.iter().flat_map(|house| house.cells.iter().copied());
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
                    [total] => {
                        known = self.measure.join(known, total)?;
                        take_known(part);
                    }
                    _ if unknown.len() == max_unknown(self.measure) => return None,
                    _ => unknown.push(part),
                }
            }
        }
        for part in unknown
            .iter_mut()
            .filter(|part| matches!(part.source, Source::Fillings(..)))
        {
            self.find_totals(part, MAX_TOTALS + 1)?;
            (part.totals.len() <= MAX_TOTALS).then_some(())?;
        }
        let goal = self.board.total_of_houses(self.measure, houses.len())?;
        Some(Split {
            goal,
            known,
            unknown,
        })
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

    /// The totals of an unknown part that the others can make up for.
    pub(in crate::explain) fn fitting(&self, split: &Split, part: &Part) -> SmallVec<[i128; 8]> {
        let others: SmallVec<[&Part; 2]> = (split.unknown.iter())
            .filter(|other| other.cells != part.cells)
            .collect();
        (part.totals.iter().copied())
            .filter(|&total| {
                self.reaches(self.measure.join(split.known, total), &others, split.goal)
            })
            .collect()
    }

    /// What the first part that loses something does lose, or the part with this `cell`.
    pub(in crate::explain) fn narrow(&self, cell: Option<usize>) -> Option<Finding> {
        let (board, technique, split) = (self.board, self.technique, self.split(drop)?);
        let (first, count) = (self.houses.start, self.houses.len());
        let rating = 34 + 2 * (count + split.unknown.len()) as u32 + 4 * self.measure as u32;
        let is_asked_for = |part: &&Part| cell.is_none_or(|cell| part.cells.contains(&cell));
        split.unknown.iter().filter(is_asked_for).find_map(|part| {
            let (fitting, cell) = (self.fitting(&split, part), part.cells[0]);
            let fits = |filling: &Filling, members| {
                (self.total_of(filling, members)).is_none_or(|total| fitting.contains(&total))
            };
            let finding = match part.source {
                _ if fitting.len() == part.totals.len() => None,
                Source::Fillings(clue, members) => {
                    let kept = board.clues[clue].supported(|filling| fits(filling, members))?;
                    Finding::keeping(board, technique, rating, clue, &kept)
                }
                _ => {
                    let lost = board.open[cell].filter(|digit| !fits(&[digit as u8; 8], 1));
                    Finding::removing(board, technique, rating, [(cell, lost)])
                }
            };
            Some(finding?.read_from(Reading::Totals { first, count, cell }))
        })
    }
}
