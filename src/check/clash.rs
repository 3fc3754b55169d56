//! A minimal set of clues that cannot all hold.

use super::Probe;
use crate::constraint::{Region, RegionKind};
use crate::puzzle::Puzzle;

pub(crate) struct Clash {
    /// Indices into the puzzle's constraints, in order.
    pub(crate) rules: Vec<usize>,
    /// False if a search gave up, so that some clue may be innocent.
    pub(crate) is_minimal: bool,
}

impl Clash {
    /// The puzzle must have no solution.
    pub(super) fn find(puzzle: &Puzzle, probe: &Probe) -> Self {
        // Boxes and the like are the kind of puzzle and not clues, unless they clash by themselves.
        let is_frame = |rule: &dyn crate::Constraint| {
            rule.downcast_ref()
                .is_some_and(|region: &Region| region.kind() != RegionKind::Extra)
        };
        let mut is_kept: Vec<bool> = puzzle.constraints().map(is_frame).collect();
        if probe.count(&puzzle.keeping(|index| is_kept[index]), 1) == Some(0) {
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
        suspects: Vec<usize>,
        mut is_kept: Vec<bool>,
        probe: &Probe,
    ) -> Self {
        let mut is_minimal = true;
        // Whole halves go at once where they can, so a small clash in a large puzzle is cheap.
        let mut groups = vec![&suspects[..]];
        while let Some(group) = groups.pop() {
            group.iter().for_each(|&index| is_kept[index] = false);
            let count = probe.count(&puzzle.keeping(|index| is_kept[index]), 1);
            if count == Some(0) {
                continue;
            }
            group.iter().for_each(|&index| is_kept[index] = true);
            match group.len() {
                0 | 1 => is_minimal &= count.is_some(),
                length => groups.extend(<[_; 2]>::from(group.split_at(length / 2))),
            }
        }
        Self {
            rules: suspects
                .iter()
                .copied()
                .filter(|&index| is_kept[index])
                .collect(),
            is_minimal,
        }
    }
}
