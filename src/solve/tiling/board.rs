//! The tiles that each cage has left, and the two deductions that remove them.
//!
//! A line has each digit once. So a digit that one cage must put in a line is barred to the others,
//! and one that only one cage can put there is needed.

use super::bits::{Bits, Lines, MAX_CELLS};
use super::pieces::Piece;
use crate::grid::Mask;
use crate::model::{Filling, Scope};

/// The most choices to try when listing a cage: at the start, and when nothing else is left to do.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Tries {
    pub(in crate::solve) at_once: u64,
    pub(in crate::solve) at_most: u64,
}

/// The live tiles of one piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Options<const PAIRS: usize> {
    /// The bits of some tile, and those of every tile.
    pub(super) may: Bits<PAIRS>,
    pub(super) must: Bits<PAIRS>,
    start: u32,
    pub(super) count: u32,
}

/// The part of a board that is saved by copying, besides its options.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint<const PAIRS: usize> {
    /// The digits in lines that some piece is sure to fill.
    taken: Bits<PAIRS>,
    /// The pieces that have a choice.
    open: u64,
    /// The tiles before this one belong to an earlier state, and are copied to be changed.
    frozen: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Board<const PAIRS: usize> {
    lines: &'static Lines<PAIRS>,
    state: Checkpoint<PAIRS>,
    pub(super) options: Vec<Options<PAIRS>>,
    saved_options: Vec<Options<PAIRS>>,
    tiles: Vec<Bits<PAIRS>>,
    /// The pieces whose tiles have not been listed.
    unlisted: u64,
}

/// The piece that has no tile left, if the failure lies in one.
pub(super) struct Failure(pub(super) Option<usize>);

impl<const PAIRS: usize> Board<PAIRS> {
    pub(super) fn new(lines: &'static Lines<PAIRS>, pieces: usize) -> Self {
        let blank = Options {
            may: Bits::EMPTY,
            must: Bits::EMPTY,
            start: 0,
            count: 0,
        };
        Self {
            lines,
            state: Checkpoint {
                taken: Bits::EMPTY,
                open: 0,
                frozen: 0,
            },
            options: vec![blank; pieces],
            saved_options: Vec::new(),
            tiles: Vec::with_capacity(pieces * pieces / 2 + 32),
            unlisted: 0,
        }
    }

    /// Lists and propagates. The large cages wait for the small ones to narrow their cells.
    /// Returns whether all could be listed.
    pub(super) fn start(&mut self, pieces: &[Piece<'_>], limits: &Tries) -> Result<bool, Failure> {
        for (index, piece) in pieces.iter().enumerate() {
            let scope = self.scope(piece);
            if scope.len <= 2 || piece.tries(&scope) <= limits.at_once {
                self.list(index, piece, &scope)?;
            } else {
                let spread = |(&cell, open)| self.lines.spread(cell, open);
                let cells = piece.cells().iter().zip(scope.open).map(spread);
                self.options[index].may = cells.fold(Bits::EMPTY, |all, bits| all | bits);
                self.unlisted |= 1 << index;
                self.state.open |= 1 << index;
            }
        }
        loop {
            self.propagate()?;
            let tries = |index: usize| (pieces[index].tries(&self.scope(&pieces[index])), index);
            let Some((tries, index)) = self.unlisted.digits().map(tries).min() else {
                return Ok(true);
            };
            if tries > limits.at_most {
                return Ok(false);
            }
            self.unlisted ^= 1 << index;
            self.list(index, &pieces[index], &self.scope(&pieces[index]))?;
        }
    }

    #[inline(always)]
    fn scope(&self, piece: &Piece<'_>) -> Scope {
        let mut scope = piece.scope();
        for (open, &cell) in scope.open.iter_mut().zip(piece.cells()) {
            *open &= !self.lines.gather(cell, &self.state.taken);
        }
        scope
    }

    fn list(&mut self, index: usize, piece: &Piece<'_>, scope: &Scope) -> Result<(), Failure> {
        if scope.open[..scope.len].contains(&0) {
            return Err(Failure(None));
        }
        let start = self.tiles.len();
        let [may, must] = match scope.len {
            1 => self.append::<1>(piece, scope),
            2 => self.append::<2>(piece, scope),
            3 => self.append::<3>(piece, scope),
            4 => self.append::<4>(piece, scope),
            5 => self.append::<5>(piece, scope),
            6 => self.append::<6>(piece, scope),
            _ => self.append::<MAX_CELLS>(piece, scope),
        };
        let (start, count) = (start as u32, (self.tiles.len() - start) as u32);
        self.set(
            index,
            Options {
                may,
                must,
                start,
                count,
            },
        )
    }

    /// Appends the tiles of `N` cells, and returns their union and their intersection.
    fn append<const N: usize>(&mut self, piece: &Piece<'_>, scope: &Scope) -> [Bits<PAIRS>; 2] {
        let tile_of = self.lines.tiler::<N>(piece.cells());
        let (mut may, mut must) = (Bits::EMPTY, !Bits::EMPTY);
        piece.fillings(scope, &mut |filling: &Filling| {
            let tile = tile_of(filling);
            (may, must) = (may | tile, must & tile);
            self.tiles.push(tile);
        });
        [may, must]
    }

    #[inline(always)]
    fn set(&mut self, index: usize, options: Options<PAIRS>) -> Result<(), Failure> {
        if options.count == 0 {
            return Err(Failure(Some(index)));
        }
        debug_assert!((options.must & !options.may).is_empty());
        // No bit may be sure in two pieces.
        debug_assert!((options.must & !self.options[index].must & self.state.taken).is_empty());
        self.options[index] = options;
        self.state.taken = self.state.taken | options.must & self.lines.all;
        let has_choice = options.may != options.must;
        self.state.open = self.state.open & !(1 << index) | u64::from(has_choice) << index;
        Ok(())
    }

    /// Keeps the tiles of a piece that have all of `needed` and nothing of `barred`.
    #[inline(always)]
    pub(super) fn narrow(
        &mut self,
        index: usize,
        needed: Bits<PAIRS>,
        barred: Bits<PAIRS>,
    ) -> Result<(), Failure> {
        self.retain(index, needed, barred, |_| true)
    }

    /// Keeps the tiles of a piece that give the cell at `position` one of `digits`.
    pub(super) fn narrow_cell(
        &mut self,
        index: usize,
        position: usize,
        digits: u64,
    ) -> Result<(), Failure> {
        let fits = |tile: Bits<PAIRS>| digits.contains(tile.digit(position));
        self.retain(index, Bits::EMPTY, Bits::EMPTY, fits)
    }

    /// Also drops the tiles that have a bit which another piece has taken.
    #[inline(always)]
    fn retain(
        &mut self,
        index: usize,
        needed: Bits<PAIRS>,
        barred: Bits<PAIRS>,
        fits: impl Fn(Bits<PAIRS>) -> bool,
    ) -> Result<(), Failure> {
        let Options {
            start, count, must, ..
        } = self.options[index];
        let (mut start, count) = (start as usize, count as usize);
        if start < self.state.frozen {
            let old = std::mem::replace(&mut start, self.tiles.len());
            self.tiles.extend_from_within(old..old + count);
        }
        let tested = needed | barred | self.state.taken & !must;
        let tiles = &mut self.tiles[start..][..count];
        let (mut may, mut lacking, mut live) = (Bits::EMPTY, Bits::EMPTY, 0);
        for next in 0..count {
            let tile = tiles[next];
            let is_live = ((tile ^ needed) & tested).is_empty() & fits(tile);
            may = may | tile.only_if(is_live);
            lacking = lacking | (!tile).only_if(is_live);
            tiles[live] = tile;
            live += usize::from(is_live);
        }
        self.set(
            index,
            Options {
                may,
                must: !lacking,
                start: start as u32,
                count: live as u32,
            },
        )
    }

    pub(super) fn propagate(&mut self) -> Result<(), Failure> {
        loop {
            let (mut once, mut twice) = (self.state.taken, Bits::EMPTY);
            for index in self.state.open.digits() {
                twice = twice | once & self.options[index].may;
                once = once | self.options[index].may;
            }
            if once & self.lines.all != self.lines.all {
                return Err(Failure(None));
            }
            let lone = self.lines.all & !twice;
            // Finding the pieces first spares the processor a guess at each.
            let (decided, mut due) = (self.state.taken | lone, 0);
            for index in (self.state.open & !self.unlisted).digits() {
                let Options { may, must, .. } = self.options[index];
                due |= u64::from(!((may ^ must) & decided).is_empty()) << index;
            }
            if due == 0 {
                return Ok(());
            }
            for index in due.digits() {
                self.narrow(index, self.options[index].may & lone, Bits::EMPTY)?;
            }
        }
    }

    /// The pieces that have a choice.
    pub(super) fn open(&self) -> u64 {
        self.state.open
    }

    /// The digits that the tiles of a piece give the cell at `position`.
    pub(super) fn digits(&self, index: usize, position: usize) -> u64 {
        let Options { start, count, .. } = self.options[index];
        let tiles = &self.tiles[start as usize..][..count as usize];
        (tiles.iter()).fold(0, |digits, tile| digits | u64::only(tile.digit(position)))
    }

    pub(super) fn save(&mut self) -> Checkpoint<PAIRS> {
        self.state.frozen = self.tiles.len();
        self.saved_options.extend(&self.options);
        self.state
    }

    /// Returns to the last checkpoint that has not been restored.
    pub(super) fn restore(&mut self, checkpoint: Checkpoint<PAIRS>) {
        let start = self.saved_options.len() - self.options.len();
        self.options.copy_from_slice(&self.saved_options[start..]);
        self.saved_options.truncate(start);
        self.tiles.truncate(checkpoint.frozen);
        self.state = checkpoint;
    }
}
