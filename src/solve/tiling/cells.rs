//! The board seen as cells, which only the leftovers and the log need.

use super::board::Board;
use super::pieces::Piece;
use crate::grid::Cell;
use crate::solve::leftovers::Domains;

/// For each cell, its piece and its position in that.
#[derive(Clone, Debug, Default)]
pub(super) struct Owners {
    size: usize,
    owners: Vec<(u8, u8)>,
}

impl Owners {
    pub(super) fn new(size: usize, pieces: &[Piece<'_>]) -> Self {
        let mut owners = vec![(0, 0); size * size];
        for (index, piece) in (0..).zip(pieces) {
            for (position, cell) in (0..).zip(piece.cells()) {
                owners[cell.index(size)] = (index, position);
            }
        }
        Self { size, owners }
    }

    pub(super) fn of(&self, cell: Cell) -> (usize, usize) {
        let (piece, position) = self.owners[cell.index(self.size)];
        (piece.into(), position.into())
    }
}

/// Every piece must be listed.
pub(super) struct Cells<'a, const PAIRS: usize> {
    pub(super) board: &'a mut Board<PAIRS>,
    pub(super) owners: &'a Owners,
}

impl<const PAIRS: usize> Domains for Cells<'_, PAIRS> {
    fn digits(&self, cell: Cell) -> u64 {
        let (piece, position) = self.owners.of(cell);
        self.board.digits(piece, position)
    }

    fn keep(&mut self, cell: Cell, digits: u64) -> bool {
        let (piece, position) = self.owners.of(cell);
        self.board.narrow_cell(piece, position, digits).is_ok()
    }
}
