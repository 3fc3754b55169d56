//! The last resorts: suppose a candidate, and follow singles and clues to a contradiction.

use std::collections::VecDeque;

use crate::explain::board::Board;
use crate::explain::clue::fits;
use crate::explain::finding::Finding;
use crate::grid::Mask;
use crate::solve::{Budget, GaveUp};
use crate::technique::Technique;

/// The most candidates to try, starting with the cells that have the fewest. A 9×9 has fewer.
const MAX_TRIALS: usize = 750;

/// Stands for a candidate that was gone before the trial.
const BEFORE: u32 = u32::MAX;

/// What a trial runs into: a consequence, or where it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Event {
    Supposed(usize, usize),
    /// A cell has one digit left, or none.
    Cell(usize, Option<usize>),
    /// A house has one cell left for a digit, or none.
    House(usize, usize, Option<usize>),
    Clue(usize),
}

impl Event {
    fn placement(self) -> Option<(usize, usize)> {
        match self {
            Self::Supposed(cell, digit)
            | Self::Cell(cell, Some(digit))
            | Self::House(_, digit, Some(cell)) => Some((cell, digit)),
            _ => None,
        }
    }
}

struct Trial<'b, 'p> {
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
    fn new(board: &'b Board<'p>) -> Self {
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

    /// The events that a contradiction rests on, with that contradiction last.
    fn run(&mut self, cell: usize, digit: usize) -> Option<Vec<Event>> {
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
                return Some(self.needed_events());
            }
        }
        None
    }

    fn follow(&mut self, event: Event) -> Result<(), Event> {
        let board = self.board;
        if let Event::Clue(index) = event {
            self.is_due[index] = false;
            let (clue, masks) = (&board.clues[index], board.clues[index].masks(&self.open));
            let kept = clue
                .supported(|filling| fits(filling, &masks))
                .or_else(|| clue.pruned(masks, board.model.values).ok());
            let kept = kept.filter(|kept| !kept.contains(&0)).ok_or(event)?;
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

    /// The candidates whose loss an event may rest on.
    fn premises(&self, event: Event) -> Vec<(usize, usize)> {
        let board = self.board;
        let of_cell = |cell: usize| board.open[cell].digits().map(move |digit| (cell, digit));
        match event {
            Event::Supposed(..) => Vec::new(),
            Event::Cell(cell, _) => of_cell(cell).collect(),
            Event::House(house, digit, _) => board
                .cells_at(house, board.places(house, digit))
                .map(|cell| (cell, digit))
                .collect(),
            Event::Clue(clue) => board.clues[clue]
                .cells
                .iter()
                .copied()
                .flat_map(of_cell)
                .collect(),
        }
    }

    fn needed_events(&self) -> Vec<Event> {
        let mut is_needed = vec![false; self.events.len()];
        (is_needed[0], is_needed[self.events.len() - 1]) = (true, true);
        for (time, &event) in self.events.iter().enumerate().rev() {
            for (cell, digit) in if is_needed[time] {
                self.premises(event)
            } else {
                Vec::new()
            } {
                let cause = self.causes[cell * self.board.size + digit] as usize;
                if !self.open[cell].contains(digit) && cause < time {
                    is_needed[cause] = true;
                }
            }
        }
        self.events
            .iter()
            .zip(is_needed)
            .filter(|(_, is_needed)| *is_needed)
            .map(|(&event, _)| event)
            .collect()
    }
}

/// The candidates that may be false, from the cells with the fewest.
fn suspects(board: &Board<'_>) -> Vec<(usize, usize)> {
    let mut cells = board.unfilled_cells();
    cells.sort_by_cached_key(|&cell| board.open[cell].len());
    let candidates = cells
        .into_iter()
        .flat_map(|cell| board.open[cell].digits().map(move |digit| (cell, digit)));
    candidates
        .filter(|&(cell, digit)| board.solution.get(cell) != Some(&digit))
        .take(MAX_TRIALS)
        .collect()
}

pub(super) fn shortest(board: &mut Board<'_>, budget: &Budget) -> Result<Option<Finding>, GaveUp> {
    board.refresh_clues();
    let (mut trial, mut best) = (Trial::new(board), Vec::new());
    for (cell, digit) in suspects(board) {
        budget.check_clock()?;
        if let Some(events) = trial
            .run(cell, digit)
            .filter(|events| best.is_empty() || events.len() < best.len())
        {
            best = events;
        }
    }
    let Some((cell, digit)) = best.first().and_then(|event| event.placement()) else {
        return Ok(None);
    };
    let placements = || best.iter().filter_map(|event| event.placement());
    let rating = (66 + (best.len() as u64).saturating_pow(5).ilog2()).clamp(76, 94);
    let finding = Finding::removing(
        board,
        Technique::ForcingChain,
        rating,
        [(cell, u64::only(digit))],
    );
    Ok(finding.map(|mut finding| {
        for event in &best {
            match *event {
                Event::Clue(clue) if !finding.clues.contains(&clue) => {
                    finding = finding.with_clue(board, clue)
                }
                Event::Cell(cell, _) => finding.cells.push(cell),
                Event::House(house, _, _) if !finding.houses.contains(&house) => {
                    finding.houses.push(house)
                }
                _ => {}
            }
        }
        finding
            .with_cells(placements().map(|(cell, _)| cell))
            .because(board, || tell(board, &best))
    }))
}

fn tell(board: &Board<'_>, events: &[Event]) -> String {
    let claim = |(time, &event): (usize, &Event)| match event {
        Event::Supposed(cell, digit) | Event::Cell(cell, Some(digit)) => {
            format!("{} is {}", board.cell(cell), board.symbol(digit))
        }
        Event::House(house, digit, Some(cell)) => {
            format!(
                "the {} of {} is at {}",
                board.symbol(digit),
                board.house_name(house),
                board.cell(cell)
            )
        }
        Event::Clue(clue) if time + 1 < events.len() => {
            format!("{} narrows", board.clue_name(clue))
        }
        Event::Clue(clue) => format!("{} cannot hold", board.clue_name(clue)),
        Event::Cell(cell, None) => format!("{} has no value left", board.cell(cell)),
        Event::House(house, digit, None) => format!(
            "{} has no place for {}",
            board.house_name(house),
            board.symbol(digit)
        ),
    };
    let claims: Vec<String> = events.iter().enumerate().map(claim).collect();
    format!(
        "if {}, then {}",
        claims[0],
        crate::words::list(&claims[1..], "and")
    )
}

/// The search that showed the solution to be the only one has been through these cases.
pub(super) fn cases(board: &Board<'_>) -> Option<Finding> {
    let (cell, digit) = suspects(board)
        .into_iter()
        .next()
        .filter(|_| !board.solution.is_empty())?;
    let finding = Finding::removing(board, Technique::Cases, 95, [(cell, u64::only(digit))])?;
    Some(finding.with_cells([cell]).because(board, || {
        let (cell, value) = (board.cell(cell), board.symbol(digit));
        format!("no chain decides this, but a split into cases shows that every case with {value} at {cell} fails")
    }))
}
