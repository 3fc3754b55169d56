use smallvec::{SmallVec, smallvec};

use crate::constraint::Constraint;
use crate::grid::{Cell, MAX_SIZE, Mask, Side, Value};
use crate::model::{Candidates, Contradiction, all_different};

/// A Towers clue. The values of a line are heights, and a tower hides the lower ones behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Towers {
    side: Side,
    line: usize,
    visible: usize,
    /// Nearest first.
    cells: SmallVec<[Cell; 9]>,
}

impl Towers {
    /// The rule that `visible` towers are seen from `side` of a grid of `size`, along the row or
    /// column numbered `line` from zero.
    pub fn new(size: usize, side: Side, line: usize, visible: usize) -> Self {
        let cell = |step| match side {
            Side::Top => Cell::new(step, line),
            Side::Bottom => Cell::new(size - 1 - step, line),
            Side::Left => Cell::new(line, step),
            Side::Right => Cell::new(line, size - 1 - step),
        };
        Self {
            side,
            line,
            visible,
            cells: (0..size.min(MAX_SIZE + 1)).map(cell).collect(),
        }
    }

    /// Where the clue stands.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The row or column that it looks along, from zero.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The number of towers seen.
    pub fn visible(&self) -> usize {
        self.visible
    }

    /// The number of `heights` that are above all before them.
    pub(crate) fn count_visible(heights: &[Value]) -> usize {
        let is_seen = |&i: &usize| heights[..i].iter().all(|&nearer| nearer < heights[i]);
        (0..heights.len()).filter(is_seen).count()
    }
}

impl Constraint for Towers {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        Self::count_visible(values) == self.visible && all_different(values)
    }

    /// Follows the tallest tower so far and the number seen, forwards and then backwards.
    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        let size = self.cells.len();
        let open: SmallVec<[u64; 9]> = (0..size).map(|cell| candidates.digits(cell)).collect();
        let can_hide = |cell: usize, tallest: usize| open[cell].lowest() < tallest;

        // Bit k of `seen[cell][tallest]` says that k + 1 towers can be seen up to `cell`.
        let mut seen: SmallVec<[u64; 81]> = smallvec![0; size * size];
        open[0].digits().for_each(|digit| seen[digit] = 1);
        for cell in 1..size {
            let mut lower = seen[(cell - 1) * size + cell - 1];
            // The tallest of `cell + 1` different towers has at least that digit.
            for tallest in cell..size {
                let same = seen[(cell - 1) * size + tallest];
                seen[cell * size + tallest] = same.only_if(can_hide(cell, tallest))
                    | (lower << 1).only_if(open[cell].contains(tallest));
                lower |= same;
            }
        }

        // The states after each cell that lead on to the clue.
        let mut wanted: SmallVec<[u64; 9]> = smallvec![0; size];
        wanted[size - 1] = 1_u64.unbounded_shl(self.visible.wrapping_sub(1) as u32);
        for cell in (1..size).rev() {
            let (mut kept, mut higher) = (0, 0);
            let before = &seen[(cell - 1) * size..][..size];
            for tallest in (0..size).rev() {
                let hiding = before[tallest] & wanted[tallest].only_if(can_hide(cell, tallest));
                let rising = (wanted[tallest] >> 1).only_if(open[cell].contains(tallest));
                kept |= u64::between(0, tallest as i64 - 1).only_if(hiding != 0);
                kept |= u64::only(tallest)
                    .only_if(before[..tallest].iter().any(|counts| counts & rising != 0));
                wanted[tallest] = (hiding | before[tallest] & higher).only_if(tallest + 1 >= cell);
                higher |= rising;
            }
            candidates.narrow(cell, kept)?;
        }
        candidates.narrow(0, open[0].filter(|digit| wanted[digit] & 1 == 1))
    }

    fn describe(&self) -> String {
        format!("the {} clue {}", self.side.name(), self.visible)
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        let size = values.len();
        if self.cells.len() != size {
            return Err(format!("the Towers clue is not for a grid of size {size}"));
        }
        if !(1..=size).contains(&self.visible) {
            return Err(format!(
                "a Towers clue must be from 1 to {size}, not {}",
                self.visible
            ));
        }
        Ok(())
    }
}
