//! Puzzles that are a division into cages: KenKen and Killer.
//!
//! There is one move: join a cage with a neighbour, and cut them apart in a new way. Picking the
//! cut with the fewest fillings tightens the puzzle, and the one with the most loosens it.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::design::Design;
use super::frame::Frame;
use super::request::Request;
use super::{Generator, Kind, Rng};
use crate::constraint::Constraint;
use crate::grid::{Cell, Grid, Mask, Value};
use crate::model::{Cage, Operator, Scope};
use crate::puzzle::Puzzle;
use crate::technique::Level;

/// How often a cage of each size is aimed for, as publishers have it.
const SIZE_WEIGHTS: [u32; 9] = [0, 0, 48, 34, 14, 5, 3, 2, 1];

/// The cuts that one move chooses from.
const CUTS: usize = 6;

/// The looseness of a cage is 4 for each doubling of its fillings. A one-cell cage counts as
/// looser than it is, or tightening would give every cell away.
const LOOSENESS_OF_SINGLE: i32 = 9;
const PENALTY: i32 = 1000;

#[derive(Clone)]
struct Piece {
    cells: Vec<Cell>,
    /// `None` where no allowed clue fits.
    cage: Option<Cage>,
}

pub(super) struct Cages<'g> {
    request: &'g Request,
    frame: Frame,
    pieces: Vec<Piece>,
    was_too_easy: bool,
    was_too_hard: bool,
}

impl<'g> Cages<'g> {
    pub(super) fn new(generator: &'g Generator, frame: Frame, rng: &mut Rng) -> Self {
        let mut design = Self {
            request: &generator.request,
            frame,
            pieces: Vec::new(),
            was_too_easy: false,
            was_too_hard: false,
        };
        design.pieces = design.cut(design.frame.puzzle.cells().collect(), rng);
        design
    }

    fn is_killer(&self) -> bool {
        self.request.kind == Kind::Killer
    }

    /// How much cages of two cells are favoured, where 2 is not at all. They make a puzzle easier,
    /// and starting near the level saves repairs.
    fn pair_weight(&self) -> u32 {
        match self.request.level {
            Level::Easy => 4,
            Level::Medium if !self.is_killer() => 3,
            // Chains run through cells with two candidates, which small cages leave.
            Level::Expert if !self.is_killer() => 6,
            _ => 2,
        }
    }

    /// The moves in one repair. Once the level has been missed on both sides it is near, and
    /// long strides would miss it again.
    fn moves(&self, more: usize) -> usize {
        let is_near = self.was_too_easy && self.was_too_hard;
        1 + if is_near { more / 3 } else { more }
    }

    /// Divides `left` into connected pieces, starting with the cells that have the fewest ways out.
    fn cut(&self, mut left: Vec<Cell>, rng: &mut Rng) -> Vec<Piece> {
        let size = self.request.size;
        let mut is_left = vec![false; size * size];
        left.iter()
            .for_each(|cell| is_left[cell.index(size)] = true);
        let mut pieces = Vec::new();
        while let Some(&start) = left.iter().min_by_key(|cell| {
            4 * cell
                .neighbours(size)
                .filter(|other| is_left[other.index(size)])
                .count()
                .min(2) as u32
                + rng.random_range(0..4)
        }) {
            let sizes: Vec<usize> = (2..=self.request.cage_limit()).collect();
            let weight = |&cells: &usize| {
                SIZE_WEIGHTS[cells] * if cells == 2 { self.pair_weight() } else { 2 }
            };
            let wanted = if rng.random_ratio(1, 40) {
                1
            } else {
                sizes.choose_weighted(rng, weight).map_or(2, |&cells| cells)
            };
            let mut cells = Vec::new();
            let mut next = Some(start);
            while let Some(cell) = next.filter(|_| cells.len() < wanted) {
                is_left[cell.index(size)] = false;
                cells.push(cell);
                let repeats = |other: &Cell| {
                    self.is_killer()
                        && cells
                            .iter()
                            .any(|&cell| self.frame.solution[cell] == self.frame.solution[*other])
                };
                let around = cells.iter().flat_map(|cell| cell.neighbours(size));
                next = around
                    .filter(|other| is_left[other.index(size)] && !repeats(other))
                    .collect::<Vec<_>>()
                    .choose(rng)
                    .copied();
            }
            left.retain(|cell| is_left[cell.index(size)]);
            cells.sort_unstable();
            pieces.push(Piece {
                cage: self.clue_for(&cells, rng),
                cells,
            });
        }
        pieces
    }

    fn clue_for(&self, cells: &[Cell], rng: &mut Rng) -> Option<Cage> {
        let values: Vec<i128> = cells
            .iter()
            .map(|&cell| self.frame.solution[cell].into())
            .collect();
        let (low, high) = (*values.iter().min()?, *values.iter().max()?);
        let cage = |operator, target: i128| Cage::new(operator, target, cells.iter().copied());
        if self.is_killer() {
            return (cells.len() > 1 || self.request.has_single_cells)
                .then(|| cage(Operator::Add, values.iter().sum()).distinct());
        }
        if cells.len() == 1 {
            return self
                .request
                .has_single_cells
                .then(|| cage(Operator::Equals, low));
        }
        // Few pairs divide, so those that do mostly get that operator.
        let is_pair = cells.len() == 2;
        let choices = [
            (
                Operator::Add,
                values.iter().sum(),
                if is_pair { 3 } else { 5 },
            ),
            (
                Operator::Multiply,
                values.iter().product(),
                if is_pair { 2 } else { 4 },
            ),
            (Operator::Subtract, high - low, 5 * u32::from(is_pair)),
            (
                Operator::Divide,
                high / low.max(1),
                9 * u32::from(is_pair && low > 0 && high % low == 0),
            ),
        ];
        let is_allowed = |operator| {
            self.request
                .operators
                .as_ref()
                .is_none_or(|allowed| allowed.contains(&operator))
        };
        let &(operator, target, _) = choices
            .choose_weighted(rng, |choice| choice.2 * u32::from(is_allowed(choice.0)))
            .ok()?;
        Some(cage(
            if self.request.hides_operators {
                Operator::Hidden
            } else {
                operator
            },
            target,
        ))
    }

    /// How little a piece says, or `None` if it has no clue.
    fn looseness(&self, piece: &Piece) -> Option<i32> {
        let (cage, cells) = (piece.cage.as_ref()?, &piece.cells);
        if cells.len() == 1 {
            return Some(0);
        }
        if cells.len() > 4 {
            return Some(10 * cells.len() as i32 - 10);
        }
        let mut scope = Scope::new(cells.len(), |a, b| {
            self.is_killer() || cells[a].shares_line_with(cells[b])
        });
        scope.open[..cells.len()].fill(u64::all(self.request.size));
        let mut count = 0_u64;
        let values = self.frame.puzzle.value_set();
        if values.is_one_to_n() {
            scope.of_cage(cage, &mut |_| count += 1);
        } else {
            scope.each(&mut |filling| {
                let filled = filling.map(|digit| values.value(digit.into()));
                count += u64::from(cage.is_satisfied(&filled[..cells.len()]));
            });
        }
        Some(count.max(1).pow(4).ilog2() as i32)
    }

    /// Cuts the piece at `cell` and a neighbour anew, in the way with the least `cost`. If
    /// `may_stay`, the way that they are cut now competes too.
    fn recut(
        &mut self,
        cell: Cell,
        may_stay: bool,
        cost: impl Fn(&Self, &Piece) -> i32,
        rng: &mut Rng,
    ) {
        let size = self.request.size;
        let take = |pieces: &mut Vec<Piece>, cell: Cell| {
            Some(
                pieces.swap_remove(
                    pieces
                        .iter()
                        .position(|piece| piece.cells.contains(&cell))?,
                ),
            )
        };
        let mut old: Vec<Piece> = take(&mut self.pieces, cell).into_iter().collect();
        for _ in 0..rng.random_range(1..=2) {
            let around: Vec<Cell> = old
                .iter()
                .flat_map(|piece| &piece.cells)
                .flat_map(|cell| cell.neighbours(size))
                .collect();
            old.extend(
                around
                    .sample(rng, around.len())
                    .find_map(|&cell| take(&mut self.pieces, cell)),
            );
        }
        let cells: Vec<Cell> = old
            .iter()
            .flat_map(|piece| piece.cells.iter().copied())
            .collect();
        let cuts = (0..CUTS)
            .map(|_| self.cut(cells.clone(), rng))
            .chain(may_stay.then_some(old));
        let best =
            cuts.min_by_key(|pieces| pieces.iter().map(|piece| cost(self, piece)).sum::<i32>());
        self.pieces.extend(best.into_iter().flatten());
    }
}

impl Design for Cages<'_> {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn puzzle(&self) -> Result<Puzzle, Vec<usize>> {
        let size = self.request.size;
        let singles = self.pieces.iter().filter(|piece| piece.cells.len() == 1);
        let unclued = self.pieces.iter().filter(|piece| piece.cage.is_none());
        let faulty: Vec<usize> = unclued
            .chain(singles.skip(self.request.most_single_cells()))
            .map(|piece| piece.cells[0].index(size))
            .collect();
        if !faulty.is_empty() {
            return Err(faulty);
        }
        let mut cages: Vec<&Cage> = self
            .pieces
            .iter()
            .filter_map(|piece| piece.cage.as_ref())
            .collect();
        cages.sort_by_cached_key(|cage| cage.cells()[0].index(self.request.size));
        let mut puzzle = self.frame.puzzle.clone();
        cages.into_iter().for_each(|cage| {
            puzzle
                .add(cage.clone())
                .expect("a piece's cells are in the grid, each once")
        });
        Ok(puzzle)
    }

    fn tighten(&mut self, cells: &[usize], rival: Option<&Grid>, rng: &mut Rng) {
        let size = self.request.size;
        let is_mending = self.puzzle().is_err();
        let cost = |design: &Self, piece: &Piece| {
            let excludes = |rival: &Grid| {
                let values: Vec<Value> = piece.cells.iter().map(|&cell| rival[cell]).collect();
                piece
                    .cage
                    .as_ref()
                    .is_some_and(|cage| !cage.is_satisfied(&values))
            };
            match design.looseness(piece) {
                None => PENALTY,
                Some(_) if is_mending => i32::from(piece.cells.len() == 1),
                Some(_) if piece.cells.len() == 1 => {
                    LOOSENESS_OF_SINGLE - 8 * i32::from(rival.is_some_and(excludes))
                }
                Some(looseness) => looseness - 8 * i32::from(rival.is_some_and(excludes)),
            }
        };
        self.was_too_hard |= !is_mending && rival.is_none();
        let count = if is_mending {
            cells.len()
        } else {
            self.moves(cells.len() / 32)
        };
        for &cell in cells.sample(rng, count) {
            self.recut(Cell::from_index(cell, size), rival.is_none(), cost, rng);
        }
    }

    fn loosen(&mut self, filled: &[usize], rng: &mut Rng) -> bool {
        let size = self.request.size;
        self.was_too_easy = true;
        // The first cells to be filled are where a puzzle gives way.
        let share = if self.is_killer() { 12 } else { 6 };
        let opening = &filled[..filled.len().div_ceil(share)];
        for &cell in opening.sample(rng, self.moves(size * size / 40)) {
            let cell = Cell::from_index(cell, size);
            self.recut(
                cell,
                false,
                |design, piece| {
                    design
                        .looseness(piece)
                        .map_or(PENALTY, |looseness| -looseness)
                },
                rng,
            );
        }
        true
    }
}
