//! The few kinds of constraint that the searches know, each with its general propagator.

use std::borrow::Cow;
use std::slice;
use std::sync::Arc;

use smallvec::SmallVec;

use super::automaton::Automaton;
use super::cage::Cage;
use super::candidates::{Candidates, Contradiction};
use super::census::Census;
use super::choice::{Choice, Part};
use super::combination::Combination;
use super::count::Count;
use super::linear::Linear;
use super::opaque::Opaque;
use super::pair::Pair;
use super::sets::all_different;
use crate::grid::{Cell, Mask, Value, ValueSet};

/// A part of a rule's meaning. It has no cell twice, and only a `Domain` has a single cell.
///
/// Each variant says how much one call of [`propagate`](Self::propagate) is sure to remove. One
/// that is *domain-consistent* keeps only the digits that are part of a way to hold.
#[derive(Clone, Debug)]
pub(crate) enum Primitive<'p> {
    /// The cell holds one of these digits. Domain-consistent.
    Domain(Cell, u64),
    /// It removes placed digits from the other cells, and fails if there are fewer digits than
    /// cells. With N cells it also places hidden singles.
    AllDifferent(Cow<'p, [Cell]>),
    /// Domain-consistent.
    Pair(Arc<Pair>),
    /// A cage stays whole, since tiles and derived sums need all of it. A distinct one removes
    /// placed digits and counts those that are left, as `AllDifferent` does. Then, by operator:
    ///
    /// - `+` is bounds-consistent, as `Linear` is.
    /// - `-` is bounds-consistent for a total of 2 × first − target, where the first is anything
    ///   from the least open value to the greatest.
    /// - `*` ignores signs. It keeps the values that divide what the placed ones leave of the
    ///   target, and do not pass it with the smallest of the other cells. It fails if the largest
    ///   fall short.
    /// - `/` ignores signs. It keeps the values, never 0, that with the smallest of the other cells
    ///   do not pass largest² ÷ target. For a target of 0, it and `*` place the last open 0.
    /// - `%` and `^` are domain-consistent on two cells. On more, `^` needs a cell with a base.
    /// - `|` removes values with a bit that the target lacks, and needs a cell for each that it has.
    /// - A hidden operator keeps what any of its readings keeps.
    Cage(&'p Cage),
    /// Bounds-consistent: it keeps a value only if the rest of the total lies between the least and
    /// the most that the other terms could make before the call.
    Linear(Arc<Linear>),
    /// It keeps the digits of each set that has the placed digits, a cell for each of its own, and
    /// a digit for each cell. It removes placed digits from the other cells, and places one that all
    /// those sets have if it has one place.
    Combination(Arc<Combination>),
    /// It removes a digit that has its quota, and places one that needs every cell that is open to
    /// it. Once the quotas need all the cells, it removes every other digit.
    Count(Arc<Count>),
    /// It bounds each count by the digits that are placed and those that are open, and at a bound
    /// settles the open cells, as `Count` does.
    Census(Arc<Census>),
    /// Domain-consistent, unless its line revisits a cell.
    Automaton(Arc<Automaton>),
    /// It keeps only what some branch keeps after one pass of its primitives.
    Choice(Arc<Choice<Primitive<'p>>>),
    /// As strong as the rule's own `prune`.
    Opaque(Arc<Opaque<'p>>),
}

impl Primitive<'_> {
    pub(crate) fn cells(&self) -> &[Cell] {
        match self {
            Self::Domain(cell, _) => slice::from_ref(cell),
            Self::AllDifferent(cells) => cells,
            Self::Pair(pair) => pair.cells(),
            Self::Cage(cage) => cage.cells(),
            Self::Linear(linear) => linear.cells(),
            Self::Automaton(automaton) => automaton.cells(),
            Self::Combination(combination) => combination.cells(),
            Self::Count(count) => count.cells(),
            Self::Census(census) => census.cells(),
            Self::Choice(choice) => choice.cells(),
            Self::Opaque(opaque) => opaque.cells(),
        }
    }

    /// Whether it says that its cells all differ.
    pub(crate) fn is_distinct(&self) -> bool {
        match self {
            Self::AllDifferent(_) | Self::Combination(_) => true,
            Self::Cage(cage) => cage.is_distinct(),
            _ => false,
        }
    }

    /// Itself as a pair, if it is one or says only that two cells differ.
    pub(crate) fn as_pair(&self, values: &ValueSet) -> Option<Arc<Pair>> {
        match self {
            Self::AllDifferent(_) | Self::Pair(_) => self.on_two_cells(values),
            _ => None,
        }
    }

    /// Itself as a pair, whatever its kind, if it has two cells.
    pub(crate) fn on_two_cells(&self, values: &ValueSet) -> Option<Arc<Pair>> {
        if let Self::Pair(pair) = self {
            return Some(pair.clone());
        }
        let cells = self.cells().try_into().ok()?;
        let digit = |value| values.mask(value).lowest() as u8;
        Some(Arc::new(match self {
            Self::AllDifferent(_) => Pair::differing(cells, values.len()),
            _ => Pair::new(cells, values, |a, b| self.holds(&[a, b].map(digit), values)),
        }))
    }

    /// If it makes a house of a box of `side` by `side` cells, that box as a bit.
    #[inline]
    pub(crate) fn square_box(&self, side: usize) -> Option<u64> {
        let Self::AllDifferent(cells) = self else {
            return None;
        };
        let box_of = |cell: &Cell| u64::only(cell.row() / side * side + cell.column() / side);
        let touched = cells.iter().fold(0, |all, cell| all | box_of(cell));
        (cells.len() == side * side && !touched.has_choice()).then_some(touched)
    }

    /// Whether it holds when its cells have these `digits`.
    pub(crate) fn holds(&self, digits: &[u8], set: &ValueSet) -> bool {
        let values = || -> SmallVec<[Value; 16]> {
            (digits.iter().map(|&digit| set.value(digit.into()))).collect()
        };
        match self {
            Self::Domain(_, allowed) => allowed.contains(digits[0].into()),
            Self::AllDifferent(_) => all_different(digits),
            Self::Pair(pair) => pair.allows(digits[0].into(), digits[1].into()),
            Self::Cage(cage) => cage.holds(&values()),
            Self::Linear(linear) => linear.holds(&values()),
            Self::Automaton(automaton) => automaton.accepts(digits),
            Self::Combination(combination) => combination.holds(digits),
            Self::Count(count) => count.holds(digits),
            Self::Census(census) => census.holds(digits, set),
            Self::Choice(choice) => choice.holds(digits, set),
            Self::Opaque(opaque) => opaque.holds(&values()),
        }
    }

    /// Narrows the digits that are `open` in each of its cells, none of which may be empty. It
    /// keeps every digit that is part of a way to hold, and fails if filled cells do not hold.
    pub(crate) fn propagate(&self, open: &mut [u64], set: &ValueSet) -> Result<(), Contradiction> {
        debug_assert!(open.len() == self.cells().len() && !open.contains(&0));
        self.prune(&mut Candidates::new(set, open))?;
        if open.iter().any(|open| open.has_choice()) {
            return Ok(());
        }
        let digits: SmallVec<[u8; 16]> = open.iter().map(|open| open.lowest() as u8).collect();
        match self.holds(&digits, set) {
            true => Ok(()),
            false => Err(Contradiction),
        }
    }

    pub(super) fn prune(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        match self {
            Self::Domain(_, allowed) => cells.narrow(0, *allowed),
            Self::AllDifferent(_) => {
                cells.keep_different()?;
                cells.place_hidden_singles()
            }
            Self::Pair(pair) => pair.propagate(cells),
            Self::Cage(cage) => cage.propagate(cells),
            Self::Linear(linear) => linear.propagate(cells),
            Self::Automaton(automaton) => automaton.propagate(cells),
            Self::Combination(combination) => combination.propagate(cells),
            Self::Count(count) => count.propagate(cells),
            Self::Census(census) => census.propagate(cells),
            Self::Choice(choice) => choice.propagate(cells),
            Self::Opaque(opaque) => opaque.propagate(cells),
        }
    }
}

impl Part for Primitive<'_> {
    fn cells(&self) -> &[Cell] {
        self.cells()
    }

    fn holds(&self, digits: &[u8], values: &ValueSet) -> bool {
        self.holds(digits, values)
    }

    fn prune(&self, cells: &mut Candidates<'_>) -> Result<(), Contradiction> {
        self.prune(cells)
    }

    fn is_choice(&self) -> bool {
        matches!(self, Self::Choice(_))
    }
}
