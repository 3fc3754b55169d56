//! What a technique finds, before it is put into a [`Step`].

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::board::Board;
use super::step::Step;
use crate::grid::Mask;
use crate::technique::Technique;
use crate::words::{capitalised, list};

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) technique: Technique,
    /// How hard it is to see, in tenths. For Sudoku the scale is that of Sudoku Explainer.
    pub(super) rating: u32,
    /// A cell and its digit.
    pub(super) placed: Option<(usize, usize)>,
    /// Cells, each with the digits that it loses.
    pub(super) removed: SmallVec<[(usize, u64); 4]>,
    pub(super) cells: SmallVec<[usize; 9]>,
    pub(super) houses: SmallVec<[usize; 2]>,
    pub(super) clues: SmallVec<[usize; 2]>,
    /// The sentence up to ", so". It is empty unless the board is verbose.
    pub(super) reason: String,
}

impl Finding {
    fn new(technique: Technique, rating: u32) -> Self {
        Self {
            technique,
            rating,
            placed: None,
            removed: SmallVec::new(),
            cells: SmallVec::new(),
            houses: SmallVec::new(),
            clues: SmallVec::new(),
            reason: String::new(),
        }
    }

    pub(super) fn placing(technique: Technique, rating: u32, cell: usize, digit: usize) -> Self {
        Self {
            placed: Some((cell, digit)),
            ..Self::new(technique, rating)
        }
    }

    /// The finding that cells lose these digits, unless they have none of them.
    #[inline]
    pub(super) fn removing(
        board: &Board<'_>,
        technique: Technique,
        rating: u32,
        losses: impl IntoIterator<Item = (usize, u64)>,
    ) -> Option<Self> {
        let losses = losses
            .into_iter()
            .map(|(cell, digits)| (cell, digits & board.candidates(cell)));
        let mut removed: SmallVec<[(usize, u64); 4]> =
            losses.filter(|&(_, digits)| digits != 0).collect();
        removed.sort_unstable();
        removed.dedup();
        (!removed.is_empty()).then(|| Self {
            removed,
            ..Self::new(technique, rating)
        })
    }

    /// The finding that a clue's cells keep only `kept`, unless that changes nothing.
    pub(super) fn keeping(
        board: &Board<'_>,
        technique: Technique,
        rating: u32,
        clue: usize,
        kept: &[u64],
    ) -> Option<Self> {
        let cells = board.clues[clue].cells.iter().copied();
        let finding = Self::removing(
            board,
            technique,
            rating,
            cells.zip(kept).map(|(cell, kept)| (cell, !kept)),
        )?;
        Some(finding.with_clue(board, clue))
    }

    pub(super) fn with_cells(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        self.cells.extend(cells);
        self
    }

    pub(super) fn with_houses(mut self, houses: impl IntoIterator<Item = usize>) -> Self {
        self.houses.extend(houses);
        self
    }

    pub(super) fn with_clue(mut self, board: &Board<'_>, clue: usize) -> Self {
        self.clues.push(clue);
        self.with_cells(board.clues[clue].cells.iter().copied())
    }

    pub(super) fn because(mut self, board: &Board<'_>, reason: impl FnOnce() -> String) -> Self {
        self.reason = board.say(reason);
        self
    }

    pub(super) fn apply(&self, board: &mut Board<'_>) {
        self.removed
            .iter()
            .for_each(|&(cell, digits)| board.remove(cell, digits));
        self.placed
            .into_iter()
            .for_each(|(cell, digit)| board.fill(cell, digit));
    }

    /// `board` is as it was before the finding.
    pub(super) fn to_step(&self, board: &Board<'_>) -> Step {
        let entry = |cell, digit| (board.cell(cell), board.model.values.value(digit));
        let mut cells: Vec<_> = self.cells.iter().map(|&cell| board.cell(cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        Step {
            technique: self.technique,
            cells,
            houses: self
                .houses
                .iter()
                .map(|&house| board.house_name(house))
                .collect(),
            constraints: self
                .clues
                .iter()
                .map(|&clue| board.clues[clue].relation.rule)
                .collect(),
            clues: (self.clues.iter())
                .map(|&clue| board.puzzle.name_rule(board.clues[clue].relation.rule))
                .collect(),
            placed: self.placed.map(|(cell, digit)| entry(cell, digit)),
            removed: (self
                .removed
                .iter()
                .flat_map(|&(cell, digits)| digits.digits().map(move |digit| entry(cell, digit))))
            .collect(),
            sentence: format!(
                "{}, so {}.",
                capitalised(&self.reason),
                self.conclusion(board)
            ),
        }
    }

    fn conclusion(&self, board: &Board<'_>) -> String {
        if let Some((cell, digit)) = self.placed {
            return format!("{} is {}", board.cell(cell), board.symbol(digit));
        }
        // Each cell gets the shorter wording, and cells with the same one go together.
        let mut groups: BTreeMap<(bool, u64), Vec<usize>> = BTreeMap::new();
        for &(cell, lost) in &self.removed {
            let left = board.open[cell] & !lost;
            let key = if left.len() < lost.len() {
                (false, left)
            } else {
                (true, lost)
            };
            groups.entry(key).or_default().push(cell);
        }
        let clauses = groups.into_iter().map(|((is_loss, digits), cells)| {
            let verb = if is_loss { "cannot be" } else { "can only be" };
            format!(
                "{} {verb} {}",
                board.cell_names(cells),
                board.symbols(digits, "or")
            )
        });
        list(clauses, "and")
    }
}
