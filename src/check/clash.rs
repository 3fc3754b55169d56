//! A minimal set of clues that cannot all hold.

use serde::Serialize;

use super::clue::Clue;
use super::probe::{FEW_STEPS, Probe};
use crate::constraint::Role;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

/// Clues that cannot all hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Clash {
    #[serde(rename = "clash")]
    clues: Vec<Clue>,
    #[serde(rename = "minimal")]
    is_minimal: bool,
}

impl Clash {
    /// The clues, in the order of their lines.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The cells of each clue in turn.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.clues.iter().flat_map(Clue::cells).copied()
    }

    /// Whether each clue is known to be needed. If a search gave up, some may be innocent.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// The puzzle must have no solution.
    pub(super) fn find(puzzle: &Puzzle, probe: &Probe) -> Self {
        // Boxes and the like are the kind of puzzle and not clues, unless they clash by themselves.
        let roles = puzzle.constraints().map(|rule| rule.role());
        let mut is_kept: Vec<bool> = roles.map(|role| role == Role::Frame).collect();
        if probe.count(1, || puzzle.keeping(|index| is_kept[index])) == Some(0) {
            return Self::among(
                puzzle,
                (0..is_kept.len()).filter(|&index| is_kept[index]).collect(),
                is_kept,
                probe,
            );
        }
        let clues = (0..is_kept.len())
            .filter(|&index| !is_kept[index])
            .collect();
        is_kept.fill(true);
        Self::among(puzzle, clues, is_kept, probe)
    }

    /// Drops every one of `suspects` that the kept rules still clash without.
    pub(super) fn among(
        puzzle: &Puzzle,
        mut suspects: Vec<usize>,
        mut is_kept: Vec<bool>,
        probe: &Probe,
    ) -> Self {
        // Short searches come first. They often leave so few suspects that no long one is needed.
        let is_minimal = [FEW_STEPS, u64::MAX].into_iter().any(|steps| {
            suspects.retain(|&index| is_kept[index]);
            let count = |is_kept: &[bool]| {
                probe.count_within(steps, 1, || puzzle.keeping(|index| is_kept[index]))
            };
            drop_innocent(&suspects, &mut is_kept, count)
        });
        let kept = suspects.iter().filter(|&&index| is_kept[index]);
        let mut clues: Vec<Clue> = kept.map(|&index| Clue::new(puzzle, index)).collect();
        clues.sort_by_cached_key(|clue| clue.line_number().unwrap_or(0) as usize);
        Self { clues, is_minimal }
    }
}

/// Drops the suspects without which the `count` of solutions stays 0. Returns whether each of the
/// others is known to be needed.
fn drop_innocent(
    suspects: &[usize],
    is_kept: &mut [bool],
    count: impl Fn(&[bool]) -> Option<u64>,
) -> bool {
    let mut is_minimal = true;
    // Whole halves go at once where they can, so a small clash in a large puzzle is cheap.
    let mut groups = vec![suspects];
    while let Some(group) = groups.pop() {
        group.iter().for_each(|&index| is_kept[index] = false);
        let count = count(is_kept);
        if count == Some(0) {
            continue;
        }
        group.iter().for_each(|&index| is_kept[index] = true);
        match group.len() {
            0 | 1 => is_minimal &= count.is_some(),
            length => groups.extend(<[_; 2]>::from(group.split_at(length / 2))),
        }
    }
    is_minimal
}
