//! A KenKen as pieces that cover the grid: its cages, and each cell that is in none.

use std::slice;

use super::bits::MAX_CELLS;
use crate::grid::{Cell, Mask};
use crate::model::{Cage, Filling, Operator, Primitive, Scope};
use crate::puzzle::Puzzle;
use crate::solve::leftovers::Leftovers;

pub(super) const MAX_SIZE: usize = 9;

/// One bit each in a word.
const MAX_PIECES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) enum Piece<'p> {
    /// With the digits of the grid.
    Cage(&'p Cage, u16),
    /// With the digits that it may hold.
    Cell(Cell, u16),
}

pub(in crate::solve) struct Pieces<'p> {
    pub(super) puzzle: &'p Puzzle,
    /// The single cells with a domain come first.
    pub(super) pieces: Vec<Piece<'p>>,
    pub(super) leftovers: Leftovers<'p>,
}

impl<'p> Pieces<'p> {
    /// The pieces, if the puzzle has cages, all of them small and plain, and `leftovers` takes
    /// whatever overlaps a piece or is neither a cage nor a domain.
    pub(in crate::solve) fn of(puzzle: &'p Puzzle, mut leftovers: Leftovers<'p>) -> Option<Self> {
        let (size, values) = (puzzle.size(), puzzle.value_set());
        if size > MAX_SIZE {
            return None;
        }
        let (all, mut covered, mut singles) = (u16::all(size), 0_u128, 0);
        let mut pieces = Vec::with_capacity(puzzle.constraints().len().min(MAX_PIECES));
        let fits = puzzle.lower(|_, primitive| {
            let piece = match *primitive {
                Primitive::Cage(cage)
                    if cage.cells().len() <= MAX_CELLS && cage.has_plain_arithmetic(values) =>
                {
                    Piece::Cage(cage, all)
                }
                // Its bounds alone would prune too little, and the engine can list it later.
                Primitive::Cage(_) => return false,
                Primitive::Domain(cell, digits) => Piece::Cell(cell, digits as u16),
                _ => return leftovers.add(primitive),
            };
            let bit = |cell: Cell| 1 << cell.index(size);
            let cells = match *piece.cells() {
                [a, b] => bit(a) | bit(b),
                ref cells => cells.iter().fold(0, |cells, &cell| cells | bit(cell)),
            };
            if covered & cells != 0 {
                return leftovers.add(primitive);
            }
            covered |= cells;
            pieces.push(piece);
            if let Piece::Cell(..) = piece {
                let last = pieces.len() - 1;
                pieces.swap(singles, last);
                singles += 1;
            }
            true
        });
        if !fits || singles == pieces.len() {
            return None;
        }
        if covered != (1 << (size * size)) - 1 {
            let free = (puzzle.cells()).filter(|cell| covered >> cell.index(size) & 1 == 0);
            pieces.extend(free.map(|cell| Piece::Cell(cell, all)));
        }
        (pieces.len() <= MAX_PIECES).then_some(Self {
            puzzle,
            pieces,
            leftovers,
        })
    }

    pub(in crate::solve) fn cells_in_sums(&self) -> usize {
        let sums = self.pieces.iter().filter(|piece| piece.is(Operator::Add));
        sums.map(|sum| sum.cells().len()).sum()
    }
}

impl Piece<'_> {
    #[inline]
    pub(super) fn cells(&self) -> &[Cell] {
        match self {
            Self::Cage(cage, _) => cage.cells(),
            Self::Cell(cell, _) => slice::from_ref(cell),
        }
    }

    #[inline]
    fn is(&self, operator: Operator) -> bool {
        matches!(self, Self::Cage(cage, _) if cage.operator() == operator)
    }

    #[inline(always)]
    pub(super) fn scope(&self) -> Scope {
        let (Self::Cage(_, open) | Self::Cell(_, open)) = self;
        let cells = self.cells();
        let is_distinct = matches!(self, Self::Cage(cage, _) if cage.is_distinct());
        let differ = |a: Cell, b: Cell| is_distinct | a.shares_line_with(b);
        let mut scope = match *cells {
            // Most cages have two cells, and this unrolls their loops.
            [a, b] => Scope::new(2, |_, _| differ(a, b)),
            _ => Scope::new(cells.len(), |a, b| differ(cells[a], cells[b])),
        };
        scope.open.fill(open.bits());
        scope
    }

    /// About how many choices a listing tries.
    #[inline]
    pub(super) fn tries(&self, scope: &Scope) -> u64 {
        // Few digits divide a product.
        scope.tries(true)
            >> if self.is(Operator::Multiply) {
                scope.len - 1
            } else {
                0
            }
    }

    #[inline]
    pub(super) fn fillings(&self, scope: &Scope, emit: &mut impl FnMut(&Filling)) {
        match self {
            Self::Cage(cage, _) => scope.of_cage(cage, emit),
            Self::Cell(..) => scope.open[0]
                .digits()
                .for_each(|digit| emit(&[digit as u8; _])),
        }
    }
}
