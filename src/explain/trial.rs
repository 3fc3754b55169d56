//! Supposes a candidate, and follows singles and clues to a contradiction.

use std::collections::VecDeque;

use super::account::{Account, Candidate, Fact};
use super::board::Board;
use super::clue::{Masks, fits};
use crate::grid::Mask;

/// Stands for a candidate that was gone before the trial.
const BEFORE: u32 = u32::MAX;

/// What a trial runs into: a consequence, or where it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Supposed(usize, usize),
    /// A cell has one digit left, or none.
    Cell(usize, Option<usize>),
    /// A house has one cell left for a digit, or none.
    House(usize, usize, Option<usize>),
    Clue(usize),
}

impl Event {
    pub(super) fn placement(self) -> Option<(usize, usize)> {
        match self {
            Self::Supposed(cell, digit)
            | Self::Cell(cell, Some(digit))
            | Self::House(_, digit, Some(cell)) => Some((cell, digit)),
            _ => None,
        }
    }

    /// What it takes from the board as it was before the trial.
    pub(super) fn facts(self, board: &Board<'_>) -> Vec<Fact> {
        let account = Account::default();
        match self {
            Self::Supposed(..) => account,
            Self::Cell(cell, _) => account.with_values(board, [cell]),
            Self::House(house, digit, _) => account.with_places(board, house, digit),
            Self::Clue(clue) => account.with_clue(board, clue),
        }
        .facts
    }
}

pub(super) struct Trial<'b, 'p> {
    board: &'b Board<'p>,
    open: Vec<u64>,
    places: Vec<u64>,
    is_placed: Vec<bool>,
    /// For each candidate that the trial removed, the event that did it.
    causes: Vec<u32>,
    events: Vec<Event>,
    waiting: VecDeque<Event>,
    is_due: Vec<bool>,
}

impl<'b, 'p> Trial<'b, 'p> {
    pub(super) fn new(board: &'b Board<'p>) -> Self {
        Self {
            board,
            open: board.open.clone(),
            places: board.places.clone(),
            is_placed: board.is_filled.clone(),
            causes: vec![BEFORE; board.open.len() * board.size],
            events: Vec::new(),
            waiting: VecDeque::new(),
            is_due: vec![false; board.clues.len()],
        }
    }

    /// Whether supposing a candidate leads to a contradiction, which is then the last event.
    pub(super) fn refutes(&mut self, (cell, digit): Candidate) -> bool {
        self.open.copy_from_slice(&self.board.open);
        self.places.copy_from_slice(&self.board.places);
        self.is_placed.copy_from_slice(&self.board.is_filled);
        self.is_due.fill(false);
        self.events.clear();
        self.waiting.clear();
        self.waiting.push_back(Event::Supposed(cell, digit));
        while let Some(event) = self.waiting.pop_front() {
            if let Err(failure) = self.follow(event) {
                self.events.push(failure);
                return true;
            }
        }
        false
    }

    fn follow(&mut self, event: Event) -> Result<(), Event> {
        let board = self.board;
        if let Event::Clue(index) = event {
            self.is_due[index] = false;
            let clue = &board.clues[index];
            let kept = self.kept(index, clue.masks(&self.open)).ok_or(event)?;
            self.events.push(event);
            return clue
                .cells
                .iter()
                .zip(kept)
                .try_for_each(|(&cell, kept)| self.remove(cell, !kept));
        }
        let Some((cell, digit)) = event.placement().filter(|&(cell, _)| !self.is_placed[cell])
        else {
            return Ok(());
        };
        self.is_placed[cell] = true;
        self.events.push(event);
        self.remove(cell, !u64::only(digit))?;
        board
            .rivals(cell, digit)
            .try_for_each(|other| self.remove(other, u64::only(digit)))
    }

    /// What a clue leaves of `masks`, if it can hold.
    fn kept(&self, clue: usize, masks: Masks) -> Option<Masks> {
        let clue = &self.board.clues[clue];
        (clue.supported(|filling| fits(filling, &masks)))
            .or_else(|| clue.pruned(masks, self.board.model.values).ok())
            .filter(|kept| !kept.contains(&0))
    }

    /// Removes digits on behalf of the last event.
    fn remove(&mut self, cell: usize, digits: u64) -> Result<(), Event> {
        let (board, removed) = (self.board, self.open[cell] & digits);
        if removed == 0 {
            return Ok(());
        }
        self.open[cell] ^= removed;
        removed.digits().for_each(|digit| {
            self.causes[cell * board.size + digit] = self.events.len() as u32 - 1
        });
        match self.open[cell] {
            0 => return Err(Event::Cell(cell, None)),
            left if !left.has_choice() => self
                .waiting
                .push_back(Event::Cell(cell, Some(left.lowest()))),
            _ => {}
        }
        for (digit, &(house, place)) in removed.digits().flat_map(|digit| {
            board.houses_of[cell]
                .iter()
                .map(move |house| (digit, house))
        }) {
            let (house, places) = (
                house as usize,
                &mut self.places[house as usize * board.size + digit],
            );
            *places &= !(1 << place);
            match *places {
                0 => return Err(Event::House(house, digit, None)),
                left if !left.has_choice() => self.waiting.push_back(Event::House(
                    house,
                    digit,
                    board.cells_at(house, left).next(),
                )),
                _ => {}
            }
        }
        for &clue in &board.clues_of[cell] {
            if !std::mem::replace(&mut self.is_due[clue as usize], true) {
                self.waiting.push_back(Event::Clue(clue as usize));
            }
        }
        Ok(())
    }

    /// The candidates that the trial removed before `time`, and that the event then may rest on,
    /// each with the time of its cause.
    fn premises(&self, time: usize) -> Vec<(usize, Candidate)> {
        let board = self.board;
        let mut premises = Vec::new();
        let mut add = |cell: usize, digits: u64| {
            for digit in (digits & board.open[cell] & !self.open[cell]).digits() {
                let cause = self.causes[cell * board.size + digit] as usize;
                premises.extend((cause < time).then_some((cause, (cell, digit))));
            }
        };
        match self.events[time] {
            Event::Supposed(..) => {}
            Event::Cell(cell, _) => add(cell, u64::MAX),
            Event::House(house, digit, _) => (board.cells_at(house, board.places(house, digit)))
                .for_each(|cell| add(cell, u64::only(digit))),
            Event::Clue(clue) => board.clues[clue]
                .cells
                .iter()
                .for_each(|&cell| add(cell, u64::MAX)),
        }
        premises
    }

    /// The number of events that the contradiction may rest on, itself included.
    pub(super) fn length(&self) -> usize {
        let mut is_needed = vec![false; self.events.len()];
        (is_needed[0], is_needed[self.events.len() - 1]) = (true, true);
        for time in (0..self.events.len()).rev() {
            if is_needed[time] {
                self.premises(time)
                    .iter()
                    .for_each(|&(cause, _)| is_needed[cause] = true);
            }
        }
        is_needed.into_iter().filter(|&is_needed| is_needed).count()
    }

    /// The events that the contradiction does rest on, with itself last.
    pub(super) fn consequences(&self) -> Vec<Consequence> {
        let mut effects = vec![Vec::new(); self.events.len()];
        let mut chain = Vec::new();
        for (time, &event) in self.events.iter().enumerate().rev() {
            let mut own: Vec<Candidate> = std::mem::take(&mut effects[time]);
            if own.is_empty() && time != 0 && time + 1 != self.events.len() {
                continue;
            }
            own.sort_unstable();
            own.dedup();
            let mut premises = self.premises(time);
            if let Event::Clue(clue) = event {
                self.trim(clue, &own, &mut premises);
            }
            for &(cause, candidate) in &premises {
                effects[cause].push(candidate);
            }

            chain.push(Consequence {
                event,
                time,
                premises,
                effects: own,
            });
        }
        chain.reverse();
        chain
    }

    /// The candidates whose absence from the board a refutation rests on.
    pub(super) fn scope(&mut self, supposed: Candidate) -> Vec<(usize, u64)> {
        let board = self.board;
        let chain = if self.refutes(supposed) {
            self.consequences()
        } else {
            Vec::new()
        };
        let facts = chain.iter().flat_map(|link| link.event.facts(board));
        facts.flat_map(|fact| fact.absent(board)).collect()
    }

    /// Drops the premises that a clue has its `effects` without, the latest first.
    fn trim(&self, clue: usize, effects: &[Candidate], premises: &mut Vec<(usize, Candidate)>) {
        let cells = &self.board.clues[clue].cells;
        let position = |cell| self.board.clues[clue].position(cell).unwrap_or(0);
        premises.sort_unstable();
        for index in (0..premises.len()).rev() {
            let dropped = premises.remove(index);
            let mut masks: Masks = cells.iter().map(|&cell| self.board.open[cell]).collect();
            for &(_, (cell, digit)) in premises.iter() {
                masks[position(cell)] &= !u64::only(digit);
            }
            let has_effects = self.kept(clue, masks).is_none_or(|kept| {
                !effects.is_empty()
                    && effects
                        .iter()
                        .all(|&(cell, digit)| !kept[position(cell)].contains(digit))
            });
            if !has_effects {
                premises.insert(index, dropped);
            }
        }
    }
}

/// An event of a refutation.
pub(super) struct Consequence {
    pub(super) event: Event,
    pub(super) time: usize,
    /// The candidates whose loss in the trial it follows from, each with the time of that loss.
    pub(super) premises: Vec<(usize, Candidate)>,
    /// The candidates that it removes, and that later events need to be gone.
    pub(super) effects: Vec<Candidate>,
}
