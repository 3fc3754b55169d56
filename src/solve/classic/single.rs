//! The kernel for one classic Sudoku, where lanes of other puzzles would stand idle.
//!
//! It guesses whether a digit is in a segment, and not what is in a cell. With pencil marks for
//! clues, hardly a cell has few digits, but some band has few ways to place them.

use bytemuck::{cast, cast_mut};

use super::boxes::{self, Boxes, Guess};
use super::three::thrice;
use crate::grid::{Cell, Grid, Mask};
use crate::model::Contradiction;
use crate::puzzle::Puzzle;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::leftovers::{Domains, Leftovers};
use crate::solve::search::{Boxed, Progress, Search, Work};
use crate::solve::simd::{KernelOfSixteen, Path, Sixteen, Square};
use crate::solve::trace;

/// The [effort](Work) of a node.
const NODE_EFFORT: u64 = 350;

#[derive(Clone, Copy)]
struct Node {
    cells: Boxes<Square>,
    /// The share of the whole tree that is below it, if each guess halves that.
    share: f64,
}

#[derive(Clone)]
pub(in crate::solve) struct Single<'p> {
    puzzle: &'p Puzzle,
    path: Path,
    /// The nodes that are still to be searched, the next one last.
    stack: Vec<Node>,
    solved: Boxes<Square>,
    leftovers: Leftovers<'p>,
    work: Work,
}

/// For the lane of each box, all ones in it and in the lanes that repeat it.
static LANES_OF_BOX: [Square; 16] = {
    let (mut masks, mut lane) = ([Square([0; 16]); 16], 0);
    while lane < 16 {
        masks[first_lane(lane)].0[lane] = u16::MAX;
        lane += 1;
    }
    masks
};

const fn first_lane(lane: usize) -> usize {
    lane / 4 % 3 * 4 + lane % 4 % 3
}

impl<'p> Single<'p> {
    /// The search, if the puzzle suits it.
    pub(in crate::solve) fn new(
        puzzle: &'p Puzzle,
        mut leftovers: Leftovers<'p>,
        path: Path,
    ) -> Option<Self> {
        let open = super::candidates(puzzle, &mut leftovers)?;
        let corner = |lane: usize| lane / 4 % 3 * 27 + lane % 4 % 3 * 3;
        let cells = thrice!(|i| thrice!(|j| Square(std::array::from_fn(
            |lane| open[corner(lane) + 9 * i + j]
        ))));
        let mut stack = Vec::with_capacity(12);
        stack.push(Node { cells, share: 1.0 });
        Some(Self {
            puzzle,
            path,
            stack,
            solved: cells,
            leftovers,
            work: Work::default(),
        })
    }

    pub(in crate::solve) fn has_leftovers(&self) -> bool {
        !self.leftovers.is_empty()
    }

    /// Leaves the node without the guess, and puts one with it on the stack.
    #[inline(always)]
    fn guess<V: Sixteen>(&mut self, Guess { digit, lane, line }: Guess) {
        let Some(without) = self.stack.last_mut() else {
            return;
        };
        without.share /= 2.0;
        let (digit, mut with) = (V::splat(digit) & cast(LANES_OF_BOX[lane]), *without);
        let [inside, outside]: [&mut Boxes<V>; 2] =
            [cast_mut(&mut with.cells), cast_mut(&mut without.cells)];
        thrice!(|i| thrice!(|j| {
            let in_segment = digit & V::splat(u16::MAX.only_if((line == i) | (line == 3 + j)));
            inside[i][j] = inside[i][j].without(digit.without(in_segment));
            outside[i][j] = outside[i][j].without(in_segment);
        }));
        self.stack.push(with);
    }
}

/// Searches on to the next solution or dead end.
struct Advance<'a, 'p>(&'a mut Single<'p>, &'a mut Budget);

impl KernelOfSixteen for Advance<'_, '_> {
    type Output = Result<Progress, GaveUp>;

    #[inline(always)]
    fn run<V: Sixteen>(self) -> Self::Output {
        let Self(search, budget) = self;
        while let Some(node) = search.stack.last_mut() {
            budget.step()?;
            search.work.effort += NODE_EFFORT;
            let Ok(guess) = settle::<V>(&mut node.cells, &search.leftovers) else {
                search.work.share += node.share;
                search.stack.pop();
                if search.stack.is_empty() {
                    break;
                }
                return Ok(Progress::DeadEnds(1));
            };
            trace::grid(search.puzzle.value_set(), || {
                search.puzzle.cells().map(|cell| node.cells.digits(cell))
            });
            let Some(guess) = guess else {
                search.solved = node.cells;
                search.stack.pop();
                return Ok(Progress::Solution);
            };
            search.guess::<V>(guess);
        }
        Ok(Progress::Exhausted)
    }
}

#[inline(always)]
fn settle<V: Sixteen>(
    cells: &mut Boxes<Square>,
    leftovers: &Leftovers<'_>,
) -> Result<Option<Guess>, Contradiction> {
    loop {
        let guess = boxes::settle::<V>(cast_mut(cells))?;
        if leftovers.is_empty() || !leftovers.propagate(cells).map_err(|_| Contradiction)? {
            return Ok(guess);
        }
    }
}

impl<'p> Search<'p> for Single<'p> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp> {
        self.path.run_sixteen(Advance(self, budget))
    }

    fn solution(&self) -> Grid {
        let mut digits = [0; 81];
        for (row, digits) in digits.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            for (column, digit) in digits.iter_mut().enumerate() {
                *digit = self.solved[row % 3][column % 3].0[row / 3 * 4 + column / 3].lowest();
            }
        }
        Grid::from_digits(self.puzzle.value_set(), digits.into_iter())
    }

    fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    fn split(&mut self) -> Option<Boxed<'p>> {
        if self.stack.len() < 2 {
            return None;
        }
        let stack = vec![self.stack.remove(0)];
        Some(Box::new(Self {
            stack,
            leftovers: self.leftovers.clone(),
            work: Work::default(),
            ..*self
        }))
    }
}

fn lane_of(cell: Cell) -> usize {
    cell.row() / 3 * 4 + cell.column() / 3
}

impl Domains for Boxes<Square> {
    fn digits(&self, cell: Cell) -> u64 {
        self[cell.row() % 3][cell.column() % 3].0[lane_of(cell)].into()
    }

    fn keep(&mut self, cell: Cell, digits: u64) -> bool {
        let lanes = &mut self[cell.row() % 3][cell.column() % 3].0;
        for (open, is_own) in lanes.iter_mut().zip(LANES_OF_BOX[lane_of(cell)].0) {
            *open &= digits as u16 | !is_own;
        }
        self.digits(cell) != 0
    }
}
