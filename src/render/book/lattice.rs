//! Divides the body of a page into equal slots, and chooses how many.

use super::card::Card;
use crate::render::pdf::Sheet;
use crate::render::scene::Point;

/// Between slots, across and down.
const GAP: Point = (18.0, 14.0);

/// An answer's slot is at least this wide.
const LEAST_ANSWER: f32 = 72.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    columns: usize,
    rows: usize,
    pub(super) slot: Point,
}

impl Lattice {
    fn new(columns: usize, rows: usize, area: Point) -> Self {
        let share = |length: f32, gap: f32, count: usize| (length + gap) / count as f32 - gap;
        Self {
            columns,
            rows,
            slot: (share(area.0, GAP.0, columns), share(area.1, GAP.1, rows)),
        }
    }

    fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    /// The one in which `count` puzzles are largest.
    pub(super) fn for_puzzles(count: usize, area: Point) -> Self {
        let side = |lattice: &Self| lattice.slot.0.min(0.85 * lattice.slot.1);
        let all = (1..=count).map(|columns| Self::new(columns, count.div_ceil(columns), area));
        (all.max_by(|a, b| side(a).total_cmp(&side(b)))).unwrap_or(Self::new(1, 1, area))
    }

    /// Those with slots that are nearly square below a `label`, the fullest first.
    pub(super) fn for_answers(area: Point, label: f32) -> Vec<Self> {
        let most = ((area.0 + GAP.0) / (LEAST_ANSWER + GAP.0)) as usize;
        let with = |columns| {
            let height = Self::new(columns, 1, area).slot.0 + label + GAP.1;
            let rows = (area.1 + GAP.1) / height + 0.35;
            Self::new(columns, (rows as usize).max(1), area)
        };
        let all = (1..=most.max(1)).rev().map(with);
        all.chain([Self::new(1, 1, area)]).collect()
    }

    /// The lattice of the next page, and how many of the `left` cards go on it. It is the fullest
    /// of `choices` in which each card `fits`, or else the last. A few last cards get more room.
    pub(super) fn choose(
        choices: &[Self],
        left: usize,
        fits: impl Fn(usize, Point) -> bool,
    ) -> (Self, usize) {
        let count = |lattice: &Self| lattice.capacity().min(left);
        let suits = |lattice: &&Self| (0..count(lattice)).all(|card| fits(card, lattice.slot));
        let fullest = (choices.iter().find(suits)).unwrap_or(&choices[choices.len() - 1]);
        let mut roomier = (choices.iter().rev()).filter(|it| it.capacity() >= count(fullest));
        let chosen = roomier.find(suits).unwrap_or(fullest);
        (*chosen, count(chosen))
    }

    /// Each card is centred in its slot, but those of a row have their tops level.
    pub(super) fn arrange(&self, cards: Vec<Card>) -> Sheet {
        let rows = cards.chunks(self.columns);
        let tallest = |row: &[Card]| row.iter().map(|card| card.sheet.height).fold(0.0, f32::max);
        let (heights, mut sheet) = (Vec::from_iter(rows.map(tallest)), Sheet::default());
        for (index, card) in cards.into_iter().enumerate() {
            let (row, column) = (index / self.columns, index % self.columns);
            let x = column as f32 * (self.slot.0 + GAP.0) + (self.slot.0 - card.width) / 2.0;
            let y = row as f32 * (self.slot.1 + GAP.1) + (self.slot.1 - heights[row]) / 2.0;
            sheet.put((x, y), card.sheet);
        }
        sheet
    }
}
