//! Works backwards from a value to the few eliminations that it needs.

use std::collections::BTreeMap;

use super::board::Board;
use super::finding::{Basis, Finding, Losses, Reading, covers, still_open};
use super::techniques;
use crate::grid::Mask;

/// An elimination to show, and those of its removals that a later step needs.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) finding: Finding,
    pub(super) wanted: Losses,
}

impl Move {
    /// The wanted candidates that are still on the board.
    pub(super) fn open(&self, board: &Board<'_>) -> Losses {
        still_open(board, self.wanted.iter().copied())
    }
}

/// How much harder a reading may get by doing without earlier steps: a cage may have eight times
/// the fillings, and a chain half as many links again.
fn slack(reading: Reading) -> u32 {
    match reading {
        Reading::Trial(_) => 5,
        _ => 3,
    }
}

/// A candidate that a finding of the log removed: the finding, the cell, and the digit as a mask.
type Removal = (usize, usize, u64);

/// The eliminations that were found from a board, in order.
pub(super) struct Log {
    findings: Vec<Finding>,
    /// For each finding, the earlier removals that it may rest on.
    premises: Vec<Vec<Removal>>,
    /// For each finding, its rating and those of all that it may rest on.
    estimates: Vec<u32>,
    /// For each cell, the findings that took from it, and what they took.
    taken: Vec<Vec<(usize, u64)>>,
}

impl Log {
    pub(super) fn new(size: usize) -> Self {
        Self {
            findings: Vec::new(),
            premises: Vec::new(),
            estimates: Vec::new(),
            taken: vec![Vec::new(); size * size],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.findings.len()
    }

    /// `board` is as it was before the finding.
    pub(super) fn record(&mut self, finding: Finding, board: &Board<'_>) {
        let absent = match &finding.basis {
            Basis::Unsaid => Vec::new(),
            Basis::Pattern(account) => (account.facts.iter())
                .flat_map(|fact| fact.absent(board))
                .collect(),
            Basis::Reading(reading) => techniques::scope(*reading, board),
        };
        let premises = self.removals(&absent);
        self.estimates
            .push(self.cost(&premises).saturating_add(finding.rating));
        self.premises.push(premises);
        for &(cell, digits) in &finding.removed {
            self.taken[cell].push((self.findings.len(), digits));
        }
        self.findings.push(finding);
    }

    /// The removals among the `absent` candidates, by finding.
    fn removals(&self, absent: &[(usize, u64)]) -> Vec<Removal> {
        let mut removals = Vec::new();
        for &(cell, digits) in absent {
            for &(finding, taken) in &self.taken[cell] {
                removals.extend(
                    (taken & digits)
                        .digits()
                        .map(|digit| (finding, cell, u64::only(digit))),
                );
            }
        }
        removals.sort_unstable();
        removals.dedup();
        removals
    }

    /// A rough and high guess at the cost of showing that candidates are `absent`.
    pub(super) fn estimate(&self, absent: &[(usize, u64)]) -> u32 {
        self.cost(&self.removals(absent))
    }

    fn cost(&self, removals: &[Removal]) -> u32 {
        (removals.chunk_by(|a, b| a.0 == b.0)).fold(0, |cost, same| {
            cost.saturating_add(self.estimates[same[0].0])
        })
    }

    /// The moves from `board`, where the log began, that leave those candidates `absent`.
    pub(super) fn slice(&self, board: &mut Board<'_>, absent: &[(usize, u64)]) -> Vec<Move> {
        let mut needed = vec![0; self.taken.len()];
        for (_, cell, digit) in self.removals(absent) {
            needed[cell] |= digit;
        }
        let mut moves = Vec::new();
        for (finding, premises) in self.findings.iter().zip(&self.premises).rev() {
            let among_needed = |board: &Board<'_>, removed: &[(usize, u64)]| {
                still_open(
                    board,
                    removed
                        .iter()
                        .map(|&(cell, digits)| (cell, digits & needed[cell])),
                )
            };
            let mut wanted = among_needed(board, &finding.removed);
            if wanted.is_empty() {
                continue;
            }
            let (mut finding, mut premises) = (finding.clone(), premises.clone());
            if let Basis::Reading(reading) = finding.basis {
                let hardest = finding.rating + slack(reading);
                let mut trimmer = Trimmer {
                    board,
                    reading,
                    finding: &mut finding,
                    wanted: &wanted,
                    hardest,
                };
                premises = trimmer.trim(premises, |removals| self.worth(removals, &needed));
            }
            // With more open, it may also do the work of earlier findings.
            wanted = among_needed(
                board,
                match &finding.basis {
                    Basis::Pattern(account) if !account.reach.is_empty() => &account.reach,
                    _ => &finding.removed,
                },
            );
            wanted
                .iter()
                .for_each(|&(cell, digits)| needed[cell] &= !digits);
            premises
                .iter()
                .for_each(|&(_, cell, digit)| needed[cell] |= digit);
            moves.push(Move { finding, wanted });
        }
        moves.reverse();
        moves
    }

    /// What is saved by doing without some `removals` of one finding.
    fn worth(&self, removals: &[Removal], needed: &[u64]) -> u32 {
        let cause = removals[0].0;
        let mut removed = self.findings[cause].removed.iter();
        match removed.any(|&(cell, digits)| needed[cell] & digits != 0) {
            true => 0,
            false => self.estimates[cause],
        }
    }
}

/// Finds the premises that a reading can do without, and keeps its `finding` up to date.
struct Trimmer<'a, 'p> {
    board: &'a mut Board<'p>,
    reading: Reading,
    finding: &'a mut Finding,
    wanted: &'a Losses,
    hardest: u32,
}

impl Trimmer<'_, '_> {
    /// Drops whole findings, those that are `worth` most first, and then single removals.
    fn trim(&mut self, mut kept: Vec<Removal>, worth: impl Fn(&[Removal]) -> u32) -> Vec<Removal> {
        let mut causes =
            Vec::from_iter((kept.chunk_by(|a, b| a.0 == b.0)).map(|same| (worth(same), same[0].0)));
        causes.sort_unstable();
        for &(_, cause) in causes.iter().rev() {
            self.try_without(&mut kept, |removal| removal.0 == cause);
        }
        for same in kept
            .clone()
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|same| same.len() > 1)
        {
            for removal in same {
                self.try_without(&mut kept, |other| other == removal);
            }
        }
        kept
    }

    fn try_without(&mut self, kept: &mut Vec<Removal>, is_dropped: impl Fn(&Removal) -> bool) {
        let mut losses = BTreeMap::<usize, u64>::new();
        for &(_, cell, digit) in kept.iter().filter(|removal| !is_dropped(removal)) {
            *losses.entry(cell).or_default() |= digit;
        }
        let (technique, reading) = (self.finding.technique, self.reading);
        let found = self.board.supposing(&Vec::from_iter(losses), |board| {
            techniques::read_again(technique, reading, board)
        });
        if let Some(found) = found
            .filter(|found| found.rating <= self.hardest && covers(&found.removed, self.wanted))
        {
            *self.finding = found;
            kept.retain(|removal| !is_dropped(removal));
        }
    }
}
