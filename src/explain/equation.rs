//! The least and the most that cells can add up to, where some of them must differ.

use smallvec::SmallVec;

use super::board::Board;
use super::clue::Masks;
use crate::grid::{Mask, Value};
use crate::model::Primitive;

/// Nobody weighs more cells than this against each other.
const MAX_CELLS: usize = 25;

type Cells = SmallVec<[usize; 9]>;

/// A clue that says: the cells of one side add up to those of the other, plus `total`.
pub(super) struct Equation {
    pub(super) sides: [Cells; 2],
    pub(super) total: i64,
}

/// How far the other cells let one go.
pub(super) struct Bound {
    /// The other cells of its side, and their values at their least or most.
    pub(super) beside: (Cells, Vec<Value>),
    /// The cells of the other side, and their values at the other extreme.
    pub(super) opposite: (Cells, Vec<Value>),
    pub(super) allowed: u64,
}

impl Equation {
    pub(super) fn of(board: &Board<'_>, clue: usize) -> Option<Self> {
        let clue = &board.clues[clue];
        (clue.cells.len() <= MAX_CELLS).then_some(())?;
        if let Some(cage) = clue.sum_cage() {
            return Some(Self {
                sides: [clue.cells.iter().copied().collect(), Cells::new()],
                total: cage.target().clamped(),
            });
        }
        let Primitive::Linear(linear) = &clue.relation.primitive else {
            return None;
        };
        let terms = clue.cells.iter().zip(linear.weights());
        let side = |sign| {
            Cells::from_iter(
                terms
                    .clone()
                    .filter(|term| *term.1 == sign)
                    .map(|term| *term.0),
            )
        };
        let sides = [side(1), side(-1)];
        (sides[0].len() + sides[1].len() == clue.cells.len()).then_some(Self {
            sides,
            total: linear.total(),
        })
    }

    /// The upper or the lower bound of `cell`.
    pub(super) fn bound(&self, board: &Board<'_>, cell: usize, is_upper: bool) -> Bound {
        let side = usize::from(self.sides[1].contains(&cell));
        let beside: Cells = (self.sides[side].iter().copied())
            .filter(|&other| other != cell)
            .collect();
        let opposite = self.sides[1 - side].clone();
        let (near, far) = (
            extreme(board, &beside, is_upper),
            extreme(board, &opposite, !is_upper),
        );
        let sum = |values: &[Value]| values.iter().map(|&value| i128::from(value)).sum::<i128>();
        let limit = i128::from(self.total) * [1, -1][side] + sum(&far) - sum(&near);
        let allowed = board.open[cell].filter(|digit| match is_upper {
            true => i128::from(board.value(digit)) <= limit,
            false => i128::from(board.value(digit)) >= limit,
        });
        Bound {
            beside: (beside, near),
            opposite: (opposite, far),
            allowed,
        }
    }

    /// The digits of each of `cells` that are within both its bounds.
    pub(super) fn kept(&self, board: &Board<'_>, cells: &[usize]) -> Masks {
        let allowed = |cell, is_upper| self.bound(board, cell, is_upper).allowed;
        let kept = |&cell: &usize| match board.open[cell].has_choice() {
            true => allowed(cell, true) & allowed(cell, false),
            false => board.open[cell],
        };
        cells.iter().map(kept).collect()
    }
}

/// Values whose sum the `cells` cannot go below, or above. Cells that all see each other take
/// different values.
fn extreme(board: &Board<'_>, cells: &[usize], is_least: bool) -> Vec<Value> {
    let mut groups: SmallVec<[Cells; 4]> = SmallVec::new();
    for &cell in cells {
        let fits = |group: &&mut Cells| group.iter().all(|&other| board.sees(cell, other));
        match groups.iter_mut().find(fits) {
            Some(group) => group.push(cell),
            None => groups.push(Cells::from_slice(&[cell])),
        }
    }
    // With the bits turned over, the most is found as the least is.
    let turned = |open: u64| if is_least { open } else { open.reverse_bits() };
    let mut values = Vec::new();
    for group in groups {
        let mut masks: Masks = group.iter().map(|&cell| turned(board.open[cell])).collect();
        masks.sort_unstable_by_key(|open| open.trailing_zeros());
        let mut unused = masks.iter().fold(0, |all, open| all | open);
        for open in masks {
            let from_its_least = unused & u64::MAX << open.lowest();
            let bit = if from_its_least == 0 {
                open
            } else {
                from_its_least
            }
            .lowest();
            unused &= (u64::MAX << bit) << 1;
            values.push(board.value(turned(u64::only(bit)).lowest()));
        }
    }
    values
}
